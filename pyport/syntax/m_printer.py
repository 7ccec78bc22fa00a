"""Write a tree back as a program, from the tree alone."""

from collections import deque
from collections.abc import Iterable, Iterator
from textwrap import indent

from . import m_tree as m


def printed(file: m.File) -> str:
    """Each comment gets a line of its own, ahead of the next statement."""
    comments = deque(file.comments)
    lines = [*_lines(file.body, comments), *map(_comment, comments)]
    return "".join(f"{line}\n" for line in lines)


def spelt(expr: m.Expr) -> str:
    parts = [spelt(part) for part in expr.parts]
    match expr:
        case m.Name(name=text) | m.Number(text=text) | m.Text(spelling=text):
            return text
        case m.Operation(operator=operator):
            return _operation(operator, parts)
        case m.Apply():
            given = "".join(part if part.endswith("=") else f"{part}, " for part in parts[1:])
            inside = given.removesuffix(", ")
            return f"{parts[0]}{{{inside}}}" if expr.has_braces else f"{parts[0]}({inside})"
        case m.Field(name=name):
            return f"{parts[0]}.{name or f'({parts[1]})'}"
        case m.Brackets():
            texts = iter(parts)
            inside = "; ".join(", ".join(next(texts) for _ in row) for row in expr.rows)
            return f"{{{inside}}}" if expr.is_cell else f"[{inside}]"
        case m.Lambda(parameters=parameters):
            return f"@({', '.join(parameters)}) {parts[0]}"
        case m.HandleTo():
            return f"@{parts[0]}"
        case m.Metaclass(name=name):
            return f"?{name}"
        case m.Inherited(parent=parent):
            return f"{parts[0]}@{parent}"
        case m.Keyword(name=name):
            return f"{name}="
        case m.Command():
            return " ".join(parts)
    return {m.End: "end", m.Colon: ":", m.Ignored: "~"}[type(expr)]


def _operation(operator: str, parts: list[str]) -> str:
    if operator == "(":
        return f"({parts[0]})"
    if parts[1:]:
        return (":" if operator == ":" else f" {operator} ").join(parts)
    if operator.endswith("'"):
        return parts[0] + operator
    # To Octave, `--x` is a decrement.
    return f"{operator} {parts[0]}" if parts[0].startswith(operator) else operator + parts[0]


def _listed(texts: Iterable[str], opening: str = " (", closing: str = ")") -> str:
    return f"{opening}{inside}{closing}" if (inside := ", ".join(texts)) else ""


def _comment(comment: m.Comment) -> str:
    return "%" + comment.text[3:] if comment.text.startswith("...") else comment.text


def _lines(nodes: Iterable[m.Node], comments: deque[m.Comment]) -> Iterator[str]:
    for node in nodes:
        while comments and comments[0].start < node.start:
            yield _comment(comments.popleft())
        yield from _lines_of(node, comments)


def _lines_of(node: m.Node, comments: deque[m.Comment]) -> Iterator[str]:
    def below(nodes: Iterable[m.Node]) -> list[str]:
        return [indent(line, "    ") for line in _lines(nodes, comments)]

    match node:
        case m.Compound(clauses=clauses):
            yield from [*_lines(clauses, comments), "end"]
        case m.Clause():
            yield from [_heading(node), *below(node.body)]
        case m.Section():
            yield from [node.keyword + _listed(node.attributes), *below(node.members), "end"]
        case m.Classdef():
            parents = f" < {' & '.join(node.parents)}" if node.parents else ""
            yield f"classdef{_listed(node.attributes)} {node.name}{parents}"
            yield from [*below(node.sections), "end"]
        case m.Definition():
            outputs, parameters = _listed(node.outputs, "[", "] = "), _listed(node.parameters, "(")
            signature = f"{outputs}{node.accessor}{node.name}{parameters}"
            yield signature if node.body is None else f"function {signature}"
            yield from below([*node.arguments, *(node.body or ())])
            if node.has_end:
                yield "end"
        case _:
            yield _simple(node)


def _heading(clause: m.Clause) -> str:
    parts = [spelt(part) for part in clause.heading]
    if clause.keyword in ("for", "parfor"):
        inside = f"{parts[0]} = {', '.join(parts[1:])}"
        return f"{clause.keyword} ({inside})" if parts[2:] else f"{clause.keyword} {inside}"
    return clause.keyword + (
        _listed(parts) if clause.keyword == "spmd" else _listed(parts, " ", "")
    )


def _simple(node: m.Node) -> str:
    match node:
        case m.Evaluation(value=value):
            return spelt(value) + ("" if node.prints else ";")
        case m.Assignment(target=target, operator=operator, value=value):
            change = f" {operator} {spelt(value)}" if value else operator
            return spelt(target) + change + ("" if node.prints else ";")
        case m.Storage(keyword=keyword, names=names, first=first):
            return " ".join([keyword, *names]) + (f" = {spelt(first)};" if first else ";")
        case m.Jump(keyword=keyword, condition=condition):
            return f"{keyword} {spelt(condition)}" if condition else keyword
    assert isinstance(node, m.Declaration)
    validators = _listed(map(spelt, node.validators), " {", "}")
    default = f" = {spelt(node.default)}" if node.default else ""
    return f"{node.name}{_listed(node.size)} {node.class_name}".rstrip() + validators + default
