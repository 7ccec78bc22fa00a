"""Guard what Octave answers otherwise about a caught error: its class and its identifier."""

from ..syntax.edits import Edits
from ..syntax.m_source import MSource
from ..syntax.m_tree import Apply, Field, Name
from .operators import is_only_shown

_ASK_THE_CLASS = {"isa", "class", "isstruct", "isobject", "isfield", "isprop"}


def edit(source: MSource, edits: Edits) -> None:
    """The guards look at the value, so a name that is also used for something else does no harm."""
    errors = source.caught.union(*(s.roots for s in source.statements if "MException" in s.calls))
    if not errors:
        return
    # Octave leaves many of its own errors without an identifier, as error('text') does in both.
    names_matlabs = any(text.startswith("MATLAB:") for text in source.texts)
    doubt = "MATLAB identifier" if names_matlabs else "identifier"
    for statement in (s for s in source.statements if s.reads & errors and not is_only_shown(s)):
        known = {name for name in errors if source.is_variable(name, statement.scope)}
        asking = _ASK_THE_CLASS & statement.calls
        for expr in statement.walk():
            match expr:
                case Field(parts=(Name(name=name),), name="identifier") if name in known:
                    edits.wrap(expr, "pyport__caught(", f", '{doubt}')")
                case Apply(parts=(Name(name=asks), Name(name=name) as error, *_)):
                    if asks in asking and name in known:
                        edits.wrap(error, "pyport__caught(", ", 'class')")
