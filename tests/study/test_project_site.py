import base64
import io
import re
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from pyport.study.call_graph import GUTTER, laid_out
from pyport.study.drawings import drawing
from pyport.study.library import uses_in
from pyport.study.markup import highlight
from pyport.study.preview import preview
from pyport.syntax.py_source import PySource

FUNCTIONS = {
    "index": "function y = index(s)\ny = [s '</script>'];\nend\n",
    "other": "function y = other(x)\ny = x;\nend\n",
}


def test_a_site_builds_without_octave_and_text_stays_text(project, command, request, tmp_path):
    project("index('<b>');", FUNCTIONS)
    request.getfixturevalue("no_octave")
    assert command("study").code == 0
    front = (tmp_path / "site/index.html").read_text()
    assert re.findall(r'<li>\n<a href="(.*?)"', front) == ["index-function.html", "other.html"]
    page = (tmp_path / "site/index-function.html").read_text()
    assert "expected_y = &#39;&lt;b&gt;&lt;/script&gt;&#39;" in page
    assert "<b>" not in page


def decoded(drawn):
    return base64.b64decode(drawn.source.partition(",")[2])


def test_one_wrong_element_of_a_large_matrix_shows():
    theirs = np.zeros((1000, 700))
    ours = theirs.copy()
    ours[500, 699] = np.nan
    drawn = drawing(theirs, ours, is_wrong=True)
    strength = np.asarray(Image.open(io.BytesIO(decoded(drawn))))[..., 3]
    assert np.argwhere(strength).tolist() == [[48, 95]]
    assert "at (501,700)" in drawn.caption


def test_a_long_vector_has_two_curves_and_their_gap():
    theirs = np.sin(np.arange(10**6))[None]
    drawn = drawing(theirs, theirs[0] + (np.arange(10**6) == 7), is_wrong=True)
    assert decoded(drawn).count(b"<path") == 3 and len(drawn.source) < 30_000
    assert "the widest gap is 1, at (8)" in drawn.caption
    assert drawing(np.full((1, 5), np.nan)).caption.startswith("5 values")


def test_beside_a_fault_last_bits_are_not_red():
    theirs = np.full((2, 2), 0.3)
    drawn = drawing(theirs, [[0.1 + 0.2, 0.3], [0.3, 5]], is_wrong=True)
    strength = np.asarray(Image.open(io.BytesIO(decoded(drawn))))[..., 3]
    assert np.argwhere(strength).tolist() == [[1, 1]]


def test_a_wanted_part_of_a_value_is_never_left_out():
    items = [dict.fromkeys("abcdefgh", 0) | {"h": number} for number in range(1, 10)]
    assert "item 8: {a: 0, b: 0, c: 0, d: 0, e: 0, h: 8, … 8 in all}" in preview(
        items, None, "{8}.h"
    )


def test_every_way_to_import_a_helper_is_found():
    code = """import pyport.matlab
from pyport import matlab as m
from pyport.matlab import sum as total
from other import sort
é = total(x) + m.mean(x) + pyport.matlab.std(x) + x.sum() + np.mean(x) + sort(x)"""
    uses = tuple(uses_in(PySource(Path("f.py"), code)))
    marked = re.findall(
        r'<abbr title="pyport.matlab.(\w+)">(\w+)', highlight(code, "python", uses)[4]
    )
    assert marked == [("sum", "total"), ("mean", "mean"), ("std", "std")]


def test_no_edge_passes_through_a_box():
    random = np.random.default_rng(0)
    calls = {f"f{n}": [f"f{k}" for k in set(random.integers(0, n + 3, 3) % 30)] for n in range(30)}
    graph = laid_out(calls)
    drawn = [(e.left.name, e.right.name)[:: -1 if e.is_backward else 1] for e in graph.edges]
    assert sorted(drawn) == sorted((name, callee) for name in calls for callee in calls[name])
    for edge in (edge for edge in graph.edges if edge.left is not edge.right):
        for a, b in pairwise([edge.left, *edge.lanes, edge.right]):
            assert b.x == a.x + a.width + GUTTER
        for lane in edge.lanes:
            assert all(abs(box.y - lane.y) > 12 for box in graph.nodes if box.x == lane.x)


def test_callers_stand_left_of_what_they_call():
    graph = laid_out({"leaf": ["middle"], "middle": ["leaf"], "top": ["leaf", "middle"]})
    assert [node.name for node in sorted(graph.nodes, key=lambda node: node.x)] == [
        "top",
        "middle",
        "leaf",
    ]
