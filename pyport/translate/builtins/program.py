"""Builtins that concern the program itself: its arguments, its variables, its surroundings."""

from ...syntax import m_tree as m
from .. import forms, nargin
from ..code import Code, called, item, number, several, spelt, statement, text
from ..kinds import INT, LOGICAL, NOTHING, UNKNOWN, Kind, Type
from .call import Call, has, spells


@spells("nargin")
def _nargin(call: Call) -> Code | None:
    return None if call.arguments else nargin.count(call.scope)


@spells("nargout")
def _nargout(call: Call) -> Code | None:
    return None if call.arguments else Code("nargout", INT)


@spells("isargout")
def _isargout(call: Call) -> Code:
    return spelt("{0} <= max(nargout, 1)", LOGICAL, call.arguments[0])


@spells("narginchk")
def _narginchk(call: Call) -> Code:
    """The signature does that, unless it is wider."""
    scope, (least, most) = call.scope, call.arguments
    is_open = "varargin" in scope.parameters and most.text != "np.inf"
    if (least.number or 0) <= scope.fewest_arguments and not is_open:
        return statement()
    return statement(f"assert {least.text} <= {nargin.count(scope).text} <= {most.text}")


@spells("nargchk")
def _nargchk(call: Call) -> Code:
    least, most, count = call.arguments[:3]
    kind = Kind(Type.CHAR, (False, True), may_be_blank=True)
    return spelt(
        '"" if {0} <= {2} <= {1} else "Wrong number of arguments."', kind, least, most, count
    )


@spells("exist")
def _exist(call: Call) -> Code | None:
    scope, given = call.scope, call.arguments[0]
    name = given.literal if isinstance(given.literal, str) else ""
    if call.node in scope.flow.at:
        variable = scope.flow.at[call.node]
        if variable.is_parameter or variable.may_be_unset:
            return nargin.is_given(scope, name)
        return Code("True", LOGICAL)
    if call.words[1:] == ["var"]:
        return Code("False", LOGICAL) if name else None
    if name and scope.codebase.is_function(name, scope.routine):
        return number(2)
    return Code("False", LOGICAL) if name.lower().startswith("octave_") else None


@spells(
    "nothing to do, clc, clear, clearvars, format, more, echo, pause, beep, addpath, rmpath, pkg",
    "nargoutchk, dbstop, diary, home, fflush, mlock, munlock, sound, soundsc, lastwarn, spparms",
)
def _nothing(call: Call) -> Code | None:
    if call.name == "nargoutchk" and call.nargout:  # the old form, which gives a message
        return Code('""', Kind(Type.CHAR, (False, True), may_be_blank=True))
    return statement() if call.nargout < 1 else None


@spells("which")
def _which(call: Call) -> Code | None:
    """Only in `isempty(which('name'))`, which asks whether there is such a function."""
    scope, name = call.scope, call.arguments[0].literal
    match scope.flow.parents.get(call.node) if call.node else None:
        case m.Apply(parts=(m.Name(name="isempty"), _)) if isinstance(name, str):
            is_there = scope.codebase.is_function(name, scope.routine) or has(name)
            return text(name if is_there else "") if name.isidentifier() else None
    return None


@spells("verLessThan")
def _is_older(call: Call) -> Code | None:
    """As dialect/supplied/pyport__verLessThan.m answers."""
    if not (version := call.arguments[1].word):
        return None
    return Code(str([*map(int, version.split("."))] > [24, 1, 0]), LOGICAL)


@spells("check with")
def _check_with(call: Call) -> Code:
    """A validator of `inputParser` gives false, or raises an error itself."""
    value = call.scope.spell(call.nodes[1])
    result = call.apply(call.nodes[0], [value])
    if result.kind == NOTHING:
        return result
    if result.kind.is_unknown:
        return called("ml.require", NOTHING, result)
    return statement(f"assert {forms.as_truth(result).text}")


@spells(
    "mustBePositive, mustBeNonnegative, mustBeNegative, mustBeNonpositive, mustBeNonzero",
    "mustBeInteger, mustBeFinite, mustBeReal, mustBeNonempty, mustBeNonNan, mustBeVector",
)
def _must_be(call: Call) -> Code:
    word = call.name.removeprefix("mustBe").lower()
    return spelt(f'ml.validateattributes({{0}}, [], ["{word}"])', NOTHING, call.arguments[0])


@spells("load variables")
def _load_variables(call: Call) -> Code:
    made = called("ml.load", UNKNOWN, *call.arguments)
    if len(call.arguments) == 2:
        return made._replace(is_natural=True)
    return several(made, *[item(is_natural=True)] * (len(call.arguments) - 1))


@spells("save variables")
def _save_variables(call: Call) -> Code:
    file, *rest = call.arguments
    values = (
        forms.as_matrix(own) if own.kind.is_number and own.kind.shape == (True, False) else own
        for own in rest[1::2]
    )
    entries = ", ".join(
        f"{name.text}: {value.text}" for name, value in zip(rest[::2], values, strict=True)
    )
    return called("ml.save", NOTHING, file, Code(f"{{{entries}}}"))
