"""A live Octave, and the pipes to it. Every wait has a wall-clock limit."""

import os
import select
import shlex
import shutil
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any

from ...dialect import renamed
from ...dialect.catalogue import having
from ...errors import PyportError
from ...syntax.edits import quoted
from ...values import wire
from ...values.model import Value, to_text
from . import shadows
from .launch import next_worker
from .locate import octave_command

STARTUP_SECONDS = 60
NO_ROOM = "Is the temporary folder full, or the size of files limited?"
_GLANCE_SECONDS = 0.1
REPLY_BYTES = 256  # as pyport__ask.m reads them


def _cell_of(words: Iterable[str]) -> str:
    return f"{{{', '.join(map(quoted, sorted(words)))}}}"


class TimedOut(Exception):
    pass


class Died(Exception):
    pass


class Process:
    """Octave boots in the background from the moment that this is made."""

    def __init__(self, is_interrupted: threading.Event) -> None:
        self._worker, self._is_interrupted = next_worker(), is_interrupted
        self.home = self._worker.home
        self.library = self.home / "m"
        handles = shadows.install(self.library)
        shutil.copytree(shadows.HERE / "outside", self.home / "outside")
        (self.home / "outside" / "private").mkdir()
        (self.home / "setup.m").write_text(
            f"originals = {{{handles}}};\n"
            # oct2py's `open`, `pause` and the like are constructors, which outrank a user's file.
            "rmpath(fileparts(which('_make_figures')));\n"
            "addpath([getenv('PYPORT_SESSION'), '/m'], [getenv('PYPORT_SESSION'), '/outside']);\n"
            f"pyport__session('renamed', {_cell_of(renamed())});\n"
            f"pyport__session('shows', {_cell_of({'title', *having('plots_data')})});\n"
            "confirm_recursive_rmdir(false);\n"
            "for pair = reshape(originals, 2, []), pyport__session(pair{:}); end\n"
            "pyport__serve();\n"
        )
        self._messages = (self.home / "messages").open("w+b")
        for name in ("from_octave", "to_octave"):
            os.mkfifo(self.home / name)
        # Held open both ways, so that Octave can come and go without blocking.
        self._inbox = os.open(self.home / "from_octave", os.O_RDWR)
        self._outbox = os.open(self.home / "to_octave", os.O_RDWR)
        self._version = ""
        self._worker.go()

    def close(self) -> None:
        self._worker.close()
        os.close(self._inbox)
        os.close(self._outbox)
        self._messages.close()

    def exchange(self, request: Value, on_touch: Callable[[list[str]], str], timeout: float) -> Any:
        """Send a request, and serve Octave's questions about files until it has answered."""
        self.send("request", request)
        self._wait_for_start()
        deadline = time.monotonic() + timeout
        self._reply("")
        while (words := self._receive(deadline))[0] != "ready":
            if words[0] == "broken":
                raise PyportError(f"pyport's own {words[2]}.m failed in Octave: {words[1]}")
            self._reply(on_touch(words))
        with (self.home / "answer").open("rb") as file:
            (self.home / "answer").unlink()
            try:
                return wire.read(file)
            except (ValueError, IndexError):
                raise PyportError(f"Octave could not write its answer. {NO_ROOM}") from None

    def send(self, name: str, value: Value) -> None:
        # Truncating the last one instead would make some file systems flush it to the disk.
        (self.home / name).unlink(missing_ok=True)
        with (self.home / name).open("wb") as file:
            wire.write(file, value)

    def new_messages(self) -> str:
        """The start of what Octave has written to stderr since the last time."""
        if data := self._messages.read(2**16):
            self._messages.truncate(0)
            self._messages.seek(0)
        return to_text(data)

    @property
    def version(self) -> str:
        self._wait_for_start()
        return self._version.removesuffix(".0")

    def _wait_for_start(self) -> None:
        try:
            self._version = self._version or self._receive(time.monotonic() + STARTUP_SECONDS)[1]
        except (TimedOut, Died):
            raise PyportError(
                f"Octave did not start. Try: {shlex.join(octave_command())}"
            ) from None

    def _reply(self, text: str) -> None:
        os.write(self._outbox, text.encode().ljust(REPLY_BYTES))

    def _receive(self, deadline: float) -> list[str]:
        length = int(self._read(12, deadline))
        return to_text(self._read(length, deadline)).split("\0")[:-1]

    def _read(self, count: int, deadline: float) -> bytes:
        data, ends = b"", [self._inbox, self._worker.death]
        while len(data) < count:
            ready, _, _ = select.select(ends, [], [], _GLANCE_SECONDS)
            if self._is_interrupted.is_set():  # Ctrl-C reaches only the main thread
                raise KeyboardInterrupt
            if time.monotonic() > deadline:
                raise TimedOut
            if self._inbox in ready:
                data += os.read(self._inbox, count - len(data))
            elif ready:
                raise Died
        return data
