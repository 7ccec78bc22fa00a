"""Make copies of .m files hand what they print to pyport__shown.m, and read what that has kept."""

import re
from collections.abc import Iterator

import numpy as np

from ..dialect.catalogue import having
from ..matlab import Array
from ..syntax.edits import Edits, quoted
from ..syntax.m_source import MSource, MStatement, Use
from ..syntax.m_tree import Apply, Command, Expr, Keyword, Name, Number, Text, steps_of
from ..syntax.source import Kind
from ..values.model import FROM_PLOT, Opaque, Value, is_char, is_numeric, leaves_in, rows_of
from ..values.numerals import half_digits, numerals_in
from ..values.shown import TO_WHOLE, Curve, Role, Shown, Site, curves_of

_PRINTS, _FORMATS, _MEASURES = having("prints"), having("formats"), having("measures_size")
_ECHO_NOTHING = _PRINTS | having(
    "graphics",
    "shows_nothing",
    "gives_plumbing",
    "writes_file",
    "reads_clock",
    "raises",
    "validates",
)
_CONVERSION = re.compile(r"%[-+ #0]*[\d*]*\.?[\d*]*l?[a-zA-Z]|\\[a-z]")
# How a site takes its values. Any other word is the name of a function that plots.
_BY_ROW, _BY_COLUMN, _WHOLE = "by row", "by column", "rounded"


def edit(source: MSource, edits: Edits) -> None:
    uses: dict[MStatement, list[Use]] = {}
    for use in source.uses:
        if use.name.name in _PRINTS or use.name.name in _FORMATS:
            uses.setdefault(use.statement, []).append(use)
    file_ids = {name for s in source.statements if "fopen" in s.calls for name in s.roots}
    for statement in source.statements:
        if statement.kind in (Kind.CALL, Kind.ASSIGN):
            _Printing(source, statement, edits, file_ids).edit(uses.get(statement, []))


class _Printing:
    def __init__(
        self, source: MSource, statement: MStatement, edits: Edits, file_ids: set[str]
    ) -> None:
        self._source, self._statement, self._edits = source, statement, edits
        self._file_ids = file_ids

    def edit(self, uses: list[Use]) -> None:
        statement = self._statement
        uses = [use for use in uses if use.name.name not in self._source.functions]
        printing = next((use for use in uses if use.name.name in _PRINTS), None)
        is_formatted = statement.prints and any(use.whole is statement.value for use in uses)
        if printing or is_formatted:
            if screen := self._screen(printing):
                self._keep_arguments(uses, screen)
        elif statement.prints:
            self._keep_echo()

    def _site(self, role: Role, manner: str = _BY_ROW) -> str:
        return quoted(f"{manner}|{Site(role, self._source.path.name, self._statement.line)}")

    def _screen(self, printing: Use | None) -> str:
        """Code for the file's id, which is 1 or a format if it prints. Empty if it never does."""
        if not (printing and printing.name.name == "fprintf" and printing.arguments):
            return "1"
        first = printing.arguments[0]
        code = self._source.data[first.start : first.end].decode(errors="replace")
        if isinstance(first, Number):
            return "1" if first.value == 1 else ""
        if not (name := self._variable_in(first)) or "\n" in code or "{:}" in code:
            return "1"
        return "" if name in self._file_ids and isinstance(first, Name) else code

    def _keep_arguments(self, uses: list[Use], screen: str) -> None:
        found = list(self._statement.walk())
        texts = [expr.value for expr in found if isinstance(expr, Text)]
        labels = numerals_in(_CONVERSION.sub(" ", " ".join(texts)))
        formatted = {use.whole for use in uses if use.name.name in _FORMATS}
        for use in (use for use in uses if isinstance(use.whole, Apply)):
            takes_all = use.name.name.endswith("printf")
            manner = _BY_COLUMN if takes_all else _BY_ROW
            if use.name.name == "int2str" or any(re.search(r"%\d*\.0f", text) for text in texts):
                manner = _WHOLE
            for given in use.arguments if takes_all else use.arguments[:1]:
                is_first = use.name.name == "fprintf" and given is use.arguments[0]
                if isinstance(given, Number):
                    labels += [] if is_first else numerals_in(given.text)
                elif not isinstance(given, Text | Keyword) and formatted.isdisjoint(given.walk()):
                    site = self._site(Role.LABEL if is_first else self._role_of(given), manner)
                    self._edits.wrap(given, f"pyport__shown({site}, {screen}, ", "){:}")
        if labels:
            keeping = f"pyport__shown({self._site(Role.LABEL)}, 1, '{' '.join(labels)}'); "
            self._edits.before(self._statement.start, keeping)

    def _keep_echo(self) -> None:
        """What a statement shows for want of a semicolon."""
        statement, value = self._statement, self._statement.value
        names = [target.root for target in statement.targets]
        if statement.kind is Kind.CALL and isinstance(value, Name) and self._variable_in(value):
            names = [value.name]
        for name in names:
            site = self._site(self._role_of_variable(name))
            self._edits.after(statement.end, f"pyport__shown({site}, 1, {name}); ")
        if names or not value or statement.kind is Kind.ASSIGN or isinstance(value, Command):
            return
        called = getattr(steps_of(value)[0], "name", "")
        own = self._source.functions.get(called)
        if (called in _ECHO_NOTHING and not self._variable_in(value)) or (own and not own.outputs):
            return
        # A bare name may be a script, which may set `ans` and not show it.
        is_used = any(
            "ans" in s.reads for s in self._source.statements if s.start > statement.start
        )
        role = Role.VARIABLE if isinstance(value, Name) or is_used else self._role_of(value)
        if "ans" not in statement.reads:
            self._edits.before(statement.start, "pyport__echo(); ")
        self._edits.after(
            statement.end, f"pyport__echo({self._site(role)}, {int('ans' in statement.reads)}); "
        )

    def _variable_in(self, expr: Expr) -> str:
        """The one that it is, or is a part of."""
        name = getattr(root, "name", "") if isinstance(root := steps_of(expr)[0], Name) else ""
        return name if self._source.is_variable(name, self._statement.scope) else ""

    def _role_of(self, expr: Expr) -> Role:
        if name := self._variable_in(expr):
            return self._role_of_variable(name)
        is_size = isinstance(expr, Apply) and getattr(expr.base, "name", "") in _MEASURES
        return Role.VARIABLE if is_size else Role.COMPUTED

    def _role_of_variable(self, name: str) -> Role:
        """One that is shown, and then replaced before any use, was computed only for that."""
        statement = self._statement
        if any(name in loop.roots for loop in statement.loops):
            return Role.COUNTER
        later = (
            s for s in self._source.mentioning[statement.scope, name] if s.start > statement.start
        )
        user = next((s for s in later if s.kind is not Kind.CALL), None)
        is_replaced = user and name not in user.reads and not user.targets[0].partial
        return Role.COMPUTED if is_replaced and not statement.loops else Role.VARIABLE


def read(kept: Array) -> Shown:
    """From the log of pyport__shown.m: a site and some values in each row."""
    places: dict[Site, int] = {}
    printed: list[Array] = [np.zeros((3, 0))]
    curves: list[tuple[int, Curve]] = []
    lost = []
    for key, values in kept:
        manner, _, text = key.partition("|")
        site = Site.parse(text)
        if isinstance(values, str):
            lost.append(places.setdefault(site, len(places)))
        elif site.role is not Role.PLOTTED:
            for numbers, margins, is_text in _numbers_in(leaves_in(values), manner):
                # Nobody can tell which numbers of a text were computed.
                own = (
                    site._replace(role=Role.VARIABLE)
                    if is_text and site.role is Role.COMPUTED
                    else site
                )
                place = places.setdefault(own, len(places))
                printed.append(np.array([numbers, margins, np.full(len(numbers), place)], float))
        elif not any(isinstance(one, Opaque) and one == FROM_PLOT for one in values.flat):
            place = places.setdefault(site, len(places))
            curves += [(place, curve) for curve in curves_of(manner, list(values.flat))]
    return Shown(tuple(places), np.hstack(printed), tuple(curves), tuple(dict.fromkeys(lost)))


def _numbers_in(values: list[Value], manner: str) -> Iterator[tuple[Array, Array, bool]]:
    """With how far each may have been rounded, and whether they come from a text."""
    for value in values:
        if isinstance(value, str) or is_char(value):
            text = value if isinstance(value, str) else " ".join(rows_of(value))
            if numerals := numerals_in(_CONVERSION.sub(" ", text)):
                yield np.array(numerals, float), half_digits(numerals), True
        elif is_numeric(value) and value.size:
            flat = value.ravel("C" if manner == _BY_ROW else "F")
            flat = np.c_[flat.real, flat.imag].ravel() if np.iscomplexobj(flat) else flat
            yield flat, np.full(flat.size, TO_WHOLE if manner == _WHOLE else 0), False
