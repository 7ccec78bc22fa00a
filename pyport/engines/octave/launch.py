"""Start the worker, which is slow to import oct2py. This module itself loads quickly."""

import atexit
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from ...errors import NoOctave
from .locate import octave_command

# oct2py would start another Octave only to ask its version. And it pauses after the first output,
# which it may as well do while Octave boots.
_LAUNCHER = 'test "$1" = --eval && exit; echo; exec {} "$@"'


class Worker:
    """It boots Octave, and runs the setup.m in its home once it is told to `go`."""

    def __init__(self) -> None:
        command = shlex.join([*octave_command(), "--norc", "--no-history"])
        self.home = Path(tempfile.mkdtemp(prefix="pyport-")).resolve()
        foreign = ("OCT2PY_", "OCTAVE_CLI_OPTIONS")
        environment = {k: v for k, v in os.environ.items() if not k.startswith(foreign)} | {
            "OCTAVE_EXECUTABLE": shlex.join(["/bin/sh", "-c", _LAUNCHER.format(command), "sh"]),
            "OCT2PY_LOAD_OCTAVERC": "false",
            "OCT2PY_BACKEND": "disable",
            # Otherwise glibc gives each large array back, and the next one faults in every page.
            "MALLOC_MMAP_THRESHOLD_": str(2**25),
            "MALLOC_TRIM_THRESHOLD_": str(2**28),
            "GLIBC_TUNABLES": os.environ.get("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"),
            **dict.fromkeys(["PYPORT_SESSION", "OCT2PY_TEMP_DIR", "TMPDIR", "TMP"], str(self.home)),
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("worker.py")],
            bufsize=0,
            cwd=self.home,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is ours to handle
        )

    @property
    def death(self) -> int:
        """A descriptor that becomes readable when Octave is gone."""
        assert self._process.stdout
        return self._process.stdout.fileno()

    def go(self) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # `death` will say so
            self._process.stdin.write(b"go\n")

    def close(self) -> None:
        self._process.communicate(b"stop\n")
        shutil.rmtree(self.home, ignore_errors=True)


_early: dict[int, Worker] = {}  # by the process that started it


def start_early() -> None:
    """For a command that is about to spend time on its imports."""
    with suppress(NoOctave):
        _early[os.getpid()] = Worker()


@atexit.register
def _close_if_unused() -> None:
    if worker := _early.pop(os.getpid(), None):
        worker.close()


def next_worker() -> Worker:
    return _early.pop(os.getpid(), None) or Worker()
