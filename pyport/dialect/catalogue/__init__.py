"""The one catalogue of builtins: their traits, and where Octave differs from MATLAB."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ... import matlab
from ...syntax.m_source import Use
from ...syntax.m_tree import Apply, HandleTo, Keyword, Number, Text

LACKING = "Octave has no "  # the start of the refusal for a missing function


@dataclass(frozen=True)
class Difference:
    """differences.toml explains the fields."""

    difference: str = ""
    treatment: Literal["supplied", "vouched", "blocked", "noted"] = "supplied"
    is_unestablished: bool = False
    is_syntax: bool = False
    min_arguments: int | None = None
    text_argument: bool = False
    min_outputs: int | None = None
    dimension_at: int | None = None
    examples: list[dict[str, Any]] = field(default_factory=list)

    @property
    def evidence(self) -> Literal["value", "rule", "memory"]:
        """The best that its examples rest on."""
        sources = [example.get("source", "memory") for example in self.examples]
        checked = [source for source in sources if "memory" not in source]
        if any(not source.startswith(("rule", "formula")) for source in checked):
            return "value"
        return "rule" if checked else "memory"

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
    listed = _table("differences") | _table("library") | _table("types")
    listed |= {name: entry | {"treatment": "vouched"} for name, entry in _table("vouched").items()}
    return {name: Difference(**entry) for name, entry in listed.items()}


def in_python() -> Collection[str]:
    """The functions that `pyport.matlab` answers, with or without Octave's packages."""
    return _table("library").keys()


def of_types() -> Collection[str]:
    """The functions of strings, times, categoricals and tables that Octave lacks."""
    return _table("types").keys()


def is_from_memory(name: str) -> bool:
    return name in differences() and differences()[name].evidence == "memory"


def toolbox_of(name: str) -> str:
    """The product that has this function, if we know of it."""
    titles = (title for title, names in _table("toolboxes").items() if name in names.split())
    return next(titles, "")


def having(*traits: str) -> frozenset[str]:
    """The builtins with any of these traits, which traits.toml explains."""
    return frozenset(name for trait in traits for name in _table("traits")[trait].split())


def porting_traps(builtins: Collection[str]) -> dict[str, list[str]]:
    """For each of these that has any, the ways in which the obvious NumPy answers otherwise."""
    table = _table("porting")
    traps = {}
    for name in sorted(builtins):
        own = [table[key] for key in table if name in key.split()]
        if name in dir(matlab) and (own or name in in_python()):
            own.append(f"pyport.matlab.{name} answers as MATLAB's does.")
        traps[name] = own
    return {name: own for name, own in traps.items() if own}


@cache
def spellings() -> dict[str, list[str]]:
    """By builtin. spellings.toml explains them."""
    entries = _table("spellings").items()
    return {n: [own] if isinstance(own, str) else own for key, own in entries for n in key.split()}


@dataclass(frozen=True)
class Mend:
    """mends.toml explains the fields."""

    calls: str
    cause: str
    add: str = ""
    instead: str = ""


@cache
def mends_of(call: str) -> list[Mend]:
    """For a Python function or method, by its name."""
    return [Mend(**entry) for entry in _table("mends")["mend"] if call in entry["calls"].split()]


def known_offsets() -> dict[int, str]:
    """Gaps between two values that have a known cause."""
    return {int(gap): cause for gap, cause in _table("mends")["offsets"].items()}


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
