"""How often does `np.sum`, in place of a left-to-right sum, change the trees?"""

import importlib
from contextlib import ExitStack
from unittest.mock import patch

import numpy as np

import pyport
from pyport import data
from pyport.api import BOOSTERS
from pyport.suite.cases import BOOSTERS as BOOSTER_NAMES

DATA_SETS, SAMPLES, FEATURES, ROUNDS, SPLITS = 100, 100, 5, 30, 3


def models() -> list[list[pyport.Node]]:
    node = pyport.tree_node_w(SPLITS)
    sets = [data.generated(SAMPLES, FEATURES, seed) for seed in range(DATA_SETS)]
    return [boost(node, s.X, s.labels, ROUNDS)[0] for s in sets for boost in BOOSTERS.values()]


def main() -> None:
    exact = models()
    with ExitStack() as patches:
        for name in ("train", "sample_weights", *BOOSTER_NAMES):
            port = importlib.import_module(f"pyport.ports.{name}")
            patches.enter_context(patch.object(port, "sum", np.sum))
        slipped = models()
    # The same leaves in another order are the same trees.
    changed = sum(
        sorted(map(repr, a)) != sorted(map(repr, b)) for a, b in zip(exact, slipped, strict=True)
    )
    print(
        f"np.sum grew other leaves in {changed} of {len(exact)} boosting runs "
        f"({SAMPLES} samples, {FEATURES} features, {ROUNDS} rounds of {SPLITS} splits)."
    )


if __name__ == "__main__":
    main()
