"""Report the files that Python code is about to use to its working copy.

Audit events tell of nearly every use. `stat` raises none, so it is wrapped while a port runs.
"""

import atexit
import os
import shlex
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, wraps
from pathlib import Path
from typing import Any

from platformdirs import user_cache_dir, user_config_dir

from ...processes import OUR_THREAD
from .. import outside
from ..working_copy import Need, WorkingCopy, fetch_for_command
from .calls import PortOutcome

_NEEDS = {
    "os.listdir": [Need.LIST],
    "os.scandir": [Need.LIST],
    "os.rmdir": [Need.WALK],
    "shutil.rmtree": [Need.WALK],
    "os.chdir": [Need.LOOK],
    "os.mkdir": [Need.MAKE],
    "os.remove": [Need.REPLACE],
    "os.rename": [Need.MOVE, Need.REPLACE],
    "os.link": [Need.CHANGE, Need.REPLACE],
    "os.symlink": [Need.CHANGE, Need.REPLACE],
    **{name: [Need.CHANGE] for name in ("os.truncate", "os.chmod", "os.utime", "sqlite3.connect")},
    "ctypes.dlopen": [Need.READ],
}
_COMMANDS = {"os.system", "subprocess.Popen", "os.exec", "os.posix_spawn", "os.spawn"}
_WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_STAT_HOMES = [os, sys.modules[os.name]]  # the import system calls the latter's


@dataclass
class Watch:
    copy: WorkingCopy
    is_trial: bool  # of a mutation, which may start no other program
    stopped: PortOutcome | None = None  # it counts even if the port catches our error
    is_busy: threading.local = field(default_factory=threading.local)
    lock: threading.Lock = field(default_factory=threading.Lock)

    @contextmanager
    def fetching(self) -> Iterator[None]:
        """Our own use of files is not the program's."""
        self.is_busy.now = True
        try:
            with self.lock:
                yield
        finally:
            self.is_busy.now = False

    def on_path(self, path: object, need: Need) -> None:
        if not isinstance(path, str | bytes | os.PathLike):
            return  # a file descriptor
        whole = os.path.join(os.getcwd(), os.fsdecode(path))
        if not self.copy.holds(os.path.normpath(whole)):
            if need.changes(whole):
                self._protect(whole)
        elif need is not Need.LIST:
            self.copy.fetch(whole, need)
        elif _is_importing():
            for name in self.copy.names_in(whole):
                if "." not in name or name.endswith((".py", ".so", ".pyd")):
                    self.copy.fetch(os.path.join(whole, name), Need.LOOK)
        else:
            self.copy.fetch(whole, need)
            self.copy.offer(whole, deep=False)  # a library may open them from C

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            writing = Need.REPLACE if flags & os.O_TRUNC else Need.CHANGE
            need = writing if flags & _WRITES else Need.READ
            self.on_path(path, need)
        elif event == "import":
            self.on_path(arguments[1], Need.READ)  # of an extension module
        elif event in _COMMANDS:
            if self.is_trial:
                raise PermissionError("no other program may be started")
            for path in outside.paths_among(words := _words(arguments[:2])):
                self._protect(path)
            fetch_for_command(self.copy, os.getcwd(), words)
        else:
            for path, need in zip(arguments, _NEEDS[event], strict=False):
                self.on_path(os.curdir if path is None else path, need)

    def _protect(self, path: str) -> None:
        # Libraries keep caches of their own.
        caches = [user_cache_dir(), user_config_dir("matplotlib")]
        caches += filter(None, map(os.environ.get, ["MPLCONFIGDIR", "NUMBA_CACHE_DIR"]))
        if outside.is_protected(path, [str(own_scratch()), *caches]):
            self.stopped = PortOutcome(failure=outside.stopped("Python", path))
            raise PermissionError(f"{path} is outside the working copy")


def own_scratch() -> Path:
    """For this process's working copies, and for its ports' temporary files."""
    return _scratch_of(os.getpid())


@cache
def _scratch_of(process_id: int) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="pyport-")).resolve()

    @atexit.register
    def remove() -> None:
        if os.getpid() == process_id:
            shutil.rmtree(folder, ignore_errors=True)

    return folder


_watches: list[Watch] = []
_EVENTS = {*_NEEDS, *_COMMANDS, "open", "import"}


def _free_watch() -> Watch | None:
    if threading.current_thread().name == OUR_THREAD:
        return None
    last = _watches[-1:]  # a slice, since another thread may end the watch meanwhile
    return last[0] if last and not getattr(last[0].is_busy, "now", False) else None


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if _watches and event in _EVENTS and (watch := _free_watch()):
        with watch.fetching():
            watch.on_event(event, arguments)


@cache
def _listen() -> None:
    sys.addaudithook(_audit)  # which can never be removed


@cache
def _looking_first(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def wrapper(path: Any, *arguments: Any, **options: Any) -> Any:
        if watch := _free_watch():
            with watch.fetching():
                watch.on_path(path, Need.LOOK)
        return function(path, *arguments, **options)

    for supporting in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if function in supporting:
            supporting.add(wrapper)
    return wrapper


@contextmanager
def working_in(copy: WorkingCopy, is_trial: bool = False) -> Iterator[Watch]:
    _listen()
    folder, temporary = os.getcwd(), tempfile.tempdir
    tempfile.tempdir = str(own_scratch())
    plain = [
        (home, name, getattr(home, name))
        for home in _STAT_HOMES
        for name in ("stat", "lstat", "access")
    ]
    os.chdir(copy.folder)
    _watches.append(watch := Watch(copy, is_trial))
    try:
        for home, name, function in plain:
            setattr(home, name, _looking_first(function))
        yield watch
    finally:
        _watches.pop()
        for home, name, function in plain:
            setattr(home, name, function)
        os.chdir(folder)
        tempfile.tempdir = temporary


def _is_importing() -> bool:
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename == __file__:
        frame = frame.f_back
    return frame.f_code.co_filename.startswith("<frozen importlib")


def _words(command: Any) -> list[str]:
    if isinstance(command, list | tuple):
        return [word for part in command for word in _words(part)]
    if not isinstance(command, str | bytes | os.PathLike):
        return []
    words = [text := os.fsdecode(command), *text.split()]
    with suppress(ValueError):
        words += shlex.split(text)
    return words
