"""Source and notes as HTML. Text is always escaped."""

import re
from functools import lru_cache

from markupsafe import Markup, escape
from pygments.lexers import get_lexer_by_name
from pygments.token import Token

from .library import Use

_CLASSES = {
    Token.Comment: "comment",
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.String: "string",
    Token.Number: "number",
    Token.Name.Builtin: "builtin",
    Token.Name.Function: "builtin",
}


@lru_cache(maxsize=64)
def highlight(text: str, language: str, helpers: tuple[Use, ...] = ()) -> list[Markup]:
    """One piece of HTML for each line."""
    ours, column = {(use.line, use.column): use.name for use in helpers}, 0
    text = re.sub(r" +# m:\d+$", "", text, flags=re.MULTILINE)  # the rows already show the tags
    lines = [Markup()]
    for token, piece in get_lexer_by_name(language, stripnl=False).get_tokens(text):
        name = next((name for kind, name in _CLASSES.items() if token in kind), None)
        for number, part in enumerate(piece.split("\n")):
            if number:
                lines.append(Markup())
                column = 0
            start, column = column, column + len(part)
            if part and (helper := ours.get((len(lines), start))):
                lines[-1] += Markup('<abbr title="pyport.matlab.{}">{}</abbr>').format(helper, part)
                continue
            lines[-1] += Markup('<span class="{}">{}</span>').format(name, part) if name else part
    return lines


def prose(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))
