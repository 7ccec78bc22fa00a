"""Products, norms and factors, in the forms that MATLAB gives them."""

from typing import Any

import numpy as np

from .forms import Array, floats
from .shapes import full, narrowed


def mtimes(a: Any, b: Any) -> Any:
    """`a * b` where either may turn out to be one number, which `@` refuses."""
    return a * b if np.size(a) == 1 or np.size(b) == 1 else a @ b


def mpower(a: Any, b: Any) -> Any:
    """`a ^ b`. NumPy's `**` goes element by element."""
    from scipy.linalg import expm, fractional_matrix_power

    if np.size(b) > 1:
        return expm(np.emath.log(np.asarray(a).item()) * b)
    power = np.asarray(b).item()
    return (
        np.linalg.matrix_power(a, int(power))
        if power % 1 == 0
        else fractional_matrix_power(a, power)
    )


def norm(x: Any, order: Any = 2) -> Any:
    """A matrix's largest singular value, where NumPy's is Frobenius'. It knows a 2-D vector."""
    x = floats(full(x))
    order = (
        {"inf": np.inf, "-inf": -np.inf}.get(order.lower(), order)
        if isinstance(order, str)
        else order
    )
    if not x.size:
        return 0.0
    if x.ndim < 2 or 1 in x.shape or order == "fro":
        return np.linalg.norm(x.ravel(), 2 if order == "fro" else order)
    return np.linalg.norm(x, order) if np.isfinite(x).all() else abs(x).sum()


def rcond(a: Array) -> float:
    """LAPACK's estimate of `1 / np.linalg.cond(a, 1)`."""
    from scipy.linalg import get_lapack_funcs

    factorise, estimate = get_lapack_funcs(("getrf", "gecon"), (a := floats(a),))
    return float(estimate(factorise(a)[0], np.linalg.norm(a, 1))[0])


def chol(a: Array, triangle: str = "upper", *, nargout: int = 1) -> Any:
    """The upper factor, where NumPy's is the lower.

    With `nargout=2` it raises no error, but also gives the order of the minor that is not positive.
    """
    from scipy.linalg import get_lapack_funcs

    factor, failed = get_lapack_funcs("potrf", (a := floats(a),))(a, lower=triangle == "lower")
    if nargout > 1:
        return (factor[: failed - 1, : failed - 1] if failed else factor), failed
    if failed:
        raise np.linalg.LinAlgError("the matrix must be positive definite")
    return factor


def cholupdate(factor: Array, x: Array, sign: str = "+") -> Array:
    """The upper factor of `R' * R + x * x'`, or of the difference."""
    change = np.outer(x, x.conj())
    return np.asarray(chol(factor.conj().T @ factor + (change if sign == "+" else -change)))


def eig(a: Array, b: Array | None = None, *, nargout: int = 1, as_vector: bool = False) -> Any:
    """The vectors first, and then the values on a diagonal. Those of a symmetric matrix are real
    and rise, as with `eigh`."""
    from scipy import linalg

    is_symmetric = all(np.array_equal(own, own.conj().T) for own in (a, b) if own is not None)
    if is_symmetric and (b is None or not chol(b, nargout=2)[1]):
        if nargout == 1:
            return linalg.eigh(a, b, eigvals_only=True, driver="ev" if b is None else "gv")
        values, vectors = linalg.eigh(a, b, lower=False, driver="ev" if b is None else "gv")
    elif nargout == 1:
        return narrowed(linalg.eigvals(a, b))
    else:
        values, vectors = map(narrowed, linalg.eig(a, b))
    return vectors, values if as_vector else np.diag(values)


def eigs(A: Any, count: int = 6, sigma: Any = "lm", _: Any = None, *, nargout: int = 1) -> Any:
    """Some of `eig`'s results, with the best match first. SciPy's `eigs` promises no order."""
    vectors, values = eig(A, nargout=2, as_vector=True)
    largest, rightmost = -abs(values), -values.real
    by_name = dict.fromkeys(["lm", "largestabs"], largest)
    by_name |= dict.fromkeys(["sm", "smallestabs"], -largest)
    by_name |= dict.fromkeys(["la", "lr", "largestreal"], rightmost)
    by_name |= dict.fromkeys(["sa", "sr", "smallestreal"], -rightmost)
    distances = by_name[sigma.lower()] if isinstance(sigma, str) else abs(values - sigma)
    best = distances.argsort(kind="stable")[:count]
    return (vectors[:, best], np.diag(values[best])) if nargout > 1 else values[best]


def svd(a: Array, economy: int | str | None = None) -> tuple[Array, Array, Array]:
    """U, S and V with `a = U @ S @ V.T`. NumPy gives S as a vector, and V transposed."""
    from scipy import linalg

    is_full = economy is None or (economy == 0 and len(a) <= a.shape[1])
    u, values, v = linalg.svd(a, is_full, lapack_driver="gesvd")
    return u, linalg.diagsvd(values, u.shape[1], len(v)), v.conj().T


def qr(a: Array) -> tuple[Array, Array, Array]:
    """Q, R and P with `a @ P = Q @ R`. SciPy gives P as a list of columns."""
    from scipy import linalg

    q, r, order = linalg.qr(a, pivoting=True)
    return q, r, np.eye(len(order))[:, order]


def lu(a: Array) -> tuple[Array, Array, Array]:
    """L, U and P with `P @ a = L @ U`. SciPy's P comes first, and is the transpose."""
    from scipy import linalg

    p, lower, upper = linalg.lu(a)
    return lower, upper, p.T


def sparse(rows: Any, columns: Any, values: Any, shape: tuple[int, int] | None = None) -> Any:
    """From places that count from zero. Any of the three may be one number, or a matrix."""
    from scipy.sparse import csc_array

    rows, columns, values = np.broadcast_arrays(
        *(np.ravel(own, "F") for own in (rows, columns, values))
    )
    made = csc_array((floats(values), (rows, columns)), shape)
    made.eliminate_zeros()
    return made


def spdiags(diagonals: Array, offsets: Any, shape: tuple[int, int]) -> Any:
    """Each diagonal is a column here, and a row in SciPy."""
    from scipy.sparse import dia_array

    offsets = np.atleast_1d(offsets)
    diagonals = floats(diagonals.reshape(-1, len(offsets))).T
    if shape[0] < shape[1]:  # then they line up with the rows
        return dia_array((diagonals, -offsets), shape[::-1]).T.tocsc()
    return dia_array((diagonals, offsets), shape).tocsc()
