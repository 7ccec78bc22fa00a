"""Causes that the two values at a difference bear out by themselves."""

from collections.abc import Iterator, Sequence, Set
from itertools import takewhile

import numpy as np

from .. import matlab
from ..dialect.catalogue import having, known_offsets
from ..matlab.forms import Array
from ..syntax.m_source import MSource
from ..syntax.source import Statement
from ..values.compare import GAP_HINT, Symptom
from ..values.likeness import SIGN_ADVICE
from ..values.model import class_of, is_numeric
from ..values.python import as_numbers
from .alignment import Alignment
from .counts import is_a_count
from .pairing import Pair
from .slicing import Divergence

DRAWS = having("draws_random_numbers")
RANDOM_CAUSE = (
    "The .m draws random numbers, and the port uses NumPy's (or Python's) own. After "
    "np.random.seed(s), np.random.rand() gives MATLAB's rand, but by row; all the rest differ. "
    "pyport.matlab has rng, rand, randn, randi and randperm."
)
INDEX_CAUSE = "counts from zero in Python, declare it an index."
_BASES = having("has_arbitrary_basis")
# These are in most statements, and traps.py tries each before it names one.
_COMMON = having("adds_up", "adds_squares", "rearranges") | {"exp", "log", "eps", "round", "sort"}
_COMMON |= {"mod", "rem", "linspace", "max", "min"}


def has_own_randomness(text: str) -> bool:
    signs = ("np.random", "numpy.random", "import random", "from random", "default_rng")
    return any(sign in text for sign in signs)


def evident_causes(
    divergence: Divergence, suspects: Sequence[Statement], alignment: Alignment
) -> Iterator[str]:
    pair = divergence.pair
    if not (pair.python and pair.difference):
        return
    theirs = [event.statement for event in [*divergence.unchecked, pair.octave]]
    theirs += [head for statement in theirs for head in statement.controls]
    m_names = {name for statement in theirs for name in statement.calls | statement.reads}
    draws = {"rand", "randn", "random", "randint", "normal", "uniform", "permutation", "choice"}
    draws |= {"standard_normal", "integers", "shuffle", "gauss", "random_sample"}
    is_own = has_own_randomness(pair.python.probe.source.text)
    if m_names & DRAWS and is_own and any(statement.calls & draws for statement in suspects):
        yield RANDOM_CAUSE
    elif pair.difference.symptom is Symptom.OFF_BY_ONE:
        if _may_be_an_index(pair, alignment):
            yield f"If {pair.difference.name} {INDEX_CAUSE}"
    elif cause := _of_numbers(pair, m_names):
        yield cause
    elif pair.difference.hint and not pair.difference.hint.startswith(GAP_HINT):
        yield fitting(pair.difference.hint, m_names)


def fitting(hint: str, called: Set[str]) -> str:
    """A sign is a mistake like any other, unless the .m calls a function that leaves it open."""
    return hint if called & _BASES else hint.removesuffix(SIGN_ADVICE)


def _may_be_an_index(pair: Pair, alignment: Alignment) -> bool:
    """Not if the two sides had the same positive value in it before."""
    event, source = pair.octave, pair.octave.probe.source
    if isinstance(source, MSource) and is_a_count(event.name, [source]):
        return False
    earlier = takewhile(lambda other: other is not event, alignment.events)
    own = (e for e in earlier if e.statement is event.statement and e.name == event.name)
    return not any(
        alignment.pair(e).agrees and is_numeric(e.value) and np.any(e.value) for e in own
    )


def helpers_for(divergence: Divergence) -> Iterator[str]:
    """Our function for the outermost call in each of the .m's statements there that has one."""
    pair = divergence.pair
    port = pair.python.probe.source.text if pair.python else ""
    ours, names = set(dir(matlab)) - _COMMON, set()
    for statement in {event.statement for event in [*divergence.unchecked, pair.octave]}:
        names.update(sorted(statement.calls & ours, key=statement.text.find)[:1])
    for name in sorted(names):
        if not ("pyport" in port and name in port):
            yield f"pyport.matlab.{name} answers as MATLAB's {name} does."


@np.errstate(all="ignore")
def _of_numbers(pair: Pair, m_names: set[str]) -> str:
    assert pair.python
    a, b = pair.octave.value, as_numbers(pair.python.value)
    if not is_numeric(a) or b is None or a.size != b.size or not a.size:
        return ""
    b = b.reshape(a.shape) if a.size in a.shape else b
    if a.shape != b.shape:
        return ""
    for gap, cause in known_offsets().items():
        if np.allclose(abs(a.ravel()[:100] * 1.0 - b.ravel()[:100]), gap, 0, 1e-6):
            return cause
    if a.dtype.kind in "iu" and not np.iscomplexobj(b):
        return _of_integers(a, b)
    if b.dtype.kind in "iu" and a.dtype.kind == "f" and (np.trunc(a) == b).all():
        return f"{pair.python.probe.target.name} holds integers, which cuts off the fractions."
    if (a.imag != 0).any() and np.isnan(b[a.imag != 0]).all():
        return "A root or log of a negative is complex in MATLAB, but NaN in NumPy: see np.emath."
    if m_names & _BASES and _is_orthonormal(a) and _is_orthonormal(b):
        return (
            "Both are orthonormal. Singular vectors and eigenvectors are not unique in sign or "
            "order, nor at all for repeated values, and NumPy's svd returns V transposed."
        )
    return ""


def _of_integers(a: Array, b: Array) -> str:
    limits, wrong = np.iinfo(a.dtype), a != b
    is_saturated = np.isin(a, (limits.min, limits.max)) & (abs(a * 1.0 - b) > 1)
    is_rounded = abs(a * 1.0 - b) <= 1
    if not (is_saturated | is_rounded)[wrong].all():
        return ""
    if is_saturated[wrong].any():
        return f"MATLAB's {class_of(a)} saturates at {limits.min} and {limits.max}: use np.clip."
    is_cut = (
        (abs(a * 1.0) > abs(b * 1.0))[wrong].all()
        if b.dtype.kind in "iu"
        else (a == np.round(b)).all()
    )
    return f"MATLAB's {class_of(a)} rounds to the nearest, where NumPy cuts off." if is_cut else ""


def _is_orthonormal(matrix: Array) -> bool:
    is_matrix = matrix.ndim == 2 and min(matrix.shape) > 1
    return is_matrix and np.allclose(matrix.conj().T @ matrix, np.eye(matrix.shape[1]))
