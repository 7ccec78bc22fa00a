"""A project's package: where each draft goes, and which ports are there already."""

import ast
import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import tomlkit

from ..engines.python.package_port import Member
from ..errors import InputError
from ..files import read_text, write_atomically
from ..project.layout import Function, Project
from ..project.ports import NOT_PORTS, Package
from ..syntax.py_resolver import HELPERS_FOLDER
from ..syntax.py_source import tree_of
from ..values.indices import Indices
from ..values.spelling import snake_case
from . import standalone
from .codebase import Codebase
from .evidence import Routine
from .functions import Draft
from .interface import Interface
from .kinds import Type
from .modules import LIBRARY, Module, formatted, imports_of, relative
from .stamps import State, state_of, write_stamped

SHARED = "shared"  # the module of the globals


class Destination:
    is_one_file = False

    def __init__(self, project: Project, forced: Collection[Path], is_standalone: bool) -> None:
        """The edited drafts of the `forced` .m files are renewed."""
        self.project, self._forced, self._ports = project, forced, Package(project)
        self.name = self._ports.name
        self.folder = self._ports.place or project.place(project.settings.python)
        if not self.folder.is_relative_to(project.root) or self.folder.is_file():
            raise InputError(
                f"drafts need a package within the project, but `python` names {self.folder}. "
                f"Set it to a new name in {project.file.name}"
            )
        if not all(
            part.isidentifier() and not keyword.iskeyword(part) for part in self.name.split(".")
        ):
            raise InputError(
                f"`python` in {project.file.name} must be a name that Python can import"
            )
        self.is_standalone = is_standalone or (self.folder / HELPERS_FOLDER).is_dir()
        self._existing: dict[Routine, Member | None] = {}
        self._written: dict[Routine, Draft] = {}
        self._modules: dict[Path, str] = {}

    @cached_property
    def functions(self) -> dict[Routine, Function]:
        found = self.project.functions.values()
        return {Routine(own.file, own.body.name): own for own in found if own.body}

    def path_of(self, module: str) -> Path:
        return self.folder.joinpath(*module.removeprefix(f"{self.name}.").split(".")).with_suffix(
            ".py"
        )

    def module_of(self, file: Path) -> str:
        """Its folders become packages. It never takes the place of a person's module."""
        if file not in self._modules:
            *folders, own = map(_identifier, self._parts_of(file))
            is_rival = self._spellings[(*folders, own)] > 1
            own = file.stem if is_rival and file.stem.isidentifier() else own
            while self._is_taken(module := ".".join([self.name, *folders, own]), file):
                own += "_"
            self._modules[file] = module
        return self._modules[file]

    def _is_taken(self, module: str, file: Path) -> bool:
        path = self.path_of(module)
        beside = file.with_suffix("")
        is_folder = path.with_suffix("").is_dir() or (
            beside.is_dir() and path.stem == _identifier(beside.name)
        )
        is_persons = state_of(path) is State.FOREIGN or (
            state_of(path) is State.EDITED and file not in self._forced
        )
        return is_folder or is_persons or module.lower() in map(str.lower, self._modules.values())

    def _parts_of(self, file: Path) -> tuple[str, ...]:
        settings = self.project.settings
        tops = [
            top
            for top in map(self.project.place, settings.matlab + settings.path)
            if file.is_relative_to(top)
        ]
        top = tops[0] if tops else file.parent
        is_alone = len(settings.matlab) == 1 and top == self.project.place(settings.matlab[0])
        return (
            file.with_suffix("")
            .relative_to(top if is_alone and top.name[:1] != "+" else top.parent)
            .parts
        )

    @cached_property
    def _spellings(self) -> Counter[tuple[str, ...]]:
        return Counter(tuple(map(_identifier, self._parts_of(file))) for file in self.project.files)

    def index_of(self, routine: Routine) -> Indices:
        function = self.functions.get(routine)
        return self.project.options_of(function).index if function else Indices()

    def port_of(self, routine: Routine) -> Member | None:
        """A person's: written, or drafted and then edited."""
        if routine not in self._existing:
            function = self.functions.get(routine)
            target = self._ports.target(function) if function else None
            state = state_of(target.port.file) if target else State.ABSENT
            is_kept = state is State.FOREIGN or (
                state is State.EDITED and routine.file not in self._forced
            )
            self._existing[routine] = target.port if target and is_kept else None
        return self._existing[routine]

    def is_drafted(self, routine: Routine) -> bool:
        return state_of(self.path_of(self.module_of(routine.file))) is not State.ABSENT

    def existing(self, routine: Routine, plain: Interface) -> Interface | None:
        if not (port := self.port_of(routine)):
            return None
        own = self.project.settings_of(self.functions[routine])
        notes = port.signature.annotations
        parameters = [
            slot._replace(kind=slot.kind._replace(type=Type.INT))
            if re.match(r"int\b", note)
            else slot
            for slot, note in zip(
                plain.parameters, [*notes.values(), *[""] * len(plain.parameters)], strict=False
            )
        ]
        outputs = (
            plain.outputs[: _most_returned(port)] if not plain.has_varargout else plain.outputs
        )
        return replace(
            plain,
            module=port.module,
            name=port.name.rpartition(".")[2] if "." in port.name else port.name,
            parameters=parameters,
            outputs=outputs,
            takes_nargout="nargout" in notes,
            obstacle="a call of a port that has its own conventions"
            if own.conventions or own.adapter
            else "",
        )

    def write(self, codebase: Codebase, drafts: Mapping[Routine, Draft]) -> set[Path]:
        """Returns the .m files whose modules have changed."""
        by_module = defaultdict(list)
        for routine, draft in drafts.items():
            by_module[self.module_of(routine.file)].append(draft)
        imported = {
            name: {m for m, _ in imports_of(codebase, own)} for name, own in by_module.items()
        }
        texts = {}
        for name, own in by_module.items():
            if all(self._written.get(draft.brief.routine) is draft for draft in own):
                continue
            self._written |= {draft.brief.routine: draft for draft in own}
            library = f"from {relative(name, self.name)} import {HELPERS_FOLDER} as ml"
            late = [other for other in imported[name] if name in _reached_from(other, imported)]
            texts[self.path_of(name)] = Module(
                name, own, library if self.is_standalone else LIBRARY, late
            ).text(codebase)
        if not texts:
            return set()
        texts |= dict(self._around(texts))
        names = {path.relative_to(self.folder.parent).as_posix(): path for path in texts}
        done = formatted({name: texts[path] for name, path in names.items()})
        changed = {names[name] for name, text in done.items() if write_stamped(names[name], text)}
        return {
            routine.file
            for routine in drafts
            if self.path_of(self.module_of(routine.file)) in changed
        }

    def _around(self, texts: dict[Path, str]) -> Iterator[tuple[Path, str]]:
        """The files that serve all the modules, earlier ones too. A person's own are left alone."""
        earlier = (
            p
            for p in sorted(self.folder.rglob("*.py"))
            if p not in texts and HELPERS_FOLDER not in p.parts
        )
        modules = {
            path: read_text(path) for path in earlier if state_of(path) is not State.FOREIGN
        } | texts
        modules = {path: text for path, text in modules.items() if path.stem != "__init__"}
        found = {
            folder / "__init__.py": ""
            for path in texts
            for folder in path.parents
            if folder.is_relative_to(self.folder)
        }
        found[self.folder / "__init__.py"] = self._exports(modules)
        if names := sorted(
            {n for text in modules.values() for n in re.findall(rf"\b{SHARED}\.(\w+)", text)}
        ):
            starts = (f"{name} = np.empty(0)" for name in names)
            found[self.folder / f"{SHARED}.py"] = "\n".join(
                ['"""The global variables."""', "import numpy as np", *starts]
            )
        if self.is_standalone:
            copies = standalone.library_for(modules.values()).items()
            found |= {self.folder / HELPERS_FOLDER / name: text for name, text in copies}
        yield from (
            own for own in found.items() if state_of(own[0]) in (State.ABSENT, State.UNEDITED)
        )

    def _exports(self, modules: Mapping[Path, str]) -> str:
        """What MATLAB can call from anywhere."""
        homes = defaultdict(list)
        for path, text in sorted(modules.items()):
            parts = path.relative_to(self.folder).with_suffix("").parts
            first = re.search(r"(?m)^(?:def|class) ([A-Za-z]\w*)", text)
            if first and "private" not in parts and not (self.folder / first[1]).is_dir():
                homes[first[1]].append(".".join(parts))
        names = sorted(name for name, own in homes.items() if len(own) == 1 and name != SHARED)
        lines = [f"from .{homes[name][0]} import {name}" for name in names]
        return "\n".join([*lines, f"__all__ = {names}", ""])

    def declare_indices(self, drafts: Mapping[Routine, Draft]) -> None:
        """Add to the settings what counts from zero in the drafts' arguments and results."""
        before = read_text(self.project.file)
        settings = tomlkit.parse(before)
        for routine, draft in sorted(drafts.items(), key=lambda own: own[0]):
            slots = [*draft.interface.parameters, *draft.interface.outputs]
            names = [
                s.name for s in slots if s.is_zero_based and not self.index_of(routine).has(s.name)
            ]
            if names and (function := self.functions.get(routine)):
                tables = settings.setdefault("functions", tomlkit.table(is_super_table=True))
                for part in _keys_of(tables, function.name):
                    tables = tables.setdefault(part, tomlkit.table())
                tables["index"] = list(
                    dict.fromkeys([*self.project.settings_of(function).index, *names])
                )
        if (after := tomlkit.dumps(settings)) != before:
            write_atomically(self.project.file, after.encode())


def _keys_of(tables: Mapping[str, object], name: str) -> list[str]:
    """The user may have written [functions.win.triangle], without quotes."""
    return name.split(".") if name not in tables and name.split(".")[0] in tables else [name]


def _identifier(name: str) -> str:
    own = re.sub(r"\W", "_", snake_case(name.lstrip("+@")), flags=re.ASCII)
    own = f"_{own}" if own[:1].isdigit() else own
    return f"{own}_" if keyword.iskeyword(own) or own in {*NOT_PORTS, SHARED} else own


def _reached_from(module: str, imported: Mapping[str, set[str]]) -> set[str]:
    found = {module}
    for name in (queue := [module]):
        queue += sorted(imported.get(name, set()) - found)
        found |= imported.get(name, set())
    return found


def _most_returned(port: Member) -> int:
    name = port.name.rpartition(".")[2]
    functions = (
        n for n in ast.walk(tree_of(port.file)) if isinstance(n, ast.FunctionDef) and n.name == name
    )
    for function in functions:
        values = (node.value for node in ast.walk(function) if isinstance(node, ast.Return))
        counts = [len(own.elts) for own in values if isinstance(own, ast.Tuple)]
        is_tuple = ast.unparse(function.returns or ast.Constant(None)).startswith("tuple")
        return max(counts, default=64 if is_tuple else 1)
    return 1
