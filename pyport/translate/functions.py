"""Draft one function: go through its statements until the kinds of its variables are settled."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..syntax import m_tree as m
from . import copies, counting, expressions, forms, nargin, variables
from .annotations import annotation
from .code import Code, called, plus, spelt
from .evidence import Routine
from .flow import Flow, Need, Variable, nodes_in, places_of
from .guessing import guessed
from .interface import Interface, Slot, function_name
from .kinds import BLANK, CELL, UNKNOWN, Type, join, join_all
from .lowering import Body, free_names_in, names_in
from .scope import WHOLE_FUNCTION, Codebase, Scope
from .statements import CANNOT, Gap, Line, Writer, start_of

MOST_PASSES = 8


@dataclass
class Brief:
    """What is asked of a draft."""

    routine: Routine
    body: Body
    interface: Interface  # with the kinds that were seen, and natural forms
    definition: m.Definition | None = None
    is_pinned: bool = True  # it must keep to that interface, since not all its callers are known
    fewest_arguments: int = 0  # in any known call
    careful_lines: frozenset[int] = frozenset()
    is_constructor: bool = False
    changes_in_place: bool = False  # its first argument, as a property's setter does
    nested: list["Brief"] = field(default_factory=list)

    @property
    def is_plain_script(self) -> bool:
        """One that takes inputs, or returns, is made a function."""
        jumps = (node for node in nodes_in(self.body.statements) if isinstance(node, m.Jump))
        returns = any(node.keyword == "return" for node in jumps)
        return not (self.definition or self.body.parameters or returns)


@dataclass
class Draft:
    brief: Brief
    interface: Interface
    parameters: list[str]  # as they stand in the `def`
    returns: str
    lines: list[Line]
    gaps: list[Gap]
    imports: set[tuple[str, str]] = field(default_factory=set)
    # The module's variables that it needs, with their first values.
    lasting: dict[str, str] = field(default_factory=dict)
    globals: set[str] = field(default_factory=set)
    zero_based: list[str] = field(default_factory=list)
    nested: list["Draft"] = field(default_factory=list)


def draft_of(brief: Brief, codebase: Codebase) -> Draft:
    try:
        draft = _translated(brief, codebase)
        _require_python(draft)
        return draft
    except CANNOT as error:  # outside any statement; it must not cost the other functions
        gap = Gap.of(brief.definition.line if brief.definition else 1, error, "this function")
        parameters, lines = ["*given: Any", "**options: Any"], [Line(gap.raising, 0)]
        return Draft(brief, brief.interface, parameters, "Any", lines, [gap])


def _require_python(draft: Draft) -> None:
    """Some mistakes show only in a whole function, and would stop the package's import."""

    def rows_of(own: Draft, depth: int) -> Iterator[str]:
        yield f"{' ' * depth}def f({', '.join(own.parameters)}):"
        yield from (f"{' ' * (depth + 1 + line.depth)}{line.text}" for line in own.lines)
        yield from (row for inner in own.nested for row in rows_of(inner, depth + 1))
        yield f"{' ' * (depth + 1)}pass"

    with warnings.catch_warnings(action="ignore"):
        compile("\n".join(rows_of(draft, 0)), "draft", "exec")


def _translated(brief: Brief, codebase: Codebase) -> Draft:
    drafter = _Drafter(brief, codebase)
    drafter.settle()
    # Now that it is known which variables are counted with, those start again as integers.
    if any(variable.need for variable in drafter.variables):
        for variable in drafter.variables:
            variable.kind, variable.may_grow = None, False
        drafter.settle()
    drafter.choose_forms()
    return drafter.draft()


def _lasting_in(brief: Brief, inherited: Mapping[str, Variable]) -> dict[str, Variable]:
    body = brief.body
    own = {*body.parameters, *body.outputs}
    found = {name: variable for name, variable in inherited.items() if name not in own}
    for node in nodes_in(body.statements):
        if isinstance(node, m.Storage):
            found |= {name: Variable(name, storage=node.keyword) for name in node.names}
    named = own | free_names_in(body.statements)
    assigned = own | _assigned_in(brief)
    for child in _descendants(brief):
        theirs = free_names_in(child.body.statements)
        shared = (theirs & named & assigned) - {*child.body.parameters, *child.body.outputs}
        found |= {name: Variable(name, storage="shared") for name in sorted(shared - found.keys())}
    return found


def _descendants(brief: Brief) -> Iterator[Brief]:
    for child in brief.nested:
        yield from (child, *_descendants(child))


def _assigned_in(brief: Brief) -> set[str]:
    bodies = (own.body.statements for own in (brief, *_descendants(brief)))
    found = set()
    for node in (node for body in bodies for node in nodes_in(body)):
        places = places_of(node) if isinstance(node, m.Assignment) else ()
        if isinstance(node, m.Clause) and node.keyword == "for":
            places = node.heading[:1]
        found |= {getattr(m.steps_of(place)[0], "name", "") for place in places}
    return found


class _Drafter:
    def __init__(self, brief: Brief, codebase: Codebase, parent: "_Drafter | None" = None) -> None:
        self.brief, body = brief, brief.body
        self.inherited: Mapping[str, Variable] = parent.lasting if parent else {}
        self.lasting: dict[str, Variable] = _lasting_in(brief, self.inherited)
        self.slots = {s.name: s for s in (*brief.interface.parameters, *brief.interface.options)}
        given = [*body.outputs[: brief.is_constructor], *body.parameters, *body.options]
        self.flow = Flow(body.statements, given, body.outputs, self.lasting)
        words = {name.name for name in names_in(body.statements)}
        fewest = nargin.fewest_in(body.statements, body.parameters)
        self.scope: Scope = Scope(
            codebase,
            brief.routine,
            self.flow,
            expressions.spell,
            body.parameters,
            body.outputs,
            brief.careful_lines,
            body.borrowed,
            frozenset(
                function_name(word)
                for word in words
                if function_name(word) != word and codebase.is_function(word, brief.routine)
            ),
            (parent.scope.nested if parent else {})
            | {c.routine.name: c.interface for c in brief.nested},
            min(fewest, brief.fewest_arguments),
            WHOLE_FUNCTION in brief.careful_lines
            or any(s.kind.rank == 2 and s.kind.is_always_vector for s in self.slots.values()),
            self._blank_starts(),
        )
        self.children = [_Drafter(child, codebase, self) for child in brief.nested]
        self.variables: list[Variable] = [
            *self.flow.variables,
            *(v for c in self.children for v in c.variables),
        ]
        self.takes: dict[str, Slot] = {}
        self.writer = Writer(self.scope, self._returning)

    def _blank_starts(self) -> dict[m.Node, list[Variable]]:
        """By the outermost statement that has their first assignment."""
        moments, tops = self.flow.moments, self.brief.body.statements
        starts = defaultdict(list)
        for variable in self.flow.variables:
            if variable.starts_blank and variable.writes:
                first = min(write.moment.order for write in variable.writes)
                starts[[top for top in tops if moments[top].order <= first][-1]].append(variable)
        return starts

    def settle(self) -> None:
        for _ in range(MOST_PASSES):
            before = [(own.kind, own.need, own.may_grow) for own in self.variables]
            self._pass()
            if before == [(own.kind, own.need, own.may_grow) for own in self.variables]:
                return

    def choose_forms(self) -> None:
        counting.choose_lists(self.scope)
        counting.choose_zero_based(self.scope, self.brief.is_pinned)
        for child in self.children:
            child.choose_forms()
        if not self.inherited:
            for variable in self.variables:
                variable.is_shared = False
            self._pass()

    def _pass(self) -> None:
        scope, body = self.scope, self.brief.body
        scope.start_pass()
        scope.statement, scope.is_dead = m.Node(0, 0, 0), False
        self.writer = Writer(scope, self._returning)
        self._enter()
        self.writer.write(body.statements, 0, is_top=True)
        last = body.statements[-1] if body.statements else None
        if body.outputs and not self.brief.is_constructor and self._can_end(last):
            self.writer.lines.append(Line(self._returning(), 0))
        for child in self.children:
            child._pass()

    def _can_end(self, last: m.Node | None) -> bool:
        return not (isinstance(last, m.Jump) and last.keyword == "return")

    def _add(self, text: str, why: str) -> None:
        self.writer.lines.append(Line(text, 0, why=why))

    def _enter(self) -> None:
        scope, brief = self.scope, self.brief
        for name, variable in self.flow.parameters.items():
            if brief.is_constructor and name == brief.body.outputs[0]:
                variables.widen(scope, variable, brief.interface.outputs[0].kind)
            else:
                self._receive(name, variable)
        for variable in self.flow.variables:
            is_own = variable.name not in self.inherited and not variable.is_parameter
            if variable.storage == "persistent" and is_own:
                variables.widen(scope, variable, BLANK)
                variable.may_grow = True
            is_late = variable.storage == "shared" and not self._is_set_here(variable)
            is_unset = variable.may_be_unset and not variable.starts_blank
            if is_own and (is_late or is_unset):
                start = start_of(scope, variable) if is_late else "None"
                self._add(f"{scope.name_of(variable)} = {start}", "it may stay unset")
        for name in brief.body.outputs:
            if name not in self.flow.outputs and name != "varargout" and self.flow.outputs:
                self._add(f"{scope.name_for(name)} = None", "it is never set")

    def _is_set_here(self, variable: Variable) -> bool:
        return any(
            isinstance(w.place, m.Name) and w.statement in self.flow.moments
            for w in variable.writes
        )

    def _receive(self, name: str, variable: Variable) -> None:
        scope, own = self.scope, self.scope.name_for(name)
        slot = self.slots.get(name) or Slot(name, join(CELL, self.brief.interface.rest))
        kind = (
            slot.kind if slot.kind != UNKNOWN or variable.writes else guessed(self.flow, variable)
        )
        if name in self.brief.body.options and kind.is_unknown:
            kind = join_all(filter(None, map(scope.seen, variable.reads)))
        is_exact = not self.brief.is_pinned and name not in self.brief.body.options
        is_counted = variable.need > (Need.BOUND if kind.rank else Need.NONE)
        is_whole = kind.was_whole or (slot.kind == UNKNOWN and not kind.rank)
        may_be_int = (
            kind.type is Type.DOUBLE and is_whole and not (kind.class_name or kind.is_sparse)
        )
        is_int = slot.is_zero_based or (
            may_be_int and is_counted and not variable.may_have_fraction
        )
        kind = kind._replace(type=Type.INT) if is_int else kind
        value = Code(own, kind._replace(constant=None), shares=frozenset([(Variable(name), ())]))
        if not (kind.rank or not kind.is_number) or kind.is_text:
            value = value._replace(shares=frozenset())
        value = forms.received(value)
        is_narrower = value.text != own
        if name == "varargin":
            is_whole_value = not all(map(self._suits_a_tuple, variable.reads))
            value = Code(
                f"list({own})" if variable.writes or is_whole_value else own,
                CELL._replace(item=kind.item),
                shares=value.shares,
            )
        elif is_int and (is_narrower or not is_exact):
            value = called("ml.ints", value.kind, value)
        if slot.is_zero_based:
            variable.is_zero_based = True
        self.takes[name] = Slot(
            name,
            kind if is_exact or not is_int else slot.kind,
            variable.is_zero_based,
            is_narrower if is_exact else True,
            variable.need,
        )
        if kind.is_unknown and kind.type is not Type.MIXED and variable.writes:
            default = variables.widen(scope, variable, kind)
            # A whole default does not show that a caller gives no fraction.
            is_free = not is_counted or variable.may_have_fraction
            if default.type in (Type.INT, Type.WHOLE) and is_free:
                default = variables.widen(scope, variable, default.with_type(Type.DOUBLE))
            value = value.of(default)
        whole = variables.widen(scope, variable, value.kind)
        variable.may_grow |= kind.may_be_blank or kind.rank < whole.rank
        if not (variable.reads or variable.writes or name in scope.outputs):
            return
        value = forms.converted(value, whole) if whole.type is not Type.MIXED else value
        if whole.type is Type.COMPLEX and whole.rank and any(variable.changes):
            value = forms.with_type(value.of(value.kind.with_type(Type.DOUBLE)), whole)
        if not (self.brief.changes_in_place and name == scope.parameters[0]):
            value = copies.for_own_use(scope, value, variable)
        if value.text != own:
            if self._is_optional(name) and not value.text.startswith("ml."):
                value = spelt("None if {0} is None else {1}", whole, Code(own), value)
            self._add(
                f"{own} = {value.text}",
                "the caller's stays as it is" if any(variable.changes) else "its form here",
            )

    def _suits_a_tuple(self, read: m.Name) -> bool:
        match self.flow.parents.get(read):
            case m.Apply(has_braces=True, base=base):
                return base is read
            case m.Apply(base=m.Name(name="numel" | "length" | "isempty" | "isscalar")):
                return True
        return False

    def _is_optional(self, name: str) -> bool:
        parameters = self.scope.parameters
        is_late = name not in parameters or parameters.index(name) >= self.scope.fewest_arguments
        return is_late and name != "varargin"

    def _output(self, slot: Slot) -> Code:
        scope = self.scope
        if not (variable := self.flow.outputs.get(slot.name)):
            return Code("None" if not self.flow.outputs else scope.name_for(slot.name))
        code = expressions.read(scope, variable)
        if slot.is_zero_based or variable.is_zero_based:
            code = plus(forms.as_ints(code), -1)
        code = forms.natural(code) if self.brief.is_pinned and not code.is_natural else code
        return code

    def _returning(self) -> str:
        brief = self.brief
        if brief.is_constructor or brief.changes_in_place:
            return "return"
        texts = [self._output(slot).text for slot in brief.interface.outputs]
        if brief.interface.has_varargout:
            rest, cell = "()", self.flow.outputs.get("varargout")
            if cell:
                rest = 'varargout.ravel("F")' if cell.kind and cell.kind.rank > 1 else "varargout"
            texts.append(f"*{rest}" if texts else f"tuple({rest})")
        if brief.interface.gives_as_asked and not brief.interface.has_varargout:
            return f"return ({', '.join(texts)})[: max(nargout, 1)]"
        return f"return {', '.join(texts)}".rstrip()

    def _interface(self) -> Interface:
        known = self.brief.interface
        if self.brief.is_pinned:
            return known
        outputs = []
        for slot in known.outputs:
            code, variable = self._output(slot), self.flow.outputs.get(slot.name)
            is_zero_based = slot.is_zero_based or bool(variable and variable.is_zero_based)
            is_natural = code.is_natural or code.kind.is_unknown
            kind = slot.kind if is_natural else code.kind._replace(constant=None)
            outputs.append(Slot(slot.name, kind, is_zero_based, is_natural))
        returned = self.flow.outputs.values()
        is_given_twice = any(own.is_shared or own.storage or self._is_held(own) for own in returned)
        return Interface(
            known.module,
            known.name,
            [self.takes[slot.name]._replace(is_natural=False) for slot in known.parameters],
            outputs,
            known.options,
            known.has_varargout,
            known.takes_nargout,
            not (is_given_twice or known.has_varargout),
            known.gives_as_asked,
        )

    def _is_held(self, variable: Variable) -> bool:
        """By another output."""
        others = (own for own in self.flow.outputs.values() if own is not variable)
        return any(own.is_shared for own in others)

    def draft(self) -> Draft:
        scope, interface = self.scope, self._interface()
        lines, gaps = _checked(self.writer.lines, self.writer.gaps)
        defaults = self._defaults(lines)
        if scope.counts_arguments:
            given = (scope.name_for(name) for name in scope.parameters)
            names = ", ".join(f"*{name}" if name == "varargin" else name for name in given)
            lines.insert(0, Line(f"nargin = ml.nargin({names})", 0, why="MATLAB counts them"))
        lines[:0] = self._declarations()
        nested = [child.draft() for child in self.children]
        is_one_file = scope.codebase.is_one_file
        kept = [
            v
            for v in self.flow.variables
            if v.storage == "persistent" or (v.storage == "global" and is_one_file)
        ]
        lasting = {
            scope.name_of(own): forms.blank(
                own.kind if own.kind and own.storage != "global" else BLANK
            ).text
            for own in kept
        }
        return Draft(
            self.brief,
            interface,
            self._parameters(defaults),
            self._returns(interface),
            lines,
            gaps + [gap for own in nested for gap in own.gaps],
            scope.imports.union(*(own.imports for own in nested)),
            lasting | {name: start for own in nested for name, start in own.lasting.items()},
            {v.name for v in self.variables if v.storage == "global" and not is_one_file},
            sorted({own.name for own in self.flow.variables if own.is_zero_based}),
            nested,
        )

    def _declarations(self) -> list[Line]:
        scope, words = self.scope, defaultdict(list)
        for own in self.flow.variables:
            is_set = any(write.statement in self.flow.moments for write in own.writes)
            if own.storage == "shared" and own.name in self.inherited and is_set:
                words["nonlocal"].append(scope.name_of(own))
            elif (
                own.storage in ("persistent", "global")
                and is_set
                and not self.brief.is_plain_script
            ):
                words["global"] += [] if "." in scope.name_of(own) else [scope.name_of(own)]
        return [
            Line(f"{word} {', '.join(sorted(names))}", 0) for word, names in words.items() if names
        ]

    def _defaults(self, lines: list[Line]) -> dict[str, str]:
        """`if k is None: k = 1` goes into the signature, if nothing else asks if it was given."""
        scope, found = self.scope, {}
        for name in filter(self._is_optional, self.flow.parameters):
            own = scope.name_for(name)
            at = next((n for n, line in enumerate(lines) if _mentions(line, own)), len(lines))
            head, setting, after = [*lines[at : at + 3], *[Line("", 0)] * 3][:3]
            is_alone = not after.depth and not after.text.startswith(("else:", "elif "))
            default = setting.text.removeprefix(f"{own} = ")
            if scope.tested[name] != 1 or scope.counts_arguments or scope.is_all_careful:
                continue
            if head[:2] == (f"if {own} is None:", 0) and is_alone and _is_constant(default):
                found[name] = default
                lines[at : at + 2] = [Line("", 0, head.node)]
        return found

    def _parameters(self, defaults: Mapping[str, str]) -> list[str]:
        scope, brief = self.scope, self.brief

        def spelt_out(name: str) -> str:
            slot, own = self.takes[name], scope.name_for(name)
            kind = slot.kind
            if kind.is_unknown and name in defaults:
                kind = self.flow.parameters[name].kind or kind
            note = annotation(
                kind, slot.is_natural and (kind.is_thin or name in brief.body.options)
            )
            if name in defaults:
                return f"{own}: {note} = {defaults[name]}"
            if self._is_optional(name):
                return f"{own}: {note if note == 'Any' else f'{note} | None'} = None"
            return f"{own}: {note}"

        texts = [scope.name_for(name) for name in brief.body.outputs[: brief.is_constructor]]
        texts += [
            "*varargin: Any" if name == "varargin" else spelt_out(name) for name in scope.parameters
        ]
        keywords = list(map(spelt_out, brief.body.options))
        if brief.interface.takes_nargout:
            keywords.append(f"nargout: int = {max(len(brief.interface.outputs), 1)}")
        return texts + (["*"] if keywords and "varargin" not in scope.parameters else []) + keywords

    def _returns(self, interface: Interface) -> str:
        if self.brief.is_constructor or self.brief.changes_in_place:
            return "None"
        if interface.has_varargout or interface.gives_as_asked:
            return "tuple[Any, ...]"
        notes = []
        for slot in interface.outputs:
            variable, code = self.flow.outputs.get(slot.name), self._output(slot)
            note = "Any" if code.text.startswith("ml.natural") else annotation(code.kind)
            notes.append(
                f"{note} | None" if note != "Any" and variable and variable.may_be_unset else note
            )
        return f"tuple[{', '.join(notes)}]" if notes[1:] else next(iter(notes), "None")


def _mentions(line: Line, name: str) -> bool:
    return (
        name
        in line.text.replace("(", " ")
        .replace(")", " ")
        .replace(",", " ")
        .replace("[", " ")
        .replace(".", " ")
        .replace(":", " ")
        .split()
    )


def _is_constant(text: str) -> bool:
    try:
        return isinstance(ast.literal_eval(text), bool | int | float | str)
    except (ValueError, SyntaxError):
        return text in ("np.inf", "-np.inf", "np.nan", "np.pi", "ml.eps")


def _checked(lines: Sequence[Line], gaps: list[Gap]) -> tuple[list[Line], list[Gap]]:
    """One statement that is no Python would keep the whole package from being imported."""
    done = []
    for line in lines:
        try:
            if not line.text.endswith(":"):
                ast.parse(line.text)
        except (SyntaxError, ValueError):
            gaps = [*gaps, gap := Gap(line.node.line if line.node else 0, "this form of statement")]
            line = line._replace(text=gap.raising)
        done.append(line)
    return done, gaps
