"""What a call finds in place, and leaves behind: files, random numbers and state."""

from pathlib import Path

import pytest

from pyport.project import selection

WRITE = "id = fopen('{}', 'w'); fprintf(id, '{}'); fclose(id);\n"
HEADING = "import glob, os\nimport numpy as np\nfrom pyport.matlab import rand\n"


@pytest.mark.parametrize(
    "demo, m, right, wrong",
    [
        (
            WRITE.format("t.txt", "1,2,3") + "f(0);\n" + WRITE.format("t.txt", "7") + "f(0);",
            "y = sum(csvread('t.txt'));",
            "return np.loadtxt('t.txt', delimiter=',').sum()",
            "return np.loadtxt('t.txt', delimiter=',').max()",
        ),
        (WRITE.format("a.csv", "1") + "f(0);", "y = exist('a.csv', 'file') > 0;", "return os.path.exists('a.csv')", "return False"),
        ("f(0);\n" + WRITE.format("a.csv", "1") + "csvread('a.csv');", "y = exist('a.csv', 'file') > 0;", "return os.path.exists('a.csv')", "return True"),
        (WRITE.format("a.csv", "1") + "f(0);", "y = numel(dir('*.csv'));", "return len(glob.glob('*.csv'))", "return 0"),
        (WRITE.format("a.csv", "1") + "f(0);", "delete('a.csv'); y = 1;", "os.remove('a.csv'); return 1", "return 1"),
        (
            "mkdir('out'); f(1); f(-2);",
            "id = fopen('out/log', 'a'); y = fprintf(id, 'x'); fclose(id);",
            "with open('out/log', 'a') as log: return log.write('x')",
            "with open('out/log', 'w') as log: return log.write('x')",
        ),
        ("f(1);", "r = rand(1, 3); y = r(1);", "return rand(1, 3).flat[0]", "return rand()"),
        ("f(1);", "rng(42); r = rand(1, 3); y = r(1);", "return np.random.RandomState(42).rand()", "return 0.5"),
        ("f(1);", "y = [1 2] + x;", "return np.array([1.0, 2]) + x", "y = f.__dict__.setdefault('t', np.array([1.0, 2])); y += x; return y"),
    ],
    ids=["rewritten", "exist", "not yet", "dir", "delete", "append", "draws", "own generator", "state"],
)  # fmt: skip
def test_a_right_port_passes_and_a_wrong_one_does_not(project, rows, files, demo, m, right, wrong):
    project(demo, {"f": f"function y = f(x)\n{m}\nend\n"})
    for body, verdict in ((right, "identical"), (wrong, "different")):
        files({"ports.py": f"{HEADING}def f(x):\n    {body}\n"})
        assert rows("--recorded")["f"]["verdict"] == verdict


COUNTER = "function y = f(x)\npersistent n\nn = sum([n, 1]);\ny = n;\nif n > {}\ny = 0;\nend\nend\n"


@pytest.mark.parametrize(
    "state, step",
    [
        ("class S: n = 0", "S.n += 1; n = S.n"),
        ("from types import SimpleNamespace\nS = SimpleNamespace(n=0)", "S.n += 1; n = S.n"),
        ("from collections import deque\nS = deque()", "S.append(x); n = len(S)"),
    ],
)
def test_persistent_state_up_to_a_late_branch(project, rows, files, state, step):
    port = f"{state}\ndef f(x):\n    {step}\n    return n * (n <= 12)\n"
    project("for k = 1:20, f(k); end", {"f": COUNTER.format(12)}, port)
    assert rows("--recorded", code=0)["f"]["uncovered"] == []
    files({"ports.py": port.replace("<= 12", "<= 13")})
    rows("--recorded", code=1)


@pytest.mark.slow
def test_a_branch_that_is_lost_is_reported(project, command, monkeypatch):
    monkeypatch.setattr(selection, "MOST_NUMBERS", 0)  # which ends a history at 64 calls
    port = "n = 0\ndef f(x):\n    global n\n    n += 1\n    return n\n"
    ran = project("for k = 1:80, f(k); end", {"f": COUNTER.format(70)}, port)
    assert "too many earlier calls" in ran.out and "too many earlier" in command("verify").out


@pytest.mark.parametrize("new", ["m/private/helper.m", "helper.m", "sum.m"])
def test_a_new_namesake_makes_the_records_stale(project, command, files, new):
    functions = {
        "f": "function y = f(x)\ny = sum(helper(x));\n",
        "helper": "function y = helper(x)\ny = x;\n",
    }
    project("f(1);", functions, "f = helper = None\ndef f(x): return x\ndef helper(x): return x\n")
    files({"m/unrelated.m": "function unrelated\n"})
    assert command("verify").code == 0
    files({new: "function y = other(x)\ny = 0;\n"})
    assert f"stale: {new} changed" in command("verify").out


@pytest.mark.slow
def test_a_slip_in_the_m_loses_no_finding(project, command, files):
    m = "function y = f(x)\ny = x;\nif x < 0, y = round(x); end\nend\n"
    project("f(1.25);", {"f": m}, "def f(x): return x\n")
    assert command("fuzz", "--count", 200).code == 1
    for text in (m.replace("round", "ruond"), m):
        files({"m/f.m": text})
        assert command("regen").code == (text != m)
    assert command("verify").code == 1
    assert list(Path("fixtures/f").glob("search.*"))


@pytest.mark.parametrize("declaration", ["Globals;", "eval('global COUNT');"])
@pytest.mark.parametrize("step, verdict", [(1, "identical"), (100, "different")])
def test_globals_that_a_function_does_not_declare_in_so_many_words(
    project, rows, declaration, step, verdict
):
    functions = {"f": f"function y = f(x)\n{declaration}\nCOUNT = COUNT + 1;\ny = x;\nend\n"}
    functions |= {"Globals": "More;", "More": "global COUNT"} if "Globals" in declaration else {}
    port = f"COUNT = None\ndef f(x):\n    global COUNT\n    COUNT += {step}\n    return x\n"
    project("global COUNT; COUNT = 3; f(1);", functions, port)
    assert rows("--recorded")["f"]["verdict"] == verdict


FROM_BASE = "function y = f(x)\ny = x;\nif evalin('base', 'exist(''gain'', ''var'')')\ny = x * evalin('base', 'gain');\nend\nend\n"


def test_a_call_that_reads_the_drivers_variables_is_not_recorded(project):
    ran = project("gain = 5; assert(f(2) == 10);", {"f": FROM_BASE}, code=2)
    assert "f: it answers otherwise when it is called alone" in ran.err


def test_a_watched_handle_still_equals_its_own(project, rows):
    m = "function y = f(g, x)\ny = g(x) * (2 - isequal(g, @sin));\nend\n"
    project("f(@sin, 1);", {"f": m}, "def f(g, x): return g(x) * (2 - (g.__name__ == 'sin'))\n")
    assert rows("--recorded")["f"]["verdict"] == "identical"


@pytest.mark.parametrize(
    "m, changed",
    [
        ("y = load('gain.txt');", "m/first/gain.txt"),
        ("y = 2 + exist('extra.txt', 'file');", "m/first/extra.txt"),
        ("found = dir('m/gain.txt'); y = found.bytes;", "m/gain.txt"),
    ],
)
def test_a_file_that_would_change_the_answer_makes_it_stale(project, rows, files, m, changed):
    functions = {"f": f"function y = f()\n{m}\nend\n", "first/g": "function g()\nend\n"}
    project("f();", functions, "def f(): return 2", more={"m/gain.txt": "2\n"})
    assert rows(code=0)["f"]["verdict"] == "identical"
    files({changed: "500\n"})
    assert f"stale: {changed} changed" in rows(code=2)["f"]["reason"]


def test_rounding_is_measured_though_a_query_lies_on_the_edge_of_a_grid(project, rows):
    m = """function y = f(x)
edge = numel(x) / 2 - 0.5;
grid = linspace(-edge, edge, numel(x));
y = real(ifft(fft(x) .* interp1(grid, cos(grid / 9), min(abs(3 * grid), edge)) * 0 + fft(x)));
end
"""
    port = "import numpy as np\ndef f(x): return x + 1e-17 * (x == 0)"
    project("x = zeros(1, 30); x(5:11) = 0.7; f(x);", {"f": m}, port)
    assert rows("--recorded")["f"]["verdict"] == "close"
