"""One project with every kind of call, recorded once."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from conftest import contents
from toolbox_project import FILES, PORTS

from pyport.project.layout import Project
from pyport.project.pacing import QUIET
from pyport.project.recording import regenerate


def write(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def recorded(live, tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("toolbox"))
    assert not any(run.failures for run in regenerate(Project(folder), True, QUIET).runs)
    return folder


@pytest.fixture
def here(recorded, tmp_path, monkeypatch):
    """A copy in another place, as a colleague has it."""
    monkeypatch.chdir(shutil.copytree(recorded, tmp_path / "clone"))
    return tmp_path / "clone"


def test_right_ports_pass_without_octave(here, no_octave, rows):
    found = rows(code=0)
    others = {n: row["verdict"] for n, row in found.items() if row["verdict"] != "identical"}
    assert others == {"centred": "close", "report": "skipped", "unused": "uncalled"}
    assert len(found) == 29
    assert (found["clip"]["uncovered"], found["unused"]["uncovered"]) == ([9], [2])
    order = list(found)
    assert order.index("thirds") < order.index("hidden") < order.index("total")


MISTAKES = {
    "clip": ("        y = 0\n", "        y = 1\n"),  # a branch that one call in 300 takes
    "largest": ("x.argmax()", "x.argmax() + 1"),
    "noisy": ("rand(1, n) + randn(1, n)", "randn(1, n) + rand(1, n)"),
    "integrate": ("(k + 0.5)", "(k + 1)"),
    "solve": ('range(options["steps"])', 'range(options["steps"] - 1)'),
    "walk": ("step(x) + rand()", "rand() + step(x)"),
    "amplified": ("USES += 1", "USES = 1"),
    "counter": ("state[0] += 1", "state[0] = 1"),
    "positive": ("if x <= 0", "if x < -5"),
    "keep_numbers": ("np.atleast_2d(x)", "np.atleast_2d(x).T"),
    "summed": ('delimiter=",").sum()', 'delimiter=",").max()'),
    "scaled": ("by=2", "by=1"),
    "timed": ("x + 1,", "x,"),
    "remember": ("cache[key] = value", "cache = {key: value}"),
    "flipped": ("return x - y, x + y", "return x + y, x - y"),
    "Tally.add": ("self.count + n", "self.count - n"),
    "centred": ("+ 1e-17", "+ 1e-9"),
    "by_name": ("round(x / 3, 2)", "round(x / 3)"),
    "thirds": ("np.size(x) / 3", "np.size(x) / 4"),
}


def test_each_kind_of_mistake_is_caught(here, no_octave, rows):
    text = PORTS
    for right, wrong in MISTAKES.values():
        assert text.count(right) == 1
        text = text.replace(right, wrong)
    (here / "tools/core.py").write_text(text)
    found = rows(code=1)
    differing = {n: row["blamed_on"] for n, row in found.items() if row["verdict"] == "different"}
    assert differing == dict.fromkeys(MISTAKES) | {"hidden": "thirds", "total": "thirds"}


def test_octave_names_the_line_of_a_private_subfunction(here, rows):
    (here / "tools/core.py").write_text(PORTS.replace(*MISTAKES["thirds"]))
    first = rows("thirds", code=1)["thirds"]["first_difference"]
    assert (first["m_file"], first["m_line"], first["py_source"]) == (
        "hidden.m",
        5,
        "t = np.size(x) / 4",
    )


def test_records_hold_no_path_of_this_machine(recorded):
    texts = b"".join(contents(recorded / "fixtures").values())
    assert not re.search(rb"pyport-\w{8}/|" + re.escape(bytes(recorded.parent)), texts)


def test_recording_changes_none_of_the_users_files(recorded):
    kept = {str(p): d.decode() for p, d in contents(recorded).items() if p.parts[0] != "fixtures"}
    assert kept == FILES


@pytest.mark.slow
def test_another_clone_records_the_same_bytes(recorded, tmp_path):
    regenerate(Project(write(tmp_path / "a longer name")), True, QUIET)
    assert contents(tmp_path / "a longer name/fixtures") == contents(recorded / "fixtures")


def test_replay_needs_nothing_of_posix(here, no_octave):
    (here / "sitecustomize.py").write_text(
        "import os, select, signal, socket, sys\n"
        "del os.fork, os.killpg, os.setsid, os.mkfifo, socket.send_fds, socket.socketpair\n"
        "del signal.SIGALRM, signal.setitimer\n"
    )
    words = [sys.executable, "-m", "pyport", "verify", "--json"]
    ran = subprocess.run(words, env={"PYTHONPATH": str(here)}, capture_output=True, check=False)
    assert json.loads(ran.stdout)["verdict"] == "close", ran.stderr


@pytest.mark.slow
def test_pytest_collects_a_test_for_each_function(here, no_octave):
    (here / "tools/core.py").write_text(PORTS.replace(*MISTAKES["clip"]))

    def run(*words):
        words = [sys.executable, "-m", "pytest", "-q", *words]
        return subprocess.run(words, capture_output=True, text=True, check=False).stdout

    printed = run("-n2", "--junitxml=report.xml")
    assert "1 failed, 26 passed, 2 skipped" in printed
    assert "y: Octave 0, Python 1" in printed
    assert (here / "report.xml").read_text().count("<testcase ") == 29
    assert "1 passed, 28 deselected" in run("-k", "triangle")
