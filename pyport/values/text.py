"""Values as JSON that keeps every bit and reads well in a diff."""

import base64
import json
import math
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..matlab import Array
from .model import (
    CHAR,
    CLASSES,
    Exchange,
    Handle,
    Map,
    Object,
    Opaque,
    StructArray,
    Value,
    as_array,
    cell,
    class_of,
    entries_of,
    is_cell,
    is_char,
    is_sparse,
    rows_of,
    sparse,
    to_bytes,
)

Json = Any
MOST_SPELT_OUT = 10_000  # elements; nobody reviews more, so larger arrays are compressed
MOST_EXCHANGES = 100
_COMPACT = json.JSONEncoder(separators=(",", ":"), allow_nan=False)


class OneLine(dict[str, Json]):
    """An object that `dumps` does not spread over lines."""


def encode_all(values: Mapping[str, Value]) -> Json:
    return {name: encode(value) for name, value in values.items()}


def decode_all(data: Json) -> dict[str, Value]:
    return {name: decode(item) for name, item in data.items()}


def encode(value: Value) -> Json:
    match value:
        case str():
            return value
        case Opaque(kind):
            return {"class": "opaque", "kind": kind}
        case Handle(text, captured, None):
            return {"class": "handle", "text": text, "captured": encode_all(captured)}
        case Handle(text, _, list(exchanges)):
            return {"class": "replayed handle", "text": text, "calls": _encode_calls(exchanges)}
        case Object(name, fields, is_classdef, parents):
            origin = {"name": name, "classdef": is_classdef, "parents": list(parents)}
            return {"class": "object", **origin, "fields": encode(fields)}
        case Map():
            entries = [[key, encode(item)] for key, item in value.items()]
            return {"class": "map", "types": [value.key_type, value.value_type], "entries": entries}
        case dict():
            return {"class": "struct", "fields": encode_all(value)}
        case StructArray(fields, items):
            return encode(items) | {"class": "struct array", "fields": list(fields)}
    if is_sparse(value):
        entries = [encode(part[None]) for part in entries_of(value)]
        return {"class": "sparse", "shape": list(value.shape), "entries": entries}
    return _encode_array(as_array(value))


def _encode_calls(exchanges: list[Exchange]) -> Json:
    """Random states are written in hexadecimal, in which their repeats compress well."""
    calls: Json = []
    for asked, answered, stream in exchanges:
        state = [] if stream is None else [stream.astype("<u4").tobytes().hex()]
        calls.append([list(map(encode, asked)), list(map(encode, answered)), *state])
    is_long = len(calls) > MOST_EXCHANGES or any(len(call) > 2 for call in calls)
    return pack(flat(calls).encode()) if is_long else calls


def _decode_calls(calls: Json) -> list[Exchange]:
    exchanges = []
    for asked, answered, *state in json.loads(unpack(calls)) if isinstance(calls, str) else calls:
        stream = np.frombuffer(bytes.fromhex(state[0]), "<u4").reshape(625, -1) if state else None
        exchanges.append(Exchange(list(map(decode, asked)), list(map(decode, answered)), stream))
    return exchanges


def _encode_array(value: Array) -> Json:
    shape = list(value.shape)
    if is_char(value):
        return {"class": "char", "shape": shape, "rows": rows_of(value)}
    if is_cell(value):
        return {"class": "cell", "shape": shape, "items": [encode(v) for v in value.ravel("F")]}
    if value.dtype == float and shape == [1, 1] and math.isfinite(value.item()):
        return value.item()
    encoded = {"class": class_of(value), "shape": shape, "rows": _rows(value.real)}
    return encoded | ({"imag": _rows(value.imag)} if np.iscomplexobj(value) else {})


def _rows(array: Array) -> Json:
    if array.size > MOST_SPELT_OUT:
        return pack(array.astype(CLASSES[class_of(array)].newbyteorder("<")).tobytes())
    rows = array.reshape(len(array), math.prod(array.shape[1:])).tolist()
    if np.isfinite(array).all():
        return rows
    return [[x if math.isfinite(x) else repr(x) for x in row] for row in rows]


def _from_rows(rows: Json, class_name: str) -> Array:
    dtype = CLASSES[class_name]
    if isinstance(rows, str):
        return np.frombuffer(unpack(rows), dtype.newbyteorder("<"))
    return np.array(rows, dtype)


def decode(data: Json) -> Value:
    if not isinstance(data, dict):
        return data if isinstance(data, str) else np.array([[data]], float)
    match data["class"]:
        case "opaque":
            return Opaque(data["kind"])
        case "handle":
            return Handle(data["text"], decode_all(data["captured"]))
        case "replayed handle":
            return Handle(data["text"], exchanges=_decode_calls(data["calls"]))
        case "object":
            fields = decode(data["fields"])
            assert isinstance(fields, dict | StructArray)
            return Object(data["name"], fields, data["classdef"], tuple(data["parents"]))
        case "map":
            return Map({key: decode(item) for key, item in data["entries"]}, *data["types"])
        case "struct":
            return decode_all(data["fields"])
        case "struct array":
            return StructArray(tuple(data["fields"]), decode_array(data | {"class": "cell"}))
        case "sparse":
            rows, columns, entries = map(decode_array, data["entries"])
            return sparse(rows, columns, entries, tuple(data["shape"]))
        case "char":
            codes = np.frombuffer(to_bytes("".join(data["rows"])), CHAR)
            return codes.reshape(data.get("shape", (len(data["rows"]), -1)))
        case "cell":
            return cell([decode(item) for item in data["items"]], tuple(data["shape"]))
    array = _from_rows(data["rows"], data["class"])
    if "imag" in data:
        array = array.astype(np.result_type(array, np.complex64))
        array.imag = _from_rows(data["imag"], data["class"])
    return array.reshape(data["shape"])


def decode_array(data: Json) -> Array:
    return as_array(decode(data))


def pack(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()


def unpack(text: str) -> bytes:
    return zlib.decompress(base64.b64decode(text))


def dumps(data: Json) -> bytes:
    """JSON with a matrix row, a list item or a field on each line."""
    return (_lines(data, "") + "\n").encode()


def _lines(data: Json, indent: str) -> str:
    inner = indent + " "
    if isinstance(data, OneLine):
        return flat(data)
    if isinstance(data, dict) and data and not _is_one_row(data):
        lines = [f"{inner}{json.dumps(key)}: {_lines(item, inner)}" for key, item in data.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list) and any(isinstance(item, list | dict) for item in data):
        lines = [_lines(item, inner) if isinstance(item, dict) else flat(item) for item in data]
        return f"[\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}]"
    return flat(data)


def _is_one_row(data: dict[str, Json]) -> bool:
    return isinstance(data.get("rows"), list) and len(data["rows"]) < 2


def flat(data: Json) -> str:
    return _COMPACT.encode(data)
