"""Time the ports beside Octave, and the commands. Each figure is the best of several."""

import subprocess
import sys
import tempfile
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pyport
from pyport.check.program import Program
from pyport.classics import cases, data, originals, places
from pyport.engines.calls import Call
from pyport.values.model import as_fields
from pyport.values.python import to_matlab


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=3))


def beside_octave(folder: Path) -> None:
    def race(title: str, port: Callable[[], object], code: str, turns: int, **inputs: Any) -> None:
        """By Octave's own clock, so that starting it and passing data do not count."""
        script = Path(tempfile.mkdtemp(dir=folder), "timed.m")
        script.write_text(f"tic; {code}; took = toc; clear -x took")
        program, call = (
            Program.at(script, [places.OUR_M]),
            Call("", as_fields(to_matlab(inputs)), dialect="octave"),
        )
        # In turns, so that a busy moment slows both.
        times = [
            (timeit.timeit(port, number=1), program.run([call], 600)[0].values["took"].item())
            for _ in range(turns)
        ]
        ours, octave = map(min, zip(*times, strict=True))
        print(f"{title}: port {ours:.2f} s, Octave {octave:.2f} s, {octave / ours:.1f}×")

    bag = partial(pyport.bagging, 42)
    race("bagging, our .m", bag, "bagging(50, 5000, 50)", 9)
    if listing := originals.present().get("bagging"):
        race("bagging, the original", bag, "source(file)", 9, file=str(listing))
    small = data.generated(176, 34)
    for name in cases.BOOSTERS:
        boost = partial(getattr(pyport, name), pyport.tree_node_w(3), small.X, small.labels, 100)
        code = f"{name}(tree_node_w(3), X, labels, 100)"
        race(
            f"{name}, 176×34, 100 rounds of 3 splits",
            boost,
            code,
            3,
            X=small.X,
            labels=small.labels,
        )


def scaling() -> None:
    before = None
    for count in (176, 1760, 17600, 176000):
        big = data.generated(count, 34)
        boost = partial(pyport.RealAdaBoost, pyport.tree_node_w(3), big.X, big.labels, 3)
        time = seconds(boost)
        tracemalloc.start()
        boost()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        growth = (
            f" ({time / before[0]:.1f}× time, {peak / before[1]:.1f}× memory)" if before else ""
        )
        print(f"{count:,} samples, 3 rounds: {time:.3f} s, {peak / 1e6:.2f} MB{growth}")
        before = time, peak


def commands(folder: Path) -> None:
    (folder / "f.m").write_text("function y = f()\ny = sqrt(1:9);\nend\n")
    (folder / "f.py").write_text("def f():\n    return [k ** 0.5 for k in range(1, 10)]\n")
    for words in ("verify --live", "verify --recorded", "check f.m f.py", "study"):
        command = [sys.executable, "-m", "pyport", *words.split()]
        run = partial(subprocess.run, command, cwd=folder, check=True, capture_output=True)
        print(f"pyport {words}: {seconds(run):.1f} s")
    print(f"The site: {sum(f.stat().st_size for f in (folder / 'site').iterdir()) / 1e6:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        beside_octave(Path(scratch))
        scaling()
        commands(Path(scratch))
