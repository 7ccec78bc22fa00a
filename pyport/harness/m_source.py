"""Read a .m file: its signature, its statements, and the files that it uses."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import tree_sitter_matlab
from tree_sitter import Language, Node, Parser

from ..errors import InputError
from ..files import read_bytes
from .source import Function, Source, Statement, Target

# The grammar is MATLAB's. For parsing alone, Octave's spellings become others of equal length.
_RESPELLINGS = {
    rb"[\x80-\xff]": lambda _: b"x",
    rb"\bend(?:if|for|while|function|switch|_try_catch)\b": lambda m: b"end".rjust(len(m[0])),
    rb"[-+*/](?==[^=])": lambda _: b" ",
    rb"[!#]": lambda m: b"~" if m[0] == b"!" else b"%",
}
_NOT_CODE = re.compile(
    r"""^[ \t]*[%#]\{\s*$.*?^[ \t]*[%#]\}\s*$ | [%#][^\n]* | \.\.\.[^\n]*\n
    | "(?:[^"\n])*" | (?<![\w)\]}'.])'(?:[^'\n]|'')*'""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_SIGNATURE = re.compile(r"\s*function\b\s*(?:(\[[^\]]*\]|\w+)\s*=)?\s*(\w+)[ \t]*(?:\(([^)]*)\))?")
_CLAUSES = ("elseif_clause", "else_clause", "case_clause", "otherwise_clause", "catch_clause")
_KINDS = {
    "assignment": "assign",
    **dict.fromkeys(["if_statement", "elseif_clause", "switch_statement"], "branch"),
    **dict.fromkeys(["for_statement", "while_statement"], "loop"),
    **dict.fromkeys(["break_statement", "continue_statement", "return_statement"], "jump"),
    **dict.fromkeys(["function_call", "command", "identifier"], "call"),
}


class MSource(Source):
    def __init__(self, path: Path) -> None:
        self.data = read_bytes(path).removeprefix(codecs.BOM_UTF8) + b"\n"
        if b"\0" in self.data:
            raise InputError(f"{path} is not plain text; save it as UTF-8")
        self.data = self.data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        super().__init__(path, self.data[:-1].decode(errors="replace"))
        self.code = _NOT_CODE.sub(" ", self.text)
        self.words = set(re.findall(r"\w+", self.code))
        self.main = _signature(self.code, 1)  # None in a script

        respelt = self.data
        for pattern, replacement in _RESPELLINGS.items():
            respelt = re.sub(pattern, replacement, respelt)
        self._tree = Parser(Language(tree_sitter_matlab.language())).parse(respelt)
        self.parsed = not self._tree.root_node.has_error
        self.nodes: dict[Statement, Node] = {}
        self.function_nodes: dict[str, Node] = {}
        if self.parsed:
            self._walk(_parts(self._tree.root_node), "", ())
            self._spread_jumps()

    def _text(self, node: Node, end: int | None = None) -> str:
        return self.data[node.start_byte : end or node.end_byte].decode(errors="replace")

    def _names(self, node: Node) -> set[str]:
        if node.type == "identifier":
            return {self._text(node)}
        return {name for child in node.children for name in self._names(child)}

    def _walk(self, nodes: Iterable[Node], scope: str, within: tuple[Statement, ...]) -> None:
        for node in nodes:
            line = node.start_point[0] + 1
            if node.type == "function_definition":
                if function := _signature(_NOT_CODE.sub(" ", self._text(node)), line):
                    self.functions[function.name] = function
                    self.function_nodes[function.name] = node
                    self._walk(body_of(node), function.name, ())
                continue
            kind = _KINDS.get(node.type, "other")
            head = next(_parts(node)) if kind in ("branch", "loop") else node
            statement = Statement(
                line, head.end_point[0] + 1, self._text(node, head.end_byte), kind, scope, within
            )
            if node.type not in ("try_statement", *_CLAUSES) or kind == "branch":
                statement.reads = self._names(head)
                statement.guards = {name for outer in within for name in outer.reads}
                self._find_targets(statement, node, head)
                self.statements.append(statement)
                self.nodes[statement] = node
            inner = (*within, statement) if kind in ("branch", "loop") else within
            clauses = [child for child in node.children if child.type in _CLAUSES]
            self._walk(body_of(node) + clauses, scope, inner)

    def _find_targets(self, statement: Statement, node: Node, head: Node) -> None:
        if node.type == "for_statement":
            statement.targets = [Target(self._text(next(_parts(head))))]
        elif node.type == "assignment":
            left, right = node.children[0], node.children[-1]
            updates = re.search(r"[-+*/]=", self._text(node, right.start_byte)[-4:])
            statement.reads = self._names(right)
            for place in _parts(left) if left.type == "multioutput_variable" else [left]:
                if name := re.match(r"\w+(\.\w+)*", self._text(place)):
                    partial = name[0] != self._text(place).strip()
                    field = re.fullmatch(r"[\w.]+\([^()]*\)\.(\w+)", self._text(place).strip())
                    statement.targets.append(Target(name[0], partial, field[1] if field else ""))
                    written = set() if updates else {statement.targets[-1].root}
                    statement.reads |= self._names(place) - written

    def _spread_jumps(self) -> None:
        """What decides a break or a return also decides the statements that it skips."""
        for jump in (s for s in self.statements if s.kind == "jump"):
            for other in self.statements:
                leaves_all = jump.text == "return" and other.scope == jump.scope
                if (leaves_all and other.line > jump.line) or set(jump.loops[-1:]) & {*other.loops}:
                    other.guards |= jump.guards


def _signature(code: str, line: int) -> Function | None:
    if not (found := _SIGNATURE.match(code)):
        return None
    parameters = re.findall(r"(?:^|,)\s*(\w+|~)", found[3] or "")
    return Function(found[2], line, parameters, re.findall(r"\w+", found[1] or ""))


def _parts(node: Node) -> Iterator[Node]:
    return (n for n in node.named_children if n.type not in ("comment", "line_continuation"))


def body_of(node: Node) -> list[Node]:
    return [part for child in node.children if child.type == "block" for part in _parts(child)]


def with_siblings(main: MSource) -> list[MSource]:
    """A file, and those in its folder that it names, directly or through each other."""
    folder = main.path.parent
    unused = {p.stem: p for p in [*folder.glob("*.m"), *folder.glob("private/*.m")]}
    unused.pop(main.path.stem, None)
    found = [main]
    for source in found:
        # Strings count: feval('name') and run('name.m') are calls too.
        named = source.words | set(re.findall(r"['\"]([^'\"\n]+?)(?:\.m)?['\"]", source.text))
        found += [MSource(unused.pop(name)) for name in sorted(named & unused.keys())]
    return found
