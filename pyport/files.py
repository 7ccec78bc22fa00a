"""Read and write users' files, with errors that name the cause."""

import io
import os
import shutil
import uuid
from pathlib import Path
from typing import Any

from .errors import InputError


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def refuse_hdf5(path: Path, data: bytes) -> None:
    if data.startswith(b"MATLAB 7.3"):
        raise InputError(
            f"{path} is a v7.3 file. In MATLAB, load it, then: save('{path.name}', '-v7')"
        )


def read_mat(path: Path) -> dict[str, Any]:
    from scipy.io import loadmat

    data = read_bytes(path)
    refuse_hdf5(path, data)
    try:
        variables = loadmat(io.BytesIO(data))
    except Exception as error:  # scipy has no one error for a damaged file
        raise InputError(
            f"{path} is truncated, or not a .mat file of version 5 to 7 ({error}). "
            "Octave writes one with save('-v7', ...)."
        ) from None
    return {name: value for name, value in variables.items() if not name.startswith("__")}


def write_atomically(path: Path, data: bytes) -> None:
    target = path.resolve()
    draft = target.parent / f".pyport-{uuid.uuid4().hex}"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if draft.exists():
            draft.unlink()
