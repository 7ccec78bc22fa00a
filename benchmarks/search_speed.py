"""Time `pyport fuzz` on a small function, beside a loop of random inputs over oct2py."""

import json
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

M = "function y = f(x, k)\ny = cumsum(x) / k;\nif x(1) > 0\n    y = -y;\nend\nend\n"
PORT = """import numpy as np

def f(x, k):
    y = np.cumsum(x) / k
    return -y if x[0] > 0 else y
"""


def ours(folder: Path, *options: str) -> None:
    words = ["fuzz", "f.m", "f.py", "--inputs", "in.npz", "--special", "none", "--json", *options]
    started = time.perf_counter()
    ran = subprocess.run(
        [sys.executable, "-m", "pyport", *words], cwd=folder, check=True, capture_output=True
    )
    seconds, count = time.perf_counter() - started, json.loads(ran.stdout)["inputs"]
    rate = f"{count / seconds:,.0f} a second, start included"
    print(f"{' '.join(['fuzz', *options])}: {count:,} inputs in {seconds:.1f} s; {rate}")


def by_hand(folder: Path, count: int = 500) -> None:
    from oct2py import octave

    octave.addpath(str(folder))
    f = runpy.run_path(str(folder / "f.py"))["f"]
    chance, started = np.random.default_rng(0), time.perf_counter()
    for _ in range(count):
        x, k = chance.normal(size=8), chance.normal()
        np.testing.assert_allclose(octave.feval("f", x, k).ravel(), f(x, k))
    print(f"by hand with oct2py: {count / (time.perf_counter() - started):,.0f} a second, warm")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "f.m").write_text(M)
        (folder / "f.py").write_text(PORT)
        np.savez(folder / "in.npz", x=np.linspace(-1.3, 2.1, 8), k=2.5)
        ours(folder)
        ours(folder, "--count", "20000", "--jobs", "1")
        ours(folder, "--count", "20000", "--jobs", "2")
        by_hand(folder)
