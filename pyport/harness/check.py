"""Check one pair: the outputs decide, and a traced second run explains."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..errors import InputError, PyportError
from . import outputs
from .alignment import Alignment
from .causes import M_DRAWS, OWN_RANDOM, RANDOM_CAUSE
from .compare import Comparison, Tolerance
from .divergence import first_cause
from .finding import CUT_NOTE, describe
from .inputs import Inputs
from .m_program import MProgram
from .m_trace import MTracer
from .py_ports import Port
from .py_program import PythonError, Request, Result
from .report import Report
from .session import DEFAULT_TIMEOUT, Answer, Job
from .trace import Limits, scope_name


@dataclass(frozen=True)
class Options:
    index: Sequence[str] = ()
    tolerance: Tolerance = field(default_factory=Tolerance)
    seed: int = 0
    timeout: float = DEFAULT_TIMEOUT

    def __post_init__(self) -> None:
        if not 0 <= self.seed < 2**32:
            raise InputError(f"the seed must be from 0 to 2**32 - 1, not {self.seed}")
        if not self.timeout > 0:
            raise InputError(f"the timeout must be above 0 seconds, not {self.timeout}")


@dataclass
class Check:
    program: MProgram
    port: Port
    inputs: Inputs
    options: Options
    scratch: Path

    def __post_init__(self) -> None:
        program, inputs = self.program, self.inputs
        # A function without outputs has nothing to compare.
        if program.signature and not program.signature.outputs:
            raise InputError(
                f"{program.source.path.name} returns nothing, so nothing can be compared"
            )
        self.outputs = program.signature.outputs if program.signature else None
        wanted = {word for source in program.sources for word in re.findall(r"\w+", source.text)}
        self.request = Request(
            program.name, inputs.python, self.outputs, wanted, self.options.seed, inputs.positional
        )
        self.job = Job(
            self.scratch,
            parameters=list(inputs.python),
            inputs=inputs.octave,
            mat_file=inputs.mat_file,
            seed=self.options.seed,
        )

    def run_octave(self, job: Job) -> Answer:
        return self.program.run(job, self.scratch, self.options.timeout)

    def judge(self, ask_octave: Callable[[Job], Answer]) -> Report:
        """Compare the outputs, trying each reading of the inputs until one agrees."""
        answer, first, failure = None, None, None
        for inputs, note in self.inputs.readings():
            request = replace(self.request, inputs=inputs)
            try:
                result = self.port.run(request, self.scratch, self.options.timeout)
            except PythonError as error:
                failure = error
                continue
            if not answer:
                nargout = len(outputs.names(self.outputs, result)) if self.outputs else 0
                self.job = replace(self.job, nargout=nargout)
                answer = ask_octave(self.job)
            report = self._compare(answer, result)
            report.notes += [note] if note else []
            if not first or report.verdict != "different":
                first, self.request = report, request
            if first.verdict != "different":
                break
        if not first:
            assert failure
            if not self.inputs.python and self.program.parameters:
                raise PythonError(f"{failure}. No inputs were given.") from failure.__cause__
            raise failure
        return first

    def _compare(self, answer: Answer, result: Result) -> Report:
        comparison = Comparison(self.options.tolerance, self.options.index)
        if self.outputs:
            octave = dict(zip(outputs.names(self.outputs, result), answer.outputs, strict=False))
            compared = outputs.of_function(comparison, octave, result)
        else:
            octave = answer.outputs
            compared = outputs.of_script(comparison, octave, result, self.program, self.inputs)
        return Report(
            self.program.source.path.name,
            self.port.label,
            answer.version,
            comparison,
            compared,
            [name for name in octave if name not in result.values],
            sorted({*result.values, *result.others} - octave.keys()),
            answer.plots,
            notes=outputs.notes(comparison, self.program, self.inputs),
        )

    def explain(self, report: Report) -> None:
        """Run both sides again, traced, and add the first difference to the report."""
        unparsed = [source.path.name for source in self.program.sources if not source.parsed]
        if unparsed:
            report.notes.append(f"{', '.join(unparsed)} could not be parsed, and so not traced.")
        if self.program.source.parsed:
            try:
                report.alignment = self._trace()
            except PyportError as error:
                report.notes.append(f"The traced run failed, so no line can be named. {error}")
        if not (wrong := report.comparison.differences):
            return
        if self.outputs and "varargout" in self.outputs:
            wrong = [
                d if d.name in self.outputs else replace(d, variable="varargout") for d in wrong
            ]
        if alignment := report.alignment:
            if divergence := first_cause(alignment, scope_name(self.program.name), wrong):
                report.first_difference = describe(divergence, alignment)
            if alignment.octave.cut or alignment.python.cut:
                report.notes.append(CUT_NOTE)
        if not (report.first_difference and report.first_difference.py_line):
            self.blame_randomness(report)

    def blame_randomness(self, report: Report) -> None:
        draws = any(re.search(M_DRAWS, source.code) for source in self.program.sources)
        if draws and any(re.search(OWN_RANDOM, source.text) for source in self.port.sources):
            report.notes.append(f"Likely cause: {RANDOM_CAUSE}")

    def _trace(self) -> Alignment:
        tracer, limits, timeout = MTracer(), Limits(), self.options.timeout
        answer = self.program.run(replace(self.job, limits=limits), self.scratch, timeout, tracer)
        python: Any = self.port.run(
            replace(self.request, limits=limits), self.scratch, timeout
        ).trace
        return Alignment(
            tracer.read(answer.trace),
            python,
            self.options.tolerance,
            self.options.index,
            main=scope_name(self.program.name),
        )
