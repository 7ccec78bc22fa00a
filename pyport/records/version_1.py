"""Open the two kinds of fixture that pyport 0.1.0 wrote. Both are in the Octave dialect."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..engines.calls import Call, Outcome
from ..values import text
from ..values.closeness import DEFAULT_RTOL, Variation
from ..values.model import (
    CLASSES,
    StructArray,
    Value,
    as_array,
    cell,
    class_of,
    is_cell,
    is_sparse,
    key_name,
    to_bytes,
)
from ..values.text import Json
from .record import Damaged, Record, checksum, decode_trace

FIXTURE_FORMAT = "pyport-check-fixture"
_KINDS = [*CLASSES, "char", "cell", "struct"]


def from_case(content: Json) -> Record:
    """A case or a trace of fixtures/. Its manifest has vouched for it."""
    trace = decode_trace(content["events"]) if "events" in content else None
    outcome = Outcome(values=text.decode_all(content.get("outputs", {})), trace=trace)
    return Record(
        Call("", text.decode_all(content["inputs"]), dialect="octave"), outcome, version=1
    )


def from_fixture(content: Json, call: Call, where: Path) -> Record:
    """A fixture of assert_same. It has only a hash of its inputs: if that is not the hash of this
    call's, the record's call has none."""
    is_whole = content.keys() >= {"octave", "hashes", "plots", "outputs", "checksum"}
    if not is_whole or content["checksum"] != checksum(content["outputs"]):
        raise Damaged(f"The fixture {where} is damaged")
    values = text.decode(content["outputs"])
    if not isinstance(values, dict):
        values = as_array(values)
        unnamed = (
            f"output{number}" for number in range(len(call.outputs or ()) + 1, values.size + 1)
        )
        values = dict(zip([*(call.outputs or ()), *unnamed], values.flat, strict=False))
        call = replace(call, outputs=tuple(values))
    depends_on = dict(content["hashes"])
    given: Value = {"inputs": call.inputs, "seed": np.array([[call.seed]], float)}
    if depends_on.pop("the inputs") != hashlib.sha256(b"".join(_as_hashed(given))).hexdigest():
        call = replace(call, inputs={"unknown": ""})
    outcome = Outcome(content["octave"], values, plots=tuple(content["plots"]))
    variation = Variation(floor=DEFAULT_RTOL)
    return Record(replace(call, dialect="octave"), outcome, variation, depends_on, version=1)


def _as_hashed(value: Value) -> Iterator[bytes]:
    def header(kind: str, shape: tuple[int, ...], is_complex: bool = False) -> bytes:
        numbers = [_KINDS.index(kind), is_complex, is_sparse(value), len(shape), *shape]
        return np.array(numbers, np.int64).tobytes()

    children: list[Value] = []
    if isinstance(value, str):
        data = to_bytes(value)
        yield header("char", (min(len(data), 1), len(data))) + data
    elif isinstance(value, dict | StructArray):
        items = [value] if isinstance(value, dict) else list(value.items.flat)
        yield header("struct", (1, len(items)))
        children = [cell([*map(key_name, items[0])]), *(i[key] for i in items for key in items[0])]
    elif is_sparse(value):
        found = value.tocoo()
        yield header(class_of(value), found.shape)
        data = found.data if value.dtype == bool else found.data * np.float64(1)
        children = [part[:, None] for part in (found.row + 1.0, found.col + 1.0, data)]
    elif is_cell(value):
        yield header("cell", value.shape)
        children = list(value.ravel("F"))
    else:
        value = as_array(value)
        yield header(class_of(value), value.shape, np.iscomplexobj(value))
        for part in (value.real, value.imag) if np.iscomplexobj(value) else (value,):
            yield part.astype(CLASSES[class_of(value)]).tobytes("F")
    for child in children:
        yield from _as_hashed(child)
