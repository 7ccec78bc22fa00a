"""A quick look at the code of a .m file, for guesses that cannot wait for a project's trees."""

import re

from .m_source import code_lines

NAME = re.compile(r"[A-Za-z_]\w*")
_TEXT = r""""(?:[^"\n]|"")*"|'(?<![\w)\]}.']')(?:[^'\n]|'')*'"""
_TEXTS = re.compile(_TEXT)
_COMMENTS = re.compile(rf"({_TEXT})|[%#].*|\.\.\..*\n?")
_ASSIGNED = re.compile(
    r"(?<![\w.])([A-Za-z_]\w*+)[ \t]*=(?!=)"
    r"|(?:^|[;,)]|\belse |\btry )[ \t]*([A-Za-z_]\w*+)(?=[ \t]*[({.][^\n;=]*(?<![~<>!])=(?!=))"
    r"|\[([^\n;=\[]*)\][ \t]*=(?!=)|@[ \t]*\(([^)]*)\)"
    r"|\b(?:function|global|persistent|catch|syms)\b([^\n;]*)",
    re.MULTILINE,
)


def without_comments(data: bytes) -> str:
    """A statement that is continued with `...` is on one line."""
    return _COMMENTS.sub(r"\1", b"\n".join(code_lines(data)).decode("latin-1"))


def without_texts(code: str) -> str:
    return _TEXTS.sub("''", code)


def variables_in(code: str) -> set[str]:
    """Of code without comments and texts. The names of its own functions come along."""
    return set(NAME.findall(" ".join(text for found in _ASSIGNED.findall(code) for text in found)))
