"""Records on disk: one in a file of its own, or many in a folder with a manifest.

A file that is not provably ours is never replaced.
"""

import json
import shutil
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ..engines.calls import Call
from ..errors import InputError, PyportError
from ..files import read_bytes, text_hash, write_atomically
from ..matlab import Dialect
from ..values import text
from ..values.text import Json
from . import bundle, version_1
from . import record as records
from .bundle import Case
from .record import VERSION, Damaged, Files, Record
from .staleness import changed_in_call

FOLDER_FORMAT, MANIFEST = "pyport-fixtures", "manifest.json"
_MARKS = [
    f'"{name}"'.encode() for name in (records.FORMAT, bundle.FORMAT, version_1.FIXTURE_FORMAT)
]

Content = Record | list[Case] | bytes  # of a file; the last as it was read


def _is_a_record(data: bytes) -> bool:
    return not data.strip() or any(mark in data[:200] for mark in _MARKS)


def _own_bytes(path: Path) -> bytes:
    if not _is_a_record(data := read_bytes(path)):
        raise PyportError(f"{path} is not a pyport fixture; name another file, or delete it")
    return data


def load(path: Path, call: Call) -> Record:
    content = records.parse(_own_bytes(path), path)
    if content["version"] == 1:
        return version_1.from_fixture(content, call, path)
    records.require_whole(content, path)
    return records.from_json(content, content["version"])


def dialect_of(path: Path) -> Dialect:
    content = records.parse(_own_bytes(path), path)
    return "matlab" if content.get("dialect") == "matlab" else "octave"


def save(path: Path, record: Record) -> None:
    if path.exists() and (data := _own_bytes(path)).strip():
        with suppress(Damaged):
            records.parse(data, path)  # which refuses a newer version
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, records.dumps(record))


def _as_bytes(content: Content) -> bytes:
    if isinstance(content, Record):
        return records.dumps(records.without_engine(content))
    return content if isinstance(content, bytes) else bundle.dumps(content)


@dataclass(frozen=True)
class Manifest:
    octave: str
    sources: dict[str, str]  # hashes of the files that all the records depend on
    files: dict[str, tuple[str, str]]  # each record's hash, and which .m answered
    version: int = VERSION
    project: Json = None  # how a user's project was recorded; see project/fixtures.py

    def dumps(self) -> bytes:
        files = {name: list(entry) for name, entry in sorted(self.files.items())}
        heading = {"format": FOLDER_FORMAT, "version": self.version, "octave": self.octave}
        heading |= {"project": self.project} if self.project else {}
        return text.dumps(heading | {"sources": self.sources, "files": files})


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def manifest(self) -> Manifest:
        try:
            content = records.parse((self.path / MANIFEST).read_bytes(), self.path)
            files = {name: (str(sha256), str(m)) for name, (sha256, m) in content["files"].items()}
            parts = content["octave"], {**content["sources"]}, files, content["version"]
            return Manifest(*parts, content.get("project"))
        except (OSError, Damaged, ValueError, KeyError, TypeError, AttributeError):
            raise Damaged(f"{self.path / MANIFEST} is missing or damaged") from None

    def data_of(self, name: str) -> bytes:
        """The manifest's hash vouches for it."""
        path = self.path / name
        if name not in self.manifest.files or not path.is_file():
            raise Damaged(f"The fixture {name} is missing")
        if text_hash(data := path.read_bytes()) != self.manifest.files[name][0]:
            raise Damaged(f"The fixture {name} is damaged")
        return data

    def read(self, name: str) -> Record:
        return self.cases(name)[0].record

    def cases(
        self,
        name: str,
        engine: str | None = None,
        files_of: Callable[[tuple[str, ...]], Files] = lambda _: ((), ()),
    ) -> list[Case]:
        """`engine` is what answered, if not the manifest's Octave. `files_of` finds the files that
        a record depends on."""
        content, engine = json.loads(self.data_of(name)), engine or self.manifest.octave
        if content.get("format") == bundle.FORMAT:
            return bundle.cases_in(content, engine, files_of)
        is_old = content["version"] == 1
        record = (
            version_1.from_case(content)
            if is_old
            else records.from_json(content, content["version"])
        )
        ran, read = files_of(tuple(record.depends_on))
        record = replace(record, outcome=replace(record.outcome, engine=engine, ran=ran, read=read))
        return [Case(Path(name).stem, record, 1)]

    def require_ours(self) -> None:
        """It is if it is new, or has our manifest, or has lost that but still has our records."""
        manifest = self.path / MANIFEST
        if manifest.exists():
            is_ours = FOLDER_FORMAT.encode() in read_bytes(manifest, 200)
        else:
            some = (read_bytes(path, 200) for path in self.path.glob("*/*.json"))
            is_ours = not any(self.path.glob("*")) or any(
                data.strip() and _is_a_record(data) for data in some
            )
        if not is_ours or self.path.is_file():
            raise InputError(f"{self.path} is not a folder of pyport's fixtures; name a new one")

    def update(
        self,
        new: Mapping[str, tuple[Content, str]],
        sources: dict[str, str],
        octave: str,
        write: bool,
        project: Json = None,
    ) -> list[str]:
        """A line for each file that differs. If `write`, they are all replaced at once."""
        self.require_ours()
        contents = {name: _as_bytes(content) for name, (content, _) in new.items()}
        files = {name: (text_hash(contents[name]), label) for name, (_, label) in new.items()}
        try:
            old = self.manifest
        except Damaged:
            old = Manifest("", {}, {}, project=project and {"damaged": True})
        if bool(old.project) != bool(project):
            raise InputError(f"{self.path} holds the fixtures of other code; name a new folder")
        present = {n: read_bytes(self.path / n) for n in files | old.files if self._holds(n)}
        for name in present.keys() - old.files.keys():
            if not _is_a_record(present[name]):
                raise InputError(f"{self.path / name} is not a pyport fixture; move it away")
        differing = [n for n in files if n not in present or text_hash(present[n]) != files[n][0]]
        if (
            not (write or project) and old.version < VERSION
        ):  # its bytes differ, though its answers may not
            differing = [n for n in files if not self._says_the_same(n, new[n][0])]
            old = replace(
                old,
                files=files,
                sources=sources | {n: h for n, h in old.sources.items() if n in sources},
            )
        changes = [f"{'changed' if name in present else 'added'} {name}" for name in differing]
        removed = sorted(present.keys() - files.keys())
        changes += [f"removed {name}" for name in removed]
        hashes = [{name: entry[0] for name, entry in side.items()} for side in (old.files, files)]
        is_same = (old.sources, old.project, hashes[0]) == (sources, project, hashes[1])
        if not is_same:
            changes.append(f"changed {MANIFEST}")
        if changes and write:
            manifest = Manifest(octave, sources, files, project=project)
            self._replace(contents | {MANIFEST: manifest.dumps()}, removed)
        return changes

    def _says_the_same(self, name: str, record: Content) -> bool:
        assert isinstance(record, Record)
        try:
            kept = self.read(name)
        except Damaged:
            return False
        values = (text.encode_all(side.outcome.values) for side in (kept, record))
        return not changed_in_call(kept.call, record.call) and next(values) == next(values)

    def _holds(self, name: str) -> bool:
        """A manifest is data, and may name a file elsewhere."""
        path = self.path / name
        return path.is_file() and path.resolve().is_relative_to(self.path.resolve())

    def _replace(self, contents: dict[str, bytes], removed: list[str]) -> None:
        folder = self.path.resolve()
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".fixtures-", dir=folder.parent) as beside:
            new, old = Path(beside, "new"), Path(beside, "old")
            shutil.copytree(folder, new, symlinks=True)
            for name in [*removed, *contents]:
                if (new / name).parent.is_symlink():
                    raise InputError(f"{(folder / name).parent} is a link; move it away")
                (new / name).unlink(missing_ok=True)
            for name, data in contents.items():
                (new / name).parent.mkdir(exist_ok=True)
                (new / name).write_bytes(data)
            for emptied in {(new / name).parent for name in removed}:
                with suppress(OSError):
                    emptied.rmdir()
            try:
                folder.rename(old)
                new.rename(folder)
            finally:
                if not folder.exists():
                    old.rename(folder)
