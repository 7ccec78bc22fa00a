"""The outcome of checking a pair."""

from dataclasses import dataclass, field
from typing import Any

from .alignment import Alignment
from .compare import Comparison
from .finding import Finding

MOST_SHOWN = 8


@dataclass
class Report:
    m_file: str
    port: str
    octave: str  # its version
    comparison: Comparison
    compared: list[str]
    only_octave: list[str]
    only_python: list[str]
    plots: list[str]
    recorded: bool = False
    notes: list[str] = field(default_factory=list)
    first_difference: Finding | None = None
    alignment: Alignment | None = field(default=None, repr=False)

    @property
    def verdict(self) -> str:
        """ "identical", "close" or "different"."""
        return self.comparison.verdict

    def as_json(self) -> dict[str, Any]:
        differences = self.comparison.differences
        first = self.first_difference.as_json() if self.first_difference else None
        if differences and not first:
            first = {"variable": differences[0].name, "m_line": None, "py_line": None}
        return {
            "verdict": self.verdict,
            "first_difference": first,
            "differences": [vars(difference) for difference in differences[:100]],
            "octave": self.octave,
            "values": self.comparison.values,
            "compared": self.compared,
            "not_compared": self.comparison.skipped,
            "only_octave": self.only_octave,
            "only_python": self.only_python,
            "plots": self.plots,
            "notes": self.notes,
        }

    def __str__(self) -> str:
        comparison, tolerance = self.comparison, self.comparison.tolerance
        lines = [
            f"{self.verdict}: {self.port} against {self.m_file} in Octave {self.octave}"
            + (" (recorded)" if self.recorded else "")
        ]
        lines += [f"  {difference}" for difference in comparison.differences[:MOST_SHOWN]]
        if (more := len(comparison.differences) - MOST_SHOWN) > 0:
            lines.append(f"  and {more} more")
        if self.first_difference:
            lines += ["", str(self.first_difference), ""]
        count = f"{comparison.values:,} value{'s' * (comparison.values != 1)}"
        if self.verdict == "close":
            count += (
                f"; {comparison.inexact:,} with other last bits, "
                f"within rtol {tolerance.rtol:g}, atol {tolerance.atol:g}"
            )
        lists = {
            f"Compared ({count})": self.compared,
            "Cannot be compared": comparison.skipped,
            "Only in Octave": self.only_octave,
            "Only in Python": self.only_python,
            "Plot calls, recorded but not drawn": self.plots,
        }
        lines += [f"{title}: {', '.join(names)}" for title, names in lists.items() if names]
        lines += [f"Note: {note}" for note in self.notes]
        return "\n".join(lines).encode(errors="backslashreplace").decode()
