"""Each version of a project's records and of a kit's results. The kits ran in Octave."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, SETTINGS
from scipy.io import loadmat, savemat


@pytest.fixture
def stored(tmp_path, monkeypatch, files):
    shutil.copytree(ROOT / "tests/stored/project_version_1", tmp_path, dirs_exist_ok=True)
    files({"pyport.toml": SETTINGS})
    monkeypatch.chdir(tmp_path)


def calls_in(rows):
    return {name: row["cases"] for name, row in rows.items()}


def test_records_open_whole(stored, no_octave, rows, files):
    assert calls_in(rows(code=0)) == {"area": 2, "spacing": 1, "clip": 2}
    files({"ports.py": Path("ports.py").read_text().replace("return 5.0", "return 6.0")})
    assert rows(code=1)["clip"]["verdict"] == "different"  # on the input that a search found


def as_on_windows(file):
    item = loadmat(file)["item"]
    folder = r"C:\Users\A B\kit\project"
    for key in {"start", "folder"} & set(item.dtype.names):
        item[key][0, 0] = folder
    if "failure" in item.dtype.names:
        names = item["failure"][0, 0]["files"][0, 0]
        for at, (name,) in np.ndenumerate(names):
            names[at] = folder + name.partition("/project")[2].replace("/", "\\")
    savemat(file, {"item": item})


@pytest.mark.parametrize("is_from_windows", [False, True])
def test_a_kits_results_open_whole(stored, no_octave, command, rows, is_from_windows):
    shutil.rmtree("fixtures")
    for file in Path("kit/results").glob("*/*.mat") if is_from_windows else ():
        as_on_windows(file)
    assert command("regen", "--from", "kit").code == 0
    found = rows(code=0)
    assert calls_in(found) == {"area": 2, "spacing": 1, "clip": 1}
    assert found["area"]["reference"].startswith("MATLAB kit in Octave 7.3")


def test_version_2_opens_whole(tmp_path, monkeypatch, files, no_octave, command, rows):
    shutil.copytree(ROOT / "tests/stored/project_version_2", tmp_path, dirs_exist_ok=True)
    files({"pyport.toml": SETTINGS + '[functions.halves]\nknown = "halves go to even"'})
    monkeypatch.chdir(tmp_path)
    found = rows(code=0)
    assert calls_in(found) == {"middle": 6, "halves": 1, "jitter": 2}
    assert (found["middle"]["checked"], found["halves"]["verdict"]) == (4, "known")
    files({"ports.py": Path("ports.py").read_text().replace("round(x)", "round(x) - 1")})
    assert rows(code=1)["halves"]["verdict"] == "different"

    shutil.rmtree("fixtures")
    assert command("regen", "--from", "kit").code == 0
    found = rows(code=2)  # the kit cannot ask for more outputs than its drivers do
    assert calls_in(found) == {"middle": 3, "halves": 1, "jitter": 2}
    assert (found["middle"]["made"], found["jitter"]["verdict"]) == (4, "identical")
