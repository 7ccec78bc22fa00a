"""A program may read the user's files by their absolute paths, but is stopped if it would write."""

import os
from collections.abc import Iterable

from .calls import Failure

SYSTEM_FOLDERS = ("/usr/", "/etc/", "/dev/", "/proc/", "/sys/")


def is_protected(path: str, own_folders: Iterable[str]) -> bool:
    """Of an absolute path. `own_folders` hold nothing of the user's."""
    path = os.path.normpath(path)
    is_own = any((path + os.sep).startswith(os.path.join(own, "")) for own in own_folders)
    return not (is_own or path.startswith("/dev/") or "__pycache__" in path.split(os.sep))


def paths_among(words: Iterable[str]) -> list[str]:
    """The absolute ones that another program, which we cannot watch, might write to."""
    paths = [os.path.expanduser(word.rpartition("=")[2].lstrip("<>")) for word in words]
    return [
        path
        for path in paths
        if os.path.isabs(path) and not path.startswith(SYSTEM_FOLDERS)
        if os.path.dirname(path) != os.sep and os.path.isdir(os.path.dirname(path))
        if not (os.path.isfile(path) and os.access(path, os.X_OK))
    ]


def stopped(side: str, path: str) -> Failure:
    return Failure(
        f"{side} was stopped before it could write to {os.path.normpath(path)}, which is your real "
        "file. Use a relative path: that leads into a copy, and what is written there is compared."
    )
