from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest
from scipy import sparse

from pyport.dialect.catalogue import cases
from pyport.search.cases import Case
from pyport.search.domain import Domain, Guide, Limits, Narrowing, Special
from pyport.search.shrinking import simpler
from pyport.search.varying import Varier
from pyport.syntax.m_source import MSource

GRID = [0.5, 1, 2.5, 4]
LINKS = [[0, 1, 1], [1, 0, 0], [1, 0, 0]]


def domain_of(body, *calls, **narrowing):
    known = [
        {n: v if sparse.issparse(v) else np.atleast_2d(v) * 1.0 for n, v in call.items()}
        for call in calls
    ]
    code = f"function y = f({', '.join(known[0])})\n{body}\nend\n"
    sources = [MSource(Path("f.m"), code.encode())]
    return Domain(known[0], Guide.of(sources, "f", [], known, Narrowing(**narrowing)), [], Path())


def kept(body, *arrays, **narrowing):
    domain = domain_of(body, *({"x": array} for array in arrays), **narrowing)
    return ", ".join(domain.invariants.in_words().get("x", []))


@pytest.mark.parametrize(
    "arrays, words",
    [
        ([2.5], ""),
        ([[1, 2, 3]], ""),
        ([2.5, 7], "positive"),
        ([2.5, 7, -1], "not zero"),
        ([GRID], "positive, distinct, increasing"),
        ([GRID, [3, 0, 1]], "not negative"),
        ([[4, 4, -1, -2]], "not zero, decreasing"),
        ([LINKS], "0 or 1, symmetric, zero on the diagonal"),
        ([[1, 1, 1, 1]], "positive"),
        ([np.zeros((3, 3))], ""),
    ],
)
def test_what_the_calls_show(arrays, words):
    assert kept("y = x;", *arrays) == words


@pytest.mark.parametrize(
    "body, words",
    [
        ("y = x(x < 0);", "distinct, increasing"),
        ("low = -3;\nv = x(:)';\ny = any(v > low);", "distinct, increasing"),
        ("y = x == 0;", "not negative, distinct, increasing"),
        ("y = g(x);\nend\nfunction y = g(v)\ny = abs(v);", "not zero, distinct, increasing"),
        ("y = issorted(x);", "positive"),
        ("d = diff(x);\ny = any(d <= 0);", "positive"),
        ("y = x(2:end) > x(1:end - 1);", "positive"),
        ("validateattributes(x, {'double'}, {'nonnegative'});", "not negative, distinct, increasing"),
        ("arguments\nx {mustBeNonnegative}\nend", "not negative, distinct, increasing"),
        ("y = mod(7, x);", "distinct, increasing"),
        # These say nothing of x itself.
        ("d = x - 2;\ny = abs(d) + (d < 0) + round(x * 2);", "positive, distinct, increasing"),
        ("sort = 1:9;\ny = sort(1) * x;", "positive, distinct, increasing"),
    ],
)  # fmt: skip
def test_what_the_m_tests_for_is_not_kept(body, words):
    assert kept(body, GRID) == words


def test_a_test_of_symmetry_counts_but_a_product_does_not():
    assert "symmetric" not in kept("y = isequal(x, x');", LINKS)
    assert "symmetric" in kept("y = x * x';", LINKS)


def test_the_user_may_ask_for_more():
    assert kept("y = x;", GRID, free=["x"]) == kept("y = x;", GRID, free=["all"]) == ""
    assert kept("y = x;", GRID, arguments={"x": Limits(min=-1)}) == "distinct, increasing"
    assert domain_of("y = x;", {"x": GRID}, specials={Special.INF}).specials == {"inf"}


@pytest.mark.parametrize(
    "body, specials",
    [
        ("y = x;", ""),
        ("y = isempty(x);", "empty"),
        ("y = isempty(find(x > 3));", ""),
        ("n = numel(x);\ny = n < 2;", "empty single"),
        ("y = isfinite(x);", "nan inf"),
        ("y = sum(x, 'omitnan');", "nan"),
        ("d = x - 1;\ny = max(d);", "nan"),
        ("y = max(size(x));", ""),
        ("y = std(x);", "single"),
    ],
)
def test_special_values_need_a_reason(body, specials):
    assert domain_of(body, {"x": GRID}).specials == set(specials.split())


def test_the_catalogue_names_only_known_cases():
    entries = [*cases("trap").values(), *cases("expects").values()]
    assert {one.case for own in entries for one in own} == set(Case)


def test_no_varied_or_shrunk_input_breaks_what_is_kept():
    call = {
        "t": GRID,
        "x": [-1, 3, 2, 0.5],
        "links": LINKS,
        "stiffness": sparse.csc_array([[2.0, -1, 0], [-1, 2, -1], [0, -1, 2]]),
        "picks": [3, 1],
        "table": [[1, -0.5]] + [[k, 0.5] for k in range(2, 8)],
    }
    other = call | {"picks": [1, 2], "table": [[3, 0], [4, 2.5]]}
    domain = domain_of("y = max(x(picks)) + round(t * 3) + isempty(links);", call, other)
    varier, found = Varier(domain, Random(0)), [domain.known]
    for number in range(300):
        found.append(varier.varied(found[-1] if number % 5 else found[0], False))
    found += [varier.varied(values, True) for values in found[::5]]
    found += [one for values in found[::60] for one in islice(simpler(values, domain), 30)]
    for values in found:
        t, links, picks, table = (values[name] for name in ("t", "links", "picks", "table"))
        assert t.size > 1 and t.min() > 0 and np.isfinite(t).all() and np.diff(t).min() > 0
        assert set(links.flat) <= {0, 1} and (links == links.T).all() and not links.trace()
        assert not (values["stiffness"] != values["stiffness"].T).nnz
        assert len(set(picks.flat)) == picks.size
        assert table.shape[1] == 2 and (np.diff(table[:, 0]) > 0).all()
    for name in call:
        assert (
            len(
                {
                    repr(values[name] * 1 if name != "stiffness" else values[name].data)
                    for values in found
                }
            )
            > 10
        )
    assert any(np.isnan(values["x"][0, 0]) for values in found)
    assert len({values["t"].size for values in found}) > 4
