"""Tell a count from an index. Either may be lower by 1 in Python, but only an index rightly so."""

from collections.abc import Sequence

from ..syntax.m_source import MSource, MStatement
from ..syntax.m_tree import Apply, Name, Number, Operation, names_in

_COUNTING = ("sum", "nnz", "numel", "length", "size", "height", "width")


def is_a_count(name: str, sources: Sequence[MSource]) -> bool:
    """It is only counted up from 0, or is a sum or a size; and it is never a subscript."""
    own = [s for m in sources for s in m.statements if any(t.name == name for t in s.targets)]
    counting = [statement for statement in own if not _is_zero(statement)]
    starts_at_zero = len(counting) < len(own)
    return (
        bool(counting)
        and all(_is_a_total(s) or (starts_at_zero and _adds_to_itself(s)) for s in counting)
        and not any(_is_a_subscript(name, source) for source in sources)
    )


def _is_zero(statement: MStatement) -> bool:
    value = statement.value
    return "zeros" in statement.calls or (isinstance(value, Number) and value.value == 0)


def _is_a_total(statement: MStatement) -> bool:
    match statement.value:
        case Apply(parts=(Name(name=name), *_)):
            return name in _COUNTING and name in statement.calls
    return False


def _adds_to_itself(statement: MStatement) -> bool:
    is_a_sum = isinstance(statement.value, Operation) and statement.value.operator == "+"
    return (is_a_sum or "+=" in statement.text) and statement.roots <= statement.reads


def _is_a_subscript(name: str, source: MSource) -> bool:
    calls = {use.whole for use in source.uses}
    wholes = (expr for s in source.statements for expr in (*s.places, *s.expressions))
    subscripted = (e for whole in wholes for e in whole.walk() if isinstance(e, Apply))
    return any(
        name in names_in(part) for e in subscripted if e not in calls for part in e.parts[1:]
    )
