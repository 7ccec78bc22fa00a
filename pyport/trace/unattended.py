"""Make the copy of a driver run with no person to help it."""

from ..syntax.edits import Edits
from ..syntax.m_source import MSource, Use
from ..syntax.m_tree import Text
from ..syntax.source import Kind


def edit(driver: MSource, edits: Edits) -> None:
    for use in driver.uses:
        if use.name.name == "input" and "input" not in driver.functions and _takes_enter(use):
            edits.replace(use.name.start, use.name.end, "pyport__no_reply")


def _takes_enter(question: Use) -> bool:
    """Whether it waits for a key or a word. No number can stand in for a person's."""
    statement = question.statement
    is_unused = question.whole is statement.value and statement.kind is Kind.CALL
    wants_text = any(isinstance(m, Text) and m.value == "s" for m in question.arguments[1:])
    may_ask_again = statement.kind is Kind.LOOP or statement.loops
    return is_unused or (wants_text and not may_ask_again)
