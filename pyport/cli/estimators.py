"""The estimators' part of `pyport verify`. It runs in another process, beside the ports' part."""

import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context, parent_process
from typing import TYPE_CHECKING, Any

from ..classics.cases import BOOSTERS, Case
from ..processes import start_lightly

if TYPE_CHECKING:  # that process has no need of the checker
    from ..classics.pairs import Runner
    from ..classics.verify import Subject, Task

# A fork has NumPy already, but is safe only on Linux.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"


def _start() -> None:
    start_lightly()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    sys.modules.setdefault("pandas", None)  # type: ignore[arg-type]  # or scikit-learn imports it
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's worker would wait for ever if the command were killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _answer(function: str, case: Case) -> Any:
    return pkgutil.resolve_name(f"pyport.estimators.answers:{function}")(case)


def _answers(run: "Runner", cases: list[Case]) -> list[Any]:
    return [run(case) for case in cases]


def subjects() -> dict[str, "Subject"]:
    """None, unless the extra `fast` is installed."""
    from ..classics.verify import Subject

    own = [
        Subject(
            "BoostedTreesClassifier",
            BOOSTERS,
            partial(_answer, "boosted"),
            takes=lambda case: "scores" not in case.inputs,  # it resumes from its own alone
        ),
        Subject("BaggedStumpsClassifier", ["bagging"], partial(_answer, "bagged"), results=["Y"]),
    ]
    return {s.name: s for s in own} if all(map(find_spec, ["numba", "sklearn"])) else {}


@contextmanager
def started(tasks: list["Task"]) -> Iterator[list["Task"]]:
    """The same tasks, with the estimators' already under way."""
    own = subjects()
    asked = {subject.name: subject for subject, _ in tasks if subject.name in own}
    if not asked:
        yield tasks  # even an idle pool would start a process
        return
    pool = ProcessPoolExecutor(1, get_context(START_METHOD), _start)

    def under_way(subject: "Subject") -> "Subject":
        """In one job, as each job must wait until the ports let go of the GIL."""
        cases = [case for other, case in tasks if other is subject and subject.takes(case)]
        future = pool.submit(_answers, subject.run, cases)
        places = {case: place for place, case in enumerate(cases)}
        return replace(subject, run=lambda case: future.result()[places[case]])

    try:
        busy = {name: under_way(subject) for name, subject in asked.items()}
        yield [(busy.get(subject.name, subject), case) for subject, case in tasks]
    finally:
        pool.shutdown(cancel_futures=True)
