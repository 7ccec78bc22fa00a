"""The ports against a live Octave, beyond the fixed cases."""

import numpy as np
import pytest
from conftest import SYNTHETIC, save_in_octave
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import datasets as bundled
from strategies import problems

import pyport
from pyport.classics import cases
from pyport.classics.cases import Case
from pyport.classics.data import Dataset
from pyport.classics.drivers import tests_of as flattened
from pyport.classics.reference import Reference
from pyport.classics.verify import PORTS, verify
from pyport.errors import PyportError


@pytest.fixture(scope="module")
def reference(live):
    return Reference()


def assert_identical(some_cases, reference):
    outcome = verify([(PORTS[case.routine], case) for case in some_cases], reference)
    assert (outcome.failures, outcome.errors, outcome.not_run) == ([], [], [])
    return outcome


@pytest.mark.slow
@settings(max_examples=120)
@given(problems(), st.sampled_from(["do_learn_nu", "train", *cases.BOOSTERS]))
def test_any_small_problem(reference, problem, routine):
    assert_identical([Case(routine, "drawn", problem | {"rounds": 4})], reference)


@settings(max_examples=20)
@given(st.integers(0, 2**32 - 1), st.integers(2, 40), st.integers(1, 30), st.integers(2, 15))
def test_any_bagging(reference, seed, n, b, a):
    assert_identical([Case("bagging", "drawn", {"seed": seed, "n": n, "b": b, "a": a})], reference)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_real_data(reference, name):
    X, y = getattr(bundled, f"load_{name}")(return_X_y=True)
    data = Dataset(X.T.copy(), np.where(y % 2, 1.0, -1.0))
    routines = ["do_learn_nu", "train", *cases.BOOSTERS]
    assert_identical([c for r in routines for c in cases.on_dataset(r, data, 4, 3)], reference)


@pytest.mark.parametrize("routine", ["bagging", "train"])
@pytest.mark.slow
def test_our_m_gives_the_originals_values(listings, reference, routine):
    some = [*cases.fixed(routine), *(cases.random(routine, 4 * seed + 1) for seed in range(3))]
    some += [cases.random(routine, seed) for seed in range(16, 128, 3) if routine == "train"]
    # Each equals the listing's port, and so they equal each other.
    theirs = assert_identical(some, reference)
    ours = assert_identical(some, Reference(use_originals=False))
    assert f"{routine}.m (original)" in [row.m_file for row in theirs.rows]
    assert [row.m_file for row in ours.rows] == [f"{routine}.m (ours)"] * 2


def test_bagging_is_the_listing_run_by_hand(listings, octave):
    code = "rand('state', 42); randn('state', 42); source(listing);"
    answer, result = octave(code, listing=str(listings["bagging"])), pyport.bagging(42)
    for name in ("x", "y", "X0", "Y"):
        assert answer[name].tobytes() == getattr(result, name).tobytes()


def test_what_the_listing_does_without_its_early_returns(listings, octave):
    outcomes = {}
    for record in SYNTHETIC:
        given = {name: record[name] for name in ("labels", "weights", "max_split")}
        code = """node = tree_node_w(max_split); source(listing);
            leaves = cellfun(@get_dim_and_tr, nodes, 'UniformOutput', false);"""
        try:
            answer = octave(code, dataset=record["data"], listing=str(listings["train"]), **given)
            leaves = [leaf.ravel().tolist() for leaf in answer["leaves"].flat]
        except PyportError:
            outcomes[record["name"]] = "crashes"
            continue
        if leaves != record["train"]:
            assert leaves[::-1] == record["train"]
            outcomes[record["name"]] = "swaps"
    assert outcomes == {
        **dict.fromkeys(["one_class_1", "one_class_2", "constant_1", "constant_2"], "crashes"),
        **dict.fromkeys(["one_class_3", "constant_3"], "swaps"),
    }


def test_octave_classifies_with_a_saved_model(octave, tmp_path):
    record = SYNTHETIC[1]
    model = pyport.RealAdaBoost(pyport.tree_node_w(5), record["data"], record["labels"], 12)
    pyport.save_model(tmp_path / "m.mat", *model[:2])
    code = "load(file); scores = Classify(Learners, Weights, X);"
    answer = octave(code, file=str(tmp_path / "m.mat"), X=record["data"])
    assert answer["scores"].ravel().tolist() == record["RealAdaBoost"]["final_hyp"]
    save_in_octave(tmp_path / "again.mat", "load m.mat; save('-v6', file, 'Learners', 'Weights')")
    Learners, _ = pyport.load_model(tmp_path / "again.mat")
    assert [leaf.tolist() for leaf in flattened(Learners)] == record["RealAdaBoost"]["Learners"]
