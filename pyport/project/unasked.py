"""Ask for the outputs that a driver did not, where the .m works them out only on request."""

from collections import defaultdict
from dataclasses import replace

from ..engines.calls import Call
from ..errors import NoVerdict, PyportError
from ..records.record import Record, fingerprint
from ..values.model import Handle, leaves_in
from .captures import is_plain, sees_nargout
from .fixtures import WITH_ALL_OUTPUTS, Kept
from .layout import Function
from .reference import Reference

MOST_VARARGOUT = 8


def with_all_outputs(function: Function, kept: list[Kept], reference: Reference) -> list[Kept]:
    """For each of these calls that can give more, a second record, of as many as it gives."""
    project = reference.project
    program = project.program(function)
    if not sees_nargout(program) or project.settings_of(function).skip:
        return []
    declared = program.outputs or []
    most = len(declared) + (MOST_VARARGOUT - 1 if "varargout" in declared else 0)
    known = {fingerprint(one.record.call) for one in kept}
    by_folder: defaultdict[str, list[Kept]] = defaultdict(list)
    for one in filter(_can_be_asked_again, kept):
        by_folder[one.record.call.before.folder].append(one)
    found = []
    for waiting in by_folder.values():
        for count in range(most, 0, -1):
            names = program.output_names(count)
            calls = {one.case: _asking(one.record.call, names) for one in waiting}
            waiting = [
                one
                for one in waiting
                if len(one.record.call.outputs or ()) < count
                and fingerprint(calls[one.case]) not in known
            ]
            answers = reference.answers(function, [calls[one.case] for one in waiting])
            asked, waiting = waiting, []
            for one, answer in zip(asked, answers, strict=True):
                if isinstance(answer, Record) and _gives_more(answer, one.record):
                    found.append(Kept(one.case + WITH_ALL_OUTPUTS, one.origin, answer, times=0))
                    known.add(fingerprint(answer.call))
                elif isinstance(answer, NoVerdict) or not isinstance(answer, PyportError):
                    waiting.append(one)  # it may give fewer, unless it has hung
    return found


def _can_be_asked_again(kept: Kept) -> bool:
    """A recorded handle can answer only what it was asked then."""
    has_handle = any(isinstance(leaf, Handle) for leaf in leaves_in(kept.record.call.inputs))
    return not (kept.record.outcome.failure or has_handle)


def _asking(call: Call, names: tuple[str, ...]) -> Call:
    return replace(call, outputs=names, asked=len(call.outputs or ()) if names[1:] else None)


def _gives_more(answer: Record, known: Record) -> bool:
    more = list(answer.outcome.values.values())[len(known.outcome.values) :]
    return not answer.outcome.failure and all(map(is_plain, more))
