"""Every port follows its .m statement for statement."""

import re

import pytest

from pyport.classics import cases, places
from pyport.classics.fixtures import Fixtures
from pyport.classics.study import layout, recorded
from pyport.syntax.m_source import read_m
from pyport.syntax.py_source import read_py
from pyport.syntax.source import Kind

OURS = [*cases.ROUTINES, *cases.HELPERS]
NAMES = [*OURS, *cases.LISTINGS]


def departures(m, py):
    theirs = {statement.line: statement for statement in m.statements}
    assert len(theirs) == len(m.statements) > 0
    ours = [statement for statement in py.statements if statement.scope]
    claimed = [statement for statement in ours if statement.claims]
    lines = [statement.claims for statement in claimed]
    yield from (f"m:{n} is unclaimed" for n in theirs.keys() - {*lines, *py.omitted})
    yield from (
        f"m:{n} is no statement to omit" for n in py.omitted.keys() - (theirs.keys() - {*lines})
    )
    if lines != sorted(set(lines)):
        yield "out of order"
    for statement in ours:
        is_final_return = statement.text.startswith("return") and not statement.within
        if not (statement.claims or statement.added or is_final_return):
            yield f"line {statement.line} is untagged"
    for statement in claimed:
        if not (twin := theirs.get(statement.claims)):
            yield f"m:{statement.claims} is no statement"
            continue
        names = [{target.name for target in s.targets} for s in (twin, statement)]
        # A call such as colormap(...) may become a variable of its name.
        if names[0] != names[1] and not (twin.kind is Kind.CALL and names[1] <= twin.reads):
            yield f"m:{twin.line} assigns another name"
        if twin.kind not in (statement.kind, Kind.CALL) or len(twin.loops) != len(statement.loops):
            yield f"m:{twin.line} is another kind of statement"


@pytest.mark.parametrize("name", NAMES)
def test_port_follows_its_m(name, request):
    if name in cases.LISTINGS:
        request.getfixturevalue("listings")
    assert list(departures(layout.m_source_of(name), read_py(places.PORTS / f"{name}.py"))) == []


@pytest.mark.parametrize("name", OURS)
def test_port_keeps_the_comments_of_its_m(name):
    comments = re.findall(r"^ *% (.+)", (places.OUR_M / f"{name}.m").read_text(), re.M)
    port = (places.PORTS / f"{name}.py").read_text()
    assert comments and [comment for comment in comments if comment not in port] == []


def test_every_port_is_in_the_table():
    assert {path.stem for path in places.PORTS.glob("[!_]*.py")} == set(NAMES)


@pytest.mark.parametrize(
    "old, new, complaint",
    [
        ("  # m:4", "", "m:4 is unclaimed"),
        ("  # m:4", "", "is untagged"),
        ("# m:4", "# m:6", "out of order"),
        ("scores = np.zeros", "total = np.zeros", "m:4 assigns another name"),
    ],
)
def test_a_departure_is_noticed(tmp_path, old, new, complaint):
    (tmp_path / "f.py").write_text((places.PORTS / "Classify.py").read_text().replace(old, new))
    found = departures(read_m(places.OUR_M / "Classify.m"), read_py(tmp_path / "f.py"))
    assert complaint in " ".join(found)


@pytest.mark.parametrize("name", NAMES)
def test_every_traced_statement_gives_octaves_bits(name):
    m = None if name in cases.LISTINGS else layout.m_source_of(name)
    alignment = recorded.aligned(name, Fixtures(), m)
    omitted = read_py(places.PORTS / f"{name}.py").omitted
    ported = [event for event in alignment.events if event.probe.statement.line not in omitted]
    assigned = [event for event in ported if event.moment == "assign"]
    assert {alignment.pair(event).status for event in assigned} == {"identical"}
