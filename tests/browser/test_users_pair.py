"""The page of a user's own pair."""

import shutil

import pytest
from playwright.sync_api import expect

from .pages import covered, study

MAIN_M = """function y = main()
a = 2; b = 3;
c = 4;
d = 5;
short = zeros(1, 40);
long = zeros(1, 100);
for i = 1:40
    short(i) = i * a;
    long(i + 50) = i * b;
end
M = zeros(6, 7);
M(5, 6) = c;
M(:, 7) = d;
short(30:32) = -1;
items = {'a'};
items{end + 1} = 'b';
y = first(a) + second(b) + helper(b);
end

function r = first(x)
r = x + 1;
end

function q = second(x)
q = x - 1;
end
"""
MAIN_PY = """import numpy as np
from helper import helper


def second(x):
    q = x - 1
    return q


def first(x):
    r = x + 1
    return r


def main():
    a = 2
    b = 3
    c = 4; d = 5
    short = np.zeros(40)  # m:5
    long = np.zeros(100)
    for i in range(40):
        short[i] = (i + 1) * a
        long[i + 50] = (i + 1) * b
    M = np.zeros((6, 7))
    M[4, 5] = c
    M[:, 6] = d
    short[29:32] = -1
    items = ["a"]
    items.append("b")
    y = first(a) + second(b) + helper(b)
    return y
"""
FILES = {
    "main.m": MAIN_M,
    "main.py": MAIN_PY,
    "helper.m": "function h = helper(x)\nh = x * 2;\nend\n",
    "helper.py": "def helper(x):\n    h = x ** 2\n    return h\n",
}


@pytest.fixture(scope="module")
def folder(live, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def address(folder):
    return (study(folder / "out", folder / "main.m", folder / "main.py") / "index.html").as_uri()


def built(tmp_path, m, py):
    (tmp_path / "f.m").write_text(m)
    (tmp_path / "f.py").write_text(py)
    return (study(tmp_path / "out", tmp_path / "f.m", tmp_path / "f.py") / "index.html").as_uri()


def test_it_is_marked_and_stays_text(live, page, tmp_path):
    markup = "</script><img src=x onerror=console.log(1)>"
    m = f"s = '{markup}';\nfor i = 1:3\n  y = i * i;\nend"
    page.goto(built(tmp_path, m, f"s = '{markup}'\nfor k in (1, 2, 3):\n    y = k ** k"))
    page.get_by_text("Go to the first difference").click()
    expect(page.locator(".first-difference")).to_have_count(2)
    expect(page.locator("#values pre")).to_have_text(["9", "27"])
    page.locator("#m1").click()
    expect(page.locator("#values .octave")).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_lines_stand_level_despite_one_tag_and_another_order(page, address):
    page.goto(address)
    for m, py in {2: 16, 5: 19, 8: 22, 12: 25, 17: 30, 21: 11, 25: 6}.items():
        heights = {page.locator(line).bounding_box()["y"] for line in (f"#m{m}", f"#py{py}")}
        assert len(heights) == 1, m


@pytest.mark.parametrize("size", [(1366, 700), (375, 553)])
def test_a_first_difference_in_another_file(page, address, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(address)
    page.get_by_text("Go to the first difference").click()
    expect(page.locator(".first-difference code")).to_have_text(["h = x * 2;", "h = x ** 2"])
    expect(page.locator("#where")).to_have_text("helper.m line 2")
    expect(page.locator("#values pre")).to_have_text(["6", "9"])
    assert covered(page) == []


@pytest.mark.parametrize(
    "line, names", [("m2", ["a", "b"]), ("py17", ["a", "b"]), ("m4", ["d"]), ("py18", ["c", "d"])]
)
def test_statements_that_share_a_line_have_values(page, address, line, names):
    page.goto(f"{address}#{line}")
    expect(page.locator("#values .name")).to_have_text(names)
    expect(page.locator("#values .status")).to_have_text(["same bits"] * len(names))


@pytest.mark.parametrize(
    "link, name, value",
    [
        ("m8&pass=1.30", "short(30)", "60"),
        ("py23&pass=1.30", "long(80)", "90"),
        ("m12", "M(5,6)", "4"),
        ("m13", "M(:,7)", "[5 5 5 5 5 5]"),
        ("m14", "short(30:32)", "[-1 -1 -1]"),
        ("m16", "items{2}", "'b'"),
    ],
)
def test_the_elements_written_are_shown(page, address, link, name, value):
    page.goto(f"{address}#{link}")
    expect(page.locator("#values .name")).to_have_text(name)
    expect(page.locator("#values pre")).to_have_text([value, value])


def test_a_late_difference_has_its_whole_pass_and_no_false_claim(live, page, tmp_path):
    m = "s = 0;\nfor i = 1:200\n  t = i * 2;\n  s = s + t;\nend"
    py = "s = 0\nfor i in range(1, 201):\n    t = i * 2\n    s = s + t + (i == 150)"
    address = built(tmp_path, m, py)
    page.goto(address)
    page.get_by_text("Go to the first difference").click()
    page.keyboard.press("k")
    expect(page.locator("#where")).to_have_text("MATLAB line 3: pass 150 of i")
    expect(page.locator("#values pre")).to_have_text(["300", "300"])
    page.goto(f"{address}#m3&pass=1.100")
    expect(page.locator("#values")).to_have_text("This pass is not on the page.")


def test_a_vectorised_line_meets_the_end_of_a_long_loop(live, page, tmp_path):
    m, py = "for k = 1:100\n  v(k) = k;\nend\nclear k", "v = [k + 1.0 for k in range(100)]"
    page.goto(built(tmp_path, m, py) + "#py1")
    expect(page.locator("#where")).to_have_text("Python line 1: when the loop ends")
    expect(page.locator("#values .status")).to_have_text("same bits")


def test_a_pair_replaces_the_site_that_was_there(site, folder, tmp_path):
    out = shutil.copytree(site, tmp_path / "site")
    study(out, folder / "main.m", folder / "main.py")
    assert {path.name for path in out.iterdir()} == {"index.html", "study.css", "study.js"}
