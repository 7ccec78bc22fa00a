"""Search in rounds, in which the calls that each function accepts give values to the others."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from ..errors import InputError
from ..project.fixtures import Fixtures
from ..project.layout import Function, Project
from ..project.pacing import QUIET, Pace
from . import driver
from .preparing import prepare
from .target import Target
from .trials import Grade, Trial, Trials, memory_watched

ROUNDS = 8
_MOST_CALLS = 8  # for each function
_CHEAP = 2000  # passes of loops, for a call that is made again wherever its results are used


@dataclass
class Exploration:
    wanted: list[Function]
    text: str = ""  # of the driver
    calls: dict[Function, list[Trial]] = field(default_factory=dict)
    reasons: dict[Function, str] = field(default_factory=dict)  # of those that were not reached

    @property
    def doubtful(self) -> list[Function]:
        return [f for f, own in self.calls.items() if own[0].grade is Grade.DOUBTFUL]


def explore(project: Project, names: Sequence[str], seed: int, pace: Pace = QUIET) -> Exploration:
    wanted = list(dict.fromkeys(map(project.named, names))) or _uncalled(project)
    if not wanted:
        return Exploration([])
    (targets, pool), trials = prepare(project, wanted, seed), Trials(project)
    with memory_watched():
        for number in range(1, ROUNDS + 1):
            open_ones = [target for target in targets.values() if not target.is_done]
            if all(target.is_supplier for target in open_ones):
                break
            # The pool changes only between rounds, so it matters not which lane takes a function.
            found = pace.each(lambda target: target.search(trials), open_ones, f"Round {number}")
            for trial in chain.from_iterable(own[:3] for own in found):
                if trial.grade <= Grade.WARNED and trial.outcome.work <= _CHEAP:
                    pool.add(trial.step, trial.inputs, trial.outputs)
        return _rehearsed(project, trials, targets, wanted)


def _uncalled(project: Project) -> list[Function]:
    fixtures = Fixtures(project)
    recorded = (
        {name for run in fixtures.runs.values() for name in run.drivers}
        if fixtures.exist
        else set()
    )
    for name in map(project.relative, project.drivers):
        if driver.NAME.fullmatch(name) and name not in recorded:
            raise InputError(f"{name} has no records yet. Run `pyport regen` first, or delete it.")
    functions = (f for f in project.functions.values() if not project.settings_of(f).skip)
    return [f for f in functions if not (fixtures.exist and fixtures.has(f))]


def _rehearsed(
    project: Project, trials: Trials, targets: dict[Function, Target], wanted: list[Function]
) -> Exploration:
    """Only what the driver reaches when it runs as a whole counts."""
    reasons = {function: target.reason for function, target in targets.items()}
    while calls := _chosen(trials, targets, set(wanted)):
        blocks = driver.blocks(calls, trials.names, project.settings)
        refusals, reached = trials.rehearse(blocks)
        if not any(refusals):
            break
        made = ((function, trial) for function, own in calls.items() for trial in own)
        for (function, trial), reason in zip(made, refusals, strict=True):
            if reason:
                target, reasons[function] = targets[function], reason
                target.accepted = [one for one in target.accepted if one.trial is not trial]
    else:
        blocks, reached = [], set()
    missed = {f: reasons.get(f) or _why_hidden(f) for f in wanted if f not in reached}
    return Exploration(wanted, driver.text(blocks) if blocks else "", calls, missed)


def _chosen(
    trials: Trials, targets: dict[Function, Target], wanted: set[Function]
) -> dict[Function, list[Trial]]:
    """Each wanted function's best call, and those that reach more of any wanted function."""
    calls: dict[Function, list[Trial]] = {}
    probes, begun = set[int](), set[Function]()
    for function in sorted(targets, key=lambda f: (f not in wanted, f.name)):
        for trial, _ in targets[function].accepted:
            own = calls.get(function, [])
            new = trials.probes_in(trial.outcome, wanted) - probes
            entered = trials.functions_in(trial.outcome) & (wanted - begun)
            if entered or (new and len(own) < _MOST_CALLS) or (function in wanted and not own):
                calls[function] = [*own, trial]
                probes, begun = probes | new, begun | entered
    return calls


def _why_hidden(function: Function) -> str:
    if not function.body:
        return f"pyport cannot parse {function.file.name}."
    return "A driver cannot call it, and no call of another function reached it."
