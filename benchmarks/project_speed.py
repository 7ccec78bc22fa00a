"""Time `pyport regen` beside the plain driver, and `pyport verify` beside a loop over oct2py."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from pyport.engines.octave.locate import octave_command
from pyport.project.layout import Project
from pyport.project.replay import Replayer

SETTINGS = 'matlab = ["."]\npython = "ports"\ndrivers = ["demo.m"]\n'
# The body of f(x), its x, and how many calls take Octave about five seconds.
WORK = {
    "one line on a number": ("y = 2 * x + 1;", "k / 7", 800_000),
    "a few lines on 100 numbers": (
        "c = x - mean(x);\nif any(c > 9), c = c / 2; end\ny = cumsum(c .^ 2) / std(x);",
        "sin(k * (1:100))",
        20_000,
    ),
    "a solve of 200 equations": ("y = (x * x' + eye(200)) \\ x;", "sin(k * (1:200))'", 4_000),
}


def seconds(words: list[str], folder: Path) -> float:
    started = time.perf_counter()
    subprocess.run(words, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def pyport(folder: Path, *words: str) -> float:
    return seconds([sys.executable, "-m", "pyport", *words], folder)


def kilobytes(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*.json")) // 1000


def recording(title: str, body: str, given: str, count: int) -> None:
    for calls in (count // 10, count):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            (folder / "pyport.toml").write_text(SETTINGS)
            (folder / "f.m").write_text(f"function y = f(x)\n{body}\nend\n")
            (folder / "demo.m").write_text(f"for k = 1:{calls}\n    y = f({given});\nend\n")
            plain = seconds([*octave_command(), "--norc", "demo.m"], folder)
            ours, disk = pyport(folder, "regen"), kilobytes(folder / "fixtures")
        times = f"plain {plain:.1f} s, regen {ours:.1f} s, {ours / plain:.1f}×"
        print(f"{title}, {calls:,} calls: {times}; {disk} kB")


def write_small_project(folder: Path, functions: int, calls: int = 10) -> None:
    (folder / "pyport.toml").write_text(SETTINGS)
    ports, demo = "", ""
    for n in range(functions):
        (folder / f"f{n}.m").write_text(f"function y = f{n}(x)\ny = x * {n} + 0.5;\nend\n")
        ports += f"def f{n}(x):\n    y = x * {n} + 0.5\n    return y\n"
        demo += f"for k = 1:{calls}, f{n}((k:k + mod(k, 10)) / 4); end\n"
    (folder / "ports.py").write_text(ports)
    (folder / "demo.m").write_text(demo)


def replaying(folder: Path, functions: int, calls: int) -> None:
    from oct2py import octave

    write_small_project(folder, functions, calls)
    times = pyport(folder, "regen"), pyport(folder, "regen")
    print(f"regen of {functions} functions: {times[0]:.1f} s, and again unchanged {times[1]:.1f} s")
    whole = pyport(folder, "verify", "--recorded")
    with Replayer(project := Project(folder), has_octave=False) as replayer:
        replayer.row(project.functions["f0"])  # its process has now started
        started = time.perf_counter()
        calls = sum(len(row.replayed) for row in replayer.summary().rows)
        rate = calls / (time.perf_counter() - started)
    octave.addpath(str(folder))
    started, x = time.perf_counter(), np.arange(1, 6) / 4
    for n in range(functions):
        np.testing.assert_allclose(octave.feval(f"f{n}", x).ravel(), x * n + 0.5)
    by_hand = functions / (time.perf_counter() - started)
    print(f"verify of {calls:,} calls: {whole:.1f} s, start included; {rate:,.0f} calls a second")
    print(f"by hand with oct2py: {by_hand:,.0f} calls a second")


if __name__ == "__main__":
    for size in (200, 10), (20, 1000):
        with tempfile.TemporaryDirectory() as scratch:
            replaying(Path(scratch), *size)
    for title, work in WORK.items():
        recording(title, *work)
