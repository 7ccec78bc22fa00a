"""A function's body as lines of Python, one statement for each statement."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..syntax import m_tree as m
from . import copies, expressions, forms, variables
from .assignments import assignment
from .code import ITEM, Code, Untranslatable, item, plus, quoted, range_arguments, spelt
from .flow import Variable, cleared_by, places_of
from .kinds import BLANK, COLUMN, NOTHING, ROW, SCALAR, Kind, Type
from .scope import Scope

# A rule that does not expect some use of a builtin fails in one of these ways.
CANNOT = (Untranslatable, IndexError, KeyError, ValueError, TypeError, AssertionError, SyntaxError)


class Line(NamedTuple):
    text: str  # empty for a statement that is left out
    depth: int
    node: m.Node | None = None  # the statement that it stands for
    why: str = ""  # it is added, or left out


class Gap(NamedTuple):
    """A statement that could not be translated."""

    line: int
    reason: str

    @classmethod
    def of(cls, line: int, error: Exception, unexplained: str) -> "Gap":
        return cls(line, str(error) if isinstance(error, Untranslatable) else unexplained)

    @property
    def raising(self) -> str:
        return f"raise NotImplementedError({quoted(f'pyport cannot translate {self.reason}')})"


@dataclass
class Writer:
    scope: Scope
    returning: Callable[[], str]
    lines: list[Line] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    _truth: float | None = None  # of the last condition, if the kinds settle it

    def write(self, body: Iterable[m.Node], depth: int, is_top: bool = False) -> None:
        for node in body:
            if is_top:
                self._start_variables(node, depth)
            self.scope.statement = node
            if isinstance(node, m.Compound):
                self._compound(node, depth)
            elif not isinstance(node, m.Definition):
                self._simple(node, depth)

    def _start_variables(self, node: m.Node, depth: int) -> None:
        """Ahead of the statement that first assigns a part of them."""
        for variable in self.scope.blank_starts.get(node, ()):
            self.scope.statement = node
            start = start_of(self.scope, variable)
            self.lines.append(
                Line(f"{self.scope.name_of(variable)} = {start}", depth, why="its parts follow")
            )

    def _block(self, body: Iterable[m.Node], depth: int, first: Sequence[Line] = ()) -> None:
        start = len(self.lines)
        self.lines += first
        self.write(body, depth)
        if not any(line.text for line in self.lines[start:]):
            self.lines.append(Line("pass", depth))

    def _attempt(self, node: m.Node, spell: Callable[[], list[str]]) -> list[str] | Gap:
        self.scope.statement, self.scope.partial_gaps = node, []
        try:
            texts = spell()
        except CANNOT as error:
            self.gaps.append(gap := Gap.of(node.line, error, "this form of statement"))
            return gap
        self.gaps += [Gap(node.line, str(error)) for error in self.scope.partial_gaps[:1]]
        return texts

    def _simple(self, node: m.Node, depth: int) -> None:
        texts = self._attempt(node, lambda: self._texts_of(node))
        if isinstance(texts, Gap):
            self.lines.append(Line(texts.raising, depth, node))
            return
        first, *rest = texts
        is_left_out = not first and isinstance(node, m.Evaluation) and node.value.start >= 0
        self.lines.append(Line(first, depth, node, "Python needs none" if is_left_out else ""))
        self.lines += (Line(text, depth, why="its form here") for text in rest if text)
        if isinstance(node, m.Assignment) and node.prints:
            self._echo(node, depth)

    def _echo(self, node: m.Assignment, depth: int) -> None:
        scope = self.scope
        for root in (m.steps_of(place)[0] for place in places_of(node)):
            if isinstance(root, m.Name) and root in scope.flow.at:
                shown = expressions.read(scope, scope.flow.at[root])
                text = f"print({quoted(f'{root.name} =')}, {shown.text})"
                self.lines.append(Line(text, depth, why="it has no semicolon"))

    def _texts_of(self, node: m.Node) -> list[str]:
        scope = self.scope
        match node:
            case m.Assignment():
                return assignment(scope, node)
            case m.Jump(keyword="return"):
                return [self.returning()]
            case m.Jump(keyword="break" | "continue"):
                return [node.keyword if scope.moment.loops else self.returning()]
            case m.Storage():
                return [""]
        assert isinstance(node, m.Evaluation)
        if names := cleared_by(node):
            used = (scope.flow.at[name] for name in names)
            starts = [(own, start_of(scope, own)) for own in used if own.writes[1:]]
            return [f"{scope.name_of(own)} = {start}" for own, start in starts] or [""]
        code = scope.spell(node.value, 0)
        if code.results:
            code = forms.first_of(code)
        if code.kind == NOTHING or not node.prints:
            return ["" if code.text.isidentifier() else code.text]
        return [f"print({code.text})"]

    def _compound(self, node: m.Compound, depth: int) -> None:
        if node.keyword == "switch":
            return self._switch(node, depth)
        gaps = len(self.gaps)
        is_dead = self.scope.is_dead
        for clause in node.clauses:
            if clause.keyword == "catch" and len(self.gaps) > gaps:
                self._let_gaps_through(depth)
            self._truth = None
            self._clause(clause, depth, lambda own=clause: self._heading(own))  # type: ignore[misc]
        self.scope.is_dead = is_dead
        if node.keyword == "try" and not node.clauses[1:]:
            if len(self.gaps) > gaps:
                self._let_gaps_through(depth)
            self.lines += [Line("except Exception:", depth), Line("pass", depth + 1)]

    def _let_gaps_through(self, depth: int) -> None:
        self.lines += [Line("except NotImplementedError:", depth), Line("raise", depth + 1)]

    def _clause(self, clause: m.Clause, depth: int, heading: Callable[[], list[str]]) -> None:
        texts = self._attempt(clause, heading)
        if isinstance(texts, Gap):
            first = [Line(texts.raising, depth + 1)]
            texts = [_OPEN_HEADINGS.get(clause.keyword, "if ...:")]
        else:
            first = [Line(text, depth + 1, why="its form here") for text in texts[1:]]
        self.lines.append(Line(texts[0], depth, clause))
        was_dead, truth = self.scope.is_dead, self._truth
        self.scope.is_dead |= truth == 0
        self._block(clause.body, depth + 1, first)
        self.scope.is_dead = was_dead or truth == 1  # for the clauses that follow

    def _heading(self, clause: m.Clause) -> list[str]:
        scope, word = self.scope, clause.keyword
        if word in ("if", "elseif", "while"):
            condition = forms.as_truth(scope.spell(clause.heading[0]))
            self._truth = condition.number if word != "while" else None
            return [f"{word.replace('elseif', 'elif')} {condition.text}:"]
        if word in ("for", "parfor"):
            return _loop(scope, *clause.heading[:2])
        if word == "catch":
            for name in clause.heading:
                variables.widen(scope, variable := scope.flow.at[name], _ERROR)
                if variable.reads:
                    return [f"except Exception as {scope.name_of(variable)}:"]
            return ["except Exception:"]
        if word not in ("else", "try"):
            raise Untranslatable(word)
        return [f"{word}:"]

    def _switch(self, node: m.Compound, depth: int) -> None:
        head, *cases = node.clauses
        subject = self._attempt(head, lambda: [_subject(self.scope, head.heading[0]).text])
        if isinstance(subject, Gap):
            self.lines.append(Line(subject.raising, depth))
            subject = ["..."]
        self.lines.append(Line(f"match {subject[0]}:" if cases else "", depth, head))
        for case in cases:
            self._truth = None
            self._clause(case, depth + 1, lambda own=case: [_case(self.scope, own)])  # type: ignore[misc]


_ERROR = Kind(Type.OBJECT, class_name="MException")
_OPEN_HEADINGS = {
    **{"elseif": "elif ...:", "while": "while ...:", "case": "case _ if ...:"},
    **dict.fromkeys(["for", "parfor"], "for _ in [...]:"),
}


def start_of(scope: Scope, variable: Variable) -> str:
    """For a variable that is not yet set."""
    variable.may_grow = True
    kind = variable.kind or BLANK
    steps = (m.steps_of(write.place)[1:2] for write in variable.writes)
    are_fields = [isinstance(step, m.Field) for first in steps for step in first]
    if not are_fields:
        return "None"
    if all(are_fields) and not kind.rank:
        return "{}"
    kind = variables.widen(scope, variable, BLANK)
    return "[]" if variable.is_list else forms.blank(kind).text


def _subject(scope: Scope, expr: m.Expr) -> Code:
    code = scope.spell(expr)
    return code if code.kind.is_text or not code.kind.rank else forms.as_scalar(code)


def _case(scope: Scope, clause: m.Clause) -> str:
    if not clause.heading:
        return "case _:"
    label = scope.spell(clause.heading[0])
    labels = label.items if label.kind.type is Type.CELL else (label,)
    # `case True` would test for identity.
    texts = [{"True": "1", "False": "0"}.get(own.text, own.text) for own in labels or ()]
    are_literals = (
        own.literal is not None or own.text in ("True", "False") for own in labels or ()
    )
    if labels and all(are_literals):
        return f"case {' | '.join(dict.fromkeys(texts))}:"
    template = "{0} in {1}" if label.kind.type is Type.CELL else "ml.isequal({0}, {1})"
    return f"case subject_ if {spelt(template, label.kind, Code('subject_'), label).text}:"


def _loop(scope: Scope, place: m.Expr, expr: m.Expr) -> list[str]:
    if not isinstance(place, m.Name):
        raise Untranslatable("a loop over a part of a variable")
    variable, values = scope.flow.at[place], scope.spell(expr)
    is_zero_based = variable.is_zero_based and values.kind.type is Type.INT
    shifted = plus(values, -1) if is_zero_based else values
    passes, each = _passes(copies.kept_apart(scope, shifted, Variable("")))
    is_range = bool(shifted.span) and shifted.kind.type is Type.INT
    if shifted.span and is_range:
        passes = f"range({range_arguments(shifted.span).text})"
    own = item(each, is_zero_based)._replace(
        is_count=is_range or values.is_count,
        sources=frozenset() if is_range else values.sources,
        shares=values.shares if each.rank or not each.is_number else frozenset(),
    )
    scope.loop_values[variable].append(values)
    value, name = variables.defined(scope, variable, own).text, scope.name_of(variable)
    heading = f"for {name} in {passes}:"
    return [heading] if value == ITEM else [heading, f"{name} = {value.replace(ITEM, name)}"]


def _passes(values: Code) -> tuple[str, Kind]:
    """MATLAB goes through the columns."""
    values = forms.full(values)
    kind = values.kind._replace(constant=None)
    if kind.is_unknown:
        return values.text, Kind()
    if kind.shape in (SCALAR, COLUMN) and kind.type is not Type.CHAR:
        if kind.may_be_blank and not kind.rank:
            return f"np.atleast_1d({values.text})", kind.with_shape(SCALAR)
        return f"[{values.text}]", kind
    if kind.type is Type.CELL:
        template = "[[item_] for item_ in {0}]" if kind.shape == ROW else "map(list, {0}.T)"
        return spelt(template, kind, values).text, kind.with_shape(COLUMN)
    if kind.rank < 2:
        return values.as_list or values.text, kind.with_shape(SCALAR)
    if kind.is_number and kind.rank == 2:
        if kind.taken <= {ROW, SCALAR}:
            return forms.reshaped(values, ROW).text, kind.with_shape(SCALAR)
        return spelt("{0}.T", kind, values).text, kind.with_shape(COLUMN)
    raise Untranslatable("a loop over this kind of array")
