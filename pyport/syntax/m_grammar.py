"""tree-sitter's grammar of MATLAB, with its gaps closed.

What it cannot read is respelt, for parsing alone, as something of equal length that it can. The
tree takes every word from the file itself, so a respelling within a text or a comment does no harm.
"""

import re
from functools import cache

import tree_sitter_matlab
from tree_sitter import Language, Node, Parser, Query, QueryCursor

SECOND_COMMA = rb",[ \t]*\.\.\..*\n[ \t]*(,)"  # `[a, ...` before `, b]`
# Each pattern's last group, or else all that it matches, is respelt.
_RESPELLINGS = [
    (rb"[\x80-\xff]", b"x"),
    # MATLAB: a(end'), a function on one line, and `x ';` alone.
    (rb"end(?=')", b"enD"),
    (rb"function(?<!\wfunction)\b[^\n%(]*\([^)\n]*\)([ \t])(?=[ \t]*[\w\[])", b","),
    (SECOND_COMMA, b" "),
    (rb"(?m)^[ \t]*\w+([ \t]+)'[ \t]*[;,]?[ \t]*$", b"."),
    # Octave
    (
        rb"end(?<!\wend)(?:if|for|parfor|while|function|switch|classdef|properties|methods|_try_catch|_unwind_protect)\b",
        b"end",
    ),
    (rb"unwind_protect_cleanup\b", b"catch"),
    (rb"unwind_protect\b", b"try"),
    (rb"until(?<![\w.]until)(?=\(|[ \t]+[\w(~!])", b"u="),
    (rb"(?:persistent|global)(?=[ \t]+\w+[ \t]*=[^=])", b""),
    (rb"(\+\+|--)(?<=[\w)}]..)[ \t]*[\n,;%#]", b"=0"),
    (rb"[-+*/^|&](?==[^=])", b" "),
    (rb"!", b"~"),
    (rb"#", b"%"),
]
_PATTERNS = [(re.compile(pattern), spelling) for pattern, spelling in _RESPELLINGS]
_TOKEN = re.compile(
    rb"""%.*|\.\.\..*|"(?:[^"\n]|"")*"|[][(){}]|(?<=[\w)\]}.])'+"""
    rb"""|(?<=[\w)\]}'])(?P<blanks>[ \t]+)(?=')|'(?:[^'\n]|'')*'"""
)


class Unparsed(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


@cache
def _language() -> Language:
    return Language(tree_sitter_matlab.language())


@cache
def _comments_query() -> Query:
    return Query(_language(), "[(comment) (line_continuation)] @comment")


def comments_in(root: Node) -> list[Node]:
    found = QueryCursor(_comments_query()).captures(root).get("comment", [])
    return sorted(found, key=lambda node: node.start_byte)


def concrete_tree(data: bytes) -> Node:
    """The later respellings could spoil a file that has no need of them."""
    for pattern, spelling in _PATTERNS:
        data = pattern.sub(lambda found, new=spelling: _respelt(found, new), data)  # type: ignore[misc]
    first = root = Parser(_language()).parse(data).root_node
    for respell in (_with_transposes_joined, _without_escaped_quotes):
        if root.has_error:
            root = Parser(_language()).parse(respell(data)).root_node
    if root.has_error:
        raise Unparsed(_line_of_error(first))
    return root


def _respelt(found: re.Match[bytes], spelling: bytes) -> bytes:
    start, end = (at - found.start() for at in found.span(found.lastindex or 0))
    return found[0][:start] + spelling.rjust(end - start) + found[0][end:]


def _with_transposes_joined(data: bytes) -> bytes:
    """`y = x ';` as `y = x.';`. Within brackets, or after a line's first word, a text starts."""
    respelt, brackets, at = bytearray(data), [], 0
    while token := _TOKEN.search(data, at):
        at = token.end()
        if token[0] in (b"(", b"[", b"{"):
            brackets.append(token[0])
        elif token[0] in (b")", b"]", b"}"):
            del brackets[-1:]
        elif token["blanks"] and brackets[-1:] in ([], [b"("]):
            before = data[data.rfind(b"\n", 0, at) + 1 : at]
            if not re.search(rb"(?:^|[,;])\s*\w+\s+$", before) or brackets:
                respelt[at - 1] = ord(".")
                at += 1
    return bytes(respelt)


def _without_escaped_quotes(data: bytes) -> bytes:
    """Octave has them in its double quotes."""
    return re.sub(rb'\\[\\"]', b"xx", data)


def _line_of_error(node: Node) -> int:
    """An error may span much that did parse. Then it lies in the first loose token."""
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    loose = next((child for child in node.children if not child.is_named), node)
    return loose.start_point[0] + 1
