"""The first line of a draft, which tells whether anyone has edited it."""

import re
from enum import Enum, auto
from pathlib import Path

from ..files import read_bytes, text_hash, write_atomically

VERSION = 1
_STAMP = re.compile(rb"\A(?:\xef\xbb\xbf)?# pyport draft (\d+) (\w{12})[^\n]*\n")


class State(Enum):
    ABSENT = auto()
    UNEDITED = auto()
    EDITED = auto()
    FOREIGN = auto()  # a person wrote it


def state_of(file: Path) -> State:
    if not (file.exists() or file.is_symlink()):
        return State.ABSENT
    data = read_bytes(file) if file.is_file() else b""
    if not (stamp := _STAMP.match(data)):
        return State.EDITED if b"\n# pyport draft " in data else State.FOREIGN
    return (
        State.UNEDITED
        if text_hash(data[stamp.end() :]).startswith(stamp[2].decode())
        else State.EDITED
    )


def write_stamped(file: Path, text: str) -> bool:
    """Returns whether that has changed the file."""
    body = text.encode()
    advice = "Edit it freely: pyport then leaves it alone."
    stamp = f"# pyport draft {VERSION} {text_hash(body)[:12]}. {advice}\n"
    data = stamp.encode() + body
    if file.is_file() and read_bytes(file) == data:
        return False
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, data)
    # Python's cache goes by the size and the second of a change, and a mended draft may share both.
    for cached in file.parent.glob(f"__pycache__/{file.stem}.*.pyc"):
        cached.unlink()
    return True
