from pathlib import Path

import pytest
from conftest import contents

from pyport.explore import driver, exploring, trials
from pyport.project.layout import Project

FUNCTIONS = {
    # Only the results of `factor_of`, taken together, will do.
    "factor_of": "function [U, key] = factor_of(A)\nU = triu(A) + pi; key = sum(U(:)) * 7;",
    "unlock": "function y = unlock(U, key)\nassert(key == sum(U(:)) * 7 && any(U(:))); y = key / 2;",
    "secret": b"function y = secret(code)\r\n% T = 20\xb0C\n% Example:\n%   c = [4711, ...\n%        13];\n%   y = secret(c + 1)\nassert(isequal(code - 14, [4698, 0])); y = 1;",
    "blend": "function y = blend(x, how)\nif nargin < 2, how = 'low'; end\nswitch how\ncase 'low', y = x;\ncase 'it''s', y = twice(x);\notherwise, error('no');\nend\nfunction y = twice(x)\ny = 2 * x;",
    "spring": "function f = spring(model)\nf = model.stiffness * model.rest.gap;",
    "declared": "function y = declared(R, options)\narguments\nR (5,7) double\noptions.Gain (1,1) double = 1\nend\ny = R;\nif options.Gain ~= 1, y = options.Gain * R; end\nend",
    "root_of": "function y = root_of(x)\ny = nested();\nfunction z = nested()\nz = sqrt(1 - x);\nend\nend",
    "nothing": "function y = nothing(x)\ny = NaN * x;",
    "shell": "function y = shell(x)\ntry, feval('unix', 'touch MARK'); end\ny = x;",
    "elsewhere": "function y = elsewhere(x)\nif ispc(), dos(x); end\ny = x;",
    "asks": "function y = asks()\ny = input('how many? ');",
    "spins": "function y = spins()\ny = 1;\ntry, while true, y = y + 1; end, end",
    "measures": "function y = measures()\ny = numel(rats(0.5));",
}
SETTINGS = '# ours\nmatlab = ["m"]\npython = "ports"\ndrivers = ["demo.m"]  # none yet\n'


@pytest.fixture
def folder(tmp_path, files, monkeypatch):
    def make(functions, settings=SETTINGS):
        files({f"m/{name}.m": text for name, text in functions.items()} | {"pyport.toml": settings})
        monkeypatch.chdir(tmp_path)

    return make


def test_a_project_with_no_driver(live, folder, command, tmp_path):
    mark = tmp_path / "mark"
    folder(FUNCTIONS | {"shell": FUNCTIONS["shell"].replace("MARK", str(mark))})
    report = command("explore", "--json").json
    reached = "blend twice declared factor_of root_of secret spring unlock".split()
    assert (report["reached"], report["doubtful"]) == (reached, [])
    reasons = report["not_reached"]
    assert "calls system" in reasons["shell"] and not mark.exists()
    assert "calls dos" in reasons["elsewhere"]
    assert "waits for a person" in reasons["asks"]
    assert "has not ended" in reasons["spins"]
    assert "all NaN" in reasons["nothing"]
    assert "differs from MATLAB" in reasons["measures"]

    text = Path("explored.m").read_text()
    assert "[U, key] = factor_of(A);\ny = unlock(U, key);" in text
    assert "how = 'it''s';" in text and "'Gain'" in text
    assert Path("pyport.toml").read_text() == SETTINGS.replace("demo.m", "explored.m")
    ran = command("regen")
    assert ran.code == 0 and "of 8 of the 14 functions" in ran.out, ran.out


def test_recorded_values_serve_and_the_driver_is_repeatable(project, command):
    functions = {
        "called": "function y = called(pin)\ny = pin;",
        "guarded": "function y = guarded(pin)\nassert(isequal(pin * 2, 9022)); y = rand();",
    }
    project("called(4511);", functions)
    assert command("explore", "--json").json["reached"] == ["guarded"]
    assert "rng(0);\npin = 4511;\ny = guarded(pin);" in Path("explored.m").read_text()
    before = contents(Path())
    assert "Run `pyport regen` first" in command("explore").err
    Path("explored.m").unlink()
    assert "explored.m reaches 1 of 1 function" in command("explore").out
    assert contents(Path()) == before


def test_a_call_that_fails_only_after_another_is_dropped(live, folder, command):
    functions = {
        "earlier": "function y = earlier()\nglobal k\nk = 9; y = 1;",
        "later": "function y = later()\nglobal k\nv = [1 2]; y = v(1 + sum(k));",
    }
    folder(functions)
    report = command("explore", "--json").json
    assert report["reached"] == ["earlier"] and "out of bound" in report["not_reached"]["later"]


def test_an_edited_driver_stays(folder):
    folder({"f": "function f()"})
    Path("explored.m").write_text("% mine")
    driver.pass_over_absent(project := Project(Path()))
    assert driver.save(project, "f();").name == "explored_2.m"
    assert Path("explored.m").read_text() == "% mine"


@pytest.mark.parametrize(
    "old, new",
    [
        ("drivers = []  # é\n", 'drivers = ["explored.m"]  # é\n'),
        ("drivers = 'a.m'\n", 'drivers = ["a.m", "explored.m"]\n'),
        (
            "drivers = [\r\n  'a.m',  # a\r\n]\r\n",
            "drivers = [\r\n  'a.m',  # a\r\n  \"explored.m\",\r\n]\r\n",
        ),
        ("[functions.f]\nrtol = 1\n", 'drivers = ["explored.m"]\n\n[functions.f]\nrtol = 1\n'),
    ],
)
def test_the_settings_keep_their_layout(folder, old, new):
    start = '\ufeffmatlab = ["m"]\npython = "p"\n'.replace("\n", "\r\n" if "\r" in old else "\n")
    folder({"f": "function f()"}, start + old)
    Path("a.m").write_text("f();")
    driver.save(Project(Path()), "f();")
    assert Path("pyport.toml").read_bytes().decode() == start + new


def test_a_misspelt_name(folder, command):
    folder({"blend": FUNCTIONS["blend"]})
    ran = command("explore", "blent")
    assert ran.code == 2 and "Did you mean `blend`?" in ran.err


@pytest.mark.slow
def test_classes_private_functions_and_a_glutton(live, folder, monkeypatch):
    monkeypatch.setattr(trials, "MOST_BYTES", 400 * 2**20)
    folder(
        {
            "Tank": "classdef Tank\nproperties\nlevel\nend\nmethods\nfunction t = Tank(level)\nt.level = level;\nend\nfunction y = left(self, used)\nassert(isa(self, 'Tank')); y = self.level - used;\nend\nend\nmethods (Static)\nfunction y = litres(x)\ny = 1000 * x;\nend\nend\nend",
            "+geo/outer": "function y = outer(x)\ny = x + 1;",
            "front": "function y = front(x)\ny = behind(x);",
            "private/behind": "function y = behind(x)\ny = -x;",
            "old": "function f = old()\nf = inline('x + 1');",
            "glutton": "function y = glutton()\ny = ones(8000); y = sum(inv(y + eye(8000))(:));",
        }
    )
    driver.pass_over_absent(project := Project(Path()))
    result = exploring.explore(project, [], 0)
    reasons = {function.name: reason for function, reason in result.reasons.items()}
    assert reasons.keys() <= {"glutton", "old"} and "ran out of memory" in reasons["glutton"]
    assert len(result.wanted) == 8
