"""Bring what was inferred of an expression together with what was seen of it.

Inference says which shapes a value can have, whatever the inputs' values, and so it has the last
word. Where it cannot know, as for a field or the result of a handle, what was seen decides.
"""

from . import forms
from .code import Code, called
from .kinds import MATRIX, Kind, Type, broadcast, join, rank_of


def reconciled(code: Code, seen: Kind | None, is_careful: bool = False) -> Code:
    if code.is_spread:
        return code.of(_as_seen(code.kind, seen)) if seen else code
    if code.is_natural or code.kind.type is Type.UNKNOWN:
        own = code.kind
        kind = _as_seen(own, seen) if seen else own
        if is_careful and kind.is_number and own.is_number:
            kind = join(kind, own)
        if is_careful and kind.is_number and kind.rank == 1 and kind.lies_either_way:
            return called("ml.as_matrix", kind._replace(shape=MATRIX), code, vector='"row"')
        return forms.received(code._replace(kind=kind, is_natural=False))
    return code.of(_refined(code.kind, seen)) if seen else code


def _as_seen(inferred: Kind, seen: Kind) -> Kind:
    """Only inference knows what lies within."""
    if seen.type is not inferred.type:
        return seen
    return seen._replace(fields=inferred.fields, item=inferred.item)


def _refined(kind: Kind, seen: Kind) -> Kind:
    if seen.is_unknown or kind.is_unknown:
        return kind._replace(may_be_blank=kind.may_be_blank or seen.may_be_blank)
    shape = kind.shape
    if kind.type is Type.CHAR and kind.rank < 2 and seen.rank < 2:
        shape = broadcast(shape, seen.shape)
    elif kind.rank == seen.rank == 1 and shape not in seen.shapes and any(map(any, seen.shapes)):
        shape = seen.shape  # a row and a column have one form
    return kind._replace(
        type=Type.COMPLEX if kind.is_number and seen.type is Type.COMPLEX else kind.type,
        shape=shape,
        shapes=frozenset(own for own in seen.shapes if rank_of(own) <= kind.rank),
        may_be_blank=seen.may_be_blank
        or ((kind.may_be_blank if kind.rank else seen.rank > 0) and kind.rank != 1),
        was_whole=seen.was_whole,
    )
