"""A `classdef` as the functions that its Python class needs."""

from collections.abc import Iterator
from dataclasses import replace

from ..syntax import m_tree as m
from .flow import expressions_of, nodes_in
from .lowering import assigning, name, with_expressions

CONSTANTS = "constant properties"  # the name of the routine that sets them
_BLANK = m.Brackets(-1, -1, (), False, ())


def classdef_in(tree: m.File) -> m.Classdef | None:
    return next((node for node in tree.body if isinstance(node, m.Classdef)), None)


def has_attribute(section: m.Section, word: str) -> bool:
    return any(own.replace(" ", "") in (word, f"{word}=true") for own in section.attributes)


def _properties(classdef: m.Classdef, *, constant: bool) -> Iterator[m.Declaration]:
    for section in classdef.sections:
        is_stored = not (has_attribute(section, "Dependent") or has_attribute(section, "Abstract"))
        if section.keyword == "properties" and is_stored:
            yield from (
                section.declarations if has_attribute(section, "Constant") == constant else ()
            )


def constants_of(classdef: m.Classdef) -> list[str]:
    return [own.name for own in _properties(classdef, constant=True)]


def _methods(classdef: m.Classdef) -> list[m.Definition]:
    members = (member for section in classdef.sections for member in section.members)
    return [own for own in members if isinstance(own, m.Definition) and own.body is not None]


def static_methods_of(classdef: m.Classdef) -> set[str]:
    sections = (section for section in classdef.sections if has_attribute(section, "Static"))
    return {own.name for s in sections for own in s.members if isinstance(own, m.Definition)}


def guarded_properties_of(classdef: m.Classdef) -> set[str]:
    """Those with a `get` or `set` method, whose values are kept under `_name`."""
    stored = {own.name for own in _properties(classdef, constant=False)}
    return stored & {own.name for own in _methods(classdef) if own.accessor}


def definitions_of(classdef: m.Classdef, has_parent: bool) -> Iterator[m.Definition]:
    """First the constructor, which also sets the properties' defaults."""
    guarded, methods = guarded_properties_of(classdef), _methods(classdef)
    place = classdef.start, classdef.start, classdef.line
    plain = m.Definition(
        *place, classdef.name, "", (), None, ("obj",), classdef.start, (), (), True
    )
    constructor = next(
        (own for own in methods if own.name == classdef.name and not own.accessor), plain
    )
    holder, first = constructor.outputs[0], []
    found = (
        e
        for node in nodes_in(constructor.body or ())
        for o in expressions_of(node)
        for e in o.walk()
    )
    if has_parent and not any(isinstance(expr, m.Inherited) for expr in found):
        parent = m.Inherited(-1, -1, (name(holder),), classdef.parents[0])
        first.append(m.Evaluation(*place, parent, False))
    defaults = [
        assigning(
            own,
            m.Field(-1, -1, (name(holder),), f"_{own.name}" if own.name in guarded else own.name),
            own.default or _BLANK,
        )
        for own in _properties(classdef, constant=False)
    ]
    yield replace(constructor, body=(*first, *defaults, *(constructor.body or ())))
    for method in methods:
        if method is not constructor:
            yield _with_storage(method) if method.accessor and method.name in guarded else method
    if constants := list(_properties(classdef, constant=True)):
        body = tuple(assigning(own, name(own.name), own.default or _BLANK) for own in constants)
        yield replace(plain, name=CONSTANTS, outputs=(), body=body)


def _with_storage(accessor: m.Definition) -> m.Definition:
    def stored(expr: m.Expr) -> m.Expr | None:
        match expr:
            case m.Field(parts=(m.Name(name=holder),), name=own) if own == accessor.name:
                is_own = holder == accessor.parameters[0]
                return (
                    m.Field(expr.start, expr.end, (replace(expr.parts[0]),), f"_{own}")
                    if is_own
                    else None
                )
        return None

    return replace(
        accessor, body=tuple(with_expressions(node, stored) for node in accessor.body or ())
    )
