"""Each kind of driver calls `seen` with its own numbers, which the records must then hold."""

import io
import json
import re
import subprocess
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from pyport.engines.octave.locate import octave_command
from pyport.errors import InputError
from pyport.project.blockers import blocker_lines
from pyport.project.fixtures import Fixtures
from pyport.project.layout import Project
from pyport.syntax.live_script import MOST_BYTES, code_of_live_script
from pyport.syntax.octave_blocks import blocks_in


def zipped(document, name="matlab/document.xml"):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, document)
    return file.getvalue()


def live_script(*paragraphs):
    """From pairs of a style and a text."""
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{escape(text)}</w:t></w:r></w:p>'
        for style, text in paragraphs
    )
    return zipped(f'<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>')


def function(name, body="y = x;", rest=""):
    return f"function y = {name}(x)\n{body}\nend\n{rest}"


def witnesses(*names):
    """A function for each kind of call, which raises for a negative number."""
    body = "if x < 0, error('f:negative', 'negative'); end\ny = x;"
    return {f"m/{name}.m": function(name, body) for name in names}


def given_to(name):
    project = Project(Path())
    records = Fixtures(project).of(project.functions[name])
    return [kept.record.call.inputs["x"].item() for kept in records]


BASE = """classdef (Abstract) Base < matlab.unittest.TestCase
    properties (Access = protected)
        offset (1, 1) double = 0
    end
    properties (Abstract)
        own
    end
    properties (ClassSetupParameter)
        hundreds = {100, 200}
    end
    methods (TestClassSetup)
        function prepare(tc, hundreds)
            tc.applyFixture(matlab.unittest.fixtures.PathFixture('../extra'));
            tc.offset = hundreds + from_fixture();
        end
    end
    methods (Access = protected)
        function assertClose(tc, x)
            tc.assertEqual(inherited(x), -1, 'AbsTol', 1e-9);
        end
    end
end
"""
PARAMETERS = """classdef ParameterTest < ...
        Base
    properties
        own = 7
    end
    properties (MethodSetupParameter)
        tens = struct('one', 10)
    end
    properties (TestParameter)
        a = {1, 2}
        b = struct('low', 3, 'high', 4)
        c = listed()
        d
    end
    methods (TestParameterDefinition, Static)
        function d = define(hundreds)
            d = {hundreds + 1};
        end
    end
    methods (TestMethodSetup)
        function add(tc, tens)
            tc.offset = tc.offset + tens;
        end
    end
    methods (Test, TestTags = {'a (b)'})
        function crosses(tc, a, b)
            if tc.offset < 200, verifyEqual(tc, crossed(10 * a + b), 0); end
        end
        function defines(tc, d)
            tc.assertClose(tc.offset + d + tc.own);
        end
    end
    methods (Test, ParameterCombination = 'sequential')
        function pairs(tc, a, c)
            if tc.offset < 200, tc.fatalAssertTrue(paired(10 * a + c) < 0); end
        end
    end
end
function values = listed()
values = {5, 6};
end
"""
CHECKS = """classdef (SharedTestFixtures = {matlab.unittest.fixtures.PathFixture('../extra')}) ...
        Checks < matlab.unittest.TestCase
    methods (TestClassTeardown)
        function last(~)
            torn(3 + from_fixture());
        end
    end
    methods (Test)
        function breaks(tc)
            tc.addTeardown(@torn, 2);
            addTeardown(tc, @() torn(1));
            no_such_function();
        end
        function constrains(tc)
            import matlab.unittest.constraints.*
            import matlab.unittest.constraints.Throws
            near = AbsoluteTolerance(1e-3) | RelativeTolerance(1e-3);
            tc.verifyThat(constrained(1), ~IsEqualTo(constrained(2), 'Within', near) & IsFinite);
            tc.verifyThat(@() constrained(-3), Throws(?MException));
            tc.verifyThat(@() constrained(4), IsOfClass('function_handle'));
        end
        function handles(tc)
            tc.verifyError(@() handled(-1), 'f:other');
            y = verifyWarningFree(tc, @() handled(2));
            check_it(tc, y + 1);
        end
        function skips(tc)
            tc.assumeTrue(assumed(1) == 1);
            tc.assumeGreaterThan(assumed(2), 5);
            assumed(3);
        end
        function never_calls(tc)
            tc.verifyError(@() handled(no_such_input()), 'f:negative');
        end
    end
end
"""
SECTIONS = """x = 1;
%% It's changed
x = x + 1;
assert(sectioned(x) == 99, 'not so');
z = fft(x); sectioned(3 * (z > 0));  % which gets a guard
return
%% Broken
y = [1 2];
y(3)
%% Last
sectioned(10 * x);
"""
BLOCKS = """
%!shared a, b
%! a = 1; b = 10;
%!assert (blocked (a), 99)
%!function y = helper (x)
%!  y = 2 * x;
%!endfunction
%!test <*123>
%! b = helper (b);
%! assert (false);
%! # a comment
%! blocked (b);
%!test
%! x = [1 2](3);
%!error <other> blocked (-b)
%!xtest error ("known");
%!testif HAVE_NO_SUCH_FEATURE
%! other (99);
%!testif ; a < 2 <456>
%! other (1);
%!warning id=some:id other (2);
%!#test other (98);
%!fail ("other (3)")
%!test
%! x = (;
%!demo
%! x = y = 1;  # which we cannot parse
%! assert (demoed (x),
%!         2);
"""
POSE = """classdef Pose < Named
    methods
        function pose = Pose(x), pose@Named(x); end
        function y = moved(pose, x), y = x; end
    end
    methods (Static)
        function y = isa(x, varargin), y = false; end
    end
end
%!test moved (Pose (6), 5);
"""
CLASSES = {
    "tests/Base.m": BASE,
    "tests/ParameterTest.m": PARAMETERS,
    "tests/Checks.m": CHECKS,
    "tests/check_it.m": "function check_it(tc, x)\ntc.verifyEqual(handled(x), 0);\nend\n",
    "tests/test_sections.m": SECTIONS,
    "extra/from_fixture.m": "function y = from_fixture()\ny = 0;\nend\n",
    "demo.mlx": live_script(
        ("code", "x = 1;\nlived(x);"),
        ("text", "lived(98); \n lived(97)"),
        ("CodeExampleLine", "lived(96)"),
        ("code", "if x < 2 && x > 0, lived(2); end\nx(2)"),
    ),
    **witnesses("inherited", "crossed", "paired", "torn", "constrained", "handled", "assumed"),
    **witnesses("sectioned", "lived"),
    "pyport.toml": 'matlab = ["m"]\npython = "ports"\ndrivers = ["tests/*.m", "*.mlx"]\n',
}
CALLS = {
    "inherited": [110 + 101 + 7, 210 + 201 + 7],
    "crossed": [13, 14, 23, 24],
    "paired": [15, 26],
    "torn": [1, 2, 3],
    "constrained": [1, 2, -3],
    "handled": [-1, 2, 3],
    "assumed": [1, 2],
    "sectioned": [2, 3, 10],
    "lived": [1, 2],
}


def assert_all_calls_were_made():
    assert {name: given_to(name) for name in CALLS} == CALLS


@pytest.mark.slow
def test_classes_sections_and_live_scripts(live, files, command, tmp_path, monkeypatch):
    files(CLASSES)
    monkeypatch.chdir(tmp_path)
    ran = command("regen")
    assert ran.code == 1, ran.err
    failed = [line for line in ran.out.splitlines() if line.startswith("Failed")]
    assert [line.split()[1] for line in failed] == [
        "tests/Checks.m:",
        "tests/test_sections.m:",
        "demo.mlx:",
    ], ran.out
    assert "2 tests ended in an error:\n  breaks: in Checks.m, line 12: 'no_such_f" in ran.out
    assert "\n  never_calls: in Checks.m, line 33: 'no_such_input'" in ran.out
    assert "1 test ended in an error:\n  Broken: in test_sections.m, line 9" in ran.out
    assert "Octave failed in demo.mlx, line 4" in ran.out
    assert "known to fail: 1 in Checks.m" in ran.out
    assert_all_calls_were_made()

    files({"demo.mlx": live_script(("code", "lived(5);")), "tests/Base.m": BASE + "% edited"})
    assert sorted(Fixtures(Project(tmp_path)).stale()) == ["demo.mlx", "tests/Base.m"]


@pytest.mark.slow
def test_the_kit_runs_them_too(live, files, command, tmp_path, monkeypatch):
    settings = CLASSES["pyport.toml"].replace('"*.mlx"', '"*.mlx", "m/+geo/tested.m"')
    tested = function("tested", rest="%!assert(geo.tested(4), 4)\n")
    files(CLASSES | {"m/+geo/tested.m": tested, "pyport.toml": settings})
    monkeypatch.chdir(tmp_path)
    assert "MATLAB cannot run a block that uses Octave's own" in command("kit", "kit").out
    words = [*octave_command(), "--norc", "--eval", "record_for_pyport"]
    subprocess.run(words, cwd="kit", capture_output=True, check=True)
    ran = command("regen", "--from", "kit")
    assert ran.code == 1 and ran.out.count("Failed") == 3, ran.out + ran.err
    assert "breaks ended in an error" in ran.out and "never_calls ended in an error" in ran.out
    assert_all_calls_were_made()
    assert given_to("geo.tested") == [4]


def test_octaves_blocks(live, files, command, tmp_path, monkeypatch):
    files(witnesses("blocked", "other", "demoed"))
    files(
        {
            "m/blocked.m": (tmp_path / "m/blocked.m").read_text() + BLOCKS,
            "m/constant.m": "function y = constant()\ny = 1;\nend\n",
            "m/old/other.m": function("other", "y = 0;"),
            "lib/+geo/scaled.m": function("scaled", "y = x * load(which('gain.txt'));"),
            "m/gain.txt": "2\n",
            "m/Pose.m": POSE,
            "m/Named.m": "classdef Named\nmethods\nfunction n = Named(x), x + 1; end\nend\nend\n",
            "more.tst": "%!assert (geo.scaled (4), 8)\r\n",
            "pyport.toml": 'matlab = ["m", "lib/+geo"]\npython = "ports"\ndialect = "octave"\n'
            'drivers = ["m/*.m", "more.tst"]\nexclude = ["**/old"]\n',
        }
    )
    monkeypatch.chdir(tmp_path)
    ran = command("regen")
    assert ran.code == 1 and ran.out.count("Failed") == 1, ran.out + ran.err
    assert "2 tests ended in an error:\n  %!test at line 17: in blocked.m, line 18" in ran.out
    assert (
        re.search(r"%!test at line 28: \w+ error near line 29", ran.out)
        and "driver1" not in ran.out
    )
    expected = {"blocked": [1, 20, -20], "other": [1, 2, 3], "demoed": [1], "constant": []}
    expected |= {"Pose.isa": [], "Pose.moved": [5], "Pose": [6], "Named": [6]}
    assert {name: given_to(name) for name in Project(tmp_path).functions} == expected | {
        "geo.scaled": [4]
    }
    files({"more.tst": "%!assert (geo.scaled (5), 10)\n"})
    assert Fixtures(Project(tmp_path)).stale() == ["more.tst"]


def test_a_block_keeps_the_numbers_of_its_lines():
    [block] = blocks_in(b"x = 1;\n%!error <a (b)> ...\n\n% note\n%! f (1 > 2)\n")
    assert (block.line, block.heading) == (2, {"expected": "a (b)"})
    assert block.code == " ...\n\n\n f (1 > 2)"


@pytest.mark.parametrize(
    "data, message",
    [
        (lambda: b"x = 1;", "is damaged, or is no live script"),
        (lambda: live_script(("code", "x = 1;"))[:-30], "is damaged"),
        (lambda: zipped("<a><b></a>"), "is damaged"),
        (lambda: zipped("<a/>"), "has no body"),
        (lambda: zipped("", "word/document.xml"), "has no matlab/document.xml"),
        (lambda: zipped(b" " * (MOST_BYTES + 1)), "has over 32 MiB"),
    ],
)
def test_a_bad_live_script_is_refused(files, tmp_path, data, message):
    files({"demo.mlx": data()})
    with pytest.raises(InputError, match=message):
        code_of_live_script(tmp_path / "demo.mlx")


def test_init_finds_every_kind_of_driver(files, command, tmp_path):
    files({name: text for name, text in CLASSES.items() if name != "pyport.toml"})
    files(
        {
            "top.m": function("top", rest="%!assert (top (1), 1)\n"),
            "figure3.m": "disp('see figure4'); top(1);",
            "y.m": "figure3 = top(5);",
            "figure4.m": "function figure4\ntop(2);\nend\n",
            "table_of_tops.m": "function y = table_of_tops\ny = top(3);\nend\n",
            "tests/Mock.m": "classdef Mock\nmethods\nfunction f(~)\nend\nend\nend\n",
            "tests/run_all.m": "top(1); runtests('Checks');",
            "more.tst": "%!test top (1);\n",
            "broken.mlx": "",
        }
    )
    ran = command("init", tmp_path)
    assert "broken.mlx is damaged" in ran.out and "made up: no ports were found" in ran.out
    project = Project(tmp_path)
    tests = ["tests/Checks.m", "tests/ParameterTest.m", "tests/test_sections.m"]
    others = ["demo.mlx", "figure3.m", "figure4.m", "more.tst", "top.m", "y.m"]
    assert sorted(map(project.relative, project.drivers)) == sorted(tests + others)
    assert set(project.functions) == {*CALLS, "top", "table_of_tops", "from_fixture"}


def test_init_takes_an_installed_package(files, command, tmp_path):
    files({"js_dumps.m": function("js_dumps"), "js_loads.m": function("js_loads")})
    assert "There is no package `no_such`" in command("init", tmp_path, "--python", "no_such").out
    (tmp_path / "pyport.toml").unlink()
    assert command("init", tmp_path, "--python", json.__name__).code == 0
    settings = Project(tmp_path).settings
    assert (settings.python, settings.prefix) == ("json", "js_")


INNOCENT = """function [y, z] = innocent(x, ...
    table)
arguments
    x string
    table
end
% datetime(1) and "load('gone.mat')"
constants;
[a, b] = deal(x', 'fitlm(x)'); c.fitlm(1) = a(1) + b(1) + table(1) + LIMITS(2);
if exist('fancy', 'file'), y = fancy(x); else d(2) = 1; end
if isa(x, 'sym'), y = simplify(x); end; p = inputParser; addRequired(p, 'x');
g = @(h) h(1); hold on
for k = 1:2, z = k(1) + d(1) + g(@sin) + contains('a', 'b') + slow(1); end
save('made.mat', 'y'); load('made.mat'); y = load('there.txt'); containers.Map();
end
"""


def test_blockers_are_counted_through_the_calls(live, files, tmp_path):
    files(
        {
            "m/reads.m": function("reads", "y = dictionary(readtable('gone.csv'));"),
            "m/uses.m": function("uses", "y = inner(x);", function("inner", "y = reads(x);")),
            "m/fits.m": function("fits", "y = absent(fast(dictionary(x)), @lost);"),
            "m/fast.c": "void mexFunction() {}",
            "m/fast.m": "% Only its help",
            "m/slow.mexw64": "",
            "m/slow.m": function("slow"),
            "m/innocent.m": INNOCENT,
            "m/constants.m": "LIMITS = [1 2];",
            "m/there.txt": "1",
            "a.m": "uses(1); innocent(1, 2);",
            "b.mlx": live_script(("code", "fits(1)"), ("text", "uses(1)")),
            "pyport.toml": 'matlab = ["m"]\npython = "ports"\ndrivers = ["a.m", "b.mlx"]\n',
        }
    )
    assert blocker_lines(Project(tmp_path))[1:] == [
        "  dictionary (type that Octave lacks): 4 functions and 2 drivers; in m/fits.m, …",
        "  gone.csv (absent data): 3 functions and 1 driver; in m/reads.m",
        "  absent, lost (missing function): 1 function and 1 driver; in m/fits.m",
        "  fast (MEX file): 1 function and 1 driver; in m/fits.m",
    ]
    assert "4 functions and 1 driver;" in blocker_lines(Project(tmp_path), ["a.m"])[1]
