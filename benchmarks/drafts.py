"""Draft recorded projects, and measure the drafts beside mh-python's and beside Octave.

python benchmarks/drafts.py PEER_PYTHON FOLDER...

Each folder has a pyport.toml, its records and no ports. PEER_PYTHON has mh-python and mat2py, which
needs NumPy 1. The peer is given only one call of each function of plain numbers, and a tolerance.
"""

import ast
import io
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import savemat

from pyport.engines.octave.locate import octave_command
from pyport.project.layout import Project
from pyport.project.pacing import QUIET
from pyport.project.replay import Replayer
from pyport.project.rows import AGREEING, Row
from pyport.syntax.edits import quoted
from pyport.syntax.m_source import read_m
from pyport.values.model import is_numeric

PEER = """
import glob, importlib, sys
import numpy as np
from mat2py.core import M
functions, modules = {}, []
for name in (file[:-3] for file in glob.glob("*.py")):
    try:
        modules.append(module := importlib.import_module(name))
        functions[name] = getattr(module, name)
    except BaseException:
        pass
for module in modules:
    vars(module).update(functions)
for file in sorted(glob.glob("*.npz")):
    try:
        saved = np.load(file)
        inputs, outputs = ([saved[k] for k in saved if k[0] == letter] for letter in "ao")
        got = functions[file[:-4]](*(M[x] if x.size != 1 else x.item() for x in inputs))
        pairs = zip(got if isinstance(got, tuple) else [got], outputs)
        agrees = all(np.allclose(np.ravel(a, "F"), b.ravel("F"), equal_nan=True) for a, b in pairs)
        print("right" if agrees else "wrong", file=sys.stderr)
    except BaseException:
        pass
"""


def pyport(folder: Path, *words: str) -> Any:
    command = [sys.executable, "-m", "pyport", *words, "--json"]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout)


def has_plain_call(row: Row) -> bool:
    record = row.records[0].record
    values = [*record.call.inputs.values(), *record.outcome.values.values()]
    is_public = row.function.is_main and row.name.isidentifier()
    return is_public and bool(record.outcome.values) and all(map(is_numeric, values))


def right_for_peer(python: str, project: Project, rows: list[Row], folder: Path) -> int:
    for file in project.files:
        shutil.copy(file, folder)
    for row in rows:
        record = row.records[0].record
        arrays: dict[str, Any] = {f"a{n}": v for n, v in enumerate(record.call.inputs.values())}
        arrays |= {f"o{n}": value for n, value in enumerate(record.outcome.values.values())}
        np.savez(folder / f"{row.name}.npz", **arrays)
    run = partial(subprocess.run, cwd=folder, capture_output=True, text=True, check=False)
    for file in folder.glob("*.m"):
        run([str(Path(python).with_name("mh_python")), "--python-alongside", file.name])
    return run([python, "-c", PEER], timeout=120).stderr.splitlines().count("right")


def speed_ratios(project: Project, rows: list[Row], folder: Path) -> list[float]:
    """Plain Octave's time for each function's first call over its draft's, each the best of 5."""
    lines = [f"addpath({quoted(str(own))});" for own in project.workspace(project.root).path]
    for row in rows:
        call = row.records[0].record.call
        arrays = {f"a{n}": value for n, value in enumerate(call.inputs.values())}
        savemat(folder / f"{row.name}.mat", {"given": arrays | {"count": len(arrays)}})
        given = ", ".join(f"given.a{n}" for n in range(len(call.inputs)))
        outputs = ", ".join(f"o{n}" for n in range(len(call.outputs or ())))
        timed = f"t = tic; [{outputs}] = {row.name}({given}); best = min(best, toc(t));"
        lines.append(f"best = Inf; load {row.name}.mat; try, for k = 1:5, {timed} end, end")
        lines.append("fprintf(stderr, 'seconds %g\\n', best);")
    (folder / "timing.m").write_text("\n".join(lines))
    command = [*octave_command(), "--norc", "timing.m"]
    printed = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False
    ).stderr
    theirs = [float(line[8:]) for line in printed.splitlines() if line.startswith("seconds ")]
    sys.path.insert(0, str(project.root))
    ratios = []
    for row, seconds in zip(rows, theirs, strict=True):
        module, name = row.port.split(":")
        port, given_ = getattr(import_module(module), name), row.replayed[0].attempt.call
        keywords = (
            {"nargout": len(given_.outputs or ())}
            if "nargout" in (port.__kwdefaults__ or ())
            else {}
        )
        ours = min(
            timeit.repeat(partial(port, *given_.inputs.values(), **keywords), number=1, repeat=5)
        )
        ratios += [seconds / ours] if np.isfinite(seconds) else []
    return ratios


def statements_of(project: Project, rows: list[Row]) -> Counter[str]:
    """Simple statements, and the headings of compound ones."""
    counts: Counter[str] = Counter()
    for module, file in {(row.port.partition(":")[0], row.function.file) for row in rows}:
        tree = ast.parse((project.root / f"{module.replace('.', '/')}.py").read_text())
        for node in (node for node in ast.walk(tree) if isinstance(node, ast.stmt)):
            is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if not (
                is_docstring or isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef)
            ):
                counts["statements"] += 1
                counts["with a helper"] += "ml." in ast.unparse(node).partition("\n")[0]
        counts["statements of the .m"] += len(read_m(file).statements)
    return counts


def measured(python: str, source: Path, scratch: Path) -> tuple[Counter[str], list[float]]:
    folder = Path(shutil.copytree(source, scratch / source.name))
    project, started = Project(folder), time.perf_counter()
    pyport(folder, "port")
    counts = Counter({"seconds": round(time.perf_counter() - started)})
    with Replayer(project := Project(folder), has_octave=True) as replayer:
        rows = [row for row in replayer.judge([], QUIET) if row.records]
    agreeing = [row for row in rows if row.verdict in AGREEING]
    print(*(f"{row.name}: {row.verdict}" for row in rows if row not in agreeing), sep="\n")
    plain = list(filter(has_plain_call, rows))
    counts |= Counter(recorded=len(rows), agree=len(agreeing), plain=len(plain))
    counts["plain, and agree"] = sum(row.verdict in AGREEING for row in plain)
    counts["plain, and right for the peer"] = right_for_peer(python, project, plain, scratch)
    with chdir(folder), redirect_stdout(io.StringIO()):  # its data files are there
        ratios = speed_ratios(project, [row for row in plain if row.verdict in AGREEING], scratch)
    names = [row.name for row in agreeing]
    searched = pyport(folder, "fuzz", *names, "--count", "100", "--seed", "9").get("rows", [])
    counts["searched afresh"] = len(searched)
    counts["with a finding"] = sum(row["verdict"] == "different" for row in searched)
    return counts + statements_of(project, agreeing), ratios


def main(python: str, *folders: str) -> None:
    total: Counter[str] = Counter()
    ratios: list[float] = []
    for folder in folders:
        # A process for each, since two projects may give their packages one name.
        with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1) as process:
            places = Path(folder).resolve(), Path(scratch).resolve()
            counts, own = process.submit(measured, python, *places).result()
        total, ratios = total + counts, ratios + own
        print(
            f"== {Path(folder).name}: {dict(counts)}; speeds {np.round(sorted(own), 1).tolist()}",
            flush=True,
        )
    print(f"== In all: {dict(total)}")
    median, least = statistics.median(ratios), min(ratios)
    print(f"== Octave's time over the draft's: median {median:.1f}, least {least:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
