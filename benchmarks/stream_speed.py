"""What MATLAB's random stream costs, beside NumPy's generator and Octave's own."""

import argparse
import shlex
import subprocess
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np

import pyport
from pyport import matlab

M_FILES = Path(pyport.__file__).parent / "dialect" / "streams"
REPEATS = 5
# A title, the calls to time at once, and the call as MATLAB spells it.
OCTAVE_CALLS = [
    ("a million normal", 1, "randn(1000)"),
    ("a million uniform", 1, "rand(1000)"),
    ("three normal", 2000, "randn(3, 1)"),
    ("one normal", 2000, "randn()"),
    ("one uniform", 2000, "rand()"),
    ("one integer", 2000, "randi(6)"),
    ("seeding again", 200, "rng(1)"),
]


def show(title: str, ours: float, peer: float) -> None:
    print(f"{title:20}{ours * 1e6:12,.1f} µs{peer * 1e6:12,.1f} µs{ours / peer:8.1f}×")


def python_seconds(call: Callable[[], object], calls: int) -> float:
    return min(timeit.repeat(call, number=calls, repeat=REPEATS)) / calls


def seed_without_drawing() -> None:
    with matlab.seeded(1, "matlab"):
        pass


def time_python() -> None:
    peer = np.random.RandomState(0)
    rows: list[tuple[str, int, Callable[[], object], Callable[[], object]]] = [
        ("a million normal", 1, lambda: matlab.randn(1000), lambda: peer.standard_normal(10**6)),
        ("a million uniform", 1, lambda: matlab.rand(1000), lambda: peer.random_sample(10**6)),
        ("three normal", 20_000, lambda: matlab.randn(3, 1), lambda: peer.standard_normal((3, 1))),
        ("one normal", 20_000, matlab.randn, peer.standard_normal),
        ("one uniform", 20_000, matlab.rand, peer.random_sample),
        ("one integer", 20_000, lambda: matlab.randi(6), lambda: peer.randint(1, 7)),
        ("seeding, no draw", 2000, seed_without_drawing, lambda: peer.seed(1)),
    ]
    print(f"{'Python':20}{'pyport':>15}{'RandomState':>15}")
    for title, calls, ours, theirs in rows:
        show(title, python_seconds(ours, calls), python_seconds(theirs, calls))


def time_octave(octave: list[str]) -> None:
    code = "disp(version); pyport__rng(0);" + "".join(
        f"best = Inf; for r = 1:{REPEATS}, tic; for k = 1:{calls}, {prefix}{call}; end;"
        f"best = min(best, toc); end; fprintf('%g\\n', best / {calls});"
        for _, calls, call in OCTAVE_CALLS
        for prefix in ("pyport__", "")
    )
    command = [*octave, "--norc", "--path", str(M_FILES), "--eval", code]
    version, *times = subprocess.run(command, capture_output=True, check=True).stdout.split()
    print(f"\n{'Octave ' + version.decode():20}{'pyport':>15}{'its own':>15}")
    for (title, _, _), ours, theirs in zip(OCTAVE_CALLS, times[::2], times[1::2], strict=True):
        show(title, float(ours), float(theirs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("octave", nargs="*", default=["octave-cli"], help="each Octave's command")
    commands = parser.parse_args().octave
    time_python()
    for command in commands:
        time_octave(shlex.split(command))


if __name__ == "__main__":
    main()
