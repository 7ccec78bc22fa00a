"""Ask for the outputs that a driver did not, where the .m works them out only on request."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from typing import TypeGuard

from ..engines.calls import Call
from ..errors import NoVerdict, PyportError
from ..records.record import Record, fingerprint
from ..values.model import Handle, leaves_in
from ..values.wire import encoded
from .captures import is_plain, sees_nargout
from .fixtures import WITH_MORE_OUTPUTS, Kept
from .layout import Function
from .reference import Reference

MOST_VARARGOUT = 8
MOST_ALONE = 2  # calls that write files or read a clock, and so go one by one


def with_all_outputs(function: Function, kept: list[Kept], reference: Reference) -> list[Kept]:
    """For each of these calls that can give more, a second record, of as many as it gives."""
    project = reference.project
    program = project.program(function)
    if not sees_nargout(program) or project.settings_of(function).skip:
        return []
    declared = program.outputs or []
    most = len(declared) + (MOST_VARARGOUT - 1 if "varargout" in declared else 0)
    # A call that gave nothing is first asked for one output, which may mean something else.
    firsts = _with_more(function, kept, min(most, 1), reference)
    answered = [one for one in kept + firsts if one.record.call.outputs]
    known = {fingerprint(one.record.call) for one in kept}
    found: dict[str, Kept] = {}
    for one in firsts + _with_more(function, answered, most, reference):
        found.setdefault(fingerprint(one.record.call), one)
    return [one for mark, one in found.items() if mark not in known]


def _with_more(function: Function, kept: list[Kept], most: int, reference: Reference) -> list[Kept]:
    found, alone = [], 0
    for first, *rest in _alike(kept, most):
        record = first.record
        if record.call.before.files or record.outcome.written or record.outcome.has_read_a_clock:
            rest, alone = [], alone + 1
            if alone > MOST_ALONE:
                continue
        if answer := _with_most_outputs(function, record, most, reference):
            calls = [_asking(one.record.call, answer.call.outputs or ()) for one in rest]
            answers = zip(
                [first, *rest], [answer, *reference.answers(function, calls)], strict=True
            )
            found += [_beside(one, own) for one, own in answers if _gives_more(own, one.record)]
    return found


def _beside(kept: Kept, record: Record) -> Kept:
    """Where more outputs change the first ones, it concerns only a port that returns them all."""
    known, values = kept.record.outcome.values, record.outcome.values
    if encoded(known) != encoded({name: values[name] for name in known}):
        record = replace(record, call=replace(record.call, asked=len(values) - 1))
    case = kept.case.removesuffix(f"{WITH_MORE_OUTPUTS}1")
    return Kept(f"{case}{WITH_MORE_OUTPUTS}{len(values)}", kept.origin, record)


def _alike(kept: list[Kept], most: int) -> list[list[Kept]]:
    """The calls that may give more, by the course that they took."""
    groups: defaultdict[Hashable, list[Kept]] = defaultdict(list)
    for one in kept:
        call, record = one.record.call, one.record
        # A recorded handle can answer only what it was asked then.
        has_handle = any(isinstance(leaf, Handle) for leaf in leaves_in(call.inputs))
        if len(call.outputs or ()) < most and not (record.outcome.failure or has_handle):
            groups[call.before.folder, call.outputs, record.reached].append(one)
    return list(groups.values())


def _with_most_outputs(
    function: Function, record: Record, most: int, reference: Reference
) -> Record | None:
    program = reference.project.program(function)
    for count in range(most, len(record.call.outputs or ()), -1):
        [answer] = reference.answers(function, [_asking(record.call, program.output_names(count))])
        if _gives_more(answer, record):
            return answer
        if not isinstance(answer, Record | NoVerdict):  # it has hung, and would again
            break
    return None


def _asking(call: Call, names: tuple[str, ...]) -> Call:
    return replace(call, outputs=names, asked=len(call.outputs or ()) if names[1:] else None)


def _gives_more(answer: Record | PyportError, known: Record) -> TypeGuard[Record]:
    if not isinstance(answer, Record) or answer.outcome.failure:
        return False
    return all(map(is_plain, list(answer.outcome.values.values())[len(known.outcome.values) :]))
