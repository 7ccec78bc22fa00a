"""Guess which Python function ports which function of the .m files, in whatever file and order."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..syntax.m_source import MSource
from ..syntax.py_source import PySource
from ..syntax.source import Source, Statement
from ..values.spelling import folded


@dataclass(frozen=True)
class Scope:
    """A function, or with no name the top level of a file."""

    source: Source
    name: str

    @cached_property
    def statements(self) -> list[Statement]:
        return [s for s in self.source.statements if s.scope == self.name]

    @property
    def spelling(self) -> str:
        """MATLAB calls a file's first function by the file's name."""
        main = self.source.main if isinstance(self.source, MSource) else None
        is_whole_file = not self.name or (main and main.name == self.name)
        return folded(self.source.path.stem if is_whole_file else self.name)

    @cached_property
    def variables(self) -> set[str]:
        return {folded(root) for statement in self.statements for root in statement.roots}


# The Python scopes of one entry are all in one file.
Counterparts = dict[Scope, list[Scope]]


def counterparts(
    m_files: Sequence[MSource], py_files: Sequence[PySource], entry: Collection[str] = ()
) -> Counterparts:
    """The first file of each side is its main one. `entry`: the port's scopes that were called."""
    m_scopes = [scope for m in m_files for scope in _scopes_of(m)]
    free = [Scope(py, name) for py in py_files for name in [*py.functions, ""]]
    found: Counterparts = {}

    def take(m: Scope, py: Scope | None) -> None:
        if py in free:
            found.setdefault(m, []).append(py)
            free.remove(py)

    main, port = m_scopes[0], py_files[0]
    for name in entry:
        take(main, Scope(port, name))
    for choose in (_by_name, _by_variables):
        for m in m_scopes:
            if m not in found:
                take(m, choose(m, free))
    if main not in found:
        take(main, Scope(port, ""))
    for py in [scope for scope in free if scope.source is port]:
        owner = _claimed_by(py, m_scopes)
        if owner and all(other.source is port for other in found.get(owner, [])):
            take(owner, py)
    for m, ported in found.items():
        if not m.name:  # a script goes with the whole of its port's file
            take(m, Scope(ported[0].source, ""))
    return found


def _scopes_of(m: MSource) -> list[Scope]:
    has_top_level = m.form == "script" or not m.functions
    return [Scope(m, name) for name in [*([""] if has_top_level else []), *m.functions]]


def _by_name(m: Scope, free: list[Scope]) -> Scope | None:
    """Of several namesakes, the one in a file of the same name."""
    namesakes = [py for py in free if py.spelling == m.spelling and (py.name or not m.name)]
    stem = folded(m.source.path.stem)
    return max(namesakes, key=lambda py: folded(py.source.path.stem) == stem, default=None)


def _by_variables(m: Scope, free: list[Scope]) -> Scope | None:
    def likeness(py: Scope) -> float:
        return len(m.variables & py.variables) / max(len(m.variables | py.variables), 1)

    return max((py for py in free if py.name and likeness(py) >= 0.5), key=likeness, default=None)


def _claimed_by(py: Scope, m_scopes: list[Scope]) -> Scope | None:
    """The scope of the main .m that a function's `# m:` tags point into."""
    claims = {statement.claims for statement in py.statements}
    in_main_file = (m for m in m_scopes if m.source is m_scopes[0].source)
    return next((m for m in in_main_file if any(s.line in claims for s in m.statements)), None)
