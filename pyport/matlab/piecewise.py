"""Piecewise polynomials of one value, as the structs that MATLAB keeps them in."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .forms import floats
from .shapes import natural

Piecewise = dict[str, Any]


def mkpp(breaks: ArrayLike, coefs: ArrayLike) -> Piecewise:
    """A row of coefficients for each piece, where SciPy's `PPoly` has a column."""
    breaks = floats(breaks).ravel()
    rows = floats(coefs).reshape((len(breaks) - 1, -1), order="F")
    pieces, order = map(float, rows.shape)
    sizes = {"pieces": pieces, "order": order, "dim": 1.0}
    return {"form": "pp", "breaks": breaks, "coefs": natural(rows), **sizes}


def unmkpp(pp: Piecewise) -> tuple[Any, ...]:
    """Its breaks, coefficients, number of pieces, order and dimension."""
    return tuple(pp[name] for name in ("breaks", "coefs", "pieces", "order", "dim"))


def ppval(pp: Piecewise, at: ArrayLike) -> Any:
    """The first and last pieces go on beyond their breaks."""
    if np.any(pp["dim"] != 1):
        raise ValueError("ppval takes polynomials of one value")
    starts, at = pp["breaks"][:-1], floats(at)
    piece = np.searchsorted(starts[1:], at, "right")
    return np.polyval(np.reshape(pp["coefs"], (len(starts), -1)).T[:, piece], at - starts[piece])


def spline(x: ArrayLike, y: ArrayLike) -> Piecewise:
    """Two more values than points are the slopes at the ends. Up to three points make one piece."""
    from scipy.interpolate import CubicSpline

    x, y = floats(x).ravel(), floats(y).ravel()
    if len(y) == len(x) + 2:
        return mkpp(x, CubicSpline(x, y[1:-1], bc_type=((1, y[0]), (1, y[-1]))).c.T)
    coefs = CubicSpline(x, y).c.T
    return mkpp(x, coefs) if len(x) > 3 else mkpp(x[[0, -1]], coefs[0, -len(x) :])


def pchip(x: ArrayLike, y: ArrayLike) -> Piecewise:
    """SciPy's `PchipInterpolator`, as a struct."""
    from scipy.interpolate import PchipInterpolator

    return mkpp(x, PchipInterpolator(np.ravel(floats(x)), np.ravel(floats(y))).c.T)
