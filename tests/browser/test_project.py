import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from .pages import covered, run, study

EXAMPLE = Path(__file__).parents[2] / "examples/sigkit"


@pytest.fixture(scope="module")
def site(live, tmp_path_factory):
    """The example, with its mistake, and with one function not yet ported."""
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("project") / "p")
    ports = folder / "sigkit/beats.py"
    ports.write_text(ports.read_text().replace("smooth_with", "smoothed"))
    with chdir(folder):
        run("init")
        run("regen")
    return study(folder / "site", "--project", folder)


def test_the_front_page_leads_to_the_wrong_line(page, site):
    page.goto((site / "index.html").as_uri())
    verdicts = page.locator(".functions .status").all_inner_texts()
    assert verdicts == ["different"] * 3 + ["unported"] + ["identical"] * 2
    assert "statements 94%" in page.inner_text("main")
    assert page.locator(".graph path").count() == 5
    page.click(".graph a:has-text('standardise')")
    assert page.locator(".first-difference code").all_inner_texts() == [
        "z = centred / std(x);",
        "    z = centred / np.std(x)",
    ]
    page.click("#to-difference")
    assert "the widest gap is" in page.inner_text("#values figcaption")
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")


def test_an_unported_function_shows_each_recorded_call(page, site):
    page.goto((site / "smooth_with.html").as_uri())
    assert page.locator(".line.unreached").get_attribute("id") == "m8"
    assert "'triangle'" in page.inner_text(".call:visible")
    page.select_option("#run", index=1)
    page.reload()
    assert "'flat'" in page.inner_text(".call:visible")
    assert not page.is_visible("#inspector")


@pytest.mark.parametrize("width, height", [(390, 720), (375, 553)])
def test_on_a_phone(page, site, width, height):
    page.set_viewport_size({"width": width, "height": height})
    for name in ("index", "smooth_with", "standardise"):
        page.goto((site / f"{name}.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.click("#m3")
    assert covered(page) == []
