"""A script of tests, in which each `%%` section is one."""

import re
from bisect import bisect
from itertools import groupby

from ...syntax.edits import Edits, quoted
from ...syntax.m_source import MSource, MStatement
from ...syntax.m_tree import Definition, Node

_TITLE = re.compile(rb"^[ \t]*%%(?:[ \t]+(.*))?$", re.MULTILINE)
_TEST_NAME = re.compile(r"^test|tests?$", re.IGNORECASE)


def is_script_of_tests(source: MSource, name: str) -> bool:
    """By MATLAB's rule for its name, or by having sections that assert."""
    asserts = any("assert" in statement.calls for statement in source.statements)
    is_sectioned = asserts and _TITLE.search(source.data)
    return source.form == "script" and bool(_TEST_NAME.search(name) or is_sectioned)


def edit(source: MSource, edits: Edits) -> None:
    """The code above the first section is no test: if that fails, none can run."""
    code = [node for node in source.tree.body if not isinstance(node, Definition)]
    titles = [
        title
        for title in _TITLE.finditer(source.data)
        if not any(node.start < title.start() < node.end for node in source.tree.body)
    ]
    starts = [title.start() for title in titles]
    statements: list[list[MStatement]] = [[] for _ in range(len(starts) + 1)]
    for statement in (statement for statement in source.statements if not statement.scope):
        statements[bisect(starts, statement.start)].append(statement)
    are_apart = bool(titles) and _stand_alone(statements)
    shared = ", ".join(map(quoted, sorted(_assigned(statements[0])))) if are_apart else ""
    for number, group in groupby(code, lambda node: bisect(starts, node.start)):
        nodes = list(group)
        if number:
            title = (titles[number - 1][1] or b"").decode("ascii", "ignore").strip()
            _make_a_test(nodes, title or f"line {nodes[0].line}", bool(shared), edits)
        elif shared:
            edits.enclose(nodes[0].start, nodes[-1].end, "", f"pyport__shared({{{shared}}})")
    for jump in (s for own in statements[1:] for s in own if are_apart and s.keyword == "return"):
        edits.replace(jump.start, jump.end, "error('pyport:returned', 'the test is over')")


def _make_a_test(nodes: list[Node], name: str, has_shared: bool, edits: Edits) -> None:
    closing = f"catch pyport__error; pyport__test_failed({quoted(name)}, pyport__error); end"
    opening = "pyport__shared(); try, " if has_shared else "try, "
    edits.enclose(nodes[0].start, nodes[-1].end, opening, closing)


def _assigned(statements: list[MStatement]) -> set[str]:
    return {name for statement in statements for name in statement.roots}


def _stand_alone(statements: list[list[MStatement]]) -> bool:
    """If a section needs what an earlier one made, the script is meant to run straight through."""
    shared, *sections = statements
    earlier: set[str] = set()
    for section in sections:
        known = _assigned(shared)
        for statement in section:
            if statement.reads & (earlier - known):
                return False
            known |= statement.roots
        earlier |= known
    return True
