"""Text as MATLAB handles it: as numbers, in cells, and by its patterns."""

import math
import re
from typing import Any

import numpy as np

from .forms import Array
from .shapes import Lines, as_list, isempty, natural, objects
from .text import sprintf

_NUMBER = r"[-+]?(?:\d+\.?\d*(?:[eEdD][-+]?\d+)?|\.\d+(?:[eEdD][-+]?\d+)?|[Ii]nf|NaN|nan)"
_SCANNED = {"d": r"[-+]?\d+", "i": r"[-+]?\d+", "u": r"\d+", "s": r"\S+", "c": "."}
_PROPERTIES = {"alpha": str.isalpha, "digit": str.isdigit, "alphanum": str.isalnum}
_PROPERTIES |= {"upper": str.isupper, "lower": str.islower, "wspace": str.isspace}
_SELECTORS = ("start", "end", "tokenextents", "match", "tokens", "names", "split")


def codes(text: Any) -> Array:
    """The characters' numbers, with a row for each text of a list. `ord` takes only one."""
    if isinstance(text, list):
        return np.array([codes(row) for row in text], int).reshape(len(text), -1 if text else 0)
    return np.array(list(map(ord, text)), int) if isinstance(text, str) else np.asarray(text)


def char(x: Any, *more: Any) -> Any:
    """Text from numbers. Several texts, or a list of them, are padded to one length."""
    if isinstance(x, list) or more or np.ndim(x) == 2:
        rows = [
            row
            for own in (x, *more)
            for item in (
                own if np.ndim(own) == 2 else as_list(own) if isinstance(own, list) else [own]
            )
            for row in as_list(char(item))
        ]
        width = max(map(len, rows), default=0)
        return Lines(row.ljust(width) for row in rows) if len(rows) > 1 else "".join(rows)
    return x if isinstance(x, str) else "".join(chr(int(code)) for code in np.ravel(x))


def strvcat(*texts: Any) -> Any:
    """As `char`, but that empty texts are left out."""
    rows = [row for own in texts for row in (own if isinstance(own, list) else [own])]
    return char([row for row in rows if not isempty(row)])


def strcmp(a: Any, b: Any, *, count: int | None = None, any_case: bool = False) -> Any:
    """Also `strcmpi` and `strncmp`. Unlike `==`, it compares each text of a list."""
    if any(
        isinstance(own, list) or (isinstance(own, np.ndarray) and own.dtype.kind == "O")
        for own in (a, b)
    ):
        sides = (own if isinstance(own, np.ndarray) else objects(as_list(own)) for own in (a, b))
        return np.vectorize(
            lambda x, y: (
                strcmp(x, y, count=count, any_case=any_case)
                if isinstance(x, str) and isinstance(y, str)
                else False
            ),
            [bool],
        )(*sides)
    if not (isinstance(a, str) and isinstance(b, str)) or min(len(a), len(b)) < (count or 0):
        return False
    return a[:count].lower() == b[:count].lower() if any_case else a[:count] == b[:count]


def strfind(text: Any, pattern: Any) -> Array:
    """Every place from zero, also where they overlap. `str.find` gives only the first."""
    whole, part = np.ravel(codes(text)), np.ravel(codes(pattern))
    if not 0 < len(part) <= len(whole):
        return np.empty(0, int)
    windows = np.lib.stride_tricks.sliding_window_view(whole, len(part))
    return np.flatnonzero((windows == part).all(axis=1))


def strsplit(text: str, delimiter: Any = None, *options: Any) -> list[str]:
    """Unlike in `str.split`, several delimiters in a row count as one."""
    named = {name.lower(): value for name, value in zip(options[::2], options[1::2], strict=True)}
    if named.keys() - {"collapsedelimiters"}:
        raise ValueError(f"strsplit has no option {options[0]} here")
    marks = sorted(map(sprintf, as_list(delimiter or [" ", "\\t", "\\n"])), key=len, reverse=True)
    repeat = "+" if named.get("collapsedelimiters", True) else ""
    return re.split(f"(?:{'|'.join(map(re.escape, marks))}){repeat}", text)


def strtok(text: str, delimiters: str = " \t\n\r\v\f\0") -> tuple[str, str]:
    """The first word and the rest, which keeps its delimiter. `str.partition` skips none first."""
    text = text.lstrip(delimiters)
    end = next((at for at, letter in enumerate(text) if letter in delimiters), len(text))
    return text[:end], text[end:]


def strcat(*parts: Any) -> Any:
    """Unlike `+`, it drops the blanks at the end of each text, but not of those in lists."""
    count = max((len(part) for part in parts if isinstance(part, list)), default=None)
    texts = [part if isinstance(part, list) else [char(part).rstrip(" \t\n\v")] for part in parts]
    rows = [
        "".join(own[at % len(own)] for own in texts) for at in range(1 if count is None else count)
    ]
    return rows[0] if count is None else rows


def str2double(text: Any) -> Any:
    """NaN where `float` would raise an error. It takes a list too."""
    if isinstance(text, list):
        return np.array([str2double(item) for item in text], float)
    plain = text.replace(",", "").strip() if isinstance(text, str) else ""
    return float(re.sub("[dD]", "e", plain)) if re.fullmatch(_NUMBER, plain) else math.nan


def str2num(text: Any) -> Any:
    """Only of numbers that are written out, where MATLAB would run any code."""
    rows = text if isinstance(text, list) else re.split("[;\n]", text.strip("[] \n"))
    words = [row.replace(",", " ").split() for row in rows if row.strip()]
    if not all(re.fullmatch(_NUMBER, word) for row in words for word in row):
        raise ValueError(f"str2num takes only plain numbers here, not {text!r}")
    return natural(np.array([list(map(str2double, row)) for row in words]))


def sscanf(text: str, format: str) -> Any:
    """The format is used again until the text no longer fits it."""
    steps = re.findall(r"%(\*?)(\d*)l?([diufegsc])|(\S)", sprintf(format.replace("%", "%%")))
    found: list[Any] = []
    at, before = 0, -1
    while at > before:
        before = at
        for is_skipped, width, letter, literal in steps:
            at += 0 if letter == "c" else len(text[at:]) - len(text[at:].lstrip())
            pattern = re.escape(literal) if literal else _SCANNED.get(letter, _NUMBER)
            if not (match := re.compile(pattern).match(text, at, at + int(width or len(text)))):
                before = at = len(text)
                break
            at = match.end()
            if letter and not is_skipped:
                found += codes(match[0]).tolist() if letter in "sc" else [str2double(match[0])]
    is_text = all(step[2] in "sc" for step in steps if not step[0])
    return char(np.array(found)) if is_text else np.array(found, float)


def mat2str(x: Any, digits: float = 15) -> str:
    """As MATLAB would read it back, as in "[1 2;3 4]"."""
    x = np.atleast_2d(x)
    if not x.size:
        return f"zeros({x.shape[0]},{x.shape[1]})"
    rows = (
        " ".join(str(n).lower() if x.dtype == bool else sprintf("%.*g", digits, n) for n in row)
        for row in x
    )
    return f"[{';'.join(rows)}]" if x.size > 1 else next(rows)


def _compiled(pattern: str, options: tuple[str, ...]) -> re.Pattern[str]:
    flags = re.IGNORECASE if "ignorecase" in options else re.NOFLAG
    flags |= re.MULTILINE if "lineanchors" in options else re.NOFLAG
    flags |= re.NOFLAG if "dotexceptnewline" in options else re.DOTALL
    pattern = (
        re.sub(r"\(\?<(?=\w)", "(?P<", pattern)
        .replace(r"\<", r"\b(?=\w)")
        .replace(r"\>", r"\b(?<=\w)")
    )
    return re.compile(pattern, flags)


def regexprep(text: Any, pattern: Any, replacement: Any, *options: str) -> Any:
    """Groups are `$1`, a dot takes a line end too, and empty matches are passed over."""
    if isinstance(text, list):
        return [regexprep(item, pattern, replacement, *options) for item in text]
    patterns, words = as_list(pattern), tuple(map(str.lower, options))
    for own, new in zip(patterns, as_list(replacement) * len(patterns), strict=False):
        template = re.sub(
            r"\\(\W)|\$(\d)",
            lambda part: part[1].replace("\\", r"\\") if part[1] else rf"\g<{part[2]}>",
            new,
        )
        text = _compiled(own, words).sub(
            lambda found, template=template: found.expand(template) if found[0] else "",  # type: ignore[misc]
            text,
            count=int("once" in words),
        )
    return text


def regexp(text: str, pattern: str, *options: str, nargout: int = 1) -> Any:
    """What the options ask for, in their order. Places count from 1, as they do in MATLAB."""
    words = tuple(map(str.lower, options))
    found = [match for match in _compiled(pattern, words).finditer(text) if match[0]]
    found = found[:1] if "once" in words else found
    edges = [0, *(edge for match in found for edge in match.span()), len(text)]
    named = [match.groupdict("") for match in found]
    results: dict[str, Any] = {
        "start": natural(np.array([match.start() + 1.0 for match in found])),
        "end": natural(np.array([float(match.end()) for match in found])),
        "match": [match[0] for match in found],
        "tokens": [list(match.groups("")) or [match[0]] for match in found],
        "names": natural(named),
        "split": [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)],
    }
    if "once" in words:
        results |= {"match": "".join(results["match"]), "tokens": next(iter(results["tokens"]), [])}
    order = [*(word for word in words if word in _SELECTORS), *_SELECTORS]
    chosen = [results[word] for word in list(dict.fromkeys(order))[:nargout]]
    return chosen[0] if nargout == 1 else tuple(chosen)


def isstrprop(text: str, name: str) -> Any:
    """For each character, where `str.isdigit` and its kin answer for the whole text."""
    return natural(np.array([_PROPERTIES[name](letter) for letter in text], bool))


def dec2base(x: Any, base: int, width: float = 1) -> Any:
    """Padded with zeros, and without Python's "0b". Several numbers give a list."""
    texts = [np.base_repr(int(number), base) for number in np.ravel(x, "F")]
    rows = Lines(text.zfill(max(int(width), *map(len, texts))) for text in texts)
    return rows[0] if len(rows) == 1 else rows


def base2dec(text: Any, base: int) -> Any:
    """As a float, and with blanks left out. It takes a list too."""
    return natural(np.array([float(int(row.replace(" ", ""), base)) for row in as_list(text)]))
