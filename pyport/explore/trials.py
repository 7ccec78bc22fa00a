"""Try code in Octave, where it can reach nothing outside the working copy."""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from enum import IntEnum
from pathlib import Path

import numpy as np
import psutil

from ..check.program import Program
from ..check.recording import why_unparsed
from ..dialect import explanation, guards_for
from ..engines.calls import Call, Failure, Note, Outcome
from ..engines.octave.shadows import function_text
from ..errors import NoOctave, PyportError
from ..files import read_bytes
from ..project.layout import Function, Project, m_files_in
from ..syntax.m_blocks import Mark
from ..syntax.m_resolver import is_code_folder
from ..syntax.m_source import form_of, m_source, read_m
from ..trace.coverage import Coverage
from ..values.model import (
    Opaque,
    Value,
    as_array,
    cell,
    count_of,
    entries_of,
    is_numeric,
    is_sparse,
    leaves_in,
    to_bytes,
)
from .steps import Step, Writer

MOST_PASSES = 10_000  # of loops and calls, in one trial
MOST_SECONDS = 20  # for a batch, should it hang where nothing is counted
MOST_BYTES = 2**31

_HARNESS = Path(__file__).with_name("pyport__try.m")
_RESULTS = ("inputs", "outputs", "has_warned", "has_drawn")
_COMMANDS = {"system", "unix", "dos", "popen", "popen2", "perl"}
_SHADOWS = {
    # All else that leads outside, such as `copyfile` and `webread`, is built on these.
    **dict.fromkeys(
        """system popen popen2 exec fork kill urlread urlwrite __restful_service__ __ftp_open__
        javaMethod javaObject""".split(),  # noqa: SIM905
        "pyport__note('outside', 'NAME'); error('NAME is not run on a guess');",
    ),
    # Octave runs a program to format some of its messages.
    "__makeinfo__": "varargout = {varargin{1}, 0};",
    "print_usage": "error('a function was called with the wrong arguments');",
}


class Grade(IntEnum):
    SOUND = 0
    WARNED = 1
    DOUBTFUL = 2  # some result is NaN, infinite or complex, or all are zero
    REFUSED = 3


@dataclass(frozen=True)
class Trial:
    step: Step
    outcome: Outcome
    grade: Grade
    reason: str = ""  # for a refusal
    inputs: list[Value] = field(default_factory=list)
    outputs: list[Value] = field(default_factory=list)
    has_drawn: bool = False  # random numbers


class Trials:
    def __init__(self, project: Project) -> None:
        self._project, root = project, project.root
        self._files = {file for folder in project.folders for file in m_files_in(folder)}
        # No variable may hide these.
        self.names = {file.stem for file in self._files} | {
            "builtin",
            "sizeof",
            "rng",
            "rand",
            "randn",
        }
        self._coverage = Coverage(self._files, MOST_PASSES)
        shadows = (name for name in _SHADOWS if name not in self.names)
        ours = {root / f"{n}.m": function_text(n, _SHADOWS[n]).encode() for n in shadows}
        ours[root / _HARNESS.name] = _HARNESS.read_bytes() + _naming(self._files).encode()
        usual = project.workspace(root)
        path = tuple(dict.fromkeys([*usual.path, root]))
        self._workspace = replace(usual, path=path, supplied={**usual.supplied, **ours})
        self._harness = self._program(_HARNESS.name, ours[root / _HARNESS.name])

    def run(self, steps: Sequence[Step], may_be_complex: bool) -> list[Trial]:
        calls = []
        for step in steps:
            [*setup, last], given, results = Writer(self.names | step.called()).lines(step)
            setup.append(f"pyport__inputs = {{{', '.join(given)}}};")
            last += f" pyport__outputs = {{{', '.join(results)}}};"
            calls.append(self._call({"setup": cell(setup), "call": last}, _RESULTS))
        timeout = min(self._project.settings.timeout, MOST_SECONDS)
        try:
            outcomes = self._harness.run(calls, timeout, self._coverage)
        except NoOctave:
            raise
        except PyportError as error:  # a value that the engine cannot carry costs only its function
            outcomes = [Outcome(failure=Failure(str(error)))] * len(calls)
        return [self._trial(*pair, may_be_complex) for pair in zip(steps, outcomes, strict=True)]

    def functions_in(self, outcome: Outcome) -> set[Function]:
        places = self._coverage.probes.owners(outcome.reached)
        return set(filter(None, map(self._project.function_at, places)))

    def marks_in(self, function: Function, outcomes: Iterable[Outcome]) -> frozenset[Mark]:
        reached = self._coverage.probes.reached({n for one in outcomes for n in one.reached})
        return reached.get(function.file, frozenset())

    def probes_in(self, outcome: Outcome, functions: set[Function]) -> set[int]:
        owners = ((n, own) for n in outcome.reached for own in self._coverage.probes.owners([n]))
        return {number for number, own in owners if self._project.function_at(own) in functions}

    def rehearse(self, blocks: Sequence[str]) -> tuple[list[str], set[Function]]:
        """Run these as one script, as `regen` will: in the dialect, with its guards, and each after
        the last. Returns why each was refused, if it was, and the functions that ran."""
        start = "rehearsal__errors = {}; rehearsal__notes = {};\n"
        form = (
            "rehearsal__errors{end + 1} = '';\ntry\n%s\ncatch pyport__failure\n"
            "rehearsal__errors{end} = pyport__failure.message;\nend\n"
            "rehearsal__notes{end + 1} = pyport__note();\n"
        )
        text = start + "".join(form % block for block in blocks)
        program = self._program("pyport__rehearsal.m", to_bytes(text))
        call, timeout = self._call({}, None), self._project.settings.timeout
        plain = Coverage(self._files, probes=self._coverage.probes)
        outcomes = program.run([call], timeout, plain)
        if call.dialect == "matlab" and not outcomes[0].failure:
            guards = guards_for(program.sources(outcomes[0]), {}, outcomes[0].read)
            outcomes += program.run([call], timeout, guards) if guards else []
        reasons = [""] * len(blocks)
        for outcome in outcomes:
            if outcome.failure:
                raise PyportError(f"The calls fail in a row. {outcome.failure.message}")
            errors, notes = (
                as_array(outcome.values[f"rehearsal__{n}"]) for n in ("errors", "notes")
            )
            for number, (error, own) in enumerate(zip(errors.flat, notes.flat, strict=True)):
                met = _hindrance([Note(kind, text.partition("\n")[0]) for kind, text in own])
                reasons[number] = reasons[number] or met or error
        return reasons, self.functions_in(outcomes[0])

    def _program(self, name: str, data: bytes) -> Program:
        path = self._project.root / name
        workspace = replace(self._workspace, supplied={**self._workspace.supplied, path: data})
        return Program(m_source(path, data), workspace, path.stem)

    def _call(self, inputs: dict[str, Value], outputs: tuple[str, ...] | None) -> Call:
        settings = self._project.settings
        return Call("", inputs, outputs, settings.seed, settings.dialect)  # type: ignore[arg-type]

    def _trial(self, step: Step, outcome: Outcome, may_be_complex: bool) -> Trial:
        reason = _hindrance(outcome.notes)
        if outcome.work > MOST_PASSES:
            reason = f"It has not ended after {MOST_PASSES:,} passes of its loops."
        if outcome.failure:
            message = re.sub(rf" in {_HARNESS.name}, line \d+", "", outcome.failure.message)
            reason = reason or message.replace(f"{self._project.root}/", "")
        if reason := reason or why_unparsed(self._harness.sources(outcome)):
            return Trial(step, outcome, Grade.REFUSED, reason)
        inputs, outputs, has_warned, has_drawn = (as_array(outcome.values[n]) for n in _RESULTS)
        if any(isinstance(leaf, Opaque) for leaf in leaves_in(inputs)):
            return Trial(step, outcome, Grade.REFUSED, "Its arguments cannot be recorded.")
        grade = max(_grade(outputs, may_be_complex), Grade(has_warned.item()))
        reason = "Its results are all NaN or empty." if grade is Grade.REFUSED else ""
        given, results = list(inputs.flat), list(outputs.flat)
        return Trial(step, outcome, grade, reason, given, results, has_drawn.item())


def _naming(files: Iterable[Path]) -> str:
    """The engine rewrites ahead what the code names. If it meets a package, class or private
    function unannounced, it must start again."""
    stems = {
        file.stem
        for file in files
        if is_code_folder(file.parent.name) or form_of(read_bytes(file)) == "class"
    }
    handles = " ".join(f"@{stem}" for stem in sorted(stems) if re.fullmatch(r"\w+", stem, re.ASCII))
    return f"\nfunction text = pyport__named()\ntext = '{handles}';\nend\n"


def why_not_tried(function: Function) -> str:
    """Its calls may reach a command on another machine, even if they do not here."""
    uses = (use for use in read_m(function.file).uses if use.statement.scope == function.own_name)
    return _hindrance(
        [Note("outside", use.name.name) for use in uses if use.name.name in _COMMANDS]
    )


def _hindrance(notes: Sequence[Note]) -> str:
    for note in notes:
        if note.kind == "outside":
            return f"It calls {note.text}, which is not given guesses."
        if note.kind == "blocked":
            return f"Octave differs from MATLAB here. {explanation(note.text)}"
        if note.kind == "singular":
            return "It solves a singular system, where Octave differs from MATLAB."
    return ""


def _grade(outputs: Value, may_be_complex: bool) -> Grade:
    if not as_array(outputs).size:
        return Grade.SOUND
    leaves = [entries_of(one)[2] if is_sparse(one) else one for one in leaves_in(outputs)]
    arrays = [leaf for leaf in leaves if is_numeric(leaf)]
    has_others = any(not is_numeric(leaf) and count_of(leaf) for leaf in leaves)
    if not has_others and all(np.isnan(array).all() for array in arrays):
        return Grade.REFUSED
    is_complex = not may_be_complex and any(map(np.iscomplexobj, arrays))
    is_zero = not has_others and not any(array.dtype == bool or array.any() for array in arrays)
    is_finite = all(np.isfinite(array).all() for array in arrays)
    return Grade.DOUBTFUL if is_complex or is_zero or not is_finite else Grade.SOUND


@contextmanager
def memory_watched() -> Iterator[None]:
    """End an Octave of ours that grows too large. The engine reports that, and starts another."""
    is_over = threading.Event()

    def watch() -> None:
        while not is_over.wait(0.25):
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    if "octave" in child.name() and child.memory_info().rss > MOST_BYTES:
                        child.kill()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        is_over.set()
