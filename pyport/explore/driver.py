"""Write the calls as a driver, and name that in the settings."""

import codecs
import re
from dataclasses import replace
from itertools import count
from os.path import lexists
from pathlib import Path

import tomlkit

from ..files import read_bytes, read_text, write_atomically
from ..project.layout import Function, Project, m_files_in
from ..project.settings import Settings
from ..values.model import to_bytes
from .steps import Writer
from .trials import Grade, Trial

NAME = re.compile(r"explored(_\d+)?\.m")
_HEADING = """\
% Calls that `pyport explore` found. The code accepts them, but their values are guesses.
% Edit them as you like: pyport never writes to this file again.
"""
_DOUBT = "% No call was found whose results are finite, real and not all zero."


def blocks(calls: dict[Function, list[Trial]], names: set[str], settings: Settings) -> list[str]:
    """The code of each call. A section needs nothing from the ones above it."""
    writer = Writer(names.union(*(trial.step.called() for own in calls.values() for trial in own)))
    seeding = [f"{name}('state', {settings.seed});" for name in ("rand", "randn")]
    seeding = [f"rng({settings.seed});"] if settings.dialect == "matlab" else seeding
    found = []
    for function, own in calls.items():
        for trial in own:
            lines = ["%% " + " ".join(function.name.split())] if trial is own[0] else []
            lines += [_DOUBT] if lines and trial.grade is Grade.DOUBTFUL else []
            lines += seeding if trial.has_drawn else []  # for the numbers that it drew in its trial
            if lines:
                writer.forget()
            found.append("\n".join(lines + writer.lines(trial.step)[0]))
    return found


def text(blocks: list[str]) -> str:
    return "\n".join([_HEADING, *(f"{block}\n" for block in blocks)])


def pass_over_absent(project: Project) -> None:
    """The settings may name a demo.m that was never written, or a deleted driver of ours."""
    drivers = [
        name
        for name in project.settings.drivers
        if project.place(name).exists() or not (name == "demo.m" or NAME.fullmatch(name))
    ]
    project.settings = replace(project.settings, drivers=drivers)


def save(project: Project, code: str) -> Path:
    """Under a name that hides no function, and that no file has."""
    taken = {file.name for folder in project.folders for file in m_files_in(folder)}
    names = (f"explored_{number}.m" if number > 1 else "explored.m" for number in count(1))
    file = project.root / next(n for n in names if not (n in taken or lexists(project.root / n)))
    write_atomically(file, to_bytes(code))
    _add_to_settings(project, file.name)
    return file


def _add_to_settings(project: Project, name: str) -> None:
    old = read_text(project.file)
    is_windows = old.count("\n") == old.count("\r\n") > 0
    settings = tomlkit.parse(old.replace("\r\n", "\n") if is_windows else old)
    if isinstance(drivers := settings.get("drivers"), list):
        absent = [own for own in drivers if own not in (*project.settings.drivers, name)]
        if name not in drivers and absent:
            drivers[drivers.index(absent.pop())] = name  # in its place, with its comment
        elif name not in drivers:
            drivers.append(name)
        for own in absent:
            drivers.remove(own)
    else:
        settings["drivers"] = [*project.settings.drivers, name]
    new = settings.as_string().replace("\n", "\r\n" if is_windows else "\n")
    mark = codecs.BOM_UTF8 if read_bytes(project.file, 3) == codecs.BOM_UTF8 else b""
    write_atomically(project.file, mark + new.encode())
