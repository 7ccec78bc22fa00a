"""The calls that are written down already: in help texts, and in the project's own code."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ..errors import InputError
from ..syntax.m_printer import spelt
from ..syntax.m_source import MFunction, MSource, MStatement
from ..syntax.m_tree import Apply, Expr, Field, Name, Number, names_in
from ..syntax.source import Kind
from ..values.model import to_bytes
from .samples import LONGEST_CODE
from .steps import Made, Step, struct

_CONSTANTS = {"pi", "eps", "Inf", "inf", "NaN", "nan", "true", "false", "rand", "randn"}
_MOST_STEPS = 8
_LARGEST_COUNT = 32


class Example(NamedTuple):
    callee: str
    names: list[str]  # of its arguments, where they are variables
    arguments: list[Made | None]  # None where the code does not show the value


def help_of(source: MSource, function: MFunction) -> list[str]:
    """The comments around its signature, without their percent signs."""
    start = max((s.last_line for s in source.statements if s.line < function.line), default=0)
    end = function.body_start or function.end
    comments = (c.text for c in source.tree.comments if c.line > start and c.start < end)
    return [line.strip().lstrip("%#").strip() for text in comments for line in text.splitlines()]


def in_help(source: MSource, lines: list[str]) -> Iterator[Example]:
    """Any line that reads as an assignment or a call is taken for code."""
    statements, text = [], ""
    for line in lines:
        text += re.sub(r"^(>>|(?i:examples?|e\.g\.)\W*:)\s*", "", line) + "\n"
        if not re.match(r"[\w.]+\(|(\[[\w\s,~]*\]|[\w.]+)\s*=", text):
            text = ""
        elif not line or not (line.endswith("...") or text.count("[") > text.count("]")):
            with suppress(InputError):
                own = MSource(source.path, to_bytes(text))
                statements += [(own, statement) for statement in own.statements]
            text = ""
    return _examples(statements)


def in_code(source: MSource) -> Iterator[Example]:
    """A demo's `n = 5000` is made small."""
    return _examples(((source, statement) for statement in source.statements), _LARGEST_COUNT)


def _examples(
    statements: Iterable[tuple[MSource, MStatement]], largest: float = math.inf
) -> Iterator[Example]:
    """Branches and loops are read as if they ran once. A trial will tell."""
    scopes: defaultdict[str, dict[str, Made]] = defaultdict(dict)
    for source, statement in statements:
        known = scopes[statement.scope]
        for expr in statement.walk():
            if isinstance(expr, Apply) and isinstance(expr.base, Name | Field):
                steps = (_step(given, source, statement, known) for given in expr.arguments)
                names = [given.name if isinstance(given, Name) else "" for given in expr.arguments]
                made = [known.get(n) or (s and Made(s)) for n, s in zip(names, steps, strict=True)]
                yield Example(spelt(expr.base), names, made)
        value = statement.value if statement.kind is Kind.ASSIGN else None
        step = _step(value, source, statement, known) if value else None
        if isinstance(value, Number) and value.text.isdigit() and int(value.text) > largest:
            step = Step((str(largest),))
        outputs = tuple(place.name if isinstance(place, Name) else "" for place in statement.places)
        for number, place in enumerate(statement.places):
            match place:
                case Name(name=name) if step:
                    is_literal = len(outputs) == 1 and not step.inputs
                    known[name] = Made(
                        step if is_literal else step._replace(outputs=outputs), number
                    )
                case Name(name=name):
                    known.pop(name, None)
                case Field(parts=(Name(name=name),)) if step and len(outputs) == 1:
                    known[f"{name}.{place.name}"] = Made(step)
                    own = (key for key in known if key.startswith(f"{name}."))
                    known[name] = struct({key.partition(".")[2]: known[key] for key in own})


def _step(
    expr: Expr, source: MSource, statement: MStatement, known: dict[str, Made]
) -> Step | None:
    """None if it needs a variable whose value is not known."""
    if expr.end - expr.start > 4 * LONGEST_CODE:
        return None
    if "inline" in names_in(expr):  # whose objects cannot be recorded
        return None
    inner = list(expr.walk())
    called = {e.parts[0] for e in inner if e.parts and source.data[e.start] == ord("@")}
    called |= {e.base for e in inner if isinstance(e, Apply) and not e.has_braces}
    bound = {name for e in inner for name in getattr(e, "parameters", ())}
    code, inputs, done = [], [], expr.start
    for name in (e for e in inner if isinstance(e, Name) and e.name not in bound):
        if name.name in known:
            code.append(source.data[done : name.start].decode(errors="replace"))
            inputs.append((name.name, known[name.name]))
            done = name.end
        elif source.is_variable(name.name, statement.scope) or not (
            name in called or name.name in _CONSTANTS
        ):
            return None
    step = Step((*code, source.data[done : expr.end].decode(errors="replace")), tuple(inputs))
    text = " ".join(step.code)
    is_short = len(" ".join(text.split())) <= LONGEST_CODE and len(step.in_order()) <= _MOST_STEPS
    return step if is_short and text.isascii() and text not in (":", "end") else None
