"""Linear systems, and convolution."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .forms import Anything, Array, Classed, Column, Real, floats, lying_like
from .shapes import full, is_sparse


def mldivide(a: Anything, b: Anything) -> Classed:
    """`a \\ b` for any shape. Unknowns that are left free become 0, by QR with column pivoting,
    where `np.linalg.lstsq` gives the solution of least norm.

    A singular square matrix is an error.
    """
    if is_sparse(a) and len(set(np.shape(a))) == 1:
        return _solved_sparsely(a, floats(b))
    a, b = floats(full(a)), floats(b)
    if a.size == 1:
        return b / a.item()
    a = a[:, None] if a.ndim == 1 else a
    if not (a.size and b.size):
        return np.zeros((a.shape[1], *b.shape[1:]))
    if a.shape[0] == a.shape[1]:
        return np.linalg.solve(a, b)
    from scipy.linalg import qr_multiply, solve_triangular

    sides = b.reshape(len(a), -1).astype(np.result_type(a, b))
    rotated, r, order = qr_multiply(a.astype(sides.dtype), sides.T, pivoting=True, conjugate=True)
    diagonal = abs(r.diagonal())
    rank = np.count_nonzero(diagonal > max(a.shape) * np.spacing(diagonal[0]))
    is_single = "f" in (a.real.dtype.char, b.real.dtype.char)
    x = np.zeros((a.shape[1], sides.shape[1]), sides.dtype)
    x[order[:rank]] = solve_triangular(r[:rank, :rank], rotated.T[:rank])
    x = x.astype(x.dtype.char.replace("d", "f").replace("D", "F")) if is_single else x
    return x[:, 0] if b.ndim == 1 else x


def _solved_sparsely(a: Any, b: Array) -> Any:
    from scipy.sparse.linalg import splu

    return splu(a.astype(np.result_type(a.dtype, b)).tocsc()).solve(b)


def mrdivide(b: ArrayLike, a: ArrayLike) -> Any:
    """`b / a`, as `mldivide` solves it. NumPy's `/` goes element by element."""
    return mldivide(np.conj(a).T, np.conj(b).T).conj().T


def roots(coefficients: ArrayLike) -> Array:
    """Those at zero come first, where `np.roots` puts them last."""
    p = np.ravel(coefficients)
    return np.roll(np.roots(p), len(p) - len(np.trim_zeros(p, "b")))


def conv(u: ArrayLike, v: ArrayLike, shape: Literal["full", "same", "valid"] = "full") -> Array:
    """Unlike `np.convolve`, "same" and "valid" go by the first argument even if it is the shorter,
    and "same" starts one later for a second argument of even length."""
    u, v = floats(u), floats(v).ravel()
    whole = np.convolve(u.ravel(), v)
    return lying_like(whole[_kept(u.size, v.size, shape)], u)


def conv2(a: ArrayLike, b: ArrayLike, shape: Literal["full", "same", "valid"] = "full") -> Array:
    """As `conv`, in two dimensions. SciPy's "same" starts one earlier along an even side."""
    from scipy.signal import convolve2d

    a, b = np.atleast_2d(floats(a), floats(b))
    rows, columns = (_kept(n, k, shape) for n, k in zip(a.shape, b.shape, strict=True))
    return np.asarray(convolve2d(a, b)[rows, columns])


def _kept(length: int, kernel: int, shape: str) -> slice:
    ends = {
        "full": (0, None),
        "same": (kernel // 2, kernel // 2 + length),
        "valid": (kernel - 1, length),
    }
    return slice(*ends[shape])


def gsvd(
    a: Real, b: Real, economy: int | Literal["econ"] | None = None, *, nargout: int = 1
) -> Column | tuple[Array, Array, Array, Array, Array]:
    """The generalized singular values, rising. With `nargout=5`, the U, V, X, C and S of
    `a = U @ C @ X.T` and `b = V @ S @ X.T`. SciPy has only the CS decomposition beneath it."""
    from scipy.linalg import cossin

    a, b = floats(a), floats(b)
    (m, n), p = a.shape, len(b)
    if m < n or m + p == n:
        raise ValueError("the first matrix must have no fewer rows than columns")
    q, r = np.linalg.qr(np.vstack([a, b]), "complete")
    left, middle, right = cossin(q, m, n)
    angles = np.arctan2(abs(middle[:m, :n]).max(0), abs(middle[m:, :n]).max(0))
    order = angles.argsort(kind="stable")
    u, c = _on_diagonal(left[:m, :m], middle[:m, order], economy is not None)
    v, s = _on_diagonal(left[m:, m:], middle[m:, order], economy is not None)
    if nargout > 1:
        return u, v, (right[order, :n] @ r[:n]).T, c, s
    with np.errstate(divide="ignore"):
        return np.asarray(c.max(0) / s.max(0))


def _on_diagonal(basis: Array, factors: Array, is_economical: bool) -> tuple[Array, Array]:
    """Reorder both, so that the one entry of each column of `factors` stands on the diagonal."""
    from scipy.optimize import linear_sum_assignment

    rows = linear_sum_assignment(abs(factors[:, : min(factors.shape)].T), maximize=True)[1]
    rows = rows if is_economical else np.r_[rows, np.setdiff1d(np.arange(len(factors)), rows)]
    return basis[:, rows] * np.where(factors[rows].sum(1) < 0, -1, 1), abs(factors[rows])
