import json
import math
import shutil
import sys

import numpy as np
import pytest
from conftest import contents
from scipy.io import savemat

from pyport.search import searching
from pyport.search.searching import Budget, Search

ROUND = "whole = np.trunc(x)\nreturn whole + np.sign(x) * (np.abs(x - whole) >= 0.5)"


@pytest.fixture
def fuzz(live, tmp_path, files, command, monkeypatch):
    """Search a pair of bodies, whose parameters are the inputs and whose result is y."""
    monkeypatch.chdir(tmp_path)

    def search(m, py, inputs, *options, count=300):
        names = ", ".join(inputs)
        body = "".join(f"    {line}\n" for line in py.split("\n"))
        files({"f.m": f"function y = f({names})\n{m}\nend\n"})
        files({"f.py": f"import math\nimport numpy as np\ndef f({names}):\n{body}"})
        savemat("in.mat", inputs)
        return command("fuzz", "f.m", "f.py", "--inputs", "in.mat", "--count", count, *options)

    return search


def test_a_search_whose_time_is_up_examines_few_more_differences(fuzz, monkeypatch):
    examined = []
    monkeypatch.setattr(searching, "MOST_SECONDS", 0)
    monkeypatch.setattr(Search, "_is_finding", lambda _, trial: examined.append(trial))
    ran = fuzz("y = x;", "return x if x == 2.5 else x + 1", {"x": 2.5}, "--jobs", "1")
    assert len(examined) == searching.LAST_EXAMINATIONS and "It stopped after" in ran.out


def matlab_of(ran):
    assert ran.code == 1, ran.out + ran.err
    return ran.json["finding"]["matlab"].split("\n")[:-1]


@pytest.mark.parametrize(
    "m, py, inputs, smallest",
    [
        ("y = round(x);", "return np.round(x)", {"x": [1.2, 3.7, 9.1]}, ["x = 0.5;"]),
        ("y = fix(x);", "return math.floor(x)", {"x": 2.25}, ["x = -0.5;"]),
        ("y = abs(x) > 0.3;", "return abs(x) >= 0.3", {"x": 0.9}, ["x = 0.3;"]),
        ("y = x + 100;", "return x + 100", {"x": np.uint8([1, 2])}, ["x = uint8(156);"]),
        ("[~, y] = max(x);", "return len(x) - x[::-1].argmax()", {"x": [0.3, 0.9, 0.2]}, ["x = [0, 0];"]),
        ("y = strcmpi(s, 'on') + 2 * strcmp(s, 'auto');", "return int(s.lower() == 'on')", {"s": "on"}, ["s = 'auto';"]),
        ("y = sum(p.x(p.x > p.t));", "return p['x'][p['x'] >= p['t']].sum()", {"p": {"x": [0.2, 0.7], "t": 0.4}}, ["p = struct('x', [0, 1], 't', 1);"]),
    ],
)  # fmt: skip
@pytest.mark.slow
def test_a_finding_is_shrunk(fuzz, m, py, inputs, smallest):
    ran = fuzz(m, py, inputs, "--json", "--special", "single" if "p" not in inputs else "none")
    assert matlab_of(ran) in (smallest, [smallest[0].replace("[0, 1]", "[1, 0]")])
    assert ran.json["finding"]["needs"] == []


@pytest.mark.parametrize(
    "m, py, inputs",
    [
        ("y = round(x);", ROUND, {"x": [1.2, 3.7, 9.1]}),
        # What was a count stays one, and lengths that were equal stay equal.
        ("y = x(1:min(n, end));", "return x[:n]", {"x": [1.5, 2.5, 3.5, 4.5], "n": 2.0}),
        ("y = 0;\nfor k = 1:numel(a), y = y + a(k) * b(k); end", "return a @ b", {"a": [0.1, 0.2], "b": [0.3, 0.4]}),
        ("y = sum(A);", "return A.sum(axis=0)", {"A": [[1.5, 2], [3, 4], [5, 6]]}),
        ("y = range(2) - range(1);", "low, high = range\nreturn high - low", {"range": [0.5, 2.5]}),
        # The .m rejects these, or never ends.
        ("assert(x > 0);\ny = sqrt(x);", "return math.sqrt(x)", {"x": 2.5}),
        ("y = 0;\nwhile x < 9, x = 2 * x; y = y + 1; end", "assert not x <= 0\ny = 0\nwhile x < 9:\n    x, y = 2 * x, y + 1\nreturn y", {"x": 0.7}),
        ("y = A \\ [1; 2];", "return np.linalg.solve(A, [1, 2])", {"A": [[1.5, 2], [3, 4.5]]}),
    ],
)  # fmt: skip
@pytest.mark.slow
def test_it_does_not_cry_wolf(fuzz, m, py, inputs):
    special = "none" if "A" in inputs else "nan,inf,empty,single"
    ran = fuzz(m, py, inputs, "--special", special)
    assert ran.code == 0, ran.out + ran.err


@pytest.mark.slow
@pytest.mark.parametrize(
    "m, py",
    [
        ("y = sum(x > mean(x));", "return (x > sum(x / len(x))).sum()"),
        ("y = floor(x / 49 * 49);", "return np.floor(x)"),
    ],
)
def test_a_branch_flipped_by_rounding_is_no_finding(fuzz, m, py):
    ran = fuzz(m, py, {"x": [0.1, 0.7, 0.3]}, "--special", "none", "--json", count=1000)
    assert ran.code == 0, ran.out
    assert ran.json["rounding"] > 0


def test_a_flip_by_rounding_is_no_finding_beside_a_large_number(fuzz):
    inputs = {"x": [2, 4891875.7]}
    assert fuzz("y = floor(x / 49 * 49);", "return np.floor(x)", inputs, "--fixed", "x").code == 0


@pytest.mark.slow
def test_special_findings_are_labelled_and_can_be_turned_off(fuzz):
    pair = "y = max(x);", "return x.max() if len(x) else []", {"x": [1.5, 2.5, 0.5]}
    assert "which needs NaN" in fuzz(*pair, count=60).out
    assert fuzz(*pair, "--special", "inf,empty", count=60).code == 0
    assert fuzz(*pair, "--finite", "x", count=60).code == 0


@pytest.mark.slow
def test_an_argument_can_be_narrowed(fuzz):
    pair = "y = sqrt(x);", "return math.sqrt(x)", {"x": 2.5}
    asked = "--special", "complex"
    assert fuzz(*pair, *asked, "--json", count=60).json["finding"]["needs"] == ["complex"]
    assert fuzz(*pair, *asked, "--min", "x=0", count=60).code == 0
    assert "there is no input z" in fuzz(*pair, "--min", "z=0").err


def test_hardly_any_valid_input_is_no_pass(fuzz):
    ran = fuzz(
        "assert(isequal(x, [1.37 2.91]), 'tampered');\ny = 1;", "return 1", {"x": [1.37, 2.91]}
    )
    assert ran.code == 2
    assert "Hardly any input was valid" in ran.out and "tampered" in ran.out


def test_coverage_is_reported(fuzz):
    m = "y = 1;\nif x == 12.75\n    y = 2;\nelseif ischar(x)\n    y = 3;\nend"
    found = fuzz(m, "return 1 + (x == 12.75)", {"x": 0.5}, "--json").json
    assert (found["uncovered"], found["coverage"]["branches"]["reached"]) == ([6], 2)
    assert found["inputs"] >= 300


@pytest.mark.slow
def test_the_seed_decides_the_search_and_nothing_is_written_unasked(fuzz, command, tmp_path):
    pair = "y = sum(x > 0.75) > 5;", "return False", {"x": [0.3, 0.9]}
    first, again = (fuzz(*pair, "--json", "--seed", 5).json for _ in range(2))
    assert first == again and first["verdict"] == "different"
    assert {str(name) for name in contents(tmp_path)} == {"f.m", "f.py", "in.mat"}
    assert fuzz(*pair, "--save", "found.mat").code == 1
    assert command("check", "f.m", "f.py", "--inputs", "found.mat").code == 1
    assert "a new .mat" in fuzz(*pair, "--save", "found.mat").err


@pytest.mark.slow
def test_a_port_that_hangs_is_a_finding(fuzz):
    ran = fuzz("y = abs(x);", "while x < 0:\n    pass\nreturn x", {"x": 0.5}, "--timeout", 1)
    assert ran.code == 1 and "timed out" in ran.out


@pytest.mark.slow
def test_what_the_known_call_shows_is_kept_until_it_is_freed(fuzz):
    pair = "y = x(end) - x(1);", "return np.ptp(x)", {"x": [0.5, 1.5, 2.25, 4]}
    ran = fuzz(*pair, count=100)
    assert ran.code == 0 and "known call: x positive, distinct, increasing; no nan/" in ran.out
    assert fuzz(*pair, "--free", "x", count=100).code == 1
    assert "there is no input z" in fuzz(*pair, "--free", "z").err


GRID = {"t": [0, 1, 2.5, 4, 6], "x": [0.3, -1.2, 2.2, 0.7, 1.1]}
FILL = "ok = ~isnan(x);\ny = interp1(t(ok), x(ok), t);"


@pytest.mark.slow
@pytest.mark.parametrize(
    "m, py, inputs, special",
    [
        ("y = round(x * 480);", "return np.round(x * 480)", {"x": 0.3137}, []),
        ("y = round(x / 37);", "return np.round(x / 37)", {"x": 91.3}, []),
        ("y = round((x - a) / h);", "return np.round((x - a) / h)", {"x": 9.13, "a": 1.7, "h": 0.3}, []),
        ("y = rem(x, 3);", "return x % 3", {"x": [1.5, 7, 4.25, 9, 2]}, []),
        ("y = mod(x, m);", "return x % m", {"x": [1.5, 7, 4.25, 9], "m": [2.5, 3, 2, 4]}, []),
        ("y = int16(x * 3);", "return np.int16(np.trunc(x * 3 + np.copysign(0.5, x)))", {"x": 0.3}, []),
        ("y = std(x);", "return x.std(ddof=1)", {"x": GRID["x"]}, ["single"]),
        ("y = sum(A);", "return sum(A[k, :] for k in range(len(A)))", {"A": [[1.5, 2], [3, 4], [5, 6]]}, ["single"]),
        (FILL, "ok = ~np.isnan(x)\nreturn np.interp(t, t[ok], x[ok])", GRID, ["nan"]),
        (FILL, "ok = ~np.isnan(x)\nreturn np.interp(t, t[ok], x[ok])", GRID | {"x": [0.3, 2, math.nan, 1, 4]}, []),
    ],
)  # fmt: skip
def test_it_aims_at_the_traps_of_builtins(fuzz, m, py, inputs, special):
    ran = fuzz(m, py, inputs, "--json", count=150)
    assert ran.code == 1 and ran.json["finding"]["needs"] == special, ran.out


CLIP = (
    "function y = clip(x)\ny = x;\nif x > 8.5\n    y = 8.5;\nelseif x < -2\n    y = 0;\nend\nend\n"
)
CLIP_PORT = "def clip(x):\n    return 8.5 if x > 8.5 else 0 if x {} -2 else x\n"


@pytest.mark.slow
def test_a_project_keeps_what_is_found(project, command, rows, files):
    project("clip(0.5);", {"clip": CLIP}, CLIP_PORT.format("<="))
    assert rows(code=0)["clip"]["uncovered"] == [4, 6]
    assert "x = -2;" in command("fuzz", "--count", 300).out
    assert rows("--recorded", code=1)["clip"]["failed"] == 1

    files({"ports.py": CLIP_PORT.format("<")})
    assert command("fuzz", "clip", "--count", 300).code == 0
    assert rows(code=0)["clip"]["uncovered"] == []
    assert command("regen", "--check").code == 0

    files({"m/clip.m": CLIP.replace("y = 0;", "y = 1;")})
    assert command("fuzz").code == 2
    assert command("regen").code == 0
    assert rows("--recorded", code=1)["clip"]["first_difference"]["octave"] == "1"


def test_a_project_narrows_in_its_settings(project, command):
    limits = "special = []\n[functions.clip.arguments]\nx = { min = 0, max = 5 }\n"
    project("clip(0.5);", {"clip": CLIP}, CLIP_PORT.format("<="), limits)
    ran = command("fuzz", "--count", 200, "--json")
    assert (ran.code, ran.json["rows"][0]["uncovered"], ran.json["kept"]) == (0, [4, 6], 0)


@pytest.mark.parametrize("later", ["k = fix(x);", "if nargout > 1, k = fix(x); end"])
def test_a_bug_in_an_output_that_no_driver_asks_for_is_found(project, command, later):
    m = f"function [y, k] = f(x)\ny = 2 * x;\n{later}\nend\n"
    project("y = f(1.25);", {"f": m}, "def f(x): return 2 * x, x // 1\n")
    assert command("fuzz", "--count", 60, "--json").json["first_difference"]["variable"] == "k"


def test_a_finding_is_no_evidence_of_what_is_usual(project, command, files):
    m = {"f": "function y = f(x)\ny = x + 1;\nend\n"}
    project("f(1.5); f(4);", m, "def f(x): return abs(x) + 1\n")
    assert command("fuzz", "--count", 60, "--free", "x").code == 1
    files({"ports.py": "def f(x): return x + 1\n"})
    [row] = command("fuzz", "--count", 20, "--json").json["rows"]
    assert row["invariants"] == {"x": ["positive"]}


def test_a_finding_is_printed_at_once_and_outlasts_an_interruption(
    project, command, rows, monkeypatch
):
    m = {name: f"function y = {name}(x)\ny = x;\nend\n" for name in "fg"}
    project("f(1.5); g(1.5);", m, "def f(x): return abs(x)\ndef g(x): return x\n")
    runs = [Search.run, lambda *_: sys.exit(143)]
    monkeypatch.setattr(Search, "run", lambda *given: runs.pop(0)(*given))
    ran = command("fuzz", "--count", 50, "--jobs", 1)
    assert ran.code == 143 and "f differs" in ran.out
    assert rows("--recorded", code=1)["f"]["failed"] == 1


@pytest.mark.slow
def test_the_result_does_not_depend_on_the_cores(project, command, tmp_path):
    m = {"clip": CLIP, "f": "function y = f(x)\ny = round(x);\nend\n"}
    project("clip(0.5); f(1.25);", m, CLIP_PORT.format("<") + "def f(x): return round(x)\n")
    copy = shutil.copytree(tmp_path, tmp_path / "copy")
    one = command("fuzz", "--count", 100, "--json", "--jobs", 1).json
    two = command("fuzz", "--count", 100, "--json", "--jobs", 2, "--project", copy).json
    assert json.dumps(one) == json.dumps(two).replace(str(copy), str(tmp_path))
    assert [row["verdict"] for row in one["rows"]] == ["no finding", "different"]


def test_a_count_is_divided_alike_on_any_machine():
    assert (
        Budget(9001).parts(1) == Budget(9001).parts(16) == [Budget(n) for n in (3000, 3000, 3001)]
    )


@pytest.mark.parametrize("rows", [2, 4])
def test_a_column_of_indices_stays_whole(fuzz, rows):
    table = np.column_stack([np.arange(1.0, rows + 1), np.linspace(0.3, 0.9, rows)])
    port = "return (t[:, 0] + 1) * t[:, 1]"
    assert fuzz("y = t(:, 1) .* t(:, 2);", port, {"t": table}, "--index", "t(:,1)").code == 0


def test_an_index_stays_within_what_it_filled(fuzz):
    m, port = "y = x;\ny(order) = x;", "y = x.copy()\ny[order] = x\nreturn y"
    inputs = {"x": [0.5, -2, 1.5], "order": [2.0, 3, 1]}
    assert fuzz(m, port, inputs, "--index", "order", count=100).code == 0


def test_a_column_of_codes_stays_whole(fuzz):
    table = np.column_stack([[1, 2, 2, 3], [0.1, 0.5, 0.7, 0.2]])
    port = "return t[:, 0].astype(int) * t[:, 1]"
    assert fuzz("y = t(:, 1) .* t(:, 2);", port, {"t": table}, "--special", "none").code == 0


@pytest.mark.parametrize("port, code", [("x > sum(x / 3)", 0), ("x >= sum(x) / 3", 1)])
def test_a_tie_with_a_computed_value_counts_unless_the_port_rounds_it(fuzz, port, code):
    ran = fuzz("y = x > sum(x) / 3;", f"return {port}", {"x": [0.5, 0.7, 0.3]}, "--fixed", "x")
    assert ("differs" in ran.out) == bool(code), ran.out + ran.err


def test_a_table_keeps_its_columns(fuzz):
    table = np.column_stack([[1, 2, 2, 3], [0.1, 0.5, 0.7, 0.2], [7, 7, 8, 9]])
    port = "code, size, area = t.T\nreturn code * size"
    m = "CODE = 1; SIZE = 2;\ny = t(:, CODE) .* t(:, SIZE);"
    assert fuzz(m, port, {"t": table}, "--special", "none").code == 0


def test_shrinking_does_not_slip_into_another_fault(fuzz):
    port = "assert x != 0\nreturn x + (x > 5)"
    ran = fuzz("y = x;", port, {"x": 7.25}, "--json")
    assert matlab_of(ran) in (["x = 6;"], ["x = 5.25;"], ["x = 7;"])


def test_a_deep_recursion_is_stopped(fuzz):
    m, py = (
        "y = n;\nif n > 1, y = f(n - 1) + f(n - 2); end",
        "return f(n - 1) + f(n - 2) if n > 1 else n",
    )
    ran = fuzz(
        m, py, {"n": 9.0}, "--special", "none", "--min", "n=0", "--max", "n=60", "--json", count=100
    )
    assert ran.code == 0 and ran.json["valid"] < ran.json["inputs"]


def test_a_zero_that_is_missed_by_rounding_is_no_finding(fuzz):
    inputs = {"A": [[1, 0, 1.4], [1, 3, 3], [1, 0, 1.0]], "b": [[0.1], [2.2], [0.3]]}
    ran = fuzz(
        "y = A \\ b;", "return np.linalg.inv(A) @ b", inputs, "--special", "none", "--fixed", "A"
    )
    assert ran.code == 0, ran.out


def test_a_timing_in_an_array_hides_no_finding(fuzz):
    m = "t = tic;\nsvd(magic(99));\ny = [round(x), 1e3 * toc(t)];"
    ran = fuzz(m, "return np.array([np.round(x), 0.1])", {"x": 2.5}, "--fixed", "x")
    assert ran.code == 1, ran.out


def test_a_whole_number_that_huge_terms_leave_is_no_finding(fuzz):
    m = "y = [x(1) + x(2) + x(3), x(2)] / 3;"
    port = "return np.array([x[0] + (x[1] + x[2]), x[1]]) / 3"
    ran = fuzz(m, port, {"x": [6.0, 3e20, -3e20]}, "--fixed", "x")
    assert (ran.code, "differs" in ran.out) == (0, False), ran.out + ran.err


def test_what_is_left_of_equal_values_less_their_mean_is_no_finding(fuzz):
    m = "c = x - mean(x);\ny = norm(c) > 0;"
    port = "c = x - math.fsum(x) / 8\nreturn bool(np.linalg.norm(c) > 0)"
    ran = fuzz(m, port, {"x": [11.6] * 8}, "--fixed", "x")
    assert ran.code == 0, ran.out + ran.err


def test_a_tie_with_a_half_counts_though_the_port_rounds_elsewhere(fuzz):
    m = "spread = sum(x / 7);\ny = spread + (sum(x > 0) > numel(x) / 2);"
    port = "spread = x.sum() / 7 * (1 + 3e-16)\nreturn spread + ((x > 0).sum() >= len(x) / 2)"
    assert fuzz(m, port, {"x": [0.3, 1.9, -2.3, -1.1]}, "--fixed", "x").code == 1


def test_how_an_infinity_spreads_in_a_solve_is_no_finding(fuzz):
    inputs = {"A": [[14.0, 0], [0, 6]], "b": [[math.inf], [-1.5]]}
    ran = fuzz("y = A \\ b;", "return np.linalg.inv(A) @ b", inputs, "--fixed", "A", "--fixed", "b")
    assert ran.code == 0, ran.out + ran.err


@pytest.mark.parametrize("options, code", [((), 0), (("--exact",), 1)])
def test_a_last_bit_is_a_finding_only_if_asked(fuzz, options, code):
    ran = fuzz(
        "y = sum(x);", "return math.fsum(x)", {"x": [0.1, 0.2, 0.3]}, "--fixed", "x", *options
    )
    assert ran.code == code, ran.out + ran.err


@pytest.mark.slow
def test_seconds_take_the_place_of_the_count(fuzz):
    ran = fuzz("y = 2 * x;", "return 2 * x", {"x": 0.5}, "--json", "--seconds", 3, count=1)
    assert ran.code == 0 and ran.json["inputs"] > 20


@pytest.mark.slow
@pytest.mark.parametrize(
    "m, py",
    [
        (
            "[~, D] = eig(A' * A); y = sum(diag(D) > 0);",
            "return int((np.linalg.svd(A)[1] > 0).sum())",
        ),
        ("y = det(A) > 0;", "return np.linalg.det(A) > 0"),
        ("y = det(A) == 0;", "return np.prod(np.linalg.eigvals(A)) == 0"),
        ("y = sum(svd(A) > 0);", "return int((np.linalg.svd(A.T[::-1])[1] > 0).sum())"),
        ("y = all(eig(A' * A) >= 0);", "return (np.linalg.eigvals(A.T @ A).real >= 0).all()"),
    ],
)
def test_what_is_left_of_a_singular_matrix_is_no_finding(fuzz, m, py):
    ran = fuzz(
        m, py, {"A": [[1.0, 2, 0], [3, 1, 4], [2, 2, 7]]}, "--special", "none", "--json", count=800
    )
    assert (ran.code, ran.json["rounding"] > 0) == (0, True), ran.out


@pytest.mark.slow
def test_a_determinant_that_is_zero_by_any_method_still_counts(fuzz):
    ran = fuzz(
        "y = det(A) > 0;",
        "return np.linalg.det(A) >= 0",
        {"A": [[1.0, 2], [3, 1]]},
        "--special",
        "none",
    )
    assert ran.code == 1, ran.out


@pytest.mark.slow
@pytest.mark.parametrize(
    "m, py",
    [
        ("y = 20 * log10(abs(fft(x)));", "return 20 * np.log10(abs(np.fft.fft(x)))"),
        ("y = angle(fft(x));", "return np.angle(np.fft.fft(x))"),
        ("[~, y] = max(abs(fft(x)));", "return np.argmax(abs(np.fft.fft(x))) + 1"),
        (
            "assert(numel(unique(x)) > 2); y = [x' .^ 2, x', x' .^ 0] \\ cos(x');",
            "assert len(set(x)) > 2; return np.linalg.lstsq(np.vander(x, 3), np.cos(x))[0]",
        ),
        (
            "assert(numel(unique(x)) > 2); y = polyfit(x, cos(x), 2);",
            "assert len(set(x)) > 2; return np.polyfit(x, np.cos(x), 2)",
        ),
    ],
)
def test_the_rounding_of_a_transform_or_a_fit_is_no_finding(fuzz, m, py):
    ran = fuzz(m, py, {"x": np.sin(np.arange(10.0) ** 2)}, "--special", "none", count=600)
    assert ran.code == 0, ran.out
