"""Read the calls that the recorder (engines/octave/recorder/) has written."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..check.inputs import Inputs
from ..check.program import Program
from ..dialect.catalogue import having
from ..engines.calls import Before, Call, Failure, Outcome
from ..engines.octave.packages import with_install_advice
from ..engines.own_files import OwnFiles
from ..matlab import Array, Dialect
from ..matlab.random import draws_from
from ..records.record import Record
from ..syntax.m_blocks import Mark
from ..syntax.m_resolver import address_of
from ..syntax.m_source import MSource
from ..syntax.m_tree import Number, Text
from ..trace import shown
from ..trace.coverage import Reached
from ..trace.recorder import Recorder
from ..values import wire
from ..values.model import (
    Exchange,
    Handle,
    Map,
    Object,
    Opaque,
    StructArray,
    Value,
    as_fields,
    each,
    is_cell,
    is_numeric,
    leaves,
    leaves_in,
)
from ..values.wire import Message
from .layout import Function, Project
from .raising import Raised

TOUCHED, BLOCKED = 2, 3  # elements of pyport__at
_SEE_NARGOUT, _WRITE = having("sees_nargout"), having("writes_file")


class Unusable(Exception):
    """Says why a call cannot be replayed."""


@dataclass(frozen=True, eq=False)
class Capture:
    function: Function
    label: str  # of the driver
    count: int  # which of the function's calls in it this was
    age: int  # how many calls its persistent variables have seen, if it has any
    has_history: bool  # it ran a function whose persistent variables were not new
    has_read_a_clock: bool
    touches_files: bool
    may_write: bool
    is_blocked: bool
    ran: tuple[Function, ...]
    record: Record | None = None
    trouble: str = ""  # why there is no record
    times: int = 1  # with its repeats

    @property
    def case(self) -> str:
        return f"{self.label}-{self.count}"

    @property
    def must_be_made_alone(self) -> bool:
        """A guess, which only chooses a budget."""
        has_own_files = self.record and self.record.call.before.files
        return bool(
            self.has_read_a_clock or has_own_files or (self.touches_files and self.may_write)
        )


class _Course(NamedTuple):
    """What follows from the probes that a call has reached."""

    reached: Reached
    ran: tuple[Function, ...]
    files: tuple[Path, ...]
    globals: frozenset[str]
    own_marks: frozenset[Mark]
    callees: tuple[str, ...]
    may_write: bool


@dataclass
class Reader:
    """For the calls of one driver."""

    project: Project
    driver: Path
    label: str
    recorder: Recorder
    dialect: Dialect
    is_octave: bool
    base: Path  # the folder whose copy the driver ran in
    own_files: OwnFiles | None = None
    made: dict[str, int] | None = None  # the calls of each function, as far as the pages go
    _courses: dict[tuple[Function, bytes], _Course] = field(default_factory=dict)
    _repeats: dict[tuple[Function, int], int] = field(default_factory=dict)

    def captures(self, page: Message) -> list[Capture]:
        """In a file of pyport__page.m's. A kit of version 1 has one for each call, and is
        silent on clocks."""
        if "made" not in page:
            return [self._capture(page | {"clock": True})]
        counts = enumerate(map(int, page["made"].flat), 1)
        made = Counter[str]()
        for number, count in counts:
            made[self._function(number).name] += count
        self.made = dict(sorted((+made).items()))
        for number, count, repeats in page["repeats"].reshape(3, -1).T.astype(int).tolist():
            self._repeats[self._function(number), count] = repeats
        calls = page["calls"]
        items = calls.items.flat if isinstance(calls, StructArray) else [calls]
        items = [item for item in items if isinstance(item, dict)]
        return [self._capture(item | item["more"] | {"start": page["start"]}) for item in items]

    def with_repeats(self, captures: list[Capture]) -> list[Capture]:
        """Once the last page has been read. An extreme may be there several times."""
        once = {(capture.function, capture.count): capture for capture in captures}
        for place in once.keys() & self._repeats.keys():
            once[place] = replace(once[place], times=1 + self._repeats[place])
        return list(once.values())

    def _function(self, number: int) -> Function:
        function = self.project.function_at(self.recorder.functions[number - 1])
        assert function
        return function

    def _capture(self, item: Message) -> Capture:
        function, numbers = self._function(_whole(item["function"])), item["reached"].ravel()
        course, first = self._course(function, numbers), numbers[:BLOCKED].tolist()
        capture = Capture(
            function,
            self.label,
            _whole(item["count"]),
            _whole(item["age"]),
            bool(_whole(item["has_history"])),
            "clock" in item,
            TOUCHED in first,
            course.may_write,
            BLOCKED in first,
            course.ran,
        )
        try:
            return replace(capture, record=self._record(item, capture, course))
        except Unusable as reason:
            return replace(capture, trouble=str(reason))

    def _course(self, function: Function, probes: Array) -> _Course:
        if (key := (function, probes.tobytes())) not in self._courses:
            numbers = probes.astype(int).tolist()
            reached = self.recorder.probes.reached(numbers)
            owners = map(self.project.function_at, self.recorder.probes.owners(numbers))
            ran = tuple(filter(None, owners))
            own_files = {other.file for other in ran}
            files = tuple(sorted(own_files | self.project.scripts_named_by(own_files)))
            sources = self._program(function).sources(Outcome(ran=files))
            self._courses[key] = _Course(
                reached,
                ran,
                files,
                frozenset(name for source in sources for name in source.globals),
                reached.get(function.file, frozenset()).intersection(function.marks),
                tuple(sorted(other.name for other in ran if other is not function)),
                any(map(may_write_files, sources)),
            )
        return self._courses[key]

    @cached_property
    def _program(self) -> Callable[[Function], Program]:
        return cache(self.project.program)

    def _record(self, item: Message, capture: Capture, course: _Course) -> Record:
        if "trouble" in item:
            raise Unusable(item["trouble"])
        program, outcome = (
            self._program(capture.function),
            Outcome(ran=course.files, has_read_a_clock=capture.has_read_a_clock),
        )
        declared = course.globals
        copy, folder = _places(self.driver, self.base, item["start"], item["folder"])
        thaw = _Thawing(item, self._stream, lambda text: self._portable(text, copy, folder))

        def globals_in(key: str) -> dict[str, Value]:
            return {n: thaw(v) for n, v in sorted(item.get(key, {}).items()) if n in declared}

        inputs = _named(program, thaw.each(item["inputs"]))
        given = {
            name: value
            for name, value in globals_in("globals").items()
            if getattr(value, "size", 1)
        }
        _require_replayable(inputs | given)
        needs_folder = capture.touches_files or thaw.has_paths
        before = Before(
            self._stream(item["stream"]) if "stream" in item else None,
            given,
            folder=self.project.relative(folder) if needs_folder else "",
        )
        if self.own_files and capture.touches_files:
            first, last = map(int, item["calls"].flat)
            before = replace(before, files=self.own_files.found_by(first, last, folder.resolve()))
        if "stream_after" in item:
            draws = draws_from(self._stream(item["stream_after"]), self.dialect)
            outcome = replace(outcome, next_draws=draws)
        if "shown" in item:
            outcome = replace(outcome, shown=shown.read(item["shown"]))
        thaw.is_output = True
        outputs = thaw.each(item["outputs"])
        asked = _whole(item["nargout"])
        names = program.output_names(_count_given(program, asked, outputs))
        call = Call(capture.function.name, inputs, names, self.project.settings.seed, self.dialect)
        call = replace(call, asked=asked) if asked < len(names) else call
        if "failure" in item:
            outcome = replace(outcome, failure=self._failure(item["failure"], copy, course.reached))
        elif len(outputs) < len(names):
            raise Unusable(f"it returned without setting {names[len(outputs)]}")
        else:
            values = dict(zip(names, outputs, strict=False))
            outcome = replace(outcome, values=values, globals=globals_in("globals_after"))
        if "inputs_after" in item and not outcome.failure:
            thaw.is_output = False
            after = _named(program, thaw.each(item["inputs_after"]))
            changed = {n: v for n, v in after.items() if wire.encoded(v) != wire.encoded(inputs[n])}
            outcome = replace(outcome, arguments=changed)
        call = replace(call, before=before)
        return Record(call, outcome, reached=course.own_marks, callees=course.callees)

    def _portable(self, text: str, copy: str, folder: Path) -> str:
        """A path into the copy becomes one from the working folder, which holds on any machine."""
        plain = _slashed(text)
        if copy not in plain:
            return text
        if plain.startswith(copy):
            path = os.path.relpath(self.base / plain[len(copy) :].lstrip("/"), folder)
            return Path(path).as_posix() + ("/" if plain.endswith("/") else "")
        root = posixpath.normpath(f"{copy}/{Path(os.path.relpath(self.project.root, self.base))}")
        return plain.replace(root, ".").replace(copy, "")

    def _stream(self, state: Value) -> Array:
        if not (is_numeric(state) and len(state) == 625):
            raise Unusable("it draws from a generator other than the twister")
        words = state.astype(np.uint32)
        if self.is_octave:  # where the last word counts down
            words[-1] = 625 - words[-1]
        return np.asarray(words)

    def _failure(self, failure: Message, copy: str, reached: Reached) -> Failure:
        """An error that the code raises on purpose is an answer. Any other may be Octave's own."""
        message = " ".join(self._portable(str(failure["message"]), copy, self.base).split())
        message = with_install_advice(message.replace("pyport__", ""))[:500]
        files = [_slashed(str(file)) for file in failure["files"].flat]
        for depth, (file, line) in enumerate(zip(files, failure["lines"].flat, strict=True)):
            path = self.base / file.removeprefix(copy).lstrip("/")
            if path.parent in self.project.folders and path.is_file() and line > 0:
                message = f"The .m failed in {path.name}, line {int(line)}: {message}"
                raised = Raised(
                    path,
                    int(line),
                    [posixpath.basename(inner).removesuffix(".m") for inner in files[:depth]],
                    list(np.ravel(failure.get("names", []))[:depth]),
                    str(failure.get("identifier", "")),
                    reached.get(path, frozenset()),
                )
                if raised.is_meant if self.is_octave else raised.is_from_a_check:
                    return Failure(message, is_raised=True)
                break
        raise Unusable(
            f"{message.rstrip('.')}. The code does not raise that on purpose, and MATLAB may answer"
        )


class _Thawing:
    """The reverse of pyport__frozen.m."""

    def __init__(
        self,
        item: Message,
        stream: Callable[[Value], Array],
        portable: Callable[[str], str],
    ) -> None:
        self._asked, self._stream, self._portable = item.get("asked", ()), stream, portable
        self.has_paths = self.is_output = False

    def each(self, items: Array) -> list[Value]:
        return list(map(self, items.flat))

    def __call__(self, value: Any) -> Any:
        if isinstance(value, str):
            self.has_paths |= (text := self._portable(value)) != value
            return text
        if isinstance(value, Object):
            return replace(value, fields=self(value.fields))
        if isinstance(value, StructArray):
            return StructArray(value.fields, self(value.items))
        if not isinstance(value, dict):
            return each(self, value) if is_cell(value) else value
        match value.get("pyport__is"):
            case "handle":
                return self._handle(value["text"].replace("pyport__", ""), _whole(value["number"]))
            case "map":
                keys = [key if isinstance(key, str) else key.item() for key in value["keys"].flat]
                entries = zip(keys, self.each(value["values"]), strict=True)
                return Map(entries, value["key_type"], value["value_type"])
            case "object":
                return Object(value["name"], self(value["fields"]), is_classdef=True)
            case "opaque":
                return Opaque(value["name"])
        return {name: self(item) for name, item in value.items()}

    def _handle(self, text: str, number: int) -> Handle:
        if not number or self.is_output:
            return Handle(text, exchanges=[] if number else None)
        own = [row for row in self._asked if _whole(row[0]) == number]
        self.is_output = True  # a handle among the questions is only passed on
        exchanges = [
            Exchange(
                self.each(asked),
                self.each(answered),
                self._stream(stream) if np.size(stream) else None,
            )
            for _, asked, answered, stream in own
        ]
        self.is_output = False
        return Handle(text, exchanges=exchanges)


def _whole(value: Array) -> int:
    return int(value.item())


def _slashed(path: str) -> str:
    return path.replace("\\", "/")


@lru_cache(maxsize=64)
def _places(driver: Path, base: Path, start: str, folder: str) -> tuple[str, Path]:
    """The copy of `base`, and the real folder that a call was made from."""
    depth = len(address_of(driver).home.relative_to(base).parts)
    copy = _slashed(start).rstrip("/").rsplit("/", depth)[0]
    return copy, base / posixpath.relpath(_slashed(folder), copy or "/")


def _named(program: Program, given: list[Value]) -> dict[str, Value]:
    structs = program.name_value_parameters
    given, pairs = given[: len(given) - len(structs)], given[len(given) - len(structs) :]
    names = [name for name in program.parameters if name not in ("varargin", *structs)]
    names += [f"varargin{number}" for number in range(1, len(given) + 1)]
    values = dict(zip(names, given, strict=False))
    for struct, fields in zip(structs, pairs, strict=True):
        values[struct] = {
            n: v for n, v in as_fields(fields).items() if not _is_default(program, struct, n, v)
        }
    return Inputs(values, name_values=tuple(structs)).of_call


def _is_default(program: Program, struct: str, name: str, value: Value) -> bool:
    """What an `arguments` block may have filled in is left out, so the port's default is tested."""
    assert program.signature
    declared = (d for block in program.signature.blocks for d in block.declarations)
    match next((d.default for d in declared if d.name == f"{struct}.{name}"), None):
        case Text(value=text):
            return isinstance(value, str) and value == text
        case Number(text=text) if is_numeric(value) and value.size == 1 and text[-1].isdigit():
            return not text.startswith(("0x", "0b")) and bool(value.item() == float(text))
    return False


def _count_given(program: Program, asked: int, given: list[Value]) -> int:
    """With none asked for, the first still becomes `ans`. The others that were set count too,
    unless the .m can tell that they are not wanted, and so may have left them unfinished."""
    count = max(asked, min(len(given), 1))
    if count >= len(given) or sees_nargout(program):
        return count
    return count + len(list(takewhile(is_plain, given[count:])))


def sees_nargout(program: Program) -> bool:
    assert program.signature
    return _sees_nargout(program.source, program.signature.name)


@lru_cache(maxsize=256)
def _sees_nargout(source: MSource, scope: str) -> bool:
    return any(_SEE_NARGOUT & (s.reads | s.calls) for s in source.statements if s.scope == scope)


@lru_cache(maxsize=256)
def may_write_files(source: MSource) -> bool:
    return any(
        s.calls & _WRITE or ("fopen" in s.calls and re.search(r"""['"][wa]""", s.text))
        for s in source.statements
    )


def is_plain(value: Value) -> bool:
    return not any(isinstance(leaf, Opaque | Handle) for leaf in leaves_in(value))


def _require_replayable(values: dict[str, Value]) -> None:
    for name, leaf in leaves("", values):
        if isinstance(leaf, Opaque):
            raise Unusable(f"{name[1:]} is a {leaf.kind}, which a port cannot be given")
        if isinstance(leaf, Handle) and leaf.exchanges is None:
            raise Unusable(f"{name[1:]} is a function handle whose calls cannot be watched")
