"""The one table of cases, which drives verify, regen, study and the tests."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..engines.calls import Call
from ..values.model import as_fields
from ..values.python import to_matlab
from . import datasets
from .data import Dataset
from .scripts import Script, script_for

BOOSTERS = ("RealAdaBoost", "GentleAdaBoost", "ModestAdaBoost")
ROUTINES = (  # in reading order
    "bagging",
    "tree_node_w",
    "calc_output",
    "get_dim_and_tr",
    "do_learn_nu",
    "train",
    *BOOSTERS,
    "Classify",
    "TranslateToC",
)
HELPERS = ("start_boosting", "sample_weights")  # checked through the boosters that call them
# The originals have ports of their own, which take the cases of these routines.
LISTINGS = {"bagging_listing": "bagging", "train_listing": "train"}
LISTING_SIZES = {"n": 50, "b": 5000, "a": 50}
# Seeds found by search, on which a slip in breaking ties or in the order of a sum shows.
_DELICATE = {
    "do_learn_nu": {"sort_order": 363},
    "train": {"tied_gains": 20, "sum_order_1": 83, "sum_order_2": 144},
}


@dataclass(frozen=True, eq=False)
class Case:
    routine: str
    name: str
    inputs: dict[str, Any]

    @cached_property
    def script(self) -> Script:
        return script_for(self.routine, self.inputs)

    @cached_property
    def call(self) -> Call:
        return Call(self.routine, as_fields(to_matlab(self.inputs)), dialect="octave")


def _on_data(routine: str, name: str, data: dict[str, Any], max_split: int, **more: Any) -> Case:
    inputs = {**data, "max_split": max_split}
    if routine in (*BOOSTERS, "Classify", "TranslateToC"):
        del inputs["weights"]
        inputs["rounds"] = 8 if routine in BOOSTERS else 3
    if routine in ("calc_output", "Classify"):
        # Midpoints of samples, so that some lie exactly on a threshold.
        inputs["unseen"] = data["X"] / 2 + np.roll(data["X"], 1, axis=1) / 2
    if routine == "TranslateToC":
        inputs["six_decimals"] = False
    return Case(routine, name, inputs | more)


def fixed(routine: str) -> Iterator[Case]:
    if routine == "bagging":
        for seed in (0, 42, 2**32 - 1):
            yield Case(routine, f"seed_{seed}", {"seed": seed, **LISTING_SIZES})
        for n, b, a in ((2, 1, 2), (7, 40, 9), (120, 200, 16)):
            yield Case(routine, f"n{n}_b{b}_a{a}", {"seed": n, "n": n, "b": b, "a": a})
        return
    noisy = datasets.make("noisy", 1)
    if routine in ("tree_node_w", "train"):
        yield from (_on_data(routine, f"{k}_splits", noisy, k) for k in range(1, 9))
    if routine == "tree_node_w":
        return
    for number, kind in enumerate(datasets.KINDS):
        data = datasets.make(kind, zlib.crc32(kind.encode()))
        yield _on_data(routine, kind, data, max_split=(3, 5, 8, 1)[number % 4])
        if routine == "TranslateToC":
            yield _on_data(routine, f"{kind}_six_decimals", data, 2, six_decimals=True)
    if routine in ("TranslateToC", "GentleAdaBoost"):
        huge = {"X": np.array([[1.0, 1.5, 1.7]]) * 1e308, "labels": np.array([1.0, 1, -1])}
        yield _on_data(routine, "infinite_threshold", huge | {"weights": None}, 2)
    if routine == "train":  # rounding alone gives a gain to a split with one evenly mixed side
        X, labels = np.array([[0.0, 2, 2, 2, 3, 3, 2]]), np.array([1.0, 1, -1, 1, -1, 1, -1])
        seven = {"X": X, "labels": labels, "weights": np.full(7, 1 / 7)}
        yield _on_data(routine, "balanced_leaf", seven, 2)
    for name, seed in _DELICATE.get(routine, {}).items():
        yield Case(routine, name, random(routine, seed).inputs)
    if routine in BOOSTERS:
        yield _on_data(routine, "resumed", noisy, 2, more_rounds=4)
        # Scores that are not the model's own show that the given ones are used.
        scores = noisy["X"][0]
        yield _on_data(routine, "resumed_with_scores", noisy, 2, more_rounds=4, scores=scores)
        yield _on_data(routine, "weights_overflow", noisy, 2, more_rounds=2, scores=scores * 1e4)
        six = {"X": np.arange(6.0)[None], "labels": np.repeat([-1.0, 1.0], 3), "weights": None}
        rounds = 760 if routine == "GentleAdaBoost" else 50
        yield _on_data(routine, "weights_underflow", six, 1, rounds=rounds)


def random(routine: str, seed: int) -> Case:
    name = f"random_{seed}"
    if routine == "bagging":
        sizes = {"n": 2 + seed % 61, "b": 1 + seed % 301, "a": 2 + seed % 23}
        return Case(routine, name, {"seed": seed, **(sizes if seed % 4 else LISTING_SIZES)})
    data = datasets.make(datasets.KINDS[seed % len(datasets.KINDS)], seed)
    more = {"six_decimals": bool(seed % 3)} if routine == "TranslateToC" else {}
    return _on_data(routine, name, data, 1 + seed // 16 % 8, **more)


def on_dataset(routine: str, data: Dataset, max_split: int, rounds: int) -> Iterator[Case]:
    if routine != "bagging":
        count = len(data.labels)
        arrays = {"X": data.X, "labels": data.labels, "weights": np.full(count, 1 / count)}
        more = {"rounds": rounds} if routine in BOOSTERS else {}
        yield _on_data(routine, "data", arrays, max_split, **more)
        if routine == "TranslateToC":
            yield _on_data(routine, "data_six_decimals", arrays, max_split, six_decimals=True)


def for_study(name: str) -> Case:
    """The small case whose values the study page of a routine, helper or listing shows."""
    routine = "RealAdaBoost" if name in HELPERS else LISTINGS.get(name, name)
    if routine == "bagging":
        sizes = LISTING_SIZES if name in LISTINGS else {"n": 11, "b": 4, "a": 4}
        return Case(routine, "study", {"seed": 42, **sizes})
    uses_stumps = routine in (*BOOSTERS, "Classify", "TranslateToC")
    more = {"rounds": 3} if uses_stumps else {}
    more |= {"more_rounds": 1} if name == "start_boosting" else {}
    return _on_data(routine, "study", datasets.small(), 1 if uses_stumps else 3, **more)
