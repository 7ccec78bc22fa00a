"""The one catalogue of builtins: their traits, and where Octave differs from MATLAB."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ...syntax.m_source import Use
from ...syntax.m_tree import Apply, HandleTo, Keyword, Number, Text


@dataclass(frozen=True)
class Difference:
    """differences.toml explains the fields."""

    difference: str
    treatment: Literal["supplied", "blocked", "noted"]
    is_syntax: bool = False
    min_arguments: int | None = None
    text_argument: bool = False
    min_outputs: int | None = None
    dimension_at: int | None = None
    examples: list[dict[str, Any]] = field(default_factory=list)

    def covers(self, use: Use) -> bool:
        given = use.arguments
        if self.is_syntax:
            return False
        if isinstance(use.whole, HandleTo) or not (
            self.min_arguments or self.text_argument or self.min_outputs
        ):
            return True
        may_be_many = any(
            isinstance(argument, Apply) and argument.has_braces for argument in given[-1:]
        )
        dimension = given[self.dimension_at - 1 :][:1] if self.dimension_at else ()
        return bool(
            (self.min_arguments and (len(given) >= self.min_arguments or may_be_many))
            or (self.text_argument and any(isinstance(a, Text | Keyword) for a in given))
            or (self.min_outputs and use.nargout >= self.min_outputs)
            or any(not isinstance(argument, Number) for argument in dimension)
        )


@cache
def differences() -> dict[str, Difference]:
    return {name: Difference(**entry) for name, entry in _table("differences").items()}


def having(*traits: str) -> frozenset[str]:
    """The builtins with any of these traits, which traits.toml explains."""
    return frozenset(name for trait in traits for name in _table("traits")[trait].split())


def porting_traps(builtins: Collection[str]) -> dict[str, list[str]]:
    """For each of these that has any, the ways in which the obvious NumPy answers otherwise."""
    table = _table("porting")
    traps = {
        name: [table[key] for key in table if name in key.split()] for name in sorted(builtins)
    }
    return {name: own for name, own in traps.items() if own}


class Operand(NamedTuple):
    case: str
    place: int  # among the arguments, from 0
    arguments: int | None  # how many, if that matters


@cache
def cases(kind: Literal["trap", "expects"]) -> dict[str, list[Operand]]:
    """By builtin. traits.toml explains both kinds."""
    found: dict[str, list[Operand]] = {}
    for case, entries in _table("traits")[kind].items():
        for name, count, place in re.findall(r"(\w+)/?(\d*):?(\d*)", entries):
            operand = Operand(case, int(place or 1) - 1, int(count) if count else None)
            found.setdefault(name, []).append(operand)
    return found


@cache
def _table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def explanation(key: str) -> str:
    """For a name in the table. A supplied function that refuses a form gives its own sentence."""
    entry = differences().get(key)
    return f"{key}: {entry.difference}" if entry else key


GRAPHICS = having("graphics")
