"""A recorded call in Python's forms. The text to paste loads its large values through this."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..check.inputs import Inputs
from ..check.readings import Reading, ranks_in
from ..check.roles import sizing_inputs
from ..engines.calls import Call
from ..errors import InputError
from ..matlab import random
from ..project import settings
from ..project.fixtures import Fixtures, Kept
from ..project.layout import Function, Project
from ..syntax.m_source import read_m
from ..syntax.source import root_of
from ..values.python import Form


@dataclass(frozen=True)
class LoadedCall:
    call: Call
    inputs: dict[str, Any]
    globals: dict[str, Any]  # as it found them
    expected: dict[str, Any]  # its outputs, and the globals and arguments that it changed
    earlier: tuple["LoadedCall", ...]  # which set its persistent variables

    def restore_random(self) -> None:
        """Put `pyport.matlab`'s random numbers where the call found them."""
        random.rng(self.call.seed, dialect=self.call.dialect)
        if self.call.before.stream is not None:
            random.resume(self.call.before.stream)


def load_call(function: str, case: str, project: str | Path | None = None) -> LoadedCall:
    """`project` is a settings file or its folder. By default it is the one that you are in."""
    if not (where := Path(project) if project else settings.find(Path.cwd())):
        raise InputError(f"there is no {settings.FILE_NAME} here or above; go to the project")
    own = Project(where)
    records = Fixtures(own).of(named := own.named(function))
    if not (kept := next((kept for kept in records if kept.case == case), None)):
        raise InputError(f"{function} has no recorded call {case}; build the site again")
    return loaded(kept, reading_of(own, named, records))


def reading_of(project: Project, function: Function, records: list[Kept]) -> Reading:
    """The plainest, but with `int` for what the .m uses as a size or a subscript."""
    sizes = sizing_inputs((read_m(function.file),), function.body.name if function.body else "")
    return Reading(
        forms={root_of(name): Form(whole="int") for name in sizes},
        index=project.options_of(function).index,
        ranks=ranks_in(kept.record.call for kept in records),
    )


def loaded(kept: Kept, reading: Reading) -> LoadedCall:
    def of(call: Call, results: dict[str, Any]) -> LoadedCall:
        return LoadedCall(
            call,
            reading.for_port(Inputs.of(call)),
            {name: reading.shaped(name, value) for name, value in call.before.globals.items()},
            {name: reading.converted(name, value) for name, value in results.items()},
            tuple(of(earlier, {}) for earlier in call.before.calls),
        )

    outcome = kept.record.outcome
    return of(kept.record.call, outcome.globals | outcome.arguments | outcome.values)
