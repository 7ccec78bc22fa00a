"""What each of Octave's file builtins does with its arguments. All the rest is built on these."""

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from ..working_copy import Need


class How(Enum):
    PATH = auto()
    SEARCHED = auto()  # also looked for in the folders on Octave's path
    PATTERN = auto()
    CODE = auto()  # a folder whose functions become callable
    COMMAND = auto()  # a word given to another program


@dataclass(frozen=True)
class FileUse:
    name: str
    need: Need
    how: How = How.PATH
    matters: bool = True


Uses = Iterator[FileUse]


def _by_place(*needs: Need, how: How = How.PATH, matters: bool = True) -> Callable[..., Uses]:
    return lambda *words: (FileUse(w, n, how, matters) for w, n in zip(words, needs, strict=False))


def _all(need: Need, how: How) -> Callable[..., Uses]:
    return lambda *words: (FileUse(word, need, how) for word in words)


def _fopen(name: str = "", mode: str = "r", *_: str) -> Uses:
    if "w" in mode.lower():
        yield FileUse(name, Need.REPLACE)
    elif "a" in mode.lower() or "+" in mode:
        yield FileUse(name, Need.CHANGE)
    else:
        yield FileUse(name, Need.READ, How.SEARCHED)


def _load(*words: str) -> Uses:
    for name in [word for word in words if not word.startswith("-")][:1]:
        yield FileUse(name, Need.READ, How.SEARCHED)
        yield FileUse(f"{name}.mat", Need.READ, How.SEARCHED)


def _save(*words: str) -> Uses:
    need = Need.CHANGE if "-append" in words else Need.REPLACE
    yield from (FileUse(word, need) for word in words[:3] if not word.startswith("-"))


def _exist(*words: str) -> Uses:
    for name in words[:1]:
        yield FileUse(name, Need.LOOK, How.SEARCHED)
        yield FileUse(f"{name}.m", Need.LOOK, matters=False)


def _mkdir(*words: str) -> Uses:
    yield FileUse(os.path.join("", *words), Need.MAKE, matters=False)


def _folders(*words: str) -> Uses:
    for folder in os.pathsep.join(words).split(os.pathsep):
        yield FileUse(folder, Need.LOOK, How.CODE)


def _command(*words: str) -> Uses:
    found = [word for text in words for word in text.split()]
    with suppress(ValueError):
        found += [word for text in words for word in shlex.shlex(text, None, True, True)]
        found += [word for text in words for word in shlex.split(text)]
    yield from (FileUse(word, Need.MOVE, How.COMMAND) for word in found)


# Each is given those arguments that are text, and so may get any number of words.
USES: dict[str, Callable[..., Uses]] = {
    "fopen": _fopen,
    "load": _load,
    "save": _save,
    "exist": _exist,
    "__mkdir__": _mkdir,
    "file_in_path": lambda *words: _all(Need.LOOK, How.SEARCHED)(*words[1:]),
    "rename": _by_place(Need.MOVE, Need.REPLACE),
    "rmdir": _by_place(Need.WALK, matters=False),
    "genpath": _by_place(Need.FOLDERS),
    "readdir": _by_place(Need.LIST),
    "dlmread": _by_place(Need.READ, how=How.SEARCHED),
    "__magick_write__": _by_place(Need.CHANGE, matters=False),
    **dict.fromkeys(["file_in_loadpath", "__which__"], _all(Need.LOOK, How.SEARCHED)),
    **dict.fromkeys(["cd", "chdir", "addpath", "rmpath", "path"], _folders),
    **dict.fromkeys(["glob", "__wglob__"], _all(Need.LOOK, How.PATTERN)),
    **dict.fromkeys(["system", "popen", "popen2"], _command),
    **dict.fromkeys(["stat", "lstat", "canonicalize_file_name"], _by_place(Need.LOOK)),
    **dict.fromkeys(["audiowrite", "diary"], _by_place(Need.REPLACE)),
    "unlink": lambda *words: _by_place(Need.LOOK, Need.REPLACE, matters=False)(*words[:1] * 2),
    **dict.fromkeys(["link", "symlink"], _by_place(Need.CHANGE, Need.REPLACE)),
    **dict.fromkeys(["gzip", "bzip2"], _all(Need.MOVE, How.PATTERN)),
    **dict.fromkeys(
        [
            "source",
            "audioread",
            "audioinfo",
            "__magick_read__",
            "__magick_ping__",
            "__magick_finfo__",
        ],
        _by_place(Need.READ),
    ),
}
