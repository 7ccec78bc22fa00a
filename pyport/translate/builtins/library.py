"""Spell a call of a function that Octave, too, takes from `pyport.matlab`, by its annotations."""

from ...dialect import binding, catalogue
from ...matlab.forms import Axis, Gives, Size, Takes
from .. import forms
from ..code import Code, Level, called, filled, item, keyword, listed, plus, several, spelt
from ..kinds import COLUMN, DOUBLE, HANDLE, UNKNOWN, Kind, Type
from .call import Call

_KEEP_SHAPE = ("pdf", "cdf", "inv", "interp1", "filtfilt")


def from_library(call: Call) -> Code | None:
    if call.name not in catalogue.in_python() and call.name not in ("hist", "prctile", "quantile"):
        return None
    signature = binding.signature_of(call.name)
    if call.name in catalogue.having("calls_back"):
        call.given = _with_plain_function(call)
    if (arguments := _bound(call, signature)) is None:
        return None
    wanted = max(call.nargout, 1)
    if signature.takes_nargout:
        arguments.append(keyword("nargout", str(wanted)))
    fitting = [own for own in signature.results if len(own) >= wanted]
    gives = min(fitting, key=len) if signature.takes_nargout else fitting[0]
    made = called(f"ml.{call.name}", UNKNOWN, *arguments)
    results = [_result(call, form, call.seen_output(at)) for at, form in enumerate(gives)]
    if not results[1:]:
        return filled(results[0], made)
    return several(
        made._replace(is_spread=len(signature.results) > 1 or signature.takes_nargout), *results
    )


def _result(call: Call, form: Gives, seen: Kind | None) -> Code:
    if form.is_column and (not seen or seen.rank < 2):
        return item(Kind(Type.DOUBLE, COLUMN))
    if form.counts_from_zero:
        return item(
            Kind(Type.INT, seen.shape if seen and seen.rank else COLUMN), is_zero_based=True
        )
    if (
        not any(given.kind.rank or not given.kind.is_number for given in call.arguments)
        and not seen
    ):
        return item(DOUBLE if call.name.endswith(_KEEP_SHAPE) else UNKNOWN, is_natural=True)
    is_plain = (
        form.is_reduced
        or call.name.endswith(_KEEP_SHAPE)
        or (seen and seen.taken == {(True, True)})
    )
    own = (
        item() if is_plain and not call.scope.is_careful else called("ml.natural", UNKNOWN, item())
    )
    return own._replace(is_natural=True)


def _bound(call: Call, signature: binding.Signature) -> list[Code] | None:
    """As dialect/binding.py does it with values."""
    waiting, done = list(signature.by_place), []
    given, is_in_order = list(call.arguments), True
    while given:
        code = given.pop(0)
        owners = (own for own in signature.by_place if code.word in own.words)
        if code.word in signature.by_name and given:
            parameter = signature.by_name[code.word or ""]
            done.append(keyword(parameter.name, _passed(given.pop(0), parameter)))
        elif code.word and (owner := next(owners, None)):
            is_in_order &= waiting[:1] == [owner]
            own = _passed(code, owner)
            done.append(own if is_in_order else keyword(owner.name, own))
            waiting = waiting[waiting.index(owner) + 1 :] if owner in waiting else waiting
        elif code.kind.type is Type.STRUCT and call.name in catalogue.having("calls_back"):
            done.append(Code(f"**ml.keywords({code.text})"))
        elif not waiting:
            return None
        elif code.kind.type is Type.BLANK and waiting[0].has_default:
            is_in_order = False
            del waiting[0]
        else:
            parameter = waiting[0] if waiting[0].is_many else waiting.pop(0)
            own = _passed(code, parameter)
            done.append(own if is_in_order else keyword(parameter.name, own))
    return done


def _passed(code: Code, parameter: binding.Parameter) -> Code:
    if code.word in parameter.words:
        return spelt(f'"{parameter.words[code.word or ""]}"', code.kind)
    if code.is_spread or not code.kind.is_number:
        return listed([code]) if code.is_spread else code
    own, is_scalar = parameter.forms, code.kind.is_always_scalar
    if Axis in own:
        return plus(forms.as_int(code), -1)
    if int in own and is_scalar and (own == (int,) or code.kind.was_whole or Size in own):
        return forms.as_int(code)
    takes = (
        note
        for form in own
        for note in getattr(form, "__metadata__", ())
        if isinstance(note, Takes)
    )
    return (
        forms.flat(code)
        if any(note.is_vector for note in takes) and code.kind.rank
        else forms.full(code)
    )


def _with_plain_function(call: Call) -> list[Code]:
    """A solver may be given a function's name; and after its options, more arguments for that."""
    given = list(call.arguments)
    are_options = (own.kind.type in (Type.STRUCT, Type.BLANK) for own in given)
    count = next((at + 1 for at, found in enumerate(are_options) if found), len(given))
    if not (given[0].word or given[count:]):
        return given
    names = ["t_", "y_"] if call.name.startswith("ode") else ["x_"]
    inner = Call(call.scope, call.name, applier=call.applier)
    body = inner.apply(call.nodes[0], [*map(Code, names), *given[count:]])
    body = forms.natural(forms.first_of(body) if body.results else body)
    function = Code(f"lambda {', '.join(names)}: {body.text}", HANDLE, Level.LAMBDA)
    return [function, *(own for own in given[1:count] if own.kind.type is not Type.BLANK)]
