"""What the wording of a Python statement says about it, where its values say nothing."""

import ast
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..dialect.catalogue import having
from ..errors import InputError
from ..syntax.py_source import PySource
from ..syntax.source import Statement
from .alignment import Alignment
from .mutation import Mutation
from .renaming import similarity, words_of

# Functions that change numbers and have one name in both languages, unlike `len` or `asarray`.
_COMPUTING = having(
    "elementary", "library", "adds_up", "adds_squares", "rounds_to_whole", "exact_if_whole"
) | {"abs", "max", "min", "median", "sort", "sign", "any", "all", "isnan"}
_SPELT_OTHERWISE = {
    **{"radians": "deg2rad", "degrees": "rad2deg", "trunc": "fix", "absolute": "abs"},
    **{"maximum": "max", "minimum": "min", "argmax": "max", "argmin": "min", "argsort": "sort"},
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "tan2", "sinh", "cosh", "tanh")},
}
_LEAST_ALIKE = 0.6


def strangeness(statement: Statement, theirs: Iterable[Statement]) -> int:
    """Its numbers, operators and functions that those of the .m lack, a shifted index aside."""
    words = sum(map(words_of, theirs), Counter[str]())
    marks = Counter(statement.marks) - words
    calls = {_SPELT_OTHERWISE.get(name, name) for name in statement.calls} & _COMPUTING
    if "int" in statement.calls and "/" in statement.marks:  # elsewhere, it only makes a size
        calls |= set() if words.keys() & {"floor", "round", "ceil"} else {"fix"}
    return sum(n for mark, n in marks.items() if mark not in ("0", "1")) + len(calls - words.keys())


def alikeness(theirs: Statement, ours: Statement, alignment: Alignment) -> float:
    return similarity(words_of(theirs), _in_m_words(words_of(ours), alignment))


def reads_alike(theirs: Statement, ours: Statement, alignment: Alignment) -> bool:
    has_its_marks = Counter(theirs.marks) == Counter(ours.marks) and not strangeness(ours, [theirs])
    return has_its_marks and alikeness(theirs, ours, alignment) >= _LEAST_ALIKE


def brings_nearer(mutation: Mutation, theirs: list[Counter[str]], alignment: Alignment) -> bool:
    """Whether the edited statement reads more like one with these words, and is no longer."""
    old, new = map(_words_in, (ast.unparse(mutation.node), mutation.replacement))
    before = words_of(mutation.site.statement)

    def nearness(words: Counter[str]) -> float:
        own = _in_m_words(words, alignment)
        return max((similarity(other, own) for other in theirs), default=0)

    return new.total() <= old.total() and nearness(before - old + new) > nearness(before)


def _words_in(code: str) -> Counter[str]:
    """Of an expression, of an assignment such as `x += 1`, or of subscripts such as `1:, k`."""
    # A lone constant would pass for a docstring.
    for statement in (code, f"_ = {code}", f"_[{code}]"):
        with suppress(InputError):
            if statements := PySource(Path(), statement).statements:
                return words_of(statements[0])
    return Counter()


def _in_m_words(words: Counter[str], alignment: Alignment) -> Counter[str]:
    return Counter({alignment.renaming.of(alignment.main, w): n for w, n in words.items()})
