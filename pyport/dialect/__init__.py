"""Make Octave answer as MATLAB would, by editing the copies of the user's files.

Octave's own library is never edited, so its functions answer each other as they always do.
"""

from pathlib import Path

from ..syntax.edits import Edits
from ..syntax.m_source import MSource
from . import arguments, calls, caught, fields, operators, slashes
from .calls import blocked_stubs, forwarders, renamed
from .catalogue import explanation
from .guards import guards_for

__all__ = [
    "blocked_stubs",
    "edit",
    "explanation",
    "forwarders",
    "guards_for",
    "renamed",
]
M_FOLDERS = [Path(__file__).with_name(name) for name in ("guarding", "streams", "supplied")]


def edit(source: MSource, edits: Edits) -> None:
    arguments.edit(source, edits)
    calls.edit(source, edits)
    caught.edit(source, edits)
    fields.edit(source, edits)
    operators.edit(source, edits)
    slashes.edit(source, edits)
