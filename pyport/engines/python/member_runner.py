"""Within the worker, run a PortMember."""

import importlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cache, cached_property, reduce
from typing import Any

from ...values.model import Fields, each, is_cell, like
from ...values.python import CONVERTERS
from ...values.replay import Replay
from ...values.spelling import partner
from ..calls import Note
from .callable_port import CallablePort
from .calls import PortCall, PortOutcome
from .package_port import Member, PortMember
from .running import Code, failure_of

_REFLECTED = {"__add__", "__sub__", "__mul__", "__matmul__", "__truediv__", "__pow__"}


def _imported(member: Member) -> Any:
    return reduce(getattr, member.name.split("."), importlib.import_module(member.module))


@cache
def _attributes_of(kind: type) -> set[str]:
    """The names that it has, and that its methods use."""
    methods = inspect.getmembers(kind, inspect.isfunction)
    return {*dir(kind), *(name for _, method in methods for name in method.__code__.co_names)}


def _from_either_side(method: Callable[..., Any], left: Any, right: Any) -> Any:
    """MATLAB has one method for `v * 2` and `2 * v`, where Python has two."""
    reflected = getattr(right, f"__r{method.__name__[2:]}", None)
    is_lefts = getattr(type(left), method.__name__, None) is method
    return reflected(left) if reflected and not is_lefts else method(left, right)


class MemberRunner:
    def __init__(self, target: PortMember) -> None:
        function = _imported(target.port)
        if isinstance(function, property | cached_property):
            function = function.fget if isinstance(function, property) else function.func
        adapter = _imported(target.adapter) if target.adapter else None
        if not adapter and target.port.name.rpartition(".")[2] in _REFLECTED:
            adapter = _from_either_side
        self._port = CallablePort(function, target.folder, target.fallback, target.sources, adapter)
        self._classes = dict(target.classes)
        CONVERTERS.clear()
        for own in self._classes.values():
            if own.from_python:
                CONVERTERS[_imported(own.kind)] = _imported(own.from_python)
        self._stubs = [(_imported(member), replay) for member, replay in target.stubs]

    def run_some(self, calls: list[PortCall], seconds: float) -> list[PortOutcome]:
        unanswered: list[Note] = []
        with ExitStack() as stack:
            for function, replay in self._stubs:
                stack.enter_context(self._replaced(function, replay, unanswered))
            try:
                # Our parent keeps the time.
                outcomes = self._port.run_some(list(map(self._with_objects, calls)), seconds)
            except Exception as error:  # in the port's own way to set or copy an object
                if calls[1:]:
                    return self.run_some(calls[:1], seconds)
                code = Code({str(source.path): source for source in self._port.sources})
                return [PortOutcome(failure=failure_of(error, code, is_raised=False))]
        return [replace(o, notes=tuple(unanswered[:1])) if unanswered else o for o in outcomes]

    def _with_objects(self, call: PortCall) -> PortCall:
        if not self._classes:
            return call
        inputs = {name: self._built(value) for name, value in call.inputs.items()}
        return replace(call, inputs=inputs)

    def _built(self, value: Any) -> Any:
        """An object is made as it was recorded, without its constructor."""
        if isinstance(value, list):
            return [self._built(item) for item in value]
        if not isinstance(value, dict):
            return each(self._built, value) if is_cell(value) else value
        fields = like(value, {name: self._built(item) for name, item in value.items()})
        if not (isinstance(value, Fields) and value.class_name in self._classes):
            return fields
        own = self._classes[value.class_name]
        if own.to_python:
            return _imported(own.to_python)(dict(fields))
        instance = object.__new__(kind := _imported(own.kind))
        known = _attributes_of(kind)
        for name, item in fields.items():
            name = name if name in known else partner(f"_{name}", known) or name
            with suppress(AttributeError):  # a read-only property, which works its value out
                object.__setattr__(instance, name, item)
        return instance

    @contextmanager
    def _replaced(
        self, function: Callable[..., Any], replay: Replay, unanswered: list[Note]
    ) -> Iterator[None]:
        """Where its records have no answer, the function itself gives one, and that is noted."""

        def stub(*arguments: Any, **keywords: Any) -> Any:
            bound = inspect.signature(function).bind(*arguments, **keywords)
            if (found := replay.find(bound.args)) is not None:
                return replay.answer(found)
            unanswered.append(Note("unanswered", replay.label))
            return function(*arguments, **keywords)

        namespaces = Code({str(s.path): s for s in self._port.sources}).all_namespaces()
        places = [(n, name) for n in namespaces for name, value in n.items() if value is function]
        for namespace, name in places:
            namespace[name] = stub
        try:
            yield
        finally:
            for namespace, name in places:
                namespace[name] = function
