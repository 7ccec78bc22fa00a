"""`pyport check`: a .m file against a .py file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..engines.octave.engine import start_octave
from ..engines.python.file_port import FilePort
from ..errors import NoVerdict
from ..judge.verdict import Verdict
from ..syntax.m_blocks import lines_of, marks_in
from ..trace.coverage import Coverage
from .explaining import explain, most_faithful
from .inputs import Inputs, from_file
from .options import Options
from .pair import Attempt, Pair, require_a_verdict
from .program import Program
from .recording import record_of
from .report import Report


@contextmanager
def tried_pair(
    m_file: Path,
    port: str,
    inputs: Path | None,
    options: Options,
    path: Sequence[Path],
    may_fail: bool = False,
) -> Iterator[tuple[Pair, list[Attempt]]]:
    """Both sides have answered the call. The port can be run again until this is left.

    Unless it `may_fail`, there is a verdict.
    """
    program = Program.at(m_file, path, trust=options.trust)
    side = FilePort(port, program.function, program.home)
    options = replace(options, index=options.index.including(*side.zero_based))
    start_octave()
    with side:
        given = from_file(inputs, program, options) if inputs else Inputs()
        pair = Pair(program, side, given, options)
        record = record_of(program, pair.call(), options.timeout, Coverage({program.source.path}))
        attempts = pair.attempts(record, is_live=True)
        if not (record.outcome.failure or may_fail):
            _require_a_function(pair, attempts[0])
        if not may_fail:
            require_a_verdict(pair, attempts[0])
        yield pair, attempts


def check_files(
    m_file: Path,
    port: str,
    inputs: Path | None,
    options: Options,
    path: Sequence[Path] = (),
    always_trace: bool = False,
) -> tuple[Pair, Report]:
    with tried_pair(m_file, port, inputs, options, path) as (pair, attempts):
        attempt = attempts[0]
        if always_trace or attempt.report.verdict is Verdict.DIFFERENT:
            attempt = most_faithful(pair, attempts)
            explain(pair, attempt)
    marks = marks_in(pair.program.source.data)
    attempt.report.uncovered = lines_of(set(marks) - attempt.report.record.reached)
    return pair, attempt.report


def _require_a_function(pair: Pair, attempt: Attempt) -> None:
    program, outcome = pair.program, attempt.outcome
    has_nothing = not (outcome.values or outcome.written or outcome.failure)
    if (
        program.outputs == []
        and has_nothing
        and not attempt.report.comparison.values
        and not attempt.report.comparison.differences
    ):
        raise NoVerdict(
            f"{program.source.path.name} is a function that returns nothing and writes no file, so "
            "there is nothing to compare. Give it outputs, or make it a script."
        )
    if program.source.main and pair.port.signature.is_script and has_nothing:
        raise NoVerdict(
            f"{pair.port.label} defines no function {program.function}, and as a script it sets "
            f"none of the outputs ({', '.join(program.outputs or [])}). "
            "Name the function as in file.py:function."
        )
