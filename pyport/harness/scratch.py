"""The folder that a user's program runs in, so that what it writes stays out of theirs."""

import re
import shutil
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path

from .source import Source

LARGEST_COPY = 256 * 2**20


def named_files(sources: Sequence[Source]) -> list[Path]:
    """The data files and folders, beside the first source, whose names the sources spell out."""
    text = "\n".join(source.text for source in sources)
    # 'run%d.txt' and f"run{k}.txt" stand for every run*.txt.
    templates = re.findall(r"['\"]([^'\"\s]*[%{][^'\"\s]*\.[A-Za-z]\w*)['\"]", text)
    patterns = [re.sub(r"%[\d.]*\w|\{.*?\}", "*", template) for template in templates]

    def is_named(path: Path) -> bool:
        if path.suffix in (".m", ".py"):
            return False
        if any(fnmatch(path.name, pattern) for pattern in patterns):
            return True
        # A folder or a .mat file goes by a bare word, which must be quoted or follow a command.
        bare = path.name.removesuffix(".mat")
        spellings = [rf"(['\"]|\./|addpath\s+|load\s+){re.escape(bare)}(['\"/;]|$)"]
        spellings += [rf"(?<!\w){re.escape(path.name)}(?!\w)"] * bool(path.suffix)
        return bare in text and any(re.search(spelling, text, re.M) for spelling in spellings)

    beside = sources[0].path.parent.iterdir()
    return sorted(path for path in beside if is_named(path) and (path.is_file() or path.is_dir()))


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
