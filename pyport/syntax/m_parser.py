"""The one walker from tree-sitter's nodes to the tree of m_tree.py."""

import re
from typing import NamedTuple

from tree_sitter import Node

from . import m_tree as m
from .m_grammar import Unparsed, comments_in, concrete_tree
from .m_tree import Expr

_LEVELS = [
    "||",
    "&&",
    "|",
    "&",
    "< <= > >= == ~=",
    ":",
    "+ - .+ .-",
    "* / \\ .* ./ .\\",
    "^ .^ ' .'",
]
_RANKS = {sign: rank for rank, level in enumerate(_LEVELS) for sign in level.split()}
_CHAINED = {"range", *(f"{kind}_operator" for kind in ("binary", "boolean", "comparison"))}
_CHAINED |= {"unary_operator", "not_operator", "postfix_operator", "_expression"}
_COMPOUND = {f"{word}_statement" for word in ("if", "switch", "for", "while", "try", "spmd")}
_BETWEEN_TOKENS = ("comment", "line_continuation")
# In `1./x` the grammar gives the dot to the number, and MATLAB to the operator.
_DOTTED_OPERATOR = re.compile(rb"\.[*/\\^']")
_SEMICOLON = re.compile(rb"(?:[ \t]|\.\.\..*\n)*;")
_ASSIGNING = re.compile(rb"[ \t]*(\+\+|--|[-+*/^|&]=)")
_STORING = re.compile(rb"\b(persistent|global)[ \t]+\Z")
_WORD = re.compile(rb"\w+")


def parse(data: bytes, is_outline: bool = False) -> m.File:
    """Raises Unparsed. An outline is far quicker, as it looks into no expression or comment."""
    root = concrete_tree(data)
    walker = _Walker(data, is_outline)
    comments = [] if is_outline else comments_in(root)
    return m.File(
        tuple(map(walker.statement, _parts_of(root))),
        tuple(m.Comment(*_place(node), walker.text(node).rstrip("\n")) for node in comments),
    )


def _parts_of(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type not in _BETWEEN_TOKENS]


def _inside(parts: list[Node], *kinds: str) -> list[Node]:
    return [inner for part in parts if part.type in kinds for inner in _parts_of(part)]


def _place(node: Node) -> tuple[int, int, int]:
    return node.start_byte, node.end_byte, node.start_point[0] + 1


class _Sign(NamedTuple):
    text: str
    start: int
    end: int


class _Walker:
    def __init__(self, data: bytes, is_outline: bool) -> None:
        self._data, self._is_outline = data, is_outline

    def text(self, node: Node) -> str:
        return self._data[node.start_byte : node.end_byte].decode(errors="surrogateescape")

    def _texts(self, nodes: list[Node]) -> tuple[str, ...]:
        return tuple(map(self.text, nodes))

    def _word_at(self, node: Node) -> tuple[int, str]:
        """`endif` and its kin were parsed as their last letters."""
        at = node.start_byte
        while at and _WORD.match(self._data, at - 1, at):
            at -= 1
        word = _WORD.match(self._data, at)
        return at, word[0].decode() if word else ""

    def statement(self, node: Node) -> m.Node:
        kind, place = node.type, _place(node)
        prints = not _SEMICOLON.match(self._data, node.end_byte)
        if kind == "assignment":
            return self._assignment(node, prints)
        if kind in _COMPOUND:
            return self._compound(node)
        if kind in ("function_definition", "function_signature"):
            return self._definition(node)
        if kind == "class_definition":
            return self._classdef(node)
        if kind in ("global_operator", "persistent_operator"):
            return m.Storage(*place, node.children[0].type, self._texts(_parts_of(node)))
        if kind in ("break_statement", "continue_statement", "return_statement"):
            return m.Jump(*place, kind.removesuffix("_statement"))
        if kind == "command" and self.text(node) == "do":
            return m.Jump(*place, "do")
        return m.Evaluation(*place, self.expression(node), prints)

    def _assignment(self, node: Node, prints: bool) -> m.Node:
        left, *_, right = _parts_of(node)
        start, word = self._word_at(left)
        if word == "until" and start < node.start_byte:
            return m.Jump(start, *_place(node)[1:], "until", self.expression(right))
        if stored := _STORING.search(self._data, max(start - 40, 0), start):
            place = stored.start(), *_place(node)[1:]
            return m.Storage(*place, stored[1].decode(), (word,), self.expression(right))
        sign = _ASSIGNING.match(self._data, left.end_byte)
        operator = sign[1].decode() if sign else "="
        value = None if operator in ("++", "--") else self.expression(right)
        return m.Assignment(*_place(node), self.expression(left), operator, value, prints)

    def _compound(self, node: Node) -> m.Compound:
        nodes = [node, *(child for child in node.children if child.type.endswith("_clause"))]
        clauses = tuple(map(self._clause, nodes))
        closing, _ = self._word_at(node.children[-1])
        return m.Compound(clauses[0].start, *_place(node)[1:], clauses, closing)

    def _clause(self, node: Node) -> m.Clause:
        (start, keyword), parts = self._word_at(node), _parts_of(node)
        own = [p for p in parts if p.type != "block" and not p.type.endswith("_clause")]
        heading = _inside(own, "iterator", "parfor_options") or own
        closers = [child for child in node.children if child.type == ")"]
        end = [node.children[0], *own, *closers][-1].end_byte
        body = tuple(map(self.statement, _inside(parts, "block")))
        return m.Clause(start, end, _place(node)[2], keyword, self._all(heading), body)

    def _definition(self, node: Node) -> m.Definition:
        parts = _parts_of(node)
        heading = [part for part in parts if part.type not in ("block", "arguments_statement")]
        named = [part for part in heading if not part.type.startswith("function_")]
        name = node.child_by_field_name("name") or named[0]
        spans = (_place(part)[:2] for part in parts if part.type == "function_arguments")
        outputs = _inside(parts, "function_output")
        blocks = [part for part in parts if part.type == "arguments_statement"]
        body = tuple(map(self.statement, _inside(parts, "block")))
        return m.Definition(
            *_place(node),
            self.text(name),
            next((child.type for child in node.children if child.type in ("get.", "set.")), ""),
            self._texts(_inside(parts, "function_arguments")),
            next(spans, None),
            self._texts(_inside(outputs, "multioutput_variable") or outputs)
            if outputs and self.text(outputs[0]).strip("[ ]")
            else (),
            [*heading, *blocks][-1].end_byte,
            tuple(map(self._section, blocks)),
            body if node.type == "function_definition" else None,
            node.children[-1].type in ("end", "endfunction") and node.children[-1] != name,
        )

    def _classdef(self, node: Node) -> m.Classdef:
        parts = _parts_of(node)
        name, *rest = (part for part in parts if part.type not in ("attributes", "superclasses"))
        return m.Classdef(
            *_place(node),
            self.text(name),
            self._texts(_inside(parts, "attributes")),
            self._texts(_inside(parts, "superclasses")),
            tuple(map(self._section, rest)),
        )

    def _section(self, node: Node) -> m.Section:
        parts = _parts_of(node)
        members = tuple(self._member(part) for part in parts if part.type != "attributes")
        attributes = self._texts(_inside(parts, "attributes"))
        return m.Section(*_place(node), self._word_at(node)[1], attributes, members)

    def _member(self, node: Node) -> m.Node:
        if node.type.startswith("function_"):
            return self._definition(node)
        if node.type not in ("property", "enum"):  # an event, or `options.?Class`
            return m.Declaration(*_place(node), self.text(node))
        name, *rest = _parts_of(node)
        if node.type == "enum":
            start, end, _ = place = _place(node)
            made = m.Apply(start, end, self._all([name, *rest]), has_braces=False)
            return m.Evaluation(*place, made if rest else made.base, prints=True)
        classes = self._texts([p for p in rest if p.type in ("identifier", "property_name")])
        return m.Declaration(
            *_place(node),
            self.text(name),
            self._texts(_inside(rest, "dimensions")),
            "".join(classes),
            self._all(_inside(rest, "validation_functions")),
            next(iter(self._all(_inside(rest, "default_value"))), None),
        )

    def _all(self, nodes: list[Node]) -> tuple[Expr, ...]:
        return tuple(map(self.expression, nodes))

    def expression(self, node: Node) -> Expr:
        start, end = node.start_byte, node.end_byte
        if self._is_outline:
            return Expr(start, end, ())
        match node.type:
            case "identifier" | "command_name" | "property_name" | "end_keyword":
                name = self.text(node)
                return m.End(start, end, ()) if name == "end" else m.Name(start, end, (), name)
            case "number":
                if _DOTTED_OPERATOR.match(self._data, end - 1) or self._data[end - 1] in b" \t":
                    end -= 1
                return m.Number(start, end, (), self._data[start:end].decode())
            case "string" | "command_argument":
                return self._text_literal(node)
            case "spread_operator":
                return m.Colon(start, end, ())
            case "ignored_argument":
                return m.Ignored(start, end, ())
            case kind if kind in _CHAINED:
                return self._grouped(self._flattened(node))
        return self._composite(node, start, end, _parts_of(node))

    def _composite(self, node: Node, start: int, end: int, parts: list[Node]) -> Expr:
        match node.type:
            case "function_call":
                return self._applied(self.expression(parts[0]), node)
            case "parenthesis":
                return m.Operation(start, end, self._all(parts), "(")
            case "field_expression":
                base = self.expression(parts[0])
                for part in parts[1:]:
                    base = self._selected(base, part)
                return base
            case "command":
                words = self._all(parts)
                return m.Command(start, end, words) if words[1:] else words[0]
            case "matrix" | "cell":
                rows = [_parts_of(row) for row in parts]
                items = self._all([item for row in rows for item in row])
                return m.Brackets(start, end, items, node.type == "cell", tuple(map(len, rows)))
            case "multioutput_variable":
                return m.Brackets(start, end, self._all(parts), False, (len(parts),))
            case "lambda":
                parameters = self._texts(_inside(parts[:-1], "arguments"))
                return m.Lambda(start, end, self._all(parts[-1:]), parameters)
            case "handle_operator":
                name = m.Name(parts[0].start_byte, end, (), ".".join(self._texts(parts)))
                return m.HandleTo(start, end, (name,))
            case "metaclass_operator":
                return m.Metaclass(start, end, (), ".".join(self._texts(parts)))
        raise Unparsed(node.start_point[0] + 1)

    def _text_literal(self, node: Node) -> m.Text:
        spelling = self.text(node)
        text = spelling.encode(errors="surrogateescape").decode(errors="replace")
        if node.type == "string":
            value, is_string = text[1:-1].replace(text[0] * 2, text[0]), text[0] == '"'
        else:
            value, is_string = text.strip("'\""), False
        return m.Text(node.start_byte, node.end_byte, (), value, is_string, spelling)

    def _applied(self, base: Expr, call: Node) -> Expr:
        parts = _parts_of(call)
        for parent in (part for part in parts if part.type == "superclass"):
            base = m.Inherited(base.start, parent.end_byte, (base,), self.text(parent))
        if (closing := call.children[-1].type) not in (")", "}"):
            return base
        arguments = map(self._argument, _inside(parts, "arguments"))
        return m.Apply(base.start, call.end_byte, (base, *arguments), closing == "}")

    def _argument(self, node: Node) -> Expr:
        if (sign := node.next_sibling) and sign.type == "=":
            return m.Keyword(node.start_byte, sign.end_byte, (), self.text(node))
        return self.expression(node)

    def _selected(self, base: Expr, part: Node) -> Expr:
        """`base.part`, where the grammar has let the part take its subscripts along."""
        if part.type == "function_call":
            return self._applied(self._selected(base, _parts_of(part)[0]), part)
        if part.type == "indirect_access":
            return m.Field(base.start, part.end_byte, (base, *self._all(_parts_of(part))), "")
        return m.Field(base.start, part.end_byte, (base,), self.text(part))

    def _flattened(self, node: Node) -> list[Expr | _Sign]:
        """Operands and operators, the first last. The grammar has `a > (0 & b)`, so we regroup."""
        items: list[Expr | _Sign] = []
        pending = [node]
        while pending:
            if (part := pending.pop()).type in _CHAINED:
                pending += [c for c in part.children if c.type not in _BETWEEN_TOKENS]
            elif part.is_named:
                items.append(self.expression(part))
            else:
                dotted = _DOTTED_OPERATOR.match(self._data, part.start_byte - 1)
                text = dotted[0].decode() if dotted else self.text(part).strip().replace("!", "~")
                items.append(_Sign(text, part.start_byte, part.end_byte))
        return items

    def _grouped(self, items: list[Expr | _Sign], least: int = 0) -> Expr:
        """As far as the operators bind at least so tightly."""
        left = items.pop()
        if isinstance(left, _Sign):
            operand = self._grouped(items, max(least, _RANKS["^"]))
            left = m.Operation(left.start, operand.end, (operand,), left.text)
        while items and isinstance(sign := items[-1], _Sign):
            if (rank := _RANKS.get(sign.text, 0)) < least:
                break
            items.pop()
            if sign.text.endswith("'"):
                left = m.Operation(left.start, sign.end, (left,), sign.text)
                continue
            parts = [left, self._grouped(items, rank + 1)]
            if sign.text == ":" and items and getattr(items[-1], "text", "") == ":":
                items.pop()
                parts.append(self._grouped(items, rank + 1))
            left = m.Operation(left.start, parts[-1].end, tuple(parts), sign.text)
        return left
