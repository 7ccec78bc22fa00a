"""`pyport init`: propose the settings for a folder."""

import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..files import read_bytes
from ..syntax.m_resolver import address_of
from ..syntax.m_source import code_lines, form_of, read_m
from ..values.spelling import folded
from .layout import folders_below, m_files_in
from .ports import members_of, modules_of
from .settings import FILE_NAME

_DRIVER_WORDS = re.compile(r"demo|example|test|tutorial|driver|main|^run", re.IGNORECASE)
_IF_NONE = re.compile(r"nargin\s*(<\s*1|==\s*0)\b.*\s+\w+\s*=[^=]")  # it takes a default
_CALLED = re.compile(r"\w++(?!\.m\b)")  # not as in publish('demo.m')


def write_settings(root: Path) -> tuple[str, list[str]]:
    """Returns what it wrote, and what is left for the user to do."""
    if (root / FILE_NAME).exists():
        raise InputError(f"{root / FILE_NAME} is there already; edit it, or delete it first")
    if not root.is_dir():
        raise InputError(f"{root} is not a folder")
    files = {f: read_bytes(f) for folder in folders_below(root) for f in m_files_in(folder)}
    drivers = _drivers(root, files)
    functions = [f for f in files if f not in drivers and form_of(files[f]) != "script"]
    if not functions:
        hint = " For a lone script, use `pyport check`." if files else ""
        raise InputError(f"{root} has no MATLAB functions in it or below it.{hint}")
    homes = {address_of(file).home for file in functions}
    folders = {"." if home == root else home.relative_to(root).parts[0] for home in homes}
    package, prefix = _ports(root, [file.stem for file in functions])
    settings = {
        "matlab": ["."] if "." in folders else sorted(folders),
        "python": package or re.sub(r"\W", "_", root.resolve().name.lower()),
        "drivers": _patterns(root, drivers) or ["demo.m"],
        **({"prefix": prefix} if prefix else {}),
    }
    text = "".join(f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in settings.items())
    with (root / FILE_NAME).open("x", encoding="utf-8") as file:
        file.write(text)
    advice = [f"No ports were found. Put them in {settings['python']}/."] if not package else []
    if not drivers:
        advice.append("No driver was found. Write a demo.m that uses the functions.")
    return text, advice


def _drivers(root: Path, files: dict[Path, bytes]) -> list[Path]:
    """What needs no arguments, is called by nothing, and calls some function."""
    words = {
        file: set(_CALLED.findall(b" ".join(code_lines(data)).decode("latin-1"))) - {file.stem}
        for file, data in files.items()
    }
    named = {word for own in words.values() for word in own}
    functions = {file.stem for file, data in files.items() if form_of(data) != "script"}
    found = [f for f in files if f.stem not in named and words[f] & functions and _stands_alone(f)]
    likely = [f for f in found if any(map(_DRIVER_WORDS.search, f.relative_to(root).parts))]
    scripts = [file for file in found if form_of(files[file]) == "script"]
    return likely or scripts or found


def _stands_alone(file: Path) -> bool:
    with suppress(InputError):
        source = read_m(file)
        is_plain = address_of(file).home == file.parent and source.form != "class"
        may_take_none = _DRIVER_WORDS.search(file.stem) and _IF_NONE.search(source.text)
        return is_plain and bool(may_take_none or not (source.main and source.main.parameters))
    return False


def _patterns(root: Path, drivers: list[Path]) -> list[str]:
    counts, patterns = Counter(driver.parent for driver in drivers), []
    for driver in drivers:
        is_all = counts[driver.parent] == len(m_files_in(driver.parent))
        patterns.append((driver.with_stem("*") if is_all else driver).relative_to(root).as_posix())
    return list(dict.fromkeys(patterns))


def _ports(root: Path, names: list[str]) -> tuple[str, str]:
    """The package or module that has the most of these names, and the prefix that it drops."""
    starts = Counter(name[: name.find("_") + 1] for name in names)
    prefixes = ["", *(start for start, count in starts.items() if count > len(names) / 2)]
    scores = {}
    for folder in (f for f in folders_below(root) if len(f.relative_to(root).parts) < 3):
        if (folder / "__init__.py").exists() and folder != root:
            places = [] if (folder.parent / "__init__.py").exists() else [folder]
        else:
            places = sorted(folder.glob("*.py"))
            if len(places) > 1 and folder not in (root, root / "src"):
                places.append(folder)
        for place in (place for place in places if place.stem.isidentifier()):
            name = place.with_suffix("").relative_to(root).as_posix().removeprefix("src/")
            defined, is_package = _defined_in(place), (place / "__init__.py").exists()
            for prefix in prefixes:
                paired = defined & {folded(own.removeprefix(prefix)) for own in names}
                scores[name, prefix] = len(paired), is_package
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and any(scores[best]) and "test" not in best[0] else ("", "")


def _defined_in(place: Path) -> set[str]:
    found: set[str] = set()
    for file, module in modules_of(place, place.stem):
        with suppress(InputError):
            found |= {folded(member.name) for member in members_of(file, module)}
    return found
