"""Make a struct into the dataclass, named tuple, DataFrame or Series that a port asks for."""

import dataclasses
import inspect
import sys
from collections.abc import Mapping
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import numpy as np

from ...values.python import NUMBER, is_pandas
from ...values.spelling import partner
from .arguments import arguments_for
from .calls import PortCall
from .module_state import Namespace


def as_annotated(
    call: PortCall, signature: inspect.Signature | None, namespace: Namespace
) -> dict[str, Any]:
    """The call's inputs. `namespace` is that of the port's module."""
    inputs = call.inputs
    if not (
        call.by_name and signature and any(isinstance(v, dict | list) for v in inputs.values())
    ):
        return inputs
    in_order, keywords = arguments_for(signature, call, inputs)
    try:
        given = signature.bind(*in_order, **keywords).arguments
    except TypeError:  # which the call itself will raise
        return inputs
    notes = {id(value): signature.parameters[name].annotation for name, value in given.items()}
    return {
        name: _built(value, notes.get(id(value)), namespace)
        if isinstance(value, dict | list)
        else value
        for name, value in inputs.items()
    }


def _built(value: Any, annotation: Any, namespace: Namespace) -> Any:
    hint = _resolved(annotation, namespace)
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if not isinstance(kind, type):
        return value
    is_struct = isinstance(value, dict)
    if is_pandas(kind) and (is_struct or isinstance(value, list)):
        is_one_row = is_struct and not any(isinstance(v, list | np.ndarray) for v in value.values())
        return kind([value] if is_one_row and hasattr(kind, "columns") else value)
    if issubclass(list, kind) and parts and (is_struct or isinstance(value, list)):
        items = [_built(item, parts[0], namespace) for item in ([value] if is_struct else value)]
        return value if is_struct and items[0] is value else items
    if is_struct and (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")):
        return _instance(kind, value)
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)
    return np.atleast_1d(value) if kind is np.ndarray and isinstance(value, NUMBER) else value


def _instance(kind: type, struct: Mapping[str, Any]) -> Any:
    """A field that the class lacks is left out, and is missed if the .m gives it back."""
    namespace = getattr(sys.modules.get(kind.__module__), "__dict__", {})
    parameters = inspect.signature(kind).parameters
    names = {name: partner(name, map(str, struct)) for name in parameters}
    return kind(
        **{
            name: _built(struct[own], parameters[name].annotation, namespace)
            for name, own in names.items()
            if own
        }
    )


def _resolved(annotation: Any, namespace: Namespace) -> Any:
    """Without quotes, `Annotated` and `| None`. A name that only type checkers know is None."""
    annotation = getattr(annotation, "__forward_arg__", annotation)
    if isinstance(annotation, str):
        with suppress(Exception):
            return _resolved(eval(annotation, dict(namespace)), namespace)
        return None
    origin, parts = get_origin(annotation), [p for p in get_args(annotation) if p is not NoneType]
    if origin is Annotated or (origin in (Union, UnionType) and len(parts) == 1):
        return _resolved(parts[0], namespace)
    return annotation
