"""pyport.matlab against Octave: live where there is one, and otherwise as recorded."""

from pathlib import Path

import numpy as np
import pytest

import pyport
from pyport import matlab as m
from pyport.matlab.random import seeded

HERE = Path(__file__).parent


def builtin_values(x, M):
    row = x[None]
    out = {
        "sums": [
            m.sum(x),
            m.sum(M),
            m.sum(M, 1),
            m.sum([]),
            m.sum([-0.0]),
            m.sum(np.ones((3, 0)), 1),
        ],
        "other_sums": [
            *map(m.sum, [row, x * (1 + 2j), x.astype("f4"), 3]),
            m.mean(row),
            m.cumsum(row),
        ],
        "means": [m.mean(x), m.mean(M), m.mean(M, 1)],
        "cumsums": [m.cumsum(x), m.cumsum(M), m.cumsum(M, 1)],
        "totals": m.accumarray(np.arange(len(x)) % 3, x),
        "grids": [
            m.linspace(*a)
            for a in [(-3, 3, 50), (0.1, 0.7), (5, -1.3, 7), (1, 2, 2), (1, 2, 1), (1, 2, 3)]
        ],
        "exps": [m.exp(x), m.exp(M), m.exp([709.782712893384, 709.7827128933841, -800, np.nan])],
        "logs": m.log([*abs(x), 0, m.eps]),
    }
    out["sorted"], out["order"] = m.sort(np.round(x))
    out["least"], out["where_least"] = m.first_min(np.round(x / 9))
    out["most"], out["where_most"] = m.first_max(np.round(x / 9))
    m.rng(2**32 - 1, dialect="octave")
    out["draws"] = [m.rand(), m.randn(), m.rand(2), m.randn([2, 3]), m.rand(2, 1, 2)]
    out["draws"] += [m.randperm(9), m.randperm(9, 4), m.randperm(0), m.randperm(3, 0)]
    out["draws"] += [m.randi(6), m.randi([-3, 4], 2, 3), m.randi(1, 1, 2)]
    out["draws"] += [m.randi(3 * 10**15, 1, 9), m.randi(6 * 10**15, 1, 9), m.rand()]
    random = m.Streams(0, "octave")
    normal = random.randn(1, 200_000).ravel()
    out["normal"] = [normal[abs(normal) > 3.6], m.sum(normal), normal[-1], random.rand()]
    return out


def test_builtins():
    x = np.random.RandomState(0).rand(100) * 12 - 6
    index = ["out.order", "out.where_least", "out.where_most"]
    files = {"m_file": HERE / "builtin_values.m", "fixture": HERE / "builtin_values.json"}
    arguments = files["m_file"], builtin_values, x, x[:60].reshape(3, 20)
    pyport.assert_same(*arguments, index=index, exact=True, fixture=files["fixture"])


def test_a_million_draws(octave):
    answer = octave("rand('state', 7); randn('state', 7); u = rand(1000); z = randn(1000);")
    random = m.Streams(7, "octave")
    assert np.array_equal(random.rand(1000), answer["u"])
    assert np.array_equal(random.randn(1000), answer["z"])


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: m.rng(-1), "the seed must be from 0 to 2..32 - 1, not -1"),
        (lambda: m.rng(2**32), "the seed must be"),
        (lambda: m.randperm(3, 4), "cannot pick 4 of 3"),
        (lambda: m.randperm(3, -1), "cannot pick -1 of 3"),
        (lambda: m.rand(2.5, 1), "a whole number, not 2.5"),
        (lambda: m.randn([2, 1.5]), "a whole number, not 1.5"),
        (lambda: m.randi(3, 2.5), "a whole number, not 2.5"),
        (lambda: m.randi([2, 1]), "no whole number from 2 to 1"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_unseeded_streams_differ():
    a, b = m.Streams(dialect="octave"), m.Streams(dialect="octave")
    assert a.rand() != b.rand() and a.randn() != b.randn()


def test_seeding_for_a_while_is_undone():
    m.rng(1)
    untouched = m.Streams(1)
    with seeded(2):
        assert m.rand() == m.Streams(2).rand()
    assert (m.rand(), m.randn()) == (untouched.rand(), untouched.randn())


def test_result_types():
    assert m.sum([[1, 2]], axis=0).shape == (2,)
    assert m.sum([2**62, 2**62]) == 2.0**63
    assert m.randi(3, 2).dtype == m.randperm(3).dtype == int
