"""Octave's working copy: the user's code, rewritten, and their data as Octave asks for it."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ... import debug, dialect
from ...dialect import Context
from ...errors import InputError
from ...files import read_bytes
from ...matlab import Dialect
from ...syntax.m_resolver import defined_names, is_code_folder
from ...syntax.m_source import code_lines, form_of, m_source
from .. import outside
from ..own_files import OwnFiles
from ..working_copy import Need, WorkingCopy, fetch_for_command
from . import lazy, packages
from .file_uses import USES, FileUse, How
from .rewriting import DOOR_PREFIX, Instrument, rewritten
from .shadows import function_text

# The quick rewriting needs Octave's own.
_OWN_METHOD = re.compile(rb"function[^\n]*\b(?:real|floor) *\(")


@dataclass(frozen=True)
class Workspace:
    """Where a program would be run by hand."""

    folder: Path
    path: tuple[Path, ...] = ()
    fallback: Path | None = None  # for a relative path that leads nowhere from `folder`
    supplied: Mapping[Path, bytes] = field(default_factory=dict)  # files that are not on disk
    project: object = None  # whose files are taken not to change while it lives
    is_plain: bool = False  # its code spells out all that it calls, which spares it the profiler
    trusted: frozenset[str] = frozenset()  # functions of packages that count without our word

    @property
    def is_project(self) -> bool:
        """Then subfunctions can be called, and files are rewritten lazily."""
        return self.project is not None


def is_octaves(path: str) -> bool:
    return (
        "/share/octave/" in path
        or "/octave/api-v" in path
        or path.startswith(outside.SYSTEM_FOLDERS)
    )


class Stage:
    def __init__(
        self,
        scratch: Path,
        workspace: Workspace,
        dialect: Dialect,
        instrument: Instrument | None,
        is_careful: bool = False,
    ) -> None:
        self.workspace, self.dialect, self.instrument = workspace, dialect, instrument
        is_matlab = dialect == "matlab"
        self.context = Context(is_careful, packages.packaged_names()) if is_matlab else None
        self.wants_care = is_careful
        self.copy = WorkingCopy(scratch, workspace.folder, workspace.fallback)
        self.origins: dict[str, Path] = {}  # of each staged file of code
        self.words: set[str] = set()  # in those that the call may reach
        self.defined: set[str] = set()
        self.classes: dict[str, Path] = {}
        self.lasting: set[Path] = set()  # files that leave persistent variables or functions behind
        self.locking: set[Path] = set()
        self.has_moved = False  # the program has changed Octave's folder or path
        self.has_more_code = False  # and so has come to a folder that was not staged
        self.rewritten: set[Path] = set()
        self.own_files: OwnFiles | None = None  # while a driver runs
        self.too_late: set[str] = set()  # files that were called before they could be rewritten
        self._is_lazy = workspace.is_project
        self._scratch = str(scratch)
        self._by_stem: defaultdict[str, set[Path]] = defaultdict(set)
        self._waiting: defaultdict[str, dict[Path, bytes]] = defaultdict(dict)  # not yet rewritten
        self._originals: dict[Path, bytes] = {}
        self._bundled = 0  # files in packages and classes
        self._wants_bundles = False
        self._folders: list[str] = []
        self.path = [self.copy.inside(folder) for folder in workspace.path]
        for folder in [self.copy.folder, *self.path]:
            if os.pathsep in folder:
                real = self.copy.real(folder)
                raise InputError(f"Octave cannot use {real}, which has '{os.pathsep}' in its name.")
            self._add_folder(folder)
        for path, data in workspace.supplied.items():
            self._add_file(path, data)

    @property
    def purpose(self) -> str:
        return type(self.instrument).__name__ if self.instrument else "plain"

    @property
    def lacks_care(self) -> bool:
        return bool(self.wants_care and self.context and not self.context.is_careful)

    def start_again(self, instrument: Instrument | None) -> None:
        """With another instrument, in the same copy."""
        self.instrument, self.words, self._wants_bundles = instrument, set(), False
        done, self.rewritten = self.rewritten, set()
        for path in sorted(done):
            self._hold_back(path)
        self._rewrite_methods(done)

    def need(self, words: Iterable[str], may_wait: Container[str] = ()) -> None:
        """Rewrite the files that these words name, and those that they name in turn.

        A toolbox has hundreds that a call never reaches, and parsing them all takes seconds.
        """
        words = set(words)
        self.words |= words
        for word in sorted(words & self._waiting.keys()):
            for path, data in list(self._waiting[word].items()):
                self._wants_bundles |= word not in may_wait and lazy.is_bundled(path)
                if not (word in may_wait and self._can_wait(path, data)):
                    self._rewrite(path, data)

    def has_namesakes(self, paths: Iterable[Path]) -> bool:
        return any(len(self._by_stem.get(path.stem, ())) > 1 for path in paths)

    def is_plain_function(self, path: Path) -> bool:
        data = self._originals.get(path, b"")
        return lazy.can_load_itself(path, data) and len(self._by_stem[path.stem]) == 1

    def _can_wait(self, path: Path, data: bytes) -> bool:
        """A large family of classes is left until one is called, at the price of a second run."""
        is_large = self._bundled > lazy.MOST_BUNDLED and not self._wants_bundles
        return is_large if lazy.is_bundled(path) else lazy.can_load_itself(path, data)

    def load(self, path: str) -> bool:
        """Rewrite a file that has just been called. Returns whether that was new."""
        real = Path(self.copy.real(f"{path}.m"))
        if (data := self._waiting.get(real.stem, {}).get(real)) is None:
            return False
        if lazy.can_load_itself(real, data):
            self._rewrite(real, data)
            return True
        self.too_late.add(real.stem)
        return False

    def would_change(self, names: set[str]) -> bool:
        """Whether any of these files ran before it was rewritten, and so may have run wrongly."""
        late = {path: data for name in names for path, data in self._waiting.get(name, {}).items()}
        if not late:
            return False
        before = self.packages()
        self.need(names)
        changes = (
            rewritten(p, data, self.context, self.instrument) != {p.name: data}
            for p, data in late.items()
        )
        return any(changes) or self.packages() != before

    def packages(self) -> set[str]:
        """Those that have a function which the code names. An Octave program loads its own."""
        return packages.needed_by(self.words - self.defined) if self.context else set()

    def _add_file(self, path: Path, data: bytes) -> None:
        self._note_code(path, data)
        self._originals[path] = data
        self._bundled += lazy.is_bundled(path)
        self._hold_back(path)
        if self.context:
            bodies = dialect.forwarders(path.stem, self.context).items()
            self._put(path, {f"{n}.m": function_text(n, body).encode() for n, body in bodies})
        if path.stem in self.words and not (self._is_lazy and self._can_wait(path, data)):
            self._rewrite(path, data)
        self._rewrite_methods([path])

    def _hold_back(self, path: Path) -> None:
        data = self._waiting[path.stem][path] = self._originals[path]
        self._put(path, {path.name: lazy.stub(path) if self._is_lazy else data})

    def _rewrite_methods(self, paths: Iterable[Path]) -> None:
        """A method may be reached through an operator, whose name no file spells."""
        for path in paths:
            if path.parent.name.startswith("@") and not self._is_lazy:
                self._rewrite(path, self._originals[path])

    def _rewrite(self, path: Path, data: bytes) -> None:
        if self._waiting[path.stem].pop(path, None) is None:
            return
        self.rewritten.add(path)
        has_door = self.workspace.is_project
        self._put(path, files := rewritten(path, data, self.context, self.instrument, has_door))
        for name, text in files.items():
            debug.keep(Path(self.purpose, *path.parent.parts[1:], name), text)
        is_script_with_functions = b"function" in data and form_of(data) == "script"
        if b"persistent" in data or is_script_with_functions:
            self.lasting.add(path)
        code = b"\n".join(code_lines(data)).decode("latin-1")
        words = set(re.findall(r"[A-Za-z]\w*", code))
        if "mlock" in words and _may_lock(path, data):
            self.locking.add(path)
        if self._is_lazy and path.parent.name.startswith("@"):  # its class comes whole
            words |= {other.stem for other in self._originals if other.parent == path.parent}
        self.need(words, words - lazy.looked_into(code) if self._is_lazy else ())

    def _put(self, origin: Path, files: dict[str, bytes]) -> None:
        for name, data in files.items():
            path = os.path.join(self.copy.inside(origin.parent), name)
            self.copy.put(path, data)
            self.origins[path] = origin

    def files_named(self, profile: str) -> set[Path]:
        """The profiler gives functions without their folders, so namesakes come along."""
        words = re.findall(r"\w+", profile.replace(DOOR_PREFIX, ""))
        return {path for word in words for path in self._by_stem.get(word, ())}

    def redirected(self, function: str, words: list[str]) -> list[str]:
        """Code that is named by an absolute path must run from the copy too, to be rewritten."""

        def inside(path: str) -> str:
            whole = os.path.expanduser(path)
            is_users = os.path.isabs(whole) and not is_octaves(whole) and self._is_protected(whole)
            return self.copy.inside(os.path.normpath(whole)) if is_users else path

        if function != "source" and not any(use.how is How.CODE for use in USES[function](*words)):
            return words
        return [os.pathsep.join(map(inside, word.split(os.pathsep))) for word in words]

    def real_file_at_risk(self, function: str, folder: str, words: list[str]) -> str | None:
        uses = list(USES[function](*words))
        paths = outside.paths_among(use.name for use in uses if use.how is How.COMMAND)
        for use in (use for use in uses if use.name and use.how is not How.COMMAND):
            if use.need.changes(path := os.path.join(folder, os.path.expanduser(use.name))):
                paths.append(path)
        return next(filter(self._is_protected, paths), None)

    def _is_protected(self, path: str) -> bool:
        return outside.is_protected(path, [self._scratch])

    def touch(self, function: str, folder: str, words: list[str], call: int) -> list[str]:
        """Fetch what a builtin is about to use. Returns those paths in Octave's folders."""
        uses = [use for use in USES[function](*words) if use.name]
        if function == "exist":  # which may be asking for a function of a package
            self.words.update(words[:1])
        if function in ("stat", "lstat") and "bytes" in self.words:  # a size is part of a content
            uses = [replace(use, need=Need.READ) for use in uses]
        if commands := [use.name for use in uses if use.how is How.COMMAND]:
            fetch_for_command(self.copy, folder, commands)
            return []
        paths = [path for use in uses for path in self._fetch(use, folder)]
        for use in uses if self.own_files else ():
            self._note_own_files(use, folder, call)
        return paths

    def _note_own_files(self, use: FileUse, folder: str, call: int) -> None:
        assert self.own_files
        path = os.path.normpath(os.path.join(folder, use.name))
        if use.how is How.CODE or not self.copy.holds(path):
            return
        self.own_files.note(call, self.copy, os.path.dirname(path))
        self.own_files.note(call, self.copy, path, is_replaced=use.need is Need.REPLACE)
        within = os.path.join(glob.escape(path), "*") if use.need is Need.LIST else path
        for match in glob.glob(within) if use.how is How.PATTERN or within != path else ():
            self.own_files.note(call, self.copy, match)

    def _fetch(self, use: FileUse, folder: str) -> Iterable[str]:
        path = os.path.join(folder, os.path.expanduser(use.name))
        if use.how is How.CODE:
            count, self.has_moved = len(self._folders) + len(self.lasting), True
            self._add_folder(path)
            self.has_more_code |= len(self._folders) + len(self.lasting) > count
        elif not self.copy.holds(path):
            self._note_outside(use, path)
        elif use.how is How.PATTERN:
            self.copy.fetch_matches(path, use.need, use.matters)
        elif use.need is Need.READ and use.name.endswith(".m") and self.copy.exists(path):
            self._add_folder(os.path.dirname(path))
            self.need([Path(path).stem])
            self.copy.fetch(path, Need.READ)
        else:
            self.copy.fetch(path, use.need, use.matters)
        yield path
        if use.how is How.SEARCHED and not os.path.exists(path):
            # Where it is absent matters too, as a file put there might be found first.
            for place in (os.path.join(folder, use.name) for folder in self._folders):
                self.copy.fetch(place, use.need, use.matters)
                if os.path.exists(place):
                    yield place

    def _note_outside(self, use: FileUse, path: str) -> None:
        """A path that the program spells out in full is read where it is."""
        if path.startswith(self._scratch) or is_octaves(path):
            return
        if use.matters and use.need is Need.READ and os.path.isfile(path):
            self.copy.read[path] = None
        elif use.matters and (use.how is How.PATTERN or use.need is Need.LIST):
            self.copy.sought[path if use.how is How.PATTERN else os.path.join(path, "*")] = None

    def _add_folder(self, folder: str) -> None:
        if self.copy.holds(folder):
            self.copy.fetch(folder, Need.LOOK, matters=False)
            if (folder := os.path.normpath(folder)) not in self._folders:
                self._folders.append(folder)
                self._add_code(folder)

    def _add_code(self, folder: str) -> None:
        for name in self.copy.names_in(folder):
            path = os.path.join(folder, name)
            if is_code_folder(name) and self.copy.exists(path):
                self._add_code(path)
            elif name.endswith((".mex", ".oct")):
                self.copy.fetch(path, Need.READ, matters=False)
                self._note_code(Path(self.copy.real(path)), b"")
            elif name.endswith(".m") and self.copy.is_unfilled(path):
                real = Path(self.copy.real(path))
                if os.access(real, os.R_OK):
                    self._add_file(real, read_bytes(real))

    def _note_code(self, path: Path, data: bytes) -> None:
        self._by_stem[path.stem].add(path)
        self.defined |= defined_names([str(path)])
        if b"classdef" in data and form_of(data) == "class":
            self.classes[path.stem] = path
            self.wants_care |= bool(_OWN_METHOD.search(data))
        self.wants_care |= path.stem in ("real", "floor")


def _may_lock(path: Path, data: bytes) -> bool:
    """A locked function costs a new Octave for each run, which a mere comment must not."""
    try:
        source = m_source(path, data)
    except InputError:
        return True
    is_called = any("mlock" in statement.calls for statement in source.statements)
    return is_called or bool(source.unparsed_line) or any("mlock" in text for text in source.texts)
