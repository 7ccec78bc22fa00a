"""pyport check: what it accepts, compares and says."""

import json

import numpy as np
import pytest
from conftest import RECORDS
from scipy.io import savemat

PITFALLS = json.loads((RECORDS / "pitfalls.json").read_text())
NP = "import numpy as np\n"
CAUSES = {
    "sum_order": "left to right", "sort_ties": "stable", "round_half": "halves",
    "std_divisor": "ddof", "reshape_order": "by column", "flatten_order": "by column",
    "rand_seed": "random", "randn_seed": "random", "randperm_seed": "random",
    "hist_centres": "centres", "svd_basis": "not unique", "fft_axis": "axis=0",
    "interp_outside": "Outside the grid", "max_nan": "nanmax", "sort_descend_nan": "descending",
    "mod_float_and_zero": "zero divisor", "linspace_bits": "linspace",
}  # fmt: skip


@pytest.mark.parametrize("pitfall", PITFALLS, ids=lambda pitfall: pitfall["name"])
def test_pitfall(pair, pitfall):
    name = pitfall["name"]
    setup, _, expression = pitfall["matlab"].rpartition("; ")
    m, py = f"{setup}\ny = {expression};\n", f"{NP}y = {pitfall['numpy']}\n"
    octave = "--json", "--dialect", "octave"  # whose values these are
    report = pair(m, py, *octave).json
    if name == "sort_ties" and eval(pitfall["numpy"]).tolist() == [
        *range(1, 20, 2),
        *range(0, 20, 2),
    ]:
        assert report["verdict"] == "identical"  # this processor's sort happens to be stable
        return
    if name in ("sum_order", "linspace_bits"):
        assert report["verdict"] == "close"
        report = pair(m, py, *octave, "--exact").json
    assert (report["verdict"] == "different") == pitfall["numpy_differs"]
    if pitfall["numpy_differs"]:
        first = report["first_difference"]
        assert (first["variable"], first["m_line"], first["py_line"]) == ("y", 2, 2)
        assert CAUSES[name] in " ".join(first["causes"])


def returning(pair, m_value, py_value, *options):
    py = f"{NP}import scipy.sparse as sp\ndef f():\n    return {py_value}\n"
    return pair(f"function y = f()\ny = {m_value};\nend\n", py, "--json", *options).json


def test_every_kind_of_value(pair):
    values = {
        "intmax('int64') - 1": "2**63 - 2",
        "intmax('uint64')": "np.uint64(2**64 - 1)",
        "int8([-128; 3])": "[-128, 3]",
        "single(0.1)": "np.float32(0.1)",
        "[1 + 2i, NaN]": "np.array([1 + 2j, np.nan])",
        "[true, false]": "np.array([True, False])",
        "'汉字 😀 é'": "'汉字 😀 é'",
        "['ab'; 'cd']": "['ab', 'cd']",
        "''": "''",
        "[]": "None",
        "zeros(0, 3)": "np.zeros((0, 3))",
        "{1, 'a'; [], {}}": "[[1, 'a'], [[], []]]",
        "struct('a', {1, 2})": "[{'a': 1}, {'a': 2}]",
        "containers.Map({'k 1'}, {2})": "{'k 1': 2}",
        "speye(1e5) > 0": "sp.eye_array(10**5, dtype=bool)",
        "sparse([0, 2i])": "[0, 2j]",
        "[-0, Inf]": "[-0.0, np.inf]",
        "reshape(1:8, 2, 2, 2)": "np.arange(1, 9).reshape(2, 2, 2, order='F')",
    }
    report = returning(
        pair, f"{{{', '.join(f'({v})' for v in values)}}}", f"[{', '.join(values.values())}]"
    )
    assert (report["verdict"], report["not_compared"]) == ("identical", []), report


def test_tolerances(pair):
    verdicts = [
        returning(pair, "1", "1 + 1e-9", *options)["verdict"]
        for options in ([], ["--rtol", 1e-8], ["--atol", 1e-8], ["--rtol", 1, "--exact"])
    ]
    assert verdicts == ["different", "close", "close", "different"]


def test_an_index_is_suggested_but_never_assumed(pair):
    m, py = (
        "function r = f()\nr.members = [2 5];\nend",
        "def f():\n    return {'members': [1, 4]}",
    )
    ran = pair(m, py)
    assert ran.code == 1 and "--index r.members" in ran.out
    assert pair(m, py, "--index", "r.members").code == 0
    assert pair(m, py.replace("1, 4", "2, 5"), "--index", "r.members").code == 1


@pytest.mark.parametrize(
    "returned, code", [("1, 2", 0), ("1", 1), ("1, 2, 3", 1), ("2, 1", 1), ("None", 1)]
)
def test_every_output_counts(pair, returned, code):
    m = "% help\nfunction [a, ...\n  b] = f\na = 1; b = 2;\n"
    assert pair(m, f"def f():\n    return {returned}").code == code


@pytest.mark.parametrize(
    "m, py",
    [
        ("a = 1;", "b = 1"),
        ("g = @sin;", "g = 1"),
        ("function f()\nend", "def f(): pass"),
        ("function g = f()\ng = @sin;\nend", "def f(): return abs"),
        ("function y = f()\ny = 1;\nend", "def other(): return 1"),
    ],
)
def test_comparing_nothing_is_no_pass(pair, m, py):
    assert pair(m, py).code == 2


def test_a_script_lists_what_only_one_side_has(pair):
    report = pair("b = 2; a = b; h = figure; h.Name = 'x';", "a = 2\nc = 3\nh = 0", "--json").json
    listed = [
        report[key] for key in ("compared", "only_octave", "only_python", "not_compared", "plots")
    ]
    assert listed == [["a"], ["b"], ["c"], ["h (a graphics handle)"], ["figure"]]


@pytest.mark.parametrize("suffix", ["mat", "npz"])
def test_inputs_are_matched_by_name(pair, tmp_path, suffix):
    inputs = {
        "unused": 1.5,
        "at": np.array([2.0, 3.0]) - (suffix == "npz"),
        "x": np.arange(4.0),
        "n": 3.0,
    }
    path = tmp_path / f"in.{suffix}"
    savemat(path, inputs) if suffix == "mat" else np.savez(path, **inputs)
    m = "function y = f(x, n, at)\ny = [x(at), x(1:n)] / 2;\nend"
    py = (
        NP + "def f(n, at, x):\n    assert x.ndim == 1\n"
        "    return np.r_[x[at.astype(int)], x[np.arange(n)]] / 2"
    )
    assert pair(m, py, "--inputs", path, "--index", "at").code == 0
    assert "has no variable q" in pair(m.replace("(x,", "(q,"), py, "--inputs", path).err
    assert "No inputs" in pair(m, py).err


@pytest.mark.slow
def test_the_seed_reaches_both_sides(pair):
    m = "y = [rand, randn, randi(9), randperm(3)];"
    py = "from pyport.matlab import *\ny = [rand(), randn(), randi(9), *randperm(3)]"
    assert pair(m, py, "--seed", 5).code == 0
    assert pair("rng(5);" + m, py, "--seed", 5).code == 0
    assert pair("rng(5);" + m, py, "--seed", 6).code == 1


def test_numpys_own_stream_is_blamed_through_a_renamed_variable(pair):
    ran = pair("u = rand(1, 3);\ny = 2 * u;", NP + "draws = np.random.rand(3)\ny = 2 * draws")
    assert "NumPy's (or Python's) own" in ran.out


def located(pair, m, py, *options):
    first = pair(m, py, "--json", *options).json["first_difference"]
    return first["variable"], first["m_line"], first["py_line"]


def test_renamed_variables_are_followed_by_their_look_or_by_a_tag(pair):
    m, py = "a = 7;\nb = a + 1;\ny = 2 * b;", "p = 7\nq = {}\ny = 2 * q"
    assert located(pair, m, py.format("p + 2")) == ("b", 2, 2)
    assert located(pair, m, py.format("len('abc')  # m:2")) == ("b", 2, 2)


def test_a_harmless_difference_is_not_blamed(pair):
    m = "function y = f()\nx = [5 9 2];\n[~, k] = max(x);\ntop = x(k);\ny = top + 1;\nend"
    py = "def f():\n    x = [5, 9, 2]\n    k = x.index(9)\n    top = x[k]\n    return top - 1"
    assert located(pair, m, py) == ("y", 5, 5)


def test_a_wrong_condition_is_pointed_to(pair):
    m = "n = 0;\nfor x = [1 2 3 4]\n  if x > 2\n    n = n + 1;\n  end\nend"
    py = "n = 0\nfor x in [1, 2, 3, 4]:\n    if {}:\n        n += 1"
    for condition in ("x >= 2", "x != 3"):
        assert located(pair, m, py.format(condition)) == ("n", 3, 3)


def test_octaves_own_syntax_is_traced(pair):
    m = "y = 0; # sum\nfor i = 1:3\n  if i != 2\n    y += i;\n  endif\nendfor\n"
    assert located(pair, m, "y = 0\nfor k in (1, 2, 3):\n    if k != 2:\n        y -= k") == (
        "y",
        4,
        4,
    )
    report = pair("y = 0;\ndo\n  y++;\nuntil y > 2\n", "y = 4", "--json").json
    assert (report["verdict"], report["first_difference"]["m_line"]) == ("different", 3)


@pytest.mark.slow
def test_a_long_loop_does_not_hide_what_follows(pair):
    m = "s = 0;\nfor i = 1:20000\n  s = s + i;\nend\nt = s / 2;\ny = t + 1;"
    report = pair(
        m, "s = 0\nfor k in range(20001):\n    s += k\nt = s / 3\ny = t + 1", "--json"
    ).json
    assert (report["first_difference"]["variable"], report["notes"]) == ("t", [])


@pytest.mark.slow
def test_a_mistake_past_the_end_of_a_trace_is_said_to_be_in_doubt(pair):
    m = "s = 0;\nfor i = 1:20000\n  s = s + i;\nend"
    py = "s = 0\nfor i in range(1, 20001):\n    s += i + (i == 19000)"
    assert "cut at its limit" in pair(m, py, "--json").json["notes"][-1]


def test_a_script_with_a_main_function(pair):
    m, py = (
        "N = 5;\ns = N * 2;",
        "N = 5\ndef main():\n    s = N * {}\nif __name__ == '__main__':\n    main()",
    )
    assert pair(m, py.format(2)).code == 0
    assert located(pair, m, py.format(3)) == ("s", 2, 3)


def test_an_unchecked_result_is_no_pass(pair):
    m, py = "n = 4;\ns = sum(1:n);", "def f():\n    {} = 10\n    return sum(range(4))"
    assert "nothing for these results of f.m: s." in pair(m, py.format("n2")).err
    assert "What the port returns was not compared" in pair(m, py.format("s")).err


def test_a_misspelt_optional_input_is_refused(pair, tmp_path):
    savemat(tmp_path / "in.mat", {"x": 1.5, "Gain": 2.5})
    m = "function y = f(x, gain)\nif nargin < 2, gain = 1; end\ny = x * gain;"
    ran = pair(m, "def f(x, gain=1): return x / gain", "--inputs", tmp_path / "in.mat")
    assert ran.code == 2 and "no variable gain" in ran.err


def test_plot_functions_that_return_data_run(pair):
    m, py = "[xs, ys] = stairs([4 6]); plot(xs, ys)", "xs = [1, 2, 2]\nys = [4, 4, {}]"
    assert [pair(m, py.format(last)).code for last in (6, 7)] == [0, 1]


def test_timings_are_listed_not_compared(pair):
    report = pair("tic; y = 1; took = toc;", "y = 1\ntook = 9", "--json").json
    assert (report["verdict"], report["not_compared"]) == ("identical", ["took (a timing)"])


def test_data_files_named_without_suffix_or_by_pattern(pair, tmp_path):
    savemat(tmp_path / "data.mat", {"a": 2.0})
    (tmp_path / "run1.txt").write_text("3")
    py = (
        "from scipy.io import loadmat\ny = loadmat('data')['a'] * float(open(f'run{1}.txt').read())"
    )
    assert pair("load data\ny = a * load(sprintf('run%d.txt', 1));", py).code == 0


@pytest.mark.parametrize(
    "m, py, expected",
    [
        pytest.param(
            "function varargout = f()\nz = 1 + 1;\nvarargout = {1, z};",
            "def f():\n    z = 1 + 2\n    return 1, z",
            ("z", 2, 2),
            id="varargout",
        ),
        pytest.param(
            "for i = 1:3\n r(i).a = i;\n r(i).b = round(i / 2);\n r(i).c = 0;\nend",
            "r = []\nfor k in (1, 2, 3):\n    r.append({'a': k, 'b': -(-k // 2) * k, 'c': 0})",
            ("r.b", 3, 3),
            id="struct array",
        ),
        pytest.param(
            "function y = f(n)\nif ~nargin, n = 3; end\nif n == 0\n y = 1;\nelse\n"
            " rest = f(n - 1);\n y = n * rest;\nend",
            "def f(n=3):\n    if n == 0:\n        return 2\n"
            "    rest = f(n - 1)\n    return n * rest",
            ("y", 4, 3),
            id="recursion",
        ),
        pytest.param(
            "function y = f()\nx = [5 9 2];\n[~, k] = max(x);\ny = x(k) + 1;",
            "def f():\n    x = [5, 9, 2]\n    k = x.index(9)\n    return x[k] - 1",
            ("y", 4, 4),
            id="undeclared index",
        ),
        pytest.param(
            "function y = f()\nclear all\nn = 2 + 3;\ny = 2 * n;",
            "def f():\n    n = 2 + 2\n    return 2 * n",
            ("n", 3, 2),
            id="4 against 5",
        ),
    ],
)
def test_awkward_bugs_are_located(pair, m, py, expected):
    assert located(pair, m, py) == expected
