"""The process that holds oct2py, run by session.py.

Importing oct2py starts an Octave, takes over Ctrl-C, edits the environment and deletes
`octave-workspace` from the working folder. Here, none of that reaches the user's process.
For each line "run" on stdin it runs one job and prints one line. Any other input, or the
death of its parent, ends it along with the processes that it started.
"""

import contextlib
import os
import queue
import shutil
import signal
import sys
import threading

import psutil

SETUP = (
    "crash_dumps_octave_core(false); sighup_dumps_octave_core(false); "
    "warning('off', 'Octave:shadowed-function'); addpath([getenv('PYPORT_SESSION'), '/m']);"
)


def listen(requests: queue.Queue[None]) -> None:
    while sys.stdin.readline() == "run\n":
        requests.put(None)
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
    requests: queue.Queue[None] = queue.Queue()
    threading.Thread(target=listen, args=[requests]).start()
    try:
        import oct2py

        oct2py.octave.restart = None  # after a crash, the session starts a new worker instead
        oct2py.octave.eval(SETUP, verbose=False)
        print("ready", file=replies, flush=True)
        while True:
            requests.get()
            oct2py.octave.feval("pyport_run", nout=0, verbose=False)
            print("done", file=replies, flush=True)
    except Exception:
        print("dead", file=replies, flush=True)


if __name__ == "__main__":
    main()
