"""pyport verify and pyport regen"""

import shlex
import shutil

import pytest
from conftest import ROOT, contents

from pyport.classics import cases, fixtures, places
from pyport.classics.pairs import pair_of
from pyport.classics.reference import Reference
from pyport.classics.verify import PORTS, explain_case
from pyport.diagnose.slicing import first_difference
from pyport.errors import PyportError


def edited(folder, name, right, wrong):
    text = (places.OUR_M / name).read_text()
    assert right in text
    (folder / name).write_text(text.replace(right, wrong))
    return folder


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(places.FIXTURES, tmp_path / "fixtures")


@pytest.fixture
def few_cases(monkeypatch):
    """Regenerating everything is tested once; here two routines stand for all."""
    fixed = cases.fixed
    monkeypatch.setattr(
        cases, "fixed", lambda r: [*fixed(r)][-2:] if r in ("train", "bagging") else []
    )
    monkeypatch.setattr(cases, "HELPERS", ())
    monkeypatch.setattr(cases, "LISTINGS", {})
    monkeypatch.setattr(cases, "ROUTINES", ("bagging", "train"))


@pytest.mark.slow
def test_everything_matches_a_live_octave(live, command):
    ran = command("verify", "--live", "--json")
    assert (ran.code, ran.json["verdict"], ran.json["not_run"]) == (0, "identical", [])
    assert {row["routine"] for row in ran.json["rows"]} > {
        *cases.ROUTINES,
        "BoostedTreesClassifier",
    }
    assert all(row["values"] and not row["recorded"] for row in ran.json["rows"])


def test_fresh_seeds(live, command):
    assert command("verify", "tree_node_w", "--seeds", 3, "--json").json["rows"][0]["cases"] == 11
    assert command("verify", "train", "--case", "random_77", "--json").json["rows"][0]["cases"] == 1


def test_without_octave(no_octave, command):
    ran = command("verify", "train", "Classify")
    rows = [line for line in ran.out.splitlines() if "identical" in line]
    assert ran.code == 0 and len(rows) == 5 and all("recorded" in row for row in rows)
    assert "pyport install-octave" in ran.out
    for words in (["verify", "--live"], ["verify", "--seeds", 1], ["regen"]):
        assert command(*words).code == 2


def test_comparing_nothing_is_no_pass(live, command, tmp_path):
    for words in (["nonsense"], ["--case", "nonsense"], ["--reference", tmp_path]):
        assert command("verify", *words).code == 2


@pytest.mark.slow
def test_a_difference_is_explained_and_can_be_repeated(live, command, tmp_path):
    folder = edited(tmp_path, "do_learn_nu.m", "(P + N(end)) - N", "P + (N(end) - N)")
    ran = command("verify", "do_learn_nu", "--reference", folder, "--json")
    first, difference = ran.json["first_difference"], ran.json["differences"][0]
    assert (ran.code, first["variable"], first["m_line"]) == (1, "cost_a", 17)
    assert (
        "# m:17" in (places.PORTS / first["py_file"]).read_text().split("\n")[first["py_line"] - 1]
    )
    again = command(*shlex.split(difference["repeat"])[1:])
    assert again.code == 1
    for part in (
        *map(difference.get, ["case", "variable", "octave", "python"]),
        "do_learn_nu.m:17",
    ):
        assert part in again.out


@pytest.mark.parametrize(
    "right, wrong", [("'bo'", "'go'"), ("0.7, 1]", "0.6, 1]"), ("3 * [", "4 * [")]
)
def test_another_figure_is_a_difference(live, command, tmp_path, right, wrong):
    folder = edited(tmp_path, "bagging.m", right, wrong)
    ran = command("verify", "bagging", "--case", "n7_b40_a9", "--reference", folder, "--json")
    assert ran.json["differences"][0]["variable"].startswith("figure.")


def test_a_reference_that_fails_could_not_run(live, command, tmp_path):
    ran = command(
        "verify", "Classify", "--reference", edited(tmp_path, "Classify.m", "zeros", "zeroes")
    )
    assert (ran.code, "Classify.m, line 4" in ran.out) == (2, True)


@pytest.mark.slow
def test_a_reference_may_hold_an_original_or_an_edited_one(
    listings, live, no_originals, command, tmp_path
):
    def run():
        ran = command("verify", "train", "--case", "4_splits", "--reference", tmp_path, "--json")
        return ran.code, ran.json["rows"][1]["m_file"]

    shutil.copyfile(listings["train"], tmp_path / "train.m")
    assert run() == (0, "train.m (original)")
    (tmp_path / "train.m").write_text(listings["train"].read_text().replace("i = 2", "i = 3"))
    assert run() == (1, "train.m (reference)")


@pytest.mark.slow
def test_a_toolbox_with_private_fields(live, command, tmp_path):
    folder = shutil.copytree(ROOT / "tests/toolbox", tmp_path / "toolbox")
    edited(folder / "@tree_node_w", "train.m", "node.max_split", "node.budget")
    edited(folder, "TranslateToC.m", "fid, six_decimals)\n%", "fid)\n%")
    (path := folder / "TranslateToC.m").write_text(path.read_text().replace("false", "true"))
    ran = command(
        "verify", *cases.ROUTINES[1:7], *cases.ROUTINES[9:], "--reference", folder, "--json"
    )
    assert (ran.code, ran.json["errors"], ran.json["differences"]) == (0, [], [])
    assert "train.m (reference)" in [row["m_file"] for row in ran.json["rows"]]
    reasons = {(n["routine"], n["case"]): n["reason"] for n in ran.json["not_run"]}
    assert "more features" in reasons["train", "wide"]
    assert "weights" in reasons["RealAdaBoost", "weights_underflow"]
    assert "six decimals" in reasons["TranslateToC", "noisy"]


def test_own_data(live, command, tmp_path):
    (tmp_path / "d.csv").write_text(
        "".join(f"{i % 7};{i % 5},5;{'ab'[i % 3 > 0]}\n" for i in range(30))
    )
    ran = command("verify", "--data", tmp_path / "d.csv", "--rounds", 3)
    assert ran.code == 0 and "30 samples of 2 features" in ran.out and "ModestAdaBoost" in ran.out


@pytest.mark.slow
def test_the_fixtures_are_what_octave_gives_without_the_originals(live, no_originals, command):
    ran = command("regen", "--check")
    assert (ran.code, "nothing changed" in ran.out) == (0, True), ran.out


@pytest.mark.parametrize(
    "name, damage, message",
    [
        ("train/noisy.json", lambda data: data[:99], "damaged"),
        ("train/noisy.json", lambda data: data.replace(b"-1.0]]", b"1.0]]"), "damaged"),
        ("manifest.json", lambda data: b"[]", "damaged"),
        ("manifest.json", lambda data: data.replace(b'"train.m": "', b'"train.m": "0'), "stale"),
    ],
)
def test_a_bad_fixture_names_the_remedy(command, copy, name, damage, message):
    (copy / name).write_bytes(damage((copy / name).read_bytes()))
    ran = command("verify", "train", "--recorded", "--fixtures", copy)
    assert ran.code == 2 and message in ran.out and "pyport regen" in ran.out


@pytest.mark.slow
def test_regen_mends_lists_and_is_all_or_nothing(live, few_cases, command, monkeypatch, tmp_path):
    folder = tmp_path / "fixtures"
    assert "added train/sum_order_2.json" in command("regen", "--fixtures", folder).out
    (folder / "notes.txt").write_text("mine")
    whole = contents(folder)
    assert all(
        data == (places.FIXTURES / name).read_bytes()
        for name, data in whole.items()
        if name.parent.name
    )

    (folder / "train/sum_order_2.json").write_text("{}")
    damaged = contents(folder)
    assert command("regen", "--check", "--fixtures", folder).code == 1

    def crash(*_):
        raise PyportError("Octave died")

    with monkeypatch.context() as patch:
        patch.setattr(fixtures, "_traced", crash)
        assert command("regen", "--fixtures", folder).code == 2
    assert contents(folder) == damaged
    assert command("regen", "--fixtures", folder).out == "changed train/sum_order_2.json\n"
    assert contents(folder) == whole and list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize(
    "foreign",
    [
        {"manifest.json": '{"name": "mine"}'},
        {"manifest.json": '{"name": "mine"}', "traces/run1.json": "{}"},
        {"traces/run1.json": "{}", "train/noisy.json": "mine"},
    ],
)
def test_regen_spares_a_foreign_folder(live, command, files, tmp_path, foreign):
    files(foreign)
    before = contents(tmp_path)
    ran = command("regen", "--fixtures", tmp_path)
    assert (ran.code, contents(tmp_path)) == (2, before)
    assert "not a folder of pyport's" in ran.err


@pytest.mark.slow
def test_regen_spares_a_foreign_file_in_our_folder(live, few_cases, command, files, tmp_path):
    files({"manifest.json": '{"format": "pyport-fixtures"', "train/sum_order_2.json": "mine"})
    ran = command("regen", "--fixtures", tmp_path)
    assert ran.code == 2 and (tmp_path / "train/sum_order_2.json").read_text() == "mine"


@pytest.mark.parametrize("name", PORTS)
@pytest.mark.slow
def test_a_correct_port_explains_to_nothing(live, request, name):
    """Each port has its own indices: the bagging listing's `r` is one, and ModestAdaBoost's is not."""
    if name in cases.LISTINGS:
        request.getfixturevalue("listings")
    case, subject = cases.for_study(name), PORTS[name]
    answer = Reference().answer(case, subject.may_use_listing)
    pair = pair_of(case, answer.program, subject.run)
    [attempt] = pair.attempts(answer.record, is_live=True)
    explain_case(subject, case, answer, attempt)
    alignment = attempt.report.alignment
    assert first_difference(alignment) is None
    own = [e for e in alignment.events if e.statement.scope in ("", name)]
    assert any(alignment.pair(event).agrees for event in own)


@pytest.mark.slow
def test_a_difference_in_our_train_is_named_by_its_line(live, command, tmp_path):
    folder = edited(tmp_path, "train.m", "loss - cost", "loss * 0")
    ran = command("verify", "train", "--case", "4_splits", "--reference", folder, "--json")
    first = ran.json["first_difference"]
    assert (first["m_line"], first["py_file"]) == (24, "train.py")
    other = command("verify", "train_listing", "--case", "4_splits", "--reference", folder)
    assert other.code == 1 and "train.m:" not in other.out


def test_each_m_meets_its_own_port_once(listings, live, command):
    ran = command("verify", "train_listing", "train", "--case", "3_splits", "--json")
    assert sorted((row["routine"], row["m_file"], row["cases"]) for row in ran.json["rows"]) == [
        ("train", "train.m (ours)", 1),
        ("train_listing", "train.m (original)", 1),
    ]


@pytest.mark.slow
def test_a_failing_modest_case_is_blamed_on_its_own_line(live, command, tmp_path):
    folder = edited(tmp_path, "ModestAdaBoost.m", "(1 - n_inverse)", "(2 - n_inverse)")
    ran = command("verify", "ModestAdaBoost", "--case", "noisy", "--reference", folder, "--json")
    first = ran.json["first_difference"]
    assert (first["variable"], first["m_line"]) == ("vote", 20)
