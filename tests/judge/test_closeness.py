"""When two numbers count as the same, at each edge of the rules."""

import numpy as np
import pytest

from pyport.errors import InputError
from pyport.values.closeness import Tolerance, Variation, never_rounding, same_bits

NAN, INF = np.nan, np.inf


def row(*numbers):
    return np.array([numbers])


@pytest.mark.parametrize(
    "a, b, same",
    [
        (NAN, -NAN, True),
        (NAN, 1.0, False),
        (np.float32(NAN), NAN, True),
        (np.float32(NAN), 1.0, False),
        (np.float32(0), -0.0, False),
        (1.0, 1 + 0j, True),
        (1.0, complex(1, -0.0), True),
        (1.0, 1 + 1j, False),
        (2**53, 2.0**53, True),
        (2**53 + 1, 2.0**53, False),
        (2**63 - 1, 2.0**63, False),
        (np.int8(127), 127.0, True),
        (np.uint8(0), -0.0, False),
        (np.uint64(2**64 - 1), 2.0**64, False),
    ],
)
@np.errstate(invalid="ignore")
def test_same_bits(a, b, same):
    assert same_bits(row(a), row(b)).item() is same
    if not isinstance(b, complex):
        assert same_bits(row(b), row(a)).item() is same


@pytest.mark.parametrize(
    "a, noise, is_never",
    [
        (2.0**53, 0, True),
        (2.0**53 + 2, 0, False),
        (np.float32(2**24 + 2), 0, False),
        (2.0**44, 0.5, True),
        (2.0**44 + 1, 0.5, False),
        (2.0**44 + 1, 0, True),
    ],
)
def test_a_whole_number_is_exact_until_its_digits_run_out(a, noise, is_never):
    assert never_rounding(row(a), row(a), noise).item() is is_never


def test_only_a_dropped_imaginary_part_is_never_rounding():
    found = [never_rounding(row(0.5 + 1e-20j), row(b), 0).item() for b in (0.5, 0.5 + 0j)]
    assert found == [True, False]


@pytest.mark.parametrize(
    "kind, of_largest, gap, is_close",
    [
        ("f8", False, 2e-12, False),
        ("f8", True, 9e-11, True),
        ("f8", True, 2e-10, False),
        ("f4", False, 1e-6, False),
        ("f4", True, 9e-4, True),
        ("f4", True, 2e-3, False),
    ],
)
def test_a_trace_is_held_to_its_largest_element(kind, of_largest, gap, is_close):
    a, tolerance = np.ones(1, kind), Tolerance(1e-12, of_largest=of_largest)
    assert tolerance.agreement(a, a + gap, None, 100, 0).close.item() is is_close


def test_what_is_all_noise_excuses_nothing():
    found = Tolerance().agreement(row(1e-9), row(2e-9), row(INF), 1, 0)
    assert (found.close.item(), found.unknown.item()) == (False, True)


def test_noise_belongs_to_an_array_of_its_own_shape():
    variation = Variation({"share": 0.25, "each": row(1.0, 2.0)})
    assert variation.noise_in("share", row(-2, INF, NAN)).tolist() == [[0.5, 0, 0]]
    assert variation.noise_in("each", row(1.0)) is None


@pytest.mark.parametrize("bound", [-1e-9, INF, NAN])
def test_a_tolerance_must_be_finite(bound):
    with pytest.raises(InputError, match=r"^rtol and atol must be finite and not negative$"):
        Tolerance(atol=bound)
