"""Our own processes: how they start, and how none outlives the one that started it."""

import atexit
import gc
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress

OUR_THREAD = "pyport"  # the name of one whose files are no program's, though it runs meanwhile


def start_lightly() -> None:
    """Call it before the imports, and never in a user's process. No result depends on it."""
    gc.set_threshold(100_000)  # collections take a third of the imports' time, and of the exit's
    atexit.register(gc.freeze)
    # In each process, BLAS's idle threads would spin for a tenth of a second, not 2^20 cycles.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")


def kill_worker(process_id: int) -> None:
    """With all that it has started. On POSIX, a worker leads its own process group."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(process_id)
        for child in process.children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(process_id, signal.SIGKILL)
        else:
            psutil.Process(process_id).kill()


def after_death_of(parent: int, action: Callable[[], object]) -> None:
    """However the parent ends. One that nobody has waited for yet still exists."""

    def watch() -> None:
        import psutil

        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.1)
        action()

    threading.Thread(target=watch, name=OUR_THREAD, daemon=True).start()
