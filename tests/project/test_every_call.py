"""Every distinct call is checked, up to the budget, and the table says how many were."""

from pathlib import Path

import pytest
from conftest import SETTINGS, contents

from pyport.project import selection
from pyport.project.fixtures import Fixtures
from pyport.project.layout import Project

SAME = "function y = {0}(x)\ny = x;\nend\n"


def alike(*names):
    return {name: SAME.format(name) for name in names}


def recorded(name):
    project = Project(Path())
    return Fixtures(project).of(project.functions[name])


def counts(row):
    return row["made"], row["checked"], row["cases"]


@pytest.mark.slow
def test_distinct_calls_are_kept_however_many_repeats_come_first(project, rows, files):
    functions = alike("number", "struct_") | {"draw": "function y = draw(x)\ny = x + rand;\nend\n"}
    demo = """for k = 1:1100, number(1); end
    for k = 1:99, number(k); end
    number(-0); number(0); number(true); number([1 1]); number([1; 1]); number(single(1));
    for k = 1:30, struct_(struct('a', mod(k, 3))); draw(1); end"""
    right = "from pyport.matlab import rand\nnumber = lambda x: x\nstruct_ = lambda x: x\n"
    right += "draw = lambda x: x + rand()\n"
    assert "Recorded 1,265 calls of 3" in project(demo, functions, right).out
    found = rows("--recorded", code=0)
    assert counts(found["number"]) == (1205, 1205, 105)
    assert counts(found["struct_"]) == (30, 30, 3)
    assert counts(found["draw"]) == (30, 30, 30)
    assert [path.name for path in Path("fixtures/number").iterdir()] == ["octave.json"]
    files({"ports.py": right.replace("x: x", "x: x * (x != 57)", 1)})
    assert rows("--recorded", code=1)["number"]["failed"] == 1


@pytest.mark.slow
def test_past_the_budget(project, rows, files, command):
    rare = "function y = f(x)\ny = int32(x);\nif isequal(x, 1777), y(:) = 0; end\nend\n"
    demo = """for k = 1:2000
        f(k + 9000 * (k == 1333) - 9000 * (k == 1444));
        if k == 1500, f(single(k)); elseif k == 1700, f([k; k]); elseif k == 1900, f(NaN); end
    end"""
    port = """import numpy as np
def f(x):
    return np.where(np.isnan(x) | np.isin(x, [1777, WRONG]), 0, x).astype(np.int32)
"""
    project(demo, {"f": rare}, port.replace("WRONG", "0"))
    given = [kept.record.call.inputs["x"] for kept in recorded("f")]
    scalars = [x.item() for x in given if x.size == 1 and x.dtype == float]
    assert selection.MOST_SMALL < len(given) < 1150
    assert {*range(1, 1001), 1777, 10333, -7556} <= set(scalars) and "nan" in map(str, scalars)
    assert {(str(x.dtype), x.size) for x in given} > {("float32", 1), ("float64", 2)}
    later = sorted(x for x in scalars if 1000 <= x <= 2000)
    assert max(b - a for a, b in zip(later, [*later[1:], 2000], strict=True)) < 50
    out = command("verify", "--recorded").out
    assert f"{2003 - len(given)} calls of the functions that agree went unchecked" in out

    missed = min(set(range(1600, 2000)) - set(scalars))
    files({"ports.py": port.replace("WRONG", str(missed))})
    assert counts(rows("--recorded", code=0)["f"]) == (2003, len(given), len(given))
    assert counts(rows("--all-calls", code=1)["f"]) == (2003, 2003, len(given) + 1)
    assert rows("--recorded", code=1)["f"]["failed"] == 1  # the call was kept


@pytest.mark.slow
def test_calls_that_read_a_file_or_keep_a_state_are_all_kept(project, rows, files):
    functions = {
        "cached": "function y = cached(x)\npersistent k\nif isempty(k), k = load('k.txt'); end\ny = k * x;\nend",
        "caller": "function y = caller(x)\ny = cached(x) + 1;\nend",
        "total": "function y = total(x)\npersistent s\ns = sum([s, x]);\ny = s;\nend",
    }
    ports = """s = 0
def cached(x): return 2 * x
def caller(x): return 2 * x + 1
def total(x):
    global s
    s += x
    return s
"""
    project("for k = 1:80, caller(k); total(k); end", functions, ports, more={"k.txt": "2"})
    found = rows("--recorded", code=0)
    assert [found[name]["checked"] for name in functions] == [80, 80, 66]
    wrong = ports.replace("2 * x", "2 * x * (x != 77)").replace("s += x", "s += x * (s < 3000)")
    files({"ports.py": wrong})
    assert [row["failed"] for row in rows("--recorded", code=1).values()] == [1, 1, 1]


def test_outputs_that_no_driver_asked_for(project, rows, files):
    functions = {
        "three": """function [a, b, c] = three(x)
            a = x;
            if nargout > 1, b = 2 * x; end
            if nargout > 2, error('there is no c'); end
        end""",
        "many": "function varargout = many(x)\nvarargout = num2cell(x * (1:max(nargout, 1)));\nend",
        "other": "function [a, b] = other(x)\na = x * max(nargout, 1); b = 0;\nend",
        "packed": "function [a, b] = packed(x)\na = x; b = 1;\nif nargout < 2, a = struct('a', x, 'b', 1); end\nend",
        "shown": "function y = shown(x)\nif nargout, y = 2 * x; else, disp(x); end\nend",
        "applied": "function [y, n] = applied(g)\ny = g(1);\nif nargout > 1, n = g(2); end\nend",
    }
    ports = """def three(x): return x, 2 * x
def many(x): return x, 2 * x, 3 * x
def other(x): return x
def packed(x): return {"a": x, "b": 1}
def shown(x): return 2 * x
def applied(g): return g(1.0)
"""
    project(
        "y = three(1); y = many(1); y = other(1); shown(1); y = packed(2); y = applied(@sin);",
        functions,
        ports,
    )
    found = rows("--recorded", code=0)
    assert [found[name]["not_compared"] for name in functions] == [["c"], [], ["b"], [], [], ["n"]]
    assert (
        {row["made"] for row in found.values()} == {row["checked"] for row in found.values()} == {1}
    )
    more = """def three(x): return x, 2 * x, 5
def many(x): return x, 2 * x, 4 * x
def other(x, nargout): return (x, 0) if nargout > 1 else x
def packed(x): return {"a": x, "b": 1}
def shown(x): return 3 * x
def applied(g): return g(1.0), 7
"""
    files({"ports.py": more})
    found = rows("--recorded", code=1)
    assert [found[name]["verdict"] for name in functions] == [
        "error",
        "different",
        "different",
        "identical",
        "different",
        "error",
    ]
    assert "the port returns c, which no record has" in found["three"]["reason"]


def test_rounding_past_the_budget_is_measured_once_a_port_needs_it(
    project, rows, files, command, monkeypatch
):
    monkeypatch.setattr("pyport.project.measuring.WORK_BUDGET", 1)
    cancels = "function y = f(x)\ny = (x + 1000) - 1000;\nend\n"
    project("for k = 1:9, f(k / 7); end", {"f": cancels})
    files({"ports.py": "def f(x):\n    return x\n"})
    assert "rounding was not measured" in rows("--recorded", code=2)["f"]["reason"]
    assert rows(code=0)["f"]["verdict"] == "close"
    assert "Skipped 1 driver" in command("regen").out
    assert rows("--recorded", code=0)["f"]["verdict"] == "close"
    assert command("regen", "--check").code == 0
    files({"ports.py": "def f(x):\n    return x + 1e-9\n"})
    rows("--recorded", code=1)


@pytest.mark.slow
def test_a_port_that_hangs_or_writes_among_many_calls(project, rows):
    ports = """from pathlib import Path
def hangs(x):
    while x == 7: pass
    return x
def writes(x):
    if x == 7: Path("left.txt").write_text("")
    return x
"""
    project("for k = 1:9, hangs(k); writes(k); end", alike("hangs", "writes"), ports)
    found = rows("--recorded", "--timeout", "0.5", "--jobs", "2", code=1)
    assert "timed out" in found["hangs"]["reason"] and found["hangs"]["checked"] == 7
    assert found["writes"]["failed"] == 1


@pytest.mark.slow
def test_only_drivers_whose_files_changed_run_again(project, command, files, rows, tmp_path):
    settings = SETTINGS.replace('"demo.m"', '"demo.m", "other.m"')
    more = {"other.m": "f(1); f(2); g(3);", "pyport.toml": settings}
    project("f(1); f(5);", alike("f", "g"), "f = lambda x: x\ng = lambda x: x", more=more)
    assert counts(rows("--recorded", code=0)["f"]) == (4, 4, 3)
    assert "Skipped 2 drivers" in command("regen").out

    files({"demo.m": "f(6);"})  # which takes away the first of two cases that share a record
    assert (
        "Recorded 1 call of 1 of the 2 functions in fixtures/.\nSkipped 1" in command("regen").out
    )
    piecemeal = contents(tmp_path / "fixtures")
    assert "Skipped" not in command("regen", "--all", "--jobs", "1").out
    assert contents(tmp_path / "fixtures") == piecemeal

    files({"demo.m": "f(7);", "m/g.m": SAME.format("g") + "% edited"})
    assert "Recorded 3 calls" in command("regen", "g").out
    assert "stale: demo.m changed" in command("verify", "--recorded").out
    assert "Recorded 1 call" in command("regen", "demo").out
    assert "Did you mean `other`?" in command("regen", "othr").err
    files({"pyport.toml": SETTINGS})
    assert "`drivers` changed" in command("verify", "--recorded").out
    command("regen")
    assert {name: row["made"] for name, row in rows("--recorded", code=0).items()} == {
        "f": 1,
        "g": 0,
    }
