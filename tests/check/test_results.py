"""A pass means that every result was compared."""

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

import pyport
from pyport.check.inputs import Inputs
from pyport.check.options import Options
from pyport.check.readings import readings
from pyport.engines.python.calls import Signature
from pyport.values.python import to_matlab

NP = "import numpy as np\n"


@pytest.mark.parametrize(
    "m, missing",
    [
        ("x = 1:n; y = sum(x);", "y"),
        ("x = 1:n\ny = x(1); clear y", "x"),
        ("x = 1:n; y = 2 * x; plot(x, y(2:end));", "x, y"),
        ("x = 1:n; fprintf('%d', x(end)); n = x(end);", "x"),
        ("x = 1:n; assert(sum(x) == 15);", "x"),
        ("s = 0; for k = 1:n, t = k^2; s = s + t; end", "s"),
        ("a = 0; b = 1; for k = 1:n, t = a + b; a = b; b = t; end", "a, b"),
        ("x = n; e = 1; while e > 1e-3, x = x / 2; e = abs(x); end", "x"),
        ("[low, at] = min([n, 2]); y = low;", "at, y"),
        ("eval('z = n + 1;');", "z"),
        ("k = 0; do, k++; until k > 2", "k"),
        ("t = tic; took = toc(t); t = n * 2;", "t"),
    ],
)
def test_a_result_without_a_partner_is_named(pair, m, missing):
    ran = pair(f"n = 5;\n{m}", "n = 5")
    assert ran.code == 2 and f"results of f.m: {missing}." in ran.err


@pytest.mark.parametrize(
    "m",
    [
        "x = 1:5; y = sum(x);",
        "y = 0; for k = 1:5, y = y + k; fprintf('%d', k); end",
        "v = 0; y = 0; for k = 1:5, v = v + 1; y = y + v; end",
        "g = @(x) 3 * x; y = g(5);",
        "files = dir('*.m'); fid = fopen(files(1).name); fclose(fid); y = 15;",
        "t0 = cputime; y = 15; took = cputime - t0; disp(took);",
        "try, error('x'); catch problem, y = 15; end",
    ],
)
def test_temporaries_need_no_partner(pair, m):
    assert [pair(m, f"files = fid = 'x'\ny = {y}").code for y in (15, 16)] == [0, 1]


def test_a_result_is_paired_by_a_tag_or_chosen(pair):
    m = "a = 1;\nb = 2;\nres.c = 3; res.d = 4;"
    assert pair(m, "a = 1\nbee = 2  # m:2\nres = dict(c=3, d=4)").code == 0
    assert pair(m, "a = 1\nbee = 7  # m:2\nres = dict(c=3, d=4)").code == 1
    py = "a = 1\nb = 9\nres = dict(c=3)"
    codes = [pair(m, py, "--outputs", names).code for names in ("a,res.c", "a,b", "res", "z")]
    assert codes == [0, 1, 1, 2]
    assert pair(m, "b = 2", "--outputs", "a,b").code == 2


def test_a_functions_outputs_may_be_chosen(pair):
    m = "function [a, b] = f()\na = 1; b = 2;\nend"
    ports = "7, 2", "2", "7, 3"
    assert [pair(m, f"def f(): return {p}", "--outputs", "b").code for p in ports] == [0, 0, 1]


@pytest.mark.parametrize(
    "m, py",
    [
        ("y = [1 2];", "y = map(int, '12')"),
        ("r.a = {1};", "r = dict(a=[{1}])"),
        ("y = 1; z = 2;", "y = 1\nz = 2\nraise SystemExit\nz = 3"),
        ("y = 1;", "def main():\n    y = 1"),
        ("function y = f()\ny = [];\nend", "def f():\n    if False:\n        return []"),
        ("function varargout = f()\nvarargout = {};\nend", "def f(): return ()"),
        ("function y = f()\ny = [true false];\nend", "def f(): return [1, 0]"),
        ("function y = f()\ny = {1, 2};\nend", NP + "def f(): return np.array([1, 2])"),
        ("tic; r = [0.5, toc];", "r = [0.25, 0]"),
        ("tic; y = 0.5 + 0 * toc;", "y = 0.25"),
        (
            "function r = f()\ntic; r.acc = 0.5; r.secs = toc;\nend",
            "def f(): return dict(acc=0.25, secs=0)",
        ),
    ],
)
def test_these_are_no_pass(pair, m, py):
    assert pair(m, py).code in (1, 2)


@pytest.mark.parametrize(
    "m, py",
    [
        ("tic; r = [0.5, toc];", "r = [0.5, 99]"),
        ("function r = f()\ntic; r.acc = 0.5; r.secs = toc;\nend", "def f(): return dict(acc=0.5)"),
        ("y = 1;", "import sys\ndef main():\n    y = 1\nif True:\n    sys.exit(main())"),
    ],
)
def test_these_pass(pair, m, py):
    assert pair(m, py).code == 0


def test_an_input_that_is_never_assigned_is_no_answer(pair, tmp_path):
    savemat(tmp_path / "in.mat", {"x": [1.5, 2]})
    assert pair("x(x < 0) = 0;", "pass", "--inputs", tmp_path / "in.mat").code == 2


@pytest.mark.parametrize(
    "written, code",
    [
        ("Mean: 2.5e0 ,  7\n\n", 0),
        ("Mean: 2.5000000000000004,7\r\n", 0),
        ("Mean: 2.51,7\n", 1),
        ("Sum: 2.5,7\n", 1),
        ("Mean: 2.5\n7\n", 1),
        ("Mean: 2.5,7\n8\n", 1),
    ],
)
def test_text_is_compared_by_its_numbers_and_words(pair, written, code):
    m = "function f()\nfid = fopen('r.txt', 'w'); fprintf(fid, 'Mean: %.2f,%d\\n', 2.5, 7);\nend"
    assert pair(m, f"def f(): open('r.txt', 'w').write({written!r})").code == code


@pytest.mark.slow
def test_other_files(pair):
    m = "function f()\nx = [1.5; 2]; ok = [true false]; save r x ok\n"
    m += "fid = fopen('r.bin', 'w'); fwrite(fid, [0 1 200]);\nend"
    py = "from scipy.io import savemat\ndef f():\n    savemat('r.mat', dict(x={}, ok=[True, False]))\n"
    py += "    open('r.bin', 'wb').write(bytes({}))\n    {}"
    given = [([1.5, 2], [0, 1, 200], ""), ([1.5, 3], [0, 1, 200], ""), ([1.5, 2], [0, 1, 201], "")]
    given.append(([1.5, 2], [0, 1, 200], "open('more.txt', 'w')"))
    assert [pair(m, py.format(*parts)).code for parts in given] == [0, 1, 1, 1]


def test_a_figure_that_only_python_draws_is_no_difference(pair):
    assert pair("y = 1; plot(y); saveas(gcf, 'a.png');", "y = 1\nopen('a.png', 'w')").code == 0


def test_globals_are_results(pair):
    m = "function y = f()\nglobal callCount unused\ncallCount = 1; y = 2;\nend"
    py = "def f():\n    global call_count\n    call_count = {}\n    return 2"
    assert [pair(m, p).code for p in (py.format(1), py.format(5), "def f(): return 2")] == [0, 1, 2]


calls = []


def counter(seen=[]):  # noqa: B006
    calls.append(1)
    seen.append(1)
    counter.count = getattr(counter, "count", 0) + 1
    return len(calls) * len(seen) * counter.count


def test_persistent_state_starts_afresh_on_both_sides(live, files, tmp_path):
    files({"f.m": "function y = f()\npersistent n\nn = [n, 1]; y = numel(n);\nend"})
    for _ in range(3):
        pyport.assert_same(tmp_path / "f.m", counter)
    assert calls == []


def test_errors(pair):
    ran = pair("y = 1;\nerror('no');", "raise ValueError('nor I')")
    assert ran.code == 2 and "Both sides raise" in ran.err and "nor I" in ran.err
    assert pair("y = 1;\nerror('no');", "y = 1").code == 2
    ran = pair("x = 1;\ny = 2;", "x = 1\ny = 1 / 0", "--json")
    assert (ran.code, ran.json["first_difference"]["py_line"]) == (1, 2)
    assert "ZeroDivisionError" in ran.json["differences"][0]["extent"]


@pytest.mark.parametrize(
    "value, parameter, expression, note",
    [
        (3.0, "x", "x * 2", None),
        (3.0, "x", "len(range(x)) * 2", "int for x"),
        (3.0, "x: int", "len(range(x)) * 2", None),
        (np.ones((3, 1)), "x", "x[:, 0].sum() * 2", "a 2-D column for x"),
        (np.ones((1, 3)), "x", "x.shape[1] * 2", "a 2-D array for x"),
        (np.ones((1, 3)), "x: 'np.ndarray[tuple[int, int]]'", "x.shape[1] * 2", None),
        (sparse.eye(3), "x", "(x * np.ones((3, 2))).sum()", "csc_matrix for x"),
        (sparse.eye(3), "x: 'csr_matrix'", "(x.format == 'csr') * 6", None),
    ],
)
def test_a_port_takes_its_inputs_as_a_caller_could_give_them(
    pair, tmp_path, value, parameter, expression, note
):
    savemat(tmp_path / "in.mat", {"x": value})
    m, py = (
        "function y = f(x)\ny = full(2 * sum(x(:)));\nend",
        f"{NP}def f({parameter}): return {expression}",
    )
    ran = pair(m, py, "--inputs", tmp_path / "in.mat", "--json")
    assert (ran.code, ran.json["notes"]) == (0, [f"The port was given {note}."] * bool(note))


def test_no_number_is_both_an_int_and_a_float(pair, tmp_path):
    savemat(tmp_path / "in.mat", {"n": 3.0})
    m = "function y = f(n)\ny = n;\nend"
    for py in (
        "def f(n): return len(range(n)) * isinstance(n, float)",
        "def f(n: float): return len(range(n))",
    ):
        assert pair(m, py, "--inputs", tmp_path / "in.mat").code == 1


@pytest.mark.parametrize("shown", ["fprintf('%.2f', std(x));", "plot(x, sin(x));", "disp(x / 2)"])
def test_a_script_that_computes_only_what_it_shows_gets_no_verdict(pair, shown):
    ran = pair(f"x = [2 4 9];\n{shown}", "x = [2, 4, 9]")
    assert (ran.code, "only to p" in ran.err) == (2, True)


@pytest.mark.parametrize("line, code", [("1, 1.50", 0), ("1;1.5", 1), ("1 1.5", 1)])
def test_a_file_keeps_its_separators(pair, line, code):
    m = "id = fopen('o.csv', 'w'); fprintf(id, '1,1.5'); fclose(id);"
    assert pair(m, f"with open('o.csv', 'w') as file: file.write('{line}')").code == code


def test_a_scripts_workspace_is_the_base(pair, files):
    files(
        {
            "gained.m": "function y = gained(x)\ny = x * evalin('base', 'gain');\nassignin('base', 'z', 1);\nend\n"
        }
    )
    assert pair("gain = 5; y = gained(2);", "gain = 5; y = 10; z = 1").code == 0


@pytest.mark.parametrize("ratio, code", [("S[0] / S[1]", 0), ("S[1] / S[0]", 1)])
def test_a_temporary_may_be_the_diagonal_alone(pair, ratio, code):
    m = "A = [1 2; 3 4; 5 7];\n[~, S] = svd(A, 0);\nr = S(1, 1) / S(2, 2);"
    py = f"import numpy as np\nS = np.linalg.svd([[1, 2], [3, 4], [5, 7]])[1]\nr = {ratio}"
    ran = pair(m, py, "--json")
    assert ran.code == code
    assert not code or ran.json["first_difference"]["variable"] == "r"


def test_a_result_may_not_be_the_diagonal_alone(pair):
    ran = pair("D = diag([2 3]);", "D = [2, 3]")
    assert (ran.code, "only its diagonal" in ran.out) == (1, True)


def test_a_printed_text_with_a_percent_sign_is_no_format(pair):
    m = "n = 2 / 3; share = sprintf('%.0f%%', 100 * n); fprintf('%s of %d', share, 3);"
    assert pair(m, "n = 2 / 3; share = '67%'").code == 0
    assert pair(m, "n = 2 / 3; share = '66%'").code == 1


@pytest.mark.parametrize(
    "theirs, ours, code",
    [
        ("1,,2", "1,2,", 1),
        ("1,,2", '1,"",2.0', 0),
        ("1\\t\\t2", "1\\t2\\t", 1),
        ("1\\n\\n2", "1\\n2\\n\\n", 1),
        ('"a,b",c', 'a,"b,c"', 1),
        ('"a","b"', "a,b", 0),
        ("id 007", "id 7", 1),
        ("2020-01-05 0.50", "2020-01-05 0.5", 0),
        ("12345678901234567891", "12345678901234567892", 1),
    ],
)
def test_written_text_matches_field_by_field(pair, theirs, ours, code):
    m = f"id = fopen('o.csv', 'w'); fprintf(id, '{theirs}'); fclose(id);"
    assert pair(m, f"with open('o.csv', 'w') as file: file.write('{ours}')").code == code


@pytest.mark.parametrize(
    "body",
    [
        "y = now;",
        "y = date;",
        "c = clock; y = c(1) - 1990;",
        "y = now > datenum(2020, 1, 1);",
        "tic; y = 1 + toc;",
        "tic; y = 1 / toc;",
        "tic; y = 0; while toc < 0.1, y = y + 1; end",
        "tic; a = toc; b = toc; y = a / b;",
        "tic; y = sprintf('3 in %.2f s', toc);",
        "y = 1; if now > 740000, error('expired'); end",
        "y = eval('now');",
        "y = 1; id = fopen('log.txt', 'w'); fprintf(id, datestr(now)); fclose(id);",
    ],
)
def test_what_a_clock_moves_and_is_no_timing_gets_no_verdict(pair, body):
    ran = pair(f"function y = f()\n{body}\nend\n", "def f(): return 1")
    assert (ran.code, "the date or the time" in ran.err) == (2, True)


@pytest.mark.parametrize(
    "body",
    [
        "start = clock; t = etime(clock, start);",
        "start = now; t = (now - start) * 86400;",
        "start = tic; t = 1000 * toc(start);",
        "t = 0; for k = 1:3, start = cputime; t(k) = cputime - start; end",
        "tic; for k = 1:20, if toc > 10, y = 0; end; end; t = toc;",
    ],
)
def test_a_difference_of_clock_readings_is_a_timing(pair, body):
    m = f"function [y, t] = f()\ny = 2;\n{body}\nend\n"
    assert [pair(m, f"def f(): return {y}, 0.3").code for y in (2, 3)] == [0, 1]


def test_a_written_timing_excuses_no_number_beside_it(pair):
    m = "tic; id = fopen('o.txt', 'w'); fprintf(id, '%d in %.2f s', 7, toc); fclose(id);"
    py = "with open('o.txt', 'w') as file: file.write('{} in 0.31 s')"
    assert [pair(m, py.format(n)).code for n in (7, 8)] == [0, 1]


def test_seven_arguments_have_few_readings():
    given = dict(n=3, k=4, x=[1, 2], w=[[1.5], [2]], a=2, b=5, s={"f": 1})
    inputs = Inputs({name: to_matlab(value) for name, value in given.items()})
    found = list(
        readings(inputs, Signature(dict.fromkeys(given, "")), Options(), {}, lambda: {"n"})
    )
    assert [reading.words for reading in found[:3]] == ["", "int for n", "int for n, k, a, b, s"]
    assert len(found) <= 16
