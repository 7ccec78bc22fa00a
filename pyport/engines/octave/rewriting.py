"""Turn a user's .m file into the copy that Octave runs. Line numbers never change."""

import re
import threading
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Protocol

from ... import dialect
from ...dialect import Context
from ...dialect.catalogue import GRAPHICS
from ...errors import InputError
from ...syntax.edits import Edits
from ...syntax.m_source import MSource, m_source, target_of
from ...syntax.m_tree import Apply, Definition, Name
from ...trace import shown
from ...trace.coverage import Coverage
from ...trace.recorder import Recorder

BODY_PREFIX, DOOR_PREFIX = "pyport__script_", "pyport__door_"
DOOR_BODY = "[varargout{1:nargout}] = builtin('feval', varargin{:});"
_NUMBERING = threading.Lock()  # an instrument numbers its probes, and may serve several Octaves


_PART_START = "function pyport__part{}(), pyport__resume(); unwind_protect, "
_PART_END = (
    "pyport__go_on = 1; unwind_protect_cleanup, "
    "pyport__session('left', {pyport__gather(), pyport__has('pyport__go_on')}); "
    "end_unwind_protect, end; "
)
_FILLING = (
    "if iscell(pyport__session('properties')), for pyport__one = pyport__session('properties'), "
    "try, {}.(pyport__one{{1}}) = pyport__one{{2}}; end; end; return; end; "
)
_MFILENAME = """
function name = mfilename(varargin)
name = strrep(builtin('mfilename', varargin{{:}}), '{prefix}', '');
{end}
"""


class Instrument(Protocol):
    """Something that adds its own code to some files, such as probes."""

    @property
    def files(self) -> Container[Path]: ...

    def edit(self, source: MSource, edits: Edits) -> None: ...


@dataclass(frozen=True)
class Both:
    first: Instrument
    second: Instrument

    @property
    def files(self) -> Container[Path]:
        return self

    def __contains__(self, path: object) -> bool:
        return path in self.first.files or path in self.second.files

    def edit(self, source: MSource, edits: Edits) -> None:
        for instrument in (self.first, self.second):
            if source.path in instrument.files:
                instrument.edit(source, edits)


def rewritten(
    path: Path,
    data: bytes,
    context: Context | None,
    instrument: Instrument | None,
    has_door: bool = False,
) -> dict[str, bytes]:
    """The files that stand for one, by name. Without a context, it is read as Octave reads it."""
    is_lasting = instrument is None or isinstance(instrument, Coverage | Recorder)
    return (_remembered if is_lasting else _rewritten)(path, data, context, instrument, has_door)


def _rewritten(
    path: Path, data: bytes, context: Context | None, instrument: Instrument | None, has_door: bool
) -> dict[str, bytes]:
    try:
        source = m_source(path, data)
    except InputError:  # if it is ever called, Octave will say what is wrong with it
        return {path.name: data}
    edits = Edits()
    if instrument and path in instrument.files:
        with _NUMBERING:
            instrument.edit(source, edits)
    _make_room_for_handles(source, edits)
    _let_objects_be_made(source, edits)
    shown.edit(source, edits)
    if context:
        dialect.edit(source, edits, context)
    files = {path.name: edits.applied_to(source.data) if edits else data}
    if source.form == "script" and source.functions:
        as_functions = _with_private_functions(source, edits)  # whose edits a door needs too
        files = as_functions if _has_code(source) else files
    if has_door and source.form != "class" and source.functions and len(source.tree.body) > 1:
        files |= _door(source, edits)
    return files


_remembered: Callable[..., dict[str, bytes]] = lru_cache(maxsize=1024)(_rewritten)


def _door(source: MSource, edits: Edits) -> dict[str, bytes]:
    """A copy of a file whose first function calls any of the others, given its name."""
    name, first = DOOR_PREFIX + source.path.stem, source.tree.body[0]
    end = "end" if source.functions[next(iter(source.functions))].has_end else ""
    heading = f"function varargout = {name}(varargin), {DOOR_BODY} {end and 'end; '}"
    edits.enclose(first.start, first.start, heading, "")
    own_name = _MFILENAME.format(prefix=DOOR_PREFIX, end=end)
    return {f"{name}.m": edits.applied_to(source.data) + own_name.encode()}


def _make_room_for_handles(source: MSource, edits: Edits) -> None:
    """`h(i) = plot(...)`: an array of zeros cannot take a dummy."""
    handles = set(GRAPHICS)
    for statement in source.statements:
        match statement.value:
            case Name(name=name) | Apply(parts=(Name(name=name), *_)) if name in handles:
                if name in GRAPHICS and name not in statement.calls - source.functions.keys():
                    continue
            case _:
                continue
        for place in statement.places:
            target = target_of(place)
            if target and not target.partial:
                handles.add(target.name)
            elif target and isinstance(place, Apply) and not place.has_braces:
                change = f"{target.name} = pyport__dummies({target.name});"
                guard = f"if pyport__has('{target.root}')"
                edits.before(statement.start, f"try, {guard}, {change} end, end; ")


def _let_objects_be_made(source: MSource, edits: Edits) -> None:
    """For pyport__assemble.m, which has an object's properties but not its constructor's arguments.
    Within the constructor, private properties can be set too."""
    maker = source.functions.get(source.path.stem) if source.form == "class" else None
    if maker and maker.outputs and maker.body_start is not None:
        start = maker.blocks[0].start if maker.blocks else maker.body_start
        edits.enclose(start, start, _FILLING.format(maker.outputs[0]), "")


def _has_code(source: MSource) -> bool:
    """An Octave script that only says `1;` and defines functions means them to be shared."""
    return any(s.reads or s.targets for s in source.statements if not s.scope)


def _with_private_functions(source: MSource, edits: Edits) -> dict[str, bytes]:
    """A script's local functions are its own, wherever they stand. Octave would share them, and
    know each only once it had passed it. So each stretch of code between them becomes a
    subfunction too, and a stub of the script's name carries the variables in and out."""
    name = BODY_PREFIX + re.sub(r"\W", "_", source.path.stem, flags=re.ASCII)
    groups = groupby(source.tree.body, key=lambda node: isinstance(node, Definition))
    stretches = [list(nodes) for is_function, nodes in groups if not is_function]
    parts = ", ".join(f"@pyport__part{number}" for number in range(len(stretches)))
    heading = f"function {name}(k), parts = {{{parts}}}; parts{{k}}(); end; "
    for number, stretch in enumerate(stretches):
        edits.enclose(stretch[0].start, stretch[-1].end, _PART_START.format(number), _PART_END)
    edits.enclose(source.tree.body[0].start, source.tree.body[0].start, heading, "")
    own_name = _MFILENAME.format(prefix=BODY_PREFIX, end="end")
    return {
        source.path.name: f"pyport__with_functions('{name}', {len(stretches)});\n".encode(),
        f"{name}.m": edits.applied_to(source.data) + own_name.encode(),
    }
