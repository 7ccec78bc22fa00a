"""A live Octave, with a wall-clock limit on every job."""

import atexit
import contextlib
import os
import select
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import PyportError
from . import wire
from .locate import octave_command
from .shadows import write_shadows
from .trace import Limits
from .values import cell, for_octave

HERE = Path(__file__).parent
STARTUP_SECONDS = 60
DEFAULT_TIMEOUT = 120.0


@dataclass(frozen=True)
class Job:
    """Call a function, run a script, or with neither, hand back the inputs."""

    folder: Path  # Octave works here; a new folder or path also clears what earlier jobs left
    path: Sequence[Path] = ()
    function_name: str = ""
    parameters: Sequence[str] = ()  # the inputs to pass, in order
    nargout: int = 1
    script: Path | None = None
    inputs: dict[str, Any] = field(default_factory=dict)  # snapshots
    mat_file: Path | None = None  # inputs that Octave loads itself
    seed: int = 0
    probes: int = 0
    limits: Limits = field(default_factory=Limits)


@dataclass(frozen=True)
class Answer:
    version: str
    outputs: Any  # a list from a function, otherwise a dict
    plots: list[str]
    trace: dict[str, Any]


class OctaveError(PyportError):
    """The .m raised an error."""

    def __init__(self, message: str, place: str) -> None:
        super().__init__(f"Octave failed{place}: {message}")


class Session:
    """Starts Octave when first needed, and again after a timeout or a crash."""

    def __init__(self) -> None:
        self._worker: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def start(self) -> None:
        """Let Octave boot in the background."""
        if self._worker:
            return
        command = shlex.join([*octave_command(), "--norc", "--no-history"])
        self._home = Path(tempfile.mkdtemp(prefix="pyport-"))
        shutil.copytree(HERE / "octave", self._home / "m")
        write_shadows(self._home / "m")
        foreign = ("OCT2PY_", "OCTAVE_CLI_OPTIONS")
        environment = {k: v for k, v in os.environ.items() if not k.startswith(foreign)} | {
            "OCTAVE_EXECUTABLE": command,
            "OCT2PY_LOAD_OCTAVERC": "false",
            "OCT2PY_BACKEND": "disable",
            **dict.fromkeys(["PYPORT_SESSION", "OCT2PY_TEMP_DIR", "TMPDIR"], str(self._home)),
        }
        self._ready = False
        self._worker = subprocess.Popen(
            [sys.executable, "-P", HERE / "worker.py"],
            cwd=self._home,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,  # Ctrl-C is ours to handle
        )

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.communicate(b"stop\n")
            shutil.rmtree(self._home, ignore_errors=True)

    def run(self, job: Job, timeout: float = DEFAULT_TIMEOUT) -> Answer:
        message = _message(job)
        with self._lock:
            try:
                answer = self._exchange(message, timeout)
            except BaseException:
                self.close()
                raise
        if "message" in answer:
            raise self._error(answer)
        outputs = answer["outputs"]
        return Answer(
            answer["version"].removesuffix(".0"),
            outputs if isinstance(outputs, dict) else list(outputs.flat),
            list(dict.fromkeys(answer["plots"].flat)),
            answer["trace"],
        )

    def _exchange(self, message: dict[str, Any], timeout: float) -> Any:
        self.start()
        assert self._worker and self._worker.stdin
        with (self._home / "job").open("wb") as file:
            wire.write(file, message)
        if not self._ready and self._reply(STARTUP_SECONDS) != b"ready\n":
            raise PyportError(f"Octave did not start. Try: {shlex.join(octave_command())}")
        self._ready = True
        with contextlib.suppress(BrokenPipeError):
            self._worker.stdin.write(b"run\n")
        reply = self._reply(timeout)
        if reply is None:
            raise PyportError(out_of_time("Octave", timeout))
        if reply != b"done\n":
            raise PyportError("Octave died: it crashed, ran out of memory or was told to quit.")
        with (self._home / "answer").open("rb") as file:
            answer = wire.read(file)
        (self._home / "answer").unlink()
        return answer

    def _reply(self, timeout: float) -> bytes | None:
        assert self._worker and self._worker.stdout
        ready, _, _ = select.select([self._worker.stdout], [], [], min(timeout, 1e8))
        return self._worker.stdout.readline() if ready else None

    def _error(self, answer: dict[str, Any]) -> OctaveError:
        # The innermost frame that is neither ours nor in Octave's own library.
        ours = (self._home.name, "/share/octave/", "/_pyeval.m")
        frames = zip(answer["files"].flat, answer["lines"].flat, strict=True)
        places = (
            f" in {Path(file).name}, line {line:.0f}"
            for file, line in frames
            if file and line > 0 and not any(part in file for part in ours)
        )
        text = answer["message"].encode(errors="replace").decode()
        return OctaveError(" ".join(text.split())[:500], next(places, ""))


def out_of_time(side: str, timeout: float) -> str:
    return f"{side} timed out after {timeout:g} s. Look for an endless loop, or raise the timeout."


def _message(job: Job) -> dict[str, Any]:
    for folder in job.path:
        if os.pathsep in str(folder):
            raise PyportError(f"Octave cannot use {folder}, which has '{os.pathsep}' in its name.")
    settings = {
        "folder": str(job.folder),
        "function_name": job.function_name,
        "nargout": job.nargout,
        "script": str(job.script or ""),
        "inputs": job.inputs,
        "mat_file": str(job.mat_file or ""),
        "seed": job.seed,
        "trace_limits": {"probes": job.probes, **vars(job.limits)},
    }
    lists = {"path": cell([str(p) for p in job.path]), "parameters": cell(job.parameters)}
    return {**for_octave(settings), **lists}


@cache
def _session_of(process_id: int) -> Session:
    session = Session()
    atexit.register(lambda: session.close() if os.getpid() == process_id else None)
    return session


def shared_session() -> Session:
    """This process's session. A forked child gets one of its own."""
    return _session_of(os.getpid())
