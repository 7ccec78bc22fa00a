"""How many of the planted bugs that the starting input misses does `fuzz` find?

python benchmarks/search_bugs.py [held_out | tuning] [bugs for each port] [seed]

Whether a mutant is a bug is settled without the checker. It is one if it agrees with its right port
on the starting input, but not on one of 1,500 others that this file draws at random.
Each pair.json may give `limits` for its inputs. NaN, Inf and the like are turned off.
"""

import json
import random
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from mutants import Mutant, mutants
from planted_bugs import PAIRS, STYLES, agree, inputs_of, results_of

from pyport.check.options import Options
from pyport.search.domain import Limits, Narrowing
from pyport.search.files import FileSearch
from pyport.search.searching import Budget
from pyport.values.indices import Indices

DRAWS = 1500


class Result(NamedTuple):
    is_bug: bool
    is_found: bool
    place: str


def drawn(value: Any, limits: dict[str, float], chance: np.random.Generator) -> Any:
    if isinstance(value, str):
        return "".join(chance.choice(list(value), len(value)))
    known = np.asarray(value)
    size, is_whole = abs(known).max() or 1, not np.mod(known, 1).any()
    new = [
        known,
        known * chance.lognormal(0, 0.5, known.shape),
        known * chance.choice([0.25, 0.5, 2, 4]),
        np.round(known / size * 2) * size / 2,
        chance.choice(known.ravel(), known.shape),
        chance.integers(0 if known.ndim else 2, 4, known.shape),
    ][chance.integers(6)]
    new = np.round(new) if is_whole else new
    low = limits.get("min", min(2, known.item()) if is_whole and not known.ndim else -np.inf)
    return np.clip(new, low, limits.get("max", np.inf)).astype(known.dtype)[()]


def answers(text: str, folder: Path, inputs: dict[str, Any]) -> Any:
    try:
        return results_of(text, folder, inputs, [], seconds=0.5)
    except TimeoutError:
        raise
    except Exception:
        return None


def is_finite(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return all(map(is_finite, value.values() if isinstance(value, dict) else value))
    return value is not None and (isinstance(value, str) or bool(np.isfinite(value).all()))


def hidden_bugs(folder: Path, text: str, spec: dict[str, Any], seed: int) -> Iterator[Mutant]:
    start, chance = inputs_of(spec), np.random.default_rng(seed)
    share, limits = 1e-3 if "single" in spec else 1e-6, spec.get("limits", {})
    results_of(text, folder, start, [], seconds=60)  # its imports must not be cut short
    trials: list[tuple[dict[str, Any], Any]] = []
    for number in range(DRAWS):
        given = {n: drawn(v, limits.get(n, {}), chance) if number else v for n, v in start.items()}
        given = {
            n: v.item() if isinstance(v, np.float64 | np.int64) else v for n, v in given.items()
        }
        try:
            right = answers(text, folder, given)
        except TimeoutError:
            continue
        is_like_the_start = right is not None and (
            not trials or is_finite(right) >= is_finite(trials[0][1])
        )
        if is_like_the_start:
            trials.append((given, right))

    def differs(mutant: Mutant, given: dict[str, Any], right: Any) -> bool:
        own = answers(mutant.text, folder, given)
        return own is None or not agree(right, own, share)

    candidates = list(mutants(text))
    random.Random(f"{seed} {folder.name}").shuffle(candidates)
    for mutant in candidates:
        try:
            if not differs(mutant, *trials[0]) and any(differs(mutant, *t) for t in trials[1:]):
                yield mutant
        except TimeoutError:
            continue


def trial(folder: Path, style: str, count: int, seed: int) -> list[Result]:
    spec = json.loads((folder / "pair.json").read_text())
    text = (folder / f"{style}.py").read_text()
    limits = {name: Limits(**own) for name, own in spec.get("limits", {}).items()}
    with tempfile.TemporaryDirectory() as scratch:
        port, inputs = Path(scratch, "port.py"), Path(scratch, "in.npz")
        np.savez(inputs, **inputs_of(spec))
        options = Options(Indices.parse(spec["index"]), seed=seed, timeout=20)
        pair = folder / f"{folder.name}.m", str(port), inputs, options, ()
        search = FileSearch(*pair, Narrowing(limits, frozenset()), Budget())
        port.write_text(text)
        if (searched := search.run()).finding:
            return [Result(False, True, f"{folder.name}/{style}.py: {searched.complaint()}")]
        results = [Result(False, False, "")]
        for _, mutant in zip(range(count), hidden_bugs(folder, text, spec, seed), strict=False):
            port.write_text(mutant.text)
            line = mutant.text.split("\n")[mutant.lines.start - 1].strip()
            place = f"{folder.name}/{style}.py:{mutant.lines.start} `{line}`"
            results.append(Result(True, bool(search.search(0, search.budget).found), place))
    return results


def main(which: str = "held_out", count: str = "3", seed: str = "0") -> None:
    folders = sorted((PAIRS / which).iterdir())
    folders = [f for f in folders if json.loads((f / "pair.json").read_text())["inputs"]]
    jobs = [(folder, style, int(count), int(seed)) for folder in folders for style in STYLES]
    results = []
    with ProcessPoolExecutor(2) as pool:
        for some in pool.map(trial, *zip(*jobs, strict=True)):
            results += some
            for result in (r for r in some if r.is_bug != r.is_found):
                print("Missed:" if result.is_bug else "In a right port:", result.place, flush=True)
    bugs, right = [r for r in results if r.is_bug], [r for r in results if not r.is_bug]
    found = sum(result.is_found for result in bugs)
    print(f"Findings in right ports: {sum(r.is_found for r in right)} of {len(right)}")
    print(f"Bugs found: {found} of {len(bugs)} ({found / len(bugs):.0%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
