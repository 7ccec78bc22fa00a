"""`pyport port f.m`: one function or script, with all that it calls, in f.py beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..check.files import check_files, tried_pair
from ..check.inputs import Inputs, from_file
from ..check.options import Options
from ..check.pair import Attempt, Pair
from ..check.program import Program
from ..check.recording import record_of
from ..check.report import Report
from ..engines.calls import Call
from ..errors import InputError, NoVerdict, PyportError
from ..files import read_bytes
from ..project.layout import folders_below, m_files_in
from ..records.record import Record
from ..search.domain import Narrowing
from ..search.searching import Search
from ..syntax.m_resolver import is_code_folder
from ..syntax.py_resolver import HELPERS_FOLDER
from ..trace.coverage import Coverage
from ..trace.shapes import ShapeProbes
from ..values.indices import Indices
from . import standalone
from .codebase import Codebase
from .evidence import Evidence, Routine
from .functions import Draft
from .interface import Interface
from .mending import MOST_SEARCHES, SHORT_SEARCH, Doubt, Fault, Mender
from .modules import LIBRARY, Module, formatted
from .stamps import State, state_of, write_stamped


class _OneModule:
    is_one_file = True

    def module_of(self, file: Path) -> str:
        return ""

    def index_of(self, routine: Routine) -> Indices:
        return Indices()

    def existing(self, routine: Routine, plain: Interface) -> None:
        return None


@dataclass
class PortedFile:
    target: Path
    drafts: dict[Routine, Draft] = field(default_factory=dict)  # none if the target is a person's
    report: Report | None = None
    obstacle: str = ""  # to a verdict
    doubt: Doubt | None = None


class FilePorter:
    def __init__(
        self,
        m_file: Path,
        inputs: Path | None,
        options: Options,
        path: Sequence[Path],
        is_standalone: bool,
    ) -> None:
        self.program = Program.at(m_file, path, trust=options.trust)
        source = self.program.source
        if source.unparsed_line:
            raise InputError(f"pyport cannot parse {m_file}, line {source.unparsed_line}")
        self.m_file, self.inputs, self.options, self.path = m_file, inputs, options, path
        self.target, self.is_standalone = m_file.with_suffix(".py"), is_standalone
        homes = (self.program.home, *(folder.resolve() for folder in path))
        folders = (
            f
            for home in homes
            for f in folders_below(home, lambda own: not is_code_folder(own.name))
        )
        others = {file: read_bytes(file) for folder in folders for file in m_files_in(folder)}
        files = {
            file: data
            for file, data in ({source.path: read_bytes(source.path)} | others).items()
            if b"\0" not in data
        }
        self.codebase = Codebase(files, Evidence(ShapeProbes(files)), _OneModule())
        self.codebase.evidence.probes.methods = set(self.codebase.method_names)
        self.routine = self.codebase.routines_in(source.path)[0]
        self.mender = Mender(self.codebase, lambda _: source.path, has_octave=True)
        self.found: list[Record] = []
        self._agrees = False  # on the given inputs
        self.result = PortedFile(self.target)

    def run(self, force: bool, searches: bool = True) -> PortedFile:
        state, self.most_searches = state_of(self.target), MOST_SEARCHES if searches else 0
        if state is State.FOREIGN or (state is State.EDITED and not force):
            advice = "Add --force to replace it" if state is State.EDITED else "Move it away first"
            raise InputError(
                f"{self.target} holds your own work, so it was left as it is. {advice}"
            )
        given = from_file(self.inputs, self.program, self.options) if self.inputs else Inputs()
        try:
            self._watch(self._first_record(given))
        except PyportError as error:
            self.result.obstacle = str(error)
            self._write()
            return self.result
        try:
            self._prove()
            _, self.result.report = check_files(
                self.m_file, str(self.target), self.inputs, self.options, self.path
            )
        except NoVerdict as error:
            self.result.obstacle = str(error)
        return self.result

    def _first_record(self, given: Inputs) -> Record:
        program, options = self.program, self.options
        outputs = program.outputs and program.output_names(
            options.nargout or max(len(program.outputs) - ("varargout" in program.outputs), 1)
        )
        names = None if program.outputs is None else tuple(outputs or ())
        record = self._record(
            Call(program.name, given.of_call, names, options.seed, options.dialect)
        )
        if record.outcome.failure:
            needs_inputs = program.parameters and not self.inputs
            raise NoVerdict(
                "It has no inputs to run on; give them with --inputs."
                if needs_inputs
                else record.outcome.failure.message
            )
        return record

    def _record(self, call: Call) -> Record:
        return record_of(
            self.program, call, self.options.timeout, Coverage({self.program.source.path})
        )

    def _watch(self, record: Record) -> None:
        self.codebase.evidence.add_records(self.routine, [record], are_stored=not self.found)
        self.codebase.evidence.add_runs(
            self.program.run([record.call], self.options.timeout, self.codebase.evidence.probes)
        )
        self.codebase.forget(self.result.drafts)

    def _write(self) -> None:
        drafts = self.result.drafts = self.codebase.drafts([self.routine])
        library = f"import {HELPERS_FOLDER} as ml" if self.is_standalone else LIBRARY
        texts = {self.target.name: Module("", list(drafts.values()), library).text(self.codebase)}
        if self.is_standalone:
            folder = self.target.parent
            others = (
                p.read_text("utf-8")
                for p in sorted(folder.glob("*.py"))
                if p != self.target and state_of(p) is not State.FOREIGN
            )
            copies = standalone.library_for([*texts.values(), *others]).items()
            ours = (
                own
                for own in copies
                if state_of(folder / HELPERS_FOLDER / own[0]) in (State.ABSENT, State.UNEDITED)
            )
            texts |= {f"{HELPERS_FOLDER}/{name}": text for name, text in ours}
        for name, text in formatted(texts).items():
            write_stamped(self.target.parent / name, text)

    def _prove(self) -> None:
        while self._is_to_be_tried_again():
            pass
        if self.found and not self._agrees:
            self.mender.take_back()
        elif self.mender.given_up:
            self.mender.undo(self.result.drafts)
        self._write()

    def _is_to_be_tried_again(self) -> bool:
        self._write()
        port = str(self.target)
        with tried_pair(self.m_file, port, self.inputs, self.options, self.path, may_fail=True) as (
            pair,
            attempts,
        ):
            self._agrees = attempts[0].report.passes
            if not self._agrees:
                return self.mender.mend({self.routine: Fault(pair, attempts[0])})
            self.result.doubt = None
            first = attempts[0].report.record
            pair = pair.like(attempts[0])
            for record in self.found:
                own = pair.with_inputs(Inputs.of(record.call, pair.inputs.ranks))
                attempt = own.attempts(record, is_live=True)[0]
                if attempt.report.comparison.differences:
                    self.result.doubt = Doubt.of(attempt)
                    return self.mender.mend({self.routine: Fault(own, attempt)})
            return (
                bool(first.call.inputs)
                and len(self.found) < self.most_searches
                and self._search(pair, pair.attempts(first, is_live=True)[0])
            )

    def _search(self, pair: Pair, attempt: Attempt) -> bool:
        known = [attempt.report.record.call.inputs]
        seed = self.options.seed, len(self.found)
        if not (
            call := Search([(pair, attempt)], known, Narrowing(), seed).run(SHORT_SEARCH).found
        ):
            return False
        try:
            self.found.append(self._record(call))
        except PyportError:  # Octave is not MATLAB there
            return False
        self.mender.keep()
        own = pair.with_inputs(Inputs.of(call, pair.inputs.ranks))
        self.result.doubt = Doubt.of(own.attempts(self.found[-1], is_live=True)[0])
        self._watch(self.found[-1])
        return True
