"""Give what a port returns the names of the .m's outputs."""

from collections.abc import Sequence
from typing import Any

from ...values.python import Snapshot, fields_of, snapshot
from ...values.spelling import partner
from .calls import PortCall
from .conventions import UNUSED


def named_outputs(returned: Any, call: PortCall) -> dict[str, Snapshot]:
    """It may give more than `nargout` asks, if the .m has more."""
    values: dict[str, Snapshot] = snapshot(_by_name(returned, call))
    if conventions := call.conventions:
        return {name: conventions.from_port(name, value) for name, value in values.items()}
    return values


def _by_name(returned: Any, call: PortCall) -> dict[str, Any]:
    outputs = call.outputs or ()
    asked = outputs[: len(outputs) - len(call.unasked)]
    possible = (*outputs, *call.declared[len(outputs) :])
    if order := call.conventions.output_order if call.conventions else ():
        is_several = isinstance(returned, tuple) or (isinstance(returned, list) and order[1:])
        return _in_order(order, returned if is_several else [returned])
    if len(possible) == 1 == len(asked) and not call.has_varargout:
        return {asked[0]: returned}
    fields, renamed = (
        fields_of(returned) or {},
        call.conventions.renamed if call.conventions else {},
    )
    partners = ((name, partner(renamed.get(name, name), map(str, fields))) for name in possible)
    named = {name: fields[own] for name, own in partners if own} if fields else {}
    found = [name for name in outputs if name in named]
    names_them = len(found if call.gives_a_struct else named) >= max(len(asked), 2)
    if names_them and named.keys() >= set(asked):
        return named
    if len(asked) == 1 and not isinstance(returned, tuple):
        return {asked[0]: returned}
    if not outputs and (returned is None or not (possible or call.has_varargout)):
        return {}
    if found and (len(found) == len(outputs) or not isinstance(returned, tuple)):
        return named if len(found) == len(outputs) else fields
    return _in_order(possible, returned if isinstance(returned, tuple | list) else [returned])


def _in_order(names: Sequence[str], values: Sequence[Any]) -> dict[str, Any]:
    extra = [f"output{number}" for number in range(len(names) + 1, len(values) + 1)]
    pairs = zip([*names, *extra], values, strict=False)
    return {name: value for name, value in pairs if name != UNUSED}
