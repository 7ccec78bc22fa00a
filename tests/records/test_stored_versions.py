"""What earlier releases stored opens whole.

Commit dd614f4 wrote tests/stored/version_1, and eecc7b9 tests/stored/version_2.
"""

import pickle
import shutil

import numpy as np
import pytest
from conftest import ROOT, SETTINGS
from scipy import sparse

import pyport
from pyport.classics import cases
from pyport.estimators import BaggedStumpsClassifier, BoostedTreesClassifier

STORED = ROOT / "tests" / "stored" / "version_1"
SECOND = STORED.with_name("version_2")
OPTIONS = {"name": "ab", "flags": [True, False], "more": [{"a": 1}, {"a": "x"}]}
OPTIONS |= {"cell": ["a", 1j, np.int8(3)], "sparse": sparse.eye_array(2), "none": None}


def every_kind(x, options):
    parts = [{"part": x[0]}, {"part": [2j, sparse.csc_array([[0, 3.0]])]}]
    return parts, ["ab", "cd"], {1: "é", 2.5: options["flags"]}


@pytest.mark.parametrize("octave_or_none", ["live", "no_octave"])
def test_a_fixture_of_assert_same(request, octave_or_none):
    def check(port=every_kind, first=1.5):
        given = STORED / "every_kind.m", port, np.array([first, 2]), OPTIONS
        return pyport.assert_same(*given, seed=3, fixture=STORED / "every_kind.json")

    request.getfixturevalue(octave_or_none)
    assert (check().verdict, check().as_json()["dialect"]) == ("identical", "octave")
    with pytest.raises(AssertionError, match="different"):
        check(lambda x, options: every_kind(-x, options))
    with pytest.raises(AssertionError, match="stale: the inputs changed"):
        check(first=2.5)


@pytest.mark.parametrize(
    "routine, case",
    [
        ("tree_node_w", "3_splits"),
        ("bagging", "n7_b40_a9"),
        ("TranslateToC", "one_sample"),
        ("RealAdaBoost", "resumed_with_scores"),
    ],
)
@pytest.mark.parametrize("stored", [STORED, SECOND])
def test_a_folder_of_fixtures(command, routine, case, stored):
    words = "verify", routine, "--case", case, "--recorded", "--fixtures", stored / "fixtures"
    assert command(*words).code == 0


@pytest.mark.slow
def test_regen_finds_the_old_answers_right_and_rewrites_them(live, command, monkeypatch, tmp_path):
    fixed = cases.fixed
    monkeypatch.setattr(cases, "fixed", lambda r: fixed(r) if r == "tree_node_w" else [])
    folder = shutil.copytree(STORED / "fixtures", tmp_path / "fixtures")
    listed = command("regen", "--check", "--fixtures", folder).out
    assert "tree_node_w/" not in listed and "traces/Classify" not in listed
    assert command("regen", "--fixtures", folder).code == 0
    name = "tree_node_w/3_splits.json"
    assert (folder / name).read_bytes() == (ROOT / "fixtures" / name).read_bytes()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("stored", [STORED, SECOND])
def test_pickled_estimators(stored):
    X = np.array([[1, 5], [2, 1], [3, 4], [4, 2], [5, 6], [6, 3.0]])
    y = np.array([1, 1, -1, 1, -1, -1])
    fresh = BoostedTreesClassifier("gentle", 3, 2), BaggedStumpsClassifier(5, random_state=1)
    for old, new in zip(
        pickle.loads((stored / "estimators.pickle").read_bytes()), fresh, strict=True
    ):
        assert old.decision_function(X).tobytes() == new.fit(X, y).decision_function(X).tobytes()


def test_a_model_of_version_2():
    X, y = [[1, 2, 3, 4, 5, 6], [5, 1, 4, 2, 6, 3]], [1, 1, -1, 1, -1, -1]
    scores = pyport.GentleAdaBoost(pyport.tree_node_w(2), X, y, 3)[2]
    assert (pyport.Classify(*pyport.load_model(SECOND / "model.mat"), X) == scores).all()


@pytest.mark.parametrize("octave_or_none", ["live", "no_octave"])
@pytest.mark.slow
def test_noise_timings_prints_and_plots_of_version_2(request, octave_or_none):
    request.getfixturevalue(octave_or_none)

    def spread(first):
        def port(x):
            return np.r_[x.sum() / 7, x / 3 * 3 - x[::-1].mean()], [first, 0.5]

        given = SECOND / "spread.m", port, np.array([0.1, 0.2, 0.3])
        return pyport.assert_same(*given, fixture=SECOND / "spread.json")

    def report(ddof, power):
        def port():
            import matplotlib.figure

            x = np.array([2, 4, 9]) / 7
            print(x.std(ddof=ddof))
            matplotlib.figure.Figure().subplots().plot(x, x**power)
            return {"x": x, "total": x.sum()}

        return pyport.assert_same(SECOND / "report.m", port, fixture=SECOND / "report.json")

    assert (spread(2).verdict, report(1, 2).verdict) == ("close", "identical")
    with pytest.raises(AssertionError, match="took"):
        spread(3)
    for wrong in ((0, 2), (1, 3)):
        with pytest.raises(pyport.PyportError, match="which the port does not"):
            report(*wrong)


@pytest.mark.parametrize("origin", ["fixtures", "kit"])
def test_a_project_and_a_kit_of_version_2(
    live, command, rows, files, tmp_path, monkeypatch, origin
):
    shutil.copytree(SECOND / "project", tmp_path, dirs_exist_ok=True)
    files({"pyport.toml": SETTINGS})
    monkeypatch.chdir(tmp_path)
    if origin == "kit":
        assert command("regen", "--from", "kit").code == 0
    row = rows("--recorded", code=0)["centred"]
    assert (row["cases"], row["verdict"]) == (3, "close")
    assert (row["made"], row["checked"]) == (None, 3)
    assert (command("regen").code, rows(code=0)["centred"]["cases"]) == (0, 3)
    assert command("regen", "--check").code == 0
