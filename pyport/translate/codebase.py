"""All the functions that drafts may call: what a name means, and how each is called."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Protocol

from ..errors import InputError
from ..syntax import m_tree as m
from ..syntax.m_resolver import address_of
from ..syntax.m_source import MSource, form_of, m_source
from ..trace.shapes import Spot
from ..values.indices import Indices
from ..values.mat import variables_in
from . import classes
from .code import Untranslatable
from .evidence import Calls, Evidence, Routine
from .functions import Brief, Draft, draft_of
from .guessing import minds_orientation
from .interface import Interface, Slot, function_name, python_name
from .kinds import MATRIX, UNKNOWN, Kind, Type, as_content, join, join_all
from .lowering import Body, lowered, names_in
from .options import with_parameters
from .scope import WHOLE_FUNCTION

_form_of = cache(form_of)


class Home(Protocol):
    """Where the drafts go."""

    is_one_file: bool

    def module_of(self, file: Path) -> str: ...

    def index_of(self, routine: Routine) -> Indices:
        """What the user has declared to count from zero."""

    def existing(self, routine: Routine, plain: Interface) -> Interface | None:
        """A person's port of it."""


@dataclass
class Codebase:
    files: Mapping[Path, bytes]
    evidence: Evidence
    home: Home
    careful_lines: dict[Routine, frozenset[int]] = field(default_factory=dict)
    _pinned: set[Routine] = field(default_factory=set)
    _hints: dict[Routine, Sequence[Kind]] = field(default_factory=dict)  # from a first caller
    _fewest: dict[Routine, int] = field(default_factory=dict)  # arguments, in any draft's call
    drafted: dict[Routine, Draft] = field(default_factory=dict)
    _used: dict[Routine, dict[Routine, Interface]] = field(default_factory=dict)
    _drafting: list[Routine] = field(default_factory=list)
    _sources: dict[Path, MSource] = field(default_factory=dict)
    _found: dict[tuple[str, Path], Routine | None] = field(default_factory=dict)
    _briefs: dict[Routine, Brief] = field(default_factory=dict)

    @property
    def is_one_file(self) -> bool:
        return self.home.is_one_file

    def source(self, file: Path) -> MSource:
        if file not in self._sources:
            self._sources[file] = m_source(file, self.files[file])
        return self._sources[file]

    def drafts(self, wanted: Sequence[Routine]) -> dict[Routine, Draft]:
        """With all that they call. A draft is made again if a function's interface has changed."""
        while True:
            needed = dict.fromkeys(wanted)
            for routine in (queue := list(needed)):
                if not self._is_current(routine):
                    self._draft(routine)
                others = [*self._used[routine], *self._companions(routine)]
                fresh = [own for own in others if own not in needed and not self._existing(own)]
                queue += dict.fromkeys(fresh)
                needed |= dict.fromkeys(fresh)
            if all(map(self._is_current, needed)):
                return {routine: self.drafted[routine] for routine in needed}

    def forget(self, routines: Iterable[Routine]) -> None:
        for routine in list(routines):
            self.drafted.pop(routine, None)
            self._briefs.pop(routine, None)

    def routines_in(self, file: Path) -> list[Routine]:
        source = self.source(file)
        script = [Routine(file)] if source.form == "script" and not source.unparsed_line else []
        return script + [Routine(file, name) for name in self.definitions(file)]

    def routine_at(self, file: Path, line: int) -> Routine:
        data, found = self.source(file).data, self.definitions(file).items()
        names = (n for n, own in found if own.line <= line <= data.count(b"\n", 0, own.end) + 1)
        return Routine(file, next(names, self.routines_in(file)[0].name))

    def _companions(self, routine: Routine) -> list[Routine]:
        """A module is written whole, and a class needs its parent."""
        classdef = classes.classdef_in(self.source(routine.file).tree)
        parents = [self._class_file(name) for name in classdef.parents] if classdef else []
        return [own for file in (routine.file, *parents) if file for own in self.routines_in(file)]

    def _is_current(self, routine: Routine) -> bool:
        draft = self.drafted.get(routine)
        if not draft or (routine in self._pinned and not draft.brief.is_pinned):
            return False
        return all(self._interface(own) == known for own, known in self._used[routine].items())

    def _draft(self, routine: Routine) -> None:
        self._used[routine] = {}
        self._drafting.append(routine)
        try:
            brief = self._brief(routine)
            brief = replace(brief, is_pinned=brief.is_pinned or routine in self._pinned)
            self.drafted[routine] = draft_of(brief, self)
        finally:
            self._drafting.pop()

    def _interface(self, routine: Routine) -> Interface:
        if existing := self._existing(routine):
            return existing
        if routine in self._drafting:
            self._pinned.add(routine)
        if routine in self._pinned or self._brief(routine).is_pinned:
            return self._brief(routine).interface
        if routine not in self.drafted:
            self._draft(routine)
            return self._interface(routine)
        return self.drafted[routine].interface

    def _existing(self, routine: Routine) -> Interface | None:
        return self.home.existing(routine, self._brief(routine).interface)

    def _used_here(self, routine: Routine) -> Interface:
        interface = self._used[self._drafting[-1]][routine] = self._interface(routine)
        return interface

    # What a name means

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for file in self.files:
            found[address_of(file).name].append(file)
        return dict(found)

    def _file_named(self, name: str, caller: Path | None) -> Path | None:
        near = (caller.parent / "private", caller.parent) if caller else ()
        files = self._by_name.get(name, [])
        visible = [f for f in files if f.parent in near or f.parent.name != "private"]
        return min(
            visible, key=lambda f: near.index(f.parent) if f.parent in near else 2, default=None
        )

    def _class_file(self, name: str) -> Path | None:
        file = self._file_named(name, None)
        return file if file and _form_of(self.files[file]) == "class" else None

    def _find(self, name: str, caller: Routine) -> Routine | None:
        if (key := (name, caller.file)) not in self._found:
            self._found[key] = self._look_for(name, caller)
        return self._found[key]

    def _look_for(self, name: str, caller: Routine) -> Routine | None:
        classdef = classes.classdef_in(self.source(caller.file).tree)
        local = (
            node for node in self.source(caller.file).tree.body if isinstance(node, m.Definition)
        )
        if any(node.name == name for node in local) and not (classdef and classdef.name == name):
            return Routine(caller.file, name)
        if (file := self._file_named(name, caller.file)) and _form_of(self.files[file]) != "script":
            return Routine(file, next(iter(self.definitions(file)), name))
        holder, _, member = name.rpartition(".")
        if (file := self._class_file(holder)) and (
            own := classes.classdef_in(self.source(file).tree)
        ):
            if member in classes.static_methods_of(own) and member in self.definitions(file):
                return Routine(file, member)
            return Routine(file, classes.CONSTANTS) if member in classes.constants_of(own) else None
        return None

    def is_function(self, name: str, caller: Routine) -> bool:
        return self._find(name, caller) is not None

    def callee(
        self, name: str, caller: Routine, given: Sequence[Kind], is_pinned: bool = False
    ) -> Interface:
        routine = self._find(name, caller)
        if not routine or routine.name not in self.definitions(routine.file):
            raise Untranslatable(f"a call of {name}, whose file it cannot parse")
        if routine not in self._hints and not all(kind.is_unknown for kind in given):
            self._hints[routine] = given
            if routine not in self.drafted:
                self._briefs.pop(routine, None)
        if given and len(given) < self._fewest.get(
            routine, len(self._brief(routine).interface.parameters)
        ):
            self._fewest[routine] = len(given)
            self.forget([routine] if routine not in self._drafting else [])
        self._pinned |= {routine} if is_pinned else set()
        if (interface := self._used_here(routine)).obstacle:
            raise Untranslatable(interface.obstacle)
        if not (interface.is_static or routine.name == classes.CONSTANTS):
            return interface
        holder, member = python_name(routine.file.stem), python_name(name.rpartition(".")[2])
        is_constant = routine.name == classes.CONSTANTS
        return replace(
            interface,
            name=f"{holder}.{member if is_constant else interface.name}",
            is_constant=is_constant,
        )

    @cached_property
    def _classes_by_method(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for file, data in self.files.items():
            if b"classdef" in data and form_of(data) == "class":
                heads = re.findall(rb"(?m)^\s*function\b(?:[^=\n(]*=)?\s*(\w+)", data)
                for name in dict.fromkeys(heads):
                    found[name.decode()].append(file)
        return dict(found)

    @property
    def method_names(self) -> Iterable[str]:
        return self._classes_by_method

    def _lineage(self, class_name: str) -> Iterator[m.Classdef]:
        file = self._class_file(class_name)
        if classdef := file and classes.classdef_in(self.source(file).tree):
            yield classdef
            for parent in classdef.parents:
                yield from self._lineage(parent) if parent != class_name else ()

    def method(self, class_name: str, name: str) -> Interface | None:
        files = [f for f in self._classes_by_method.get(name, []) if f.stem != name]
        if class_name and files:
            order = [own.name for own in self._lineage(class_name)]
            files = sorted((f for f in files if f.stem in order), key=lambda f: order.index(f.stem))
        for file in files:
            if name in self.definitions(file) and self.is_method(Routine(file, name)):
                return self._brief(Routine(file, name)).interface
        return None

    def is_method(self, routine: Routine) -> bool:
        tree = self.source(routine.file).tree
        is_local = any(
            isinstance(node, m.Definition) and node.name == routine.name for node in tree.body
        )
        return bool(classes.classdef_in(tree)) and not is_local

    def is_handle_class(self, class_name: str) -> bool:
        return any("handle" in own.parents for own in self._lineage(class_name))

    def parent_of(self, classdef: m.Classdef) -> Path | None:
        return next(filter(None, map(self._class_file, classdef.parents)), None)

    def script(self, name: str) -> MSource | None:
        file = self._file_named(name, self._drafting[-1].file if self._drafting else None)
        return self.source(file) if file and _form_of(self.files[file]) == "script" else None

    def variables_in(self, file_name: str) -> list[str]:
        name = file_name if Path(file_name).suffix else f"{file_name}.mat"
        for folder in dict.fromkeys(file.parent for file in self.files):
            if (folder / name).is_file():
                with suppress(InputError):
                    return list(variables_in(folder / name)) if name.endswith(".mat") else []
        return []

    # What holds for the whole program

    def global_kind(self, name: str) -> Kind:
        known = (
            calls.globals[name] for calls in self.evidence.calls.values() if name in calls.globals
        )
        return join_all(known)

    @cached_property
    def changed_globals(self) -> set[str]:
        sources = [self.source(file) for file, data in self.files.items() if b"global" in data]
        changed = (
            t.root
            for own in sources
            for s in own.statements
            for t in s.targets
            if t.partial or "." in t.name
        )
        return set(changed) & set().union(*(own.globals for own in sources))

    @cached_property
    def has_handles_of_several_outputs(self) -> bool:
        for file in self.evidence.files:
            source = self.source(file) if file in self.files else None
            for statement in source.statements if source else ():
                head = statement.value.parts[0] if isinstance(statement.value, m.Apply) else None
                root = getattr(m.steps_of(head)[0], "name", "") if head else ""
                is_handle = root == "feval" or (
                    source and source.is_variable(root, statement.scope)
                )
                if (
                    statement.places[1:]
                    and is_handle
                    and not getattr(statement.value, "has_braces", True)
                ):
                    return True
        return False

    # What is asked of each draft

    def definitions(self, file: Path) -> dict[str, m.Definition]:
        source = self.source(file)
        classdef = classes.classdef_in(source.tree)
        return _definitions_in(source, bool(classdef and self.parent_of(classdef)))

    def _brief(self, routine: Routine) -> Brief:
        if routine not in self._briefs:
            self._briefs[routine] = self._new_brief(
                routine, self.definitions(routine.file).get(routine.name)
            )
        return self._briefs[routine]

    def _new_brief(
        self, routine: Routine, definition: m.Definition | None, is_nested: bool = False
    ) -> Brief:
        source, careful = self.source(routine.file), self.careful_lines.get(routine, frozenset())
        calls = self.evidence.calls.get(routine)
        if definition:
            body, nodes = with_parameters(definition)
        else:
            body, nodes = (
                Body([], list(calls.inputs.keys() - {"varargin"}) if calls else []),
                list(source.tree.body),
            )
            body.parameters.sort()
        body = lowered(nodes, body, self)
        if not definition:
            used = {own.name for own in names_in(body.statements)}
            body.parameters = [name for name in body.parameters if name in used]
        is_method = self.is_method(routine) and not is_nested
        is_constructor = is_method and routine.name == routine.file.stem
        interface = self._plain_interface(
            routine, definition, body, is_method, WHOLE_FUNCTION in careful
        )
        if is_nested:
            interface.name = function_name(routine.name)
        inner = [node for node in nodes if isinstance(node, m.Definition)] if definition else []
        nested = [
            replace(
                self._new_brief(routine._replace(name=own.name), own, True), careful_lines=careful
            )
            for own in inner
        ]
        return Brief(
            routine,
            body,
            interface,
            definition,
            is_method or is_nested or not definition,
            min(
                calls.fewest_inputs if calls else len(body.parameters),
                self._fewest.get(routine, len(body.parameters)),
            ),
            careful,
            is_constructor,
            bool(definition and definition.accessor == "set."),
            nested,
        )

    def _plain_interface(
        self,
        routine: Routine,
        definition: m.Definition | None,
        body: Body,
        is_method: bool,
        is_careful: bool,
    ) -> Interface:
        calls, index = self.evidence.calls.get(routine) or Calls(), self.home.index_of(routine)
        names = [name for name in body.parameters if name != "varargin"]
        hints = dict(zip(names, self._hints.get(routine, ()), strict=False))
        declared = [
            name for name in (definition.parameters if definition else names) if name != "varargin"
        ]
        classdef = classes.classdef_in(self.source(routine.file).tree) if is_method else None
        is_static = bool(classdef and routine.name in classes.static_methods_of(classdef))
        own_class = Kind(Type.OBJECT, class_name=address_of(routine.file).name)
        is_constructor = is_method and routine.name == routine.file.stem

        def taken(name: str) -> Slot:
            start, end = (definition.start, definition.end) if definition else (0, 0)
            seen = self.evidence.seen(Spot(routine.file, start, end, name))
            options = (kind.field(name) for kind in calls.inputs.values() if name in body.options)
            known = [calls.inputs.get(name), seen, *options]
            if name in names and name not in declared:  # an optional argument of inputParser's
                known = [calls.inputs.get(f"varargin{names.index(name) - len(declared) + 1}")]
                known = [own for own in known if (own and not own.is_text) or not body.options]
            kind = join_all(filter(None, known))
            if not any(known) and not calls.inputs and name in hints:
                kind = as_content(hints[name])._replace(was_whole=hints[name].type is Type.INT)
            if (
                kind == UNKNOWN
                and is_method
                and not (is_static or is_constructor)
                and name == names[0]
            ):
                kind = own_class
            if (
                kind.rank == 1
                and kind.is_number
                and kind.lies_either_way
                and (is_careful or minds_orientation(body, name))
            ):
                kind = kind._replace(shape=MATRIX)
            return Slot(name, kind, index.has(name), True)

        outputs = [
            Slot(n, calls.outputs.get(n, UNKNOWN), index.has(n), True)
            for n in body.outputs
            if n != "varargout"
        ]
        if is_constructor:
            outputs = [outputs[0]._replace(kind=join(own_class, outputs[0].kind))]
        elif routine.name == classes.CONSTANTS:
            outputs = [Slot("value", is_natural=True)]
        words = {own.name for own in names_in(body.statements)}
        parameters = list(map(taken, names))
        return Interface(
            self.home.module_of(routine.file),
            python_name(routine.file.stem) if is_constructor else self._name_of(routine, is_method),
            parameters,
            outputs,
            list(map(taken, body.options)),
            "varargout" in body.outputs,
            bool(words & {"nargout", "isargout"}),
            is_static=is_static,
            gives_as_asked=bool(words & {"nargout"}) and 0 < calls.most_outputs < len(outputs),
            rest=calls.inputs.get("varargin", UNKNOWN),
        )

    def _name_of(self, routine: Routine, is_method: bool) -> str:
        source = self.source(routine.file)
        if not routine.name:
            return function_name(re.sub(r"\W|^(?=\d)", "_", routine.file.stem))
        if is_method:
            return (
                function_name(routine.name.removeprefix("get.").removeprefix("set."))
                if "." not in routine.name
                else python_name(routine.name[4:])
            )
        if source.form == "function" and routine.name == next(iter(self.definitions(routine.file))):
            stem = routine.file.stem
            return function_name(stem if stem.isidentifier() else routine.name)
        # In one module, the subfunctions of different files may have one name.
        is_foreign = self.is_one_file and routine.file != next(iter(self.files))
        name = f"{routine.file.stem}_{routine.name}" if is_foreign else routine.name
        return f"_{function_name(name)}"


@cache
def _definitions_in(source: MSource, has_parent: bool) -> dict[str, m.Definition]:
    """By name, with `get.` or `set.`. The one that the file is named for is first."""
    classdef = classes.classdef_in(source.tree)
    methods = list(classes.definitions_of(classdef, has_parent)) if classdef else []
    local = [node for node in source.tree.body if isinstance(node, m.Definition)]
    return {own.accessor + own.name: own for own in (*methods, *local)}
