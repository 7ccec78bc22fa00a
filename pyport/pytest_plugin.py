"""Adds `pytest --pyport-regen`."""

import os

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--pyport-regen",
        action="store_true",
        help="record the fixtures of pyport.assert_same again, from Octave",
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--pyport-regen"):
        os.environ["PYPORT_REGEN"] = "1"
