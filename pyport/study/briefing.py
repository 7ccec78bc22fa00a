"""`pyport show` in a project: all that is needed to port one function."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from textwrap import indent
from typing import Any

import numpy as np

from ..check.inputs import Inputs
from ..dialect.catalogue import porting_traps
from ..project.fixtures import Kept
from ..project.layout import Function
from ..project.pacing import QUIET
from ..project.replay import Replayer
from ..project.rows import AGREEING, FAILING, Row
from ..project.selection import size_of
from ..syntax.m_source import read_m
from ..values.model import Value, class_of, is_numeric, is_sparse
from ..values.show import show
from ..wording import counted
from .loading import reading_of
from .pasting import to_paste

MOST_KINDS = 6  # of one argument, that are listed
LONGEST_LINE = 300  # of the example, when it is printed


@dataclass(frozen=True)
class Briefing:
    name: str
    m_file: str
    line: int
    source: str
    calls: int  # that have records
    arguments: dict[str, list[str]]  # the kinds of value that each has had
    outputs: dict[str, list[str]]
    example: str  # as Python
    callees: dict[str, str]  # with their verdicts
    traps: dict[str, list[str]]  # by builtin
    verdict: str
    port: str
    report: str

    @classmethod
    def of(cls, function: Function, replayer: Replayer) -> "Briefing":
        row, project = replayer.row(function), replayer.project
        kept = replayer.fixtures.of(function)
        records, reading = [one.record for one in kept], reading_of(project, function, kept)
        line, source = _source_of(function)
        named = ({*row.callees, *_names_called(function)} & project.functions.keys()) - {row.name}
        callees = replayer.judge(sorted(named), QUIET) if named else []
        return cls(
            row.name,
            row.m_file,
            line,
            source,
            len(records),
            _kinds([Inputs.of(record.call).octave for record in records]),
            _kinds([record.outcome.values for record in records if record.outcome.values]),
            to_paste(project, min(kept, key=_intricacy), reading) if kept else "",
            {callee.name: str(callee.verdict) for callee in callees},
            porting_traps(_names_called(function) - project.functions.keys()),
            str(row.verdict),
            row.port,
            "\n".join([*_report_of(row), *replayer.errors()]),
        )

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        def listed(entries: dict[str, list[str]], separator: str) -> str:
            return "\n".join(f"  {name}: {separator.join(own)}" for name, own in entries.items())

        port = f", as {self.port}" if self.port else ""
        sections = {
            f"{self.name}, in {self.m_file}, line {self.line}": self.source,
            f"Arguments, in {counted(self.calls, 'recorded call')}": listed(self.arguments, "; "),
            "Outputs": listed(self.outputs, "; "),
            "A small call": indent("\n".join(map(_cut, self.example.splitlines())), "  "),
            "It calls": "\n".join(f"  {name}: {verdict}" for name, verdict in self.callees.items()),
            "Where NumPy differs": listed(self.traps, " "),
        }
        parts = [f"{title}:\n{text}" for title, text in sections.items() if text]
        return "\n\n".join([*parts, f"Its port: {self.verdict}{port}\n{self.report}".strip()])


def _cut(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}… (--json has all of it)"


def _source_of(function: Function) -> tuple[int, str]:
    """Its first line's number, and its text up to the next function."""
    source = read_m(function.file)
    first = function.body.line if function.body else 1
    lines = source.text.split("\n")
    later = (own.line for own in source.functions.values() if own.line > first and not own.parent)
    end = min(later, default=len(lines) + 1)
    return first, "\n".join(lines[first - 1 : end - 1]).rstrip()


def _names_called(function: Function) -> set[str]:
    source, own = read_m(function.file), function.body.name if function.body else ""
    scopes = {own, *(name for name, inner in source.functions.items() if inner.parent == own)}
    return {name for s in source.statements if s.scope in scopes for name in s.calls}


def _intricacy(kept: Kept) -> tuple[bool, bool, bool, int, int]:
    """The least is small, gives the most outputs and needs nothing but its arguments."""
    call, values = kept.record.call, kept.record.outcome.values
    before = call.before
    needs_more = before.stream is not None or bool(before.globals or before.calls or before.files)
    is_blank = any(getattr(value, "size", 1) == 0 for value in call.inputs.values())
    return not values, needs_more, is_blank, -len(values), size_of(kept.record)


def _kinds(calls: list[dict[str, Value]]) -> dict[str, list[str]]:
    values = defaultdict(list)
    for call in calls:
        for name, value in call.items():
            values[name].append(value)
    return {
        name: _described(own) + (["or left out"] if len(own) < len(calls) else [])
        for name, own in values.items()
    }


def _described(values: list[Value]) -> list[str]:
    arrays, others = defaultdict(list), []
    for value in values:
        if is_numeric(value):
            arrays[_class_of(value), _form_of(value.shape)].append(value)
        else:
            others.append("a sparse matrix" if is_sparse(value) else show(value))
    kinds = [f"{name} {form}{_extent(own)}" for (name, form), own in arrays.items()]
    kinds += dict.fromkeys(others)
    return kinds[:MOST_KINDS] + (["and more"] if kinds[MOST_KINDS:] else [])


def _class_of(array: Any) -> str:
    return f"complex {class_of(array)}" if array.dtype.kind == "c" else class_of(array)


def _form_of(shape: tuple[int, ...]) -> str:
    if 0 in shape or len(shape) > 2:
        return "empty" if 0 in shape else f"{len(shape)}-D array"
    forms = {(True, True): "scalar", (True, False): "row", (False, True): "column"}
    return forms.get((shape[0] == 1, shape[1] == 1), "matrix")


def _extent(arrays: list[Any]) -> str:
    """Their sizes, and their values."""
    ends = dict.fromkeys(end(arrays, key=np.size).shape for end in (min, max))
    parts = [" to ".join("×".join(map(str, shape)) for shape in ends)] if arrays[0].size > 1 else []
    numbers = np.concatenate([array.ravel() for array in arrays])
    finite = numbers[np.isfinite(numbers)]
    if finite.size and numbers.dtype.kind in "fiu":
        span = " to ".join(dict.fromkeys(f"{end:.6g}" for end in (finite.min(), finite.max())))
        parts.append(f"whole, {span}" if (finite % 1 == 0).all() else span)
    parts += ["with NaN or Inf"] if finite.size < numbers.size else []
    return "".join(f", {part}" for part in parts)


def _report_of(row: Row) -> list[str]:
    if row.verdict in FAILING:
        return [row.explanation()]
    if row.verdict in AGREEING:
        return [f"It agrees in {counted(len(row.replayed), 'call')}."]
    return [row.reason or "No driver calls it. `pyport explore` looks for calls."]
