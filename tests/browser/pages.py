"""What the browser tests share."""

import sys
from unittest.mock import patch

import pytest

from pyport import cli

COVERED = """() => [...document.querySelectorAll(".selected")].filter((line) => {
    const box = line.getBoundingClientRect();
    const heading = line.closest(".code").querySelector(".heading").getBoundingClientRect();
    const panel = document.getElementById("inspector").getBoundingClientRect();
    return box.top < Math.max(0, heading.bottom) - 1 || box.bottom > panel.top + 1;
}).map((line) => line.id)"""


def covered(page):
    """The selected lines that the heading, the panel or the window's edge hides."""
    assert page.locator(".selected").count() > 1
    return page.evaluate(COVERED)


def run(*words):
    """In this process, which spares each site the start of an Octave."""
    with patch.object(sys, "argv", ["pyport", *map(str, words)]), pytest.raises(SystemExit) as stop:
        cli.main()
    assert stop.value.code == 0


def study(out, *words):
    run("study", *words, "--out", out)
    return out
