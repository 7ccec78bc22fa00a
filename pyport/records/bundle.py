"""Many records of one function in one file. What a run of them shares is written once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..values import text
from ..values.text import Json, OneLine
from .record import Files, Record, from_json, to_json, without_engine

FORMAT, VERSION = "pyport-calls", 3  # which is that of its records
_SHARED = ("name", "dialect", "seed", "nargout", "asked", "depends_on", "callees", "reached")
_LONGEST_LINE = 600  # characters; a longer call is spread over lines


class Case(NamedTuple):
    name: str
    record: Record
    times: int  # how many of a driver's calls it stands for


def dumps(cases: Sequence[Case]) -> bytes:
    """Cases that are the same in all but their names are written once."""
    groups: dict[str, tuple[Json, dict[str, Json]]] = {}
    for name, record, times in cases:
        shared, own = _parts(record)
        calls = groups.setdefault(text.flat(shared), (shared, {}))[1]
        line = text.flat(own)
        kind = OneLine if len(line) <= _LONGEST_LINE else dict
        calls.setdefault(line, kind({"cases": {}} | own))["cases"][name] = times
    listed = [shared | {"calls": list(calls.values())} for shared, calls in groups.values()]
    return text.dumps({"format": FORMAT, "version": VERSION, "groups": listed})


def _parts(record: Record) -> tuple[Json, Json]:
    """A random state is long, and only its last row changes with each draw."""
    before, stream = record.call.before, record.call.before.stream
    if stream is not None:
        record = replace(record, call=replace(record.call, before=replace(before, stream=None)))
    own = to_json(without_engine(record))
    shared = {key: own.pop(key) for key in _SHARED if key in own}
    if stream is not None:
        shared["stream"] = text.pack(stream[:-1].astype("<u4").tobytes())
        own["drawn"] = stream[-1].tolist()
    return shared, own


def cases_in(
    content: Json, engine: str, files_of: Callable[[tuple[str, ...]], Files]
) -> list[Case]:
    """Those that were written once share one record."""
    cases = []
    for group in content["groups"]:
        words = np.frombuffer(text.unpack(group["stream"]), "<u4") if "stream" in group else None
        shared, files = group | {"octave": engine}, files_of(tuple(group.get("depends_on", ())))
        for own in group["calls"]:
            record = from_json(shared | own, content["version"], files)
            if words is not None:
                stream = np.append(words, own["drawn"]).astype(np.uint32).reshape(625, -1)
                call = replace(record.call, before=replace(record.call.before, stream=stream))
                record = replace(record, call=call)
            cases += [Case(name, record, times) for name, times in own["cases"].items()]
    return cases
