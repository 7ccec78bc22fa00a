"""`arguments` blocks and `inputParser`, as parameters with defaults."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..syntax import m_tree as m
from .flow import nodes_in, places_of
from .lowering import Body, assigning, call, compound, evaluating, name, names_in, rewritten, text
from .lowering import with_expressions as rewritten_in

_ADDERS = {"addRequired", "addOptional", "addParameter", "addParamValue"}
_SHAPES = {("1", ":"): ("1", ""), (":", "1"): ("", "1")}
_CONVERSIONS = {"double", "single", "logical", "char", "string"}


def with_parameters(definition: m.Definition) -> tuple[Body, list[m.Node]]:
    """The signature, and the statements that are yet to be lowered."""
    names = [
        own if own != "~" else f"unused{at}" for at, own in enumerate(definition.parameters, 1)
    ]
    body = Body([], names, [own for own in definition.outputs if own != "~"])
    nodes = list(definition.body or ())
    blocks = [
        block
        for block in definition.arguments
        if not block.attributes or "Input" in block.attributes
    ]
    declared = [own for block in blocks for own in block.declarations if own.name != "~"]
    first = [node for own in declared for node in _declared(own)]
    for struct in dict.fromkeys(own.name.partition(".")[0] for own in declared if "." in own.name):
        fields = [
            own.name.partition(".")[2] for own in declared if own.name.startswith(f"{struct}.")
        ]
        body.parameters.remove(struct)
        body.options += fields
        nodes = _with_fields_as_variables(definition, nodes, struct, fields)
    return body, _without_parser(body, [*first, *nodes])


def _default(at: m.Node, parameter: str, value: m.Expr) -> m.Compound:
    is_given = call("exist", text(parameter), text("var"))
    is_absent = m.Operation(-1, -1, (is_given,), "~")
    return compound(at, "if", is_absent, [assigning(at, name(parameter), value)])


def _declared(own: m.Declaration) -> Iterator[m.Node]:
    root, _, option = own.name.partition(".")
    parameter = option or root

    def as_variable(expr: m.Expr) -> m.Expr | None:
        is_own = (
            isinstance(expr, m.Field)
            and expr.name == option
            and getattr(expr.parts[0], "name", "") == root
        )
        return name(parameter) if is_own else None

    if own.default:
        yield _default(own, parameter, own.default)
    steps: list[m.Node] = []
    if own.class_name in _CONVERSIONS:
        steps.append(assigning(own, name(parameter), call(own.class_name, name(parameter))))
    if (lengths := _SHAPES.get(own.size)) and own.class_name not in ("char", "string"):  # type: ignore[arg-type]
        sizes = (
            m.Number(-1, -1, (), n) if n else m.Brackets(-1, -1, (), False, ()) for n in lengths
        )
        steps.append(assigning(own, name(parameter), call("reshape", name(parameter), *sizes)))
    for validator in own.validators:
        is_bare = isinstance(validator, m.Name)
        check = m.Apply(-1, -1, (validator, name(parameter)), False) if is_bare else validator
        steps.append(evaluating(own, rewritten(check, as_variable)))
    if option and not own.default and steps:
        yield compound(own, "if", call("exist", text(parameter), text("var")), steps)
    else:
        yield from steps


def _as_struct(fields: Sequence[str]) -> m.Expr:
    return call("struct of options", *(own for one in fields for own in (text(one), name(one))))


def _with_fields_as_variables(
    at: m.Node, nodes: Sequence[m.Node], struct: str, fields: Sequence[str]
) -> list[m.Node]:
    """`options.Gain` becomes `Gain`, unless that name has another use."""

    def as_variable(expr: m.Expr) -> m.Expr | None:
        match expr:
            case m.Field(parts=(m.Name(name=root),), name=own) if root == struct and own in fields:
                return m.Name(expr.start, expr.end, (), own)
            case m.Apply(parts=(m.Name(name="isfield"), m.Name(name=root), m.Text(value=own))):
                return (
                    call("exist", text(own), text("var"))
                    if root == struct and own in fields
                    else None
                )
        return None

    changed = [rewritten_in(node, as_variable) for node in nodes]
    is_taken = any(own.name in fields for own in names_in(nodes))
    if is_taken or any(own.name == struct for own in names_in(changed)):
        start = replace(at, end=at.start)
        return [assigning(start, name(struct), _as_struct(fields)), *nodes]
    return changed


def _use_of(node: m.Node, parser: str) -> tuple[str, Sequence[m.Expr]]:
    """`addParameter(p, ...)` or `p.addParameter(...)`."""
    match node:
        case m.Evaluation(
            value=m.Apply(parts=(m.Field(parts=(m.Name(name=own),), name=method), *given))
        ):
            return (method, given) if own == parser else ("", ())
        case m.Evaluation(value=m.Apply(parts=(m.Name(name=method), m.Name(name=own), *given))):
            return (method, given) if own == parser else ("", ())
        case m.Assignment(target=m.Field(parts=(m.Name(name=own),))) if own == parser:
            return "setting", ()
    return "", ()


def _without_parser(body: Body, nodes: list[m.Node]) -> list[m.Node]:
    """Only where it is set up in plain statements, and parses the function's own arguments."""
    made = (node for node in nodes if isinstance(node, m.Assignment) and _is_parser(node.value))
    start = next(made, None)
    if not (start and isinstance(start.target, m.Name)):
        return nodes
    parser, names = start.target.name, []
    options: list[str] = []
    optional: list[str] = []
    done: list[m.Node] = []
    for node in nodes:
        method, given = _use_of(node, parser)
        if method in _ADDERS and isinstance(given[0], m.Text):
            own, rest = given[0].value, list(given[1:])
            names.append(own)
            if method != "addRequired":
                (optional if method == "addOptional" else options).append(own)
            elif own not in body.parameters:
                optional.append(own)
            done += _added(node, own, None if method == "addRequired" else rest.pop(0), rest)
        elif method in ("parse", "setting") or node is start:
            done.append(evaluating(node, call("nothing to do")))
        else:
            done.append(node)

    def as_variable(expr: m.Expr) -> m.Expr | None:
        match expr:
            case m.Field(parts=(m.Field(parts=(m.Name(name=own),), name="Results"),)) if (
                own == parser
            ):
                return m.Name(expr.start, expr.end, (), expr.name)
            case m.Field(parts=(m.Name(name=own),), name="Results") if own == parser:
                return _as_struct(sorted(names))
        return None

    done = [rewritten_in(node, as_variable) for node in done]
    if any(own.name in (parser, "varargin") for own in names_in(done)) or _is_set_early(
        nodes, names
    ):
        return nodes
    body.parameters = [own for own in body.parameters if own != "varargin"] + optional
    body.options += options
    return done


def _is_parser(value: m.Expr | None) -> bool:
    return bool(value) and getattr(m.steps_of(value)[0], "name", "") == "inputParser"  # type: ignore[arg-type]


def _is_set_early(nodes: Sequence[m.Node], names: Sequence[str]) -> bool:
    """Whether a variable of an option's name is assigned before the options are read."""
    for node in nodes_in(nodes):
        if any(own.name == "parse" for own in names_in([node])) or _has_field(node, "parse"):
            return False
        places = places_of(node) if isinstance(node, m.Assignment) else ()
        if any(
            getattr(place, "name", "") in names for place in places if isinstance(place, m.Name)
        ):
            return True
    return False


def _has_field(node: m.Node, word: str) -> bool:
    value = node.value if isinstance(node, m.Evaluation) else None
    return bool(value and any(getattr(expr, "name", "") == word for expr in value.walk()))


def _added(
    at: m.Node, own: str, default: m.Expr | None, validators: Sequence[m.Expr]
) -> list[m.Node]:
    """The default itself is not validated."""
    checks: list[m.Node] = [
        evaluating(at, call("check with", one, name(own))) for one in validators[:1]
    ]
    if default is None:
        return checks or [evaluating(at, call("nothing to do"))]
    setting = _default(at, own, default)
    if not checks or isinstance(default, m.Number | m.Text):
        return [setting, *checks]
    otherwise = m.Clause(at.start, at.end, at.line, "else", (), tuple(checks))
    return [replace(setting, clauses=(*setting.clauses, otherwise))]
