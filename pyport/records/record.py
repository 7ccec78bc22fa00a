"""A call and the reference's answer to it, as a file that a reviewer can diff."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ..engines.calls import Before, Call, Failure, Note, Outcome
from ..errors import PyportError
from ..files import text_hash
from ..matlab import Array
from ..syntax.m_blocks import Mark, line_of
from ..syntax.source import Kind, Source, Statement, Target
from ..trace.events import Event, Moment, Probe, Trace
from ..values import text
from ..values.closeness import DEFAULT_RTOL, Variation
from ..values.contents import Written
from ..values.shown import Shown
from ..values.text import Json
from . import shown

FORMAT, VERSION = "pyport-record", 3
NOTHING_SHOWN = Shown()

Files = tuple[tuple[Path, ...], tuple[Path, ...]]


class Damaged(PyportError):
    """A file is ours, but not as we wrote it."""


@dataclass(frozen=True)
class Record:
    call: Call
    outcome: Outcome
    variation: Variation = field(default_factory=Variation)
    depends_on: dict[str, str] = field(default_factory=dict)  # see staleness.py
    reached: frozenset[Mark] = frozenset()  # of the function's own statements and branches
    callees: tuple[str, ...] = ()  # the project's other functions that ran
    in_double: "Record | None" = None  # on the same inputs, where some were singles
    version: int = VERSION  # of the file that it was read from


def dumps(record: Record) -> bytes:
    content = to_json(record)
    heading = {"format": FORMAT, "version": VERSION}
    return text.dumps({**heading, **content, "checksum": checksum(content)})


def to_json(record: Record) -> Json:
    call, outcome, variation, twin = record.call, record.outcome, record.variation, record.in_double
    noise = variation.noise or {}
    spelt_out = {name: one for name, one in noise.items() if not isinstance(one, float)}
    parts = {
        "octave": outcome.engine,
        "name": call.name,
        "dialect": call.dialect,
        "seed": call.seed,
        "nargout": None if call.outputs is None else len(call.outputs),
        "asked": call.asked,
        "depends_on": record.depends_on,
        "callees": list(record.callees),
        "reached": " ".join(sorted(record.reached, key=lambda mark: (line_of(mark), mark))),
        "before": _encode_before(call.before),
        "inputs": text.encode_all(call.inputs),
        "outputs": text.encode_all(outcome.values),
        "error": outcome.failure and outcome.failure.message,
        "globals": text.encode_all(outcome.globals),
        "arguments": text.encode_all(outcome.arguments),
        "written": {name: _encode_file(data) for name, data in outcome.written.items()},
        "next_draws": list(outcome.next_draws),
        "plots": list(outcome.plots),
        "shown": shown.encode(outcome.shown) or None,
        "notes": [[note.kind, note.text] for note in outcome.notes],
        "noise": None if variation.noise is None else text.encode_all(spelt_out),
        "relative_noise": {name: one for name, one in noise.items() if name not in spelt_out},
        "floor": variation.floor,
        "timings": _encode_masks(variation.timings),
        "dated": _encode_masks(variation.dated),
        "in_double": twin
        and to_json(without_engine(replace(twin, call=replace(twin.call, inputs={})))),
        "events": outcome.trace and _encode_trace(outcome.trace),
    }
    is_kept = {"seed", "nargout", "asked", "noise"}
    return {k: v for k, v in parts.items() if v or (k in is_kept and v is not None)}


def _encode_masks(masks: Mapping[str, Array]) -> Json:
    return {name: text.encode(mask) if mask.ndim else True for name, mask in sorted(masks.items())}


def _decode_masks(data: Json) -> dict[str, Array]:
    return {
        n: np.array(True) if mask is True else text.decode_array(mask) for n, mask in data.items()
    }


def parse(data: bytes, where: Path) -> Json:
    """The JSON of a file of ours, of this version or an earlier one."""
    try:
        content = json.loads(data)
        is_newer = content["version"] > VERSION
    except (ValueError, KeyError, TypeError):
        raise Damaged(f"The fixture {where} is damaged") from None
    if is_newer:
        raise PyportError(f"{where} was written by a newer pyport; upgrade to read it")
    return content


def require_whole(content: Json, where: Path) -> None:
    body = {k: v for k, v in content.items() if k not in ("format", "version", "checksum")}
    if content.get("checksum") != checksum(body):
        raise Damaged(f"The fixture {where} is damaged")


def _variation_in(body: Json, version: int) -> Variation:
    noise = text.decode_all(body.get("noise", {})) | body.get("relative_noise", {})
    timings, dated = (_decode_masks(body.get(key, {})) for key in ("timings", "dated"))
    if version == 2:  # which wrote a timing's noise as NaN
        masks = (
            (name, np.isnan(one)) for name, one in noise.items() if isinstance(one, np.ndarray)
        )
        timings = {name: mask for name, mask in masks if mask.any()}
        noise |= {name: np.where(mask, 0, noise[name]) for name, mask in timings.items()}
    floor = DEFAULT_RTOL if version == 2 else body.get("floor", 0)
    return Variation(noise if "noise" in body else None, timings, dated, floor)


def from_json(body: Json, version: int, files: Files = ((), ())) -> Record:
    """`files` are those that ran and those that were read."""
    read_shown = shown.from_version_2 if version == 2 else shown.decode
    values = text.decode_all(body.get("outputs", {}))
    names = [*values, *[""] * body.get("nargout", 0)]  # an error leaves the outputs unnamed
    outputs = tuple(names[: body["nargout"]]) if "nargout" in body else None
    inputs = text.decode_all(body.get("inputs", {}))
    outcome = Outcome(
        body.get("octave", ""),
        values,
        Failure(body["error"], is_raised=True) if "error" in body else None,
        text.decode_all(body.get("globals", {})),
        text.decode_all(body.get("arguments", {})),
        {name: _decode_file(data) for name, data in body.get("written", {}).items()},
        tuple(body.get("plots", ())),
        read_shown(body["shown"]) if "shown" in body else NOTHING_SHOWN,
        tuple(Note(*note) for note in body.get("notes", ())),
        *files,
        next_draws=tuple(body.get("next_draws", ())),
        trace=decode_trace(body["events"]) if "events" in body else None,
    )
    call = Call(
        body["name"], inputs, outputs, body["seed"], body["dialect"], asked=body.get("asked")
    )
    return Record(
        replace(call, before=_decode_before(body["before"], call)) if "before" in body else call,
        outcome,
        _variation_in(body, version),
        body.get("depends_on", {}),
        frozenset(body.get("reached", "").split()),
        tuple(body.get("callees", ())),
        from_json(body["in_double"], version) if "in_double" in body else None,
        version,
    )


def without_engine(record: Record) -> Record:
    """For records that every version of Octave is to write alike."""
    return replace(record, outcome=replace(record.outcome, engine="", notes=()))


def checksum(content: Json) -> str:
    return text_hash(json.dumps(content).encode())


def fingerprint(call: Call) -> str:
    """The same for two calls only if they are the same in every bit."""
    inputs = text.encode_all(call.inputs)
    return checksum([call.name, call.outputs, call.seed, _encode_before(call.before), inputs])


def _encode_before(before: Before) -> Json:
    stream = before.stream
    parts = {
        "folder": before.folder,
        "files": {name: _encode_file(data) for name, data in before.files.items()},
        "globals": text.encode_all(before.globals),
        "stream": stream is not None and text.pack(stream.astype("<u4").tobytes()),
        "calls": [
            {
                "outputs": call.outputs,
                "before": _encode_before(call.before),
                "inputs": text.encode_all(call.inputs),
            }
            for call in before.calls
        ],
    }
    return {name: part for name, part in parts.items() if part}


def _decode_before(data: Json, call: Call) -> Before:
    def earlier(one: Json) -> Call:
        inputs, before = text.decode_all(one["inputs"]), _decode_before(one["before"], call)
        return replace(call, inputs=inputs, outputs=tuple(one["outputs"]), before=before)

    words = np.frombuffer(text.unpack(data["stream"]), "<u4") if "stream" in data else None
    files = {name: _decode_file(file) for name, file in data.get("files", {}).items()}
    return Before(
        None if words is None else words.reshape(625, -1),
        text.decode_all(data.get("globals", {})),
        tuple(map(earlier, data.get("calls", ()))),
        data.get("folder", ""),
        {name: file for name, file in files.items() if isinstance(file, bytes)},
    )


def _encode_file(data: Written) -> Json:
    if not isinstance(data, bytes):
        return None if data is None else {"variables": text.encode_all(data)}
    if data.isascii() and len(data) < 10 * text.MOST_SPELT_OUT:
        return {"lines": [[line] for line in data.decode().split("\n")]}
    return {"packed": text.pack(data)}


def _decode_file(data: Json) -> Written:
    match data:
        case {"variables": variables}:
            return text.decode_all(variables)
        case {"lines": lines}:
            return "\n".join(line for (line,) in lines).encode()
    return data and text.unpack(data["packed"])


def _encode_trace(trace: Trace) -> Json:
    """Line numbers, names and values. No source text, which may be someone else's."""
    rows = []
    for event in trace.events:
        if event.moment is not Moment.PARAMETER:
            place = [event.scope, event.statement.line, event.moment, event.name]
            row = [*place, event.probe.target.partial, event.path, text.encode(event.value)]
            rows.append(row if event.at is None else [*row, event.at])
    return rows


def decode_trace(rows: Json) -> Trace:
    trace, source = Trace([]), Source(Path(), "")
    for scope, line, moment, name, partial, path, value, *at in rows:
        statement = Statement(line, line, "", Kind.ASSIGN, scope)
        probe = Probe(source, scope, statement, Target(name, partial), Moment(moment))
        trace.probes.append(probe)
        trace.events.append(Event(probe, name, tuple(path), text.decode(value), *at))
    return trace
