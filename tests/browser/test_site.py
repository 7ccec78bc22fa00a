"""The site of the classics."""

import re

import pytest
from playwright.sync_api import expect

import pyport
from pyport.classics import datasets


def test_select_a_line_and_step(page, site):
    X, labels, _ = datasets.small().values()
    _, votes, _ = pyport.GentleAdaBoost(pyport.tree_node_w(1), X, labels, 3)

    def expect_vote(number):
        expect(page.locator("#count")).to_have_text(f"{number + 1} of 6")
        expect(page.locator("#values .status")).to_have_text("same bits")
        for side in (".octave", ".python"):
            assert float(page.locator(f"#values {side}").text_content()) == votes[number]

    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="GentleAdaBoost").click()
    page.locator(".m .line", has_text="vote = ").click()
    expect(page.locator(".py .selected")).to_contain_text("vote = (p - n) / (p + n)")
    expect_vote(0)
    page.get_by_label("Next iteration").click()
    expect_vote(1)
    page.keyboard.press("ArrowRight")
    expect_vote(2)
    expect(page.locator("#where")).to_contain_text("pass 2 of t, pass 1 of i")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#values .name")).to_have_text("Learners{3}")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowLeft")
    expect_vote(1)


def test_keyboard_alone_and_line_links(page, site):
    page.goto((site / "Classify.html").as_uri())
    page.keyboard.press("j")
    expect(page.locator("#values .name")).to_have_text(["Learners", "Weights", "X"])
    page.keyboard.press("j")
    expect(page.locator("#where")).to_have_text("MATLAB line 4: call 1")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Escape")
    expect(page.locator(".selected")).to_have_count(0)
    page.get_by_label("MATLAB line 6").press("Enter")
    expect(page).to_have_url(re.compile(r"#m6&pass=2\.1$"))
    page.reload()
    expect(page.locator("#values .name")).to_have_text("scores")


@pytest.mark.parametrize("width, scheme", [(1366, "light"), (375, "dark")])
def test_every_page_loads_and_fits(page, site, width, scheme):
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=scheme)
    for file in site.glob("*.html"):
        page.goto(file.as_uri())
        page.keyboard.press("j")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, file
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")


def test_it_reads_without_javascript(browser, site):
    page = browser.new_page(java_script_enabled=False)
    page.goto((site / "do_learn_nu.html").as_uri())
    expect(page.locator(".note").first).to_be_visible()
    expect(page.locator("#inspector")).to_be_hidden()
    page.locator("summary").first.click()
    expect(page.locator("details pre").first).to_be_visible()
