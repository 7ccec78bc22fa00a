"""Recognise arrays that hold the same numbers, arranged or signed otherwise."""

import numpy as np

from ..matlab import Array
from .closeness import largest

SIGN_ADVICE = " If that is arbitrary, say so with up-to-sign."


@np.errstate(all="ignore")
def likeness(octave: Array, python: Array) -> str:
    """A hint, if the values bear one out."""
    if is_diagonal_of(octave, python):
        return "Python has only its diagonal."
    if octave.size != python.size or octave.size < 2:
        return ""
    a, b = (side if side.dtype.kind in "fc" else side * 1.0 for side in (octave, python))
    scale = 1e-9 * largest(a)
    # No arrangement changes the sum of the sizes, and that is far quicker to find than a sort.
    if abs(abs(a).sum(dtype=float) - abs(b).sum(dtype=float)) > 2 * scale * a.size:
        return ""

    def agree(x: Array, y: Array) -> bool:
        return x.shape == y.shape and bool(np.isclose(x, y, 0, scale, equal_nan=True).all())

    is_matrix = a.size not in a.shape
    if agree(a, b):  # the gap is lost beside the largest, so anything below would seem to hold
        return ""
    if agree(a, b.T):
        return "They agree if one is transposed."
    if a.shape == b.shape and agree(a, with_signs_of(a, b)[0]):
        is_real = agree(abs(a.real), abs(b.real)) and agree(abs(a.imag), abs(b.imag))
        factor = "sign" if is_real else "complex phase"
        which = f"each column's {factor}" if is_matrix else f"their {factor}"
        return f"They agree up to {which}.{SIGN_ADVICE}"
    if is_matrix and agree(a.ravel("F"), b.ravel("C")):
        return "They agree if Octave's is read by column and Python's by row."
    if agree(a.ravel("F"), b.ravel("F")):
        return "They hold the same elements in another shape."
    if is_matrix and a.ndim == 2 and a.shape == b.shape:
        for part, x, y in (("columns", a.T, b.T), ("rows", a, b)):
            if agree(_sorted_rows(x, scale), _sorted_rows(y, scale)):
                return f"They hold the same {part} in another order."
            if agree(_sorted_rows(_upright(x), scale), _sorted_rows(_upright(y), scale)):
                return f"They hold the same {part} in another order, but for signs."
    if agree(np.sort(a, None), np.sort(b, None)) and octave.dtype != bool:
        return "They hold the same elements in another order."
    return ""


def is_diagonal_of(octave: Array, python: Array) -> bool:
    """As NumPy's svd and eig give what MATLAB's give as a matrix."""
    if not (octave.ndim == 2 and python.shape == (min(octave.shape),) and python.size > 1):
        return False
    is_diagonal = np.count_nonzero(octave) == np.count_nonzero(octave.diagonal())
    return is_diagonal and np.allclose(octave.diagonal(), python, 0, 1e-9 * largest(octave))


def _upright(rows: Array) -> Array:
    """Each row with a positive first element, of those that are not nearly zero."""
    first = (abs(rows) > 1e-6 * largest(rows)).argmax(axis=1)
    return np.asarray(rows * np.conj(np.sign(rows[np.arange(len(rows)), first]))[:, None])


def _sorted_rows(matrix: Array, step: float) -> Array:
    return np.asarray(matrix[np.lexsort(np.round(matrix.real / (step or 1)).T)])


def with_signs_of(octave: Array, python: Array) -> tuple[Array, int]:
    """Python's columns, or its vector, turned to point as Octave's; and how many elements turned.

    The sign of a complex column is any factor of size 1.
    """
    axis = None if octave.size in octave.shape else 0
    overlap = np.nansum(octave * np.conj(python * 1.0), axis, keepdims=True)
    signs = np.where(overlap == 0, 1, np.sign(overlap))
    return python * signs, int(np.broadcast_to(signs != 1, python.shape).sum())
