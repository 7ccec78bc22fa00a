"""Stepping, selecting and linking, on a desk and on a phone."""

import pytest
from playwright.sync_api import expect

from .pages import COVERED, covered

PHONES = [(390, 720), (375, 553)]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


@pytest.fixture
def learner(page, site):
    """In the second call of do_learn_nu, whose `else` does not run."""
    page.goto((site / "do_learn_nu.html").as_uri() + "#m17")
    press(page, "ArrowRight", "ArrowRight")
    expect(page.locator("#where")).to_have_text("MATLAB line 17: call 2, pass 1 of d")
    return page


def test_a_branch_that_did_not_run_keeps_the_pass(learner):
    press(learner, *"jjjjjj")
    expect(learner.locator("#where")).to_have_text("MATLAB line 24: call 2, pass 1 of d")
    expect(learner.locator("#values")).to_contain_text("did not run in this pass")
    learner.reload()
    expect(learner.locator("#values")).to_contain_text("did not run in this pass")
    press(learner, *"jjj")
    expect(learner.locator("#values pre")).to_have_text(["4.5", "4.5"])


def test_an_arrow_leads_to_a_pass_in_which_it_ran(learner):
    press(learner, *"jjjjjj", "ArrowLeft")
    expect(learner.locator("#values .name")).to_have_text("k")
    expect(learner.locator("#where")).not_to_contain_text("call 2")


def test_the_pass_outlives_lines_outside_the_loop(learner):
    press(learner, "ArrowRight")
    learner.locator("#m9").click()
    learner.locator("#m11").click()
    expect(learner.locator("#where")).to_have_text("MATLAB line 11: call 2, pass 2 of d")


def test_a_link_keeps_the_call_and_iteration(learner):
    link, values = learner.url, learner.locator("#values").inner_text()
    learner.goto("about:blank")
    learner.goto(link)
    expect(learner.locator("#where")).to_have_text("MATLAB line 17: call 2, pass 1 of d")
    assert learner.locator("#values").inner_text() == values


@pytest.mark.parametrize("link", ["m17&pass=x.-1&run=9", "m17&pass=1.1.1.1", "m17&"])
def test_a_broken_link_still_finds_its_line(page, site, link):
    page.goto((site / "do_learn_nu.html").as_uri() + f"#{link}")
    expect(page.locator("#where")).to_have_text("MATLAB line 17: call 1, pass 1 of d")


def test_keys_work_while_the_panel_has_focus(learner):
    learner.locator("#values").click()
    press(learner, "j", "ArrowRight", "ArrowDown")
    expect(learner.locator("#where")).to_have_text("MATLAB line 19: call 2, pass 2 of d")
    press(learner, "Escape")
    expect(learner.locator(".selected")).to_have_count(0)


def test_j_after_escape_goes_on_from_there(learner):
    press(learner, "Escape", "j")
    expect(learner.locator("#where")).to_have_text("MATLAB line 18: call 2, pass 1 of d")


def test_h_and_l_change_the_column(learner):
    press(learner, "l", "j")
    expect(learner.locator("#where")).to_contain_text("Python line")
    press(learner, "h")
    expect(learner.locator("#where")).to_have_text("MATLAB line 18: call 2, pass 1 of d")


@pytest.mark.parametrize("side, own, other", [("m", "(end)", "[-1]"), ("py", "[-1]", "(end)")])
def test_a_drag_selects_one_column_and_does_not_scroll(page, site, side, own, other):
    page.goto((site / "do_learn_nu.html").as_uri())
    first = page.locator(f".{side} code", has_text="accumarray(").first
    last = page.locator(f".{side} code", has_text="cost = min")
    first.evaluate("line => scrollBy(0, line.getBoundingClientRect().top - innerHeight * 0.58)")
    before, start, end = page.evaluate("scrollY"), first.bounding_box(), last.bounding_box()
    page.mouse.move(start["x"] + 5, start["y"] + 8)
    page.mouse.down()
    page.mouse.move(end["x"] + 200, end["y"] + 8, steps=10)
    page.wait_for_timeout(400)  # the time in which it would scroll
    page.mouse.up()
    text = page.evaluate("getSelection().toString()")
    assert page.evaluate("scrollY") == before
    assert own in text and other not in text and "weight of" not in text
    expect(page.locator(".selected")).to_have_count(0)


def test_a_click_beside_the_code_works_after_text_was_selected(learner):
    learner.locator("#m18 code").select_text()
    box = learner.locator("#m13").bounding_box()
    learner.mouse.click(box["x"] + box["width"] - 9, box["y"] + 9)
    expect(learner.locator("#where")).to_have_text("MATLAB line 13: call 2, pass 1 of d")


def test_a_line_number_links_to_the_same_pass(learner):
    learner.hover("#m13 a")
    assert learner.get_attribute("#m13 a", "href") == "#m13&pass=2.1"


def test_a_link_in_a_note_keeps_the_pass(page, site):
    page.goto((site / "train.html").as_uri() + "#m46&pass=3.2")
    page.get_by_text("Python line 71.").click()
    expect(page.locator("#where")).to_have_text("Python line 71: call 3, pass 2 of side")


def test_going_into_a_call_and_back_keeps_it(page, site):
    page.goto((site / "train.html").as_uri() + "#m22&pass=1.2.1")
    cost = page.locator("#values .value", has_text="cost").locator(".octave").text_content()
    page.click("#m37")
    page.click("#m43")
    expect(page.locator("#where")).to_have_text("MATLAB line 43: call 4")
    expect(page.locator("#values .octave").last).to_have_text(cost)
    press(page, "ArrowLeft")
    page.click("#m22")
    expect(page.locator("#where")).to_contain_text("pass 1 of cuts_made, pass 2 of leaf")
    page.get_by_text("Go into this call").click()
    expect(page.locator("#where")).to_have_text("MATLAB line 40: call 3")
    expect(page.locator("#values .name")).to_contain_text(["X", "members"])


def test_a_helper_says_how_numpy_differs(page, site):
    page.goto((site / "train.html").as_uri() + "#m47")
    expect(page.locator("#py8")).to_contain_text("matlab import Array, first_max, sum")
    expect(page.locator("#values .helper")).to_contain_text("np.sum adds in blocks")


@pytest.fixture(params=PHONES, ids=str)
def phone(browser, request):
    size = {"width": request.param[0], "height": request.param[1]}
    page = browser.new_page(viewport=size, is_mobile=True, has_touch=True)
    yield page
    page.close()


def test_on_a_phone_nothing_covers_the_statement_or_its_twin(phone, site):
    walk = f"""() => [...document.querySelectorAll(".has-values")].flatMap((line) =>
        [line, document.getElementById("forward")].flatMap((pressed) => {{
            pressed.click();
            return ({COVERED})();
        }}))"""
    for file in site.glob("*.html"):
        phone.goto(file.as_uri())
        assert phone.evaluate(walk) == [], file.name


def test_on_a_phone_a_link_and_a_tap_leave_the_pair_in_view(phone, site):
    phone.goto((site / "train.html").as_uri() + "#m43")
    assert covered(phone) == []
    phone.get_by_label("Next line").tap()
    expect(phone.locator("#where")).to_have_text("MATLAB line 44: call 1")
    assert covered(phone) == []


def test_on_a_phone_a_matrix_keeps_its_rows(phone, site):
    phone.goto((site / "bagging.html").as_uri() + "#m6")
    matrix = phone.locator("#values .octave")
    lines = matrix.evaluate("e => e.clientHeight / parseFloat(getComputedStyle(e).lineHeight)")
    assert round(lines) == len(matrix.text_content().splitlines()) > 4
    assert matrix.evaluate("e => e.scrollWidth <= e.clientWidth")


def test_on_a_phone_the_buttons_stay_and_each_line_starts_at_its_top(phone, site):
    phone.goto((site / "train.html").as_uri() + "#m22")
    place = phone.locator("#down").bounding_box()
    assert phone.eval_on_selector("#values", "e => (e.scrollTop = 30, e.scrollTop)") == 30
    for _ in range(4):
        phone.touchscreen.tap(place["x"] + 9, place["y"] + 9)
        assert phone.eval_on_selector("#values", "e => e.scrollTop") == 0
        assert phone.locator("#down").bounding_box() == place
    expect(phone.locator("#where")).to_contain_text("MATLAB line 29")


def test_only_a_desk_is_told_of_keys(phone, page, site):
    for reader in (phone, page):
        reader.goto((site / "Classify.html").as_uri())
    assert phone.locator("#inspector").inner_text() == "Select a line with a dot."
    assert "press j" in page.locator("#inspector").inner_text()
