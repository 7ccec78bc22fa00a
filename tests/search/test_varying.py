from pathlib import Path
from random import Random

import numpy as np
import pytest
from scipy import sparse

from pyport.search.domain import Domain, Guide, Limits, Narrowing
from pyport.search.shrinking import complexity, simpler
from pyport.search.varying import Varier
from pyport.syntax.m_source import MSource
from pyport.values import wire
from pyport.values.literals import in_matlab, in_python
from pyport.values.model import cell, structs
from pyport.values.python import to_python

KNOWN = {
    "row": np.array([[0.5, 1.5, 2.5, 3.5, 4.5]]),
    "column": np.ones((5, 1), np.float32),
    "n": np.array([[5.0]]),
    "picks": np.array([[2.0, 1.0]]),
    "image": np.ones((3, 9), np.uint8),
    "mask": np.array([[True, False]]),
    "wave": np.array([[1 + 2j, 0.5j]]),
    "links": sparse.csc_array(np.eye(3)),
    "options": {"gain": np.array([[0.5]]), "mode": "fast", "file": "out.csv"},
    "words": cell(["it's", "b c"]),
    "points": structs(["x"], [{"x": np.array([[1.0]])}, {"x": np.array([[2.0]])}], (1, 2)),
}
CODE = b"function f(row, n, picks)\nz = zeros(1, n);\nz = row(picks) > 7.5;\nend"
FREE = Narrowing(free=["all"])


def domain_of(narrowing):
    guide = Guide.of([MSource(Path("f.m"), CODE)], "f", [], [KNOWN], narrowing)
    return Domain(KNOWN, guide, [], Path())


@pytest.fixture(scope="module")
def variants():
    varier = Varier(domain_of(Narrowing({"options.gain": Limits(0, 1)}, free=["all"])), Random(0))
    found = [KNOWN]
    for number in range(1500):
        found.append(varier.varied(found[-1] if number % 5 else KNOWN, False))
    return found


def test_every_variant_is_like_the_known_call(variants):
    for values in variants:
        length = values["row"].shape[1]
        assert (values["row"].shape, values["column"].shape) == ((1, length), (length, 1))
        assert values["n"].item() == length
        assert min(values["image"].shape) > 1 and values["links"].shape[0] == len(values["image"])
        assert values["picks"].min() >= 1 and not np.mod(values["picks"], 1).any()
        assert 0 <= values["options"]["gain"].item() <= 1 and values["options"]["file"] == "out.csv"
        for name in ("row", "column", "image", "mask", "wave"):
            assert values[name].dtype == KNOWN[name].dtype
    assert len({values["row"].size for values in variants}) > 10
    assert any(7.5 in values["row"] for values in variants)
    assert any(255 in values["image"] for values in variants)


def test_shrinking_always_simplifies_and_so_ends(variants):
    domain, values = domain_of(FREE), variants[4]
    while smaller := next(simpler(values, domain), None):
        assert complexity(smaller) < complexity(values)
        values = smaller
    assert values["row"].tolist() == [[0]]


def test_pasted_code_gives_the_very_inputs(octave, variants):
    varier = Varier(domain_of(FREE), Random(1))
    chosen = variants[::100] + [varier.varied(KNOWN, True) for _ in range(15)]
    chosen += [{"a": np.zeros((2, 3, 2)), "b": -np.zeros((3, 3)), "c": np.zeros((1, 9), bool)}]
    left = octave("\n".join(f"v{k} = {in_matlab(values)};" for k, values in enumerate(chosen)))
    for k, values in enumerate(chosen):
        assert wire.encoded(left[f"v{k}"]) == wire.encoded(values)
        given = to_python(values)
        assert repr(eval(in_python(given), {"np": np, "sparse": sparse})) == repr(given)
