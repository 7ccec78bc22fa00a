import shutil

import pytest
from conftest import ROOT, SETTINGS

from pyport.project.layout import Project


@pytest.mark.parametrize(
    "text, message",
    [
        (SETTINGS.replace("drivers", "driver"), "no key `driver`. Did you mean `drivers`?"),
        (SETTINGS + "[functions.f]\nindices = []", "in [functions.f]. Did you mean `index`?"),
        (SETTINGS + "[functions.f]\nseed = 1", "belongs above the first [functions] table"),
        (SETTINGS + "[function.f]\nskip = 'a'", "Did you mean `functions`?"),
        (SETTINGS + "[functions.ff]\nskip = 'a'", "no function `ff`. Did you mean `f`?"),
        (SETTINGS + "[functions.f]\nskip = true", "takes a reason"),
        (SETTINGS + "[functions.f]\nrtol = '1e-3'", "`rtol` in [functions.f] must be a number"),
        (SETTINGS + "[functions.f]\nindex = 'a(0)'", "count from 1"),
        (SETTINGS + "[functions.f]\nknown = true", "takes a reason"),
        (SETTINGS + "[functions.f]\nrenamed = 'a'", "`renamed` in [functions.f] must be a table"),
        (
            SETTINGS + "[functions.f]\nrenamed.x = 1",
            "`x` of `renamed` in [functions.f] must be text",
        ),
        (SETTINGS + "[functions.f]\noption_words.deg = 1", "`deg` of `option_words`"),
        (SETTINGS + "[functions.f]\nstack_axis = 7", "must be 0, 1 or 2"),
        (SETTINGS + "[functions.f]\nargument_order = ['x', 'x']", "names x twice"),
        (SETTINGS + "[classes.A]\nto_pyton = 'a:b'", "Did you mean `to_python`?"),
        (SETTINGS + "min_coverage = 900", "from 0 to 100"),
        (SETTINGS + "dialect = 'scilab'", "'matlab' or 'octave'"),
        (SETTINGS.replace('["m"]', '["n"]'), "`n` in `matlab` is not a folder"),
        (SETTINGS.replace("demo.m", "m/*.m"), "matches no script"),
        (SETTINGS.replace('"m"', '"m\\q"'), "Write / in paths"),
        ("", "`matlab` is missing"),
    ],
)
def test_a_mistake_is_named(files, command, tmp_path, text, message):
    files({"pyport.toml": text, "demo.m": "f(1);", "m/f.m": "function f(x)\nend\n"})
    ran = command("kit", tmp_path / "kit", "--project", tmp_path)
    assert ran.code == 2
    assert message in ran.err and "pyport.toml" in ran.err


def test_settings_saved_by_notepad(files, tmp_path):
    saved = b"\xef\xbb\xbf" + SETTINGS.replace("\n", "\r\n").encode()
    files({"pyport.toml": saved, "demo.m": "f(1);", "m/f.m": "function f(x)\nend\n"})
    assert list(Project(tmp_path).functions) == ["f"]


def test_init_writes_the_three_lines(command, tmp_path):
    folder = shutil.copytree(ROOT / "examples/sigkit", tmp_path / "p")
    assert command("init", folder).code == 0
    written = 'matlab = ["matlab"]\npython = "sigkit"\ndrivers = ["matlab/demo/*.m"]\n'
    assert (folder / "pyport.toml").read_text() == written
    assert "is there already" in command("init", folder).err


def test_init_in_a_flat_folder(command, files, tmp_path):
    files(
        {
            "area.m": "function y = area(r)\nconstants; y = PI * r ^ 2;\nend\n",
            "constants.m": "PI = pi;",
            "run_all.m": "function run_all\narea(2);\nend\n",
            "src/shapes/__init__.py": "def area(r): ...",
            "tests/test_area.py": "def test_area(): ...",
            ".venv/lib/x.m": "function x\nend",
        }
    )
    command("init", tmp_path)
    project = Project(tmp_path)
    assert (project.settings.python, project.settings.drivers) == ("shapes", ["run_all.m"])
    assert list(project.functions) == ["area"]


def test_init_takes_a_demo_whose_arguments_are_optional(command, files, tmp_path):
    files(
        {
            "area.m": "function y = area(r)\ny = pi * r ^ 2;\nend\n",
            "build.m": "function build\nmex area.c\narea(1);\nend\n",
            "area_test.m": "function area_test(r, k)\nif nargin < 2, k = 2; end\narea(r);\nend\n",
            "show_demo.m": "function show_demo(r)\nif nargin < 1, r = 2; end\narea(r);\nend\n",
        }
    )
    command("init", tmp_path)
    assert Project(tmp_path).settings.drivers == ["show_demo.m"]


def test_ports_may_drop_the_prefix_of_a_toolbox(live, command, files, rows, tmp_path, monkeypatch):
    factors = {"tb_twice": 2, "tb_thrice": 3, "tb_kept": 4, "tb_half": 5, "half": 0.5}
    files({f"m/{n}.m": f"function y = {n}(x)\ny = {k} * x;\nend\n" for n, k in factors.items()})
    ports = {"twice": 2, "thrice": 3, "tb_kept": 4, "kept": -1, "half": 0.5}
    files({"box.py": "".join(f"def {n}(x): return {k} * x\n" for n, k in ports.items())})
    files({"demo.m": "".join(f"{name}(3);\n" for name in factors)})
    monkeypatch.chdir(tmp_path)
    assert 'prefix = "tb_"' in command("init").out
    command("regen")
    verdicts = {name: row["verdict"] for name, row in rows().items()}
    assert verdicts == dict.fromkeys(factors, "identical") | {"tb_half": "unported"}
