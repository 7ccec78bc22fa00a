"""Builtins of structs, cells, Maps, sets and handles."""

from collections.abc import Sequence

from ...syntax import m_tree as m
from .. import brackets, forms, operators
from ..code import ITEM, Code, Untranslatable, called, filled, item, listed, plus, several, spelt
from ..kinds import (
    CELL,
    COLUMN,
    INT,
    LOGICAL,
    MATRIX,
    ROW,
    SCALAR,
    STRUCT,
    UNKNOWN,
    Kind,
    Type,
    as_content,
    join_all,
)
from ..reconciling import reconciled
from .call import Call, spells


def _dictionary(pairs: Sequence[tuple[Code, Code]], kind: Kind) -> Code:
    entries = listed(Code(f"{key.text}: {value.text}", shares=value.shares) for key, value in pairs)
    return Code(f"{{{entries.text}}}", kind, shares=entries.shares, is_new_container=True)


@spells("struct, struct of options")
def _struct(call: Call) -> Code:
    given = call.arguments
    if len(given) == 1 and not given[0].is_spread:
        return Code("[]", STRUCT.with_shape(ROW)) if given[0].kind.type is Type.BLANK else given[0]
    pairs = list(zip(given[::2], map(forms.natural, given[1::2]), strict=False))
    fields = [(str(key.literal), as_content(value.kind)) for key, value in pairs if key.word]
    if call.name != "struct":  # an option that has no default may not be there
        whole = _dictionary(pairs, STRUCT._replace(fields=tuple(fields)))
        return called("ml.without_none", whole.kind, whole)._replace(shares=whole.shares)
    # A cell makes a struct for each of its items.
    cells = [value for _, value in pairs if value.kind.type is Type.CELL]
    if any(own.is_spread for own in given) or any(len(own.items or ()) != 1 for own in cells):
        inner = tuple(
            (name, kind.item or UNKNOWN if kind.type is Type.CELL else kind)
            for name, kind in fields
        )
        shape = next((own.kind.shape for own in cells if len(own.items or ()) != 1), SCALAR)
        made = called(
            "ml.struct", STRUCT._replace(fields=inner).with_shape(shape), *map(forms.natural, given)
        )
        return made._replace(is_natural=not cells)
    pairs = [
        (key, value.items[0] if value.items and value in cells else value) for key, value in pairs
    ]
    fields = [(str(key.literal), as_content(value.kind)) for key, value in pairs if key.word]
    return _dictionary(pairs, STRUCT._replace(fields=tuple(fields)))


@spells("isfield")
def _isfield(call: Call) -> Code:
    holder, name = call.arguments
    kind = holder.kind
    if (kind.type, kind.rank, kind.may_be_blank) == (Type.STRUCT, 0, False) and name.kind.is_text:
        found = spelt("{1} in {0}", LOGICAL, holder, name)
        return found._replace(opposite=spelt("{1} not in {0}", LOGICAL, holder, name).text)
    return called(
        "ml.isfield",
        LOGICAL if not name.kind.is_list else LOGICAL.with_shape(name.kind.shape),
        holder,
        name,
    )


@spells("deal")
def _deal(call: Call) -> Code:
    given = list(call.arguments)
    if any(own.is_spread for own in given):
        return several(
            spelt("[{0}]", UNKNOWN, listed(given)), *[item(is_natural=True)] * call.nargout
        )
    given *= call.nargout if len(given) == 1 and call.nargout > 1 else 1
    return several(Code(""), *given) if given[1:] else given[0]


@spells("feval")
def _feval(call: Call) -> Code:
    return call.apply(call.nodes[0], [call.scope.spell(node) for node in call.nodes[1:]])


@spells("cellfun, arrayfun")
def _mapped(call: Call) -> Code:
    """As a comprehension."""
    scope, (function, *nodes) = call.scope, call.nodes
    given = [scope.spell(node) for node in nodes]
    count = next((at for at, own in enumerate(given) if at and own.word), len(given))
    options = {
        key.word: value for key, value in zip(given[count::2], given[count + 1 :: 2], strict=True)
    }
    if any(not "uniformoutput".startswith(key or "?") for key in options):
        raise Untranslatable(f"this use of {call.name}")
    is_uniform = all(value.text not in ("False", "0") for value in options.values())
    arrays = [
        own
        if not own.kind.is_unknown
        else own.of(CELL if call.name == "cellfun" else Kind(Type.DOUBLE, ROW))
        for own in given[:count]
    ]
    names: Sequence[str] = [f"item{at + 1}" for at in range(count)] if count > 1 else ["item"]
    if isinstance(function, m.Lambda) and len(function.parameters) == count:
        names = function.parameters
    names = ["_" if name == "~" else scope.name_for(name) for name in names]
    items = [_each_of(call, own, name) for own, name in zip(arrays, names, strict=True)]
    body = call.apply(function, items)
    sources = [_iterated(own) for own in arrays]
    source = sources[0].text if count == 1 else f"zip({listed(sources).text})"
    loop = f"for {', '.join(names)} in {source}"
    if call.nargout <= 1:
        body = forms.first_of(body) if body.results else body
        return _gathered(call, body, loop, arrays[0], is_uniform)
    if body.is_spread or not (body.text and body.results):
        raise Untranslatable(f"several outputs of {call.name} with this function")
    results = (
        _gathered(
            call,
            filled(result, Code("one")),
            f"for one in {ITEM}",
            arrays[0],
            is_uniform,
        )
        for result in body.results
    )
    return several(Code(f"ml.by_output([{body.text} {loop}], {call.nargout})"), *results)


def _gathered(call: Call, body: Code, loop: str, array: Code, is_uniform: bool) -> Code:
    """What `body` gives for each item, in the array's shape."""
    body = reconciled(body, None) if body.is_natural else body
    value = forms.natural(body) if not is_uniform else forms.as_scalar(body)
    each, shape = f"[{value.text} {loop}]", array.kind.shape
    each = ITEM if each == f"[one for one in {ITEM}]" else each
    if not is_uniform:
        made = Code(
            each, CELL._replace(item=as_content(body.kind)).with_shape(shape), shares=value.shares
        )
        made = (
            made
            if len(shape) == 2 and shape != MATRIX
            else called("ml.cell", made.kind, spelt("[{0}]", made.kind, made))
        )
    elif body.kind.is_number or body.kind.is_unknown:
        kind = (
            body.kind
            if body.kind.is_number
            else (call.seen or Kind(Type.DOUBLE)).with_shape(SCALAR)
        )
        made = Code(
            f"np.array({each}, dtype={forms.dtype_of(kind)})",
            kind.with_shape(shape if any(shape) else ROW)._replace(constant=None),
            takes_dtype=True,
        )
    else:
        made = Code(each, body.kind.with_shape(shape))
        made = spelt('"".join({0})', made.kind, made) if body.kind.type is Type.CHAR else made
    if array.kind.rank > 1:
        return spelt('{0}.reshape({1}.shape, order="F")', made.kind, made, array)
    return (
        forms.as_scalar(made)
        if is_uniform and not array.kind.rank and made.kind.is_number
        else made
    )


def _iterated(array: Code) -> Code:
    if array.span and array.kind.type is Type.INT:
        return Code(array.text.replace("np.arange(", "range(", 1))
    return forms.flat(array)


def _each_of(call: Call, array: Code, name: str) -> Code:
    if call.name == "cellfun":
        kind = array.kind.item or UNKNOWN
        is_lambda = isinstance(call.nodes[0], m.Lambda)
        own = Code(name, kind, is_natural=True, shares=array.shares)
        return own if is_lambda else reconciled(own, None)
    own = Code(name, array.kind.with_shape(SCALAR)._replace(constant=None), shares=array.shares)
    return spelt("[{0}]", own.kind, own) if array.kind.type is Type.CELL else own


@spells("num2cell")
def _num2cell(call: Call) -> Code | None:
    x, *rest = call.arguments
    kind = CELL._replace(item=as_content(x.kind.with_shape(SCALAR))).with_shape(x.kind.shape)
    if rest:
        if x.kind.rank != 2 or rest[0].number not in (1, 2):
            return None
        is_by_column = rest[0].number == 1
        parts = CELL._replace(item=as_content(x.kind.with_shape(COLUMN if is_by_column else ROW)))
        return spelt(
            "list({0}.T)" if is_by_column else "list({0})",
            parts.with_shape(ROW if is_by_column else COLUMN),
            x,
        )
    return (
        spelt("{0}.astype(object)", kind, x)
        if x.kind.rank > 1
        else spelt("list({0})", kind, forms.flat(x))
    )


@spells("mat2cell")
def _mat2cell(call: Call) -> Code | None:
    x, *lengths = call.arguments
    if x.kind.rank > 2 or lengths[2:]:
        return None
    made = called("ml.mat2cell", CELL.with_shape(MATRIX), forms.as_matrix(forms.dense(x)), *lengths)
    shape = CELL.with_shape(tuple(bool(own.kind.rank) for own in lengths)).shape
    return forms.reshaped(made, shape)._replace(shares=x.shares)


@spells("structfun")
def _structfun(call: Call) -> Code:
    function, *nodes = call.nodes
    struct, *options = map(call.scope.spell, nodes)
    each = Code("item", join_all(kind for _, kind in struct.kind.fields), is_natural=True)
    each = each if isinstance(function, m.Lambda) else reconciled(each, None)
    body = call.apply(function, [each])
    body = forms.first_of(body) if body.results else body
    if options and options[-1].text in ("False", "0"):
        pairs = f"{{name_: {forms.natural(body).text} for name_, item in {struct.text}.items()}}"
        return Code(pairs, STRUCT, shares=struct.shares, is_new_container=True)
    loop = f"for item in {struct.text}.values()"
    return _gathered(call, body, loop, Code("", CELL.with_shape(COLUMN)), is_uniform=True)


@spells("cell2mat")
def _cell2mat(call: Call) -> Code:
    [cells] = call.arguments
    if cells.kind.rank != 1 or not cells.kind.item or cells.kind.item.is_unknown:
        return called("ml.cell2mat", UNKNOWN, forms.as_matrix(cells))._replace(is_natural=True)
    items = cells._replace(kind=cells.kind.item, is_spread=True, items=None)
    return brackets.joined([items], brackets.ACROSS if cells.kind.shape == ROW else brackets.DOWN)


@spells("containers.Map")
def _map(call: Call) -> Code:
    given, kind = call.arguments, Kind(Type.MAP)
    if not given or given[0].word in ("keytype", "valuetype", "uniformvalues"):
        return Code("{}", kind)
    keys, values = given[:2]
    if keys.kind.is_text or not keys.kind.rank:
        return _dictionary(
            [(keys, forms.natural(values))], kind._replace(item=as_content(values.kind))
        )
    own = (
        values.kind.item
        if values.kind.type is Type.CELL
        else as_content(values.kind.with_shape(SCALAR))
    )
    if keys.items and values.items:
        return _dictionary(
            list(zip(keys.items, values.items, strict=True)), kind._replace(item=own)
        )
    return spelt(
        "dict(zip({0}, {1}))", kind._replace(item=own), forms.flat(keys), forms.flat(values)
    )


@spells("isequal, isequaln")
def _isequal(call: Call) -> Code:
    given = list(call.arguments)
    if len(given) == 2 and call.name == "isequal":
        are_numbers = all(
            own.kind.is_number and not (own.kind.rank or own.kind.may_be_blank) for own in given
        )
        if are_numbers:
            return operators.comparison("==", given[0], given[1])
        if {own.kind.shape for own in given if own.kind.is_number} == {ROW, COLUMN}:
            given = list(map(forms.as_matrix, given))
    keywords = {"equal_nan": "True"} if call.name == "isequaln" else {}
    return called("ml.isequal", LOGICAL, *given, **keywords)


def _options_of(call: Call, count: int) -> list[Code]:
    return list(call.arguments[count:])


@spells("unique")
def _unique(call: Call) -> Code:
    x = forms.full(call.arguments[0])
    by_rows = "rows" in call.words
    is_row = x.kind.taken - {SCALAR} == {ROW}
    known = x.kind if not x.kind.is_unknown else Kind(Type.DOUBLE)
    kind = known.with_shape(MATRIX if by_rows else ROW if is_row else COLUMN)._replace(
        constant=None
    )
    options = [own for own in _options_of(call, 1) if own.word != "first"]
    x = forms.as_matrix(x) if by_rows else x
    if call.nargout < 2:
        function = "np.unique" if x.kind.type is Type.INT and not options else "ml.unique"
        made = called(function, kind, x.unshifted, *options)._replace(sources=x.sources)
        return plus(made, x.shifted[1]) if x.shifted else made
    made = called("ml.unique", UNKNOWN, x, *options, nargout=str(call.nargout))
    return several(made, *[item(kind), *[item(Kind(Type.INT, COLUMN), True)] * 2][: call.nargout])


@spells("union, intersect, setdiff, setxor")
def _of_sets(call: Call) -> Code:
    a, b = map(forms.full, call.arguments[:2])
    by_rows = "rows" in call.words
    deciding = [a] if call.name == "setdiff" else [a, b]
    is_row = all(own.kind.taken <= {ROW, SCALAR} for own in deciding)
    known = join_all(own.kind.with_shape(ROW) for own in deciding if not own.kind.is_unknown)
    known = (
        CELL if Type.CELL in (a.kind.type, b.kind.type) and known.type is not Type.CELL else known
    )
    kind = (known if not known.is_unknown else Kind(Type.DOUBLE)).with_shape(
        MATRIX if by_rows else ROW if is_row else COLUMN
    )
    parts = [forms.as_matrix(own) if by_rows else own for own in (a, b)]
    more = {"nargout": str(call.nargout)} if call.nargout > 1 else {}
    made = called(
        f"ml.{call.name}", kind._replace(constant=None), *parts, *_options_of(call, 2), **more
    )
    if kind.type is Type.INT and any(own.kind.may_be_blank for own in deciding) and not more:
        made = spelt("{0}.astype(int)", made.kind, made)
    places = [item(Kind(Type.INT, COLUMN), True)] * (call.nargout - 1)
    return several(made, item(made.kind), *places) if places else made._replace(sources=a.sources)


@spells("ismember")
def _ismember(call: Call) -> Code:
    a, b = map(forms.full, call.arguments[:2])
    by_rows = "rows" in call.words
    is_word = a.kind.is_text and (b.kind.is_list or a.kind.shape == SCALAR)
    shape = SCALAR if is_word else (a.kind.shape[0], False) if by_rows else a.kind.shape
    if call.nargout < 2 and is_word and (b.kind.is_list or b.kind.is_text):
        found = spelt("{0} in {1}", LOGICAL, a, b)
        return found._replace(opposite=spelt("{0} not in {1}", LOGICAL, a, b).text)
    if call.nargout < 2 and a.kind.is_number and b.kind.is_number and not by_rows:
        return spelt(
            "np.isin({0}, {1})" if a.kind.rank else "np.any({0} == {1})",
            LOGICAL.with_shape(shape),
            a,
            b,
        )
    parts = [forms.as_matrix(own) if by_rows else own for own in (a, b)]
    made = called("ml.ismember", UNKNOWN, *parts, *_options_of(call, 2))
    results = [item(LOGICAL.with_shape(shape)), item(INT.with_shape(shape), True)]
    if a.kind.is_unknown or (by_rows and not any(shape)):
        results = [called("ml.natural", UNKNOWN, own)._replace(is_natural=True) for own in results]
    return several(made, *results)


@spells("sortrows")
def _sortrows(call: Call) -> Code | None:
    x, *rest = call.values
    if not (x.kind.is_number or x.kind.is_unknown):
        return None
    whole, keywords = forms.as_matrix(x), {}
    if rest:
        columns = forms.as_ints(rest[0])
        is_rising = all((own.number or 0) > 0 for own in columns.items or [columns])
        rest = [plus(columns, -1) if is_rising else spelt("np.abs({0}) - 1", columns.kind, columns)]
        keywords = {} if is_rising else {"descending": spelt("{0} < 0", LOGICAL, columns).text}
    keywords |= {"descending": "True"} if "descend" in call.words else {}
    made = called("ml.sortrows", UNKNOWN, whole, *rest, **keywords)
    rows = forms.arranged(item(whole.kind), MATRIX, x.kind.shape if x.kind.is_number else MATRIX)
    return several(made, rows, item(Kind(Type.INT, COLUMN), True))


@spells("accumarray")
def _accumarray(call: Call) -> Code | None:
    places, values, *rest = call.arguments
    is_vector = places.kind.taken <= {COLUMN, SCALAR} or (
        places.kind.rank < 2 and (call.seen is None or call.seen.rank < 2)
    )
    own = plus(forms.as_ints(forms.flat(places) if is_vector else forms.as_matrix(places)), -1)
    names = ("shape", "function", "fill")
    keywords = {
        name: forms.as_ints(code) if name == "shape" else code
        for name, code in zip(names, rest, strict=False)
        if code.kind.type is not Type.BLANK
    }
    if call.seen and not call.seen.is_number:
        if not (is_vector and keywords.keys() == {"function"} and call.seen.type is Type.CELL):
            return None
        part = Code("part_", values.kind.with_shape(COLUMN))
        cell = call.apply(call.nodes[3], [part])
        function = Code(f"lambda part_: {cell.text}")
        kind = cell.kind.with_shape(COLUMN)
        return called("ml.grouped", kind, own, forms.flat(values), function)
    kind = operators.promoted([values], COLUMN if is_vector else MATRIX, Type.DOUBLE)._replace(
        class_name=""
    )
    return called(
        "ml.accumarray", kind, own, forms.flat(values) if values.kind.rank else values, **keywords
    )
