"""The process that holds oct2py, run by launch.py.

Importing oct2py starts an Octave, takes over Ctrl-C, edits the environment and deletes
`octave-workspace` from the working folder. Here, none of that reaches the user's process.
It makes one call, of pyport__serve, which then talks to process.py directly. Any input but `go`,
or the death of its parent, ends it along with the processes that it started.
"""

import contextlib
import gc
import os
import shutil
import signal
import sys
import threading

import psutil

SETUP = (
    "crash_dumps_octave_core(false); sighup_dumps_octave_core(false); "
    "warning('off', 'Octave:shadowed-function'); source([getenv('PYPORT_SESSION'), '/setup.m']);"
)


def end_when_told(may_go: threading.Event) -> None:
    while sys.stdin.readline() == "go\n":
        may_go.set()
    children = psutil.Process().children(recursive=True)
    for child in children:
        with contextlib.suppress(psutil.Error, OSError):
            # Octave leads a process group, which holds whatever it sent to the background.
            if os.getpgid(child.pid) == child.pid:
                os.killpg(child.pid, signal.SIGKILL)
            child.kill()
    psutil.wait_procs(children, timeout=2)
    shutil.rmtree(os.environ["PYPORT_SESSION"], ignore_errors=True)
    os._exit(0)


def main() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    may_go = threading.Event()
    threading.Thread(target=end_when_told, args=[may_go]).start()
    try:
        gc.disable()  # this process makes one call, and keeps all that it imports
        sys.modules["pandas"] = None  # type: ignore[assignment]  # optional, and slow to import
        import oct2py

        may_go.wait()
        oct2py.octave.eval(SETUP, verbose=False)
    finally:
        print("dead", file=replies, flush=True)


if __name__ == "__main__":
    main()
