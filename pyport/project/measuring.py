"""Give a project's new records their rounding."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from ..records.record import VERSION, Record, checksum, to_json, without_engine
from .fixtures import Kept, Origin
from .pacing import Pace
from .reference import WORK_BUDGET, Reference

Groups = defaultdict[tuple[str, str, str], list[Kept]]


def with_rounding(
    kept: list[Kept], earlier: list[Kept], reference: Reference, pace: Pace, is_alike: bool
) -> list[Kept]:
    """A driver's functions share its budget. Records that have not changed keep their noise.

    `is_alike` if the earlier ones were measured by the same settings.
    """
    new, old = _grouped(kept), _grouped(earlier)
    functions = Counter(label for _, _, label in new)

    def measured(key: tuple[str, str, str]) -> list[Kept]:
        records, known = ([one.record for one in side[key]] for side in (new, old))
        is_finding = new[key][0].origin is Origin.SEARCH
        is_complete = not unmeasured_in(old[key])
        if not ((is_alike or is_complete) and _are_the_same(known, records)):
            known = reference.with_rounding(records, WORK_BUDGET / functions[key[2]], is_finding)
        return [replace(one, record=r) for one, r in zip(new[key], known, strict=True)]

    groups = pace.each(measured, sorted(new), "Measuring rounding")
    return [one for group in groups for one in group]


def unmeasured_in(kept: Iterable[Kept]) -> list[str]:
    """The functions that have such a record."""
    answers = (one.record for one in kept if not one.record.outcome.failure)
    return sorted({record.call.name for record in answers if record.variation.noise is None})


def _grouped(kept: list[Kept]) -> Groups:
    """By folder first, since each needs its own copy of the project."""
    groups: Groups = defaultdict(list)
    for one in sorted(kept, key=Kept.in_turn):
        call = one.record.call
        groups[call.before.folder, call.name, one.label or one.case].append(one)
    return groups


def _are_the_same(old: list[Record], new: list[Record]) -> bool:
    def unmeasured(record: Record) -> str:
        variation = replace(record.variation, noise=None)
        return checksum(
            to_json(without_engine(replace(record, variation=variation, in_double=None)))
        )

    pairs = zip(old, new, strict=False)
    return len(old) == len(new) and all(
        a.version == VERSION and unmeasured(a) == unmeasured(b) for a, b in pairs
    )
