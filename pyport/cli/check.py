"""pyport check"""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from ..harness.check import Check, Options
from ..harness.compare import Tolerance
from ..harness.inputs import Inputs, from_file
from ..harness.m_program import MProgram
from ..harness.py_ports import FilePort
from ..harness.report import Report
from ..harness.session import DEFAULT_TIMEOUT, shared_session
from . import options as option
from .output import EXIT_CODES, print_json


def check(
    m_file: Annotated[Path, typer.Argument(help="A MATLAB function or script.")],
    py_file: Annotated[
        Path, typer.Argument(help="Its port: a function of that name, or a script.")
    ],
    inputs: option.Inputs = None,
    index: option.Index = None,
    rtol: option.Rtol = Tolerance.rtol,
    atol: option.Atol = Tolerance.atol,
    exact: option.Exact = False,
    seed: option.Seed = 0,
    timeout: option.Timeout = DEFAULT_TIMEOUT,
    as_json: option.Json = False,
) -> None:
    """Check your own port, and name the first statement where it goes wrong.

    Both programs run with your rights. Exit 0: identical or close. 1: different. 2: could not run.
    """
    options = Options(split_names(index), Tolerance(rtol, atol, exact), seed, timeout)
    report = check_files(m_file, py_file, inputs, options)
    if as_json:
        print_json(report.as_json())
    else:
        print(report)
    raise typer.Exit(EXIT_CODES[report.verdict])


def split_names(index: list[str] | None) -> list[str]:
    return ",".join(index or []).replace(",", " ").split()


def check_files(
    m_file: Path, py_file: Path, inputs: Path | None, options: Options, always_trace: bool = False
) -> Report:
    program, port = MProgram(m_file), FilePort(py_file)
    shared_session().start()
    with tempfile.TemporaryDirectory(prefix="pyport-") as scratch:
        given = from_file(inputs, program, options.index, Path(scratch)) if inputs else Inputs()
        pair = Check(program, port, given, options, Path(scratch))
        report = pair.judge(pair.run_octave)
        if always_trace or report.verdict == "different":
            pair.explain(report)
    return report
