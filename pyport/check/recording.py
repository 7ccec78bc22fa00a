"""Ask Octave for the answer to a call, and make sure that it is one to judge by."""

from dataclasses import replace

from ..dialect import explanation, guards_for
from ..engines.calls import Call, Note, Outcome
from ..errors import NoVerdict, PyportError
from ..records.record import Record
from ..syntax.m_source import MSource
from ..trace.coverage import Coverage
from .clocks import with_clocks_marked
from .program import Program


def record_of(
    program: Program,
    call: Call,
    timeout: float,
    coverage: Coverage | None = None,
    is_guarded: bool = False,
) -> Record:
    """An error that the .m raises is recorded. If it gave no answer at all, that is raised here.

    `is_guarded` if the same call is known to have got past the dialect's guards.
    """
    [outcome] = program.run([call], timeout, coverage)
    if outcome.failure and not outcome.engine:
        raise PyportError(outcome.failure.message)
    if reason := why_unparsed(program.sources(outcome)):
        raise NoVerdict(f"{reason} {outcome.failure.message}" if outcome.failure else reason)
    if call.dialect == "matlab":
        _refuse_differences(outcome)
    if call.dialect == "matlab" and not is_guarded:
        guards = guards_for(program.sources(outcome), call.inputs, outcome.read)
        if guards:
            _refuse_differences(*program.run([call], timeout, guards))
    if outcome.failure and not outcome.failure.is_raised:
        raise PyportError(outcome.failure.message)
    record = Record(call, outcome)
    if outcome.has_read_a_clock:
        record = with_clocks_marked(record, program, timeout, outcome)
    reached = coverage.probes.reached(outcome.reached) if coverage else {}
    return replace(record, reached=reached.get(program.source.path, frozenset()))


def _refuse_differences(outcome: Outcome) -> None:
    for note in outcome.notes:
        if note.kind == "blocked":
            raise NoVerdict(why_blocked(note))


def why_blocked(note: Note) -> str:
    place = f"{note.file.name}, line {note.line}" if note.file else "The .m"
    return (
        f"{place} depends on something that Octave does otherwise than MATLAB. "
        f"{explanation(note.text)} If Octave's answer is the one you want, use --dialect octave "
        '(dialect="octave"). Otherwise record the answer in MATLAB itself, with `pyport kit`.'
    )


def why_unparsed(sources: list[MSource]) -> str:
    """Such a file has run with no repair, guard or probe."""
    for source in (source for source in sources if source.unparsed_line):
        return f"pyport cannot parse {source.path.name}, line {source.unparsed_line}."
    return ""
