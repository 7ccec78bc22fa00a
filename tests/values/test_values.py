"""Values keep every bit on the wire and in fixtures, and comparison misses no change."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

from pyport.judge.verdict import Judgement
from pyport.values import text as stored
from pyport.values.closeness import Tolerance, Variation
from pyport.values.compare import Comparison
from pyport.values.likeness import likeness
from pyport.values.model import CLASSES, cell
from pyport.values.python import snapshot, to_matlab

dtypes = st.sampled_from(list(CLASSES.values()))
numbers = arrays(dtypes, array_shapes(min_dims=2, max_dims=3, min_side=0, max_side=3))
complexes = arrays(
    "c16",
    (2, 2),
    elements=st.complex_numbers(min_magnitude=1).map(lambda z: complex(1, abs(z.real) + 1)),
)
values = st.recursive(
    numbers | complexes | st.text(max_size=5) | st.just(sparse.csc_array([[0, 1.5], [2, 0]])),
    lambda inner: (
        st.lists(inner, max_size=3).map(cell)
        | st.dictionaries(st.sampled_from(["a", "rows", "class"]), inner)
    ),
    max_leaves=6,
)


def verdict(octave, python, **tolerance):
    return Judgement(
        Comparison(Tolerance(**tolerance), variation=Variation({})).add(
            "v", to_matlab(octave), snapshot(python)
        )
    ).verdict


@settings(max_examples=80)
@given(values)
def test_through_octave_and_a_fixture(octave, value):
    back = octave("", v=value)["v"]
    kept = stored.decode(json.loads(stored.dumps(stored.encode(back))))
    assert Judgement(Comparison().add("v", kept, snapshot(value))).verdict == "identical"
    assert getattr(kept, "dtype", None) == getattr(value, "dtype", None)


@given(arrays(dtypes, array_shapes(min_dims=2)), st.data())
def test_any_flipped_bit_is_a_difference(array, data):
    changed = array.copy()
    bit = data.draw(st.integers(0, 0 if array.dtype == bool else 7))
    changed.reshape(-1).view(np.uint8)[data.draw(st.integers(0, array.nbytes - 1))] ^= 1 << bit
    only_nan_changed = ((changed != changed) & (array != array)).any() and (
        changed[changed == changed].tobytes() == array[array == array].tobytes()
    )
    assert verdict(array, changed, exact=True) == ("identical" if only_nan_changed else "different")


@pytest.mark.parametrize(
    "octave, python",
    [
        ([], 5.0),
        ([1.0] * 5, 1.0),
        (1.0, [1.0] * 5),
        (np.ones((1, 3)), np.ones((3, 1))),
        (np.ones((2, 2)), np.ones(4)),
        (np.ones((0, 3)), np.ones((3, 0))),
        (np.int64(2**62 + 1), 2**62),
        (np.int64(2**62 + 1), float(2**62)),
        (np.uint64(2**64 - 1), float(2**64)),
        (np.nan, 0),
        pytest.param(1.0, 10**5000, id="huge"),
        (np.inf, 1e308),
        (np.inf, -np.inf),
        ([1e15, 1], [1e15, 2]),
        (1.0, 1 + 1j),
        (complex(1, np.nan), complex(2, np.nan)),
        (1.0, "1"),
        ("a", 97),
        ("a", "a "),
        ({"a": 1}, {"a": 1, "b": 2}),
        ({"a": 1, "b": 2}, {"a": 1}),
        (["a", "b"], ["a"]),
        (["a", "b"], "ab"),
        (sparse.eye_array(2), sparse.eye_array(2, k=1)),
        (sparse.csc_array((2, 2)), sparse.csc_array((3, 3))),
    ],
)
def test_these_are_different(octave, python):
    assert verdict(octave, python) == "different"


def test_minus_zero_is_close_but_not_identical():
    assert (verdict(-0.0, 0.0), verdict(-0.0, 0.0, exact=True)) == ("close", "different")


def test_a_gap_beside_a_huge_element_gets_no_hint_about_signs():
    assert likeness(np.array([[66.0, 1e12]]), np.array([[0.0, 1e12]])) == ""
    assert "sign" in likeness(np.array([[66.0, 1e12]]), np.array([[-66.0, -1e12]]))


def test_a_likeness_claims_no_more_than_holds():
    tone = np.exp(0.4j * np.arange(5))[None]
    assert "complex phase" in likeness(tone, tone * np.exp(0.4j))
    assert "their sign" in likeness(tone, -tone)
    matrix = np.array([[1.0, 2], [3, 4]])
    assert "but for signs" in likeness(matrix, matrix[:, ::-1] * [1, -1])
    assert likeness(matrix, matrix[:, ::-1] * [[1, -1], [1, 1]]) == ""
