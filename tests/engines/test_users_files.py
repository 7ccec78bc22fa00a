"""A program sees the files that it would see by hand, and cannot change one of them."""

from pathlib import Path

import numpy as np
import pytest
from conftest import contents
from scipy.io import savemat

import pyport
from pyport.engines import large_files, working_copy

pytestmark = pytest.mark.usefixtures("live")
PY = "import glob, os, shutil, subprocess\nfrom pathlib import Path\nimport numpy as np\n"
PROJECT = {"data/a.csv": "1\n", "data/deep/b.csv": "2\n", "src/old.txt": "3\n", "src/out/.keep": ""}


@pytest.fixture
def project(files, command, tmp_path, monkeypatch):
    """Check two programs in src/, and see that nothing of the user's has changed."""
    monkeypatch.setattr(large_files, "user_cache_path", lambda _: tmp_path / "cache" / "pyport")

    def check(m, py, *options):
        files({f"p/{name}": text for name, text in PROJECT.items()})
        files({"p/src/f.m": m, "p/src/f.py": PY + py})
        before, source = contents(tmp_path / "p"), tmp_path / "p" / "src"
        ran = command("check", source / "f.m", source / "f.py", "--json", *options)
        assert contents(tmp_path / "p") == before
        return ran

    return check


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize(
    "m, py",
    [
        ("dlmwrite('../data/a.csv', 7)", "np.savetxt('../data/a.csv', [7])"),
        (
            "load old.txt; f = fopen('old.txt', 'a'); fprintf(f, '4'); fclose(f)",
            "open('old.txt').read()\nopen('old.txt', 'a').write('4')",
        ),
        (
            "cd(fileparts(mfilename('fullpath'))); dlmwrite('out/new.txt', 1)",
            "(Path(__file__).resolve().parent / 'out/new.txt').write_text('1')",
        ),
        ("delete('../data/*.csv')", "os.remove('../data/a.csv')"),
        ("rmdir('../data', 's')", "shutil.rmtree('../data')"),
        ("movefile('../data', 'moved')", "os.rename('../data', 'moved')"),
        ("copyfile('../data/a.csv', 'old.txt')", "shutil.copy('../data/a.csv', 'old.txt')"),
        ("system('echo 5 >> ../data/a.csv');", "subprocess.run('echo 5 >>../data/a.csv', shell=1)"),
    ],
)
def test_writes_are_compared_and_never_reach_the_user(project, monkeypatch, m, py, is_large):
    monkeypatch.setattr(working_copy, "MOST_COPIED", -5000 if is_large else 2**20)
    ran = project(f"{m};", py)
    assert (ran.code, bool(ran.json["compared"])) == (0, True), ran.out
    assert project(f"{m};", "pass").code == 1


@pytest.mark.parametrize(
    "m, py, total",
    [
        ("csvread(fullfile('..', 'data', ['a', '.csv']))", "np.loadtxt('../data/' + 'a.csv')", 1),
        ("numel(dir('../data/*/*.csv'))", "len(glob.glob('../data/*/*.csv'))", 1),
        ("numel(dir('../data')) - 2", "len(os.listdir('../data'))", 2),
        ("isfolder('out') + exist('old.txt', 'file')", "Path('out').is_dir() + 2", 3),
        ("dir('old.txt')(1).bytes", "os.path.getsize('old' + '.txt')", 2),
        ("importdata('../data/deep/b.csv')", "int(next(Path('..').rglob('b.csv')).read_text())", 2),
        (
            "str2double(nthargout(2, @system, 'cat old.txt'))",
            "int(os.popen('cat old.*').read())",
            3,
        ),
    ],
)
def test_each_side_finds_the_files(project, m, py, total):
    """Against a constant too, since two sides that find nothing would agree."""
    assert project(f"y = {m};", f"y = {total}").code == 0
    assert project(f"y = {total};", f"y = {py}").code == 0


def test_neither_side_sees_the_others_writes(project):
    m = "y = exist('mark', 'file'); dlmwrite('mark', 1);"
    py = "y = 2 * os.path.exists('mark')\nopen('mark', 'w').write('1')"
    assert [project(m, py).code for _ in range(2)] == [0, 0]


def test_a_path_in_a_result_is_the_users(project, tmp_path):
    py = f"y = {str((tmp_path / 'p/src').resolve())!r}\nassert os.getcwd() != y"
    assert project("y = fullfile(pwd);", py).code == 0


def test_images_sounds_and_databases(project, files, tmp_path):
    m = "imwrite(uint8(magic(4)), 'out/m.png'); y = sum(imread('out/m.png')(:));"
    py = "from PIL import Image\nimport sqlite3\nsqlite3.connect('old.txt').close()\ny = 136\n"
    py += "a = np.array([[16, 2, 3, 13], [5, 11, 10, 8], [9, 7, 6, 12], [4, 14, 15, {}]], 'u1')\n"
    py += "Image.fromarray(a).save('out/m.png')"
    assert [project(m, py.format(last)).code for last in (1, 2)] == [0, 1]
    from scipy.io import wavfile

    wavfile.write(tmp_path / "p/data/tone.wav", 8000, np.array([16384, -16384], "i2"))
    assert project("y = audioread('../data/tone.wav');", "y = [0.5, -0.5]").code == 0


def test_a_large_file_is_copied_once_and_an_unread_one_never(project, tmp_path, monkeypatch):
    (folder := tmp_path / "p/data").mkdir(parents=True)
    savemat(folder / "big.mat", {"x": np.ones(3_000_000)})
    (folder / "unread.bin").write_bytes(bytes(20_000_000))
    m = "listed = numel(dir('../data/*.*')); load('../data/big.mat'); y = sum(x) + listed;"
    py = "from scipy.io import loadmat\ny = loadmat('../data/big.mat')['x'].sum() + 3"
    kept = []
    for _ in range(2):
        assert project(m, py).code == 0
        found = (path.stat() for path in (tmp_path / "cache").rglob("*") if path.is_file())
        kept.append([(status.st_ino, status.st_ctime_ns) for status in found])
    assert len(kept[0]) == 1 and kept[0] == kept[1]
    savemat(folder / "big.mat", {"x": np.zeros(3_000_000)})
    assert project(m, "y = 3").code == 0


def test_a_change_between_two_warm_calls_is_seen(files, tmp_path):
    for number in range(1, 5):
        files({"f.m": f"function y = f()\ny = g() + load('x.txt') + {number // 3};\nend"})
        files({"g.m": f"function y = g()\ny = {number // 2};\nend", "x.txt": str(number)})
        total = number + number // 2 + number // 3
        pyport.assert_same(tmp_path / "f.m", lambda: total)  # noqa: B023


TOTAL = """function y = total(folder)
y = 0;
for file = dir(fullfile(folder, '*.csv'))'
    y = y + csvread(fullfile(folder, file.name));
end
dlmwrite(fullfile(folder, 'total.txt'), y);
end"""


def total(folder, sign=1):
    y = sum(sign * np.loadtxt(path) for path in Path(folder).glob("*.csv"))
    (Path(folder) / "total.txt").write_text(str(y))
    return y


@pytest.mark.parametrize("place", ["data", "matlab/data"])
def test_a_relative_folder_given_to_assert_same(files, tmp_path, monkeypatch, place):
    files({"matlab/total.m": TOTAL, f"{place}/a.csv": "1", f"{place}/b.csv": "2"})
    monkeypatch.chdir(tmp_path)
    before = contents(tmp_path)
    pyport.assert_same("matlab/total.m", total, "data")
    with pytest.raises(AssertionError, match="Octave 3, Python -3"):
        pyport.assert_same("matlab/total.m", total, Path("data"), kwargs={"sign": -1})
    assert contents(tmp_path) == before and Path.cwd() == tmp_path


def test_an_imported_port_that_writes_beside_itself(files, tmp_path, monkeypatch):
    port = "from pathlib import Path\nHERE = Path(__file__).parent\n"
    port += "def f():\n    (HERE / 'y.txt').write_text((HERE / 'x.txt').read_text())"
    files({"beside.py": port, "x.txt": "5", "y.txt": "mine"})
    files({"f.m": "function f()\ncopyfile('x.txt', 'y.txt');\nend"})
    monkeypatch.syspath_prepend(tmp_path)
    import beside

    assert pyport.assert_same(tmp_path / "f.m", beside.f).compared == ["y.txt"]
    assert (tmp_path / "y.txt").read_text() == "mine" and tmp_path == beside.HERE


def test_an_edit_that_is_tried_has_no_effect_outside(pair, tmp_path):
    """Mutations run code that the user did not write."""
    (victim := tmp_path / "victim").touch()
    py = f"import os\nn = 3\nif n > 3:\n    os.remove({str(victim)!r})\ny = n + 0.5"
    assert pair("n = 4;\ny = n + 0.5;", py).code == 1
    assert victim.exists()


def test_a_linked_folder_is_read_but_not_written(project, tmp_path):
    (tmp_path / "p/src").mkdir(parents=True)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/x.txt").write_text("4")
    (tmp_path / "p/src/link").symlink_to(tmp_path / "elsewhere")
    m = "y = load('link/x.txt'); dlmwrite('link/x.txt', 0);"
    assert project(m, "y = np.loadtxt('link/x.txt')\nnp.savetxt('link/x.txt', [0])").code == 0
    assert (tmp_path / "elsewhere/x.txt").read_text() == "4"


@pytest.mark.parametrize(
    "m, py",
    [
        ("id = fopen('REAL', 'w'); fprintf(id, 'new'); fclose(id);", ""),
        ("try, x = 1; save('-text', 'REAL', 'x'); end; clear x", ""),
        ("delete('REAL');", ""),
        ("copyfile('f.m', 'REAL');", ""),
        ("mkdir('REAL.d');", ""),
        ("", "open('REAL', 'w').write('new')"),
        ("", "try: open('REAL', 'a').write('new')\nexcept OSError: pass"),
        ("", "import os; os.remove('REAL')"),
        ("", "import os; os.system('echo new > REAL')"),
        ("", "import shutil; shutil.copy(__file__, 'REAL')"),
    ],
)
def test_a_write_through_an_absolute_path_is_stopped(pair, files, tmp_path, m, py):
    files({"results/out.txt": "mine"})
    real = str(tmp_path / "results/out.txt")
    ran = pair(f"{m}\ny = 1;".replace("REAL", real), f"{py}\ny = 2".replace("REAL", real))
    assert (ran.code, "was stopped before it could write" in ran.err) == (2, True)
    assert [(p.name, p.read_text()) for p in (tmp_path / "results").iterdir()] == [
        ("out.txt", "mine")
    ]


def test_temporary_files_may_be_written_and_real_ones_read(pair, files, tmp_path):
    files({"x.txt": "7"})
    m = f"name = tempname(); id = fopen(name, 'w'); fclose(id); y = load('{tmp_path}/x.txt');"
    py = f"import tempfile\ntempfile.NamedTemporaryFile()\ny = int(open('{tmp_path}/x.txt').read())"
    assert pair(m, py).code == 0


@pytest.mark.parametrize(
    "going", ["cd('LIB')", "addpath('LIB')", "addpath(genpath('LIB'), '-end')"]
)
def test_code_at_an_absolute_path_is_read_as_matlab_too(pair, files, tmp_path, going):
    files({"lib/taper.m": "function w = taper()\nw = hanning(3);\nend\n"})
    m = going.replace("LIB", str(tmp_path / "lib")) + "; y = taper();"
    assert [pair(m, f"y = {y}").code for y in ("[0.5, 1, 0.5]", "[0, 1, 0]")] == [0, 1]


@pytest.mark.parametrize(
    "call", ["exist(5)", "unlink(5)", "unlink('a', 'b')", "file_in_path(1, 2)"]
)
def test_a_file_builtin_that_is_given_no_name_fails_in_the_program(octave, call):
    assert octave(f"y = 1; try, {call}; catch, y = 2; end")["y"] == 2
