"""A call as pyport__answer.m takes it, and its answer as an outcome."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...matlab import Array
from ...syntax.m_source import read_m
from ...trace import shown
from ...trace.m_probes import MTracer
from ...trace.perturbation import Perturbation
from ...values import wire
from ...values.model import Map, Object, StructArray, Value, cell, is_cell, leaves_in
from ...values.shown import Shown
from ...values.wire import Message
from ..calls import Call, Failure, Note, Outcome
from ..own_files import OwnFiles
from ..working_copy import Need
from . import packages, shadows
from .rewriting import BODY_PREFIX, DOOR_PREFIX
from .stage import Stage, is_octaves

MOST_WARNINGS = 5


@dataclass(frozen=True)
class Clock:
    """As pyport__steady.m takes it."""

    is_later: bool = False
    rate: float = 1
    power: float = 1  # of the number of readings


@dataclass
class Notebook:
    """Where a Recorder's calls go. Such a run does without the profiler, which is slow."""

    folder: Path
    has_globals: bool
    keeps_all: bool = False  # however many calls there are
    own_files: OwnFiles = field(default_factory=OwnFiles)

    def start_again(self) -> OwnFiles:
        for earlier in self.folder.iterdir():  # of a run that had to be begun again
            earlier.unlink()
        self.own_files = OwnFiles()
        return self.own_files


@dataclass(frozen=True)
class OctaveCall(Call):
    script: Path | None = None
    perturbation: Perturbation | None = None
    steering: Path | None = None  # a run with 0 units logs its decisions here; later ones keep them
    clock: Clock | None = None
    doors: tuple[str, ...] = ()  # each calls the next by its name, and the last calls the function
    notebook: Notebook | None = None

    @classmethod
    def of(cls, call: Call) -> "OctaveCall":
        return cls(**vars(call))


def _number(value: float) -> Value:
    return np.array([[value]], float)


def request_for(
    calls: Sequence[OctaveCall], stage: Stage, forgotten: Sequence[str]
) -> dict[str, Value]:
    """All but their inputs, `nargout` and state are taken from the first. The `forgotten` functions
    start afresh for each."""
    call, script = calls[0], calls[0].script
    limits = stage.instrument.settings if isinstance(stage.instrument, MTracer) else {}
    # Code that we cannot watch, such as a package's own reader, may be given a file's name.
    for text in (leaf for one in calls for leaf in leaves_in(one.inputs)):
        if isinstance(text, str) and len(text) < 256 and call.name != "builtin":
            stage.copy.fetch(os.path.join(stage.copy.folder, text), Need.READ, matters=False)
    stage.copy.bring(call.before.files)
    stage.own_files = call.notebook.start_again() if call.notebook else None
    route = [*call.doors, call.name]
    return {
        "calls": cell([_of_call(one, route) for one in calls]),
        "script": stage.copy.inside(script) if script else "",
        "names": cell(list(call.inputs) if script else []),
        "forgotten": cell(forgotten),
        "recorder": _recorder(call.notebook) if call.notebook else "",
        "is_profiled": _number(_is_profiled(call, stage)),
        "seed": _number(call.seed),
        "is_matlab": _number(call.dialect == "matlab"),
        "limits": {name: _number(limit) for name, limit in limits.items()} or "",
        "perturbation": _settings(call.perturbation) if call.perturbation else "",
        "clock": np.array([astuple(call.clock)], float) if call.clock else "",
    }


def _is_profiled(call: OctaveCall, stage: Stage) -> bool:
    return not (call.notebook or stage.workspace.is_plain)


def _of_call(call: Call, route: list[str]) -> dict[str, Value]:
    count = len(call.outputs or ())
    given = {
        "name": route[0],
        "inputs": cell([*route[1:], *call.inputs.values()]),
        "nargout": _number(-1 if call.asked == 0 and count == 1 else count),  # see pyport__invoke
    }
    if call.before.calls:
        given["earlier"] = cell([_of_call(earlier, route) for earlier in call.before.calls])
    if isinstance(call, OctaveCall) and call.perturbation:
        given["steering"] = str(call.steering or "")
    if call.before.stream is not None:
        given["stream"] = call.before.stream.astype(float)
    return given | ({"globals": call.before.globals} if call.before.globals else {})


def _settings(run: Perturbation) -> dict[str, Value]:
    numbers = {"units": run.units, "salt": run.salt, "most_work": run.most_work}
    return {name: _number(n) for name, n in numbers.items()} | {"mode": str(run.mode)}


def _recorder(notebook: Notebook) -> dict[str, Value]:
    settings = {"folder": str(notebook.folder), "has_globals": _number(notebook.has_globals)}
    return settings | ({"keeps_all": ""} if notebook.keeps_all else {})


def write_makers(inputs: dict[str, Value], home: Path) -> None:
    """For pyport__assemble.m, which can make an old-style object in no other way."""
    for name in set(_old_style_classes(inputs)):
        folder = home / "outside" / f"@{name}"
        folder.mkdir(exist_ok=True)
        body = f"varargout = {{class(varargin{{2}}, '{name}', varargin{{3:end}})}};"
        shadows.write_function(folder, "pyport__filled", body)
        lines = "name: blank", "type: class", f"classname: {name}", "length: 0"
        (folder / "blank").write_text("".join(f"# {line}\n" for line in lines))


def _old_style_classes(value: Value) -> Iterator[str]:
    if isinstance(value, Object):
        if not re.fullmatch(r"[A-Za-z][\w.]*", value.class_name, re.ASCII):
            raise InputError(f"{value.class_name!r} is not the name of a class")
        if not value.is_classdef:
            yield value.class_name
        value = value.fields
    value = value.items if isinstance(value, StructArray) else value
    for item in value.values() if isinstance(value, dict) else value.flat if is_cell(value) else ():
        yield from _old_style_classes(item)


def without(root: str, leaf: Value) -> Value:
    """Paths as they would have been by hand."""
    return leaf.replace(root, "") if isinstance(leaf, str) else leaf


def outcomes_of(
    calls: Sequence[OctaveCall],
    answer: Message,
    stage: Stage,
    messages: str,
    left_out: dict[str, str],
) -> list[Outcome]:
    """The files that ran and the warnings are those of all the calls together."""
    first, tracer, folder = calls[0], stage.instrument, stage.workspace.folder
    found = re.findall(r"^warning: (?!called from)(.+)", messages, re.MULTILINE)
    warnings = list(dict.fromkeys(text.replace(stage.copy.root, "") for text in found))
    brought = {os.path.normpath(folder / name) for name in first.before.files}
    shared = Outcome(
        engine=answer["version"].removesuffix(".0"),
        notes=tuple(Note("warning", text) for text in warnings[:MOST_WARNINGS]),
        ran=tuple(sorted(_files_that_ran(first, str(answer["ran"]), stage))),
        read=tuple(Path(path) for path in stage.copy.read if path not in brought),
        sought=tuple(Path(path) for path in stage.copy.sought if path not in brought),
        trace=tracer.read(answer["trace"]) if isinstance(tracer, MTracer) else None,
    )

    def outcome_of(call: OctaveCall, own: Message) -> Outcome:
        outputs = own.get("outputs", {})
        if not isinstance(outputs, dict):
            outputs = dict(zip(call.outputs or (), outputs.flat, strict=True))
        notes = [_note(kind, text, stage) for kind, text in own.get("notes", ())]
        return replace(
            shared,
            values=outputs,
            failure=_failure(own, stage, left_out) if "message" in own else None,
            globals=own.get("globals", {}),
            arguments=_changed(call, own["arguments"]) if "arguments" in own else {},
            plots=tuple(dict.fromkeys(own["plots"].flat)) if "plots" in own else (),
            shown=shown.read(own["shown"]) if "shown" in own else Shown(),
            has_read_a_clock="readings" in own,
            notes=(*notes, *shared.notes),
            work=own["work"].item() if "work" in own else 0,
            shapes=tuple(own["shapes"].splitlines()) if "shapes" in own else (),
            reached=tuple(map(int, own["reached"].flat)) if "reached" in own else (),
        )

    return list(map(outcome_of, calls, answer["calls"].flat))


def _changed(call: OctaveCall, after: Array) -> dict[str, Value]:
    pairs = zip(call.inputs.items(), after.flat[len(call.doors) :], strict=True)
    return {
        name: new
        for (name, old), new in pairs
        if isinstance(new, Map | Object) and wire.encoded(new) != wire.encoded(old)
    }


def _files_that_ran(call: OctaveCall, profile: str, stage: Stage) -> set[Path]:
    ran = stage.files_named(profile) | (set() if _is_profiled(call, stage) else stage.rewritten)
    ran |= {Path(path) for path in stage.copy.read if path.endswith(".m")}
    ran |= {call.script} if call.script else set()
    # The profiler misses a class whose properties are all that is used.
    for path in (queue := list(ran) if stage.classes else []):
        if path.suffix == ".m" and path.exists():
            named = {stage.classes[w] for w in read_m(path).words & stage.classes.keys()}
            named &= stage.rewritten if stage.workspace.is_project else named
            queue += named - ran
            ran |= named
    return ran


def _place(files: Sequence[str], lines: Sequence[float], stage: Stage) -> tuple[Path, int] | None:
    """The innermost frame that is neither ours nor in Octave's own library."""
    for file, line in zip(files, lines, strict=True):
        origin = stage.origins.get(file) or stage.origins.get(stage.copy.inside(file))
        is_ours = Path(file).is_relative_to(Path(stage.copy.root).parent) or file.endswith(
            "/_pyeval.m"
        )
        if file and line > 0 and (origin or not (is_ours or is_octaves(file))):
            return origin or Path(file), int(line)
    return None


def _note(kind: str, text: str, stage: Stage) -> Note:
    if kind not in ("blocked", "failed test"):
        return Note(kind, text)
    difference, *frames = text.split("\n")
    place = _place(frames[::2], [float(line) for line in frames[1::2]], stage)
    return Note(kind, _printable(difference.replace(stage.copy.root, "")), *place or ())


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _failure(answer: Message, stage: Stage, left_out: dict[str, str]) -> Failure:
    place = _place(list(answer["files"].flat), list(answer["lines"].flat), stage)
    text = answer["message"].replace(stage.copy.root, "").replace(BODY_PREFIX, "")
    text = text.replace(DOOR_PREFIX, "")
    text = " ".join(_printable(text).split())
    text = packages.with_install_advice(text.replace("pyport__", ""))[:500]
    if kinds := ", ".join(f"{name} (a {kind})" for name, kind in list(left_out.items())[:8]):
        text += f". Octave cannot hold these, so they were not loaded: {kinds}"
    where = f" in {place[0].name}, line {place[1]}" if place else ""
    is_parse_error = text.startswith("parse error")
    file, line = place or (None, None)
    return Failure(f"Octave failed{where}: {text}", file, line, is_raised=not is_parse_error)
