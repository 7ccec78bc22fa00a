"""Choose a small, varied set from the calls of all the drivers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from ..engines.calls import Call
from ..records.record import Record, fingerprint
from ..syntax.m_blocks import Mark
from ..values.model import count_of, leaves_in
from .captures import Capture, Unusable

MOST_KINDS = 12
MOST_EXTRA = 8  # calls that differ from the others in detail or in their values alone
MOST_EARLIER = 64  # calls, for a function with persistent variables
LARGEST_EXTRA = 20_000  # elements

Settle = Callable[[Capture, Record], Record]


@dataclass
class Selection:
    """Of one function. Each call that reaches a new branch is kept."""

    records: dict[str, Record] = field(default_factory=dict)  # by case
    _troubles: list[str] = field(default_factory=list)
    _wanted: set[Mark] = field(default_factory=set)
    _reached: set[Mark] = field(default_factory=set)
    _kinds: set[str] = field(default_factory=set)
    _details: set[str] = field(default_factory=set)
    _fingerprints: set[str] = field(default_factory=set)
    _extra: int = 0

    @classmethod
    def among(cls, captures: Iterable[Capture], settle: Settle) -> "Selection":
        """`settle` makes a record ready to be kept, or raises Unusable."""
        selection = cls()
        history: tuple[Call, ...] = ()
        for capture in captures:
            if not (record := capture.record):
                selection._troubles.append(capture.trouble)
                continue
            history = history[:MOST_EARLIER] if capture.age > 1 else ()
            call = replace(record.call, before=replace(record.call.before, calls=history))
            selection._consider(capture, replace(record, call=call), settle)
            history += (record.call,)
        return selection

    @property
    def trouble(self) -> str:
        """Why some call that counts has no record."""
        if not self._troubles and self._wanted - self._reached:
            return "a branch needs the state that too many earlier calls left"
        return next(iter(self._troubles), "")

    def _consider(self, capture: Capture, record: Record, settle: Settle) -> None:
        is_new_kind = capture.kind not in self._kinds and len(self._kinds) < MOST_KINDS
        is_needed = is_new_kind or not record.reached <= self._reached
        is_varied = capture.is_sample or capture.detail not in self._details
        has_room = self._extra < MOST_EXTRA and (not self._extra or _size(record) <= LARGEST_EXTRA)
        if not (is_needed or (is_varied and has_room)):
            return
        wanted, before = record.reached, record.call.before
        if wanted <= self._reached:
            before = replace(before, calls=before.calls[:MOST_EXTRA])
            record = replace(record, call=replace(record.call, before=before))
        if (own := fingerprint(record.call)) in self._fingerprints:
            return
        self._fingerprints.add(own)
        try:
            self.records[capture.case] = record = settle(capture, record)
        except Unusable as reason:
            self._troubles.append(str(reason))
            return
        self._wanted |= wanted
        self._extra += not is_needed
        self._reached |= record.reached
        self._kinds.add(capture.kind)
        self._details.add(capture.detail)


def _size(record: Record) -> int:
    found = leaves_in({"in": record.call.inputs, "out": record.outcome.values})
    return sum(map(count_of, found))
