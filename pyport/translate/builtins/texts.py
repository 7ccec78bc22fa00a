"""Builtins that make, compare and print text."""

import re
from collections.abc import Sequence

from ...syntax import m_tree as m
from .. import forms
from ..code import Code, Level, called, listed, number, quoted, spelt, statement, text
from ..kinds import LOGICAL, NOTHING, ROW, SCALAR, TEXT, Kind, Type, broadcast
from .call import Call, spells

_CONVERSION = re.compile(r"%(\d*(?:\.\d+)?)([dsifeg])")
_ESCAPES = {"\\n": "\n", "\\t": "\t", "\\\\": "\\", "%%": "%"}


def formatted(given: Sequence[Code], is_only_shown: bool = False) -> Code:
    """What `sprintf` gives: an f-string where that is the same, but for the spelling of NaN."""
    pattern, *values = given
    own = (
        _f_string(pattern.literal, values, is_only_shown)
        if isinstance(pattern.literal, str)
        else None
    )
    return own or called("ml.sprintf", TEXT, *map(forms.full, given))


def _f_string(pattern: str, values: Sequence[Code], is_only_shown: bool) -> Code | None:
    first, *rest = _CONVERSION.split(pattern.replace("%%", "\0"))
    pieces = [first, *rest[2::3]]
    if len(pieces) != len(values) + 1 or re.search(r"%|\\[^nt\\]", "".join(pieces)):
        return None
    pieces = [
        re.sub(r"\\.", lambda found: _ESCAPES[found[0]], own).replace("\0", "%") for own in pieces
    ]
    words = [value.literal for value in values if isinstance(value.literal, str)]
    if len(words) == len(values) and not any(rest[::3]) and set(rest[1::3]) <= {"s"}:
        return text("".join(a + b for a, b in zip(pieces, [*words, ""], strict=True))).of(TEXT)
    fields = [
        _field(*own, is_only_shown) for own in zip(values, rest[::3], rest[1::3], strict=True)
    ]
    if not all(fields) or not "".join(pieces).replace("\n", "").replace("\t", "").isprintable():
        return None
    escaped = [
        own.translate({ord("{"): "{{", ord("}"): "}}", 92: "\\\\", 34: '\\"', 10: "\\n", 9: "\\t"})
        for own in pieces
    ]
    return Code(
        'f"' + "".join(a + b for a, b in zip(escaped, [*fields, ""], strict=True)) + '"', TEXT
    )


def _field(value: Code, width: str, letter: str, is_only_shown: bool) -> str:
    kind = value.kind
    if value.is_spread or kind.may_be_blank or re.search(r"[\\'#{}\0]|lambda", value.text):
        return ""
    own = value.at(Level.OR).replace('"', "'")
    if kind.is_text and letter == "s" and not width:
        return f"{{{own}}}"
    if kind.rank or not Type.INT <= kind.type <= Type.DOUBLE:
        return ""
    if letter in "di" and kind.type is Type.INT and "." not in width:
        return f"{{{own}:{width}}}" if width else f"{{{own}}}"
    return f"{{{own}:{width}{letter}}}" if letter in "feg" and is_only_shown else ""


@spells("sprintf")
def _sprintf(call: Call) -> Code:
    return formatted(call.arguments)


@spells("fprintf, printf")
def _fprintf(call: Call) -> Code:
    given = list(call.arguments)
    if given[0].kind.is_number and given[1:]:
        file = given.pop(0)
        if file.number not in (1, 2):
            return called("ml.fprintf", NOTHING, file, *map(forms.full, given))
    own = formatted(given, is_only_shown=True)
    if isinstance(own.literal, str) and own.literal.endswith("\n"):
        return statement(f"print({quoted(own.literal[:-1]) if own.literal[:-1] else ''})")
    if own.text.startswith('f"') and re.search(r'(?<!\\)(\\\\)*\\n"$', own.text):
        return statement(f'print({own.text[:-3]}")')
    if own.text.startswith("ml.sprintf("):
        return called("ml.fprintf", NOTHING, number(1), *map(forms.full, given))
    return statement(f'print({own.text}, end="")')


@spells("disp, display")
def _disp(call: Call) -> Code:
    return called("print", NOTHING, *call.arguments)


def _message(given: Sequence[Code]) -> tuple[Code | None, Code]:
    """The identifier and the text. A lone argument is no format."""
    first = given[0].literal
    has_identifier = (
        given[1:] and isinstance(first, str) and re.fullmatch(r"[\w-]+(:[\w-]+)+", first)
    )
    if has_identifier:
        return given[0], formatted(given[1:], is_only_shown=True)
    return None, formatted(given, is_only_shown=True) if given[1:] or given[0].is_spread else given[
        0
    ]


def _error_from(given: Sequence[Code]) -> Code:
    identifier, message = _message(given)
    kind = Kind(Type.OBJECT, class_name="MException")
    return (
        called("ml.Error", kind, message, identifier)
        if identifier
        else called("ValueError", kind, message)
    )


@spells("error")
def _error(call: Call) -> Code:
    first = call.arguments[0]
    is_joined = any(isinstance(node, m.Brackets) for node in call.nodes)
    is_written_out = is_joined or re.match(r'[rf]?"[^"]', first.text)
    if len(call.arguments) == 1 and not (first.kind.is_text and is_written_out):
        return called("ml.error", NOTHING, first)  # which does nothing for an empty message
    return statement(f"raise {_error_from(call.arguments).text}")


@spells("MException")
def _exception(call: Call) -> Code:
    return _error_from(call.arguments)


@spells("throw, rethrow, throwAsCaller")
def _throw(call: Call) -> Code:
    return statement(f"raise {call.arguments[0].text}")


@spells("assert")
def _assert(call: Call) -> Code:
    condition, *rest = call.arguments
    if rest and not rest[0].kind.is_text:  # Octave's, which compares two values
        return called("ml.assert_close", NOTHING, *map(forms.natural, call.arguments))
    parts = [forms.as_truth(condition), *([_message(rest)[1]] if rest else [])]
    return statement(f"assert {listed(parts).text}")


@spells("warning")
def _warning(call: Call) -> Code | None:
    if (
        not call.arguments
        or call.arguments[0].word in ("on", "off", "query", "error")
        or not call.arguments[0].kind.is_text
    ):
        return Code("{}", Kind(Type.STRUCT)) if call.nargout else statement()
    return called("ml.warning", NOTHING, _message(call.arguments)[1])


@spells("strcmp, strcmpi, strncmp, strncmpi")
def _strcmp(call: Call) -> Code:
    a, b, *count = call.arguments
    are_plain = all(own.kind.is_text and not own.kind.may_be_blank for own in (a, b))
    if are_plain and not count:
        sides = [
            own
            if call.name == "strcmp"
            else text(own.word)
            if own.word is not None
            else spelt("{0}.lower()", TEXT, own)
            for own in (a, b)
        ]
        if call.name == "strcmp" or not call.scope.is_careful:
            same = spelt("{0} == {1}", LOGICAL, *sides)
            return same._replace(opposite=spelt("{0} != {1}", LOGICAL, *sides).text)
    shapes = (
        own.kind.shape if own.kind.is_list or own.kind.type is Type.CELL else SCALAR
        for own in (a, b)
    )
    keywords = {"count": forms.as_int(count[0]).text} if count else {}
    keywords |= {"any_case": "True"} if call.name.endswith("i") else {}
    return called("ml.strcmp", LOGICAL.with_shape(broadcast(*shapes)), a, b, **keywords)


@spells("num2str, int2str")
def _num2str(call: Call) -> Code:
    x, *rest = call.arguments
    if x.kind.is_text:
        return x
    if x.kind.type is Type.INT and not (x.kind.rank or rest):
        return called("str", TEXT, x)
    x = called("ml.round", x.kind, x) if call.name == "int2str" else x
    rest = [own if own.kind.is_text else forms.as_int(own) for own in rest]
    is_several = x.kind.rank and x.kind.shape != ROW and not x.kind.is_always_scalar
    if is_several:
        return called("ml.num2str", Kind(Type.CHAR, (True, True)), forms.as_matrix(x), *rest)
    return called("ml.num2str", TEXT, x, *rest)


@spells("strvcat")
def _strvcat(call: Call) -> Code:
    given = map(forms.natural, call.arguments)
    return called("ml.strvcat", Kind(), *given)._replace(is_natural=True)


@spells("char, setstr, str2mat")
def _char(call: Call) -> Code:
    x, *rest = call.arguments
    if x.kind.is_text and not rest:
        return x.of(TEXT if x.kind.type is Type.STRING else x.kind)
    if isinstance(x.literal, int | float):
        return text(chr(int(x.literal)))
    if x.kind.is_number and not (x.kind.rank or rest):
        return called("chr", Kind(Type.CHAR), forms.with_type(x, Kind(Type.INT)))
    made = called("ml.char", TEXT if x.kind.is_number and x.kind.rank < 2 else Kind(), x, *rest)
    return made._replace(is_natural=made.kind.is_unknown)
