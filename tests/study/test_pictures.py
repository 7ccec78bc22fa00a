"""What the figures draw is what Octave recorded."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from pyport.classics.fixtures import Fixtures
from pyport.classics.study import pictures, recorded


def drawn(panel):
    panel.draw(axes := Figure().subplots())
    return axes


def in_octave(page, line):
    """The first value that a line of the .m assigned."""
    return next(e.value for e in Fixtures().trace(page).events if e.statement.line == line)


@pytest.mark.parametrize(
    "page, lines",
    [("bagging", (6, 8, 19, 18, 24, 28)), ("bagging_listing", (2, 3, 12, 11, 18, 20))],
)
def test_one_stump(page, lines):
    points, classes, picked, coordinate, scores, cut = (in_octave(page, line) for line in lines)
    rows = picked.ravel().astype(int) - 1
    trace = recorded.aligned(page, Fixtures(), None).python
    sample, score = map(drawn, pictures.one_stump(trace, pictures.STUMP_VARIABLES[page]))
    for marks, label in zip(sample.collections, (1, -1), strict=True):
        expected = points[rows][classes.ravel()[rows] == label]
        assert len(expected) > 0 and np.array_equal(marks.get_offsets(), expected)
    assert set(sample.lines[0].get_xydata()[:, int(coordinate.item()) - 1]) == {cut.item()}
    assert np.array_equal(score.lines[0].get_ydata(), scores.ravel())


def test_the_grown_tree():
    *_, last = pictures.growing_tree()
    leaves = [recorded.region(leaf) for leaf in in_octave("train", 37).flat]
    assert [item.partition(": ")[2] for item in last.items] == leaves
