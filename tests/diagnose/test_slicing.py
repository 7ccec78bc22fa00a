"""Which difference a wrong result depends on."""

import pytest
from traces import aligned, line

from pyport.diagnose.branches import parting
from pyport.diagnose.slicing import first_cause, first_difference, trail
from pyport.diagnose.suspects import Suspects


def blamed(reference, port, wrong="y"):
    return line(first_cause(aligned(reference, port), [wrong]).pair.octave)


def test_a_difference_that_feeds_nothing_is_passed_over():
    program = "a = {}\nb = {}\ny = b * 2"
    alignment = aligned(program.format(1.5, 2.5), program.format(9.5, 3.5))
    assert line(first_difference(alignment).pair.octave) == 1
    assert line(first_cause(alignment, ["y"]).pair.octave) == 2


def test_an_agreement_clears_what_is_upstream():
    program = "a = {}\nb = abs(a)\ny = b + {}"
    assert blamed(program.format(1.5, 1), program.format(-1.5, 2)) == 3


def test_a_value_that_is_overwritten_is_dead():
    program = "a = {}\na = {}\ny = a * 2"
    assert blamed(program.format(1.5, 2.5), program.format(9.5, 3.5)) == 2


def test_what_steers_a_branch_feeds_what_it_assigns():
    program = "t = {}\ny = 0.5\nif t > 5:\n    y = 7.5"
    assert blamed(program.format(6.5), program.format(4.5)) == 1


def test_an_undeclared_index_is_mentioned_and_passed_over():
    alignment = aligned(
        "x = [5, 9]\nk = 2\ny = x[k - 1] + 0.5", "x = [5, 9]\nk = 1\ny = x[k] - 0.5"
    )
    divergence = first_cause(alignment, ["y"])
    assert (line(divergence.pair.octave), divergence.likely_indices) == (3, ["k"])


def test_a_zero_is_not_taken_for_an_index():
    program = "x = [5, 9]\nk = {}\ny = x[int(k)] + k"
    divergence = first_cause(aligned(program.format("1 - 1"), program.format("1 - 0.5")), ["y"])
    assert (line(divergence.pair.octave), divergence.likely_indices) == (2, [])


def test_the_trail_holds_what_has_no_twin_unless_the_port_has_its_value():
    reference = "a = 2.5 ** 2\nb = 7.5 / 4\ny = a + b"
    alignment = aligned(reference, "r = dict(first=6.25)\ny = r['first']")
    assert [line(pair.octave) for pair in trail(alignment, ["y"])] == [2, 3]


def test_suspects_stop_at_values_that_are_right():
    port = "a = 2.5\nextra = [a, 1]\nunused = 3\ny = sum(extra) + a"
    alignment = aligned("a = 2.5\ny = a * 2", port)
    last = alignment.python_events[-1]
    sites = Suspects(alignment, until=last).behind(last.statement)
    assert [site.statement.line - 1 for site in sites] == [4, 2]


@pytest.mark.parametrize("bound, test, expected", [(3, "k > 0", 2), (4, "k > 1", 3)])
def test_other_passes_point_to_the_loop_or_the_condition(bound, test, expected):
    program = "y = 0.5\nfor k in range({}):\n    if {}:\n        y = y + k"
    alignment = aligned(program.format(4, "k > 0"), program.format(bound, test))
    assert parting(first_cause(alignment, ["y"]), alignment).ours.line - 1 == expected


ARMS = "y = 0\nfor k in range(6):\n    if {}:\n        y += 2\n    elif {}:\n        y += 30\n    else:\n        y += 400"


@pytest.mark.parametrize("first, second, expected", [("k < 1", "k < 4", 3), ("k < 2", "k < 3", 5)])
def test_of_several_conditions_the_one_that_went_otherwise_is_found(first, second, expected):
    alignment = aligned(ARMS.format("k < 2", "k < 4"), ARMS.format(first, second))
    parted = parting(first_cause(alignment, ["y"]), alignment)
    assert (parted.theirs.line - 1, parted.ours.line - 1) == (expected, expected)


def test_a_condition_that_is_turned_round_is_no_parting():
    program = "y = 0.5\nfor k in range(4):\n    if {}:\n        y {}\n    else:\n        y {}"
    alignment = aligned(
        program.format("k < 2", "+= 2", "*= 3"), program.format("k >= 2", "*= 4", "+= 2")
    )
    assert parting(first_cause(alignment, ["y"]), alignment) is None


def test_a_line_that_did_not_run_is_no_suspect():
    port = "def g(v):\n    if v < 0:\n        return 7\n    elif v < 9:\n        return v\n    elif v < 20:\n        return 3\ny = g(2.5)"
    alignment = aligned("y = 3.5", port)
    last = alignment.python_events[-1]
    sites = Suspects(alignment, until=last).behind(last.statement)
    assert sorted(site.statement.line - 1 for site in sites) == [2, 4, 5, 8]
