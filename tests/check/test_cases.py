"""Small pairs, each of one kind of trouble, with the exit codes that are right for each port."""

import json
import shutil

import pytest
from conftest import ROOT, contents

CASES = ROOT / "tests" / "cases"


def cases():
    for path in sorted(CASES.glob("*/*/case.json")):
        name = path.parent.relative_to(CASES)
        marks = [] if name.parts[0] == "proof" else [pytest.mark.slow]
        yield pytest.param(path, id=str(name), marks=marks)


@pytest.mark.parametrize("path", list(cases()))
def test_case(live, command, request, tmp_path, monkeypatch, path):
    case = json.loads(path.read_text())
    if path.parent.name == "filtfilt_pad":
        request.getfixturevalue("packages")
    monkeypatch.chdir(folder := shutil.copytree(path.parent, tmp_path / "case"))
    if (folder / "pyport.toml").exists():
        for port, codes in case["exit"].items():
            shutil.copy(port, "port.py")
            command("regen")
            assert command("verify").code in codes
        return
    before = contents(folder)
    if big := case.get("big_file"):
        with (folder / big).open("wb") as file:
            file.truncate(300 * 2**20)
    for port, codes in case["exit"].items():
        ran = command(case.get("command", "check"), case["m"], port, *case["args"], "--json")
        assert ran.code in codes, ran.out
        if line := case.get("py_line", {}).get(port):
            assert ran.json["first_difference"]["py_line"] == line
    if big:
        assert (folder / big).stat().st_size == 300 * 2**20
        (folder / big).unlink()
    assert contents(folder) == before
