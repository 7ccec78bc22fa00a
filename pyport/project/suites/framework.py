"""Put our own few files in the place of a test framework, in a copy of a test.

Only the calls matter, and not whether a test holds. So a check computes its arguments, and passes.
"""

import re
from collections.abc import Callable, Iterator

from ...syntax.edits import Edits, quoted
from ...syntax.m_resolver import address_of
from ...syntax.m_source import MSource
from ...syntax.m_tree import (
    Apply,
    Classdef,
    Command,
    Declaration,
    Expr,
    Field,
    Inherited,
    Metaclass,
    Name,
    Section,
    Text,
    names_in,
    steps_of,
)
from .classes import attributes_of, stored_properties
from .finding import QUALIFICATION

_OURS = {"functiontests": "pyport__run_tests", "fail": "pyport__fail"}
_FRAMEWORK = re.compile(r"matlab\.unittest\.(?:constraints|fixtures|diagnostics)\.(\w+)")
# What `import matlab.unittest.constraints.*` and its kin may bring.
_IMPORTED = re.compile(
    r"(Is|Has|Issues|Every|Any)[A-Z]\w+|[A-Z]\w+(Tolerance|Comparator|Substring|Fixture|Diagnostic)"
    r"|Throws|ReturnsTrue|Eventually|Matches"
)
_KEPT_ATTRIBUTES = ("Static", "Constant", "Dependent")

Exists = Callable[[str], bool]  # whether the project has a function or class of this dotted name


def is_frameworks(name: str) -> bool:
    """Whether a test may call it, though Octave has no such function."""
    is_method = name in ("addTeardown", "applyFixture", "createTemporaryFolder", "import")
    return (
        is_method
        or name in _OURS
        or bool(QUALIFICATION.fullmatch(name) or _IMPORTED.fullmatch(name))
    )


def edit(source: MSource, edits: Edits, exists: Exists, is_test_case: bool) -> None:
    imported = _edit_imports(source, edits, exists)
    for expr, call in _callees(source):
        name = imported.get(expr, _dotted(expr))
        own = expr.name if isinstance(expr, Name | Field) else ""
        if isinstance(expr, Metaclass):
            if expr.name == "MException" or not exists(expr.name):
                edits.replace(expr.start, expr.end, quoted(expr.name))
        elif isinstance(expr, Inherited):
            edits.replace(expr.end - len(expr.parent), expr.end, _our_class(expr.parent))
        elif found := _FRAMEWORK.fullmatch(name):
            _redirect(expr, call, "pyport__stand_in", quoted(found[1]), edits)
        elif expr in imported:
            edits.replace(expr.start, expr.end, name)
        elif QUALIFICATION.fullmatch(own) and own not in source.functions and not exists(own):
            owner = ", []" if isinstance(expr, Field) else ""
            _redirect(expr, call, "pyport__verify", quoted(own) + owner, edits)
    for use in source.uses:
        name = use.name.name
        if name in source.functions or exists(name):
            continue
        if name == "assert" and use.is_statement and isinstance(use.whole, Apply):
            _redirect(use.name, use.whole, "pyport__verify", "'assert'", edits)
        elif name in _OURS:
            edits.replace(use.name.start, use.name.end, _OURS[name])
    for node in (node for node in source.tree.body if isinstance(node, Classdef)):
        _edit_class(node, source.data, edits)
        if is_test_case:
            _put_off_defaults(node, source, edits)


def _callees(source: MSource) -> Iterator[tuple[Expr, Apply | None]]:
    """Each expression that may name a function, with the call that it starts."""
    functions = {use.name for use in source.uses}
    for statement in source.statements:
        calls = {e.base: e for e in statement.walk() if isinstance(e, Apply) and not e.has_braces}
        for expr in statement.walk():
            if expr in functions or isinstance(expr, Field | Metaclass | Inherited):
                yield expr, calls.get(expr)


def _dotted(expr: Expr) -> str:
    return ".".join(getattr(step, "name", "()") for step in steps_of(expr))


def _redirect(callee: Expr, call: Apply | None, ours: str, first: str, edits: Edits) -> None:
    if call and call.arguments:
        edits.replace(callee.start, callee.end, ours)
        edits.replace(call.arguments[0].start, call.arguments[0].start, f"{first}, ")
    else:
        edits.replace(callee.start, (call or callee).end, f"{ours}({first})")


def _edit_imports(source: MSource, edits: Edits, exists: Exists) -> dict[Expr, str]:
    """Octave has no `import`. Returns the full name for each use of a short one."""
    imports: list[tuple[str, str]] = []
    for use in source.uses:
        if use.name.name == "import" and isinstance(use.whole, Command):
            words = (word.value for word in use.arguments if isinstance(word, Text))
            imports += [(use.statement.scope, word) for word in words]
            edits.replace(use.whole.start, use.whole.end, "pyport__verify('import')")
    found: dict[Expr, str] = {}
    for use in source.uses:
        short, scope = use.name.name, use.statement.scope
        scopes = ("", scope, source.functions[scope].parent if scope else "")
        for word in (word for owner, word in imports if owner in scopes):
            whole = word.replace("*", short)
            is_known = _FRAMEWORK.match(whole) and _IMPORTED.fullmatch(short)
            is_there = (is_known and not exists(short)) or exists(whole)
            if word.endswith(f".{short}") or (word.endswith("*") and is_there):
                found[use.name] = whole
    return found


def _our_class(parent: str) -> str:
    if not re.match(r"matlab\.(unittest\.|\w+\.TestCase)", parent):
        return parent
    return "pyport__stand_in" if ".constraints." in parent else "pyport__test_case"


def _edit_class(node: Classdef, data: bytes, edits: Edits) -> None:
    at = _keep_attributes(node, (), data, edits)
    for parent in node.parents:
        at = data.index(parent.encode(), at) + len(parent)
        edits.replace(at - len(parent), at, _our_class(parent))
    for section in node.sections:
        if "Abstract" in attributes_of(section):
            edits.replace(section.start, section.end, "")
        else:
            _keep_attributes(section, _KEPT_ATTRIBUTES, data, edits)
            for declared in section.declarations:
                _drop_validation(declared, edits)


def _put_off_defaults(node: Classdef, source: MSource, edits: Edits) -> None:
    """In Octave, a property's default cannot call the functions of its own file. So it becomes a
    method, which pyport__run_suite.m calls."""
    own = {*source.functions, address_of(source.path).name.partition(".")[0]}
    for declared in stored_properties(node):
        if (value := declared.default) and names_in(value) & own:
            heading = f"function pyport__value = pyport__default_{declared.name}(~)"
            edits.wrap(
                value, f"[]; end; methods; {heading}, pyport__value = ", "; end; end; properties"
            )


def _keep_attributes(
    node: Classdef | Section, kept: tuple[str, ...], data: bytes, edits: Edits
) -> int:
    """Without `Access`, the runner can call every method. Returns where the attributes end."""
    end = node.start
    for attribute in (text.encode(errors="surrogateescape") for text in node.attributes):
        end = data.index(attribute, data.index(b"(", node.start) if end == node.start else end)
        end += len(attribute)
    if node.attributes:
        end = data.index(b")", end) + 1
        names = ", ".join(name for name in attributes_of(node) if name in kept)
        edits.replace(data.index(b"(", node.start), end, f"({names})" if names else " ")
    return end


def _drop_validation(declared: Declaration, edits: Edits) -> None:
    """Octave only warns of it."""
    if declared.size or declared.class_name or declared.validators:
        end, sign = (declared.default.start, " = ") if declared.default else (declared.end, "")
        edits.replace(declared.start + len(declared.name), end, sign)
