"""Strings, times, categoricals and tables, between Octave and a port."""

import pandas as pd
import pytest
from conftest import outside

IMPORTS = "import datetime as dt\nimport numpy as np\nimport pandas as pd\n"
DAYS = "pd.to_datetime(['2020-01-01', '2020-01-02'])"
TABLE = "table([1; 2], {'p'; 'q'}, 'VariableNames', {'a', 'b'})"
NAMED = "table([1; 2], 'VariableNames', {'a'}, 'RowNames', {'p', 'q'})"
TIMED = "timetable(datetime(2020, 1, [1; 2]), [5; 6], 'VariableNames', {'a'})"

# For each value of MATLAB's: what a port may return for it, and what it may not.
RETURNS = {
    '"ab"': (["'ab'"], ["'aB'", "['a', 'b']"]),
    '["a" missing]': (["['a', None]", "pd.Series(['a', None], dtype='string')"], ["['a', '']"]),
    '["a" "b"; "c" "d"]': (["np.array([['a', 'b'], ['c', 'd']])"], ["[['a', 'c'], ['b', 'd']]"]),
    "datetime(2020, 1, 2)": (
        ["dt.datetime(2020, 1, 2)", "pd.Timestamp('2020-01-02')", "np.datetime64('2020-01-02')"],
        ["dt.datetime(2020, 1, 2, 0, 0, 0, 1)", "'2020-01-02'"],
    ),
    "minutes(90)": (["dt.timedelta(hours=1.5)", "np.timedelta64(90, 'm')"], ["90.0"]),
    "calmonths(14)": (["pd.DateOffset(years=1, months=2)"], ["pd.DateOffset(days=14)"]),
    "categorical({'b', 'a'})": (["pd.Categorical(['b', 'a'])", "['b', 'a']"], ["['a', 'b']"]),
    TABLE: (
        ["pd.DataFrame({'a': [1., 2], 'b': ['p', 'q']}, [7, 3])", "{'a': [1, 2], 'b': ['p', 'q']}"],
        ["{'a': [1, 2]}", "{'a': [2, 1], 'b': ['q', 'p']}", "{'b': ['p', 'q'], 'a': [1, 2]}"],
    ),
    NAMED: (
        ["pd.DataFrame({'a': [1., 2]}, ['p', 'q'])"],
        ["pd.DataFrame({'a': [1., 2]}, ['q', 'p'])", "{'a': [1, 2]}"],
    ),
    TIMED: (
        [f"pd.DataFrame({{'a': [5., 6]}}, {DAYS})", f"{{'Time': {DAYS}, 'a': [5, 6]}}"],
        [f"pd.DataFrame({{'a': [5., 6]}}, {DAYS}[::-1])", "pd.DataFrame({'a': [5., 6]})"],
    ),
}


@pytest.mark.parametrize("value", RETURNS)
@pytest.mark.slow
def test_what_a_port_may_return(value, pair):
    right, wrong = RETURNS[value]
    m = f"function y = f()\ny = {value};\nend"
    codes = {py: pair(m, f"{IMPORTS}def f():\n    return {py}").code for py in right + wrong}
    assert codes == dict.fromkeys(right, 0) | dict.fromkeys(wrong, 1)


def test_a_project_is_recorded_and_replayed_without_octave(project, rows, files, request):
    functions = {
        "late": "function y = late(t, gap)\ny = t(t.Time > t.Time(1) + gap, :);\nend",
        "label": 'function y = label(words, kind)\ny = words + "-" + string(kind);\nend',
    }
    ports = (
        "def late(t, gap):\n    return t[t.index > t.index[0] + gap]\n"
        "def label(words, kind):\n    return [f'{word}-{kind[0]}' for word in words]\n"
    )
    demo = f"""late({TIMED}, hours(24)); late({TIMED}, hours(1));
        label(["a" "b"], categorical({{'k'}}));"""
    project(demo, functions, ports)
    request.getfixturevalue("no_octave")
    assert {row["verdict"] for row in rows("--recorded", code=0).values()} == {"identical"}
    files({"ports.py": ports.replace(" > ", " >= ")})
    assert rows("--recorded", code=1)["late"]["verdict"] == "different"


def test_a_users_own_function_wins(pair, files):
    files({"table.m": "function y = table(x)\ny = x + 1;\nend"})
    assert pair("y = table(1);", "y = 2").code == 0


# Left: a variable that MATLAB saved. Right: the same value, made by our functions.
SAVED = {
    "string": {"string_array": '["Apple" "Banana" "Cherry"; "Date" "Fig" "Grapes"]'},
    "time": {
        "dt_basic": "datetime(2025, 4, 1, 12, 0, 0)",
        "dur_hms": "duration(1, 2, 3)",
        "dur_years": "years(1:3)",
        "cdur_weeks": "calweeks(1:2)",
    },
    "tables": {
        "table_numeric": "table([1.1; 2.2; 3.3], [4.4; 5.5; 6.6])",
        "timetable_datetime": "timetable(datetime(2023, 1, [1; 2; 3]), [1; 2; 3], "
        "'VariableNames', {'data1'})",
        "cat_mixed_case": "categorical({'On', 'off', 'OFF', 'ON', 'on'})",
    },
}


@pytest.mark.parametrize("name", SAVED)
def test_our_values_equal_those_that_matlab_saved(name, pair):
    file = outside(f"outside-data/matlab-saved/test_{name}_v7.mat")
    arguments = ", ".join(SAVED[name])
    equal = " ".join(f"isequal({saved}, {ours})" for saved, ours in SAVED[name].items())
    m = f"function [same, y] = f({arguments})\nsame = [{equal}];\ny = {{{arguments}}};\nend"
    py = "def f(*given):\n    return [True] * len(given), list(given)"
    ran = pair(m, py, "--inputs", file)
    assert ran.code == 0, ran.out + ran.err


def test_a_time_zone_gives_no_verdict(pair):
    file = outside("outside-data/matlab-saved/test_time_v7.mat")
    ran = pair("function y = f(dt_tz)\ny = 1;\nend", "def f(t): return 1", "--inputs", file)
    assert ran.code == 2 and "time zone" in ran.err


def test_a_dataframe_reaches_octave_as_a_table(octave):
    frame = pd.DataFrame({"a": [1.0, 2.0]}, pd.to_datetime(["2020-01-01", "2020-01-03"]))
    code = "kind = class(t); gap = days(diff(t.Properties.RowTimes));"
    found = octave(code, "matlab", t=frame)
    assert (found["kind"], found["gap"].item()) == ("timetable", 2)
