"""Tell the files of matlab.unittest from the functions to port."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from pathlib import Path

from ...syntax.m_resolver import address_of
from ...syntax.m_source import code_lines, form_of
from ...syntax.m_words import without_comments, without_texts

_CHECKS = """Class Empty Equal Error Fail False GreaterThan GreaterThanOrEqual InstanceOf Length
LessThan LessThanOrEqual Matches NotEmpty NotEqual NotSameHandle NumElements ReturnsTrue SameHandle
Size Substring That True Warning WarningFree"""
_CHECK = f"(?:{'|'.join(_CHECKS.split())})"
QUALIFICATION = re.compile(f"(?:verify|assert|assume|fatalAssert){_CHECK}")
TEST_CASE = re.compile(r"matlab\.\w+\.TestCase")

_FRAMEWORK = re.compile(r"matlab\.(?:unittest|mock|perftest|uitest)\.")
_RUNS_TESTS = re.compile(rb"\b(?:runtests|buildplan)\b|\bmatlab\.unittest\.Test(?:Suite|Runner)\b")
_MAKES_TESTS = re.compile(rb"\bfunctiontests\s*\(")
# A helper is given the test case. xUnit's assertEqual(a, b) may as well be in a library.
_QUALIFIES = re.compile(
    rf"(?:\.|\b(?=verify|\w+\s*\(\s*(?:tc|test_?[Cc]ase)\b))({QUALIFICATION.pattern})\s*\(".encode()
)
_TELLING = b"functiontests runtests buildplan matlab.unittest verify assert assume fatalAssert"
_MOST_BYTES = 2**20  # a longer file is a table of data
_MOST_HEADING_LINES = 30


class UnitTests:
    """Among some .m files. Nothing is parsed here, since every command asks."""

    def __init__(self, files: Mapping[Path, bytes]) -> None:
        self._files = {file: data for file, data in files.items() if len(data) <= _MOST_BYTES}

    @cached_property
    def files(self) -> set[Path]:
        """The tests, and their base classes, fixtures, constraints, helpers and runners."""
        classes = {f for f in self._classes.values() if any(map(_FRAMEWORK.match, self._roots(f)))}
        folders = {file.parent for file in classes if file.parent.name.startswith("@")}
        return classes | {f for f in self._files if f.parent in folders or self._is_function(f)}

    def is_test_case(self, file: Path) -> bool:
        return file in self.files and any(map(TEST_CASE.fullmatch, self._roots(file)))

    def is_function_based(self, file: Path) -> bool:
        return file in self.files and bool(_MAKES_TESTS.search(self._code(file)))

    def lineage(self, file: Path) -> list[Path]:
        """A class, after the project's classes that it inherits from."""
        for child in (found := [file]):
            parents = (self._class_named(name, child) for name in self._parents(child))
            found += [parent for parent in parents if parent and parent not in found]
        return found[::-1]

    def _is_function(self, file: Path) -> bool:
        data = self._files[file]
        if not any(word in data for word in _TELLING.split()) or form_of(data) == "class":
            return False
        if not any(pattern.search(data) for pattern in (_MAKES_TESTS, _RUNS_TESTS, _QUALIFIES)):
            return False  # before the slower look, which leaves out comments and texts
        code = self._code(file)
        runs_tests = _RUNS_TESTS.search(code) and "runtests" not in self._stems
        found = None if file.parent.name.startswith("@") else _QUALIFIES.search(code)
        qualifies = found and found[1].decode() not in self._defined
        return bool(_MAKES_TESTS.search(code) or runs_tests or qualifies)

    @cached_property
    def _stems(self) -> set[str]:
        return {file.stem for file in self._files}

    def _code(self, file: Path) -> bytes:
        return without_texts(without_comments(self._files[file])).encode("latin-1")

    @cached_property
    def _defined(self) -> set[str]:
        """A project may have a verifySize of its own."""
        headings = (re.findall(rb"function\b[^(\n]*", data) for data in self._files.values())
        return set(QUALIFICATION.findall(b" ".join(map(b" ".join, headings)).decode("latin-1")))

    @cached_property
    def _classes(self) -> dict[tuple[str, Path], Path]:
        found = (
            f for f, data in self._files.items() if b"classdef" in data and form_of(data) == "class"
        )
        return {(address_of(file).name, address_of(file).home): file for file in found}

    def _class_named(self, name: str, user: Path) -> Path | None:
        namesakes = (file for (own, _), file in self._classes.items() if own == name)
        return self._classes.get((name, address_of(user).home)) or next(namesakes, None)

    def _roots(self, file: Path) -> Iterator[str]:
        return (name for ancestor in self.lineage(file) for name in self._parents(ancestor))

    def _parents(self, file: Path) -> list[str]:
        lines = islice(code_lines(self._files[file]), _MOST_HEADING_LINES)
        text = without_comments(b"\n".join(lines))
        found = re.match(r"classdef\s*(?:\(.*\))?\s*\w+\s*<([\w.& \t]+)", text)
        return re.findall(r"[\w.]+", found[1]) if found else []
