"""The other side of worker.py. It is sent a target, and then calls for that."""

import os
import pickle
import sys
import tempfile
import time
from contextlib import suppress

from ...errors import InputError
from ...processes import after_death_of, kill_worker
from .calls import PortOutcome
from .file_port import PortFile
from .file_runner import FileRunner
from .member_runner import MemberRunner
from .package_port import PortMember
from .running import Code, failure_of
from .worker import SLICE_SECONDS


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):  # what a port prints or asks for must not reach our pipes
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    _, parent, tempfile.tempdir, *sys.path[:0] = sys.argv
    del sys.argv[1:]
    after_death_of(int(parent), lambda: kill_worker(os.getpid()))
    runner: FileRunner | MemberRunner
    with suppress(EOFError):
        while True:
            request, outcomes = pickle.load(requests), [PortOutcome()]
            if isinstance(request, PortFile):
                runner = FileRunner(request)
            elif isinstance(request, PortMember):
                try:
                    runner = MemberRunner(request)
                except (Exception, SystemExit) as error:
                    outcomes = [_failed_import(request, error)]
            else:
                until = time.monotonic() + SLICE_SECONDS
                outcomes = runner.run_some(request, SLICE_SECONDS)
                while len(outcomes) < len(request) and (left := until - time.monotonic()) > 0:
                    outcomes += runner.run_some(request[len(outcomes) :], left)
            pickle.dump(outcomes, replies)
            replies.flush()
    kill_worker(os.getpid())  # the port's threads and exit handlers are not waited for


def _failed_import(target: PortMember, error: BaseException) -> PortOutcome:
    try:
        code = Code({str(source.path): source for source in target.sources})
    except InputError:
        code = Code({})
    return PortOutcome(failure=failure_of(error, code, is_raised=False))
