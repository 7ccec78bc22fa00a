"""Rounding passes, and nothing else does."""

import re
from functools import partial

import numpy as np
import pytest
from scipy import linalg, stats

import pyport
from pyport.check.program import Program
from pyport.trace.perturbation import Perturber

pytestmark = pytest.mark.usefixtures("live")
random = np.random.RandomState(1)
A, B, x = random.randn(60, 60), random.randn(60, 60), random.randn(200) * 3 + 1000
t = np.arange(256) / 256
MAGIC = np.array([[17.0, 24, 1, 8], [23, 5, 7, 14], [4, 6, 13, 20], [10, 12, 19, 21]])
LOWER = np.tril(np.random.RandomState(0).randn(5, 5)) + 0.3 * np.eye(5)
SINGLE = A.astype("f4")

# The .m's expression in a and b, the port, its inputs, and whether 1e-9 is beyond its rounding.
RIGHT = {
    "product": ("a * b", lambda a, b: np.einsum("ij,jk", a, b), A, B, True),
    "solve": ("a \\ b", lambda a, b: linalg.lstsq(a, b)[0], A, B, True),
    "inverse": ("a * inv(a)", lambda a, b: a @ np.linalg.inv(a), A, 0, True),
    "whole solve": ("a \\ (a * [0; 1; 0; 2])", lambda a, b: linalg.inv(a) @ (a @ [0, 1, 0, 2]), MAGIC, 0, True),
    "hilbert": ("inv(hilb(7))", lambda a, b: linalg.invhilbert(7), 0, 0, False),
    "cov": ("cov(a)", lambda a, b: np.cov(a.T), A, 0, True),
    "expm": ("expm(a / 8)", lambda a, b: linalg.expm(a / 8), A, 0, True),
    "z-score": ("(a - mean(a)) / std(a)", lambda a, b: stats.zscore(a, ddof=1), x, 0, True),
    "polyfit": ("polyfit(a, 2 * a.^2 + 1, 3)", lambda a, b: np.polyfit(a, 2 * a**2 + 1, 3), t, 0, True),
    "fft": ("fft(sin(2 * pi * 5 * a))", lambda a, b: np.fft.fft(np.sin(10 * np.pi * a)), t, 0, True),
    "range": ("-1:0.1:1", lambda a, b: np.arange(-1, 1.05, 0.1), 0, 0, True),
    "linspace": ("linspace(-0.3, 0.6, 10)", lambda a, b: np.arange(10) * 0.1 - 0.3, 0, 0, True),
    "sine at pi": ("sin(pi * (0:4))", lambda a, b: np.zeros(5), 0, 0, False),
    "single": ("a * a' / 3", lambda a, b: np.einsum("ij,kj", a, a) / 3, SINGLE, 0, False),
    "size from fractions": ("sum(zeros(1, 0.5 / 0.1) + a(1:5)) - 5000", lambda a, b: (a[:5] - 1000).sum(), x, 0, False),
    "a decision on the edge": ("fft((a < 0.5) .* cos(2 * pi * a))", lambda a, b: np.fft.fft((a < 0.5) * np.cos(2 * np.pi * a)), t, 0, True),
    "symmetric": ("eig(a * a') - eig(a' * a)", lambda a, b: np.zeros(60), A, 0, False),
    "equal terms that cancel": ("[1 -1 0; 0 1 -1] * ([1; 1; 2] * a / 7)", lambda a, b: np.array([a / 7 - a * (1 / 7), -a / 7]), x, 0, True),
    "right angles": ("[cosd(a), sind(0:45:360), tand(2 * a)]", lambda a, b: np.r_[np.cos(np.radians(a)), np.sin(np.radians(np.arange(0, 361, 45))), np.tan(np.radians(2 * a))], 90, 0, True),
    "triangular inverse": ("inv(a)", lambda a, b: np.linalg.inv(a), LOWER, 0, True),
    "triangular solve": ("a \\ [0; 0; 1; 2; 3]", lambda a, b: np.linalg.solve(a, [0, 0, 1, 2, 3]), LOWER, 0, True),
    "sparse": ("sparse(a) * sparse(inv(a))", lambda a, b: np.eye(60), A, 0, True),
}  # fmt: skip


@pytest.fixture
def check(files, tmp_path):
    def run(expression, port, *inputs, **options):
        files({"f.m": f"function y = f(a, b)\ny = {expression};\nend"})
        return pyport.assert_same(tmp_path / "f.m", port, *inputs, **options)

    return run


@pytest.mark.parametrize("name", RIGHT)
def test_rounding_passes_and_a_part_in_a_billion_does_not(check, tmp_path, name):
    expression, port, a, b, is_sharp = RIGHT[name]
    fixture = tmp_path / "f.json"
    check(expression, port, a, b)
    check(expression, port, a, b, fixture=fixture)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OCTAVE_EXECUTABLE", "no-such-octave")
        assert check(expression, port, a, b, fixture=fixture).recorded
        with pytest.raises(AssertionError, match="different"):
            scale, shift = (1 + 1e-9, 0) if is_sharp else (1.001, 1e-9)
            check(expression, lambda a, b: port(a, b) * scale + shift, a, b, fixture=fixture)


@pytest.mark.slow
def test_noise_is_measured_though_octave_starts_anew_for_each_run(files, tmp_path):
    files({"f.m": "function y = f()\nmlock();\nstep = 0.1;\ny = -1:step:1;\nend"})
    report = pyport.assert_same(tmp_path / "f.m", lambda: np.arange(-1, 1.05, 0.1))
    assert report.verdict == "close"


def test_the_report_gives_the_gap_and_the_noise(check):
    report = check("-1:0.1:1", lambda: np.arange(-1, 1.05, 0.1))
    assert re.search(
        r"widest gap is \S+e-16, in y, within 32 times its measured noise of \d", str(report)
    )
    assert report.as_json()["rounding"]["noise"] > 0


@pytest.mark.parametrize(
    "expression, wrong",
    [
        ("[1e10 * a, 1e-8 * a]", [1.5e10, 1.5000001e-8]),
        ("round(a * 1e13)", 1.5e13 + 1),
        ("2 ^ 52 + [0 1]", [2**52, 2**52 + 2]),
        ("a + 1e-20i", 1.5),
        ("[2 0; 1 1] \\ [0; a]", [1e-12, 1.5]),
        ("inv(diag([a, 4]))", [[1 / 1.5, 1e-18], [0, 0.25]]),
        ("cosd(60 * a)", 1e-12),
        ("round(a * 0.25, 2) + round(0.125 * 100) / 100", 0.38 + 0.12),
        ("single(a) / 7", np.float32(1.5 / 7 * 1.0001)),
    ],
)
def test_these_are_not_rounding(check, expression, wrong):
    with pytest.raises(AssertionError, match="different"):
        check(expression, lambda a: wrong, 1.5)


def test_a_result_that_is_all_noise_cannot_be_judged(check, files, tmp_path):
    files({"g.m": "function x = g(x)\nfor k = 1:200, x = 3.9 * x * (1 - x); end\nend"})
    with pytest.raises(pyport.PyportError, match="rounding alone moves it as far"):
        pyport.assert_same(tmp_path / "g.m", lambda x: 0.123, 0.3)
    with pytest.raises(pyport.PyportError, match="rounding alone moves it as far"):
        check("inv(hilb(14))", lambda: linalg.inv(linalg.hilbert(14)) + 0.5)


def test_explicit_tolerances_measure_nothing(check):
    for options in ({"rtol": 1e-12}, {"atol": 0}):
        with pytest.raises(AssertionError):
            check("-1:0.1:1", lambda: np.arange(-1, 1.05, 0.1), **options)
    assert check("a", lambda a: a + 1, 1e13, rtol=1e-12).verdict == "close"


def test_a_small_gap_comes_with_the_tolerance_that_passes(check):
    solve = "nthargout(2, @ode45, @(t, y) -y, [0 0.5 1], a)"
    exact = np.exp(-np.array([0, 0.5, 1])) * 2
    with pytest.raises(AssertionError, match=r"rtol \S+ passes") as failure:
        check(solve, lambda a: exact, 2)
    rtol = float(re.search(r"rtol (\S+) passes", str(failure.value))[1])
    assert check(solve, lambda a: exact, 2, rtol=rtol).verdict == "close" and rtol < 1e-3


M = np.array([[1.5, 2, 3], [4, 5.5, 7], [8, 6, 9.5]])


@pytest.mark.parametrize(
    "port, words",
    [
        (lambda a: a * [1, -1, 1], "up to each column's sign"),
        (lambda a: a.T, "transposed"),
        (lambda a: a[:, ::-1], "same columns in another order"),
        (lambda a: a[[1, 2, 0]], "same rows in another order"),
    ],
)
def test_likenesses_are_named(check, port, words):
    with pytest.raises(AssertionError, match=words):
        check("a", port, M)


def test_a_matrix_filled_by_row_is_named(check):
    with pytest.raises(AssertionError, match="Octave's is read by column"):
        check("reshape(a, 2, 3)", lambda a: a.reshape(2, 3), x[:6])


def test_up_to_sign_accepts_whole_columns_alone(check):
    assert check("a", lambda a: a * [1, -1, -1], M, up_to_sign="y").verdict == "close"
    with pytest.raises(AssertionError):
        check("a", lambda a: a * [[1], [-1], [1]], M, up_to_sign="y")


def test_swapped_outputs_are_named(pair):
    ran = pair("function [a, b] = f()\na = 1.5; b = [2 3];\nend", "def f(): return [2, 3], 1.5")
    assert ran.code == 1 and "returns a and b swapped" in ran.out


def test_noise_excuses_no_other_sign(pair):
    m = "function y = f()\nh = 1e-7; t = 0.3;\ny = (exp(t + h) - 2 * exp(t) + exp(t - h)) / h ^ 2;\nend\n"
    ran = pair(m, "def f(): return -1.35\n")
    assert (ran.code, "rounding alone moves it as far" in ran.err) == (2, True)


@pytest.mark.parametrize("offset, code", [(0, 0), (1e-9, 1)])
def test_a_convolution_by_fft_is_close(pair, offset, code):
    m = "function y = f()\ny = conv([0 3 1 4 3 1 4 9 0], [1 0 0 -1]);\nend\n"
    py = f"from scipy.signal import fftconvolve\ndef f(): return fftconvolve([0, 3, 1, 4, 3, 1, 4, 9, 0], [1, 0, 0, -1]) + {offset}\n"
    assert pair(m, py).code == code


def test_an_eigenvalue_of_zero_has_the_noise_of_the_largest(pair):
    m = "function y = f()\nk = 1:4; J = diag(k ./ sqrt(4 * k .^ 2 - 1), 1);\n[~, D] = eig(J + J');\ny = diag(D);\nend\n"
    assert (
        pair(
            m, "from scipy.special import roots_legendre\ndef f(): return roots_legendre(5)[0]\n"
        ).code
        == 0
    )


@pytest.mark.parametrize(
    "expression, right, wrong",
    [
        ("(0.1 * ones(1, 1e6)) * (0.1 * ones(1e6, 1))", 1e4, 1e4 - 0.01),
        ("std(repmat([0.1 0.3], 1, 5e5))", 0.1 / np.sqrt(1 - 1e-6), 0.1),
        ("cumsum(0.1 * ones(1, 1e5))", 0.1 * np.arange(1, 100001), 0.1 * np.arange(100000)),
    ],
    ids=["product", "std", "cumsum"],
)
def test_the_noise_of_a_sum_grows_with_its_length(check, expression, right, wrong):
    assert check(expression, lambda: right).verdict == "close"
    with pytest.raises(AssertionError, match="different"):
        check(expression, lambda: wrong)


@pytest.mark.parametrize(
    "expression, port",
    [
        ("mean(a)", lambda a: a[::-1].mean()),
        ("conv(a, [1 1] / 2, 'valid')", lambda a: a[1:] - np.diff(a) / 2),
        ("polyval([1, a(1)], 0.5)", lambda a: a[0] + 0.5),
        ("a(1) + cumsum([1 2] / 7)", lambda a: a[0] + np.array([1, 3]) / 7),
    ],
)
def test_half_a_millisecond_in_a_unix_time_is_no_rounding(check, expression, port):
    times = 1.7e9 + np.arange(1, 101) / 1000
    check(expression, port, times)
    with pytest.raises(AssertionError, match="different"):
        check(expression, lambda a: port(a) + 5e-4, times)


@pytest.mark.slow
def test_a_sum_in_a_loop_drifts(files, tmp_path, request):
    files({"f.m": "function y = f()\ny = 0;\nfor k = 1:20000\n    y = y + 0.1;\nend\nend\n"})
    check = partial(pyport.assert_same, tmp_path / "f.m", fixture=tmp_path / "f.json")
    assert check(lambda: 2000.0).verdict == "close"
    request.getfixturevalue("no_octave")  # the noise is in the fixture
    with pytest.raises(AssertionError, match="different"):
        check(lambda: 1999.9999)


def test_rounding_is_measured_where_the_dialect_wraps_a_product(pair):
    m = "function y = f()\na = sqrt(2);\nif 9 > a * norm(a), y = 1000 * a - 1414; end\nend"
    ran = pair(m, "def f():\n    return 1000 * 2**0.5 - 1414 + 2e-13")
    assert ran.code == 0 and "close" in ran.out


def test_a_wide_gap_is_judged_after_one_run_with_moves(pair, monkeypatch):
    runs, run = [], Program.run

    def noting(program, calls, timeout, instrument=None):
        runs.extend([instrument] * len(calls))
        return run(program, calls, timeout, instrument)

    monkeypatch.setattr(Program, "run", noting)
    m = "y = 0.5;\nfor k = 1:150\n y = 0.9 * y + 1 / k;\nend"
    assert pair(m, "y = 0.5\nfor k in range(1, 151):\n    y = 0.9 * y - 1 / k").code == 1
    assert [one.is_thinned for one in runs if isinstance(one, Perturber)] == [True]


@pytest.mark.slow
def test_chaos_that_starts_late_in_a_loop_is_no_difference(pair):
    m = "y = 0.3; r = 2.5;\nfor k = 1:700\n if k > 400, r = 3.9; end\n y = r * y * (1 - y);\nend"
    py = (
        "y = 0.3\nfor k in range(1, 701):\n    r = 3.9 if k > 400 else 2.5\n    y = r * (y - y * y)"
    )
    assert pair(m, py).code == 2
