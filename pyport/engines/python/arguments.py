"""How a call's inputs are handed to a Python function."""

import copy
import inspect
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ...values.spelling import partner
from .calls import PortCall
from .conventions import Conventions


class Arguments(NamedTuple):
    in_order: list[Any]
    keywords: dict[str, Any]


def arguments_for(
    signature: inspect.Signature | None, call: PortCall, inputs: dict[str, Any]
) -> Arguments:
    """The first way that the signature allows. Else in order, so that Python says what is amiss."""
    keywords = copy.deepcopy(call.keywords) if call.keywords else {}
    if signature is None:
        return Arguments(list(inputs.values()), keywords)
    if "nargout" in signature.parameters and call.outputs is not None and "nargout" not in inputs:
        keywords.setdefault("nargout", len(call.outputs))
    if call.by_name and call.outputs is None:  # a script's port takes those that it names
        in_order, named = _by_name(signature, inputs)
        return Arguments(in_order, named | keywords)
    defaults = call.conventions.python_defaults if call.conventions else {}
    if call.conventions:
        inputs, keywords = _arranged(call.conventions, signature, inputs, keywords)
    in_order = list(inputs.values())
    if not (keywords or defaults) and list(inputs) == _names_by_place(signature)[: len(inputs)]:
        return Arguments(in_order, keywords)
    for by_place, named in (*(_ways(signature, inputs) if call.by_name else ()), (in_order, {})):
        with suppress(TypeError):
            given = signature.bind_partial(*by_place, **named | keywords).arguments
            missing = {name: value for name, value in defaults.items() if name not in given}
            named = copy.deepcopy(missing) | named | keywords
            signature.bind(*by_place, **named)
            return Arguments(by_place, named)
    return Arguments(in_order, keywords)


def _arranged(
    conventions: Conventions,
    signature: inspect.Signature,
    inputs: dict[str, Any],
    keywords: dict[str, Any],
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The inputs under the port's names and in its order, and the keywords."""
    renamed, order = conventions.renamed, conventions.argument_order
    keywords = {renamed.get(name, name): value for name, value in keywords.items()}
    values = {}
    for name, value in inputs.items():
        if (own := conventions.keywords_for(value)) is not None:
            keywords |= own
        elif name.startswith("varargin") and isinstance(value, str):  # the name of an option
            values[name] = renamed.get(value, value)
        else:
            values[name] = conventions.to_port(name, value)
    if not conventions.names_parameters:
        return values, keywords
    known = _names_in(signature)
    rest = {
        n: v for n, v in values.items() if n.startswith("varargin") and n not in (*order, *renamed)
    }
    fixed = {name: value for name, value in values.items() if name not in rest}
    parameters = conventions.parameters_for(fixed, known)
    placed = {parameters[name]: fixed[name] for name in parameters}
    spare = {n: fixed[n] for n in order or fixed if n in fixed and n not in parameters}
    rest = rest if not order or "varargin" in order else {}
    return {name: placed[name] for name in known if name in placed} | spare | rest, keywords


def _ways(signature: inspect.Signature, inputs: dict[str, Any]) -> Iterator[Arguments]:
    names = _names_in(signature)
    if all(partner(name, names) for name in inputs):
        yield _by_name(signature, inputs)
    kinds = {parameter.kind for parameter in signature.parameters.values()}
    if inspect.Parameter.VAR_POSITIONAL in kinds:
        return
    # Name-value pairs at the end of varargin, such as inputParser takes.
    values, takes_any = list(inputs.values()), inspect.Parameter.VAR_KEYWORD in kinds
    count = sum(name.startswith("varargin") for name in inputs)
    for start in range(len(values) - count + count % 2, len(values), 2):
        keys = values[start::2]
        if all(isinstance(key, str) and (takes_any or partner(key, names)) for key in keys):
            pairs = zip(keys, values[start + 1 :: 2], strict=True)
            yield Arguments(values[:start], {partner(k, names) or k: v for k, v in pairs})


def _names_in(signature: inspect.Signature) -> list[str]:
    known = signature.parameters.values()
    return [p.name for p in known if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def _names_by_place(signature: inspect.Signature) -> list[str]:
    return [p.name for p in signature.parameters.values() if p.kind <= p.POSITIONAL_OR_KEYWORD]


def _by_name(signature: inspect.Signature, inputs: dict[str, Any]) -> Arguments:
    names = _names_in(signature)
    given = {own: value for name, value in inputs.items() if (own := partner(name, names))}
    by_place = (p.name for p in signature.parameters.values() if p.kind is p.POSITIONAL_ONLY)
    return Arguments([given.pop(name) for name in by_place if name in given], given)
