"""Compare two files by what they hold: numbers and words, variables, pixels, or else bytes."""

import io
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from .compare import Comparison, Difference
from .model import Value, as_array, is_numeric, with_leaves
from .numerals import NUMERAL
from .python import Form, to_python

Written = bytes | dict[str, Value] | None  # a .mat is its variables; None is a deleted file

_IMAGES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".pbm", ".pgm", ".ppm"}
# A code such as 007, or an id of more digits than a double has, is a word.
_CODE = r"[-+]?(?<![\w.])(?:0\d[\d.]*|\d{16,}(?![\d.e]))"
_TOKEN = re.compile(rf"(?!{_CODE})({NUMERAL})|({_CODE}|\w+|\t|[^\s'])", re.IGNORECASE)
_QUOTED = re.compile(r'"([^"\n]*)"')


def content(name: str, data: Written) -> Value:
    """What a file holds, as a value. For text, that is its numbers."""
    if not isinstance(data, bytes):
        return {} if data is None else data
    if PurePath(name).suffix.lower() in _IMAGES:
        with suppress(OSError):  # only named like one
            return _pixels(data)
    if (text := as_text(data)) is None:
        return np.frombuffer(data, np.uint8)[None]
    return np.array([numerals_of(text)], float)


def compare_files(comparison: Comparison, name: str, octave: Written, python: Written) -> None:
    if isinstance(octave, dict) and isinstance(python, dict):
        return _compare_variables(comparison, name, octave, python)
    if not (isinstance(octave, bytes) and isinstance(python, bytes)) or (
        octave == python and name not in comparison.variation.dated
    ):
        comparison.values += 1
        if type(octave) is not type(python):
            comparison.differences.append(Difference(name, describe(octave), describe(python)))
        return
    theirs, ours = content(name, octave), content(name, python)
    m_text, py_text = as_text(octave), as_text(python)
    if m_text is None or py_text is None or as_array(theirs).dtype != float:
        comparison.add(name, theirs, ours)
    elif wrong := _other_words(name, m_text, py_text):
        comparison.differences.append(wrong)
    else:
        before = len(comparison.differences)
        comparison.add(name, theirs, ours)
        located = [_at_line(wrong, m_text) for wrong in comparison.differences[before:]]
        comparison.differences[before:] = located


def describe(data: Written) -> str:
    if isinstance(data, dict):
        return f"saves {', '.join(data) or 'nothing'}"
    return "deletes it" if data is None else f"writes {len(data):,} bytes"


def _compare_variables(comparison: Comparison, name: str, theirs: Value, ours: Value) -> None:
    def flat(leaf: Value) -> Value:
        # SciPy saves a 1-D array as a row, whatever it stands for.
        return leaf[0] if is_numeric(leaf) and leaf.ndim == 2 and len(leaf) == 1 else leaf

    comparison.add(name, theirs, with_leaves(to_python(ours, Form(vector="2-D")), flat))


def _pixels(data: bytes) -> Value:
    from PIL import Image, ImageSequence

    frames = ImageSequence.all_frames(Image.open(io.BytesIO(data)))
    # Encoders choose between grey, a palette and colour for the same pixels.
    deep = frames[0].mode.startswith(("I", "F"))
    pages = [np.asarray(frame if deep else frame.convert("RGBA")) for frame in frames]
    return np.dstack(pages)


def as_text(data: Written) -> str | None:
    if not isinstance(data, bytes):
        return None
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None
    return None if re.search(r"[\x00-\x08\x0e-\x1f]", text) else text


def _tokens(text: str) -> list[list[tuple[str, str]]]:
    """Of each line, a numeral or a word. Quotes count only where they hold a field together."""
    text = _QUOTED.sub(lambda field: field[0 if re.search("[,;\t]", field[1]) else 1], text)
    return [_TOKEN.findall(line) for line in text.rstrip(" \r\n").splitlines()]


def numerals_of(text: str) -> list[str]:
    return [numeral for line in _tokens(text) for numeral, _ in line if numeral]


def words_of(text: str) -> list[list[str]]:
    """Each line's words and separators, with its numbers blanked out."""
    return [[word for _, word in line] for line in _tokens(text)]


def _other_words(name: str, octave: str, python: str) -> Difference | None:
    theirs, ours = words_of(octave), words_of(python)
    for at, (a, b) in enumerate(zip(theirs, ours, strict=False)):
        if a != b:
            m_line, py_line = (repr(text.splitlines()[at][:80]) for text in (octave, python))
            return Difference(name, m_line, py_line, extent=f"line {at + 1}")
    if len(theirs) != len(ours):
        return Difference(name, f"{len(theirs)} lines", f"{len(ours)} lines")
    return None


def _at_line(wrong: Difference, text: str) -> Difference:
    lines = [number for number, words in enumerate(words_of(text), 1) for word in words if not word]
    line = lines[wrong.element[0] - 1 if wrong.element else 0]
    extent = wrong.extent.replace("elements", "numbers")
    return replace(wrong, element=(), extent=f"line {line}{extent and '; '}{extent}")
