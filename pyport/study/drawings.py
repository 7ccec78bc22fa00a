"""Draw an array, or how two differ, as a small picture that a page holds within itself."""

import base64
import io
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PIL import Image

from ..matlab import Array
from ..values.likeness import with_signs_of
from ..values.model import is_sparse
from ..values.show import show
from .preview import is_matrix, numbers_in

LEAST_DRAWN, MOST_POINTS, MOST_CELLS, MOST_DENSE = 4, 400, 96, 4_000_000
WIDTH, CURVES, GAP = 400, 90, 34  # in pixels
# These read on light and on dark paper. study.css has the first two as well.
REFERENCE, PYTHON, WRONG = "#d9822b", "#3b8eea", "#e5484d"


@dataclass(frozen=True)
class Drawing:
    source: str  # a data URL
    caption: str
    is_map: bool = False


@np.errstate(all="ignore")
def drawing(
    reference: Any,
    python: Any = None,
    is_index: Array | None = None,
    is_wrong: bool = False,
    up_to_sign: bool = False,
) -> Drawing | None:
    """None for what is no array of some size. A port's value of another size is not drawn.

    The judge decides what `is_wrong`, and no other gap is drawn in red.
    """
    theirs, ours = _dense(reference), None if python is None else _dense(python)
    if theirs is None or theirs.size < LEAST_DRAWN:
        return None
    if ours is None or ours.squeeze().shape != theirs.squeeze().shape:
        return _map(theirs) if is_matrix(theirs) else _curves(theirs)
    ours, remarks = ours.reshape(theirs.shape), []
    if is_index is not None:
        ours = ours + is_index
        remarks.append("Python's indices are counted from 1 here")
    if up_to_sign:
        ours, turned = with_signs_of(theirs, ours)
        remarks += ["Python's signs are turned to match"] if turned else []
    gap = _gap(theirs, ours)
    # Beside a real fault, last bits are no part of it.
    faults = np.where(gap > gap[np.isfinite(gap)].max(initial=0) * 1e-9, gap, 0)
    red = faults if is_wrong and faults.any() else None
    drawn = _map(theirs, red) if is_matrix(theirs) else _curves(theirs, ours, red)
    return replace(drawn, caption="; ".join([drawn.caption, *remarks, _widest(gap)]))


def _dense(value: Any) -> Array | None:
    if is_sparse(value):
        value = value.toarray() if np.prod(value.shape) <= MOST_DENSE else ""
    array = numbers_in(value)
    return None if array is None else array * 1.0


def _gap(theirs: Array, ours: Array) -> Array:
    """Inf where only one side is NaN or Inf."""
    is_same = (theirs == ours) | (np.isnan(theirs) & np.isnan(ours))
    return np.where(is_same, 0, np.nan_to_num(abs(theirs - ours), nan=np.inf, posinf=np.inf))


def _widest(gap: Array) -> str:
    if not gap.any():
        return "no gap"
    place = np.unravel_index(gap.argmax(), gap.shape) if is_matrix(gap) else [gap.argmax()]
    return f"the widest gap is {gap.max():.3g}, at ({','.join(str(n + 1) for n in place)})"


def _range(array: Array) -> tuple[float, float]:
    finite = array[np.isfinite(array)]
    return (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)


def _real(array: Array) -> Array:
    return abs(array) if np.iscomplexobj(array) else array


def _curves(theirs: Array, ours: Array | None = None, gap: Array | None = None) -> Drawing:
    sides = [_real(side).ravel() for side in (theirs, ours) if side is not None]
    low, high = _range(np.concatenate(sides))
    styles = [f'stroke="{REFERENCE}" stroke-width="3"', f'stroke="{PYTHON}" stroke-width="1.3"']
    paths = [
        _path(side, low, high, 0, CURVES, style) for side, style in zip(sides, styles, strict=False)
    ]
    what = "magnitudes" if np.iscomplexobj(theirs) else "values"
    caption = f"{theirs.size} {what} from {low:.4g} to {high:.4g}"
    height = CURVES
    if gap is not None:
        top = _range(gap)[1] or 1
        paths.append(_path(np.minimum(gap, top).ravel(), 0, top, CURVES, GAP, f'stroke="{WRONG}"'))
        height += GAP
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" fill="none" '
        f'stroke-linejoin="round" stroke-linecap="round">{"".join(paths)}</svg>'
    )
    return Drawing(_data_url("image/svg+xml", svg.encode()), caption)


def _path(values: Array, low: float, high: float, top: int, height: int, style: str) -> str:
    """A long vector is drawn by the least and the greatest of each stretch, so no spike is lost."""
    places = np.arange(len(values))
    if len(values) > MOST_POINTS:
        starts = np.linspace(0, len(values), MOST_POINTS // 2, endpoint=False).astype(int)
        bounds = [bound.reduceat(values, starts) for bound in (np.fmin, np.fmax)]
        places, values = np.repeat(starts, 2), np.column_stack(bounds).ravel()
    x = 3 + places / max(places[-1], 1) * (WIDTH - 6)
    y = top + height - 4 - (values / 2 - low / 2) / (high / 2 - low / 2 or 1) * (height - 8)
    is_drawn = np.isfinite(y)
    starts_anew = ~np.concatenate([[False], is_drawn[:-1]])
    steps = (
        f"M{a:.0f} {b:.1f}h0" if is_new else f"L{a:.0f} {b:.1f}"
        for a, b, is_new in zip(x[is_drawn], y[is_drawn], starts_anew[is_drawn], strict=True)
    )
    return f'<path {style} d="{"".join(steps)}"/>'


def _map(theirs: Array, gap: Array | None = None) -> Drawing:
    """Of the gap if there is one, and otherwise of the values."""
    size = "×".join(map(str, theirs.shape))
    if gap is not None:
        top = _range(gap)[1] or 1
        strength = np.where(gap > 0, 0.15 + 0.85 * np.minimum(gap / top, 1), 0)
        colour, caption = WRONG, f"{size}, red where they differ"
    else:
        low, high = _range(_real(theirs))
        strength = np.nan_to_num((_real(theirs) - low) / (high - low or 1), posinf=1, neginf=0)
        colour, caption = REFERENCE, f"{size}, from {show(float(f'{low:.4g}'))} to {high:.4g}"
    strength = strength.reshape(len(strength), -1, order="F")
    for axis, length in enumerate(strength.shape):
        starts = np.unique(np.linspace(0, length, MOST_CELLS, endpoint=False).astype(int))
        strength = np.maximum.reduceat(strength, starts, axis)
    image = Image.new("RGBA", strength.shape[::-1], colour)
    image.putalpha(Image.fromarray((255 * strength).astype(np.uint8)))
    image.save(file := io.BytesIO(), "PNG")
    return Drawing(_data_url("image/png", file.getvalue()), caption, is_map=True)


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
