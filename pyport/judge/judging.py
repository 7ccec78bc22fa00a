"""The judge."""

from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from ..engines.python.calls import PortOutcome
from ..errors import InputError
from ..records.record import Record
from ..syntax.source import root_of
from ..values.closeness import WHOLE_CALL
from ..values.compare import Comparison, Difference, respelt
from ..values.contents import compare_files, describe
from ..values.likeness import is_diagonal_of
from ..values.model import Labelled, Object, Value, has_singles, is_numeric
from ..values.python import Snapshot
from ..values.shown import Role
from ..values.spelling import partner
from .contract import Contract
from .showing import objection
from .verdict import Judgement, Verdict

_FIGURES = {".png", ".jpg", ".jpeg", ".pdf", ".svg", ".eps", ".tif", ".tiff", ".gif"}


def judge(record: Record, ours: PortOutcome, contract: Contract) -> Judgement:
    comparison = Comparison(
        contract.tolerance,
        contract.index,
        record.variation,
        contract.up_to_sign,
        contract.field_names,
    )
    judgement = Judgement(comparison)
    _hear(_Case(record, ours, contract, judgement))
    return judgement


@dataclass(frozen=True)
class _Case:
    record: Record
    ours: PortOutcome
    contract: Contract
    judgement: Judgement

    @property
    def comparison(self) -> Comparison:
        return self.judgement.comparison

    def differs(
        self, name: str, octave: str, python: str, extent: str = "", hint: str = ""
    ) -> None:
        self.comparison.differences.append(Difference(name, octave, python, (), extent, hint))

    def cannot_tell(self, reason: str) -> None:
        self.judgement.obstacles.append(reason)


def _hear(case: _Case) -> None:
    record, ours, contract = case.record, case.ours, case.contract
    if WHOLE_CALL in record.variation.dated:
        return case.cannot_tell(
            f"Whether {contract.m_file} answers depends on the date or the time."
        )
    if record.outcome.failure or ours.failure:
        return _of_failures(case)
    if contract.outputs:
        _of_chosen(case)
    else:
        (_of_script if record.call.outputs is None else _of_function)(case)
        case.comparison.add_fields(record.outcome.arguments, ours.arguments, "the caller's ")
        _of_globals(case)
        _of_files(case)
        _of_random_numbers(case)
    for name in ours.changed:
        case.differs(name, "leaves the caller's as it was", "changes it")
    _of_what_is_left(case)


def _of_failures(case: _Case) -> None:
    """Where errors are answers, that both raise is agreement, whatever their words."""
    theirs, ours = case.record.outcome.failure, case.ours.failure
    if theirs and ours and ours.is_raised and not case.contract.errors_are_answers:
        case.cannot_tell(f"Both sides raise an error. {theirs.message}. {ours.message}")
    elif theirs and not (theirs.is_raised and case.contract.errors_are_answers):
        case.cannot_tell(theirs.message)
    elif ours and not ours.is_raised:
        case.cannot_tell(ours.message)
    elif ours and not theirs:
        case.differs(WHOLE_CALL, "answers", "raises an error", ours.message)
    elif theirs and not ours:
        case.differs(WHOLE_CALL, "raises an error", "answers", theirs.message)
    elif ours and ours.is_a_slip:
        case.differs(WHOLE_CALL, "raises an error", "fails by accident", ours.message)
    else:
        case.comparison.values += 1


def _of_function(case: _Case) -> None:
    left_out = set(case.record.call.unasked) - case.ours.values.keys()
    wanted = {n: value for n, value in case.record.outcome.values.items() if n not in left_out}
    own, further = case.ours.values, case.contract.further_outputs
    case.comparison.add_fields(wanted, {name: own[name] for name in own if name not in further})
    case.judgement.only_python = [name for name in own if name in further and own[name] is not None]
    case.judgement.compared += list(wanted)


def _of_chosen(case: _Case) -> None:
    theirs, ours, chosen = case.record.outcome, case.ours, case.contract.outputs
    octave, python = theirs.globals | theirs.values, ours.globals | ours.values
    is_as_many = len(ours.values) == len(chosen) < len(case.record.call.outputs or ())
    if is_as_many and not case.contract.has_output_order:
        python = dict(zip(chosen, ours.values.values(), strict=True))  # it returns those alone
    partners = _partners(octave, python, frozenset(map(root_of, chosen)), case.contract)
    for name in chosen:
        root, *fields = name.split(".")
        if name in theirs.written:
            _of_file(case, name)
        elif (value := _field(octave.get(root), fields)) is None:
            known = ", ".join([*octave, *theirs.written]) or "none"
            raise InputError(f"{case.contract.m_file} has no result {name}; it has: {known}")
        elif root not in partners and case.record.call.outputs is None:
            case.judgement.only_octave.append(name)
            case.cannot_tell(f"The port has no {name}.")
        else:
            own = _field(python[partners[root]], fields) if root in partners else None
            is_given = own is not None or (root in partners and not fields)
            case.comparison.add_fields({name: value}, {name: own} if is_given else {})
            case.judgement.compared.append(name)


def _of_script(case: _Case) -> None:
    """Every result needs a partner. A temporary is compared if the port has its very name."""
    theirs, ours, terms = case.record.outcome, case.ours, case.contract.script
    comparison, judgement = case.comparison, case.judgement
    octave = {name: value for name, value in theirs.values.items() if name not in theirs.globals}
    partners = _partners(octave, ours.values, terms.results, case.contract)
    for name in (name for name in octave if name in partners and name not in terms.plumbing):
        before, unjudged = (
            (comparison.values, len(comparison.differences)),
            len(comparison.unjudged),
        )
        own, is_result = ours.values[partners[name]], name in terms.results
        comparison.add(name, octave[name], own if is_result else _as_in(octave[name], own))
        if not is_result and partners[name] not in (ours.returned or ()):
            judgement.unreadable += comparison.unjudged[unjudged:]
            del comparison.unjudged[unjudged:]
        if before != (comparison.values, len(comparison.differences)):
            judgement.compared.append(name)
    judgement.only_octave = [name for name in octave if name not in partners]
    judgement.only_python = sorted({*ours.values, *ours.others} - set(partners.values()))
    saved = {name for data in theirs.written.values() if isinstance(data, dict) for name in data}
    m_file, option = case.contract.m_file, case.contract.outputs_option
    if missing := sorted(terms.results - partners.keys() - saved):
        case.cannot_tell(
            f"The port has nothing for these results of {m_file}: {', '.join(missing)}. "
            f"Give each its name or a `# m:` tag, or choose the results with {option}. "
            f"Python has: {', '.join([*ours.values, *ours.others]) or 'none'}."
        )
    elif terms.only_plots and not (ours.curves or theirs.written or _prints_a_result(case.record)):
        case.cannot_tell(
            f"{m_file} computes its results only to plot them, and the port plots nothing. "
            f"Assign them to variables, or choose with {option}."
        )
    elif ours.returned is not None and not theirs.values:
        case.cannot_tell(f"{m_file} leaves no variable to compare with what the port returns.")
    elif ours.returned is not None and ours.returned.isdisjoint(partners.values()):
        advice = "assign it to the name that it has in the .m"
        case.cannot_tell(f"What the port returns was not compared; {advice}.")


def _partners(
    octave: dict[str, Value],
    python: dict[str, Snapshot],
    results: frozenset[str],
    contract: Contract,
) -> dict[str, str]:
    """For each variable of the .m, the port's: by name, by tag, or for a result by spelling."""
    partners = {name: name for name in octave if name in python}
    spare = [name for name in python if name not in octave]
    for name, own in contract.script.tags:
        if name in octave and own in spare and name not in partners:
            partners[name] = own
    for name in sorted(octave.keys() - partners.keys()):
        free = [own for own in spare if own not in partners.values()]
        spellings = free if name in results else {f"{name}_"}.intersection(free)  # lambda_
        if found := partner(name, spellings):
            partners[name] = found
    return partners


def _as_in(theirs: Value, own: Snapshot) -> Snapshot:
    """A temporary may be the diagonal alone."""
    if not (is_numeric(theirs) and is_numeric(own) and is_diagonal_of(theirs, own)):
        return own
    matrix = np.zeros(theirs.shape, own.dtype)
    np.fill_diagonal(matrix, own)
    return matrix


def _field(value: Value | None, fields: list[str]) -> Value | None:
    for name in fields:
        value = value.fields if isinstance(value, Object) else value
        value = value.fields if isinstance(value, Labelled) else value
        value = respelt(value, [name], [name]).get(name) if isinstance(value, dict) else None
    return value


def _of_globals(case: _Case) -> None:
    python = case.ours.globals | (case.ours.values if case.record.call.outputs is None else {})
    for name, value in case.record.outcome.globals.items():
        if own := partner(name, python):
            case.comparison.add(name, value, python[own])
            case.judgement.compared.append(f"global {name}")
        elif getattr(value, "shape", None) != (0, 0):  # else it was only declared
            m_file = case.contract.m_file
            case.cannot_tell(
                f"{m_file} leaves the global {name}, and no module of the port has one."
            )


def _of_random_numbers(case: _Case) -> None:
    theirs, ours = case.record.outcome.next_draws, case.ours.next_draws
    if theirs and ours not in ((), theirs):
        hint = "The port draws more or fewer random numbers, so later calls get others."
        case.differs(
            "rand", f"leaves {theirs[0]:.4f} next", f"leaves {ours[0]:.4f} next", hint=hint
        )


def _of_files(case: _Case) -> None:
    theirs = case.record.outcome
    if case.record.version == 1:  # which does not say what was written
        return
    for name in theirs.written | case.ours.written:
        if (
            name not in theirs.written
            and theirs.plots
            and PurePath(name).suffix.lower() in _FIGURES
        ):
            case.judgement.unreadable.append(f"{name} (a figure, which Octave does not draw)")
        else:
            _of_file(case, name)


def _of_file(case: _Case, name: str) -> None:
    sides = case.record.outcome.written, case.ours.written
    if case.comparison.is_dated(name):
        return
    if all(name in side for side in sides):
        compare_files(case.comparison, name, sides[0][name], sides[1][name])
    else:
        case.differs(
            name, *(describe(side[name]) if name in side else "does not" for side in sides)
        )
    case.judgement.compared.append(name)


def _of_what_is_left(case: _Case) -> None:
    """What stands in the way of a pass, though no result is known to differ."""
    record, ours, contract, judgement = case.record, case.ours, case.contract, case.judgement
    comparison, option = case.comparison, contract.outputs_option
    is_script = record.call.outputs is None
    otherwise = "" if contract.outputs else objection(record, ours, contract.tolerance, is_script)
    if comparison.unjudged:
        names = ", ".join(comparison.unjudged)
        case.cannot_tell(f"These cannot be compared: {names}. Choose others with {option}.")
    elif otherwise:
        case.cannot_tell(f"{otherwise} If that is meant, choose the results with {option}.")
    elif is_script and not contract.outputs and _prints_a_result(record):
        comparison.values += 1
        judgement.compared.append("what it prints")
    if not (
        comparison.values
        or comparison.differences
        or judgement.obstacles
        or contract.may_give_nothing
    ):
        have = f" Octave has: {', '.join(judgement.only_octave)}." if judgement.only_octave else ""
        case.cannot_tell(f"Nothing was compared: the two share no result.{have}")
    if not contract.tolerance.is_measured:
        return
    rounds_in_single = judgement.verdict is Verdict.CLOSE and has_singles(record.call.inputs)
    if record.variation.noise is None:
        judgement.needs_rounding = bool(comparison.widest_miss or otherwise or rounds_in_single)
    # Records before version 3 have no twin in double.
    if rounds_in_single and record.version > 2:
        _of_doubles(case)


def _prints_a_result(record: Record) -> bool:
    shown = record.outcome.shown
    is_timing = record.variation.timings.get("the printed numbers", np.False_)
    places = shown.printed[2:][~np.broadcast_to(is_timing, shown.printed[2:].shape)]
    return any(shown.sites[int(place)].role is Role.COMPUTED for place in np.unique(places))


def _of_doubles(case: _Case) -> None:
    """In single, rounding can be as large as a mistake, which the same inputs as doubles show."""
    twin, own = case.record.in_double, case.ours.in_double
    start = "Rounding in single could hide a mistake, and on the same inputs as doubles"
    if not (twin and own):
        return case.cannot_tell(f"{start} the two have not been compared.")
    again = judge(twin, own, replace(case.contract, errors_are_answers=False))
    if not again.passes:
        case.cannot_tell(f"{start}: {[*again.comparison.differences, *again.obstacles][0]}")
