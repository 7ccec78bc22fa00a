"""`pyport fuzz` for a .m file and a .py file."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..check.files import tried_pair
from ..check.inputs import Inputs
from ..check.options import Options
from ..check.pair import Attempt, Pair
from ..check.program import Program
from ..engines.calls import Call
from ..errors import InputError, PyportError
from ..files import write_atomically
from ..syntax.m_blocks import marks_in
from ..syntax.source import root_of
from ..values.model import cell
from .domain import Narrowing
from .jobs import side_by_side, until_found
from .reporting import Searched
from .searching import Budget, Result, Search


@dataclass(frozen=True)
class FileSearch:
    m_file: Path
    port: str
    inputs: Path
    options: Options
    path: Sequence[Path]
    narrowing: Narrowing
    budget: Budget

    def run(self, jobs: int = 1) -> Searched:
        parts = [partial(self.search, *part) for part in enumerate(self.budget.parts(jobs))]
        with side_by_side(parts, jobs) as running:
            results = until_found(running)
        with self._start() as (pair, _):
            return Searched.of(pair, marks_in(pair.program.source.data), results)

    def search(self, part: int, budget: Budget) -> Result:
        with self._start() as start:
            known = [start[1].report.record.call.inputs]
            return Search([start], known, self.narrowing, (self.options.seed, part)).run(budget)

    @contextmanager
    def _start(self) -> Iterator[tuple[Pair, Attempt]]:
        """Whatever file the inputs came from, the port takes the varied ones as from a .mat."""
        with tried_pair(self.m_file, self.port, self.inputs, self.options, self.path) as tried:
            pair, [first, *_] = tried
            record = first.report.record
            named = {*self.narrowing.arguments, *self.narrowing.free} - {"all"}
            if unknown := set(map(root_of, named)) - pair.inputs.octave.keys():
                have = ", ".join(pair.inputs.octave)
                raise InputError(f"there is no input {min(unknown)}; there are: {have}")
            pair = pair.like(first)
            yield pair, pair.attempts(record, is_live=True)[0]


def save_inputs(file: Path, call: Call, timeout: float) -> None:
    """As a .mat that `pyport check --inputs` takes. Octave writes it, and so keeps every class."""
    variables = Inputs.of(call).octave
    rest = [name for name in variables if name.startswith("varargin")]
    variables |= {"varargin": cell([variables.pop(name) for name in rest])} if rest else {}
    with tempfile.TemporaryDirectory(prefix="pyport-") as scratch:
        script = Path(scratch, "saving.m")  # a file named .mat would come back as its variables
        script.write_text("save('-v7', 'inputs.saved', '-struct', 'inputs');")
        saving = Call("saving", {"inputs": variables}, dialect="octave")
        [outcome] = Program.at(script).run([saving], timeout)
    if not isinstance(saved := outcome.written.get("inputs.saved"), bytes):
        raise PyportError(f"{file} was not written. {outcome.summary}")
    write_atomically(file, saved)
