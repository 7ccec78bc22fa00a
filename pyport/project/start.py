"""`pyport init`: propose the settings for a folder."""

import glob
import json
import re
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..files import read_bytes
from ..syntax.live_script import text_of
from ..syntax.m_resolver import address_of
from ..syntax.m_source import form_of, m_source
from ..syntax.m_words import NAME, variables_in, without_comments, without_texts
from ..syntax.octave_blocks import has_blocks
from ..values.spelling import folded
from .blockers import blocker_lines
from .layout import (
    Project,
    able_among,
    can_drive,
    folders_below,
    is_tested_function,
    m_files_in,
)
from .ports import Package, members_of, modules_of
from .settings import FILE_NAME, Settings
from .suites.finding import UnitTests

_DRIVER_WORDS = re.compile(r"demo|example|test|tutorial|driver|main|^run", re.IGNORECASE)
_TEST_FOLDER = re.compile(
    r"\+?(unit|integration|regression|system)?[-_ ]?test(s|ing|_?suite)?", re.IGNORECASE
)
_IF_NONE = re.compile(r"nargin\s*(<\s*1|==\s*0)\b.*\s+\w+\s*=[^=]")  # it takes a default
_NAMES_IN_TEXT = re.compile(r"\b(?:run|eval|feval|evalin|source|str2func)\b.*")
_ONLY_OCTAVE = re.compile(rb"(?m)^\s*end(?:function|if|for|while)\b")
_BUILDS = {"mex", "mkoctfile", "mcc", "savepath", "publish"}
_KEYS = ("matlab", "python", "drivers", "prefix", "path", "dialect")
LONGEST_LINE = 100


def write_settings(root: Path, python: str = "") -> tuple[str, list[str]]:
    """Returns what it wrote, and what is left for the user to do."""
    if (root / FILE_NAME).exists():
        raise InputError(f"{root / FILE_NAME} is there already; edit it, or delete it first")
    if not root.is_dir():
        raise InputError(f"{root} is not a folder")
    files, advice = _code_below(root)
    found = _proposal(root, files, python)
    table = {
        key: value for key in _KEYS if (value := getattr(found, key)) != getattr(Settings(), key)
    }
    remarks = {}
    if not found.python:
        table["python"], remarks["python"] = _new_name(root), "made up: no ports were found"
        advice.append(
            f"No ports were found. `pyport port` will draft them in {table['python']}/. If you "
            "have some, set `python` to their package, which may be an installed one."
        )
    elif not Package(Project(root, settings=found)).place:
        advice.append(
            f"There is no package `{found.python}` in {root} or its src/, and none is installed "
            f"for {sys.executable}. `pyport port` will make it."
        )
    if not found.drivers:
        table["drivers"], remarks["drivers"] = [], "none was found"
        advice.append("No driver was found. Write one, or let `pyport explore` find calls.")
    text = "".join(_line(key, table[key], remarks.get(key)) for key in _KEYS if key in table)
    advice += blocker_lines(Project(root, settings=found))
    with (root / FILE_NAME).open("x", encoding="utf-8") as file:
        file.write(text)
    return text, advice


def _proposal(root: Path, files: dict[Path, bytes], python: str) -> Settings:
    tests = UnitTests(files)
    drivers = _drivers(root, files, tests)
    others = {file for file in drivers if not is_tested_function(file, files[file])} | tests.files
    functions = [
        f for f in files if f.suffix == ".m" and f not in others and form_of(files[f]) != "script"
    ]
    if not functions:
        hint = " For a lone script, use `pyport check`." if files else ""
        raise InputError(f"{root} has no MATLAB functions in it or below it.{hint}")
    # The tests need their helpers on the path, but nobody ports those.
    path = _test_folders(root, drivers, files)
    if not (own := [file for file in functions if path.isdisjoint(file.parents)]):
        own, path = functions, set()
    folders = _top_folders(root, own)
    helpers = (file for file in files.keys() - drivers if file.suffix == ".m")
    path &= {folder for file in helpers for folder in file.parents}
    on_path = {*path, *(root / folder for folder in folders)}
    bases = (base for file in drivers if file in tests.files for base in tests.lineage(file)[:-1])
    path |= {address_of(base).home for base in bases if on_path.isdisjoint(base.parents)}
    names = [file.stem for file in own]
    package, prefix = _given_ports(root, python, names) if python else _ports(root, names)
    is_octaves = sum(bool(_ONLY_OCTAVE.search(files[file])) for file in own) > len(own) / 2
    return Settings(
        matlab=folders,
        python=package,
        drivers=_patterns(root, drivers, tests),
        prefix=prefix,
        path=sorted(folder.relative_to(root).as_posix() for folder in path),
        dialect="octave" if is_octaves else "matlab",
    )


def _line(key: str, value: object, remark: str | None) -> str:
    line = f"{key} = {json.dumps(value, ensure_ascii=False)}"
    if len(line) > LONGEST_LINE:
        line = f"{key} = {json.dumps(value, ensure_ascii=False, indent=4)}"
    return f"{line}  # {remark}\n" if remark else f"{line}\n"


def _code_below(root: Path) -> tuple[dict[Path, bytes], list[str]]:
    """With a line for each live script that cannot be read."""
    files: dict[Path, bytes] = {}
    troubles = []
    for folder in folders_below(root):
        files |= {file: read_bytes(file) for file in m_files_in(folder)}
        for file in sorted([*folder.glob("[!.]*.mlx"), *folder.glob("[!.]*.tst")]):
            try:
                files[file] = text_of(file)
            except InputError as error:
                troubles.append(f"Left out: {error}.")
    return files, troubles


def _top_folders(root: Path, files: list[Path]) -> list[str]:
    homes = {address_of(file).home for file in files}
    folders = {"." if home == root else home.relative_to(root).parts[0] for home in homes}
    return ["."] if "." in folders else sorted(folders)


def _test_folders(root: Path, drivers: list[Path], files: dict[Path, bytes]) -> set[Path]:
    """The outermost that are named for tests and hold some, unless other code calls into them."""
    drivers = [driver for driver in drivers if not is_tested_function(driver, files[driver])]
    above = {root / f for driver in drivers for f in driver.relative_to(root).parents[:-1]}
    named = {folder for folder in above if _TEST_FOLDER.fullmatch(folder.name)}
    found = {folder for folder in named if named.isdisjoint(folder.parents)}
    functions = [f for f in files.keys() - drivers if found and form_of(files[f]) != "script"]
    outside = [file for file in functions if found.isdisjoint(file.parents)]
    called = set().union(*(_names_in(files[f]) for f in outside)) - {f.stem for f in outside}
    return found - {folder for f in functions if f.stem in called for folder in f.parents}


def _names_in(data: bytes) -> set[str]:
    """Those that it may call. A word in a text counts only where that may be run."""
    bare = without_texts(code := without_comments(data))
    return set(NAME.findall(" ".join([bare, *_NAMES_IN_TEXT.findall(code)]))) - variables_in(bare)


def _drivers(root: Path, files: dict[Path, bytes], tests: UnitTests) -> list[Path]:
    """All tests, and what needs no arguments, is called by nothing, and calls some of the code."""
    found = {
        f
        for f in files
        if (f in tests.files or has_blocks(files[f])) and can_drive(f, files[f], tests)
    }
    names = {f: _names_in(data) - {f.stem} for f, data in files.items()}
    callers = (f for f in files if f in found or f not in tests.files)
    called = set().union(*(names[file] for file in callers if not names[file] & _BUILDS))
    stems = {file.stem for file in files if file.suffix == ".m"}
    alone = [
        file
        for file in files
        if file not in found and file not in tests.files and file.suffix != ".tst"
        if file.stem not in called or file.suffix == ".mlx" or file.stem.lower().endswith("demo")
        if names[file] & stems and not names[file] & _BUILDS and _stands_alone(file, files[file])
    ]
    found |= {file for file in alone if not _may_be_to_port(root, file, files[file])}
    found = found or set(alone)
    return [file for file in files if file in found]


def _stands_alone(file: Path, data: bytes) -> bool:
    with suppress(InputError):
        source = m_source(file, data)
        is_plain = address_of(file).home == file.parent and source.form != "class"
        may_take_none = _DRIVER_WORDS.search(file.stem) and _IF_NONE.search(source.text)
        return is_plain and bool(may_take_none or not (source.main and source.main.parameters))
    return False


def _may_be_to_port(root: Path, file: Path, data: bytes) -> bool:
    """A function that returns something, such as a table of constants, needs a driver's name."""
    main = m_source(file, data).main
    has_name = any(map(_DRIVER_WORDS.search, file.relative_to(root).parts))
    return bool(main and main.outputs and not has_name)


def _patterns(root: Path, drivers: list[Path], tests: UnitTests) -> list[str]:
    """A pattern stands for the drivers of a folder if it would match no others."""
    by_pattern = defaultdict(list)
    for driver in drivers:
        by_pattern[driver.with_stem("*")].append(driver)
    chosen = (
        path
        for pattern, own in by_pattern.items()
        for path in ([pattern] if _stands_for(root, pattern, own, tests) else own)
    )
    return [path.relative_to(root).as_posix() for path in chosen]


def _stands_for(root: Path, pattern: Path, drivers: list[Path], tests: UnitTests) -> bool:
    """One or two among other files are better named."""
    matches = sorted(pattern.parent.glob(pattern.name))
    with suppress(InputError):
        if len(drivers) > 2 or drivers == matches:
            is_plain = not glob.has_magic(str(pattern.parent.relative_to(root)))
            return is_plain and drivers == able_among({f: text_of(f) for f in matches}, tests)
    return False


def _new_name(root: Path) -> str:
    name = re.sub(r"\W", "_", root.resolve().name.lower())
    return name if name.isidentifier() else "ports"


def _given_ports(root: Path, python: str, names: list[str]) -> tuple[str, str]:
    if not (place := Package(Project(root, settings=Settings(python=python))).place):
        return python, ""
    defined = _defined_in(place)
    return python, max(_prefixes(names), key=lambda prefix: _paired(defined, names, prefix))


def _prefixes(names: list[str]) -> list[str]:
    starts = Counter(name[: name.find("_") + 1] for name in names)
    return ["", *(start for start, count in starts.items() if count > len(names) / 2)]


def _paired(defined: set[str], names: list[str], prefix: str) -> int:
    return len(defined & {folded(name.removeprefix(prefix)) for name in names})


def _ports(root: Path, names: list[str]) -> tuple[str, str]:
    """The package or module that has the most of these names, and the prefix that it drops."""
    scores = {}
    for folder in (f for f in folders_below(root) if len(f.relative_to(root).parts) < 3):
        if (folder / "__init__.py").exists() and folder != root:
            places = [] if (folder.parent / "__init__.py").exists() else [folder]
        else:
            places = sorted(folder.glob("*.py"))
            if len(places) > 1 and folder not in (root, root / "src"):
                places.append(folder)
        for place in (place for place in places if re.fullmatch(r"[^\W\d_]\w*", place.stem)):
            name = place.with_suffix("").relative_to(root).as_posix().removeprefix("src/")
            defined, is_package = _defined_in(place), (place / "__init__.py").exists()
            for prefix in _prefixes(names):
                scores[name, prefix] = _paired(defined, names, prefix), is_package
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best][0] and "test" not in best[0] else ("", "")


def _defined_in(place: Path) -> set[str]:
    found: set[str] = set()
    for file, module in modules_of(place, place.stem):
        with suppress(InputError):
            found |= {folded(member.name) for member in members_of(file, module)}
    return found
