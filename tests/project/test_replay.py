from pathlib import Path

import pytest

from pyport.engines.python.package_port import PackagePort

CHAIN = {
    "inner": "function y = inner(x)\ny = x + 1;\nend\n",
    "outer": "function z = outer(x)\ny = inner(x);\nz = 2 * y;\nend\n",
    "other": "function y = other(x)\nif x > 5\n    y = 0;\nelse\n    y = -x;\nend\nend\n",
}
INNER = "def inner(x):\n    y = x + 1\n    return y\n"
OUTER = "def outer(x):\n    y = inner(x)\n    z = 2 * y\n    return z\n"
OTHER = "def other(x):\n    return -x\n"
DEMO = "outer(1); other(2);"


def verdicts(rows):
    return {name: row["verdict"] for name, row in rows.items()}


def test_the_next_function_to_port_is_a_leaf(project, command, files):
    project(DEMO, CHAIN, OTHER)
    ran = command("verify")
    assert ran.code == 1
    assert "3 functions: 1 identical, 2 unported" in ran.out
    assert "statements 83% (5 of 6), branches 50% (1 of 2)" in ran.out
    assert "Port next: inner, in m/inner.m" in ran.out
    files({"ports.py": INNER + OUTER + OTHER})
    assert command("verify").code == 0


@pytest.mark.parametrize(
    "body, reason",
    [
        ("while True: pass", "timed out"),
        ("import os; os._exit(3)", "died"),
        ("import ctypes; ctypes.string_at(0)", "died"),
        ("input()", "nobody can answer"),
    ],
)
def test_one_port_does_not_stop_the_others(project, rows, body, reason):
    project(DEMO, CHAIN, f"def inner(x):\n    print('x' * 10**6)\n    {body}\n" + OUTER + OTHER)
    found = rows("--timeout", 0.5, code=2)
    assert verdicts(found) == {"inner": "error", "other": "identical", "outer": "error"}
    assert reason in found["inner"]["reason"]
    assert found["outer"]["blamed_on"] == "inner"


@pytest.mark.parametrize("mode", ["--live", "--recorded"])
def test_a_caller_is_excused_only_if_it_has_no_fault_of_its_own(project, rows, files, mode):
    wrong_inner = INNER.replace("+ 1", "+ 2")
    project(DEMO, CHAIN, wrong_inner + OUTER + OTHER)
    assert rows(mode, code=1)["outer"]["blamed_on"] == "inner"
    files({"ports.py": wrong_inner + OUTER.replace("2 *", "3 *") + OTHER})
    assert rows(mode, code=1)["outer"]["blamed_on"] is None


@pytest.mark.slow
@pytest.mark.parametrize("answer, settings", [("0.0", "exact = true"), ("float(x > 2.5)", "")])
def test_a_callee_that_fails_elsewhere_does_not_excuse_its_caller(project, rows, answer, settings):
    inner = {"inner": "function y = inner(x)\ny = x * 0.1 - x / 10;\nend\n"}
    outer = {"outer": "function z = outer(x)\nz = inner(x) + 100 * x;\nend\n"}
    ports = (
        f"def inner(x):\n    return {answer}\ndef outer(x):\n    return inner(x + 1) + 300 * x\n"
    )
    project("inner(3); outer(1);", inner | outer, ports, settings)
    found = rows(code=1)
    assert verdicts(found) == {"inner": "different", "outer": "different"}
    assert found["outer"]["blamed_on"] is None
    assert found["outer"]["first_difference"]["py_line"] == 4


POT = """classdef Pot
  properties (SetAccess = private)
    level
  end
  methods
    function o = Pot(depth)
      o.level = depth / 3;
    end
    function y = after(o, t)
      lost = o.level * t;
      y = o.level - lost;
    end
  end
end
"""
POT_PORT = """class Pot:
    def __init__(self, depth):
        self.level = depth / 3
    def after(self, t):
        lost = self.level + t
        return self.level - lost
"""


@pytest.mark.slow
def test_a_method_gets_its_line_though_the_constructor_needs_arguments(project, rows):
    project("p = Pot(2); p.after(5);", {"Pot": POT}, POT_PORT)
    found = rows(code=1)["Pot.after"]["first_difference"]
    assert (found["m_line"], found["py_line"]) == (10, 5)


def test_a_minimum_of_coverage(project, command):
    project(DEMO, CHAIN, INNER + OUTER + OTHER, "min_coverage = 80\nmin_branch_coverage = 60")
    ran = command("verify")
    assert ran.code == 1
    assert "Coverage of branches is 50% (1 of 2), below the minimum of 60%" in ran.out
    assert "Coverage of statements" not in ran.out


def test_names_pair_across_modules_unless_ambiguous(project, rows, files):
    functions = {
        "meanErr": "function y = meanErr(x)\ny = helper(x);\nend\nfunction y = helper(x)\ny = x;\nend\n",
        "twice": "function y = twice(x)\ny = helper(x);\nend\nfunction y = helper(x)\ny = 2 * x;\nend\n",
        "+win/box": "function y = box(x)\ny = 1;\nend\n",
        "+gate/box": "function y = box(x)\ny = 2;\nend\n",
    }
    package = {
        "src/kit/__init__.py": "",
        "src/kit/a.py": "def mean_err(x): return x\ndef _helper(x): return x\n",
        "src/kit/deep/b.py": "def twice(x): return 2 * x\ndef helper(x): return 2 * x\n",
        "src/kit/win.py": "def box(x): return 1\n",
        "pyport.toml": 'matlab = "m"\npython = "kit"\ndrivers = "demo.m"\n',
    }
    project("meanErr(1); twice(1); win.box(1); gate.box(1);", functions, more=package)
    assert {name: row["port"] for name, row in rows(code=1).items()} == {
        "meanErr": "kit.a:mean_err",
        "meanErr>helper": "kit.a:_helper",
        "twice": "kit.deep.b:twice",
        "twice>helper": "kit.deep.b:helper",
        "win.box": "kit.win:box",
        "gate.box": "",
    }
    files({"src/kit/c.py": "def meanerr(x): return 0\n"})
    assert (
        "ambiguous: it may be kit.a:mean_err or kit.c:meanerr" in rows(code=2)["meanErr"]["reason"]
    )
    choice = '[functions.meanErr]\npython = "c:meanerr"\n[functions.gate.box]\nskip = "unused"\n'
    files({"pyport.toml": package["pyport.toml"] + choice})
    found = verdicts(rows("--recorded", code=1))
    assert (found["meanErr"], found["gate.box"]) == ("different", "skipped")


def test_outputs_and_tolerance_are_set_for_one_function(project, rows, files):
    both = {"both": "function [a, b] = both(x)\na = x / 3;\nb = 7;\nend\n"}
    project("both(1); [a, b] = both(2);", both, "def both(x):\n    return x * 0.33333, 0\n")
    settings = Path("pyport.toml").read_text() + "[functions.both]\nrtol = 1e-3\n"
    for outputs, verdict in (('"a"', "close"), ('"b"', "different"), ('"c"', "error")):
        files({"pyport.toml": f"{settings}outputs = [{outputs}]"})
        assert rows("--recorded")["both"]["verdict"] == verdict


def test_a_function_that_only_prints_is_no_pass(project, rows):
    project("say(1);", {"say": "function say(x)\ndisp(x);\nend\n"}, "def say(x):\n    print(-x)\n")
    assert "only prints" in rows(code=2)["say"]["reason"]


def test_an_error_of_the_m_is_not_matched_by_an_accident_of_reading(project, rows):
    half = {"half": "function y = half(n)\nif mod(n, 2), error('odd'); end\ny = n / 2;\nend\n"}
    port = "def half(n):\n    return n.hex() and n / 2\n"  # an int has no hex
    project("half(2); try, half(3); end", half, port)
    assert rows("--recorded", code=1)["half"]["failed"] == 1


def test_a_module_that_cannot_be_read_is_named(project, command, rows):
    project(DEMO, CHAIN, "def inner(:\n")
    ran = command("verify")
    assert ran.code == 2 and "ports.py, line 1: SyntaxError" in ran.out
    assert rows("--paired", code=2)["inner"]["verdict"] == "error"


def test_the_project_is_found_from_below_and_from_elsewhere(
    project, command, monkeypatch, tmp_path
):
    project(DEMO, CHAIN, INNER + OUTER + OTHER)
    monkeypatch.chdir("m")
    assert "1 function: 1 identical" in command("verify", "inner").out
    assert "Did you mean `inner`?" in command("verify", "iner").err
    monkeypatch.chdir("/")
    assert command("verify", "--project", tmp_path).code == 0


def test_a_vector_of_one_is_still_a_vector(project, rows):
    last = {"last": "function y = last(x, A)\ny = x(end) + A(end, 1);\nend\n"}
    project(
        "last(3, [1 2]); last([1 2], [1 2; 3 4]);",
        last,
        "def last(x, A):\n    return x[-1] + A[-1, 0]\n",
    )
    assert rows(code=0)["last"]["cases"] == 2


def test_a_wrong_port_cannot_pass_by_another_reading_for_one_call(project, rows):
    first = {"first": "function k = first(x)\n[~, k] = max(x);\nend\n"}
    port = "def first(x):\n    return len(x) - x[::-1].argmax()\n"  # right on [0 0] if that is 2-D
    project("first([1 3 2]); first([0 0]);", first, port)
    assert rows("--recorded", code=1)["first"]["failed"] == 1


def test_edits_are_tried_on_a_caller_only_if_it_has_a_fault_of_its_own(
    project, rows, files, monkeypatch
):
    edited, run = set(), PackagePort.run

    def noting(port, calls, timeout):
        edited.update(call.name for call in calls if call.edited)
        return run(port, calls, timeout)

    monkeypatch.setattr(PackagePort, "run", noting)
    wrong_inner = INNER.replace("+ 1", "+ 2")
    project("outer([0.3 1.7]); other(2);", CHAIN, wrong_inner + OUTER + OTHER)
    rows("--live", code=1)
    assert edited == {"inner"}
    files({"ports.py": wrong_inner + OUTER.replace("2 *", "3 *") + OTHER})
    rows("--live", code=1)
    assert edited == {"inner", "outer"}
