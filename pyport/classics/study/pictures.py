"""The site's pictures, as small panels in a light and a dark version."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...matlab import Array
from ...study.page import Picture
from ...trace.events import Moment, Trace
from ...values.python import snapshot
from ...wording import counted
from .. import api, data, datasets
from ..figures import draw_errors
from ..learning_curves import boost, hold_out
from ..ports.sample_weights import sample_weights
from ..ports.tree_node_w import Node
from ..validation import lineage
from .recorded import region

INKS = {"light": "#30363d", "dark": "#d0d7de"}
POSITIVE, NEGATIVE = "#2f8be6", "#e8590c"
STUMP_VARIABLES = {
    "bagging": "points classes picked coordinate position score boundary",
    "bagging_listing": "x y r db xs e c",
}


@dataclass
class Panel:
    caption: str
    draw: Callable[[Axes], object]
    items: list[str] = field(default_factory=list)
    size: tuple[float, float] = (3.1, 2.9)

    def svg(self, theme: str) -> bytes:
        inked = ["text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"]
        settings: Any = dict.fromkeys(inked, INKS[theme]) | {"svg.hashsalt": "pyport"}
        with matplotlib.rc_context(settings):
            figure, file = Figure(self.size, layout="constrained"), io.BytesIO()
            self.draw(figure.subplots())
            figure.savefig(file, format="svg", transparent=True, metadata={"Date": None})
        return file.getvalue()

    def picture(self) -> Picture:
        pixels = round(self.size[0] * 100), round(self.size[1] * 100)
        return Picture(self.caption, self.svg("light"), self.svg("dark"), pixels, self.items)


def _points(axes: Axes, X: Array, labels: Array, sizes: Any = 30) -> None:
    sizes = np.broadcast_to(sizes, labels.shape)
    up = labels > 0
    axes.scatter(
        X[0, up], X[1, up], s=sizes[up], marker="o", facecolors="none", edgecolors=POSITIVE
    )
    axes.scatter(X[0, ~up], X[1, ~up], s=sizes[~up], marker="x", color=NEGATIVE)
    axes.set(xlabel="x1", ylabel="x2")


def one_stump(trace: Trace, variables: str) -> Iterator[Panel]:
    """`variables` are the port's names for what the pictures show."""
    # As the first pass leaves them: `classes` is filled in two steps.
    first = {
        event.name: event.value
        for event in trace.events
        if event.moment is Moment.ASSIGN and set(event.path) == {1}
    }
    points, classes, picked, coordinate, position, scores, cut = (
        first[name] for name in variables.split()
    )

    def sample(axes: Axes) -> None:
        _points(axes, points[picked].T, classes[picked])
        (axes.axhline if coordinate else axes.axvline)(cut, color="gray", linestyle="--")

    def score(axes: Axes) -> None:
        axes.plot((position[1:] + position[:-1]) / 2, scores, ".-", color=POSITIVE)
        axes.axvline(cut, color="gray", linestyle="--")
        axes.set(xlabel=f"cut on x{coordinate + 1}", ylabel="labels above − below")

    yield Panel("The first bootstrap sample (○ is +1, × is −1), and its stump", sample)
    yield Panel("The score of every gap. The stump cuts where it is largest in size", score)


def bagged_boundary() -> Iterator[Panel]:
    for count in (1, 10, 100, 5000):
        yield Panel(f"After {counted(count, 'stump')}", api.bagging(42, b=count).draw)


def growing_tree() -> Iterator[Panel]:
    X, labels, weights = datasets.small().values()
    trees = [api.train(api.tree_node_w(splits), X, labels, weights) for splits in (1, 2, 3)]
    regions = [[str(region(snapshot(leaf))) for leaf in leaves] for leaves in trees]
    # Letters go by age, and to the root's surviving child first.
    by_age = [regions[1][0], *(text for tree in regions for text in tree)]
    names = dict(zip(dict.fromkeys(by_age), "BCDEFG", strict=False))

    def draw(leaves: list[Node], letters: list[str], axes: Axes) -> None:
        _points(axes, X, labels)
        for leaf, letter in zip(leaves, letters, strict=True):
            box = np.array([[0.0, 9.0], [0.0, 9.0]])
            for step in reversed(list(lineage(leaf))):
                side = step.left_constrain is None
                box[(step.dim or 0) - 1, int(side)] = step.left_constrain or step.right_constrain
            colour = POSITIVE if api.calc_output(leaf, X) @ labels > 0 else NEGATIVE
            axes.fill_between(box[0], *box[1], facecolor=(colour, 0.13), edgecolor="gray")
            axes.text(box[0, 0] + 0.15, box[1, 0] + 0.15, letter, weight="bold")
        axes.set(xlim=(0, 9), ylim=(0, 9))

    yield Panel("The root, before any split", partial(draw, [], []), ["A: every sample"])
    for splits, (leaves, texts) in enumerate(zip(trees, regions, strict=True), 1):
        letters = [names[text] for text in texts]
        items = [f"{names[text]}: {text}" for text in texts]
        caption = f"Split {splits} leaves {', '.join(sorted(letters))}"
        yield Panel(caption, partial(draw, leaves, letters), items)


def weights_over_rounds() -> Iterator[Panel]:
    points = data.generated(80, 2)
    for rounds in (0, 1, 5, 25):
        *_, scores = api.GentleAdaBoost(api.tree_node_w(1), points.X, points.labels, rounds)
        sizes = 2000 * sample_weights(points.labels, scores)
        draw = partial(_points, X=points.X, labels=points.labels, sizes=sizes)
        yield Panel(f"After {counted(rounds, 'round')} of stumps", draw)


def held_out_errors() -> Iterator[Panel]:
    train, test = hold_out(data.generated(2400), 0.875, seed=0)
    curves = {variant: boost(variant, train, test, 80, 1) for variant in api.BOOSTERS}
    caption = "Stumps, trained on 300 generated samples and tested on 2,100"
    yield Panel(caption, partial(draw_errors, curves=curves), size=(5, 3.1))


def for_page(name: str, trace: Trace) -> dict[str, list[Picture]]:
    groups = _panels(name, trace)
    return {heading: [panel.picture() for panel in groups[heading]] for heading in groups}


def _panels(name: str, trace: Trace) -> dict[str, list[Panel]]:
    match name:
        case "bagging" | "bagging_listing":
            return {
                "One stump": [*one_stump(trace, STUMP_VARIABLES[name])],
                "Many stumps, on 50 points": [*bagged_boundary()],
            }
        case "train" | "train_listing":
            return {"The tree on this page, split by split": [*growing_tree()]}
        case "GentleAdaBoost":
            return {"Sample weights: a mark's area is its weight": [*weights_over_rounds()]}
        case "ModestAdaBoost":
            return {"Test error of the three variants": [*held_out_errors()]}
    return {}
