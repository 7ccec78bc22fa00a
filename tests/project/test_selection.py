"""The choice of calls, and their file, on made-up calls."""

import json

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pyport.engines.calls import Before, Call, Outcome
from pyport.project import selection
from pyport.project.captures import Capture
from pyport.records import bundle
from pyport.records.record import Record, dumps

# A value, how many times it fills the argument, the branch that it takes, and its random state.
CALLS = st.lists(
    st.tuples(
        st.floats(width=32), st.sampled_from([1, 3, 300]), st.sampled_from("123"), st.integers(0, 3)
    ),
    min_size=1,
    max_size=30,
)


def record_of(value, size, mark, drawn):
    stream = (
        np.append(np.full(624, drawn // 2), drawn).astype(np.uint32)[:, None] if drawn else None
    )
    call = Call("f", {"x": np.full((1, size), value)}, ("y",), before=Before(stream))
    return Record(call, Outcome(values={"y": np.array([[value]])}), reached=frozenset(mark))


def captures_of(calls):
    flags = [False] * 5
    return [
        Capture(None, "demo", count, 0, *flags, (), record_of(*call))
        for count, call in enumerate(calls, 1)
    ]


@given(CALLS)
@settings(max_examples=40)
def test_within_the_budget_every_call_is_kept_or_is_a_repeat(calls):
    kept = selection.selected(selection.distinct(captures_of(calls + calls[:3])))
    assert sum(capture.times for capture in kept) == len(calls + calls[:3])
    assert len(kept) == len({(repr(value), size, drawn) for value, size, _, drawn in calls})


@given(calls=CALLS)
@settings(max_examples=40)
def test_past_it_each_branch_and_extreme_is(monkeypatch, calls):
    monkeypatch.setattr(selection, "MOST_SMALL", 1)
    monkeypatch.setattr(selection, "MOST_SPREAD", 0)
    distinct = selection.distinct(captures_of(calls))

    def seen(captures):
        values = [capture.record.call.inputs["x"][0, 0] for capture in captures]
        finite = sorted(filter(np.isfinite, values))
        is_bounded = not np.isinf(values).any()
        marks = {mark for capture in captures for mark in capture.record.reached}
        return marks, np.isnan(values).any(), is_bounded and finite[:1] + finite[-1:]

    assert seen(selection.selected(distinct)) == seen(distinct)


@given(CALLS)
@settings(max_examples=40)
def test_a_file_of_calls_gives_each_back(calls):
    cases = [bundle.Case(f"demo-{n}", record_of(*call), n) for n, call in enumerate(calls + calls)]
    read = bundle.cases_in(json.loads(bundle.dumps(cases)), "", lambda _: ((), ()))
    assert {name: (dumps(record), times) for name, record, times in read} == {
        name: (dumps(record), times) for name, record, times in cases
    }
