"""The rule for what is printed and plotted, on records that are made by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyport.engines.calls import Call, Outcome
from pyport.engines.python.calls import PortOutcome
from pyport.judge.contract import Contract
from pyport.judge.judging import judge
from pyport.records.record import Record
from pyport.values.closeness import Tolerance, Variation
from pyport.values.shown import TO_WHOLE, Role, Shown, Site

SITES = tuple(Site(role, "f.m", line) for line, role in enumerate(Role, 1))
COMPUTED, VARIABLE, COUNTER, LABEL, TITLE, PLOTTED = range(6)
NUMBERS, NAN, INF = "the printed numbers", np.nan, np.inf


def judged(numbers=(), drawn=(), lost=(), is_script=False, variation=None, contract=None, **port):
    """A number is a variable's, or comes with its role and how far it was rounded."""
    rows = [(*n, 0)[:3] if isinstance(n, tuple) else (n, VARIABLE, 0) for n in numbers]
    printed = np.array([(n, margin, role) for n, role, margin in rows], float).reshape(-1, 3).T
    shown = Shown(SITES, printed, tuple((PLOTTED, curve) for curve in drawn), lost)
    outcome = Outcome(values={"y": np.ones((1, 1))}, shown=shown)
    record = Record(
        Call("f", {}, None if is_script else ("y",)), outcome, variation or Variation({})
    )
    return judge(record, PortOutcome(values={"y": 1}, **port), contract or Contract())


def curve(*coordinates):
    return tuple(np.array([own], float) for own in coordinates)


@pytest.mark.parametrize(
    "numbers, right, wrong",
    [
        ([0.123456], "0.123", "0.124"),
        ([0.123456], "1.2e-1", "1.3e-1"),
        ([3.0004], "3.", "4"),
        ([3.002], "3.0", "3"),
        ([3.002], "3.00", "3."),
        ([-3.002], "-3.0", "-3"),
        ([0.0007], "0.001", "0"),
        ([0.0004], "0", "-1"),
        ([10000.48], "+10000", "10001"),
        ([10000.4999], "10000.5", "10000"),
        ([(21.4, VARIABLE, TO_WHOLE)], "21", "22"),
        ([(2.5, VARIABLE, 0.05)], "2.501", "2.502"),
        ([(2.5001, VARIABLE, 5e-5)], "2.50014", "2.50016"),
        ([NAN], "nan", "0.5"),
        ([0.5], "0.5", "nan"),
        ([INF, 1], "inf True", "-inf True"),
        ([1234.5], "1,234.5", "1,235.5"),
        ([1, 234], "1,234", "1,235"),
        ([1.5, 2.5], "1.5 9 2.5", "2.5 1.5"),
        ([1.5, 2.5, 3.5], "1.5 3.5", "1.5 1.5"),
        ([(1, COUNTER), 0.5, (2, COUNTER), 0.7], "0 0.5 1 0.7", "0 0.5 1 0.8"),
        ([(1, COUNTER), 0.5, 0.7], "1 0.5", "2 0.5"),
        ([(2, LABEL), 0.5], "0.5 7", "7"),
        ([(2, LABEL), 3], "2 3", "2 2"),
        ([0.5, 0.7, (2, LABEL)], "2 0.5", "3 0.5"),
        ([0.5, (0.7, TITLE)], "0.5 0.9", "0.7"),
    ],
)
def test_printed_numbers(numbers, right, wrong):
    found = [judged(numbers, printed=text).verdict for text in ("", right, wrong)]
    assert found == ["identical", "identical", "error"]


@given(st.lists(st.integers(2, 5), max_size=5), st.lists(st.integers(2, 5), max_size=5))
def test_one_side_may_have_more(theirs, ours):
    def is_within(few, many):
        return not few or (few[0] in many and is_within(few[1:], many[many.index(few[0]) + 1 :]))

    expected = is_within(theirs, ours) or is_within(ours, theirs)
    assert judged(theirs, printed=str(ours)).passes == expected


def test_titles_go_by_themselves():
    numbers = [0.5, (0.7, TITLE)]
    assert [judged(numbers, titles=text).passes for text in ("0.7 9", "0.5")] == [True, False]


def test_what_a_script_computes_only_to_print_is_a_result():
    numbers = [(0.5, COMPUTED), 0.7]
    found = [judged(numbers, is_script=True, printed=text) for text in ("0.5", "0.7", "")]
    assert [one.passes for one in found] == [True, False, False]
    assert (found[0].compared, found[0].comparison.values) == (["y", "what it prints"], 2)
    assert judged([0.7], is_script=True).compared == judged(numbers).compared == ["y"]
    assert judged(numbers).passes
    chosen = judged(numbers, is_script=True, printed="9", contract=Contract(outputs=("y",)))
    assert (chosen.passes, chosen.compared) == (True, ["y"])


def test_rounding_and_clocks():
    def passes(number, text, **variation):
        given = {key: {NUMBERS: np.array([[value]])} for key, value in variation.items()}
        variation = Variation(**{"noise": {}} | given)
        return judged(
            [(number, COMPUTED)], is_script=True, variation=variation, printed=text
        ).passes

    assert passes(0.5, "0.500000031", noise=1e-9) and not passes(0.5, "0.500000033", noise=1e-9)
    assert passes(4e-16, "-9.0e-16", noise=1e-16) and not passes(5e-16, "5.0e-16", noise=1e-16)
    assert passes(0.5, "0.5", noise=1.5e-5) and not passes(0.5, "0.5", noise=1.6e-5)
    assert passes(0.5, "", timings=True) and passes(0.5, "7", timings=True)
    assert not passes(0.5, "0.5", dated=True)
    timing = Variation({}, {NUMBERS: np.array([[True]])})
    assert judged([(0.5, COMPUTED)], is_script=True, variation=timing).compared == ["y"]
    assert passes(0.5, "0.50000000000000022") and not passes(0.5, "0.50000000000001")
    assert judged([0.5], variation=Variation(), printed="0.6").needs_rounding
    loose = Contract(Tolerance(0.1, 0.01))
    assert [judged([0.5], contract=loose, printed=t).passes for t in ("0.559", "0.562")] == [
        True,
        False,
    ]


def test_what_was_too_much_to_keep():
    line = (curve([1], [1]),)
    assert not judged(lost=(COMPUTED,), is_script=True).passes
    assert judged(lost=(COMPUTED,), curves=line).passes
    assert judged(lost=(VARIABLE,), is_script=True).passes
    assert not judged(lost=(VARIABLE,), printed="1").passes
    assert not judged(lost=(TITLE,), titles="1").passes
    assert judged(lost=(PLOTTED,), printed="1").passes
    assert not judged(lost=(PLOTTED,), curves=line).passes


@pytest.mark.parametrize(
    "theirs, right, wrong",
    [
        (([1, 2], [3, 4]), ([1, 2], [3, 4]), ([3, 4], [1, 2])),
        (([], [3, 4]), ([0, 1], [3, 4]), ([2, 3], [3, 4])),
        (([1, 2], [3, 4]), ([], [3, 4]), ([], [3, 5])),
        (([1, 3], [3, 4]), ([1, 3], [3, 4]), ([], [3, 4])),
        (([], [NAN, INF]), ([], [NAN, INF]), ([], [1, INF])),
        (([], [1, 4]), ([], [1, 4]), ([], [NAN, 4])),
        (([], [0, 4]), ([], [3e-12, 4]), ([], [5e-12, 4])),
        (([], [3, 3]), ([], [3, 3]), ([], [3])),
        (([1, 2], [3, 4]), ([1, 2], [3, 4]), ([1, 2], [3, 4], [0, 0])),
    ],
)
def test_curves(theirs, right, wrong):
    drawn, other = [curve(*theirs)], curve([5, 6], [7, 8])
    for curves in ((), (curve(*right),), (other, curve(*right))):
        assert judged(drawn=drawn, curves=curves).passes
    assert judged(drawn=[other, *drawn], curves=(curve(*right),)).passes
    assert not judged(drawn=[other, *drawn], curves=(curve(*right), other)).passes
    assert not judged(drawn=drawn, curves=(curve(*wrong),)).passes


def test_each_coordinate_has_its_own_noise_and_timings():
    drawn, ours = [curve([1], [2]), curve([1.5], [2.5])], (curve([1.5], [2.5 + 1e-9]),)
    for name, passes in (("the curves{2}{2}", True), ("the curves{2}{1}", False)):
        for variation in (Variation({name: 1e-10}), Variation({}, {name: np.array([[True]])})):
            assert judged(drawn=drawn, variation=variation, curves=ours).passes == passes


def test_the_reasons_name_the_line_and_both_sides():
    assert judged([0.5], printed="0.25").obstacles == [
        "Line 2 of f.m prints 0.5, which the port does not in that place. The port prints 0.25, "
        "which the .m does not in that place. If that is meant, choose the results with --outputs."
    ]
    [reason] = judged(
        drawn=[curve([1, 2, 3, 4], [5, 6, 7, 8])], curves=(curve([], [0.5]),)
    ).obstacles
    assert reason.startswith(
        "Line 6 of f.m plots 4 points, from (1, 5), (2, 6), (3, 7), which the port does not in "
        "that place. The port plots 1 point, from (0.5), which the .m does not in that place."
    )
    [reason] = judged(drawn=[curve([5, 6])], curves=(curve([7]),)).obstacles
    assert reason.startswith("Line 6 of f.m plots 2 points, from (5), (6), which")
    computed = [(0.5, COMPUTED)]
    assert (
        judged(computed, is_script=True)
        .obstacles[0]
        .startswith(
            "Line 1 of f.m computes 0.5 only to print it, so that is a result, and the port does not "
            "print it. If"
        )
    )
