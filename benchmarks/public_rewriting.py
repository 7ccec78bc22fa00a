"""Hold our copies of a public project against plain Octave, by the numbers that its scripts leave.

python benchmarks/public_rewriting.py PROJECT 'demo/*/*.m'
"""

import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from pyport.check.program import Program
from pyport.dialect.catalogue import GRAPHICS
from pyport.engines.calls import Call
from pyport.engines.octave.locate import octave_command
from pyport.engines.octave.messages import OctaveCall
from pyport.project.drivers import drive, recorder_for
from pyport.project.layout import Project
from pyport.syntax.m_printer import printed
from pyport.syntax.m_source import read_m
from pyport.trace.perturbation import Perturbation, Perturber

SECONDS = 20
WRAPPER = """{script};
kept_id = fopen('numbers.txt', 'w');
for kept_name = setdiff(who()', {{'ans', 'kept_id'}})
    kept_value = eval(kept_name{{1}});
    if isnumeric(kept_value)
        kept_parts = full([real(kept_value(:)); imag(kept_value(:))]);
        kept_bits = sprintf('%.17g ', size(kept_value), kept_parts);
        fprintf(kept_id, '%s %s\\n', kept_name{{1}}, hash('md5', kept_bits));
    end
end
fclose(kept_id);
"""
# Plain Octave has no screen here. What a plot would return is no number.
SILENT = """function varargout = {}(varargin)
varargout = repmat({{struct()}}, 1, nargout);
end
"""
Numbers = dict[str, str]  # a hash for each variable


def numbers_in(data: object) -> Numbers:
    return dict(map(str.split, data.decode().splitlines())) if isinstance(data, bytes) else {}


def in_plain_octave(root: Path, wrapper: Path, silence: Path) -> Numbers:
    seeds = "".join(
        f"{name}('state', 0); " for name in ("rand", "randn", "rande", "randg", "randp")
    )
    code = f"{seeds} addpath(genpath('{root}'), '{silence}'); {wrapper.stem}"
    words = ["timeout", str(SECONDS), *octave_command(), "--norc", "--eval", code]
    subprocess.run(
        words, cwd=wrapper.parent, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    file = wrapper.with_name("numbers.txt")
    numbers = numbers_in(file.read_bytes() if file.exists() else None)
    file.unlink(missing_ok=True)
    return numbers


def in_our_runs(root: Path, wrapper: Path) -> dict[str, Numbers]:
    driver = wrapper.relative_to(root).as_posix()
    settings = f'matlab = ["."]\npython = "none"\ndrivers = ["{driver}"]\ndialect = "octave"\n'
    (root / "pyport.toml").write_text(settings)
    project = Project(root, timeout=20 * SECONDS)
    program = Program.at(wrapper, project.workspace(root).path)
    call = OctaveCall.of(Call(wrapper.stem, dialect="octave"))
    steady = replace(call, perturbation=Perturbation(0, 0), steering=root.with_name("steering"))
    outcomes = {
        "rewritten": program.run([call], 20 * SECONDS)[0],
        "recorded": drive(project, wrapper, recorder_for(project)).outcome,
        "perturbed by nothing": program.run([steady], 3 * SECONDS, Perturber(project.files))[0],
    }
    answered = {how: one for how, one in outcomes.items() if one.engine}  # else it took too long
    return {how: numbers_in(one.written.get("numbers.txt")) for how, one in answered.items()}


def main(project: Path, pattern: str) -> None:
    runs, alike = Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        root, reprint = (Path(shutil.copytree(project, Path(scratch, n))).resolve() for n in "ab")
        for source in (read_m(file) for file in reprint.rglob("*.m")):
            if not source.unparsed_line:
                source.path.write_text(printed(source.tree), errors="surrogateescape")
        (silence := Path(scratch, "silence")).mkdir()
        for name in (*GRAPHICS, "pause"):
            (silence / f"{name}.m").write_text(SILENT.format(name))
        for script in sorted(root.glob(pattern)):
            wrapper = script.with_name("wrapper.m")
            twin = reprint / wrapper.relative_to(root)
            for file in (wrapper, twin):
                file.write_text(WRAPPER.format(script=script.stem))
            if not (first := in_plain_octave(root, wrapper, silence)):
                continue
            # What differs between two plain runs is a timing.
            expected = first.items() & in_plain_octave(root, wrapper, silence).items()
            found = {
                "printed": in_plain_octave(reprint, twin, silence),
                **in_our_runs(root, wrapper),
            }
            for how, numbers in found.items():
                runs[how] += 1
                alike[how] += not (other := sorted(name for name, _ in expected - numbers.items()))
                if other:
                    print(f"{script.name}, {how}: {', '.join(other)}", flush=True)
    for how, count in runs.items():
        print(f"{how}: {alike[how]} of {count} scripts leave the same bits")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
