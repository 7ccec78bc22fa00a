import contextlib
import json
import subprocess
import sys
import time

import numpy as np
import pytest

import pyport
from pyport.errors import NoOctave

pytestmark = pytest.mark.usefixtures("live")
X = np.array([3.0, 9, 4])


def peak(x):
    top = x.max()
    return x / top, x.argmax()


def wrong_peak(x):
    top = x.min()
    return x / top, x.argmax()


@pytest.fixture
def m_file(tmp_path):
    (tmp_path / "peak.m").write_text(
        "function [y, at] = peak(x)\n[top, at] = max(x);\ny = scale(x, top);\nend"
    )
    (tmp_path / "scale.m").write_text("function y = scale(x, by)\ny = x / by;\nend")
    return tmp_path / "peak.m"


def test_a_right_port_passes(m_file):
    assert pyport.assert_same(m_file, peak, X, index=["at"]).verdict == "identical"


def test_a_port_that_changes_its_argument_fails_and_the_callers_is_spared(m_file):
    def in_place(x):
        np.divide(x, x.max(), out=x)
        return x, x.argmax()

    with pytest.raises(AssertionError, match=r"(?s)np.divide.*changes the caller's x"):
        pyport.assert_same(m_file, in_place, X, index=["at"])
    assert X.tolist() == [3, 9, 4]


def test_a_wrong_port_is_located_and_left_as_it_was(m_file):
    code = wrong_peak.__code__
    with pytest.raises(AssertionError, match=r"(?s)First difference: top.*peak.m:2.*top = x.min"):
        pyport.assert_same(m_file, wrong_peak, X, index=["at"])
    assert wrong_peak.__code__ is code


def test_classes_reach_octave(tmp_path):
    (tmp_path / "f.m").write_text(
        "function c = f(varargin)\nc = cellfun(@class, varargin, 'UniformOutput', 0);\nend"
    )
    given = [
        3,
        [1, 2],
        2**60,
        np.int8(1),
        np.ones(2, "f4"),
        True,
        "a",
        {"a": 1},
        [{"a": 1}] * 2,
        ["a"],
    ]
    classes = "double double int64 int8 single logical char struct struct cell"
    pyport.assert_same(tmp_path / "f.m", lambda *_: classes.split(), *given)


def test_an_endless_port_times_out(m_file):
    def endless(x):
        while True:
            pass

    with pytest.raises(pyport.PyportError, match="Python timed out"):
        pyport.assert_same(m_file, endless, X, timeout=0.2)


def test_a_fixture_replays_and_goes_stale(m_file, tmp_path, request):
    def check(port=peak, x=X, name="peak.json"):
        return pyport.assert_same(m_file, port, x, index=["at"], fixture=tmp_path / name)

    assert not check().recorded
    request.getfixturevalue("no_octave")
    assert check().recorded
    with pytest.raises(AssertionError, match="different"):
        check(wrong_peak)
    with pytest.raises(AssertionError, match="stale: the inputs changed"):
        check(x=X + 1)
    with pytest.raises(NoOctave):
        check(name="new.json")
    text = (tmp_path / "peak.json").read_text()
    for damaged in (text[:-20], text.replace("2.0", "3.0")):
        (tmp_path / "bad.json").write_text(damaged)
        with pytest.raises(AssertionError, match="damaged"):
            check(name="bad.json")
    (tmp_path / "scale.m").write_text("function y = scale(x, by)\ny = x;\nend")
    with pytest.raises(AssertionError, match=r"stale: scale.m changed.*--pyport-regen"):
        check()


def test_regen_records_octave_not_the_port_and_spares_other_files(m_file, tmp_path, monkeypatch):
    monkeypatch.setenv("PYPORT_REGEN", "1")
    with pytest.raises(AssertionError):
        pyport.assert_same(m_file, wrong_peak, X, fixture=tmp_path / "f.json")
    assert json.loads((tmp_path / "f.json").read_text())["outputs"]["y"]["rows"] == [
        [1 / 3, 1, 4 / 9]
    ]
    with pytest.raises(pyport.PyportError, match="not a pyport fixture"):
        pyport.assert_same(m_file, peak, X, fixture=tmp_path / "scale.m")


@pytest.mark.slow
def test_a_users_suite_under_xdist(tmp_path):
    (tmp_path / "test_user.py").write_text(
        "import pytest, pyport\n"
        "@pytest.mark.parametrize('n', range(6))\n"
        "def test(n): pyport.assert_same('f.m', lambda n: 2 * n, n, fixture=f'{n}.json')\n"
    )

    def run(formula, *options):
        (tmp_path / "f.m").write_text(f"function y = f(n)\ny = {formula};\nend")
        words = [sys.executable, "-m", "pytest", *options]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True).stdout

    assert "6 passed" in run("2 * n", "-n2")
    stale = run("n + n")
    assert "6 failed" in stale and "harness" not in stale
    assert "6 passed" in run("n + n", "--pyport-regen")


def test_a_port_that_swallows_the_first_alarm_is_still_stopped(live, tmp_path):
    def port():
        with contextlib.suppress(BaseException):
            time.sleep(60)
        time.sleep(60)
        return 1

    (tmp_path / "f.m").write_text("function y = f()\ny = 1;\nend\n")
    with pytest.raises(pyport.PyportError, match="timed out"):
        pyport.assert_same(tmp_path / "f.m", port, timeout=2)
