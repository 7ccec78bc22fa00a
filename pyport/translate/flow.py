"""Which assignments each use of a name can see.

Assignments that meet at some use are one `Variable`, and share one Python form. So after
`x = x(:)`, the name stands for another variable than before.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from ..syntax import m_tree as m
from .kinds import Kind

Path = tuple[str, ...]  # into a value: the names of fields, and ANY for a cell or an unknown field
ANY = "*"


class Need(IntEnum):
    """For a variable to be an `int`."""

    NONE = 0
    BOUND = 1  # it ends a range, where MATLAB also takes a fraction
    STRICT = 2  # it is a subscript or a size


class Moment(NamedTuple):
    order: int  # of a statement in its function
    loops: frozenset[m.Node]

    def may_follow(self, other: "Moment") -> bool:
        return self.order > other.order or bool(self.loops & other.loops)


class Write(NamedTuple):
    statement: m.Node
    place: m.Expr
    moment: Moment


@dataclass(eq=False)
class Variable:
    name: str
    writes: list[Write] = field(default_factory=list)
    reads: list[m.Name] = field(default_factory=list)
    is_parameter: bool = False
    storage: str = ""  # "global", "persistent", or "shared" with a nested function
    starts_blank: bool = False  # a part of it may be assigned before the whole
    may_be_unset: bool = False  # when it is returned, or `exist` asks for it
    # What the passes find:
    kind: Kind | None = None
    need: Need = Need.NONE
    may_have_fraction: bool = False  # the code rounds it, or tests it for NaN
    may_grow: bool = False
    is_shared: bool = False  # its memory, with another variable or the caller
    is_zero_based: bool = False
    is_list: bool = False

    @property
    def changes(self) -> Iterator[tuple[Path, Moment]]:
        """Each part of it that is changed in place, and when."""
        for write in self.writes:
            if isinstance(write.place, m.Apply | m.Field) and not _makes_anew(write):
                yield path_of(write.place.parts[0]), write.moment


def path_of(place: m.Expr) -> Path:
    steps = m.steps_of(place)[1:]
    named = (step for step in steps if isinstance(step, m.Field) or step.has_braces)  # type: ignore[attr-defined]
    return tuple(getattr(step, "name", "") or ANY for step in named)


def is_deletion(node: m.Node) -> bool:
    match node:
        case m.Assignment(target=m.Apply(has_braces=False), value=m.Brackets(parts=()) as blank):
            return not blank.is_cell
    return False


def _makes_anew(write: Write) -> bool:
    return is_deletion(write.statement) and len(m.steps_of(write.place)) == 2


def places_of(assignment: m.Assignment) -> Sequence[m.Expr]:
    target = assignment.target
    return target.parts if isinstance(target, m.Brackets) else [target]


def nodes_in(body: Iterable[m.Node]) -> Iterator[m.Node]:
    """The statements and clauses at any depth, but not those of nested functions."""
    for node in body:
        yield node
        if isinstance(node, m.Compound | m.Clause):
            yield from nodes_in(node.clauses if isinstance(node, m.Compound) else node.body)


def expressions_of(node: m.Node) -> Sequence[m.Expr]:
    match node:
        case m.Assignment(target=target, value=value):
            return [target, value] if value else [target]
        case m.Evaluation(value=value):
            return [value]
        case m.Clause(heading=heading):
            return heading
        case m.Jump(condition=m.Expr() as value) | m.Storage(first=m.Expr() as value):
            return [value]
    return []


def asked_for(expr: m.Expr) -> str:
    """The `x` of `exist('x', 'var')`."""
    match expr:
        case m.Apply(parts=(m.Name(name="exist"), m.Text(value=name))):
            return name
        case m.Apply(parts=(m.Name(name="exist"), m.Text(value=name), m.Text(value="var"))):
            return name
    return ""


def cleared_by(node: m.Node) -> list[m.Text]:
    match node:
        case m.Evaluation(value=m.Apply(parts=(m.Name(name="clear" | "clearvars"), *names))):
            return [name for name in names if isinstance(name, m.Text)]
    return []


_UNSET = "unset"
_Site = m.Expr | str  # where a name was assigned; for a parameter, its name
_State = dict[str, frozenset[_Site]] | None  # None where no run can be


class Flow:
    def __init__(
        self,
        body: Sequence[m.Node],
        parameters: Sequence[str],
        outputs: Sequence[str],
        lasting: Mapping[str, Variable],
    ) -> None:
        """Each of the `lasting` names is one variable, wherever it stands."""
        self.moments: dict[m.Node, Moment] = {}
        self.parents: dict[m.Expr, m.Expr | m.Node] = {}
        self._lasting, self._outputs = lasting, outputs
        self._roots: dict[_Site, _Site] = {}
        self._names: dict[_Site, str] = {f"({name}": name for name in parameters}
        self._writes: dict[m.Expr, Write] = {}
        self._reads: dict[m.Expr, _Site] = {}
        self._blank_starts: set[_Site] = set()
        self._unset: set[_Site] = set()
        self._returned: dict[str, frozenset[_Site]] = {}
        self._exits: list[tuple[list[_State], list[_State]]] = []  # by `break` and by `continue`
        self._attempts: list[list[_State]] = []
        self._number(body, frozenset())
        self._leave(self._run(body, {name: frozenset([f"({name}"]) for name in parameters}))
        self._gather(parameters)

    def _number(self, body: Iterable[m.Node], loops: frozenset[m.Node]) -> None:
        for node in body:
            self.moments[node] = Moment(len(self.moments), loops)
            for outer in expressions_of(node):
                self.parents[outer] = node
                self.parents |= {part: expr for expr in outer.walk() for part in expr.parts}
            if isinstance(node, m.Compound):
                is_loop = node.keyword in ("for", "parfor", "while")
                self._number(node.clauses, loops | {node} if is_loop else loops)
            elif isinstance(node, m.Clause):
                self._number(node.body, loops)

    def _gather(self, parameters: Sequence[str]) -> None:
        by_root: dict[_Site, Variable] = {}

        def variable(site: _Site) -> Variable:
            name = self._names[site]
            return by_root.setdefault(self._root(site), self._lasting.get(name) or Variable(name))

        for sites in self._returned.values():
            site = self._united(sites)
            self._unset |= {site} if site and _UNSET in sites else set()
        self.parameters = {name: variable(f"({name}") for name in parameters}
        self.at: dict[m.Expr, Variable] = {site: variable(site) for site in self._writes}
        for site, write in self._writes.items():
            self.at[site].writes.append(write)
        for read, seen in self._reads.items():
            self.at[read] = variable(seen)
            if isinstance(read, m.Name):
                self.at[read].reads.append(read)
        returned = {name: self._united(sites) for name, sites in self._returned.items()}
        self.outputs = {name: variable(site) for name, site in returned.items() if site}
        for own in self.parameters.values():
            own.is_parameter = True
        for start in self._blank_starts:
            variable(start).starts_blank = True
        for unset in self._unset:
            variable(unset).may_be_unset = True
        self.variables = list(dict.fromkeys(by_root.values()))

    def _root(self, site: _Site) -> _Site:
        while (parent := self._roots.get(site, site)) != site:
            self._roots[site] = site = self._roots.get(parent, parent)
        return site

    def _united(self, sites: Iterable[_Site]) -> _Site | None:
        found = [site for site in sites if site != _UNSET]
        for other in found[1:]:
            self._roots[self._root(other)] = self._root(found[0])
        return found[0] if found else None

    def _seen(self, name: str, state: _State) -> frozenset[_Site]:
        if name in self._lasting:
            self._names[f"({name}"] = name
            return frozenset([f"({name}"])
        return (state or {}).get(name, frozenset([_UNSET]))

    def _read(self, expr: m.Expr, state: _State, bound: frozenset[str] = frozenset()) -> None:
        name = expr.name if isinstance(expr, m.Name) else asked_for(expr)
        if name and name not in bound and (site := self._united(sites := self._seen(name, state))):
            self._reads[expr] = site
            if _UNSET in sites and not isinstance(expr, m.Name):
                self._unset.add(site)
        if isinstance(expr, m.Lambda):
            bound = bound.union(expr.parameters)
        for part in () if isinstance(expr, m.HandleTo) else expr.parts:
            self._read(part, state, bound)

    def _write(self, statement: m.Node, place: m.Expr, state: _State) -> None:
        root, *steps = m.steps_of(place)
        if not isinstance(root, m.Name | m.Text):
            return
        name = root.name if isinstance(root, m.Name) else root.value
        self._names[root] = name
        self._writes[root] = Write(statement, place, self.moments[statement])
        if steps or name in self._lasting:
            self._united([root, *(sites := self._seen(name, state))])
            if _UNSET in sites:
                self._blank_starts.add(root)
        if state is not None:
            state[name] = frozenset([root])

    def _leave(self, state: _State) -> None:
        for name in self._outputs if state is not None else ():
            self._returned[name] = self._returned.get(name, frozenset()) | self._seen(name, state)

    def _run(self, body: Iterable[m.Node], state: _State) -> _State:
        dead: _State = None  # what follows a jump is never run, but is still translated
        for node in body:
            before = state if state is not None else dead
            state = self._step(node, before) if state is not None else None
            if state is None and dead is not None:
                self._step(node, dead)
            elif state is None:
                dead = dict(before or {})
            for attempt in self._attempts:
                attempt.append(state and dict(state))
        return state

    def _step(self, node: m.Node, state: _State) -> _State:
        match node:
            case m.Compound():
                return self._compound(node, state)
            case m.Assignment(value=value):
                subscripts = (
                    p for e in places_of(node) for s in m.steps_of(e) for p in s.parts[1:]
                )
                for expr in (*subscripts, *([value] if value else [])):
                    self._read(expr, state)
                for place in places_of(node):
                    self._write(node, place, state)
            case m.Jump(keyword="return"):
                self._leave(state)
                return None
            case m.Jump(keyword="break" | "continue"):
                for exits in self._exits[-1:]:
                    exits[node.keyword == "continue"].append(state and dict(state))
                return None
            case _:
                for expr in expressions_of(node):
                    self._read(expr, state)
                for name in cleared_by(node):
                    self._write(node, name, state)
                return None if _raises(node) else state
        return state

    def _compound(self, node: m.Compound, state: _State) -> _State:
        if node.keyword in ("for", "parfor", "while"):
            return self._loop(node.clauses[0], state)
        if node.keyword == "try":
            return self._try(node, state)
        ends = []
        for clause in node.clauses:
            for expr in clause.heading:
                self._read(expr, state)
            if clause.keyword != "switch":
                ends.append(self._run(clause.body, _merged([state])))
        is_complete = node.clauses[-1].keyword in ("else", "otherwise")
        return _merged(ends if is_complete else [*ends, state])

    def _loop(self, clause: m.Clause, before: _State) -> _State:
        is_for, state = clause.keyword != "while", before
        if is_for:
            self._read(clause.heading[1], state)
        breaks: list[_State] = []
        continues: list[_State] = []
        self._exits.append((breaks, continues))
        for _ in range(2):
            state = _merged([before, state])
            if is_for:
                self._write(clause, clause.heading[0], state)
            else:
                self._read(clause.heading[0], state)
            state = _merged([self._run(clause.body, state), *continues])
        self._exits.pop()
        after = _merged([state, *breaks])
        # A name that only the loop assigns is taken to be set: without a pass, MATLAB fails too.
        return _merged([(after or {}) | (before or {}), after])

    def _try(self, node: m.Compound, state: _State) -> _State:
        self._attempts.append([_merged([state])])
        end = self._run(node.clauses[0].body, state)
        state = _merged(self._attempts.pop())
        for clause in node.clauses[1:]:
            for name in clause.heading:
                self._write(clause, name, state)
            state = self._run(clause.body, state)
        return _merged([end, state])


def _raises(node: m.Node) -> bool:
    match node:
        case m.Evaluation(value=m.Apply(parts=(m.Name(name="error"), m.Text(), *_))):
            return True
    return False


def _merged(states: Iterable[_State]) -> _State:
    live = [state for state in states if state is not None]
    if len(live) < 2:
        return dict(live[0]) if live else None
    unset = frozenset([_UNSET])
    names = dict.fromkeys(name for state in live for name in state)
    return {name: frozenset().union(*(state.get(name, unset) for state in live)) for name in names}
