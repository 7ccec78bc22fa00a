"""The one test of whether a record still answers today's question.

A record says what it depends on besides its call. Each path, counted from the .m's folder, has the
hash of a file that ran or was read, the hash of the names that a pattern matched, or a word for
whether a file that was looked for is there.
"""

import glob
import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..engines.calls import Call, Outcome
from ..errors import PyportError
from ..files import text_hash
from ..syntax.live_script import CODE_SUFFIXES, text_of
from ..values import wire

PRESENT, ABSENT, LISTING = "present", "absent", "names "
_LARGEST_TEXT = 2**26


def of_outcome(outcome: Outcome, home: Path, folder: Path, fixture: Path) -> dict[str, str]:
    """`folder` is where the program ran, and `fixture` the file that is to hold the record."""
    written = {Path(os.path.normpath(folder / name)) for name in outcome.written}
    found = {}
    for path in outcome.sought:
        if glob.has_magic(str(path)) and not path.exists():
            found[path] = _listing(path, fixture)
        # Whether an output is there yet, or an empty folder, differs from checkout to checkout.
        elif not (path.is_dir() or any(w.is_relative_to(path) for w in written)):
            found[path] = PRESENT if path.exists() else ABSENT
    found |= {path: _content(path) for path in (*outcome.ran, *outcome.read) if path.is_file()}
    found.pop(fixture, None)
    named = {_name_of(path, home): state for path, state in found.items()}
    return dict(sorted(named.items()))


class Stale(PyportError):
    @classmethod
    def since(cls, changed: list[str], what: str, mend: str) -> "Stale":
        more = f" and {len(changed) - 5} more" if changed[5:] else ""
        return cls(f"{what} stale: {', '.join(changed[:5])}{more} changed. {mend}")


def changed_in_call(then: Call, now: Call) -> list[str]:
    """Only a record of version 1 has no name, nor the outputs that were asked for."""
    is_same = {
        "the inputs": then.seed == now.seed
        and wire.encoded(then.inputs) == wire.encoded(now.inputs),
        "the dialect": then.dialect == now.dialect,
        "the outputs asked for": not then.name or then.outputs == now.outputs,
    }
    return [part for part in is_same if not is_same[part]]


@dataclass
class Files:
    """Today's, each of which is looked at once."""

    home: Path  # which names count from
    fixture: Path  # the file or folder of the records, which is no part of any listing
    _is_changed: dict[tuple[str, str], bool] = field(default_factory=dict)
    _words: dict[str, set[str]] = field(default_factory=dict)

    def changed(self, depends_on: dict[str, str]) -> list[str]:
        for name, then in depends_on.items() - self._is_changed.keys():
            self._is_changed[name, then] = self._state(resolved(name, self.home), then) != then
        return [name for name, then in depends_on.items() if self._is_changed[name, then]]

    def named_by(self, depends_on: Iterable[str], among: Iterable[Path]) -> list[str]:
        """The .m files that what ran may have meant. A new one may take another's place."""
        code = [name for name in depends_on if name.endswith(CODE_SUFFIXES)]
        for name in set(code) - self._words.keys():
            data = text_of(path) if (path := resolved(name, self.home)).is_file() else b""
            self._words[name] = set(re.findall(r"\w+", data.decode("latin-1")))
        words = set[str]().union(*(self._words[name] for name in code))
        return sorted(_name_of(file, self.home) for file in among if file.stem in words)

    def _state(self, path: Path, then: str) -> str:
        if then.startswith(LISTING):
            return _listing(path, self.fixture)
        if not path.is_file():
            return ABSENT
        return PRESENT if then in (PRESENT, ABSENT) else _content(path)


def _name_of(path: Path, home: Path) -> str:
    return Path(os.path.relpath(path, home)).as_posix()


def resolved(name: str, home: Path) -> Path:
    return Path(os.path.normpath(home / name))


def _content(path: Path) -> str:
    if path.stat().st_size <= _LARGEST_TEXT:
        return text_hash(path.read_bytes())
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _listing(pattern: Path, fixture: Path) -> str:
    folder = next(parent for parent in pattern.parents if parent.is_dir())
    names = glob.glob(str(pattern.relative_to(folder)), root_dir=folder)  # noqa: PTH207
    kept = [n for n in names if "__pycache__" not in n and not fixture.is_relative_to(folder / n)]
    return LISTING + text_hash(os.fsencode("\n".join(sorted(Path(n).as_posix() for n in kept))))
