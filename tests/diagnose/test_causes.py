"""A cause is given when the values confirm it, and only then."""

from dataclasses import replace

import pytest

from pyport.diagnose.wording import _words_in
from pyport.engines.python.file_port import FilePort

NP = "import numpy as np\n"
DATE = "from datetime import date\n"
X = "x = [1.5 -7 3; 4 5.5 -9];", NP + "x = np.array([[1.5, -7, 3], [4, 5.5, -9]])"


def first(pair, m, py, *options):
    return pair(f"{X[0]}\n{m}", f"{X[1]}\n{py}", "--json", *options).json["first_difference"]


@pytest.mark.parametrize(
    "m, py, words",
    [
        ("y = x(x > 2);", "y = x[x > 2]", "A mask picks by column"),
        ("y = fix(x / 2);", "y = x // 2", "fix rounds towards zero"),
        ("y = rem(x, 4);", "y = x % 4", "dividend's sign"),
        ("y = x(:, 1:2) * x(:, 2:3);", "y = x[:, :2] * x[:, 1:]", "matrix product"),
        ("y = int8(round(x * 30));", "y = np.round(x * 30).astype(int).astype('i1')", "saturates"),
        ("y = std(x);", "y = np.std(x)", "axis=0, ddof=1"),
        ("y = sum(x);", "y = x.sum()", "axis=0"),
        ("y = log(x);", "y = np.log(x)", "complex in MATLAB"),
        ("y = x' * hamming(2, 'periodic');", "y = x.T @ np.hamming(2)", "periodic"),
        ("y = zeros(1, 2); y(1) = x(1);", "y = np.array([0, 0])\ny[0] = x[0, 0]", "holds integers"),
        ("y = norm(x);", "y = np.linalg.norm(x)", "largest singular value"),
        ("y = chol(x * x');", "y = np.linalg.cholesky(x @ x.T)", "upper triangle"),
        (
            "y = diag([1e17 1]) \\ x(:, 1);",
            "y = np.linalg.lstsq(np.diag([1e17, 1]), x[:, 0])[0]",
            "rcond",
        ),
        ("y = datenum(2020, 3, 4);", DATE + "y = date(2020, 3, 4).toordinal()", "add 366"),
        (
            "y = datenum(2020, 3, 4);",
            DATE + "y = (date(2020, 3, 4) - date(1970, 1, 1)).days",
            "719529 apart",
        ),
        ("y = weekday(737854);", DATE + "y = date(2020, 3, 4).weekday()", "1 for Sunday"),
        (
            "y = swapbytes(uint16([1 2]));",
            "y = np.frombuffer(bytes([1, 0, 2, 0]), '<u2')",
            "byte order",
        ),
        (
            "a = 2; g = @(t) a * t; a = 5; y = g(x); clear g",
            "a = 2\ng = lambda t: a * t\na = 5\ny = g(x)",
            "when it is called: a",
        ),
        pytest.param(
            "y = periodogram(x(:), [], 8, 2);",
            "from scipy import signal\ny = signal.periodogram(x.T.ravel(), 2, nfft=8)[1]",
            "detrend=False",
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "y = movvar(x(:), 3, 1);",
            "import pandas as pd\ny = pd.Series(x.T.ravel()).rolling(3).var()",
            "min_periods=1. With a weight of 1",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_trap_is_named(pair, m, py, words):
    [cause] = first(pair, m, py)["causes"]
    assert words in cause


@pytest.mark.parametrize(
    "m, py",
    [
        ("y = std(x(:)) * 3.7;", "y = np.std(x) ** 0.3"),
        ("y = round(x * 0.37);", "y = np.round(np.tanh(x))"),
        ("y = reshape(x, 3, 2);", "y = np.sinh(x).reshape(3, 2)"),
    ],
)
def test_a_trap_that_is_not_the_cause_is_not_named(pair, m, py):
    assert first(pair, m, py)["causes"] == []


def test_a_trap_is_named_though_a_second_mistake_follows(pair):
    found = first(pair, "s = std(x(:));\ny = exp(s);", "s = np.std(x)\ny = np.tanh(s) ** 0.3")
    assert found["variable"] == "s" and "ddof=1" in found["causes"][0]


@pytest.mark.parametrize(
    "m, py, m_line, py_line",
    [
        pytest.param(
            "y = 0;\nfor k = 1:3\n y = y + x(1, k);\nend",
            "y = 0\nfor j in range(1, 3):\n    y += x[0, j]",
            3, 4, id="loop header",
        ),
        pytest.param(
            "old = x;\nx(1) = 0;\ny = sum(old(:) - x(:));",
            "old = x\nx[0, 0] = 0\ny = np.sum(old - x)",
            2, 3, id="alias",
        ),
        pytest.param(
            "c = x - mean(x(:));\ny = sum(c(:) .^ 2);",
            "centred = x - np.median(x)\ny = np.sum(centred**2)",
            2, 3, id="renamed temporary",
        ),
        pytest.param(
            "y = exp(x / 7) + 1;",
            "scaled = x / 8\ngrown = np.exp(scaled)\ny = grown + 1",
            2, 3, id="extra temporary",
        ),
        pytest.param(
            "n = numel(x);\nm = 2.5 * n;\ny = m + 1;",
            "n = len(x)\ncount = x.size\nm = 2.5 * count + n\ny = m + 1",
            3, 5, id="namesake",
        ),
        pytest.param(
            "y = norm(x(:)) * cos(x);",
            "size = np.sqrt(np.sum(x**2))\nwave = np.cos(np.radians(x))\ny = size * wave",
            2, 4, id="one of two temporaries",
        ),
        pytest.param(
            "g = @(t) t .^ 2;\ny = g(x) / 2;",
            "g = lambda t: t**2\ny = np.tanh(g(x)) / 2",
            3, 4, id="use of a right lambda",
        ),
        pytest.param(
            "s.v = x + 1;\nr = s.v;\nr = r / 7;\ny = s.v;",
            "s = {'v': x + 1}\nr = s['v']\nr /= 7\ny = s['v']",
            4, 5, id="change through an alias",
        ),
        pytest.param(
            "ok = all(x(:) > -10);\nif ok\n y = 1.5;\nelse\n y = 2.5;\nend",
            "fine = np.isnan(x).all()\nif fine:\n    y = 1.5\nelse:\n    y = 2.5",
            4, 3, id="flag",
        ),
        pytest.param(
            "y = 0;\nfor k = 1:3\n y = y + 0.5;\n if k > 5\n  y = 1;\n end\nend",
            "y = 0\nfor k in [1.5]:\n    y += 0.5\n    if k > 5:\n        y = 1",
            3, 4, id="loop whose last line never ran",
        ),
        pytest.param(
            "y = twice(@(t) t .^ 2, x);\nfunction r = twice(h, v)\nr = h(v) * 2;\nend",
            "def twice(h, v):\n    r = h(v) * 2\n    return r\ny = twice(lambda t: np.tanh(t), x)",
            2, 6, id="lambda that is passed on",
        ),
    ],
)  # fmt: skip
def test_the_line_at_fault_is_named(pair, m, py, m_line, py_line):
    found = first(pair, m, py, "--outputs", "y")
    assert (found["m_line"], found["py_line"]) == (m_line, py_line), found


COUNTING = "y = 0;\nfor v = x(:)'\n if v >= 4\n  y = y + 1;\n end\nend"


@pytest.mark.parametrize(
    "m, py, py_line",
    [
        (COUNTING, "y = 0\nfor v in x.T.flat:\n    if v > 4:\n        y += 1", 5),
        ("y = nnz(x >= 4);", "y = np.sum(x > 4)", 3),
    ],
)
def test_a_count_that_is_one_short_is_no_index(pair, m, py, py_line):
    ran = pair(f"{X[0]}\n{m}", f"{X[1]}\n{py}", "--json", "--outputs", "y")
    found = ran.json["first_difference"]
    assert found["py_line"] == py_line and ">= 4` in place of" in found["causes"][0]
    assert "index" not in ran.out


def test_advice_that_would_hide_a_mistake_is_not_given(pair):
    ran = pair("a = -[1.5 2.5]; b = 1.5;", "a = [1.5, 2.5]\nb = 1.500001")
    assert "up to their sign." in ran.out
    assert "up-to-sign" not in ran.out and "rtol" not in ran.out


def test_lines_within_an_untraced_helper_are_not_said_to_lack_a_counterpart(pair, files):
    files({"g.m": "function r = g(x)\nd = x - 1;\nr = d .^ 2;\nend"})
    found = first(pair, "y = g(x);", "from numpy import tanh as g\ny = g(x)")
    assert found["py_line"] == 4 and "counterpart" not in str(found)


@pytest.mark.slow
def test_a_port_that_numba_compiles_is_traced_as_plain_python(pair):
    port = "import numba\n@numba.njit\ndef f():\n    a = 2.5 - 1\n    y = a * 3\n    return y"
    ran = pair("function y = f()\na = 2.5 + 1;\ny = a * 3;\nend", port, "--json")
    assert ran.json["first_difference"]["py_line"] == 4


@pytest.mark.parametrize("wrong_at", [2, 250])
def test_a_long_loop_is_traced_as_far_as_its_mistake(pair, wrong_at):
    m = "y = 0;\nfor k = 1:300\n y = y + 2;\nend"
    py = f"y = 0\nfor k in range(1, 301):\n    y += 2 if k != {wrong_at} else 7"
    ran = pair(m, py, "--json")
    assert ran.json["first_difference"]["iteration"] == [wrong_at]
    assert "was cut" not in ran.out


def test_a_statement_that_was_not_ported_is_named(pair):
    found = first(pair, "x = x - mean(x(:));\ny = x * 2;", "y = x * 2", "--outputs", "y")
    assert found["m_line"] == 2 and "no counterpart" in found["causes"][0]


@pytest.mark.parametrize("more, is_named", [("", True), ("\nunused = np.random.rand()", False)])
def test_an_edit_that_agrees_only_once_is_luck_for_a_port_that_draws(
    pair, monkeypatch, more, is_named
):
    tried, run = set(), FilePort.run

    def failing_the_second_time(port, calls, timeout):
        [call] = calls
        if call.edited and not call.limits:
            call = replace(call, edited=None) if call.edited in tried else call
            tried.add(call.edited)
        return run(port, [call], timeout)

    monkeypatch.setattr(FilePort, "run", failing_the_second_time)
    found = first(pair, "y = sqrt(sum(x(:) .^ 2) / 7);", "y = np.sqrt(np.sum(x**2) * 7)" + more)
    assert bool(found["causes"]) == is_named, found


@pytest.mark.parametrize("code", ["1:, k", "k + 1 :", "*rest", "2", "x += 1"])
def test_any_part_of_a_statement_has_words(code):
    assert _words_in(code)
