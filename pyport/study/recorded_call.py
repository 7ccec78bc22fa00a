"""The inputs and the results of one recorded call, as a page shows them."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Any

import numpy as np

from ..check.inputs import Inputs
from ..check.pair import Attempt
from ..engines.calls import Call
from ..records.record import Record
from ..values.contents import describe
from ..values.model import Handle, Object, Value, is_numeric
from ..values.python import snapshot
from ..values.show import show
from ..values.spelling import partner
from ..values.typed import TABLES, is_typed, readable
from ..wording import counted
from .drawings import drawing
from .page import Card
from .preview import is_matrix, preview
from .shown import FROM_ZERO

MOST_FIELDS = 12  # of a struct, that get a card each

_ABSENT = object()


def inputs_of(call: Call) -> list[Card]:
    given = Inputs.of(call).octave | {f"global {n}": v for n, v in call.before.globals.items()}
    cards = [card for name, value in given.items() for card in _cards(name, value)]
    if call.before.stream is not None:
        cards.append(Card("random numbers", "from where the driver had got to"))
    if call.before.calls:
        cards.append(Card("persistent variables", f"as {len(call.before.calls)} calls left them"))
    return cards


def in_brief(call: Call) -> str:
    """Its arguments, to choose it by."""
    texts = (
        preview(v) if is_numeric(v) and v.size <= 4 and not is_matrix(v) else show(v)
        for v in call.inputs.values()
    )
    return shorten(", ".join(texts), 48, placeholder="…")


def results_of(record: Record, attempt: Attempt | None) -> list[Card]:
    theirs, ours = record.outcome, attempt.outcome if attempt else None
    if theirs.failure:
        own = "" if not ours else ours.failure.message if ours.failure else "answers"
        return [Card("an error", theirs.failure.message, own)]
    cards = [Card("an error", "answers", ours.failure.message)] if ours and ours.failure else []
    values = theirs.globals | theirs.arguments | theirs.values
    own_values = ours.globals | ours.arguments | ours.values if ours else {}
    for name, value in values.items():
        own = own_values.get(partner(name, own_values) or "", _ABSENT)
        cards += _cards(name, value, own, attempt)
    for name, data in theirs.written.items():
        own = describe(ours.written[name]) if ours and name in ours.written else ""
        cards.append(Card(name, describe(data), own))
    return cards


def _cards(
    name: str, value: Value, own: Any = _ABSENT, attempt: Attempt | None = None
) -> Iterator[Card]:
    """A struct is taken apart, so that its arrays can be drawn. No wrong field is left out."""
    comparison = attempt.report.comparison if attempt else None
    differences = comparison.differences if comparison else []
    if is_typed(value, *TABLES):
        value, own = readable(value), dict(own.items()) if hasattr(own, "items") else own
    value = value.fields if isinstance(value, Object) and not is_typed(value) else value
    if type(value) is dict and value and name.count(".") < 2:
        own = own if isinstance(own, dict) else {}
        spoilt = [f for f in value if any(_is_within(d.name, f"{name}.{f}") for d in differences)]
        fields = list(dict.fromkeys([*spoilt, *value]))
        for field in fields[:MOST_FIELDS]:
            key = partner(field, filter(lambda key: isinstance(key, str), own))
            yield from _cards(f"{name}.{field}", value[field], own.get(key, _ABSENT), attempt)
        if rest := fields[MOST_FIELDS:]:
            yield Card(name, f"and {counted(len(rest), 'more field')}: {', '.join(rest)}")
        for other in (d for d in differences if _is_within(d.name, name)):
            # The port has a field too many, or no struct at all.
            if not any(_is_within(other.name, f"{name}.{field}") for field in value):
                yield Card(other.name, other.octave, other.python, is_wrong=True)
        return
    if isinstance(value, Handle):
        yield Card(name, f"{value.text}, called {len(value.exchanges or ())} times")
        return
    wrong = next((d for d in differences if _is_within(d.name, name)), None)
    wanted = wrong.variable.removeprefix(name) if wrong else ""
    mask = (
        comparison.index.mask(name, np.shape(value)) if comparison and is_numeric(value) else None
    )
    has_twin = own is not _ABSENT
    twin = snapshot(own) if has_twin else None
    yield Card(
        name,
        preview(value, wanted=wanted),
        preview(twin, wanted=wanted) if has_twin else "",
        str(wrong) if wrong else FROM_ZERO if mask is not None and has_twin else "",
        bool(wrong),
        is_matrix(value),
        drawing(value, twin, mask, bool(wrong), bool(comparison and name in comparison.up_to_sign)),
    )


def _is_within(inner: str, name: str) -> bool:
    return inner == name or inner.startswith(f"{name}.")
