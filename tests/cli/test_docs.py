"""Every example in the README and the manual runs, and prints what the page says."""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import RECORDS, ROOT

from pyport import matlab

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# .ci/run is what runs run.py, test_verify.py runs `regen --check`, and benchmarks are not tests.
NOT_HERE = ("python3 run.py ", "pyport regen --check", "python benchmarks/", "pip install ")


TUTORIAL = ROOT / "docs/tutorial.md"


def blocks_of(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.M | re.S)


def is_shown(shown, printed):
    """A page may leave lines out, and writes … for what varies."""
    lines = [".*".join(re.escape(part) for part in re.split(" ?… ?", line)) for line in shown]
    return re.search("(?s:.*?)".join(lines), printed)


def examples():
    for page in (page for page in PAGES if page != TUTORIAL):
        for kind, text in (block for block in blocks_of(page) if "$ cd " not in block[1]):
            if kind == "python":
                marks = [pytest.mark.slow] if page.name == "estimators.md" else []
                yield pytest.param([text], [], id=f"{page.name}: python", marks=marks)
            separator = {"console": r"^\$ ", "sh": r"^(?=.)"}.get(kind)
            for example in re.split(separator, text, flags=re.M)[1:] if separator else []:
                line, *shown = example.splitlines()
                if not line.startswith(NOT_HERE):
                    marks = (
                        [pytest.mark.slow]
                        if line.startswith(("pyport regen", "pyport study"))
                        else []
                    )
                    name = f"{page.name}: {line}"
                    yield pytest.param(shlex.split(line), shown, id=name, marks=marks)


@pytest.mark.parametrize("words, shown", list(examples()))
def test_example(live, command, request, tmp_path, monkeypatch, words, shown):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(RECORDS, tmp_path / "tests/records")
    monkeypatch.chdir(tmp_path)
    if words[0] != "pyport":
        (tmp_path / "example.py").write_text(words[0])
        program = ["-m", *words] if words[0] == "pytest" else ["example.py"]
        subprocess.run([sys.executable, *program], check=True)
        return
    if words[1] == "originals":
        for path in request.getfixturevalue("listings").values():
            shutil.copy(path, tmp_path)
        request.getfixturevalue("no_originals")
    ran = command(*words[1:])
    assert ran.code == (words[1] == "check" and "first_try.py" in words[3]), ran.err
    assert is_shown(shown, ran.out), ran.out


@pytest.mark.parametrize("page", [PAGES[0], pytest.param(TUTORIAL, marks=pytest.mark.slow)])
def test_a_project_step_by_step(live, command, tmp_path, monkeypatch, page):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for kind, text in blocks_of(page) if page == TUTORIAL else blocks_of(page)[:1]:
        if kind == "toml":
            Path("pyport.toml").write_text(Path("pyport.toml").read_text() + text)
        elif kind == "diff":
            name, old, new = (line[1:] for line in text.removeprefix("---").splitlines())
            Path(name).write_text(Path(name).read_text().replace(old, new))
        for example in re.split(r"^\$ ", text, flags=re.M)[1:]:
            line, *shown = example.splitlines()
            program, *words = shlex.split(line)
            if program == "cd":
                monkeypatch.chdir(*words)
            elif program == "pytest":
                assert is_shown(
                    shown, subprocess.check_output([sys.executable, "-m", program], text=True)
                )
            else:
                assert is_shown(shown, printed := command(*words).out), printed
    assert Path("fixtures/manifest.json").exists()


def test_the_committed_example_fixture_replays(no_octave):
    words = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", ROOT / "examples"]
    subprocess.run(words, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text()):
        assert (target := page.parent / link).exists()
        assert (
            not anchor
            or f"# {anchor.replace('-', ' ')}\n" in target.read_text().lower().replace(".", "")
        )


def test_the_page_of_differences_is_that_of_the_table():
    writer = runpy.run_path(str(ROOT / "docs/write_differences.py"))
    assert writer["PAGE"].read_text("utf-8") == writer["page"]()


def test_the_page_of_functions_is_current_and_has_every_name():
    writer = runpy.run_path(str(ROOT / "docs/write_functions.py"))
    page = writer["page"]()
    described = re.findall(r"^\| `(\w+)` \| [^ |]", page.partition(writer["TRAPS"])[0], re.M)
    assert sorted(described) == sorted(matlab.__all__)
    assert writer["PAGE"].read_text("utf-8") == page
