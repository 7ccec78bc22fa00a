"""Guard what Octave answers otherwise about a caught error: its class, identifier and message."""

from ..syntax.edits import Edits
from ..syntax.m_source import MSource
from ..syntax.m_tree import Apply, Field, Name
from ..syntax.source import Kind
from .calls import PREFIX
from .catalogue import having
from .showing import is_only_shown

_REPORT = having("prints", "raises")
_ASK_THE_CLASS = {"isa", "class", "isstruct", "isobject", "isfield", "isprop"}


def edit(source: MSource, edits: Edits) -> None:
    """The guards look at the value, so a name that is also used for something else does no harm."""
    for use in source.uses:  # in MATLAB, warning('') forgets the last warning
        is_empty = [getattr(given, "value", None) for given in use.arguments] == [""]
        if use.name.name == "warning" and is_empty:
            edits.replace(use.name.start, use.name.end, "lastwarn")
    errors = source.caught.union(*(s.roots for s in source.statements if "MException" in s.calls))
    # Octave leaves many of its own errors without an identifier, as error('text') does in both.
    names_matlabs = any(text.startswith("MATLAB:") for text in source.texts)
    doubts = {"identifier": "MATLAB identifier" if names_matlabs else "identifier"}
    for statement in (s for s in source.statements if not is_only_shown(s)):
        is_reported = statement.kind is Kind.CALL and statement.calls & _REPORT
        own = doubts if is_reported else doubts | {"message": "message"}
        for expr in statement.walk():
            match expr:
                case Field(parts=(Name(name=name) as error,), name=field) if field in own:
                    if source.is_variable(name, statement.scope) and not name.startswith(PREFIX):
                        edits.wrap(error, "pyport__caught(", f", '{own[field]}')")
                case Apply(parts=(Name(name=asks), Name(name=name) as error, *rest)):
                    may_be_one = name in errors or "MException" in (
                        getattr(r, "value", "") for r in rest
                    )
                    if may_be_one and asks in _ASK_THE_CLASS & statement.calls:
                        edits.wrap(error, "pyport__caught(", ", 'class')")
