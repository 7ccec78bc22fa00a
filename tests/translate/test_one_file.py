"""pyport port f.m"""

import shutil

import numpy as np
import pytest
from conftest import save_in_octave
from scipy.io import savemat

from pyport.classics.places import OUR_M


@pytest.fixture
def port(live, command, files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(texts, *options, **inputs):
        files(texts)
        savemat("in.mat", inputs)
        return command(
            "port", next(iter(texts)), *(["--inputs", "in.mat"] if inputs else []), *options
        )

    return run


def test_check_takes_the_draft_as_it_stands(port, command, tmp_path):
    texts = {
        "peak.m": "function [top, at] = peak(x)\n[top, at] = max(doubled(x));\nend",
        "doubled.m": "function y = doubled(x)\ny = 2 * x;\nend",
    }
    assert port(texts, x=np.array([[1.0, 7, 3]])).code == 0
    assert 'ZERO_BASED = ["at"]' in (tmp_path / "peak.py").read_text()
    assert command("check", "peak.m", "peak.py", "--inputs", "in.mat").code == 0


def test_a_whole_default_does_not_make_a_parameter_an_integer(port, command):
    source = "function y = shifted(x, k)\nif nargin < 2, k = 1; end\ny = x + floor(k);\nend"
    assert port({"shifted.m": source}, "--no-search", x=2.0).code == 0
    savemat("both.mat", {"x": 2.0, "k": 1.5})
    assert command("check", "shifted.m", "shifted.py", "--inputs", "both.mat").code == 0


def test_a_script_with_a_data_file_and_a_local_function(port, tmp_path):
    savemat(tmp_path / "data.mat", {"v": np.array([[2.0], [5], [4]])})
    script = "load data\nfor k = 1:numel(v)\n    w(k) = half(v(k));\nend\ntotal = sum(w)\nfunction y = half(x)\ny = x / 2;\nend\n"
    ran = port({"sums.m": script})
    assert ran.code == 0, ran.out


def test_the_users_text_stays_text(port, tmp_path):
    help_text = '% Ends in """ and \\\n% raise SystemExit\\N{x}\n'
    body = "y = [sprintf('{%s} \"%d\"\\n', s, numel(s)), '\\', '''); import os #']; % \f é\n"
    assert (
        port({"f.m": f"function y = f(s)\n{help_text}{body}end"}, "--no-search", s="ab").code == 0
    )


def test_without_inputs_it_is_drafted_but_unverified(port, tmp_path):
    ran = port({"f.m": "function y = f(x)\ny = x + 1;\nend"})
    assert (ran.code, "--inputs" in ran.out) == (2, True)
    assert "# Unverified" in (tmp_path / "f.py").read_text()


def test_a_persons_file_is_kept_even_with_force(port, tmp_path):
    ran = port({"f.m": "y = 1", "f.py": "y = 2\n"}, "--force")
    assert (ran.code, (tmp_path / "f.py").read_text()) == (2, "y = 2\n")


SAVE = "save('-v7', file);"
TRAINING = "X = randn(3, 30); dataset = X; labels = sign(X(1, :) + randn(1, 30)); weights = rand(1, 30); node = tree_node_w(4); rounds = 3;"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bagging", "RealAdaBoost"])
def test_our_own_programs_need_no_edit(live, command, tmp_path, name):
    shutil.copytree(OUR_M, tmp_path / "m", ignore=shutil.ignore_patterns("original"))
    save_in_octave(
        tmp_path / "in.mat",
        f"{TRAINING} point_count = 20; stump_count = 9; grid_size = 6; {SAVE}",
        OUR_M,
    )
    ran = command("port", tmp_path / f"m/{name}.m", "--inputs", tmp_path / "in.mat")
    assert ran.code == 0, ran.out


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bagging", "train"])
def test_the_originals_need_no_edit(live, listings, command, tmp_path, name):
    shutil.copytree(OUR_M, tmp_path / "m", ignore=shutil.ignore_patterns("original"))
    shutil.copy(listings[name], tmp_path / "m/listing.m")
    save_in_octave(tmp_path / "in.mat", f"{TRAINING} clear X rounds; {SAVE}", OUR_M)
    inputs = ["--inputs", tmp_path / "in.mat"] if name == "train" else []
    ran = command("port", tmp_path / "m/listing.m", *inputs)
    assert ran.code == 0, ran.out
    assert command("check", tmp_path / "m/listing.m", tmp_path / "m/listing.py", *inputs).code == 0
