"""What surrounds a call of a port, whichever process it is in: its files, and its probes."""

import ast
import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import CodeType

from ...errors import InputError
from ...syntax.py_source import PySource
from ...trace.py_probes import PyTracer
from ...values.contents import Written
from ...values.mat import variables_in
from ...values.model import is_numeric, with_leaves
from ...values.python import NUMBER
from ..working_copy import Need, WorkingCopy
from .calls import PortCall, PortOutcome
from .recompiling import Recompiled

_DATA_FILE = re.compile(r"[^\n\0]{1,200}\.(?!m$|py$)[A-Za-z]\w{0,7}")


def prefetch(copy: WorkingCopy, calls: Sequence[PortCall], sources: Sequence[PySource]) -> None:
    """A library may open a file from C, unseen. It is then one that the .m used, or is named."""
    copy.bring(calls[0].before.files)
    for path in {path for call in calls for path in call.files}:
        copy.fetch_matches(copy.inside(path), Need.READ)
    names = {name for source in sources[:1] for name in _file_names_in(source)}
    texts = {text for call in calls for text in texts_in(call.inputs.values()) if len(text) < 256}
    for name in names | texts:
        copy.fetch(os.path.join(copy.folder, name), Need.READ)


def texts_in(values: Iterable[object]) -> list[str]:
    """The text and the paths among some arguments, or directly within them."""
    found = []
    for value in values:
        items = value.values() if isinstance(value, dict) else value
        inner = list(items)[:100] if isinstance(value, dict | list | tuple) else [value]  # type: ignore[call-overload]
        found += [str(item) for item in inner if isinstance(item, str | os.PathLike)]
    return found


@lru_cache(maxsize=64)
def _file_names_in(source: PySource) -> list[str]:
    texts = (n.value for n in ast.walk(source.tree) if isinstance(n, ast.Constant))
    return [text for text in texts if isinstance(text, str) and _DATA_FILE.fullmatch(text)]


def recompiled(
    call: PortCall, sources: Sequence[PySource], function: str, filename: Callable[[Path], str]
) -> tuple[Recompiled, list[CodeType]]:
    """The sources with this call's probes or edit, and the code of each as a module."""
    result = Recompiled(PyTracer(call.limits) if call.limits else None)
    codes = []
    for number, source in enumerate(sources[:1] if call.traced else sources):
        text = call.edited[1] if call.edited and call.edited[0] == source.path else None
        if result.tracer:
            scopes = dict.fromkeys([function] if function else ["", "main"], call.name)
            edited = source if text is None else PySource(source.path, text)
            tree = result.tracer.instrumented(edited, scopes if number == 0 else {}, call.traced)
            codes.append(result.add(tree, filename(source.path)))
        elif number == 0 or text is not None:
            codes.append(result.add(source.text if text is None else text, filename(source.path)))
    return result, codes


def finished(
    outcomes: list[PortOutcome], copy: WorkingCopy, code: Recompiled | None
) -> tuple[list[PortOutcome], bool]:
    """The outcomes with their files and trace, and whether the copy can serve another call."""

    def as_by_hand(leaf: object) -> object:
        return leaf.replace(copy.root, "") if isinstance(leaf, str) else leaf

    changed, is_untouched = copy.changes()
    written = {name: _content(path) for name, path in changed.items()}
    trace = code.tracer.trace if code and code.tracer else None

    def completed(outcome: PortOutcome) -> PortOutcome:
        if not (written or trace or outcome.failure or _may_hold_text(outcome)):
            return outcome
        values, failure = with_leaves(outcome.values, as_by_hand), outcome.failure
        failure = failure and replace(failure, message=failure.message.replace(copy.root, ""))
        return replace(outcome, values=values, failure=failure, written=written, trace=trace)

    return list(map(completed, outcomes)), is_untouched


def _may_hold_text(outcome: PortOutcome) -> bool:
    return not all(
        is_numeric(value) or isinstance(value, NUMBER) for value in outcome.values.values()
    )


def _content(path: str | None) -> Written:
    if path is None:
        return None
    try:
        return variables_in(Path(path)) if path.endswith(".mat") else Path(path).read_bytes()
    except InputError:  # only named like one
        return Path(path).read_bytes()
