"""The differences that `known = "reason"` accepts. The first `verify` to meet it notes them."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import PyportError
from ..files import read_bytes, text_hash, write_atomically
from ..syntax.source import root_of
from ..values import text
from ..values.model import is_sparse
from ..values.python import Snapshot, as_numbers
from .rows import Replayed

FORMAT, VERSION, FILE_NAME = "pyport-known", 1, "known.json"
_RTOL = 1e-9  # so that another machine's rounding is no change
_MOST_DIFFERENCES = 20  # of one call


def change_in(file: Path, reason: str, failures: list[Replayed]) -> str | None:
    """Since they were noted; empty if there is none. None if they are noted only now."""
    now = {one.kept.case: _described(one) for one in failures}
    then = _noted(file, reason)
    if then is None:
        content = {"format": FORMAT, "version": VERSION, "reason": reason, "cases": now}
        write_atomically(file, text.dumps(content))
        return None
    for case in then | now:
        if case not in now or case not in then:
            return f"case {case} {'differs' if case in now else 'no longer differs'}"
        if not _is_the_same(then[case], now[case]):
            return f"case {case} differs in another way"
    return ""


def _noted(file: Path, reason: str) -> dict[str, Any] | None:
    """Those for another reason do not count."""
    if not file.exists():
        return None
    with suppress(ValueError, KeyError, TypeError):
        content = json.loads(read_bytes(file))
        if content["format"] == FORMAT and content["version"] > VERSION:
            raise PyportError(f"{file} was written by a newer pyport; upgrade to read it")
        cases = {
            case: {k: one[k] for k in ("at", "sums")}
            for case, one in dict(content["cases"]).items()
        }
        return cases if content["reason"] == reason else None
    raise PyportError(f"{file} is damaged; restore it, or delete it to accept today's differences")


def _described(one: Replayed) -> dict[str, Any]:
    """Where the port differs, and sums over all that it gives there."""
    report, outcome = one.attempt.report, one.attempt.outcome
    wrong = report.comparison.differences
    places = [f"{d.place} {re.sub(r', line [0-9]+', '', d.extent)}".strip() for d in wrong]
    roots = {root_of(difference.name) for difference in wrong}
    results = outcome.globals | outcome.values
    sums = [_sums(results[name]) for name in sorted(roots & results.keys())]
    others = [d.python for d in wrong if root_of(d.name) not in results]
    return text.OneLine(
        at=places[:_MOST_DIFFERENCES] + others[:_MOST_DIFFERENCES] + [len(wrong)], sums=sums
    )


def _sums(value: Snapshot) -> Any:
    """Of numbers: that of their sizes, then weighted ones. Of anything else, a hash."""
    if isinstance(value, dict):
        return [[str(key), _sums(item)] for key, item in value.items()]
    numbers = as_numbers(value.tocoo().data if is_sparse(value) else value)
    if numbers is None:
        is_several = isinstance(value, list | np.ndarray)
        return list(map(_sums, value)) if is_several else text_hash(ascii(value).encode())[:12]
    flat = numbers.ravel() * 1.0
    finite = np.where(np.isfinite(flat), flat, 0) / max(flat.size, 1)
    weights = np.cos(np.arange(flat.size)) / 2
    odd = text_hash(ascii([numbers.shape, np.flatnonzero(~np.isfinite(flat)).tolist()]).encode())
    weighted = float(finite.real @ weights), float(finite.imag @ weights)
    return {"form": odd[:12], "size": float(abs(finite).sum()), "weighted": weighted}


def _is_the_same(then: Any, now: Any) -> bool:
    match then, now:
        case {"size": size, "weighted": weighted, "form": form}, {"size": _}:
            gaps = np.subtract([size, *weighted], [now["size"], *now["weighted"]])
            return bool(form == now["form"] and (abs(gaps) <= _RTOL * size).all())
        case dict(), dict():
            return then.keys() == now.keys() and all(_is_the_same(then[k], now[k]) for k in then)
        case list(), list():
            return len(then) == len(now) and all(map(_is_the_same, then, now))
    return bool(then == now)
