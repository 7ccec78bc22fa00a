"""A project's pages show each fault where it is, and no fault where there is none."""

import pytest
from playwright.sync_api import expect

from .pages import covered


def test_a_value_that_a_later_statement_spoils(page, mistakes):
    page.goto(mistakes("spoilt"))
    page.click("#to-difference")
    expect(page.locator("#values .status")).to_have_text(["different"])
    expect(page.locator("#values pre")).to_have_text(["[1 3 6 10]", "[10 6 3 1]"])
    page.locator(".py .line", has_text="np.cumsum").click()
    expect(page.locator("#values .python")).to_have_text("[1 3 6 10]")


def test_a_function_that_passes_has_nothing_red(page, mistakes):
    statuses = {"signs": "up to sign", "last_bit": "close", "detour": "the results agree"}
    for name, status in statuses.items():
        page.goto(mistakes(name, "#m2"))
        expect(page.locator("#values .status")).to_contain_text(status)
        expect(page.locator(".different, .first-difference")).to_have_count(0)
        caption = page.locator(".call figcaption").last.text_content()
        assert "gap" in caption and "red" not in caption


def test_the_panel_allows_for_an_index(page, mistakes):
    page.goto(mistakes("ranks", "#m3"))
    expect(page.locator("#values .detail")).to_contain_text("Python counts from 0")
    expect(page.locator("#values figcaption")).to_contain_text("the widest gap is 2, at (4)")


def test_each_failing_call_has_its_own_line_and_address(page, mistakes):
    page.goto(mistakes("two_faults", "#&call=demo-2"))
    expect(page.locator(".m .first-difference code")).to_contain_text("y = x + 100;")
    page.select_option("#run", "demo-7")
    expect(page.locator(".m .first-difference code")).to_contain_text("y = abs(x);")
    expect(page.locator(".report:visible")).to_contain_text("two_faults.m:7")
    page.click("#to-difference")
    assert page.url.endswith("#m7&call=demo-7") and covered(page) == []
    page.reload()
    expect(page.locator("#values pre")).to_have_text(["60", "-60"])
    page.select_option("#run", "demo-1")
    expect(page.locator(".first-difference, .report:visible")).to_have_count(0)


def test_a_call_without_values_says_how_to_get_them(page, mistakes):
    page.goto(mistakes("two_faults", "#m3&call=demo-6"))
    expect(page.locator("#values pre")).to_have_text(["36", "36"])
    page.select_option("#run", "demo-5")
    expect(page.locator(".remark:visible")).to_contain_text("pyport study --case demo-5")
    page.goto(mistakes("two_faults", "#&call=gone"))
    expect(page.locator("#lost")).to_be_visible()


def test_a_module_with_a_syntax_error(page, mistakes):
    page.goto(mistakes("index"))
    row = page.locator(".functions li", has_text="unreadable")
    expect(row.locator(".status")).to_have_text("error")
    expect(row).to_contain_text("broken.py, line 2")
    assert "unported" not in page.inner_text("main") and "Port next" not in page.inner_text("main")


def test_the_copy_button(page, mistakes):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(mistakes("unreadable"))
    page.click(".copy")
    expect(page.locator(".copy")).to_have_text("Copied")
    exec(page.evaluate("navigator.clipboard.readText()"), pasted := {})
    assert pasted["call"](lambda x: x) == pasted["expected_y"] == 1


def test_a_wrong_helper_is_on_the_page(page, mistakes):
    page.goto(mistakes("helped"))
    page.locator(".first-difference", has_text="part = x / (total + 1)").click()
    expect(page.locator("#values .name")).to_have_text(["y(1)", "part"])
    page.click("#m2")
    expect(page.locator(".py .line").first).to_contain_text("from pyport.matlab import sum")
    expect(page.locator("#values .helper")).to_contain_text("np.sum adds in blocks")


@pytest.mark.parametrize("name, code", [("halved", "lambda x: x // 2"), ("cached", "@lru_cache(")])
def test_a_port_that_is_no_plain_function(page, mistakes, name, code):
    page.goto(mistakes(name))
    expect(page.locator(".py .line", has_text=code)).to_be_visible()
    page.click("#to-difference")
    expect(page.locator("#values .status").first).to_have_text("different")


def test_the_field_that_differs_is_shown(page, mistakes):
    page.goto(mistakes("wide", "#m2"))
    expect(page.locator("#values pre")).to_contain_text(["m: 2", "m: -2"])
    expect(page.locator(".call .value:has(.different) .name")).to_have_text("s.m")


def test_inputs_loops_and_conditions_have_values(page, mistakes):
    page.goto(mistakes("loops", "#m1"))
    expect(page.locator("#values pre")).to_have_text(["[3 4 -1]"] * 2)
    page.goto(mistakes("loops", "#m3&pass=1.2"))
    expect(page.locator("#values pre")).to_have_text(["2", "1", "[3 4 -1]", "[3 4 -1]"])
    page.keyboard.press("j")
    expect(page.locator("#values .name")).to_have_text(["the condition", "i", "x"])
    expect(page.locator("#values .octave")).to_have_text(["true", "2", "[3 4 -1]"])
    page.keyboard.press("ArrowRight")
    expect(page.locator("#values .octave")).to_have_text(["false", "3", "[3 4 -1]"])


def test_on_a_phone_no_number_is_cut_and_the_chooser_stays(page, mistakes):
    page.set_viewport_size({"width": 375, "height": 553})
    page.goto(mistakes("detour", "#m3"))
    assert page.evaluate(
        "[...document.querySelectorAll('pre')].every(e => e.scrollWidth <= e.clientWidth)"
    )
    numbers = [word for word in page.inner_text("#values .octave").split() if "." in word]
    assert sorted(map(float, numbers)) == [n / 7 for n in range(1, 17) if n % 7]
    page.goto(mistakes("two_faults"))
    page.locator(".call:visible .value").last.scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 200
    expect(page.locator("#run")).to_be_in_viewport(ratio=1)
