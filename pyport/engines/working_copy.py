"""The files that a program sees: a copy of the user's, filled in as the program asks for them.

The copy mirrors the whole file system below a scratch folder, so that `..` leads where it should.
It starts empty. Each engine reports the paths that its program is about to use, and they are
fetched just in time. Nothing here is a link to a user's file, so an access that an engine
misses can fail to find a file, but can never change one.

Paths are plain strings here, since this runs for every file that a program touches.
"""

import glob
import os
import shutil
import stat
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from .large_files import kept_copy

MOST_COPIED = 16 * 2**20  # bytes; beyond this, what is only read is linked to a lasting copy
MOST_OFFERED = 2000  # files fetched in case a program, which we cannot watch, wants them
_CLOCK_TICK_NS = 20_000_000
_BYTECODE = "__pycache__"  # what Python keeps there is no result

Stamp = tuple[int, ...] | None


class Need(Enum):
    LOOK = auto()  # its presence, size and date
    READ = auto()
    CHANGE = auto()  # its content, in a copy that may be written to
    REPLACE = auto()
    MAKE = auto()  # a folder
    LIST = auto()  # a folder's entries
    FOLDERS = auto()  # all folders below a folder
    WALK = auto()  # all entries below a folder, which is to be removed
    MOVE = auto()  # all content at or below a path

    def changes(self, path: str) -> bool:
        if self is Need.MAKE:
            return not os.path.exists(path)
        return self in (Need.CHANGE, Need.REPLACE, Need.WALK, Need.MOVE)


class _State(Enum):
    ABSENT = auto()
    FOLDER = auto()
    HOLLOW = auto()  # has the size and date, but not yet the content
    LINKED = auto()
    COPIED = auto()


@dataclass
class _Entry:
    real: str
    state: _State
    real_stamp: Stamp
    own_stamp: Stamp = None
    is_listed: bool = False


def _status(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except (OSError, ValueError):
        return None


def _stamp(status: os.stat_result | None, of_listing: bool = False) -> Stamp:
    if status and stat.S_ISDIR(status.st_mode) and not of_listing:
        return (status.st_ino,)
    return status and (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _settled_stamp(status: os.stat_result | None, of_listing: bool = False) -> Stamp:
    """A file changed this instant could change again and keep its stamp, so it gets a false one."""
    stamp = _stamp(status, of_listing)
    is_timed = status and stamp and len(stamp) > 1
    return (
        ()
        if status and is_timed and time.time_ns() - status.st_ctime_ns < _CLOCK_TICK_NS
        else stamp
    )


class WorkingCopy:
    def __init__(self, scratch: Path, folder: Path, fallback: Path | None = None) -> None:
        """A relative path that leads nowhere from `folder` is tried from `fallback`."""
        self.root = os.path.realpath(tempfile.mkdtemp(prefix="pyport-", dir=scratch))
        self.folder = self.inside(folder)
        self.read: dict[str, None] = {}  # real paths, in order
        self.sought: dict[str, None] = {}
        self._anchor, self._fallback = folder.anchor, fallback
        self._entries = {
            self.root: _Entry(self._anchor, _State.FOLDER, _stamp(_status(self._anchor)))
        }
        self._copied = 0
        self.fetch(self.folder, Need.LOOK, matters=False)
        self._make_folder(self.folder)

    @property
    def looks(self) -> int:
        """How many paths have been looked for. It grows with each file that comes into being."""
        return len(self._entries)

    def remove(self) -> None:
        shutil.rmtree(self.root, ignore_errors=True)

    def inside(self, real: Path | str) -> str:
        return (self.root + os.path.splitdrive(real)[1]).rstrip(os.sep)

    def holds(self, path: str) -> bool:
        return path == self.root or path.startswith(self.root + os.sep)

    def real(self, path: str) -> str:
        """The user's path that one in the copy stands for. Any other stands for itself."""
        if not self.holds(path):
            return path
        return os.path.join(self._anchor, path[len(self.root) + 1 :])

    def fetch(self, path: str, need: Need, matters: bool = True) -> None:
        """Make an absolute path ready for a use. If it `matters`, an outcome depends on it."""
        if not (entry := self._reach(path)):
            return
        path = os.path.normpath(path)
        if entry.state is _State.FOLDER:
            if need in (Need.LIST, Need.FOLDERS, Need.WALK, Need.MOVE):
                self._fetch_folder(path, need, matters)
        elif entry.own_stamp == _stamp(_status(path)):  # else the program has made it its own
            self._fetch_file(path, entry, need)
            if matters and need is not Need.REPLACE:
                is_read = need in (Need.READ, Need.CHANGE, Need.MOVE) and entry.own_stamp
                (self.read if is_read else self.sought)[entry.real] = None

    def fetch_matches(self, pattern: str, need: Need, matters: bool = True) -> None:
        """Fetch what matches an absolute pattern with wildcards."""
        fixed, rest = pattern, ""
        while "*" in fixed or "?" in fixed or ("[" in fixed and not self.exists(fixed)):
            fixed, name = os.path.split(fixed)
            rest = os.path.join(name, rest) if rest else name
        if not rest:
            return self.fetch(pattern, need, matters)
        if not (entry := self._reach(fixed)):
            return
        self._watch_listing(entry)
        for match in glob.glob(rest, root_dir=entry.real):
            self.fetch(os.path.join(fixed, match), need, matters=False)
        if matters:
            self.sought[os.path.join(entry.real, rest)] = None

    def exists(self, path: str) -> bool:
        return bool(self._reach(path)) and os.path.exists(path)

    def is_unfilled(self, path: str) -> bool:
        """Whether this is a file of the user's that has not been read or written yet."""
        entry = self._reach(path)
        return bool(
            entry and entry.state is _State.HOLLOW and entry.own_stamp == _stamp(_status(path))
        )

    def is_programs_own(self, path: str) -> bool:
        """Whether this is a file that the program has written, or a folder that it has made."""
        entry, stamp = self._reach(path), _stamp(_status(path))
        return bool(
            entry and stamp and entry.state is not _State.FOLDER and entry.own_stamp != stamp
        )

    def names_in(self, folder: str) -> list[str]:
        """What the user has in a folder."""
        entry = self._reach(folder)
        if not (entry and entry.state is _State.FOLDER):
            return []
        self._watch_listing(entry)
        with suppress(OSError):
            return sorted(os.listdir(entry.real))
        return []

    def offer(self, folder: str, deep: bool) -> None:
        """Fetch the small files in a folder, for code whose reading we cannot watch."""
        folders, count = [folder], 0
        for current in folders:
            for name in self.names_in(current):
                path = os.path.join(current, name)
                if (count := count + 1) > MOST_OFFERED or not (entry := self._reach(path)):
                    return
                if entry.state is _State.FOLDER:
                    if deep and not name.startswith("."):
                        folders.append(path)
                elif self.is_unfilled(path) and self._is_cheap(path):
                    self.fetch(path, Need.READ, matters=False)

    def settle_hollows(self) -> None:
        """Leave no file without its content, ahead of code that would read it unwatched."""
        for path, entry in list(self._entries.items()):
            if entry.state is _State.HOLLOW:
                self.fetch(path, Need.READ, matters=False)

    def put(self, path: str, data: bytes) -> None:
        """Place our own version of a file, or a file that the user does not have."""
        entry = self._reach(path)
        assert entry
        self._make_folder(os.path.dirname(path))
        with open(path, "wb") as file:
            file.write(data)
        entry.state, entry.own_stamp = _State.COPIED, _stamp(_status(path))

    def bring(self, files: dict[str, bytes]) -> None:
        """By their paths from the working folder. The name of a folder ends in a slash."""
        for name, data in files.items():
            path = os.path.normpath(os.path.join(self.folder, name))
            if not name.endswith("/"):
                self.put(path, data)
            elif self._reach(path):
                self._make_folder(path)

    def is_current(self) -> bool:
        """Whether all that was fetched is still as the user has it."""
        for path, entry in self._entries.items():
            if entry.real_stamp != _stamp(_status(entry.real), entry.is_listed):
                return False
            if entry.state is _State.LINKED and entry.own_stamp != _stamp(_status(path)):
                return False
        return True

    def changes(self) -> tuple[dict[str, str | None], bool]:
        """The files written, and None for those deleted, by their paths from the working folder;
        and whether the copy is still untouched, folders included."""
        changed: dict[str, str | None] = {}
        seen, is_untouched = {self.root}, True
        for found in _walk(self.root):
            seen.add(found.path)
            entry = self._entries.get(found.path)
            if found.is_dir(follow_symlinks=False):
                is_untouched &= bool(entry and entry.state is _State.FOLDER)
            elif found.is_file() and not (entry and entry.own_stamp == _stamp(found.stat())):
                changed[found.path] = found.path
        for path in self._entries.keys() - seen:
            if _BYTECODE in path.split(os.sep):
                continue
            if self._entries[path].state is _State.FOLDER:
                is_untouched = False
            elif self._entries[path].state is not _State.ABSENT:
                changed[path] = None
        names = {Path(os.path.relpath(path, self.folder)).as_posix(): path for path in changed}
        return {name: changed[names[name]] for name in sorted(names)}, is_untouched and not changed

    def _reach(self, path: str) -> _Entry | None:
        """Make each step of a path present if the user has it. None if it leaves the copy."""
        if path in self._entries:
            return self._entries[path]
        if not self.holds(path):
            return None
        here = self.root
        for step in path[len(self.root) :].replace(os.altsep or os.sep, os.sep).split(os.sep):
            if step == os.pardir:
                here = os.path.dirname(here)
                if not self.holds(here):
                    return None
            elif step not in ("", os.curdir):
                above, here = self._entries[here], os.path.join(here, step)
                if here not in self._entries:
                    self._entries[here] = self._look(here, os.path.join(above.real, step))
        return self._entries[here]

    def _look(self, path: str, real: str) -> _Entry:
        status = _status(real)
        if not status and self._fallback:
            other = os.path.join(self._fallback, os.path.relpath(path, self.folder))
            real, status = (
                (os.path.normpath(other), found) if (found := _status(other)) else (real, None)
            )
        entry = _Entry(real, _State.ABSENT, _settled_stamp(status))
        with suppress(OSError):  # the program has made, or removed, something on the way
            if status and stat.S_ISDIR(status.st_mode):
                os.mkdir(path)
                entry.state = _State.FOLDER
            elif status and stat.S_ISREG(status.st_mode):
                _make_hollow(path, status)
                entry.state, entry.own_stamp = _State.HOLLOW, _stamp(_status(path))
        return entry

    def _make_folder(self, path: str) -> None:
        if self._entries[path].state is _State.ABSENT:
            self._make_folder(os.path.dirname(path))
            os.makedirs(path, exist_ok=True)
            self._entries[path].state = _State.FOLDER

    def _watch_listing(self, entry: _Entry) -> None:
        if not entry.is_listed:
            entry.is_listed, entry.real_stamp = True, _settled_stamp(_status(entry.real), True)

    def _fetch_folder(self, folder: str, need: Need, matters: bool) -> None:
        real = self._entries[folder].real
        if matters and need is not Need.FOLDERS:
            self.sought[os.path.join(real, "*")] = None
        for name in self.names_in(folder):
            if need is Need.FOLDERS and not os.path.isdir(os.path.join(real, name)):
                continue
            path = os.path.join(folder, name)
            self.fetch(
                path, Need.LOOK if need is Need.LIST else need, matters and need is Need.MOVE
            )

    def _is_cheap(self, path: str) -> bool:
        size = os.path.getsize(path)
        return size < 4096 or self._copied + size <= MOST_COPIED

    def _fetch_file(self, path: str, entry: _Entry, need: Need) -> None:
        lacks_content = entry.state is _State.HOLLOW and need in (Need.READ, Need.CHANGE, Need.MOVE)
        is_shared = entry.state is _State.LINKED and need in (Need.CHANGE, Need.REPLACE)
        if not ((lacks_content or is_shared) and (status := _status(entry.real))):
            return
        may_link = need is not Need.CHANGE and not self._is_cheap(path)
        os.unlink(path)
        try:
            if need is Need.REPLACE:
                _make_hollow(path, status)
                entry.state = _State.HOLLOW
            elif may_link and _linked(path, entry.real, status):
                entry.state = _State.LINKED
            else:
                shutil.copyfile(entry.real, path)
                _give_date(path, status)
                entry.state, self._copied = _State.COPIED, self._copied + status.st_size
        except PermissionError:  # the program could not have read it either
            entry.state = _State.ABSENT
        entry.own_stamp = _stamp(_status(path))


def _make_hollow(path: str, status: os.stat_result) -> None:
    with open(path, "xb") as file:
        file.truncate(status.st_size)
    _give_date(path, status)


def _give_date(path: str, status: os.stat_result) -> None:
    os.chmod(path, stat.S_IMODE(status.st_mode) | stat.S_IWUSR | stat.S_IRUSR)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def _linked(path: str, real: str, status: os.stat_result) -> bool:
    """False where there is no cache to write to, or links cannot be made."""
    with suppress(OSError):
        os.symlink(kept_copy(real, status), path)
        return True
    return False


def _walk(folder: str) -> Iterator[os.DirEntry[str]]:
    for entry in list(os.scandir(folder)):
        if entry.name != _BYTECODE:
            yield entry
            if entry.is_dir(follow_symlinks=False):
                yield from _walk(entry.path)


def fetch_for_command(copy: WorkingCopy, folder: str, words: Iterable[str]) -> None:
    """Ahead of another program, which we cannot watch: what it is told of, and what is near."""
    for word in words:
        if word.strip("./*"):
            copy.fetch_matches(os.path.join(folder, word), Need.MOVE)
    copy.offer(folder, deep=True)
    copy.settle_hollows()
