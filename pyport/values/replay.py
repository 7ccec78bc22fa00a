"""Stand in for a MATLAB function, from what it was once asked and what it answered."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..matlab import Array
from ..matlab.random import resume
from .model import Exchange, is_cell, is_sparse
from .python import HandleStub, Snapshot, as_numbers, snapshot
from .show import show

NEAR = 1e-10  # of the largest number that an argument ever had


class NeverAsked(BaseException):
    """Not an Exception, which the port might catch."""


@dataclass(frozen=True)
class _Question:
    form: tuple[object, ...]  # its sizes, words and field names
    numbers: list[Array]  # flat, one for each array in it

    @classmethod
    def of(cls, arguments: Sequence[Any]) -> "_Question":
        parts = [part for argument in arguments for part in _parts(snapshot(argument))]
        form = (part.size if isinstance(part, np.ndarray) else part for part in parts)
        return cls(tuple(form), [part for part in parts if isinstance(part, np.ndarray)])


def _parts(value: Snapshot) -> Iterator[object]:
    numbers = value.toarray() if is_sparse(value) else as_numbers([] if value is None else value)
    if numbers is not None:
        yield numbers.squeeze().shape if numbers.size else ()
        yield numbers.ravel("F") * 1.0
    elif isinstance(value, dict):
        for name in sorted(value, key=str):
            yield from (name, *_parts(value[name]))
    elif isinstance(value, list) or is_cell(value):
        for item in value.ravel("F") if is_cell(value) else value:
            yield from _parts(item)
    else:
        yield value if isinstance(value, str) else "something else"


class Replay(HandleStub):
    """A callable for a port. A question that differs by more than rounding has no answer."""

    def __init__(self, label: str, exchanges: list[Exchange]) -> None:
        """The exchanges hold their values as the port would have them."""
        self.label, self._exchanges = label, exchanges
        self.__name__ = label.removeprefix("@")
        self._next = 0

    def __deepcopy__(self, _: object) -> "Replay":
        return Replay(self.label, self._exchanges)

    def __call__(self, *arguments: Any, nargout: int | None = None) -> Any:
        if (found := self.find(arguments)) is None:
            raise NeverAsked(self._complaint(arguments))
        return self.answer(found, nargout)

    def find(self, arguments: Sequence[Any]) -> int | None:
        """The next in turn if that fits, since an iteration's last questions are all alike."""
        question = _Question.of(arguments)
        if self._next < len(self._exchanges) and self._distance(question, self._next) <= NEAR:
            return self._next
        distances = [self._distance(question, at) for at in range(len(self._exchanges))]
        return int(np.argmin(distances)) if distances and min(distances) <= NEAR else None

    def answer(self, at: int, nargout: int | None = None) -> Any:
        self._next = at + 1
        _, answered, stream = self._exchanges[at]
        if stream is not None:
            resume(stream)
        answers = deepcopy(answered[:nargout])
        return tuple(answers) if len(answers) > 1 else next(iter(answers), None)

    @cached_property
    def _questions(self) -> list[_Question]:
        return [_Question.of(exchange.asked) for exchange in self._exchanges]

    @cached_property
    def _scales(self) -> dict[tuple[object, ...], Array]:
        scales: dict[tuple[object, ...], Array] = {}
        for question in self._questions:
            own = [abs(part[np.isfinite(part)]).max(initial=1e-300) for part in question.numbers]
            scales[question.form] = np.maximum(own, scales.get(question.form, 0))
        return scales

    @np.errstate(all="ignore")
    def _distance(self, question: _Question, at: int) -> float:
        known = self._questions[at]
        if question.form != known.form:
            return np.inf
        widest = 0.0
        for a, b, scale in zip(
            question.numbers, known.numbers, self._scales[known.form], strict=True
        ):
            gaps = abs(a - b)[(a != b) & ~(np.isnan(a) & np.isnan(b))]
            widest = max(widest, np.nan_to_num(gaps, nan=np.inf).max(initial=0) / scale)
        return widest

    def _complaint(self, arguments: Sequence[Any]) -> str:
        def spelt(values: Sequence[Any]) -> str:
            return f"({', '.join(show(snapshot(value)) for value in values)})"

        due = self._exchanges[self._next : self._next + 1]
        theirs = f"next with {spelt(due[0].asked)}" if due else "no more"
        return f"it calls {self.label} with {spelt(arguments)}; the .m called it {theirs}"
