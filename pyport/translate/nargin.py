"""`nargin`, in a port whose optional parameters default to None."""

import operator
from collections.abc import Iterable, Sequence

from ..syntax import m_tree as m
from .code import Code, Level
from .flow import expressions_of, nodes_in
from .kinds import INT, LOGICAL
from .scope import Scope

MOST_ARGUMENTS = 200  # that a test is expected to name
_TESTS = {
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"==": operator.eq, "~=": operator.ne},
}


def counts_passing(expr: m.Expr, most: int) -> list[int] | None:
    """For a test such as `nargin < 3`: the numbers of arguments up to `most` that pass it."""
    if not (isinstance(expr, m.Operation) and expr.operator in _TESTS):
        return None
    test = _TESTS[expr.operator]
    match expr.parts:
        case (m.Name(name="nargin"), m.Number(value=float(bound))):
            return [count for count in range(most + 1) if test(count, bound)]
        case (m.Number(value=float(bound)), m.Name(name="nargin")):
            return [count for count in range(most + 1) if test(bound, count)]
    return None


def test_in(scope: Scope, expr: m.Expr) -> Code | None:
    """`nargin < 2` is `k is None`, as long as nothing has been assigned to `k`."""
    names = [name for name in scope.parameters if name != "varargin"]
    most = len(names) + ("varargin" in scope.parameters)
    counts = counts_passing(expr, MOST_ARGUMENTS)
    if counts is None or any(map(scope.is_variable, expr.parts)):
        return None
    if most > len(names) and len({n in counts for n in range(most, MOST_ARGUMENTS + 1)}) > 1:
        return None  # it counts what is in varargin
    counts = [count for count in counts if scope.fewest_arguments <= count <= most]
    if not counts or len(counts) > most - scope.fewest_arguments:
        return Code(str(bool(counts)), LOGICAL)
    if counts[-1] - counts[0] >= len(counts):
        return None
    bounds = [(counts[0] - 1, True)] if counts[0] > scope.fewest_arguments else []
    bounds += [(counts[-1], False)] if counts[-1] < most else []
    if not all(_is_as_given(scope, scope.parameters[place]) for place, _ in bounds):
        return None
    tests = [is_given(scope, scope.parameters[place], wanted) for place, wanted in bounds]
    return Code(" and ".join(t.text for t in tests), LOGICAL, Level.AND) if tests[1:] else tests[0]


def is_given(scope: Scope, name: str, wanted: bool = True) -> Code:
    scope.tested[name] += 1
    own = scope.name_for(name)
    texts = [f"{own} is not None", f"{own} is None"]
    if name == "varargin":
        texts = [f"len({own}) > 0", f"len({own}) == 0"]
    return Code(texts[not wanted], LOGICAL, Level.COMPARISON, opposite=texts[wanted])


def _is_as_given(scope: Scope, name: str) -> bool:
    return not any(scope.moment.may_follow(write.moment) for write in scope.writes_to(name))


def count(scope: Scope) -> Code:
    scope.counts_arguments = True
    return Code("nargin", INT)


def fewest_in(body: Iterable[m.Node], parameters: Sequence[str]) -> int:
    """The fewest arguments that the code provides for."""
    fewest = most = len([name for name in parameters if name != "varargin"])
    for node in nodes_in(body):
        if isinstance(node, m.Clause) and _only_raises(node):
            continue
        for expr in (inner for outer in expressions_of(node) for inner in outer.walk()):
            if (counts := counts_passing(expr, most + 1)) is not None:
                edges = [n for n in range(most + 1) if (n in counts) != (n + 1 in counts)]
                is_equality = len(edges) == 2  # `nargin == 2` provides for 2, and not for 1
                fewest = min(fewest, edges[is_equality] if edges else most)
            match expr:
                case m.Apply(parts=(m.Name(name="narginchk" | "nargchk"), m.Number(value=n), *_)):
                    fewest = min(fewest, int(n or 0))
                case m.Apply(parts=(m.Name(name="exist"), m.Text(value=name), *_)):
                    fewest = min(fewest, parameters.index(name) if name in parameters else most)
        match node:
            case m.Compound(clauses=(m.Clause(heading=(m.Name(name="nargin"),)), *cases)):
                labels = (e for case in cases for label in case.heading for e in label.walk())
                fewest = min(
                    [fewest, *(int(e.value or 0) for e in labels if isinstance(e, m.Number))]
                )
    return fewest


def _only_raises(clause: m.Clause) -> bool:
    match clause.body:
        case (m.Evaluation(value=m.Apply(parts=(m.Name(name="error"), *_))),):
            return True
    return False
