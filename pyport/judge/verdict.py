"""The four verdicts, and the grounds for one."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from ..values.closeness import WIDEST_IN_DOUBLE
from ..values.compare import Comparison


class Verdict(StrEnum):
    """Each outweighs those before it."""

    IDENTICAL = "identical"
    CLOSE = "close"
    NONE = "error"
    DIFFERENT = "different"

    @property
    def passes(self) -> bool:
        return self in (Verdict.IDENTICAL, Verdict.CLOSE)

    @classmethod
    def of_all(cls, verdicts: Iterable["Verdict"]) -> "Verdict":
        return max(verdicts, key=list(cls).index, default=cls.NONE)


@dataclass
class Judgement:
    comparison: Comparison
    obstacles: list[str] = field(default_factory=list)  # the reasons for no verdict
    compared: list[str] = field(default_factory=list)
    only_octave: list[str] = field(default_factory=list)
    only_python: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # temporaries, which stop nothing
    needs_rounding: bool = False  # which the record lacks, and which might change the verdict

    @property
    def verdict(self) -> Verdict:
        if self.comparison.differences:
            return Verdict.DIFFERENT
        if self.obstacles:
            return Verdict.NONE
        return Verdict.CLOSE if self.comparison.inexact else Verdict.IDENTICAL

    @property
    def has_a_wide_gap(self) -> bool:
        """Too wide to be close, in double: rounding could at most take the verdict away."""
        miss = self.comparison.widest_miss
        return bool(self.comparison.differences and miss and miss.relative > WIDEST_IN_DOUBLE)

    @property
    def passes(self) -> bool:
        return self.verdict.passes
