import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

from .mistakes import FILES
from .pages import study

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
    subprocess.run([sys.executable, "-m", "pyport", "regen"], cwd=folder, check=True)
    site = study(folder / "site", "--project", folder, "--case", "demo-6")
    return lambda name, place="": (site / f"{name}.html").as_uri() + place


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "put chromium on PATH, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    page, trouble = browser.new_page(offline=True), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("requestfailed", lambda request: trouble.append(request.url))
    yield page
    page.close()
    assert trouble == []
