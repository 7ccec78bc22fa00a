"""Minima and zeros, with MATLAB's steps. Each gives the point, its value, a flag that is 1 if the
search ended within its tolerance, and a dict of counts."""

import math
from typing import Any

import numpy as np
from scipy.integrate import quad

from .forms import Array, Function, Invalid, Real, Vector, floats

Found = tuple[Any, float, int, dict[str, Any]]
_EPS = 2.0**-52


class _Counted:
    def __init__(self, f: Function) -> None:
        self._f, self.calls = f, 0

    def __call__(self, x: Any) -> float:
        self.calls += 1
        value = np.asarray(self._f(x))
        if value.size != 1 or value.dtype.kind == "c":
            raise ValueError("the function must give one real number")
        return float(value.item())


def fminsearch(
    f: Function,
    start: Real,
    *,
    tol_x: float = 1e-4,
    tol_fun: float = 1e-4,
    max_iter: float | None = None,
    max_fun_evals: float | None = None,
) -> Found:
    """Nelder and Mead's simplex, as Lagarias and others give it (1998). SciPy's `fmin` takes the
    same steps, but stops within one at its limit of calls."""
    start, counted = floats(start), _Counted(f)
    n = start.size

    def vertex(x: Array) -> tuple[float, Array]:
        return counted(x.reshape(start.shape, order="F")), x

    first = start.ravel("F")
    moved = np.where(first == 0, 0.00025, 1.05 * first)
    simplex = [vertex(first), *map(vertex, np.where(np.eye(n, dtype=bool), moved, first))]
    iterations = 1
    while True:
        simplex.sort(key=lambda one: (math.isnan(one[0]), one[0]))
        values, points = (np.array(part) for part in zip(*simplex, strict=True))
        has_time = counted.calls < (max_fun_evals or 200 * n) and iterations < (max_iter or 200 * n)
        is_flat = abs(values - values[0]).max() <= max(tol_fun, 10 * math.ulp(values[0]))
        is_small = abs(points - points[0]).max() <= max(tol_x, 10 * math.ulp(points[0].max()))
        if not has_time or (is_flat and is_small):
            counts = {"iterations": iterations, "funcCount": counted.calls}
            return points[0].reshape(start.shape, order="F")[()], values[0], int(has_time), counts
        centre, worst = points[:-1].sum(0) / n, points[-1]
        new = reflected = vertex(2 * centre - worst)
        if reflected[0] < values[0]:
            expanded = vertex(3 * centre - 2 * worst)
            new = expanded if expanded[0] < reflected[0] else reflected
        is_better = reflected[0] < values[-2]
        if not is_better and reflected[0] < values[-1]:
            new = vertex(1.5 * centre - 0.5 * worst)
            is_better = new[0] <= reflected[0]
        elif not is_better:
            new = vertex(0.5 * centre + 0.5 * worst)
            is_better = new[0] < values[-1]
        if is_better:
            simplex[-1] = new
        else:
            simplex[1:] = map(vertex, points[0] + 0.5 * (points[1:] - points[0]))
        iterations += 1


def fminbnd(
    f: Function,
    low: float,
    high: float,
    *,
    tol_x: float = 1e-4,
    max_iter: float = 500,
    max_fun_evals: float = 500,
    tol_fun: float = 0,
) -> Found:
    """Brent's golden sections and parabolas (1973). SciPy's `fminbound` has a finer tolerance by
    default. MATLAB takes `tol_fun`, and has no use for it."""
    if not -math.inf < low <= high < math.inf:
        raise ValueError("the bounds must be finite, and in order")
    counted, golden = _Counted(f), (3 - math.sqrt(5)) / 2
    best = second = third = low + golden * (high - low)
    at_best = at_second = at_third = counted(best)
    step = earlier = 0.0
    while True:
        middle, least = (low + high) / 2, math.sqrt(_EPS) * abs(best) + tol_x / 3
        has_time = counted.calls < max_fun_evals and counted.calls <= max_iter
        if abs(best - middle) <= 2 * least - (high - low) / 2 or not has_time:
            counts = {"iterations": counted.calls - 1, "funcCount": counted.calls}
            return best, at_best, int(has_time), counts
        r, q = (best - second) * (at_best - at_third), (best - third) * (at_best - at_second)
        p, q = (best - third) * q - (best - second) * r, 2 * (q - r)
        p, q = -p if q > 0 else p, abs(q)
        is_inside = q * (low - best) < p < q * (high - best)
        if abs(earlier) > least and abs(p) < abs(q * earlier / 2) and is_inside:
            earlier, step = step, p / q
            if min(best + step - low, high - best - step) < 2 * least:
                step = least if middle >= best else -least
        else:
            earlier = (low if best >= middle else high) - best
            step = golden * earlier
        x = best + (1 if step >= 0 else -1) * max(abs(step), least)
        value = counted(x)
        if value <= at_best:
            low, high = (best, high) if x >= best else (low, best)
            third, second, best = second, best, x
            at_third, at_second, at_best = at_second, at_best, value
            continue
        low, high = (x, high) if x < best else (low, x)
        if value <= at_second or second == best:
            third, at_third, second, at_second = second, at_second, x, value
        elif value <= at_third or third in (best, second):
            third, at_third = x, value


def fzero(f: Function, start: Vector, *, tol_x: float = _EPS, tol_fun: float = 0) -> Found:
    """Brent's method, between two points or in a bracket that it seeks around one. SciPy's `brentq`
    needs the bracket, and stops sooner. MATLAB takes `tol_fun`, and has no use for it."""
    counted = _Counted(f)

    def finite(x: float) -> float:
        if not math.isfinite(x) or not math.isfinite(value := counted(x)):
            raise ValueError(f"the function is not finite at {x:g}")
        return value

    points = floats(start).ravel().tolist()
    if len(points) == 1:
        a = b = points[0]
        fa = fb = finite(b)
        reach = (b or 1) / 50
        while fb and (fa > 0) == (fb > 0):
            reach *= math.sqrt(2)
            a = points[0] - reach
            if ((fa := finite(a)) > 0) == (fb > 0):
                b = points[0] + reach
                fb = finite(b)
    else:
        a, b = points
        fa, fb = finite(a), finite(b)
        if fa and fb and (fa > 0) == (fb > 0):
            raise Invalid("the function must differ in sign at the two ends")
    largest, bracketing = max(abs(fa), abs(fb)), counted.calls
    x, value = _zeroin(finite, a, fa, b, fb, tol_x) if fa else (a, fa)
    counts = {"iterations": counted.calls - bracketing, "funcCount": counted.calls}
    return x, value, 1 if abs(value) <= largest else -5, counts  # it may have found a pole


def _zeroin(
    f: Function, a: float, fa: float, b: float, fb: float, tolerance: float
) -> tuple[float, float]:
    """b is the best point so far, a the one before, and the zero lies between b and c."""
    c, fc, step, earlier = b, fb, 0.0, 0.0
    while fb:
        if (fb > 0) == (fc > 0):
            c, fc, step, earlier = a, fa, b - a, b - a
        if abs(fc) < abs(fb):
            a, fa, b, fb, c, fc = b, fb, c, fc, b, fb
        half, least = (c - b) / 2, 2 * tolerance * max(abs(b), 1)
        if abs(half) <= least or not fb or b + half in (b, c):
            break
        s = fb / fa
        if a == c:  # by a line, or else by a parabola on its side
            p, q = 2 * half * s, 1 - s
        else:
            q, r = fa / fc, fb / fc
            p, q = s * (2 * half * q * (q - r) - (b - a) * (r - 1)), (q - 1) * (r - 1) * (s - 1)
        p, q = abs(p), -q if p > 0 else q
        is_sound = 2 * p < 3 * half * q - abs(least * q) and p < abs(earlier * q / 2)
        if abs(earlier) >= least and abs(fa) > abs(fb) and is_sound:
            earlier, step = step, p / q
        else:
            earlier = step = half
        a, fa = b, fb
        b += step if abs(step) > least else math.copysign(least, half)
        fb = f(b)
    return b, fb


def integral(f: Function, a: float, b: float) -> float:
    """`f` takes a vector of points, where that of SciPy's `quad` takes one."""
    return float(quad(lambda t: np.ravel(f(np.array([t])))[0], a, b, epsabs=1e-12, epsrel=1e-12)[0])
