"""The ports against what the real toolbox gave under Octave."""

import io

import numpy as np
import pytest
from conftest import RECORDS, SYNTHETIC
from toolbox_records import assert_bits, assert_boosted, ionosphere

import pyport
from pyport.classics.cases import BOOSTERS
from pyport.classics.drivers import tests_of as flattened

records = pytest.mark.parametrize("record", SYNTHETIC, ids=lambda record: record["name"])


def boost(booster, record):
    node = pyport.tree_node_w(record["max_split"])
    return getattr(pyport, booster)(node, record["data"], record["labels"], record["rounds"])


def test_there_are_thirty():
    assert len(SYNTHETIC) == 30


@records
def test_trees(record):
    given = (
        pyport.tree_node_w(record["max_split"]),
        *map(record.get, ["data", "labels", "weights"]),
    )
    left, right, split_error = pyport.do_learn_nu(*given)
    assert_bits([*flattened([left, right]), split_error], record["do_learn_nu"].values())
    assert_bits(flattened(pyport.train(*given)), record["train"])


@records
@pytest.mark.parametrize("booster", BOOSTERS)
def test_boosters(record, booster):
    assert_boosted(boost(booster, record), record[booster])


@pytest.mark.parametrize("booster, wrong", list(zip(BOOSTERS, [11, 16, 12], strict=True)))
def test_ionosphere(booster, wrong):
    record, X, labels = ionosphere()
    model = boost(booster, record)
    assert_boosted(model, record[booster])
    assert (np.sign(pyport.Classify(*model[:2], X)) != labels).sum() == wrong


def test_six_decimals_are_the_toolboxs_bytes():
    file = io.BytesIO()
    pyport.TranslateToC(*boost("RealAdaBoost", SYNTHETIC[0])[:2], file, six_decimals=True)
    assert file.getvalue() == (RECORDS / "noisy_1_real.txt").read_bytes()


@pytest.mark.slow
def test_our_m_files_give_every_record(octave):
    for record in SYNTHETIC:
        given = {
            name: record[name] for name in ("data", "labels", "weights", "max_split", "rounds")
        }
        answer = octave(
            """flat = @(nodes) cellfun(@get_dim_and_tr, nodes, 'UniformOutput', false);
            node = tree_node_w(max_split);
            tree = flat(train(node, data, labels, weights));
            for i = 1:3
                [L, W, F] = feval(boosters{i}, node, data, labels, rounds);
                models{i} = [flat(L), {W, F}];
            end""",
            boosters=list(BOOSTERS),
            **given,
        )
        assert_bits(answer["tree"].flat, record["train"])
        for model, booster in zip(answer["models"].flat, BOOSTERS, strict=True):
            leaves, votes, scores = record[booster].values()
            assert_bits(model.flat, [*leaves, votes, scores])
