"""A call as MATLAB code, with the statements that make its arguments."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ..syntax.edits import quoted

Inputs = tuple[tuple[str, "Made"], ...]  # each with a name; a literal with none is written in place


class Step(NamedTuple):
    """One assignment."""

    code: tuple[str, ...]  # of its right side, around its inputs
    inputs: Inputs = ()
    outputs: tuple[str, ...] = ("",)

    def in_order(self) -> list["Step"]:
        """Those that it needs, but for literals, and then itself."""
        needed = (made.step for _, made in self.inputs if not made.is_literal)
        return list(dict.fromkeys([*(s for step in needed for s in step.in_order()), self]))

    def values(self) -> dict[str, "Made"]:
        """All that has a name in those steps. Such values belong together."""
        found: dict[str, Made] = {}
        for step in self.in_order():
            found |= dict(step.inputs) | {n: Made(step, i) for i, n in enumerate(step.outputs)}
        return {name: made for name, made in found.items() if name}

    def called(self) -> set[str]:
        """The words of its code, which no variable may hide."""
        own = re.findall(r"[A-Za-z]\w*", re.sub(r"'\w+'|@\(.*?\)", "", " ".join(self.code)))
        return set(own).union(*(made.step.called() for _, made in self.inputs))


class Made(NamedTuple):
    """A value, as the code that makes it."""

    step: Step
    output: int = 0

    @property
    def is_literal(self) -> bool:
        return self.step.outputs == ("",) and not self.step.inputs


def literal(code: str) -> Made:
    return Made(Step((code,)))


def call(callee: str, inputs: Sequence[tuple[str, Made]], outputs: Sequence[str] = ("",)) -> Step:
    code = (f"{callee}(", *[", "] * (len(inputs) - 1), ")") if inputs else (f"{callee}()",)
    return Step(code, tuple(inputs), tuple(outputs))


def struct(fields: dict[str, Made]) -> Made:
    inputs = []
    for name, made in fields.items():
        if (code := made.step.code)[0].startswith("{"):  # `struct` would spread a bare cell
            made = literal(f"{{{code[0]}}}") if made.is_literal else literal("{{}}")
        inputs += [("", literal(quoted(name))), ("", made)]
    return Made(call("struct", inputs))


class Writer:
    """Writes calls one after another, and leaves out what an earlier one has made already."""

    def __init__(self, reserved: Container[str]) -> None:
        self._reserved = reserved
        self._held: dict[str, Made] = {}

    def forget(self) -> None:
        self._held.clear()

    def lines(self, last: Step) -> tuple[list[str], list[str], list[str]]:
        """The statements, which end with the call; and its arguments and outputs."""
        steps = last.in_order()
        uses = [use for step in reversed(steps) for use in step.inputs]
        names: dict[object, str] = {}
        for name, made in uses:
            if _key(name, made) not in names and (name or not made.is_literal):
                wanted = name or made.step.outputs[made.output]
                names[_key(name, made)] = self._free(wanted, names.values())
        lines: list[str] = []
        for step in steps:
            given = [names.get(_key(*use)) or use[1].step.code[0] for use in step.inputs]
            for variable, (name, made) in zip(given, step.inputs, strict=True):
                if name and made.is_literal:
                    lines += self._assigned([variable], made.step, [])
            targets = [names.get(Made(step, i), "~") for i in range(len(step.outputs))]
            if step is last:
                targets = []
                for name in step.outputs:
                    targets.append(self._free(name, targets))
            lines += self._assigned(targets, step, given, is_needed=step is last)
        return lines, given, targets

    def _assigned(
        self, targets: list[str], step: Step, given: list[str], is_needed: bool = False
    ) -> Iterator[str]:
        made = {name: Made(step, i) for i, name in enumerate(targets) if name != "~"}
        if is_needed or not made.items() <= self._held.items():
            self._held |= made
            left = f"[{', '.join(targets)}] = " if targets[1:] else "".join(f"{t} = " for t in made)
            right = "".join(a + b for a, b in zip(step.code, [*given, ""], strict=True))
            yield f"{left}{right};"

    def _free(self, name: str, taken: Container[str]) -> str:
        name = name if re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) else "value"
        options = (f"{name}_{number}" if number > 1 else name for number in count(1))
        return next(own for own in options if own not in taken and own not in self._reserved)


def _key(name: str, made: Made) -> object:
    """Equal literals may be several variables."""
    return (name, made) if made.is_literal else made
