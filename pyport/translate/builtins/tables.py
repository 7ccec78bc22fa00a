"""Tables, times and categoricals, in pandas. A column of numbers is taken out as an array."""

from collections.abc import Sequence

from ...syntax import m_tree as m
from ...values.spelling import snake_case
from .. import forms, sizes, subscripts
from ..code import Code, Untranslatable, called, item, keyword, listed, several, spelt, text
from ..kinds import COLUMN, INT, MATRIX, SCALAR, TEXTS, UNKNOWN, Kind, Type, as_content
from ..scope import Scope
from ..subscripts import Picks
from .call import Call, spells

TABLE = Kind(Type.TABLE, class_name="table")
PROPERTIES = Kind(Type.TABLE, class_name="Properties")
_UNITS = ("milliseconds", "seconds", "minutes", "hours", "days")
_PARTS = ("year", "quarter", "month", "day", "hour", "minute")


def column(table: Code, name: Code, seen: Kind | None) -> Code:
    """`T.name`. Also `t.Year` and the like, of a time."""
    own = str(name.literal)
    if table.kind.type is Type.TIME:
        return _part_of_time(own.lower(), table)
    if table.kind == PROPERTIES:
        templates = {"VariableNames": "list({0}.columns)", "RowNames": "list({0}.index)"}
        if own == "RowTimes":
            return spelt("{0}.index", Kind(Type.TIME, COLUMN, class_name="datetime"), table)
        if own not in templates:
            raise Untranslatable(f"a table's {own}")
        return spelt(templates[own], TEXTS, table)
    if own == "Properties":
        return table.of(PROPERTIES)
    kind = seen or table.kind.field(own) or Kind(Type.DOUBLE)
    if kind.type is Type.TIME or (own == "Time" and not table.kind.field(own)):
        kind = kind if kind.type is Type.TIME else Kind(Type.TIME, class_name="datetime")
        return called("ml.times", kind.with_shape(COLUMN), table, name)
    by_type = {
        Type.CELL: "list({0}[{1}])",
        Type.STRING: "list({0}[{1}])",
        Type.CATEGORICAL: "{0}[{1}].array",
    }
    inner = table.kind.field(own)
    kind = kind._replace(item=inner.item) if inner else kind
    own_code = spelt(
        by_type.get(kind.type, "{0}[{1}].to_numpy()"), kind.with_shape(COLUMN), table, name
    )
    return own_code._replace(shares=forms.ELSEWHERE)


def _part_of_time(name: str, time: Code) -> Code:
    if name not in _PARTS:
        raise Untranslatable(f"the {name} of a time")
    kind = Kind(Type.INT, time.kind.shape)
    return spelt(f"{{0}}.{name}.to_numpy(int)" if kind.rank else f"{{0}}.{name}", kind, time)


def _rows_and_columns(
    scope: Scope, table: Code, given: Sequence[m.Expr]
) -> tuple[subscripts.Subscript, Code, bool]:
    """The rows, the table with only the chosen columns, and whether that is one."""
    rows = subscripts.subscript_of(scope, given[0], sizes.length_along(table, 0))
    with scope.ending_at(sizes.length_along(table, 1)):
        names = None if isinstance(given[1], m.Colon) else scope.spell(given[1])
    if names is None:
        return rows, table, False
    if names.kind.is_text or names.kind.is_list:
        own = spelt("{0}[[{1}]]" if names.kind.is_text else "{0}[{1}]", table.kind, table, names)
        return rows, own, names.kind.is_text
    places = subscripts.subscript_of(scope, given[1], sizes.length_along(table, 1))
    is_one = places.picks is Picks.ONE
    return (
        rows,
        spelt(
            "{0}.iloc[:, [{1}]]" if is_one else "{0}.iloc[:, {1}]", table.kind, table, places.code
        ),
        is_one,
    )


def part(scope: Scope, table: Code, expr: m.Apply) -> Code:
    """`T(rows, columns)` and `T{rows, columns}`."""
    scope.subscripted.add(expr)
    rows, own, is_one = _rows_and_columns(scope, table, expr.arguments)
    if rows.picks is not Picks.ALL:
        index = spelt("[{0}]", INT, rows.code) if rows.picks is Picks.ONE else rows.code
        own = spelt("{0}.iloc[{1}]", own.kind, own, index)
    if not expr.has_braces:
        return own
    values = spelt("{0}.to_numpy()", Kind(Type.DOUBLE, MATRIX), own)
    return forms.arranged(values, MATRIX, (rows.picks is not Picks.ONE, not is_one))


def with_column(table: Code, name: Code, value: Code) -> tuple[str, str]:
    if table.kind == PROPERTIES:
        if name.literal != "VariableNames":
            raise Untranslatable(f"a table's {name.literal}")
        return spelt("{0}.columns", UNKNOWN, table).text, value.text
    if value.kind.type is Type.BLANK:
        return "", f"del {spelt('{0}[{1}]', UNKNOWN, table, name).text}"
    if name.literal == "Time" and table.kind.class_name == "timetable":
        return spelt("{0}.index", UNKNOWN, table).text, called(
            "pd.Index", UNKNOWN, value, name=name
        ).text
    return spelt("{0}[{1}]", UNKNOWN, table, name).text, value.text


def with_entries(
    scope: Scope, table: Code, place: m.Apply, value: Code, name: Code | None = None
) -> Code:
    """`T(rows, columns) = v`, the same with braces, and `T.name(rows) = v`."""
    scope.subscripted.add(place)
    if name:
        rows = subscripts.subscript_of(scope, place.arguments[0], sizes.length_along(table, 0))
        names = spelt("[{0}]", TEXTS, name)
        value = spelt("[{0}]", TEXTS, value) if place.has_braces else value
    else:
        rows, own, _ = _rows_and_columns(scope, table, place.arguments)
        names = spelt("{0}.columns", TEXTS, own)
    is_slice = rows.picks in (Picks.ALL, Picks.SLICE)
    index = spelt("np.s_[{0}]", INT, rows.code) if is_slice else rows.code
    return called("ml.with_entries", table.kind, table, index, names, value)


def without(scope: Scope, table: Code, place: m.Apply) -> Code:
    scope.subscripted.add(place)
    rows, own, _ = _rows_and_columns(scope, table, place.arguments)
    if rows.picks is Picks.ALL:
        return spelt("{0}.drop(columns={1}.columns)", table.kind, table, own)
    index = spelt("np.s_[{0}]", INT, rows.code) if rows.picks is Picks.SLICE else rows.code
    return spelt("{0}.iloc[np.delete(np.arange(len({0})), {1})]", table.kind, table, index)


@spells("table, timetable")
def _table(call: Call) -> Code | None:
    given = list(call.arguments)
    count = next((at for at, own in enumerate(given) if own.kind.type is Type.CHAR), len(given))
    options = {
        key.word: value for key, value in zip(given[count::2], given[count + 1 :: 2], strict=True)
    }
    names = [
        text(node.name if isinstance(node, m.Name) else f"Var{at}")
        for at, node in enumerate(call.nodes[:count], 1)
    ]
    columns = [forms.floating(own) if own.kind.type is Type.INT else own for own in given[:count]]
    columns, index = [forms.flat(own) if own.kind.is_number else own for own in columns], []
    if call.name == "timetable":
        times = options.pop("rowtimes", None)
        label = text("Time") if times or not isinstance(call.nodes[0], m.Name) else names[0]
        times, names = (times, names) if times else (columns.pop(0), names[1:])
        index = [keyword("index", called("pd.Index", UNKNOWN, times, name=label))]
    if own := options.pop("variablenames", None):
        names = (
            list(own.items)
            if own.items
            else [spelt(f"{{0}}[{at}]", UNKNOWN, own) for at in range(len(columns))]
        )
    if options:
        return None
    entries = ", ".join(
        f"{name.text}: {value.text}" for name, value in zip(names, columns, strict=True)
    )
    fields = tuple(
        (str(name.literal), as_content(own.kind)) for name, own in zip(names, columns, strict=True)
    )
    return called(
        "pd.DataFrame",
        Kind(Type.TABLE, class_name=call.name, fields=fields),
        Code(f"{{{entries}}}"),
        *index,
    )


@spells(*_UNITS)
def _duration(call: Call) -> Code:
    [x] = call.arguments
    if x.kind.type is Type.TIME:
        template = f"{{0}} / pd.Timedelta({call.name}=1)"
        return spelt(
            f"np.asarray({template})" if x.kind.rank else template,
            Kind(Type.DOUBLE, x.kind.shape),
            x,
        )
    kind = Kind(Type.TIME, x.kind.shape, class_name="duration")
    return spelt(
        f'pd.to_timedelta({{0}}, "{call.name}")'
        if x.kind.rank
        else f"pd.Timedelta({call.name}={{0}})",
        kind,
        x,
    )


@spells(*_PARTS)
def _part(call: Call) -> Code | None:
    return _part_of_time(call.name, call.arguments[0]) if len(call.arguments) == 1 else None


@spells("datetime")
def _datetime(call: Call) -> Code | None:
    given, kind = call.arguments, Kind(Type.TIME, class_name="datetime")
    if len(given) == 1 and (given[0].kind.is_text or given[0].kind.is_list):
        shape = given[0].kind.shape if given[0].kind.is_list else SCALAR
        return (
            called("pd.to_datetime", kind.with_shape(shape), given[0])
            if given[0].word != "now"
            else Code("pd.Timestamp.now()", kind)
        )
    if len(given) in (3, 6) and all(own.kind.is_number for own in given):
        shape = max(own.kind.shape for own in given)
        return called("ml.datetime", kind.with_shape(shape), *given)
    return None


@spells("readtable")
def _readtable(call: Call) -> Code:
    file, *rest = call.arguments
    pairs = zip(rest[::2], rest[1::2], strict=True)
    names = [keyword(snake_case(str(name.literal)), value) for name, value in pairs]
    return called("ml.readtable", TABLE, file, *names)


@spells("findgroups")
def _findgroups(call: Call) -> Code:
    made = called("ml.findgroups", UNKNOWN, *call.arguments)
    keys = [spelt("ml.take({0}, {1})", own.kind, own, item()) for own in call.arguments[:1]]
    return several(made, item(Kind(Type.INT, call.arguments[0].kind.shape), True), *keys)


@spells("splitapply")
def _splitapply(call: Call) -> Code:
    *arrays, groups = (call.scope.spell(node) for node in call.nodes[1:])
    parts = [spelt("{0}[{1} == group_]", own.kind, own, groups) for own in arrays]
    each = forms.as_scalar(call.apply(call.nodes[0], parts))
    kind = (each.kind if each.kind.is_number else Kind(Type.DOUBLE)).with_shape(groups.kind.shape)
    return spelt("np.array([{0} for group_ in range(1, int(np.max({1})) + 1)])", kind, each, groups)


def of_typed(call: Call) -> Code | None:
    """Builtins that have another spelling for a table or a time."""
    if call.name not in _OF_TYPED or not call.arguments:
        return None
    x, *rest = call.arguments
    if x.kind.type is Type.TIME and not rest and call.nargout < 2:
        if call.name == "diff":
            return spelt("{0}[1:] - {0}[:-1]", x.kind._replace(class_name="duration"), x)
        methods = {
            "unique": "{0}.unique().sort_values()",
            "sort": "{0}.sort_values()",
            "sum": "pd.Series({0}).sum()",
        }
        kind = x.kind if call.name in ("unique", "sort") else x.kind.with_shape(SCALAR)
        return spelt(methods.get(call.name, f"{{0}}.{call.name}()"), kind, x) if x.kind.rank else x
    if x.kind.type is Type.TABLE and call.name == "sortrows" and call.nargout < 2:
        is_timed = x.kind.class_name == "timetable" and not rest
        by = rest[0] if rest else spelt("list({0}.columns)", TEXTS, x)
        by = (
            spelt("list({0}.columns[np.atleast_1d({1}) - 1])", TEXTS, x, forms.as_ints(by))
            if by.kind.is_number
            else by
        )
        order = (
            [
                keyword(
                    "ascending",
                    spelt('np.not_equal({0}, "descend").tolist()', UNKNOWN, rest[1])
                    if rest[1].word is None
                    else str(rest[1].word != "descend"),
                )
            ]
            if rest[1:]
            else []
        )
        template = (
            '{0}.sort_index(kind="stable")' if is_timed else '{0}.sort_values({1}, kind="stable")'
        )
        return spelt(template, x.kind, x, listed([by, *order]))
    return None


_OF_TYPED = {"diff", "min", "max", "mean", "median", "sum", "unique", "sort", "sortrows"}
