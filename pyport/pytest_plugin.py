"""Collects each pyport.toml, and adds `--pyport-regen` and `--pyport-paired`."""

import os
from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--pyport-regen",
        action="store_true",
        help="record the fixtures of pyport.assert_same again, from Octave",
    )
    parser.addoption(
        "--pyport-paired",
        action="store_true",
        help="expect the functions of a pyport.toml that have no port yet to fail",
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--pyport-regen"):
        os.environ["PYPORT_REGEN"] = "1"


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name != "pyport.toml":
        return None
    from .project.collecting import ProjectFile  # other test runs need not load the checker

    return ProjectFile.from_parent(parent, path=file_path)
