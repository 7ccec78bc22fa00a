"""The judge alone, on records and outcomes that are made by hand. No Octave runs here."""

from dataclasses import replace

import numpy as np
import pytest

from pyport.engines.calls import Call, Failure, Outcome
from pyport.engines.python.calls import PortOutcome
from pyport.errors import InputError
from pyport.judge.contract import Contract, ScriptTerms
from pyport.judge.judging import judge
from pyport.judge.verdict import Verdict
from pyport.records.record import Record
from pyport.values.closeness import Tolerance, Variation
from pyport.values.indices import Indices
from pyport.values.model import TIMING, Labelled, Object, Opaque
from pyport.values.python import to_matlab

IDENTICAL, CLOSE, NONE, DIFFERENT = Verdict
RAISED, LATE = Failure("raised", is_raised=True), Failure("timed out")
SLIP = Failure("slipped", is_raised=True, is_a_slip=True)
EPS = np.finfo(float).eps


def held(value):
    return value if isinstance(value, Opaque | Object) else to_matlab(value)


def function(values, variation=None, inputs=None, asked=None, **more):
    call = Call("f", inputs or {}, tuple(values), asked=asked)
    outcome = Outcome(values={name: held(v) for name, v in values.items()}, **more)
    return Record(call, outcome, variation or Variation({}))


def script(values, **more):
    record = function(values, **more)
    return replace(record, call=replace(record.call, outputs=None))


def terms(*results, **more):
    return Contract(script=ScriptTerms(frozenset(results), **more))


def judged(record, values=None, contract=None, **more):
    return judge(record, PortOutcome(values=values or {}, **more), contract or Contract())


def verdict(*given, **more):
    return judged(*given, **more).verdict


def test_the_worst_verdict_counts():
    assert Verdict.of_all([CLOSE, IDENTICAL]) is CLOSE
    assert Verdict.of_all([CLOSE, NONE]) is NONE
    assert Verdict.of_all([NONE, DIFFERENT, CLOSE]) is DIFFERENT
    assert Verdict.of_all([]) is NONE
    assert [one.passes for one in Verdict] == [True, True, False, False]


@pytest.mark.parametrize(
    "theirs, ours, alone, in_a_project",
    [
        (None, LATE, NONE, NONE),
        (None, RAISED, DIFFERENT, DIFFERENT),
        (None, SLIP, DIFFERENT, DIFFERENT),
        (RAISED, None, NONE, DIFFERENT),
        (RAISED, RAISED, NONE, IDENTICAL),
        (RAISED, SLIP, NONE, DIFFERENT),
        (RAISED, LATE, NONE, NONE),
        (LATE, None, NONE, NONE),
        (LATE, RAISED, NONE, NONE),
    ],
)
def test_failures(theirs, ours, alone, in_a_project):
    record = function({"y": 1}, failure=theirs)
    for counts, expected in ((False, alone), (True, in_a_project)):
        found = judged(record, {"y": 1}, Contract(errors_are_answers=counts), failure=ours)
        assert found.verdict is expected
        assert found.comparison.values == (expected is IDENTICAL)


@pytest.mark.parametrize(
    "theirs, ours, noise, expected",
    [
        (0.5, 0.5, None, IDENTICAL),
        (0.0, -0.0, None, CLOSE),
        (0.5, 0.5 + 8 * EPS, None, CLOSE),
        (0.5, 0.5 + 9 * EPS, None, NONE),
        (0.5, 0.5 + 9 * EPS, 0.0, DIFFERENT),
        (0.0, 1e-13, None, NONE),
        (0.5, 0.5 + 6e-7, None, DIFFERENT),
        (1.7e9 + 0.25, 1.7e9 + 0.251, EPS, DIFFERENT),
        (0.5, 0.5 + 31e-10, [[1e-10]], CLOSE),
        (0.5, 0.5 + 33e-10, [[1e-10]], DIFFERENT),
        (0.5, 0.5 + 15e-14, 1e-14, CLOSE),
        (0.5, 0.5 + 17e-14, 1e-14, DIFFERENT),
        (0.5, 0.5 + 4e-7, [[1e-4]], CLOSE),
        (0.5, 0.5 + 6e-7, [[1e-4]], NONE),
        ([0.5, 9.5], [0.5 + 6e-7, 9.5], [[1e-4, 0]], CLOSE),
        (np.float32(0.5), 0.5004, [[1e-4]], CLOSE),
        (np.float32(0.5), 0.5006, [[1e-4]], NONE),
        (4e-16, -9e-16, [[1e-16]], CLOSE),
        (5e-16, -9e-16, [[1e-16]], NONE),
        (0.0, 9e-4, [[0.5]], CLOSE),
        (0.0, 1.1e-3, [[0.5]], NONE),
        (0.5, 7.5, [[np.inf]], NONE),
        (2.0, 7.0, [[np.inf]], DIFFERENT),
        (1e7, 1e7 + 1, [[0.5]], DIFFERENT),
        (1e7, 1e7 + 1, [[1.5]], CLOSE),
        (0.5, np.inf, [[1e300]], DIFFERENT),
        (0.5 + 1e-20j, 0.5, [[1e-9]], DIFFERENT),
    ],
)
def test_rounding(theirs, ours, noise, expected):
    noise = np.array(noise) if isinstance(noise, list) else noise
    record = function({"y": theirs}, Variation(None if noise is None else {"y": noise}))
    found = judged(record, {"y": ours})
    assert found.verdict is expected
    assert found.needs_rounding == (noise is None and not expected.passes)


def test_an_older_record_keeps_its_floor():
    record = function({"y": 0.5}, Variation({}, floor=1e-12))
    assert [verdict(record, {"y": 0.5 + gap}) for gap in (4e-13, 6e-13)] == [CLOSE, DIFFERENT]


@pytest.mark.parametrize(
    "tolerance, ours, expected",
    [
        (Tolerance(exact=True), 2.5 + 2 * EPS, DIFFERENT),
        (Tolerance(rtol=0.1), 2.75, CLOSE),
        (Tolerance(rtol=0.1), 2.76, DIFFERENT),
        (Tolerance(atol=0.1), 2.59, CLOSE),
        (Tolerance(atol=0.1), 2.61, DIFFERENT),
        (Tolerance(rtol=0.1, atol=0.1), 2.84, CLOSE),
    ],
)
def test_a_given_tolerance_replaces_rounding(tolerance, ours, expected):
    found = judged(function({"y": 2.5}, Variation()), {"y": ours}, Contract(tolerance))
    assert (found.verdict, found.needs_rounding) == (expected, False)


def test_a_gap_in_single_must_vanish_in_double():
    inputs = {"x": np.ones((1, 1), "f4")}
    record = function({"y": np.float32(0.5)}, inputs=inputs)
    twinned = replace(record, in_double=function({"y": 0.5}))
    ours = {"y": np.float32(0.5000001)}
    assert verdict(record, {"y": 0.5}) is IDENTICAL
    assert verdict(record, ours, in_double=PortOutcome(values={"y": 0.5})) is NONE
    assert verdict(twinned, ours) is NONE
    assert verdict(twinned, ours, in_double=PortOutcome(values={"y": 0.5})) is CLOSE
    assert verdict(twinned, ours, in_double=PortOutcome(values={"y": 0.5000001})) is NONE
    both_raise = replace(record, in_double=function({}, failure=RAISED))
    in_a_project = Contract(errors_are_answers=True)
    assert verdict(both_raise, ours, in_a_project, in_double=PortOutcome(failure=RAISED)) is NONE
    assert verdict(replace(record, version=2), ours) is CLOSE
    assert verdict(record, ours, Contract(Tolerance(1e-3))) is CLOSE
    assert judged(replace(record, variation=Variation()), ours).needs_rounding


def test_clocks():
    first = {"y": np.array([[True, False]])}
    for variation, same, other in [
        (Variation({}, timings=first), IDENTICAL, DIFFERENT),
        (Variation({}, dated=first), NONE, DIFFERENT),
        (Variation({}, dated={"y": np.array(True)}), NONE, NONE),
        (Variation({}, dated={"the call": np.array(True)}), NONE, NONE),
    ]:
        record = function({"y": [1.5, 2]}, variation)
        assert [verdict(record, {"y": [9, last]}) for last in (2, 3)] == [same, other]
    assert verdict(function({"t": TIMING}), {"t": 1}) is NONE
    assert verdict(function({"y": 1, "t": TIMING}), {"y": 1}) is IDENTICAL


def test_a_functions_outputs():
    record = function({"a": 1, "b": 2}, asked=1)
    assert judged(record, {"a": 1}).compared == ["a"]
    assert judged(record, {"a": 1, "b": 2}).compared == ["a", "b"]
    assert verdict(record, {"a": 1, "b": 3}) is DIFFERENT
    assert verdict(function({"a": 1, "b": 2}), {"a": 1}) is DIFFERENT
    assert verdict(function({"a": 1, "b": Opaque("table")}), {"a": 1, "b": 2}) is NONE
    assert verdict(record, {"a": 1}, changed=("x",)) is DIFFERENT
    assert verdict(record, {"a": 0}, Contract(index=Indices.parse("a"))) is IDENTICAL
    assert verdict(record, {"a": -1}, Contract(up_to_sign=("a",))) is CLOSE


def test_nothing_compared_is_no_pass():
    assert verdict(function({})) is NONE
    assert verdict(function({}), {}, Contract(may_give_nothing=True)) is IDENTICAL


def test_chosen_results():
    record = function({"a": 1, "s": Object("k", to_matlab({"b": 2, "c": 3}))}, written={"o": b"1"})

    def chosen(name, values, **more):
        return verdict(record, values, Contract(outputs=(name,)), **more)

    assert chosen("s.b", {"a": 7, "s": {"b": 2}}) is IDENTICAL
    assert chosen("s.b", {"a": {"b": 2}}) is DIFFERENT  # its one value is taken for s.b
    assert chosen("s.b", {"a": 2}) is DIFFERENT
    assert chosen("a", {"first": 1}) is IDENTICAL
    assert chosen("s.c", {"a": 1, "s": {"b": 2}}) is DIFFERENT
    assert [chosen("o", {}, written={"o": data}) for data in (b"1", b"2")] == [IDENTICAL, DIFFERENT]
    with pytest.raises(InputError, match="no result z; it has: a, s, o"):
        chosen("z", {})
    with pytest.raises(InputError, match=r"it has: none$"):
        judged(function({}), {}, Contract(outputs=("z",)))
    found = judged(script({"a": 1, "b": 2}), {"a": 1}, Contract(outputs=("a", "b")))
    assert (found.verdict, found.compared, found.only_octave) == (NONE, ["a"], ["b"])
    assert verdict(script({"e": []}), {"e": None}, Contract(outputs=("e",))) is IDENTICAL
    assert verdict(script({"aB": 1}), {"a_b": 1}, Contract(outputs=("aB",))) is IDENTICAL
    assert (
        verdict(function({"e": [], "b": 2}), {"b": 2, "c": 1}, Contract(outputs=("e",)))
        is DIFFERENT
    )
    assert verdict(function({"s": {"e": []}}), {"s": {}}, Contract(outputs=("s.e",))) is DIFFERENT
    assert verdict(function({"a": 1}), {"b": 1}, Contract(outputs=("a",))) is DIFFERENT
    with_global = function({}, globals=to_matlab({"g": 1}))
    assert verdict(with_global, {}, Contract(outputs=("g",)), globals={"g": 1}) is IDENTICAL


def test_a_scripts_variables():
    record = script({"meanErr": 1, "tmpVal": 2, "lambda": 3, "id": 4})
    contract = terms("meanErr", plumbing=frozenset({"id"}))
    found = judged(
        record, {"mean_err": 1, "tmp_val": 9, "lambda_": 3, "id": 0}, contract, others=("z",)
    )
    assert (found.verdict, found.compared) == (IDENTICAL, ["meanErr", "lambda"])
    assert (found.only_octave, found.only_python) == (["tmpVal"], ["tmp_val", "z"])
    assert verdict(record, {"mean_err": 1, "tmpVal": 9}, contract) is DIFFERENT
    assert verdict(record, {"tmpVal": 2}, contract) is NONE
    tagged = terms("meanErr", tags=(("meanErr", "tmpVal"), ("meanErr", "e"), ("meanErr", "d")))
    assert verdict(record, {"e": 1, "d": 0, "tmpVal": 2}, tagged) is IDENTICAL
    assert verdict(record, {"meanErr": 1, "e": 0}, tagged) is IDENTICAL
    assert verdict(script({"aB": 1, "Ab": 1}), {"ab": 1}, terms("aB", "Ab")) is NONE
    assert verdict(record, {"meanErr": 1}, contract, returned=frozenset({"other"})) is NONE
    assert verdict(record, {"meanErr": 1}, contract, returned=frozenset({"meanErr"})) is IDENTICAL


def test_a_temporary_stops_nothing_that_is_not_wrong():
    record, ours = script({"y": 1, "t": Opaque("table"), "D": np.diag([2.0, 3])}), {"y": 1, "t": 0}
    found = judged(record, ours | {"D": np.array([2, 3])}, terms("y"))
    assert (found.verdict, found.unreadable) == (IDENTICAL, ["t (a table)"])
    assert verdict(record, ours, terms("y", "t")) is NONE
    assert verdict(record, ours, terms("y"), returned=frozenset("t")) is NONE
    assert verdict(record, ours | {"D": np.array([2, 3])}, terms("D")) is DIFFERENT
    assert verdict(script({"D": np.diag([2j, 3])}), {"D": np.array([2j, 3])}) is IDENTICAL


def test_a_script_that_only_plots_needs_a_port_that_plots():
    contract, curves = terms("x", only_plots=True), ((np.ones((1, 2)),),)
    assert verdict(script({"x": 1}), {"x": 1}, contract) is NONE
    assert verdict(script({"x": 1}), {"x": 1}, contract, curves=curves) is IDENTICAL
    written = {"o": b"1"}
    assert verdict(script({"x": 1}, written=written), {"x": 1}, contract, written=written).passes


def test_a_saved_variable_needs_no_partner():
    written = {"r.mat": to_matlab({"y": 1})}
    assert verdict(script({"y": 1}, written=written), {}, terms("y"), written=written) is IDENTICAL


def test_globals_arguments_and_random_numbers():
    record = function({"y": 1}, globals=to_matlab({"callCount": 2, "unset": []}))
    found = [
        verdict(record, {"y": 1}, globals=g) for g in ({"call_count": 2}, {"call_count": 3}, {})
    ]
    assert found == [IDENTICAL, DIFFERENT, NONE]
    assert verdict(record, {"y": 1, "callCount": 2}) is DIFFERENT
    assert verdict(function({"g": 1}, globals=to_matlab({"g": 1})), {"g": 1}) is NONE
    assert verdict(function({"y": 1}, globals=to_matlab({"g": {"a": 1}})), {"y": 1}) is NONE
    found = judged(script({"g": 2}, globals=to_matlab({"g": 2})), {"g": 2})
    assert (found.verdict, found.compared) == (IDENTICAL, ["global g"])
    record = function({}, arguments=to_matlab({"m": 2}))
    assert [verdict(record, arguments={"m": m}) for m in (2, 3)] == [IDENTICAL, DIFFERENT]
    record = function({"y": 1}, next_draws=(0.5,))
    found = [verdict(record, {"y": 1}, next_draws=draws) for draws in ((0.5,), (), (0.25,))]
    assert found == [IDENTICAL, IDENTICAL, DIFFERENT]
    assert verdict(function({"y": 1}), {"y": 1}, next_draws=(0.5,)) is IDENTICAL


def test_files():
    record = function({"y": 1}, written={"a.txt": b"1"}, plots=("plot",))
    for written, expected in [
        ({"a.txt": b"1.0"}, IDENTICAL),
        ({"a.txt": b"2"}, DIFFERENT),
        ({}, DIFFERENT),
        ({"a.txt": b"1", "b.txt": b""}, DIFFERENT),
        ({"a.txt": b"1", "b.PNG": b""}, IDENTICAL),
    ]:
        assert verdict(record, {"y": 1}, written=written) is expected
    assert judged(record, {"y": 1}, written={"a.txt": b"1"}).compared == ["y", "a.txt"]
    assert verdict(function({"y": 1}), {"y": 1}, written={"b.png": b""}) is DIFFERENT
    assert (
        verdict(function({"y": 1}, written={"b.png": b"a"}, plots=("plot",)), {"y": 1}) is DIFFERENT
    )
    figure = judged(record, {"y": 1}, written={"a.txt": b"1", "b.png": b""})
    assert figure.unreadable == ["b.png (a figure, which Octave does not draw)"]
    assert verdict(replace(record, version=1), {"y": 1}) is IDENTICAL
    dated = replace(record, variation=Variation({}, dated={"a.txt": np.array(True)}))
    assert verdict(dated, {"y": 1}, written={"a.txt": b"2"}) is verdict(dated, {"y": 1}) is NONE


Y, ONE = function({"y": 1}), {"y": 1}
SINGLE = function({"y": np.float32(0.5)}, inputs={"x": np.ones((1, 1), "f4")})
ANSWERS = Contract(errors_are_answers=True)
IN_SINGLE = "Rounding in single could hide a mistake, and on the same inputs as doubles"


@pytest.mark.parametrize(
    "record, values, more, expected",
    [
        (Y, ONE, {"failure": LATE}, "timed out"),
        (function({}, failure=LATE), {}, {}, "timed out"),
        (
            function({}, failure=RAISED),
            {},
            {"failure": SLIP},
            "Both sides raise an error. raised. slipped",
        ),
        (Y, ONE, {"failure": RAISED}, "the call: Octave answers, Python raises an error (raised)"),
        (
            function({}, failure=RAISED),
            {},
            {"contract": ANSWERS},
            "the call: Octave raises an error, Python answers (raised)",
        ),
        (
            function({}, failure=RAISED),
            {},
            {"contract": ANSWERS, "failure": SLIP},
            "the call: Octave raises an error, Python fails by accident (slipped)",
        ),
        (Y, ONE, {"changed": ("x",)}, "x: Octave leaves the caller's as it was, Python changes it"),
        (
            function({}, arguments=to_matlab({"m": 2})),
            {},
            {"arguments": {"m": 3}},
            "the caller's m: Octave 2, Python 3",
        ),
        (
            function(ONE, Variation({}, dated={"the call": np.array(True)})),
            ONE,
            {},
            "Whether the .m answers depends on the date or the time.",
        ),
        (script(ONE), {}, {"contract": Contract(outputs=("y",))}, "The port has no y."),
        (
            script({"a": 1, "b": 1}),
            {"c": 1, "d": 1},
            {"contract": terms("a", "b")},
            "The port has nothing for these results of the .m: a, b. Give each its name or a `# m:` tag, or choose the results with --outputs. Python has: c, d.",
        ),
        (
            script(ONE),
            {},
            {"contract": terms("y")},
            "The port has nothing for these results of the .m: y. Give each its name or a `# m:` tag, or choose the results with --outputs. Python has: none.",
        ),
        (
            script(ONE),
            ONE,
            {"contract": terms("y", only_plots=True)},
            "the .m computes its results only to plot them, and the port plots nothing. Assign them to variables, or choose with --outputs.",
        ),
        (
            script(ONE),
            ONE,
            {"returned": frozenset("z")},
            "What the port returns was not compared; assign it to the name that it has in the .m.",
        ),
        (
            function(ONE, globals=to_matlab({"g": 1})),
            ONE,
            {},
            "the .m leaves the global g, and no module of the port has one.",
        ),
        (
            function(ONE, next_draws=(0.5,)),
            ONE,
            {"next_draws": (0.25,)},
            "rand: Octave leaves 0.5000 next, Python leaves 0.2500 next. The port draws more or fewer random numbers, so later calls get others.",
        ),
        (function(ONE, written={"o": b"12"}), ONE, {}, "o: Octave writes 2 bytes, Python does not"),
        (
            function({"a": Opaque("table"), "b": Opaque("table")}),
            {"a": 1, "b": 1},
            {},
            "These cannot be compared: a (a table), b (a table). Choose others with --outputs.",
        ),
        (
            script({}),
            ONE,
            {"returned": frozenset("y")},
            "the .m leaves no variable to compare with what the port returns.",
        ),
        (function({}), {}, {}, "Nothing was compared: the two share no result."),
        (
            script({"a": 1, "b": 1}),
            {},
            {},
            "Nothing was compared: the two share no result. Octave has: a, b.",
        ),
        (SINGLE, {"y": np.float32(0.5000001)}, {}, f"{IN_SINGLE} the two have not been compared."),
        (
            replace(SINGLE, in_double=Y),
            {"y": np.float32(0.5000001)},
            {"in_double": PortOutcome(values={"y": 2})},
            f"{IN_SINGLE}: y: Octave 1, Python 2",
        ),
    ],
)
def test_each_refusal_gives_its_one_reason(record, values, more, expected):
    found = judged(record, values, **more)
    differences = [f"{one}. {one.hint}".removesuffix(". ") for one in found.comparison.differences]
    assert [*differences, *found.obstacles] == [expected]
    assert all(one.element == () for one in found.comparison.differences)


def test_an_output_that_was_not_asked_for_is_named_and_not_compared():
    record, contract = function({"a": 1.0}), Contract(further_outputs=("b", "c"))
    judgement = judged(record, {"a": 1.0, "b": 2.0, "c": None}, contract)
    assert (judgement.verdict, judgement.only_python) == (IDENTICAL, ["b"])
    assert verdict(record, {"a": 1.0, "d": 2.0}, contract) is DIFFERENT


def test_outputs_whose_order_is_set_keep_their_names():
    record, swapped = function({"a": 1.0, "b": 2.0, "c": 3.0}), {"b": 2.0, "a": 1.0}
    assert verdict(record, swapped, Contract(outputs=("a", "b"))) is DIFFERENT
    assert (
        verdict(record, swapped, Contract(outputs=("a", "b"), has_output_order=True)) is IDENTICAL
    )


def test_only_a_field_that_the_contract_names_may_be_spelt_otherwise():
    record, contract = (
        function({"s": {"maxGain": 1.0}}),
        Contract(field_names=frozenset({"maxGain"})),
    )
    assert verdict(record, {"s": {"max_gain": 1.0}}, contract) is IDENTICAL
    assert verdict(record, {"s": {"max_gain": 1.0}}) is DIFFERENT
    assert verdict(record, {"s": {"max_gain": 1.0, "maxgain": 1.0}}, contract) is DIFFERENT
    table = Labelled.of(np.ones(1), {"max_gain": 1.0})
    assert verdict(record, {"s": table}, Contract(outputs=("s.maxGain",))) is IDENTICAL
