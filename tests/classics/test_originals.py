import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest
from conftest import ROOT, outside

from pyport.classics import originals, places


@pytest.mark.parametrize("pattern", ["originals/{}.m", "originals/articles/{}.txt"])
@pytest.mark.parametrize("resave", [bytes, lambda b: b"\xef\xbb\xbf" + b.replace(b"\n", b"\r\n")])
def test_installed_byte_for_byte(command, no_originals, tmp_path, pattern, resave):
    for name in originals.SHA256:
        (tmp_path / name).write_bytes(resave(outside(pattern.format(name)).read_bytes()))
    assert command("originals").out.count("absent\n") == 2
    assert command("originals", tmp_path / "bagging", tmp_path / "train").out.count("present") == 2
    for name, path in originals.present().items():
        assert path.read_bytes() == outside(f"originals/{name}.m").read_bytes()


def test_an_edited_file_is_refused_and_nothing_is_installed(
    listings, command, no_originals, tmp_path
):
    (tmp_path / "t.m").write_bytes(listings["train"].read_bytes().replace(b"2", b"3", 1))
    ran = command("originals", listings["bagging"], tmp_path / "t.m")
    assert (ran.code, "edited" in ran.err, originals.present()) == (2, True, {})


def test_an_edit_after_installing_is_noticed(command, no_originals):
    places.ORIGINALS.mkdir()
    shutil.copy(places.OUR_M / "train.m", places.ORIGINALS)
    assert "has been edited" in command("originals").err


def squeezed(text):
    return text.translate(None, b" \t\r\n;")


def quoting(files, listings):
    """The files that hold a line of the originals, in any layout, in code or in a comment."""
    lines = [line for path in listings.values() for line in path.read_bytes().splitlines()]
    statements = {squeezed(line.partition(b"%")[0]) for line in lines}
    # Anyone's program has such short ones as `end` and `n = 50`.
    telling = [statement for statement in statements if len(statement) > 12]
    texts = {name: squeezed(data) for name, data in files.items()}
    return [name for name, text in texts.items() if any(line in text for line in telling)]


def test_a_copied_line_is_found_however_it_is_dressed(listings):
    line = listings["train"].read_bytes().splitlines()[0]
    files = {
        "port.py": b"    " + line.rstrip(b";") + b"  # m:1\n",
        "page.md": b"It starts with `" + line.replace(b" ", b"") + b"`.",
        "half.txt": line[: len(line) // 2],
    }
    assert quoting(files, listings) == ["port.py", "page.md"]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a clone")
def test_the_repository_holds_none_of_their_lines(listings):
    names = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")
    files = {name: (ROOT / name).read_bytes() for name in names if (ROOT / name).is_file()}
    assert "pyport/classics/ports/train_listing.py" in files
    assert quoting(files, listings) == []


@pytest.mark.slow
def test_no_package_holds_their_lines(listings, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "-sw", "-o", tmp_path, ROOT], check=True)
    with (
        zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel,
        tarfile.open(*tmp_path.glob("*.gz")) as sdist,
    ):
        files = {name: wheel.read(name) for name in wheel.namelist()}
        files |= {member.name: sdist.extractfile(member).read() for member in sdist}
    assert {"pyport/matlab_reference/train.m", "pyport/fixtures/manifest.json"} <= files.keys()
    assert quoting(files, listings) == []
