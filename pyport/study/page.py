"""What a page shows. All text is plain; in `Prose`, `backticks` set code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from .call_graph import Graph
from .drawings import Drawing
from .layout import Layout, LineId
from .shown import Shown
from .steps import Step

Prose: TypeAlias = str


@dataclass(frozen=True)
class Card:
    """An input or a result."""

    name: str
    reference: str
    python: str = ""
    detail: str = ""
    is_wrong: bool = False
    is_matrix: bool = False
    drawing: Drawing | None = None


@dataclass(frozen=True)
class Run:
    """One recorded call. A page with several lets the reader choose, by their labels."""

    steps: Sequence[Step]
    name: str = ""  # as the address has it
    label: str = ""
    report: str = ""
    remark: Prose = ""  # why lines lack their values
    first_difference: Sequence[LineId] = ()
    fault: Shown | None = None  # for such a line, if its own values show no difference
    inputs: Sequence[Card] = ()
    results: Sequence[Card] = ()
    to_paste: str = ""


@dataclass(frozen=True)
class Picture:
    caption: str
    light: bytes  # SVG
    dark: bytes
    size: tuple[int, int]  # in pixels
    legend: Sequence[str] = ()


@dataclass(frozen=True)
class Link:
    text: str
    page: str  # its name


@dataclass(frozen=True)
class Page:
    name: str  # of its file, without .html
    title: str
    verdict: str
    evidence: str  # what the verdict rests on
    layout: Layout
    runs: Sequence[Run]
    summary: Prose = ""  # for the contents
    intro: Prose = ""
    remark: Prose = ""
    see_also: Link | None = None
    m_owner: str = ""  # whose the .m is
    notes: Mapping[LineId, Prose] = field(default_factory=dict)
    helpers: Mapping[str, Prose] = field(default_factory=dict)  # in place of their docstrings
    pictures: Mapping[str, Sequence[Picture]] = field(default_factory=dict)  # by heading
    unreached: frozenset[LineId] = frozenset()  # lines that no recorded call ran
    reference: str = "Octave"  # what gave the recorded answers


@dataclass(frozen=True)
class Contents:
    """The front page of a site that has several pages."""

    title: str
    intro: Prose
    remarks: Sequence[Prose] = ()


@dataclass(frozen=True)
class Overview:
    """The front page of a project."""

    title: str
    counts: Mapping[str, int]  # of functions, by verdict
    coverage: Mapping[str, str]
    next_to_port: str
    graph: Graph
    errors: Sequence[Prose] = ()
    remarks: Sequence[Prose] = ()
