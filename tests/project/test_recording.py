import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SETTINGS, contents

from pyport.engines.octave.engine import stop_octave

DOUBLE = {"double_it": "function y = double_it(x)\ny = 2 * x;\nend\n"}
PORT = "def double_it(x):\n    return 2 * x\n"


def test_a_driver_that_fails_yields_its_calls_but_no_pass(project, rows, files, command):
    ran = project("double_it(1);\nno_such_thing();", DOUBLE, PORT, code=1)
    assert "demo.m, line 2: 'no_such_thing' undefined" in ran.out
    assert rows(code=2)["double_it"]["cases"] == 1
    files({"pyport.toml": SETTINGS + 'accept = ["other.m"]'})
    assert 'set accept = ["demo.m"]' in command("verify").out
    files({"pyport.toml": SETTINGS + 'accept = ["demo.m"]'})
    assert (command("regen").code, command("verify").code) == (0, 0)


@pytest.mark.slow
def test_a_driver_that_hangs_yields_its_calls(project, rows):
    ran = project("double_it(1);\nwhile true, end", DOUBLE, PORT, "timeout = 2", code=1)
    assert "timed out" in ran.out
    assert rows(code=2)["double_it"]["reference"].startswith("Octave ")


def test_nothing_is_written_if_nothing_was_called(project, tmp_path):
    assert "No call was recorded" in project("x = 1;", DOUBLE, code=2).err
    assert not (tmp_path / "fixtures").exists()


def test_check_reports_a_change_and_writes_nothing(project, command, files, tmp_path):
    project("double_it(1);", DOUBLE)
    assert command("regen", "--check").code == 0
    before = contents(tmp_path / "fixtures")
    files({"demo.m": "double_it(3);"})
    ran = command("regen", "--check")
    assert (ran.code, contents(tmp_path / "fixtures")) == (1, before)
    assert "changed double_it/octave.json" in ran.out


def test_a_folder_of_the_users_own_is_left_alone(project, tmp_path):
    ran = project("double_it(1);", DOUBLE, more={"fixtures/mine.json": "{}"}, code=2)
    assert "not a folder of pyport's fixtures" in ran.err
    assert list(contents(tmp_path / "fixtures")) == [Path("mine.json")]


def test_a_damaged_record_is_reported_and_mended(project, command, rows, files):
    project("double_it(1);", DOUBLE, PORT)
    file = Path("fixtures/double_it/octave.json")
    file.write_text(file.read_text().replace('"y":2.0', '"y":3.0'))
    assert "damaged" in rows(code=2)["double_it"]["reason"]
    assert command("regen").code == 0
    rows(code=0)


@pytest.mark.parametrize(
    "change",
    [
        {"m/double_it.m": "function y = double_it(x)\ny = 3 * x;\nend\n"},
        {"demo.m": "double_it(2);"},
        {"x.txt": "5"},
        {"m/abs.m": "function y = abs(x)\ny = 0;\nend\n"},
        {"lib/helper.m": "function y = helper(x)\ny = 0;\nend\n"},
    ],
)
def test_records_go_stale(project, command, files, change):
    more = {"x.txt": "4", "lib/helper.m": "function y = helper(x)\ny = x;\nend\n"}
    project("addpath lib; double_it(helper(abs(load('x.txt'))));", DOUBLE, PORT, more=more)
    files({"m/unrelated.m": "function unrelated()\nend\n"})
    assert command("verify", "--recorded").code == 0
    files(change)
    ran = command("verify", "--recorded")
    assert ran.code == 2
    assert f"stale: {next(iter(change))} changed" in ran.out


def test_a_checkout_with_other_line_ends_is_not_stale(project, rows, tmp_path):
    project("double_it(1);\n", DOUBLE, PORT)
    for name, data in contents(tmp_path).items():
        name.write_bytes(data.replace(b"\n", b"\r\n"))
    rows(code=0)


def test_a_known_difference_from_matlab_gives_no_verdict(project, rows):
    functions = DOUBLE | {"letters": "function n = letters()\nn = numel(rats(0.5));\nend\n"}
    ports = PORT + "def letters():\n    return 3\n"
    project("double_it(1); letters();", functions, ports, code=1)
    found = rows(code=2)
    assert (found["double_it"]["verdict"], found["letters"]["verdict"]) == ("identical", "error")
    assert "letters.m, line 2" in found["letters"]["reason"]


def test_a_call_that_cannot_be_replayed_is_no_pass(project, rows):
    functions = DOUBLE | {
        "first_line": "function s = first_line(file)\ns = fgetl(file);\nend\n",
        "octaves": "function y = octaves(x)\ny = z = x;\nend\n",
    }
    ports = PORT + "def first_line(file): ...\ndef octaves(x): ...\n"
    project(
        "double_it(1); first_line(fopen('x.txt')); octaves(1);",
        functions,
        ports,
        more={"x.txt": "a"},
        code=1,
    )
    found = rows(code=2)
    assert "fails when it is called alone" in found["first_line"]["reason"]
    assert "cannot be parsed" in found["octaves"]["reason"]


def test_functions_see_their_callers_as_they_did(project, rows):
    functions = {
        "named": "function s = named(x)\ns = inputname(1);\nend\n",
        "two": "function y = two(a, ~)\ny = sum(strncmp(who(), 'pyport', 6)) + a;\nend\n",
        "counts": "function n = counts()\nn = nargin(@two) + nargin('two');\nend\n",
    }
    demo = "speed = 1; assert(strcmp(named(speed), 'speed')); assert(two(1, 5) == 1); assert(counts() == 4);"
    project(demo, functions)


def test_the_octave_dialect_resumes_both_streams(project, rows):
    draw = {"draw": "function y = draw()\ny = [rand(), randn()];\nend\n"}
    port = "from pyport.matlab import rand, randn\ndef draw():\n    return [rand(), randn()]\n"
    project("rand(700, 1); draw(); draw();", draw, port, 'dialect = "octave"')
    assert rows(code=0)["draw"]["values"] == 4


@pytest.mark.slow
def test_the_rounding_of_a_heavy_call_is_measured_when_asked(project, rows, command, files):
    body = "s = 0;\nfor k = 1:12000, s = s + 0.1; end\ny = s - 1200;"
    port = "def drift():\n    s = 0\n    for k in range(6000):\n        s += 0.2\n    return s - 1200\n"
    project("drift();", {"drift": f"function y = drift()\n{body}\nend\n"}, port)
    ran = command("verify", "--recorded")
    assert ran.code == 1 and "measure_rounding = true" in ran.out
    Path("pyport.toml").write_text(
        Path("pyport.toml").read_text() + "[functions.drift]\nmeasure_rounding = true"
    )
    command("regen")
    assert rows("--recorded", code=0)["drift"]["verdict"] == "close"


@pytest.mark.parametrize(
    ("demo", "script"),
    [
        ("setup", "y = helper(3);\nfunction y = helper(x)\nz = x + 1;\ny = 2 * z;\nend\n"),
        ("setup; helper(3);", "1;\nfunction y = helper(x)\nz = x + 1;\ny = 2 * z;\nend\n"),
    ],
    ids=["its own", "shared"],
)
def test_the_functions_of_a_script_are_recorded(project, rows, files, demo, script):
    port = "def helper(x):\n    z = x + 1\n    y = 2 * z\n    return y\n"
    project(demo, {"setup": script}, port)
    assert rows(code=0)["helper"]["verdict"] == "identical"
    files({"ports.py": port.replace("x + 1", "x - 1")})
    assert rows(code=1)["helper"]["first_difference"]["m_line"] == 3


def test_a_driver_may_be_a_function_with_helpers_of_its_own(project, rows):
    demo = "function demo\nfor k = 1:2, step(k); end\n\nfunction step(k)\ndouble_it(k);\n"
    project(demo, DOUBLE, PORT)
    assert {name: row["cases"] for name, row in rows(code=0).items()} == {"double_it": 2}


@pytest.mark.slow
def test_a_record_is_the_same_whenever_its_package_was_loaded(packages, project, tmp_path):
    stop_octave()
    outer = "function b = outer(n)\nb = inner(n);\nend\n"
    project("outer(2);", {"outer": outer, "inner": "function b = inner(n)\nb = butter(n, 0.5);\n"})
    first = contents(tmp_path / "fixtures")
    project("outer(2);", {})
    assert contents(tmp_path / "fixtures") == first


@pytest.mark.parametrize(
    "question, code",
    [
        ("input('Press a key');", 0),
        ("assert(isempty(input('More? ', 's')));", 0),
        ("n = input('How many? ');", 1),
        ("while isempty(input('Name? ', 's')), end", 1),
        ("g();", 1),
    ],
)
def test_enter_is_pressed_where_that_is_an_answer(project, question, code):
    asks = "function y = g()\ny = input('Name? ', 's');\nend\n"
    functions = {"f": "function y = f(x)\ny = x;\nend\n", "g": asks}
    ran = project(f"f(1);\n{question}\nf('a');", functions, code=code)
    assert ("waits for a person" if code else "Recorded 2 calls") in ran.out


UNIT_TESTS = """function tests = demo
tests = functiontests(localfunctions);
end
function setupOnce(tc)
tc.TestData.word = 'a';
end
function testFails(tc)
tc.verifyEqual(f(1), 99, 'AbsTol', 1e-9)
error('it stops here');
end
function text_test(tc)
verifyTrue(tc, ...
    ischar(f(tc.TestData.word)));
tc.verifyError(@() f({}), 'f:cell');
end
function helper(tc)
f(true);
end
"""


def test_a_file_of_unit_tests_is_a_driver(project, rows):
    m = "function y = f(x)\nif iscell(x), error('f:cell', 'no'); end\ny = x;\nend\n"
    ran = project(UNIT_TESTS, {"f": m}, "def f(x):\n    assert x != []\n    return x\n", code=1)
    assert "line 9: it stops here" in ran.out and "Recorded 3 calls" in ran.out
    assert rows()["f"]["verdict"] == "identical"


@pytest.mark.parametrize(
    "body, is_meant",
    [
        ("if x < 0, error('f:x', 'negative'); end", True),
        ("assert(x > 0, 'negative');", True),
        ("validateattributes(x, {'numeric'}, {'positive'});", True),
        ("mustBePositive(x);", True),
        ("if x < 0\nthrow(MException('f:x', 'negative'));\nend", True),
        ("if x < 0 && chol(x), error('f:x', 'negative'); end", False),
        ("assert(x > 0 || no_such_function(x));", False),
        ("if x < 0, validateattributes(x, {'numeric'}, {'scalartext'}); end", False),
        ("try\nchol(x);\ncatch\nerror('f:x', 'negative');\nend", False),
    ],
)
def test_only_an_error_that_is_meant_is_an_answer(project, rows, files, body, is_meant):
    port = "def f(x):\n    if x < 0: raise ValueError\n    return x\n"
    project("f(1); try, f(-1); end", {"f": f"function y = f(x)\n{body}\ny = x;\nend\n"}, port)
    assert rows(code=0 if is_meant else 2)["f"]["cases"] == 1 + is_meant
    files({"pyport.toml": SETTINGS + 'accept = ["f"]'})
    assert rows(code=0)


@pytest.mark.slow
def test_a_record_that_cannot_be_written_is_no_pass(live, files, tmp_path):
    files({"demo.m": "double_it(1); double_it(ones(1, 1e5));", "ports.py": PORT})
    files({"pyport.toml": SETTINGS, "m/double_it.m": DOUBLE["double_it"]})
    run = f"{shlex.quote(sys.executable)} -m pyport"
    ran = [
        subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True, check=False)
        for line in (f"ulimit -f 200; {run} regen", f"{run} verify")
    ]
    assert ran[0].returncode and ran[1].returncode == 2, ran
    assert "Traceback" not in ran[0].stderr
