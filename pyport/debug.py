"""With PYPORT_DEBUG set to a folder, keep the rewritten files there, and a log of what ran."""

import os
from pathlib import Path


def _folder() -> Path | None:
    """The first time, the path is fixed, since programs run in other folders."""
    if name := os.environ.get("PYPORT_DEBUG"):
        os.environ["PYPORT_DEBUG"] = str(folder := Path(name).absolute())
        return folder
    return None


def keep(name: Path, data: bytes) -> None:
    if folder := _folder():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def log(line: str) -> None:
    if folder := _folder():
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "log.txt").open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(line, file=file)
