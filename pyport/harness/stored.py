"""Octave's values as JSON that keeps every bit and reads well in a diff."""

import hashlib
import json
import math
from typing import Any

import numpy as np

from ..matlab import Array
from .values import CLASSES, Opaque, StructArray, cell, class_of, is_sparse


def encode(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, Opaque):
        return {"class": "opaque", "kind": value.kind}
    if isinstance(value, dict):
        return {"class": "struct", "fields": {name: encode(item) for name, item in value.items()}}
    if isinstance(value, StructArray):
        value = cell(value)
    shape = list(value.shape)
    if is_sparse(value):
        entries = value.tocoo()
        parts = [encode(part[None]) for part in (entries.row, entries.col, entries.data)]
        return {"class": "sparse", "shape": shape, "entries": parts}
    if value.dtype.kind == "U":
        return {"class": "char", "rows": value.tolist()}
    if value.dtype == object:
        return {"class": "cell", "shape": shape, "items": [encode(v) for v in value.ravel("F")]}
    if value.dtype == float and shape == [1, 1] and np.isfinite(value).all():
        return value.item()
    encoded = {"class": class_of(value), "shape": shape, "rows": _rows(value.real)}
    return encoded | ({"imag": _rows(value.imag)} if np.iscomplexobj(value) else {})


def _rows(array: Array) -> list[list[Any]]:
    rows = array.reshape(len(array), math.prod(array.shape[1:])).tolist()
    return [[x if math.isfinite(x) else repr(x) for x in row] for row in rows]


def decode(data: Any) -> Any:
    if not isinstance(data, dict):
        return data if isinstance(data, str) else np.array([[data]], float)
    match data["class"]:
        case "opaque":
            return Opaque(data["kind"])
        case "struct":
            return {name: decode(item) for name, item in data["fields"].items()}
        case "sparse":
            from scipy.sparse import csc_array

            rows, columns, values = (decode(part).ravel() for part in data["entries"])
            return csc_array((values, (rows, columns)), shape=tuple(data["shape"]))
        case "char":
            return np.array(data["rows"])
        case "cell":
            return cell([decode(item) for item in data["items"]], tuple(data["shape"]))
    array = np.array(data["rows"], CLASSES[data["class"]])
    if "imag" in data:
        array = array.astype(np.result_type(array, np.complex64))
        array.imag = np.array(data["imag"], CLASSES[data["class"]])
    return array.reshape(data["shape"])


def dumps(data: Any) -> bytes:
    """JSON with a matrix row, a list item or a field on each line."""
    return (_lines(data, "") + "\n").encode()


def _lines(data: Any, indent: str) -> str:
    inner = indent + " "
    if isinstance(data, dict) and data and len(data.get("rows", "many")) > 1:
        lines = [f"{inner}{json.dumps(key)}: {_lines(item, inner)}" for key, item in data.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list) and any(isinstance(item, list | dict) for item in data):
        lines = [_lines(item, inner) if isinstance(item, dict) else _flat(item) for item in data]
        return f"[\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}]"
    return _flat(data)


def _flat(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False)


def text_hash(data: bytes) -> str:
    """A SHA-256 that a checkout with other line ends does not change."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
