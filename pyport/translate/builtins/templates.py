"""Spell a builtin by its first entry in spellings.toml that fits. That file has the key."""

import re
from functools import cache
from typing import NamedTuple

from ...dialect import catalogue
from .. import forms
from ..code import Code, filled, item, listed, plus, several, spelt
from ..kinds import (
    CELL,
    COLUMN,
    MATRIX,
    NOTHING,
    ROW,
    SCALAR,
    STRUCT,
    TEXT,
    TEXTS,
    UNKNOWN,
    Kind,
    Shape,
    Sparsity,
    Type,
)
from ..operators import aligned, promoted
from .call import Call

_SHAPES = {"scalar": SCALAR, "row": ROW, "column": COLUMN, "matrix": MATRIX, "sparse": MATRIX}
_TYPES = {"logical": Type.LOGICAL, "int": Type.INT, "index": Type.INT, "whole": Type.WHOLE}
_KINDS = {"text": TEXT, "texts": TEXTS, "cell": CELL, "struct": STRUCT, "nothing": NOTHING}
_KINDS |= {"string": Kind(Type.STRING), "map": Kind(Type.MAP), "table": Kind(Type.TABLE)}
_CONTAINERS = {"cell": Type.CELL, "struct": Type.STRUCT, "map": Type.MAP, "table": Type.TABLE}
_CONTAINERS |= {"handle": Type.HANDLE, "time": Type.TIME, "categorical": Type.CATEGORICAL}
_LESS_ONE = re.compile(r"(?:(?<=[(=])|(?<=, ))\{(\d)\} - 1(?=[,)])")


class Entry(NamedTuple):
    takes: list[str]
    gives: list[list[str]]
    template: str


@cache
def _entries(name: str) -> list[Entry]:
    found = []
    for line in catalogue.spellings().get(name, ()):
        signature, template = line.split(": ", 1)
        takes, gives = signature.split("->")
        results = [result.split() for result in gives.split(",")]
        found.append(
            Entry(takes.replace(",", " ").split(), results, template.replace("NAME", name))
        )
    return found


def from_templates(call: Call) -> Code | None:
    for entry in _entries(call.name):
        if len(entry.gives) >= call.nargout and (parts := _fitted(entry, call)) is not None:
            arrays = [at for at, form in enumerate(entry.takes) if form == "array"]
            broadcast, shape = aligned([parts[at] for at in arrays], call.seen)
            for at, part in zip(arrays, broadcast, strict=True):
                parts[at] = part
            shape = shape if arrays else parts[0].kind.shape if parts else SCALAR
            results = [_result(words, parts, shape) for words in entry.gives]
            made = _spelt(entry.template, results[0].kind if not results[1:] else UNKNOWN, parts)
            return several(made, *results) if results[1:] else filled(results[0], made)
    return None


def _spelt(template: str, kind: Kind, parts: list[Code]) -> Code:
    """An argument `{1} - 1` is worked out, so that it reads `axis=1` and not `axis=2 - 1`."""
    parts = list(parts)

    def from_zero(slot: re.Match[str]) -> str:
        parts.append(plus(parts[int(slot[1])], -1))
        return f"{{{len(parts) - 1}}}"

    template = _LESS_ONE.sub(from_zero, template)
    return spelt(template, kind, *parts)


def _fitted(entry: Entry, call: Call) -> list[Code] | None:
    given, takes = list(call.arguments), entry.takes
    has_rest = takes[-1:] == ["..."]
    count = len(takes) - has_rest
    if len(given) < count or (len(given) > count and not has_rest):
        return None
    if not all(_fits(code, form) for code, form in zip(given[:count], takes, strict=False)):
        return None
    parts = [_in_form(code, form) for code, form in zip(given[:count], takes, strict=False)]
    return [*parts, listed(map(forms.natural, given[count:]))] if has_rest else parts


def _fits(code: Code, form: str) -> bool:
    kind = code.kind
    if code.is_spread:
        return False
    if form[0] == "'":
        return code.word == form.strip("'").lower()
    if form.lstrip("-").isdigit():
        return code.number == int(form)
    if form in _CONTAINERS:
        return kind.type is _CONTAINERS[form] or (
            kind.type is Type.UNKNOWN and form in ("cell", "struct")
        )
    is_numeric = kind.is_number or kind.is_unknown or (kind.type is Type.CHAR and code.word is None)
    return {
        "[]": kind.type is Type.BLANK,
        "any": True,
        "value": True,
        "text": kind.is_text or kind.is_unknown,
        "texts": kind.is_list,
        "scalar": kind.is_number and not kind.rank,
        "real": kind.is_number and kind.type is not Type.COMPLEX,
        "int": is_numeric and (not kind.rank or kind.is_always_scalar),
        "vector": is_numeric and kind.is_always_vector,
        "thin": is_numeric and kind.rank == 2 and kind.is_thin,
        "sparse": kind.is_sparse,
    }.get(form, is_numeric)


def _in_form(code: Code, form: str) -> Code:
    match form:
        case "int":
            return forms.as_int(code)
        case "ints":
            return forms.as_ints(code)
        case "array" | "real":
            return forms.dense(code)
        case "vector" | "flat":
            return forms.flat(forms.dense(code))
        case "matrix" | "thin":
            return forms.as_matrix(forms.as_plane(forms.dense(code)))
        case "value":
            return forms.natural(code)
    return code


def _result(words: list[str], parts: list[Code], shape: Shape) -> Code:
    own, lying = words[0], words[-1]
    if own == "seen":
        return item(is_natural=True)
    if lying.startswith("like"):
        model = parts[int(lying[4:] or 0)].kind
        if model.is_unknown and not model.rank and not any(shape):
            return item(is_natural=True)
        shape = model.shape if lying[4:] else shape
    shape = _SHAPES.get(lying, shape)
    if own in _KINDS:
        return item(_KINDS[own].with_shape(shape) if words[1:] else _KINDS[own])
    numbers = [part for part in parts if part.kind.is_number] or [item()]
    if own == "same":
        kind = (
            parts[0]
            .kind.with_shape(shape)
            ._replace(constant=None, may_be_blank=parts[0].kind.may_be_blank)
        )
    else:
        kind = promoted(numbers, shape, Type.COMPLEX if own == "complex" else Type.DOUBLE)
        kind = kind.with_type(_TYPES.get(own, Type.DOUBLE if own == "real" else kind.type))
    if lying == "sparse":
        kind = kind._replace(sparsity=Sparsity.SPARSE)
    return item(kind, is_zero_based=own == "index")
