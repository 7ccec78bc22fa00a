"""Rewrite a file only once it is called, since a toolbox names far more than it runs."""

import re
from functools import lru_cache
from pathlib import Path

from ...syntax.m_source import form_of
from .shadows import function_text

MOST_BUNDLED = 50

_STUB = """pyport__load_me(builtin('mfilename', 'fullpath'), 'NAME');
[varargout{1:nargout}] = NAME(varargin{:});"""
_SEES_ITS_CALLER = re.compile(rb"\b(?:inputname|evalin|assignin|dbstack)\b")


def stub(path: Path) -> bytes:
    return function_text(path.stem, _STUB).encode(errors="surrogateescape")


def is_bundled(path: Path) -> bool:
    return path.parent.name.startswith(("+", "@"))


@lru_cache(maxsize=4096)
def can_load_itself(path: Path, data: bytes) -> bool:
    """Whether it can take the place of its stub while that runs, and be none the wiser."""
    is_plain = not is_bundled(path) and path.parent.name != "private"
    return is_plain and form_of(data) == "function" and not _SEES_ITS_CALLER.search(data)


def looked_into(code: str) -> set[str]:
    """The functions that some code may ask about, as in nargin(@f), rather than only call."""
    return set(re.findall(r"@\s*(\w+)", code)) | set(re.findall(r"narg\w+\(\W*(\w+)", code))
