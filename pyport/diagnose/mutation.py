"""A small edit of a port, with the cause that it would show. It is reported only if it works."""

import ast
from dataclasses import dataclass

from .suspects import Site


@dataclass(frozen=True)
class Mutation:
    site: Site
    node: ast.expr | ast.stmt
    replacement: str
    trap: str = ""  # if it is a known one

    @property
    def cause(self) -> str:
        old = ast.unparse(self.node)
        return self.trap or f"With `{self.replacement}` in place of `{old}`, the results agree."

    def applied(self) -> str:
        """The text of the port's file with this edit, and its line numbers kept."""
        node, lines = self.node, self.site.source.text.encode().split(b"\n")
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        text = f"({self.replacement})" if isinstance(node, ast.expr) else self.replacement
        joined = before + text.encode() + b" \\\n" * (last - first) + after
        return b"\n".join([*lines[:first], joined, *lines[last + 1 :]]).decode()
