"""Answer a call from Octave with the function of that name in `pyport.matlab`.

The function's annotations say which of MATLAB's forms it has. Arguments go by place, `[]` means the
default, a word goes to the `Literal` that lists it, and a name-value pair to a keyword-only
parameter. Whatever does not fit is refused: an option that we have not built is never ignored.
"""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from .. import matlab
from ..matlab.forms import (
    Array,
    Axis,
    Blank,
    Function,
    Gives,
    Outputs,
    Plain,
    Takes,
    default_axis,
    is_vector,
)
from ..matlab.random import Streams
from ..values.model import Value, cell, class_of, is_numeric
from ..values.python import snapshot, table_from, to_matlab, to_python

_NO_FIT = object()
_PLAINLY = Gives()


class Refused(Exception):
    """Its text completes "pyport does not supply MATLAB's NAME ..."."""


@dataclass(frozen=True)
class Parameter:
    name: str
    forms: tuple[Any, ...]  # all but its words
    words: dict[str, str]  # by their lower case
    has_default: bool
    is_many: bool

    def is_default(self, value: Any) -> bool:
        is_blank = is_numeric(value) and value.shape == (0, 0)
        return is_blank and self.has_default and Blank not in self.forms


@dataclass(frozen=True)
class Signature:
    function: Function
    by_place: tuple[Parameter, ...]
    by_name: dict[str, Parameter]  # in lower case, without underscores
    results: tuple[tuple[Gives, ...], ...]  # for each number of them that it may return
    takes_nargout: bool
    takes_stream: bool


def answer(name: str, nargout: int, given: Sequence[Any], stream: Streams) -> list[Value]:
    """A function that draws takes the stream's state first, and gives its new state last."""
    signature = signature_of(name)
    if signature.takes_stream:
        stream.resume(given[0].astype(np.uint32))
        given = given[1:]
    arguments, more = _bound(signature, given)
    own: dict[str, Any] = {"nargout": max(nargout, 1)} if signature.takes_nargout else {}
    own |= {"stream": stream} if signature.takes_stream else {}
    if more:
        by_place = [arguments.pop(parameter.name) for parameter in signature.by_place[:-1]]
        more = [*by_place, *more]
    with np.errstate(all="ignore"):
        returned = signature.function(*more, **arguments, **own)
    results = returned if isinstance(returned, tuple) else (returned,)
    if nargout > len(results):
        raise Refused(f"with {nargout} outputs")
    is_single = any(is_numeric(one) and one.dtype.char in "fF" for one in given)
    forms = next(forms for forms in signature.results if len(forms) == len(results))
    values = []
    for result, form in zip(results[: max(nargout, 1)], forms, strict=False):
        if form.is_reduced and np.ndim(result):
            result = np.expand_dims(result, default_axis(given[0], arguments.get("axis")))
        values.append(as_value(result, form, is_single))
    return [*values, stream.state.astype(float)] if signature.takes_stream else values


@cache
def signature_of(name: str) -> Signature:
    """A name with a dot is of a function that only our own .m files call."""
    module, _, own_name = name.rpartition(".")
    function = getattr(import_module(f".{module}", matlab.__name__) if module else matlab, own_name)
    hints = get_type_hints(function, include_extras=True)
    by_place, by_name = [], {}
    for declared in inspect.signature(function).parameters.values():
        members = _members(hints[declared.name])
        words = [w for member in members if get_origin(member) is Literal for w in get_args(member)]
        parameter = Parameter(
            declared.name,
            tuple(m for m in members if m is not NoneType and get_origin(m) is not Literal),
            {word.lower(): word for word in words},
            declared.default is not declared.empty,
            declared.kind is declared.VAR_POSITIONAL,
        )
        if declared.kind is not declared.KEYWORD_ONLY:
            by_place.append(parameter)
        elif declared.name not in ("nargout", "stream"):
            by_name[declared.name.replace("_", "")] = parameter
    results = tuple(
        tuple(map(_gives, get_args(member) if get_origin(member) is tuple else [member]))
        for member in _members(hints["return"])
    )
    return Signature(
        function, tuple(by_place), by_name, results, "nargout" in hints, "stream" in hints
    )


def _members(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _gives(hint: Any) -> Gives:
    return next((m for m in getattr(hint, "__metadata__", ()) if isinstance(m, Gives)), _PLAINLY)


def _bound(signature: Signature, given: Sequence[Any]) -> tuple[dict[str, Any], list[Any]]:
    """The arguments by name, and those of a parameter that takes any number."""
    arguments: dict[str, Any] = {}
    more = []
    waiting = list(signature.by_place)
    values: Iterator[tuple[int, Any]] = enumerate(given, 1)
    for number, value in values:
        word = value.lower() if isinstance(value, str) else None
        if word in signature.by_name and number < len(given):
            parameter = signature.by_name[word]
            arguments[parameter.name] = _converted(*next(values), parameter)
            waiting = []
        elif word and (owner := _owner_of(word, signature, arguments)):
            arguments[owner.name] = owner.words[word]
            waiting = waiting[waiting.index(owner) + 1 :] if owner in waiting else waiting
        elif waiting and waiting[0].is_default(value):
            del waiting[0]
        else:
            waiting = [parameter for parameter in waiting if parameter.forms]
            if not waiting:
                raise Refused(_with(number, value))
            if waiting[0].is_many:
                more.append(_converted(number, value, waiting[0]))
            else:
                parameter = waiting.pop(0)
                arguments[parameter.name] = _converted(number, value, parameter)
    if any(not (p.has_default or p.is_many or p.name in arguments) for p in signature.by_place):
        raise Refused("with so few arguments")
    return arguments, more


def _owner_of(word: str, signature: Signature, taken: dict[str, Any]) -> Parameter | None:
    return next((p for p in signature.by_place if word in p.words and p.name not in taken), None)


def _converted(number: int, value: Any, parameter: Parameter) -> Any:
    if isinstance(value, str) and value.lower() in parameter.words:
        return parameter.words[value.lower()]
    for form in parameter.forms:
        if (converted := _in_form(value, form)) is not _NO_FIT:
            return converted
    raise Refused(_with(number, value))


def _in_form(value: Any, form: Any) -> Any:
    if form == Plain:
        return to_python(value)
    takes = getattr(form, "__metadata__", [None])[0]
    if callable(value) and isinstance(takes, Outputs):
        return partial(value, nargout=takes.count)
    if not is_numeric(value):
        return value if callable(value) and form == Function else _NO_FIT
    if isinstance(takes, Takes):
        return _as_taken(value, takes)
    if value.size != 1 or value.dtype.kind == "c":
        return _NO_FIT
    number = float(value.item())
    if form is float:
        return number
    if form is bool and number in (0, 1):
        return bool(number)
    if form is int and number.is_integer():
        return int(number)
    return int(number) - 1 if form == Axis and number.is_integer() and number > 0 else _NO_FIT


def _as_taken(array: Array, takes: Takes) -> Any:
    kind = array.dtype.kind
    if (
        (kind == "c" and not takes.may_be_complex)
        or (kind in "iu" and not takes.keeps_class)
        or not (array.size or takes.may_be_empty)
        or (takes.is_vector and array.size and not is_vector(array))
    ):
        return _NO_FIT
    if not takes.keeps_class:
        array = array.astype(complex if kind == "c" else float, copy=False)
    return array.ravel() if takes.is_vector else array


def _with(number: int, value: Any) -> str:
    if isinstance(value, str):
        return f"with {value[:40]!r} as argument {number}"
    if not is_numeric(value):
        return f"with this kind of value as argument {number}"
    kind = ("complex " if value.dtype.kind == "c" else "") + class_of(value)
    return f"with a {'×'.join(map(str, value.shape))} {kind} as argument {number}"


def as_value(result: Any, form: Gives = _PLAINLY, is_single: bool = False) -> Value:
    if isinstance(result, str):
        return result
    if isinstance(result, dict):
        return {name: as_value(item, form, is_single) for name, item in result.items()}
    if isinstance(result, list):
        return cell([as_value(item, form, is_single) for item in result])
    if type(result).__module__.startswith("pandas"):
        return table_from(result) if np.ndim(result) == 2 else to_matlab(snapshot(result))
    array: Array = np.asarray(result)
    if array.ndim < 2:
        array = array.reshape((-1, 1) if form.is_column else (1, -1))
    if array.dtype.kind == "c" and not array.imag.any():  # as MATLAB narrows them
        array = array.real
    if form.counts_from_zero and array.dtype.kind == "i":
        return np.asarray(array + 1.0)
    if form.keeps_class or array.dtype.kind in "bSO":
        return array
    if array.dtype.kind == "c":
        return array.astype(np.complex64 if is_single else complex, copy=False)
    return array.astype(np.float32 if is_single else float, copy=False)
