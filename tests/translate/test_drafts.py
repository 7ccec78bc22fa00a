"""Drafts are run against Octave: for each feature of the language, and for random programs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import contents
from programs import Program, call_of
from ruff.__main__ import find_ruff_bin

from pyport.translate import functions as drafting

HERE = Path(__file__).parent
DRAFTS = 'matlab = ["m"]\npython = "drafts"\ndrivers = ["demo*.m"]\n'


@pytest.fixture
def drafted(project, command):
    def draft(demo, functions, *options):
        project(demo, functions, more={"pyport.toml": DRAFTS})
        return command("port", "--json", *options)

    return draft


def not_agreeing(ran):
    return {
        row["routine"]: row["first_difference"] or row["reason"]
        for row in ran.json["rows"]
        if row["verdict"] not in ("identical", "close") or row["readings"]
    }


@pytest.mark.slow
def test_every_feature_agrees_with_octave_and_stands_alone(drafted, command, tmp_path):
    demo, *parts = re.split(r"(?m)^%% (\w+)\.m\n", (HERE / "features.txt").read_text())
    ran = drafted(
        demo, dict(zip(parts[::2], parts[1::2], strict=True)), "--no-search", "--standalone"
    )
    assert (ran.code, not_agreeing(ran), ran.json["untranslated"]) == (0, {}, [])
    assert len(ran.json["rows"]) > 45

    for words in (["check"], ["format", "--check"]):
        done = subprocess.run(
            [find_ruff_bin(), *words, "--isolated", "--no-cache", "drafts"],
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout

    without_pyport = "import sys; sys.modules['pyport'] = None; import drafts; print(drafts.draws(3)[0].shape, drafts.fib(7))"
    assert (
        subprocess.check_output([sys.executable, "-c", without_pyport], text=True)
        == "(3, 2) 13.0\n"
    )

    first = contents(tmp_path)
    assert command("port", "--no-search").code == 0
    assert contents(tmp_path) == first


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 30), marks=pytest.mark.slow)])
def test_random_programs_agree_on_sizes_that_they_were_not_drafted_from(
    drafted, command, files, seeds
):
    functions = {f"p{seed}": Program(seed).text(f"p{seed}") for seed in seeds}
    ran = drafted("\n".join(call_of(name, 3, 4) for name in functions), functions, "--no-search")
    assert (ran.code, not_agreeing(ran)) == (0, {})

    files({"demo_larger.m": "\n".join(call_of(name, 6, 3) for name in functions)})
    assert command("regen").code == 0
    ran = command("verify", "--json")
    assert not_agreeing(ran) == {}
    assert {row["checked"] for row in ran.json["rows"]} == {2}


FIND_TOPS = re.search(r"(?s)%% findTops.m\n(.*?)%%", (HERE / "features.txt").read_text())[1]


def test_the_style_and_the_index_setting(drafted, tmp_path):
    driver = "[~, ~] = findTops([1 9 2 8 1 1]); findTops([5 1 7], 0.5);"
    assert drafted(driver, {"findTops": FIND_TOPS}).code == 0
    draft = (tmp_path / "drafts/find_tops.py").read_text()
    assert draft.partition("\n")[2] == (HERE / "find_tops.golden").read_text()
    assert (
        tmp_path / "pyport.toml"
    ).read_text() == DRAFTS + '\n[functions.findTops]\nindex = ["tops"]\n'


@pytest.mark.slow
def test_the_search_finds_what_the_records_do_not_show(drafted, command, tmp_path):
    """The record has room enough in `y`, and no negative root."""
    functions = {
        "fills": "function y = fills(n)\ny = zeros(1, 4);\nfor k = 1:n\n    y(k) = k;\nend\nend",
        "root_of": "function y = root_of(a, b)\ny = sqrt(a - b);\nend",
    }
    assert drafted("fills(3); fills(4); root_of(5, 1); root_of(2, 1.5);", functions).code == 0
    (tmp_path / "demo_more.m").write_text("fills(9); root_of(1, 5);")
    assert (command("regen").code, command("verify").code) == (0, 0)


def test_a_failing_statement_is_found_and_spelt_in_general(drafted, tmp_path):
    """Watching stops long before `y` is full, and Python's floats do not divide by zero."""
    late = "function [y, r] = late(n, d)\ny = zeros(1, 99);\nz = ones(1, n);\nfor k = 1:n\n    y(k) = k;\n    z(k) = 2;\nend\nr = n / d;\nend"
    assert drafted("[~, ~] = late(120, 0);", {"late": late}, "--no-search").code == 0
    draft = (tmp_path / "drafts/late.py").read_text()
    assert "y = ml.assign(y, k - 1, k)  # m:5" in draft
    assert "z[k - 1] = 2  # m:6" in draft
    assert "r = np.divide(n, d)  # m:8" in draft


def test_gaps_and_what_was_not_seen_are_marked_and_listed(drafted, tmp_path):
    functions = {
        "odd": "function y = odd(x)\ny = x + 1;\nif x > 5\n    y = 0;\nend\ntry\n    eval('y = 7;');\nend\ny = 2 * y;\nend",
        "unseen": "function y = unseen(A, k)\ny = sum(A(k, :));\nend",
    }
    ran = drafted("odd(1);", functions, "--no-search")
    assert (ran.code, ran.json["unverified"]) == (1, ["unseen"])
    assert ran.json["untranslated"] == [{"m_file": "m/odd.m", "line": 7, "reason": "eval"}]
    odd, unseen = ((tmp_path / f"drafts/{name}.py").read_text() for name in functions)
    assert "y = 0.0  # m:4 (not reached)" in odd
    assert 'raise NotImplementedError("pyport cannot translate eval")  # m:7' in odd
    assert "y *= 2  # m:9" in odd or "y = 2 * y  # m:9" in odd
    assert "# Unverified" in unseen
    assert "np.sum(A[k, :])" in unseen


def test_a_standalone_packages_helpers_are_not_blamed(drafted, command, tmp_path):
    text = "function y = rounded(x)\nw = uint8(x);\ny = w + 1;\nend"
    assert (
        drafted("rounded([1.2 7.7]);", {"rounded": text}, "--no-search", "--standalone").code == 0
    )
    draft = tmp_path / "drafts/rounded.py"
    draft.write_text(draft.read_text().replace("ml.cast(x,", "ml.cast(x + 3,"))
    assert command("verify", "--json").json["first_difference"]["py_file"] == "rounded.py"


def test_a_fault_of_ours_in_one_function_costs_no_other(drafted, monkeypatch):
    def settle(drafter, usual=drafting._Drafter.settle):
        assert drafter.brief.routine.name != "spoilt"
        usual(drafter)

    monkeypatch.setattr(drafting._Drafter, "settle", settle)
    texts = {name: f"function y = {name}(x)\ny = 2 * x;\nend" for name in ("spoilt", "sound")}
    ran = drafted("spoilt(1); sound(1);", texts, "--no-search")
    assert (ran.code, list(not_agreeing(ran))) == (1, ["spoilt"])
    assert ran.json["untranslated"] == [
        {"m_file": "m/spoilt.m", "line": 1, "reason": "this function"}
    ]


@pytest.mark.slow
def test_a_persons_work_is_called_and_never_replaced(project, command, files, tmp_path):
    functions = {
        "outer": "function y = outer(x)\ny = inner(x) + third(x);\nend",
        "inner": "function [y, z] = inner(x)\ny = 2 * x; z = 0;\nend",
        "third": "function y = third(x)\ny = x / 3;\nend",
    }
    own = {
        "drafts/mine.py": "def inner(x):\n    return x + x, 0\n",
        "drafts/outer.py": "NOTES = 1\n",
        "drafts/__init__.py": "# mine\n",
    }
    project("outer(6); [~, ~] = inner(1);", functions, more={"pyport.toml": DRAFTS, **own})
    ran = command("port", "--no-search", "--json")
    assert (ran.code, ran.json["drafted"], ran.json["kept"]) == (0, ["outer", "third"], ["inner"])
    assert all((tmp_path / name).read_text() == text for name, text in own.items())
    assert "from .mine import inner" in (tmp_path / "drafts/outer_.py").read_text()

    third = tmp_path / "drafts/third.py"
    draft = third.read_text()
    third.write_text(edited := draft.replace("x / 3", "x / 4"))
    assert command("port", "--no-search").code == 1
    assert command("port", "third", "--no-search").code == 1
    assert "needs their names" in command("port", "--force").err
    assert third.read_text() == edited
    assert command("port", "third", "--force", "--no-search").code == 0
    assert third.read_text() == draft


def test_stale_records_are_refused_before_anything_is_written(project, command, files, tmp_path):
    project("f(1);", {"f": "function y = f(x)\ny = x;\nend"}, more={"pyport.toml": DRAFTS})
    files({"m/f.m": "function y = f(x)\ny = -x;\nend"})
    ran = command("port")
    assert (ran.code, "pyport regen" in ran.err, (tmp_path / "drafts").exists()) == (2, True, False)


def test_a_part_of_a_condition_that_has_no_spelling_is_listed_and_raises_if_reached(drafted):
    guarded = "function y = {}(x)\ny = x > 0 && eval('1');\nend"
    functions = {name: guarded.format(name) for name in ("spared", "reached")}
    ran = drafted("spared(-1); reached(1);", functions, "--no-search")
    assert (list(not_agreeing(ran)), len(ran.json["untranslated"])) == (["reached"], 2)


def test_a_draft_that_python_refuses_costs_no_other(drafted, monkeypatch):
    wrong = drafting.Line("nonlocal nowhere", 0)
    monkeypatch.setattr(
        drafting._Drafter, "_declarations", lambda own: [wrong] * (own.brief.routine.name == "bad")
    )
    functions = {name: f"function y = {name}(x)\ny = x;\nend" for name in ("good", "bad")}
    assert list(not_agreeing(drafted("good(1); bad(1);", functions, "--no-search"))) == ["bad"]
