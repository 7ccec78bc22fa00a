"""Reading both languages, and editing a copy of one."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyport.syntax.edits import Edits
from pyport.syntax.m_resolver import address_of
from pyport.syntax.m_source import MSource
from pyport.syntax.py_resolver import Module, with_imports
from pyport.syntax.py_source import read_py
from pyport.syntax.source import Target
from pyport.values.spelling import partner


def m(text):
    return MSource(Path("f.m"), text.encode())


@pytest.mark.parametrize(
    "text, form, signature",
    [
        (
            "%{\n%{\nx\n%}\nfunction no\n%}\nfunction [a, ... why\n b] = f(x, ~)",
            "function",
            "a b|x ~",
        ),
        ("\ufeff# help\r\nfunction y = f\r\ndo, y++; until 1", "function", "y|"),
        ("function f(x), disp(x), end", "function", "|x"),
        ("functional = 1;\nfunction g\nend", "script", None),
        ("classdef f\nmethods\nfunction o = f(v)\nend\nend\nend", "class", "o|v"),
    ],
)
def test_the_form_and_the_signature(text, form, signature):
    source = m(text)
    found = source.main and f"{' '.join(source.main.outputs)}|{' '.join(source.main.parameters)}"
    assert (source.form, found) == (form, signature)


def test_targets_reads_and_calls():
    [_, statement] = m(
        "k = 1;\n[s.a, ~, r(k).b, c{end+1}] = deal(@(t) t + u, 'sin(x)', k');"
    ).statements
    assert statement.targets == [Target("s.a"), Target("r", True, "b"), Target("c", True)]
    assert (statement.reads, statement.calls) == ({"deal", "u", "k"}, {"deal", "u"})


def test_a_variable_is_no_call_in_its_own_function_alone():
    source = m("function y = f(sum)\ny = sum(1) + g();\nend\nfunction y = g()\ny = sum(1);\nend")
    assert [(use.name.name, use.statement.line) for use in source.uses] == [("g", 2), ("sum", 5)]


def test_a_break_makes_its_condition_control_the_whole_loop():
    _, first, test, _, after = m(
        "for k = 1:9\na = 1;\nif k > 2\nbreak\nend\nend\nb = 2;"
    ).statements
    assert test in first.controls and not after.controls


@given(st.permutations(range(5)))
def test_wrappings_nest_in_whatever_order_they_are_added(order):
    source, edits = m("y = -a * ...\n b + c;"), Edits()
    expressions = [e for e in source.statements[0].value.walk() if getattr(e, "name", "") != "c"]
    for at in order:
        edits.wrap(expressions[at], "<", ">")
    assert edits.applied_to(source.data) == b"y = <<<-<a>> * ...\n <b>> + c>;\n"


@pytest.mark.parametrize(
    "file, home, name",
    [
        ("p/f.m", "p", "f"),
        ("p/+a/+b/f.m", "p", "a.b.f"),
        ("p/@k/k.m", "p", "k"),
        ("p/+a/@k/k.m", "p", "a.k"),
        ("p/@k/f.m", "p", "@k/f"),
        ("p/private/f.m", "p", "f"),
    ],
)
def test_how_a_file_is_reached(file, home, name):
    address = address_of(Path(file))
    assert (address.home, address.name) == (Path(home), name)


def test_a_ports_own_modules_are_found(files, tmp_path):
    files({"kit/__init__.py": "", "kit/b.py": "import numpy, pyport", "kit/unused.py": ""})
    files({"kit/sub/a.py": "from ..b import x\nimport top", "top.py": ""})
    main = read_py(tmp_path / "kit/sub/a.py")
    assert Module.of(main) == Module(tmp_path, "kit.sub.a")
    assert {source.path.name for source in with_imports(main)} == {"a.py", "b.py", "top.py"}


def test_a_name_matches_only_if_it_is_unambiguous():
    assert partner("meanErr", ["mean_err", "other"]) == "mean_err"
    assert partner("N", ["n", "N"]) == "N"
    assert partner("meanErr", ["mean_err", "meanerr"]) is None
