"""Octave's tests and demos, which are comments that start with `%!`."""

import re
from dataclasses import dataclass

from .m_source import with_plain_lines

_RUNS = re.compile(rb"%!(?<![^\r\n]%!)(?:x?test|testif|assert|error|warning|fail|demo)\b")
_BUG = r"\s*(?:<(?P<bug>[^>\n]*)>)?"
_EXPECTED = r"\s*(?:<(?P<expected>[^>\n]*)>|id=(?P<identifier>\S+))?"
# What stands between a block's keyword and its code.
_HEADINGS = {
    "test": _BUG,
    "assert": _BUG,
    "fail": _BUG,
    "xtest": _BUG,
    "testif": r"(?P<features>[\w \t,]*)(?:;(?P<condition>.*?))?"
    r"(?:<(?P<bug>[^<>\n]*)>)?\s*?([%#].*)?$",
    "error": _EXPECTED,
    "warning": _EXPECTED,
    "shared": r"(?P<variables>[\w \t,]*);?",
    "demo": "",
    "function": "",
}


@dataclass(frozen=True)
class Block:
    keyword: str
    line: int
    code: str  # from that line on, with an empty line for each that is no part of it
    heading: dict[str, str]

    @property
    def is_known(self) -> bool:
        return self.keyword in _HEADINGS

    @property
    def is_known_to_fail(self) -> bool:
        """A star marks a bug that has been fixed."""
        return self.keyword == "xtest" or not self.heading.get("bug", "*").startswith("*")

    def names(self, part: str) -> list[str]:
        return re.findall(r"\w+", self.heading.get(part, ""))


def has_blocks(data: bytes) -> bool:
    return bool(_RUNS.search(data.removeprefix(b"\xef\xbb\xbf")))


def blocks_in(data: bytes) -> list[Block]:
    """A block goes on over the lines whose `%!` is followed by a blank."""
    lines = with_plain_lines(data).decode(errors="surrogateescape").split("\n")
    text = "\n".join(line[2:] if line.startswith("%!") else "" for line in lines)
    blocks, line = [], 1
    for whole in re.split(r"(?m)^(?=\S)", text):
        if (first := re.match(r"[A-Za-z]+", whole)) and first[0] != "endfunction":
            blocks.append(_block(first[0], line, whole[first.end() :].rstrip()))
        line += whole.count("\n")
    return blocks


def _block(keyword: str, line: int, rest: str) -> Block:
    found = re.match(_HEADINGS.get(keyword, ""), rest, re.MULTILINE)
    if not found:
        return Block(f"{keyword}{rest.splitlines()[0]}", line, "", {})
    heading = {name: text for name, text in found.groupdict().items() if text}
    code = "\n" * found[0].count("\n") + rest[found.end() :]
    if keyword in ("assert", "fail", "function"):
        code = f"{keyword} {code}"
    return Block(keyword, line, code, heading)
