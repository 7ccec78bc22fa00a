"""Errors, warnings and the checking of arguments."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from .classes import isa, isreal
from .shapes import full, is_true, isempty, isvector, numel, size

_ATTRIBUTES: dict[str, Callable[[Any], Any]] = {
    "positive": lambda x: x > 0,
    "nonnegative": lambda x: x >= 0,
    "nonzero": lambda x: x != 0,
    "negative": lambda x: x < 0,
    "nonpositive": lambda x: x <= 0,
    "finite": np.isfinite,
    "integer": lambda x: x % 1 == 0,
    "nonnan": lambda x: x == x,
    "real": isreal,
    "even": lambda x: x % 2 == 0,
    "odd": lambda x: x % 2 == 1,
    "vector": isvector,
    "binary": lambda x: (x == 0) | (x == 1),
    "nonempty": lambda x: not isempty(x),
    "scalar": lambda x: numel(x) == 1,
    "scalartext": lambda x: isinstance(x, str),
    "2d": lambda x: len(size(x)) == 2,
    "square": lambda x: size(x) == size(x)[:1] * 2,
    "nonsparse": lambda x: True,
    **dict.fromkeys(["row", "column"], isvector),  # one dimension may be either
    "increasing": lambda x: np.diff(x) > 0,
    "nondecreasing": lambda x: np.diff(x) >= 0,
    "decreasing": lambda x: np.diff(x) < 0,
    "nonincreasing": lambda x: np.diff(x) <= 0,
}
_WITH_A_VALUE: dict[str, Callable[[Any, Any], Any]] = {
    ">": np.greater,
    ">=": np.greater_equal,
    "<": np.less,
    "<=": np.less_equal,
    "numel": lambda x, n: numel(x) == n,
    "ndims": lambda x, n: len(size(x)) == n,
    "nrows": lambda x, n: size(x)[0] == n or (np.ndim(x) == 1 and len(x) == n),
    "ncols": lambda x, n: size(x)[1] == n or (np.ndim(x) == 1 and n == 1),
    "size": lambda x, lengths: any(_has_size(own, lengths) for own in _sizes_of(x)),
}


class Error(ValueError):
    """An error with one of MATLAB's identifiers, such as "toolbox:tooLong"."""

    def __init__(self, message: str, identifier: str = "") -> None:
        super().__init__(message)
        self.identifier = identifier


def error(message: Any) -> None:
    """Unlike `raise`, it does nothing for an empty message. That may also be in a struct."""
    fields = message if isinstance(message, dict) else {"message": message}
    if not isempty(fields["message"]):
        raise Error(str(fields["message"]), fields.get("identifier", ""))


def untranslated(what: str) -> bool:
    """It stands in a draft for a part of a condition, and raises NotImplementedError if reached."""
    raise NotImplementedError(f"pyport cannot translate {what}")


def warning(message: str) -> None:
    """As Python's own, from the caller's line."""
    warnings.warn(message, stacklevel=2)


def require(verdict: Any) -> None:
    """For a validator, which gives false or else raises an error itself and gives nothing."""
    if verdict is not None and not is_true(verdict):
        raise ValueError("an argument is not valid")


def assert_close(observed: Any, expected: Any, tolerance: float = 0) -> None:
    """Octave's `assert` of two values. A negative tolerance is relative."""
    bounds = {"rtol": max(-tolerance, 0), "atol": max(tolerance, 0)}
    np.testing.assert_allclose(observed, expected, **bounds)  # type: ignore[call-overload]


def _sizes_of(x: Any) -> list[tuple[int, ...]]:
    return [size(x), size(x)[::-1]] if np.ndim(x) == 1 else [size(x)]


def _has_size(own: tuple[int, ...], lengths: Any) -> bool:
    return len(own) == len(lengths) and bool(np.all(np.isnan(lengths) | np.equal(own, lengths)))


def validateattributes(x: Any, classes: list[str], attributes: list[Any]) -> None:
    """A 1-D array counts as a row and as a column."""
    if len(classes) and not any(isa(x, "char" if name == "string" else name) for name in classes):
        raise ValueError(f"expected one of these types: {', '.join(classes)}")
    x, words = full(x), iter(attributes)
    for word in words:
        is_met = (
            _WITH_A_VALUE[word](x, next(words))
            if word in _WITH_A_VALUE
            else _ATTRIBUTES[word.lower()](x)
        )
        if not np.all(is_met):
            raise ValueError(f"expected the attribute {word}")


def validatestring(text: str, choices: list[str]) -> str:
    """The choice that the text is, or is the start of, in any case."""
    found = sorted((own for own in choices if own.lower().startswith(text.lower())), key=len)
    if not found or not all(own.startswith(found[0]) for own in found):
        raise ValueError(f"expected one of: {', '.join(choices)}")
    return found[0]
