"""A record is stale when anything that its answer came from has changed, and only then."""

import pytest

import pyport

pytestmark = pytest.mark.usefixtures("live")


def function(name, body):
    return f"function y = {name}()\n{body}\nend\n"


MAIN = """addpath lib
y = kit.inner() + double(thing()) + far() + feval(['by', 'name']) + hidden() + limits.top;
y = y + load(sprintf('../data/run%d.txt', 1)) + numel(dir('*.csv')) + exist('extra.txt', 'file');
dlmwrite('out.txt', y);"""
PROJECT = {
    "m/f.m": function("f", MAIN),
    "m/+kit/inner.m": function("inner", "y = 1;"),
    "m/@thing/thing.m": function("thing", "y = class(struct(), 'thing');"),
    "m/@thing/double.m": "function y = double(x)\ny = 1;\nend\n",
    "m/lib/far.m": function("far", "y = 1;"),
    "m/byname.m": function("byname", "y = 1;"),
    "m/private/hidden.m": function("hidden", "y = 1;"),
    "m/limits.m": "classdef limits\nproperties (Constant)\ntop = 1;\nend\nend\n",
    "m/a.csv": "",
    "data/run1.txt": "1\n",
}


def port():
    with open("out.txt", "w") as file:  # noqa: PTH123
        file.write("8")
    return 8


@pytest.fixture
def check(files, tmp_path):
    def run():
        return pyport.assert_same(tmp_path / "m/f.m", port, fixture=tmp_path / "m/f.json")

    files(PROJECT | {"m/unused.m": function("unused", "y = 1;")})
    run()
    return run


@pytest.mark.slow
def test_each_file_that_ran_or_was_read_makes_it_stale(check, files, tmp_path, no_octave):
    for name, text in PROJECT.items():
        if text:
            files({name: text + "\n% edited"})
            with pytest.raises(AssertionError, match=f"stale: .*{name.split('/')[-1]} changed"):
                check()
            files({name: text.replace("\n", "\r\n")})
    for name, shown in (("m/b.csv", r"\*.csv"), ("m/extra.txt", "extra.txt")):
        files({name: ""})
        with pytest.raises(AssertionError, match=f"stale: {shown} changed"):
            check()
        (tmp_path / name).unlink()
    files({"m/unused.m": "changed", "m/out.txt": "from a run by hand", "data/run2.txt": "2"})
    assert check().recorded


@pytest.mark.slow
def test_a_record_moves_with_its_project_and_names_no_machine(check, tmp_path, no_octave):
    assert str(tmp_path) not in (tmp_path / "m/f.json").read_text()
    (moved := tmp_path / "moved").mkdir()
    for name in ("m", "data"):
        (tmp_path / name).rename(moved / name)
    assert pyport.assert_same(moved / "m/f.m", port, fixture=moved / "m/f.json").recorded


def test_a_new_file_that_takes_a_functions_place_is_noticed(files, tmp_path, request):
    files({"f.m": function("f", "y = floor(2.5);")})
    pyport.assert_same(tmp_path / "f.m", lambda: 2, fixture=tmp_path / "f.json")
    files({"floor.m": "function y = floor(x)\ny = 7;\nend"})  # no file that ran has changed
    request.getfixturevalue("no_octave")
    with pytest.raises(AssertionError, match=r"stale: floor\.m changed"):
        pyport.assert_same(tmp_path / "f.m", lambda: 2, fixture=tmp_path / "f.json")


def test_the_live_answer_is_held_against_the_recorded_one(files, tmp_path):
    files({"f.m": function("f", "y = feval(['flo', 'or'], 2.5);")})
    pyport.assert_same(tmp_path / "f.m", lambda: 2, fixture=tmp_path / "f.json")
    files({"floor.m": "function y = floor(x)\ny = 7;\nend"})  # which no file names
    with pytest.raises(AssertionError, match="has 2 for y, and Octave now gives 7"):
        pyport.assert_same(tmp_path / "f.m", lambda: 7, fixture=tmp_path / "f.json")


def test_a_record_keeps_its_dialect_and_its_nargout(files, tmp_path):
    files({"f.m": "function [a, b] = f()\n[~, a] = ismember(5, [5 5]); b = 0;\nend"})
    given = tmp_path / "f.m", lambda: (2, 0)
    pyport.assert_same(*given, fixture=tmp_path / "f.json", dialect="octave")
    pyport.assert_same(*given, fixture=tmp_path / "f.json")
    for options in ({"dialect": "matlab"}, {"nargout": 1}, {"seed": 1}):
        with pytest.raises(AssertionError, match="stale"):
            pyport.assert_same(*given, fixture=tmp_path / "f.json", **options)
