"""What a search has found, in words and in JSON."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from keyword import iskeyword
from typing import Any

from ..check.explaining import explain
from ..check.inputs import Inputs
from ..check.pair import Attempt, Pair
from ..check.recording import record_of
from ..check.report import spans
from ..engines.calls import Call
from ..judge.verdict import Verdict
from ..syntax.m_blocks import Mark, Share, lines_of
from ..values.literals import in_matlab, in_python
from .domain import Special
from .searching import MOST_SECONDS, Result

LEAST_VALID = 0.02  # of the inputs
MOST_NAMED = 4  # inputs with their invariants; --json has all
HOW_TO_LIFT = "To try others: --free NAMES, or --free all."


@dataclass
class Searched:
    """Of one function."""

    name: str
    marks: Collection[Mark]
    result: Result = field(default_factory=Result)
    finding: tuple[Pair, Attempt] | None = None

    @classmethod
    def of(cls, pair: Pair, marks: Collection[Mark], results: Sequence[Result]) -> "Searched":
        """From the parts of a search."""
        total = next((result for result in results if result.found), results[0])
        total = replace(
            total,
            ran=sum(result.ran for result in results),
            valid=sum(result.valid for result in results),
            rounding=sum(result.rounding for result in results),
            reached={mark for result in results for mark in result.reached},
            novel={mark: call for r in reversed(results) for mark, call in r.novel.items()},
        )
        return cls(pair.program.name, marks, total, _explained(pair, total))

    @property
    def verdict(self) -> str:
        if self.finding:
            return "different"
        return "error" if self.result.valid <= LEAST_VALID * self.result.ran else "no finding"

    @property
    def coverage(self) -> dict[str, Share]:
        return Share.both([(self.result.reached, self.marks)])

    @property
    def uncovered(self) -> list[int]:
        return lines_of(set(self.marks) - self.result.reached)

    def pasted(self) -> dict[str, str]:
        """The input that was found, as a call in each language."""
        assert self.finding
        pair, attempt = self.finding
        call, given, program = attempt.report.record.call, attempt.call, pair.program
        m_lines = [f"{n} = {in_matlab(v)};" for n, v in call.inputs.items() if n.isidentifier()]
        py_lines = [f"{_in_python(name)} = {in_python(v)}" for name, v in given.inputs.items()]
        if call.outputs is None:
            return {"matlab": "\n".join([*m_lines, program.name]), "python": "\n".join(py_lines)}
        arguments = (n if n.isidentifier() else in_matlab(v) for n, v in call.inputs.items())
        outputs = f"[{', '.join(call.outputs)}] = " if len(call.outputs) > 1 else ""
        m_lines.append(f"{outputs}{program.name}({', '.join(arguments)})")
        keywords = (f"{name}={in_python(value)}" for name, value in given.keywords.items())
        listed = ", ".join([*map(_in_python, given.inputs), *keywords])
        py_lines.append(f"{pair.port.function_name}({listed})")
        return {"matlab": "\n".join(m_lines), "python": "\n".join(py_lines)}

    def tally(self) -> str:
        result = self.result
        shares = ", ".join(f"{name} {share}" for name, share in self.coverage.items())
        lines = [
            f"{result.ran:,} inputs ran, of which {result.valid:,} were valid. Coverage: {shares}."
        ]
        if self.uncovered:
            lines.append(f"Lines that never ran: {', '.join(spans(self.uncovered))}")
        if result.rounding:
            lines.append(f"{result.rounding:,} differed by rounding alone.")
        if kept := self.kept_usual():
            lines.append(f"Kept as in the known call: {kept}. {HOW_TO_LIFT}")
        cut = f"It stopped after {MOST_SECONDS} s; --seconds goes further."
        return "\n".join(lines + ([cut] if result.was_cut_short else []))

    def kept_usual(self) -> str:
        """What every input had in common with the known calls."""
        kept = [f"{name} {', '.join(words)}" for name, words in self.result.invariants.items()]
        if len(kept) > MOST_NAMED:
            kept[MOST_NAMED:] = [f"{len(kept) - MOST_NAMED} more"]
        if untried := [special for special in Special if special in self.result.untried]:
            kept.append(f"no {'/'.join(untried)}")
        return "; ".join(kept)

    def complaint(self) -> str:
        if self.verdict == "error":
            reason = self.result.rejection or "Its inputs have nothing that can be varied."
            return f"Hardly any input was valid for {self.name}. {reason}"
        if not self.finding:
            return ""
        report, failure = self.finding[1].report, self.finding[1].outcome.failure
        needs = " and ".join(sorted(special.words for special in self.result.needs))
        lines = [
            f"{self.name} differs on this input" + (f", which needs {needs}." if needs else ".")
        ]
        for language, code in zip(("MATLAB", "Python"), self.pasted().values(), strict=True):
            lines += [f"{language}:", *(f"    {line}" for line in code.split("\n"))]
        wrong = [failure.message] if failure else map(str, report.comparison.differences[:3])
        lines += ["", *(f"  {difference}" for difference in wrong)]
        return "\n".join(
            lines + ([str(report.first_difference)] if report.first_difference else [])
        )

    def as_json(self) -> dict[str, Any]:
        report = self.finding[1].report.as_json() if self.finding else {}
        return {
            "routine": self.name,
            "verdict": self.verdict,
            "inputs": self.result.ran,
            "valid": self.result.valid,
            "rounding": self.result.rounding,
            "coverage": {name: share.as_json() for name, share in self.coverage.items()},
            "uncovered": self.uncovered,
            "invariants": self.result.invariants,
            "untried": sorted(self.result.untried),
            "finding": self.finding and self.pasted() | {"needs": sorted(self.result.needs)},
            "first_difference": report.get("first_difference"),
            "differences": report.get("differences", []),
            "errors": [self.complaint()] if self.verdict == "error" else [],
        }


def _explained(pair: Pair, result: Result) -> tuple[Pair, Attempt] | None:
    if not result.found:
        return None
    # The search has already waited for a port that hangs.
    options = replace(pair.options, timeout=min(pair.options.timeout, result.patience))

    def tried(call: Call) -> tuple[Pair, Attempt]:
        own = replace(pair, inputs=Inputs.of(call), options=options)
        return own, own.attempt(
            record_of(own.program, call, pair.options.timeout), result.reading, True
        )

    own, attempt = tried(result.found)
    if attempt.report.verdict is Verdict.DIFFERENT:
        explain(own, attempt, witnesses=[tried(call)[1] for call in result.witnesses])
    return own, attempt


def _in_python(name: str) -> str:
    return f"{name}_" if iskeyword(name) else name
