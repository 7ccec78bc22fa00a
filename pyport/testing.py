"""`assert_same`: check a port against its .m from inside a test."""

import inspect
import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from .errors import InputError, NoOctave, PyportError
from .harness import replay
from .harness.check import Check, Options
from .harness.compare import Tolerance
from .harness.inputs import from_arguments
from .harness.locate import HOW_TO_GET, has_octave
from .harness.m_program import MProgram
from .harness.py_ports import CallablePort
from .harness.report import Report
from .harness.session import DEFAULT_TIMEOUT, Answer, Job


def assert_same(
    m_file: str | os.PathLike[str],
    port: Callable[..., Any],
    *args: Any,
    index: Sequence[str] | str = (),
    rtol: float = Tolerance.rtol,
    atol: float = Tolerance.atol,
    exact: bool = False,
    seed: int = 0,
    timeout: float = DEFAULT_TIMEOUT,
    fixture: str | os.PathLike[str] | None = None,
) -> Report:
    """Run `m_file` in Octave and `port` in Python on `args`, and compare their outputs.

    Raises AssertionError, naming the first statement to differ, unless they are identical or
    close; and PyportError if a side could not run. `index` names the zero-based variables.
    `fixture` is a file that keeps Octave's answer, for machines without Octave.
    """
    __tracebackhide__ = True
    index = index.split(",") if isinstance(index, str) else index
    try:
        options = Options(index, Tolerance(rtol, atol, exact), seed, timeout)
        program = MProgram(Path(m_file))
        with tempfile.TemporaryDirectory(prefix="pyport-") as scratch:
            side = CallablePort(port)
            inputs = from_arguments(_names(program, port, len(args)), args, index)
            check = Check(program, side, inputs, options, Path(scratch))
            report = _run(check, Path(fixture) if fixture else None)
    except replay.StaleFixture as error:
        raise AssertionError(str(error)) from None
    except PyportError as error:
        raise error.with_traceback(None) from error.__cause__
    if report.verdict == "different":
        raise AssertionError(str(report))
    return report


def _names(program: MProgram, port: Callable[..., Any], count: int) -> list[str]:
    names = program.parameters if program.signature else list(inspect.signature(port).parameters)
    if "varargin" in names:
        return names[:-1] + [f"varargin{i}" for i in range(1, count + 1)]
    if count > len(names):
        raise InputError(f"{program.name} takes {len(names)} inputs, but {count} were given")
    return names


def _run(check: Check, fixture: Path | None) -> Report:
    is_live = has_octave()

    def ask_octave(job: Job) -> Answer:
        if not fixture:
            return check.run_octave(job)
        hashes = replay.fingerprint(check.program, job)
        if fixture.exists() and os.environ.get("PYPORT_REGEN") != "1":
            answer = replay.replay(fixture, hashes)
            return check.run_octave(job) if is_live else answer
        if not is_live:
            raise NoOctave(f"Recording the fixture {fixture} needs Octave. {HOW_TO_GET}")
        answer = check.run_octave(job)
        replay.record(fixture, hashes, answer)
        return answer

    report = check.judge(ask_octave)
    report.recorded = not is_live
    if report.verdict == "different" and is_live:
        check.explain(report)
    elif report.verdict == "different":
        check.blame_randomness(report)
        report.notes.append(f"Naming the first line to differ needs Octave. {HOW_TO_GET}")
    return report
