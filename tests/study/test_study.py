"""The site of the classics, and `show`."""

import html
import json
import re

import numpy as np
import pytest

from pyport.classics import cases, originals, places
from pyport.classics.pairs import port_source
from pyport.classics.study import layout, notes
from pyport.study.library import uses_in
from pyport.syntax.source import Kind

OURS = (*cases.ROUTINES, *cases.HELPERS)


def steps_of(page):
    return json.loads(re.search(r'id="recorded">(.*?)</script>', page, re.S)[1])[0]["steps"]


def text_of(page, side):
    lines = re.findall(rf'id="{side}\d+".*?<code>(.*?)</code></div>', page)
    return [html.unescape(re.sub("<.*?>", "", line)) for line in lines]


@pytest.mark.slow
@pytest.mark.parametrize("with_originals", [True, False])
def test_the_site(command, request, no_octave, tmp_path, with_originals):
    request.getfixturevalue("listings" if with_originals else "no_originals")
    names = (*OURS, *cases.LISTINGS) if with_originals else OURS
    site = tmp_path / "site"
    assert command("study", "--out", site).code == 0
    assert {file.stem for file in site.glob("*.html")} == {"index", *names}
    assert sum(file.stat().st_size for file in site.iterdir()) < 5e6
    assert (site / ".gitignore").exists() == with_originals
    contents = (site / "index.html").read_text()
    assert contents.count("status identical") == len(names)
    assert (originals.HOW_TO_ADD in contents) != with_originals
    for name in names:
        page = (site / f"{name}.html").read_text()
        assert text_of(page, "m") == layout.m_source_of(name).text.splitlines()
        assert page.count('class="note"') == len(notes.pages()[name].notes)
        assert "&lt;code" not in page
        statements = layout.m_source_of(name).statements
        assigning = {s.line for s in statements if s.kind is Kind.ASSIGN}
        lines = [f"m{line}" for line in assigning - port_source(name).omitted.keys()]
        ported = [step for step in steps_of(page) if step["lines"][0] in lines]
        values = [value for step in steps_of(page) for value in step["values"]]
        conditions = [v for v in values if v["name"] == "the condition" and v["python"]]
        assert all(value["octave"] == value["python"] for value in conditions), name
        assert {value["status"] for step in ported for value in step["values"]} == {"identical"}
        assert with_originals or not re.search("listing|article", page)
        for link in re.findall(r'(?:href|src|srcset)="(?!#|data:)([^"]+)"', page):
            assert (site / link).is_file()
    train = (site / "train.html").read_text()
    assert ("pyport originals train.m" in train) != with_originals
    assert re.findall(r"Split \d leaves ([A-Z, ]+)<", train)[:2] == ["B, C", "B, D, E"]


@pytest.mark.parametrize("name", [*OURS, *cases.LISTINGS])
def test_every_tagged_statement_stands_beside_its_line(request, name):
    if name in cases.LISTINGS:
        request.getfixturevalue("listings")
    [section] = layout.layout_of(name).sections
    beside = {(row.m[0], row.py[0]) for row in section.rows if row.m and row.py}
    assert {(s.claims, s.line) for s in section.py.statements if s.claims} <= beside


def test_a_note_explains_every_step_of_one():
    shifts = [
        (name, statement.claims, shift)
        for name in (*OURS, *cases.LISTINGS)
        for statement in port_source(name).statements
        for shift in re.findall(r"(?<= )[-+] [12]\b(?! \*)", statement.text)
    ]
    unexplained = [
        (name, line, shift)
        for name, line, shift in shifts
        if f"{shift}`" not in notes.pages()[name].notes.get(str(line), "")
    ]
    assert len(shifts) > 15 and unexplained == []


def test_every_helper_has_its_own_words():
    used = {use.name for name in (*OURS, *cases.LISTINGS) for use in uses_in(port_source(name))}
    assert used == notes.helpers().keys()


def test_the_counter_examples_are_real():
    # Whether NumPy's sort is stable depends on the processor, and the note says what it gave.
    assert {name for name, (a, b) in notes.counter_examples().items() if a == b} <= {"sort"}


def test_the_sort_note_gives_octaves_order(octave):
    order = octave("[~, order] = sort(keys);", keys=np.arange(20.0) % 2)["order"].ravel()
    shown = " ".join(f"{place:g}" for place in order[:10])
    assert f"Octave's order begins `{shown}`" in notes.pages()["do_learn_nu"].notes["11"]


def test_a_foreign_folder_is_spared(command, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert command("study", "--out", tmp_path).code == 2
    assert (tmp_path / "index.html").read_text() == "mine"


def test_show(command, no_originals):
    rows = command("show", "do_learn_nu").out.splitlines()
    assert any("sort(X(d, :))" in row and "sort(X[d, :])" in row for row in rows)
    shown = command("show", "bagging").out
    assert any(row.count("ticks = linspace") == 2 for row in shown.splitlines())
    assert "pyport originals bagging.m" in shown
    absent = command("show", "train_listing")
    assert absent.code == 2 and "pyport originals" in absent.err
    assert command("show", "nonsense").code == 2


def test_show_an_original(listings, command):
    assert "pyport show train_listing" in command("show", "train").out
    shown = command("show", "train_listing").out
    assert "train.m (original)" in shown and listings["train"].read_text().split("\n")[0] in shown
    assert (places.PORTS / "train_listing.py").name in shown
