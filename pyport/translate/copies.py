"""MATLAB's assignment copies, and Python's does not. Copy only where a change would show."""

from . import forms
from .code import Code, called, spelt
from .flow import ANY, Moment, Path, Variable
from .kinds import Kind, Type
from .scope import Scope


def _lies_within(inner: Path, outer: Path) -> bool:
    pairs = zip(inner, outer, strict=False)
    return len(inner) >= len(outer) and all(a == b or ANY in (a, b) for a, b in pairs)


def _changes_within(variable: Variable, path: Path, after: Moment | None = None) -> list[Path]:
    """The parts at or below a path that are changed in place, counted from there."""
    return [
        own[len(path) :]
        for own, moment in variable.changes
        if _lies_within(own, path) and (not after or variable.storage or moment.may_follow(after))
    ]


def kept_apart(scope: Scope, value: Code, variable: Variable, path: Path = ()) -> Code:
    """A value that is about to become the part of a variable at this path."""
    others = [(own, place) for own, place in value.shares if own is not variable or place != path]
    is_immutable = value.kind.is_text or (value.kind.is_number and not value.kind.rank)
    if not others or is_immutable or is_reference(scope, value.kind):
        return value
    changes = _changes_within(variable, path)
    if value.is_new_container:
        changes = [own for own in changes if own]
    for own, place in others:
        changes += _changes_within(own, place, scope.moment)
        changes += (
            [(ANY,)]
            if own.storage == "global" and own.name in scope.codebase.changed_globals
            else []
        )
    if variable.storage == "global" and variable.name in scope.codebase.changed_globals:
        changes.append((ANY,))
    if not changes:
        variable.is_shared = True
        return value
    return copied(value, is_deep=any(changes) or value.is_new_container)


def copied(value: Code, is_deep: bool) -> Code:
    kind = value.kind
    is_array = kind.is_number and kind.rank
    is_flat = (kind.type, kind.rank) in ((Type.STRUCT, 0), (Type.CELL, 1)) and not is_deep
    if is_array or kind.type is Type.TABLE or (is_flat and not kind.may_be_blank):
        return spelt("{0}.copy()", kind, value)
    return called("ml.copy", kind, value)


def for_own_use(scope: Scope, argument: Code, variable: Variable) -> Code:
    """An argument is the caller's, and stays as it was."""
    kind, changes = argument.kind, _changes_within(variable, ())
    if not (changes and argument.shares) or is_reference(scope, kind):
        variable.is_shared |= bool(argument.shares)
        return argument
    if kind.type is Type.DOUBLE and kind.rank and not kind.is_sparse:
        # A caller may pass integers, which would cut off what is assigned.
        return spelt(f"{{0}}.astype({forms.dtype_of(kind)})", kind, argument)
    return copied(argument, is_deep=any(changes))


def is_reference(scope: Scope, kind: Kind) -> bool:
    """In MATLAB too, all who hold it see its changes."""
    is_handle = kind.type is Type.OBJECT and scope.codebase.is_handle_class(kind.class_name)
    return is_handle or kind.type in (Type.MAP, Type.HANDLE)
