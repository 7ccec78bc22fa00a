"""Builtins that take or give a list of values, as in `[c{:}] = ndgrid(x{:})`."""

from .. import forms
from ..code import Code, called, item, several
from ..kinds import UNKNOWN
from .call import AS_MANY, Call

_OF_MANY_OUTPUTS = {"deal": "deal", "ndgrid": "ndgrid", "ind2sub": "ind2sub", "size": "sizes"}


def of_lists(call: Call) -> Code | None:
    if call.name not in (*_OF_MANY_OUTPUTS, "sub2ind"):
        return None
    has_list = any(own.is_spread for own in call.arguments)
    given = [forms.natural(own) for own in call.arguments]
    if call.name == "sub2ind":
        return called("ml.sub2ind", UNKNOWN, *given)._replace(is_natural=True) if has_list else None
    function = f"ml.{_OF_MANY_OUTPUTS[call.name]}"
    if call.nargout == AS_MANY and call.scope.outputs_asked:
        call.scope.has_asked = True
        given = [forms.as_matrix(call.arguments[0])] if call.name == "size" else given
        return called(function, UNKNOWN, *given, nargout=call.scope.outputs_asked)
    if has_list and call.name == "ndgrid":
        made = called(function, UNKNOWN, *given, nargout=str(count := max(call.nargout, 1)))
        return several(made._replace(is_spread=True), *[item(is_natural=True)] * count)
    return None
