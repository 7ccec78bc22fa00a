import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from .mistakes import FILES
from .pages import run, study

collect_ignore = [] if os.environ.get("FIREFOX") else ["test_firefox.py"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return study(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def mistakes(live, tmp_path_factory):
    """Gives the address of a function's page, in the site of mistakes.py."""
    folder = tmp_path_factory.mktemp("mistakes")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    run("regen", "--project", folder)
    site = study(folder / "site", "--project", folder, "--case", "demo-6")
    return lambda name, place="": (site / f"{name}.html").as_uri() + place


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "put chromium on PATH, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def context(browser):
    return browser.new_context(offline=True)


@pytest.fixture
def page(context):
    page, trouble = context.new_page(), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("requestfailed", lambda request: trouble.append(request.url))
    yield page
    page.close()
    assert trouble == []
