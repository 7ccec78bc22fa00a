"""Draft some functions from small inputs, and time them beside plain Octave on large ones.

python benchmarks/draft_speed.py
"""

import runpy
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import savemat

from pyport.engines.octave.locate import octave_command

# The body of `function y = f(x)`, and the size of a large x.
PROGRAMS = {
    "a scalar loop": (
        "y = 0; for k = 2:numel(x), y = y + max(x(k), x(k-1))^2; end",
        (100_000, 1),
    ),
    "growth by index": ("for k = 1:numel(x), y(k) = 2 * x(k); end", (50_000, 1)),
    "growth by rows": ("y = []; for k = 1:size(x, 1), y = [y; x(k, :) / 2]; end", (5_000, 4)),
    "a loop over columns": (
        "y = x; for k = 2:size(x, 2), y(:, k) = y(:, k - 1) + x(:, k); end",
        (1500, 1500),
    ),
    "linear subscripts": ("y = 0; for k = 1:numel(x), y = y + x(k); end", (300, 300)),
    "a matrix's masks": ("y = x; y(x > 0.5) = x(x > 0.5) .^ 2; y = sum(y(:));", (2000, 2000)),
    "sort and sums": (
        "[s, at] = sort(x); y = std(cumsum(s)) + x(at(1)) + median(x);",
        (2_000_000, 1),
    ),
    "least squares": ("y = x(:, 2:end) \\ x(:, 1);", (20_000, 100)),
    "a struct array": ("for k = 1:numel(x), s(k).v = x(k); end\ny = sum([s.v]);", (10_000, 1)),
    "text": ("y = ''; for k = 1:numel(x), y = [y, sprintf('%.2f,', x(k))]; end", (10_000, 1)),
}


def seconds_for(body: str, size: tuple[int, int], folder: Path) -> tuple[float, float]:
    random, run = np.random.default_rng(0), partial(subprocess.run, cwd=folder, check=True)
    (folder / "f.m").write_text(f"function y = f(x)\n{body}\nend\n")
    savemat(folder / "small.mat", {"x": random.random((7, min(size[1], 4)))})
    savemat(folder / "large.mat", {"x": (x := random.random(size))})
    port = [sys.executable, "-m", "pyport", "port", "f.m", "--inputs", "small.mat"]
    run(port, stdout=subprocess.DEVNULL)
    timing = (
        "load large.mat; best = Inf; for k = 1:3, tic; f(x); best = min(best, toc); end, disp(best)"
    )
    theirs = run([*octave_command(), "--norc", "--eval", timing], capture_output=True).stdout
    draft: Any = runpy.run_path(str(folder / "f.py"))["f"]
    return float(theirs), min(timeit.repeat(partial(draft, x.squeeze()), number=1, repeat=3))


def main() -> None:
    for name, (body, size) in PROGRAMS.items():
        with tempfile.TemporaryDirectory() as scratch:
            theirs, ours = seconds_for(body, size, Path(scratch))
        print(f"| {name} | {theirs * 1e3:.0f} ms | {ours * 1e3:.0f} ms | {theirs / ours:.1f}× |")


if __name__ == "__main__":
    main()
