"""Put drafts together as a module: its imports, its functions, and ruff's format."""

import ast
import json
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ruff.__main__ import find_ruff_bin

from ..errors import PyportError
from ..syntax.m_blocks import marks_in
from . import classes
from .codebase import Codebase
from .evidence import Routine
from .functions import Draft
from .interface import python_name
from .layout import Page

LIBRARY = "from pyport import matlab as ml"
_IMPORTS = {
    "platform": "import platform",
    "Callable": "from collections.abc import Callable",
    "Any": "from typing import Any",
    "plt": "import matplotlib.pyplot as plt",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "scipy": "import scipy",
    "ArrayLike": "from numpy.typing import ArrayLike",
    "NDArray": "from numpy.typing import NDArray",
}
# Rules against what the .m itself does, such as a variable that it never uses.
_FOR_THE_M = re.compile(
    r"F841|RUF059|E402|N999|BLE001|S11[02]|B0(06|08|11|15|18|20|23)|SIM(1\d\d|2\d\d)|PERF40\d|"
    r"PLR(0124|0133|1704|1711|1716|173\d)|PLW(0127|0128|0642)|FURB1(36|63)|RUF0(12|46)|TRY(004|20\d)"
)


@dataclass
class Module:
    name: str  # with dots; empty for a lone file
    drafts: list[Draft]
    library: str = LIBRARY
    late: Collection[str] = ()  # modules that import this one in turn

    def text(self, codebase: Codebase) -> str:
        by_file = defaultdict(list)
        for draft in self.drafts:
            by_file[draft.brief.routine.file].append(draft)
        own, *others = by_file
        script = next((d for d in by_file[own] if not d.brief.definition), None)
        page = _page(codebase, own, has_tags=True)
        docstring = page.help_text(1, 0) if script else []
        rows = self._definitions(codebase, page, by_file[own])
        for file in others:
            rows += ["", "", f"# From {file.name!a}, whose lines these are:"]
            rows += self._definitions(
                codebase, _page(codebase, file, has_tags=False), by_file[file]
            )
        rows += ["", "", *page.script(script)] if script else []
        body = "\n".join([*self._variables(script), "", *rows])
        early, late = self._imports(codebase, body)
        ending = ["", "", "# These import this module in turn.", *late] if late else []
        return "\n".join([*docstring, *early, "", body, *ending, ""])

    def _definitions(self, codebase: Codebase, page: Page, drafts: list[Draft]) -> list[str]:
        order = codebase.routines_in(page.source.path)
        drafts = sorted(
            (d for d in drafts if d.brief.definition), key=lambda d: order.index(d.brief.routine)
        )
        remarks = [(draft, _remark(codebase, draft.brief.routine)) for draft in drafts]
        methods = [own for own in remarks if codebase.is_method(own[0].brief.routine)]
        rows = page.classdef(methods, self._parent(codebase, page)) if methods else []
        for draft, remark in remarks:
            rows += (
                page.function(draft, 0, remark)
                if not codebase.is_method(draft.brief.routine)
                else []
            )
        return rows

    def _parent(self, codebase: Codebase, page: Page) -> str:
        classdef = classes.classdef_in(page.source.tree)
        assert classdef
        if file := codebase.parent_of(classdef):
            return python_name(file.stem)
        return "ml.Handle" if "handle" in classdef.parents else ""

    def _variables(self, script: Draft | None) -> list[str]:
        lasting = {name: start for draft in self.drafts for name, start in draft.lasting.items()}
        rows = [f"{name} = {start}" for name, start in sorted(lasting.items())]
        if not self.name and (names := _zero_based(script or self.drafts[0])):
            rows.insert(0, f"ZERO_BASED = {json.dumps(names)}  # for `pyport check`")
        return rows

    def _imports(self, codebase: Codebase, body: str) -> tuple[list[str], list[str]]:
        try:
            used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
        except SyntaxError as error:
            file = self.drafts[0].brief.routine.file
            raise PyportError(f"the draft of {file} is not valid Python: {error.text}") from None
        early = [line for name, line in _IMPORTS.items() if name in used]
        early += [self.library] if "ml" in used else []
        package = self.name.partition(".")[0]
        early += [f"from {relative(self.name, package)} import shared"] if "shared" in used else []
        late: list[str] = []
        for module, name in sorted(imports_of(codebase, self.drafts)):
            if module != self.name and name in used:
                line = f"from {relative(self.name, module)} import {name}"
                (late if module in self.late and f"({name}):" not in body else early).append(line)
        return early, late


def imports_of(codebase: Codebase, drafts: Iterable[Draft]) -> set[tuple[str, str]]:
    """Each as a module and a name."""
    found = set()
    for draft in drafts:
        found |= draft.imports
        classdef = classes.classdef_in(codebase.source(draft.brief.routine.file).tree)
        if classdef and (parent := codebase.parent_of(classdef)):
            found.add((codebase.home.module_of(parent), python_name(parent.stem)))
    return found


def relative(importer: str, module: str) -> str:
    here, there = importer.split(".")[:-1], module.split(".")
    shared = next(
        (n for n, pair in enumerate(zip(here, there, strict=False)) if len(set(pair)) > 1),
        min(len(here), len(there)),
    )
    return "." * (len(here) - shared + 1) + ".".join(there[shared:]) if shared else module


def _zero_based(draft: Draft) -> list[str]:
    slots = [*draft.interface.parameters, *draft.interface.outputs]
    return (
        draft.zero_based
        if not draft.brief.definition
        else list(dict.fromkeys(s.name for s in slots if s.is_zero_based))
    )


def _page(codebase: Codebase, file: Path, has_tags: bool) -> Page:
    source, calls = codebase.source(file), codebase.evidence.calls
    recorded = [routine for routine in calls if routine.file == file]
    reached = {mark for routine in recorded for mark in calls[routine].reached}
    missed = set(marks_in(source.data)) - reached if recorded else set()
    said = [  # their remarks say so once
        definition
        for name, definition in codebase.definitions(file).items()
        if _remark(codebase, Routine(file, name))
    ]
    counts, unreached = Counter[int](), set()
    for statement in (own for own in source.statements if own.keyword != "case"):
        counts[statement.line] += 1
        mark = f"{statement.line}.{counts[statement.line]}".removesuffix(".1")
        if mark in missed and not any(own.start <= statement.start < own.end for own in said):
            unreached.add((statement.line, statement.start))
    return Page(source, unreached, has_tags)


def _remark(codebase: Codebase, routine: Routine) -> str:
    if routine in codebase.evidence.calls or routine.name == classes.CONSTANTS:
        return ""
    definition = codebase.definitions(routine.file)[routine.name]
    if codebase.evidence.has_run(routine.file, definition):
        return (
            ""
            if codebase.is_one_file
            else "Unverified but through its callers, as it has no record."
        )
    return "Unverified: no call was recorded, so the kinds of its values are inferred."


def formatted(texts: Mapping[str, str]) -> dict[str, str]:
    """By their paths. Each passes ruff, once told of what it inherits from its .m."""
    with tempfile.TemporaryDirectory(prefix="pyport-") as scratch:
        folder = Path(scratch).resolve()
        for name, text in texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        _ruff(
            folder,
            "check",
            "--fix-only",
            "--select",
            "I,F541,UP034,RUF010,PIE790,PIE808,SIM201,SIM202,SIM208",
        )
        _ruff(folder, "format")
        codes = defaultdict(set)
        for finding in json.loads(_ruff(folder, "check", "--exit-zero", "--output-format", "json")):
            codes[Path(finding["filename"])].add(finding["code"] or "")
        done = {}
        for name in texts:
            text = (folder / name).read_text(encoding="utf-8")
            has_gaps = "raise NotImplementedError(" in text
            own = sorted(
                c
                for c in codes[folder / name]
                if _FOR_THE_M.fullmatch(c) or (has_gaps and c == "F821")
            )
            done[name] = f"# ruff: noqa: {', '.join(own)}\n{text}" if own else text
        return done


def _ruff(folder: Path, *words: str) -> str:
    command = [
        find_ruff_bin(),
        *words,
        "--isolated",
        "--no-cache",
        "--no-respect-gitignore",
        "--config",
        "exclude=[]",
        ".",
    ]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise PyportError(f"ruff failed on the drafts: {done.stderr.strip()[:500]}")
    return done.stdout
