"""The words on the pages. Their counter-examples are computed, so they cannot go stale."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ... import matlab
from .. import originals

_WHOSE = {
    "bagging": "Masashi Sugiyama's bagging.m",
    "train": "the train.m of Alexander Vezhnevets's GML toolbox",
}


@dataclass(frozen=True)
class Words:
    summary: str
    intro: str
    notes: dict[str, str]  # by the line of the .m that the port's statement claims


def counter_examples() -> dict[str, tuple[Any, Any]]:
    """For each trap: Octave's result, through pyport.matlab, and the obvious NumPy's."""
    tenths, keys = np.full(10, 0.1), np.arange(20.0) % 2
    square = np.array([[1, 2], [3, 4]])
    exact, plain = matlab.linspace(-3, 3, 50), np.linspace(-3, 3, 50)
    at = np.flatnonzero(exact != plain)[0]
    by_row = matlab.Streams(42, "octave").randn(1, 4).reshape(2, 2)

    def from_one(order: matlab.Array) -> str:
        return " ".join(str(place + 1) for place in order[:10])

    return {
        "sum": (float(matlab.sum(tenths)), float(np.sum(tenths))),
        "mean": (float(matlab.mean(tenths)), float(np.mean(tenths))),
        "cumsum": (matlab.cumsum(square).tolist(), np.cumsum(square).tolist()),
        "accumarray": (
            matlab.accumarray(np.zeros(10, int), tenths).item(),
            np.add.reduceat(tenths, [0]).item(),
        ),
        "sort": (from_one(matlab.sort(keys)[1]), from_one(np.argsort(keys))),
        "linspace": (float(exact[at]), float(plain[at])),
        "fill": (
            matlab.Streams(42, "octave").randn(2, 2).round(2).tolist(),
            by_row.round(2).tolist(),
        ),
        "brackets": ((0.1 + 0.3) - 0.3, 0.1 + (0.3 - 0.3)),
        "digits": (0.1234564, float(f"{0.1234564:f}")),
    }


@cache
def pages() -> dict[str, Words]:
    """In reading order."""
    return {name: Words(**words) for name, words in _read("notes.toml").items()}


@cache
def helpers() -> dict[str, str]:
    """How NumPy differs from each function of pyport.matlab that the ports use."""
    return _read("helpers.toml")


def _read(name: str) -> dict[str, Any]:
    text = (Path(__file__).parent / name).read_text(encoding="utf-8")
    return tomllib.loads(text.format(**counter_examples()))


def about_absent(routines: Sequence[str], then: str = "`pyport study` again") -> str:
    """One sentence on the originals that are not installed."""
    whose = " and ".join(_WHOSE[routine] for routine in routines)
    command = originals.how_to_add(routines)
    them, copies = ("them", "copies") if len(routines) > 1 else ("it", "copy")
    return (
        f"pyport also ports {whose}, which it may not ship: to study {them} too, "
        f"run `{command}` on your own {copies}, and then {then}."
    )
