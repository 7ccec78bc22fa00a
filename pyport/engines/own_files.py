"""What a driver's own files held, at each moment when it or one of its calls came to use one."""

import os
from bisect import bisect_left
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from .working_copy import WorkingCopy

MOST_BYTES = 2**28  # in all; a call that then lacks a file answers otherwise, and is not kept


class _Sight(NamedTuple):
    call: int  # the number of the latest call to begin
    path: Path
    data: bytes | None  # None if the program has no such file, or is about to replace it
    is_folder: bool = False


@dataclass
class OwnFiles:
    _sights: list[_Sight] = field(default_factory=list)
    _seen: set[tuple[int, str]] = field(default_factory=set)
    _bytes: int = 0

    def note(self, call: int, copy: WorkingCopy, path: str, is_replaced: bool = False) -> None:
        """Just before a path in the copy is used."""
        if (call, path := os.path.normpath(path)) in self._seen:
            return
        self._seen.add((call, path))
        data, is_own = None, copy.is_programs_own(path)
        if is_own and not is_replaced and os.path.isfile(path):
            self._bytes += os.path.getsize(path)
            data = Path(path).read_bytes() if self._bytes <= MOST_BYTES else None
        self._sights.append(
            _Sight(call, Path(copy.real(path)), data, is_own and os.path.isdir(path))
        )

    def found_by(self, first: int, last: int, folder: Path) -> dict[str, bytes]:
        """As the calls with these numbers first found them, by their paths from a folder.

        The name of a folder ends in a slash.
        """
        start, stop = (
            bisect_left(self._sights, n, key=lambda s: s.call) for n in (first, last + 1)
        )
        earliest = {sight.path: sight for sight in reversed(self._sights[start:stop])}
        found = {}
        for _, path, data, is_folder in earliest.values():
            if is_folder or data is not None:
                name = Path(os.path.relpath(path, folder)).as_posix()
                found[name + ("/" if is_folder else "")] = _without_date(data or b"")
        return dict(sorted(found.items()))


def _without_date(data: bytes) -> bytes:
    for start in (b"MATLAB 5.0 MAT-file", b"MATLAB 7.3 MAT-file"):
        if data.startswith(start):
            return start.ljust(116) + data[116:]  # the heading, which holds the time of writing
    is_octaves = data.startswith(b"# Created by Octave")
    return b"# Created by Octave\n" + data.partition(b"\n")[2] if is_octaves else data
