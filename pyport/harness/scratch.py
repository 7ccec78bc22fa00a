"""The folder that a user's program runs in, so that what it writes stays out of theirs."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from .source import Source

LARGEST_COPY = 256 * 2**20


def named_files(sources: Sequence[Source]) -> list[Path]:
    """The data files and folders, beside the first source, whose names the sources spell out."""
    text = "\n".join(source.text for source in sources)

    def is_named(path: Path) -> bool:
        name = re.escape(path.name)
        if path.is_dir():
            return bool(re.search(rf"(['\"]|\./|addpath\s+){name}(['\"/;]|$)", text, re.M))
        is_code = path.suffix in (".m", ".py")
        return path.is_file() and not is_code and bool(re.search(rf"(?<!\w){name}(?!\w)", text))

    beside = sorted(sources[0].path.parent.iterdir())
    return [path for path in beside if path.name in text and is_named(path)]


def files_in(path: Path) -> list[Path]:
    return sorted(p for p in path.rglob("*") if p.is_file()) if path.is_dir() else [path]


def prepare(folder: Path, sources: Sequence[Source]) -> Path:
    folder.mkdir()
    for path in named_files(sources):
        files = files_in(path)
        if sum(file.stat().st_size for file in files) > LARGEST_COPY:
            (folder / path.name).symlink_to(path)
            continue
        if path.is_dir():
            (folder / path.name).mkdir()
        for file in files:
            copy = folder / file.relative_to(path.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    return folder
