"""How often is `check` right? Run it on right ports, and on the same ports with one bug planted.

python benchmarks/planted_bugs.py [held_out | tuning] [bugs for each port] [seed]

Whether a mutant is a bug is settled without the checker: it is one if it raises, or if its results
differ from its own right port's by more than a part in a million (a thousand, in single).
"""

import ast
import contextlib
import copy
import io
import json
import random
import signal
import sys
import tempfile
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from mutants import Mutant, mutants

from pyport.check.files import check_files
from pyport.check.options import Options
from pyport.errors import PyportError
from pyport.values.indices import Indices
from pyport.values.spelling import folded

PAIRS = Path(__file__).parent / "pairs"
STYLES = ("faithful", "restructured")


class Result(NamedTuple):
    style: str
    kind: str  # of bug; empty for a right port
    verdict: str
    is_named: bool
    place: str


def inputs_of(spec: dict[str, Any]) -> dict[str, Any]:
    def converted(name: str, value: Any) -> Any:
        if name in spec.get("single", ()):
            return np.array(value, np.float32)[()]
        return np.array(value, float) if isinstance(value, list) else value

    return {name: converted(name, value) for name, value in spec["inputs"].items()}


def results_of(
    text: str, folder: Path, inputs: dict[str, Any], names: list[str], seconds: float = 2
) -> Any:
    """Raises TimeoutError if it hangs."""

    def expire(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
            exec(text, variables := {})  # type: ignore[var-annotated]
            port = variables.get(folder.name)
            return port(*copy.deepcopy(inputs).values()) if port else [variables[n] for n in names]
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def last_words(text: str, m_text: str) -> list[str]:
    """Of a script: the variables of the .m that the port assigns last and never reads again."""
    names = [n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.Name)]
    last = {n.id: n for n in sorted(names, key=lambda n: (n.lineno, isinstance(n.ctx, ast.Store)))}
    printed = [line for line in text.splitlines() if line.startswith("print")]
    return [
        name
        for name, node in last.items()
        if f"{folded(name)} = " in folded(m_text)
        and (
            (isinstance(node.ctx, ast.Store) and not node.col_offset) or f"{{{name}" in str(printed)
        )
    ]


def agree(a: Any, b: Any, share: float) -> bool:
    if isinstance(a, dict):
        return (
            isinstance(b, dict)
            and a.keys() == b.keys()
            and all(agree(a[k], b[k], share) for k in a)
        )
    if isinstance(a, list | tuple):
        is_alike = isinstance(b, list | tuple | np.ndarray) and np.ndim(b[:0]) and len(a) == len(b)
        return bool(is_alike) and all(agree(x, y, share) for x, y in zip(a, b, strict=True))
    if isinstance(a, str):
        return isinstance(b, str) and a == b
    if np.asarray(b).dtype.kind not in "biufc":  # such as a slice, which a mutant may return
        return a is b
    x, y = np.squeeze(a) * 1.0, np.squeeze(b) * 1.0
    return x.shape == y.shape and np.allclose(
        x, y, 0, share * max(abs(x[np.isfinite(x)]).max(initial=0), 1e-3), True
    )


def real_bugs(folder: Path, style: str, count: int, seed: int) -> list[Mutant]:
    spec, text = (
        json.loads((folder / "pair.json").read_text()),
        (folder / f"{style}.py").read_text(),
    )
    given = folder, inputs_of(spec), last_words(text, (folder / f"{folder.name}.m").read_text())
    right = results_of(text, *given, seconds=60)
    bugs: list[Mutant] = []
    candidates = list(mutants(text))
    random.Random(f"{seed} {folder.name} {style}").shuffle(candidates)
    kinds = Counter[str]()
    for mutant in candidates:
        if len(bugs) == count or kinds[mutant.kind] >= max(count // 4, 1):
            continue
        try:
            is_bug = not agree(
                right, results_of(mutant.text, *given), 1e-3 if "single" in spec else 1e-6
            )
        except TimeoutError:
            is_bug = False
        except Exception:
            is_bug = True
        if is_bug:
            bugs.append(mutant)
        kinds[mutant.kind] += is_bug
    return bugs


def trial(folder: Path, style: str, count: int, seed: int) -> list[Result]:
    spec, results = json.loads((folder / "pair.json").read_text()), []
    right = Mutant("", range(0), (folder / f"{style}.py").read_text())
    with tempfile.TemporaryDirectory() as scratch:
        port, inputs = Path(scratch, "port.py"), Path(scratch, "in.npz")
        np.savez(inputs, **inputs_of(spec))
        for mutant in [right, *real_bugs(folder, style, count, seed)]:
            port.write_text(mutant.text)
            options = Options(Indices.parse(spec["index"]), timeout=20)
            try:
                _, report = check_files(folder / f"{folder.name}.m", str(port), inputs, options)
                verdict, first = str(report.verdict), report.first_difference
            except PyportError as error:
                verdict, first = f"no verdict: {error}", None
            line = first and first.py_line
            changed = mutant.text.split("\n")[mutant.lines.start - 1].strip()
            place = f"{folder.name}/{style}.py:{mutant.lines.start} `{changed}`, named {line}"
            results.append(Result(style, mutant.kind, verdict, line in mutant.lines, place))
    return results


def main(which: str = "held_out", count: str = "8", seed: str = "0") -> None:
    jobs = [
        (f, s, int(count), int(seed)) for f in sorted((PAIRS / which).iterdir()) for s in STYLES
    ]
    with ProcessPoolExecutor(2) as pool:
        results = [r for some in pool.map(trial, *zip(*jobs, strict=True)) for r in some]
    passes = ("identical", "close")
    for result in results:
        if not (result.is_named if result.kind else result.verdict in passes):
            print(f"Missed: {result.verdict}: {result.place}")
    bugs, right = [r for r in results if r.kind], [r for r in results if not r.kind]
    print(
        f"False failures: {sum(r.verdict not in passes for r in right)} of {len(right)} right ports"
    )
    print(f"False passes: {sum(r.verdict in passes for r in bugs)} of {len(bugs)} bugs")
    print(f"No verdict: {sum(r.verdict.startswith('no') for r in bugs)} of {len(bugs)} bugs")
    groups = {"all": bugs} | {style: [r for r in bugs if r.style == style] for style in STYLES}
    groups |= {kind: [r for r in bugs if r.kind == kind] for kind in sorted({r.kind for r in bugs})}
    for title, group in groups.items():
        named = sum(result.is_named for result in group)
        print(f"Lines named, {title}: {named} of {len(group)} ({named / len(group):.0%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
