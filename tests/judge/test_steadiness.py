"""Comments, blank lines and the load on the machine never change a verdict."""

import itertools
import json
import random
import shutil
import time
from pathlib import Path

import pytest
from conftest import ROOT

# Words that mean something to us where they are code.
REMARKS = """from time import matplotlib.pyplot, __file__ {x:,.0f} np.random.seed
'MATLAB:x' "string" KeepUnmatched catch y, end; persistent global g, mlock, 2i until do ++ --;
tic; toc now clock fprintf('%.0f') plot(x) error('no') function y = f(x) y = x ' ... é""".split(
    "\n"
)
CASES = """proof/comment_in_port proof/function_prints proof/swapped_axes proof/case_label
proof/single_std proof/hard_to_parse proof/timing_in_text verdict/timing_in_struct
verdict/whole_numbers matlab/arguments_block matlab/string_plus verdict/file_output""".split()


def with_remarks(text, sign, chance):
    lines = []
    for line in text.splitlines():
        lines += chance.sample(["", "", *(f"{sign} {remark}" for remark in REMARKS)], 2)
        lines.append(f"{line}  {sign} {chance.choice(REMARKS)}")
    return "\n".join(lines) + "\n"


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_a_verdict_is_that_of_the_code_alone(live, command, tmp_path, monkeypatch, name):
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/cases" / name, tmp_path / "case"))
    case, chance = json.loads(Path("case.json").read_text()), random.Random(name)

    # Explaining takes most of the time, and comes after the verdict.
    monkeypatch.setattr("pyport.check.files.explain", lambda *_: None)

    def verdicts():
        words = [*case["args"], "--json", "--timeout", "1e9"]
        return [command("check", case["m"], port, *words).json["verdict"] for port in case["exit"]]

    plain = verdicts()
    for file in [*Path().glob("*.m"), *Path().glob("*.py")]:
        file.write_text(with_remarks(file.read_text(), "%" if file.suffix == ".m" else "#", chance))
    # To all that times itself, each step now takes a minute.
    monkeypatch.setattr(time, "monotonic", itertools.count(time.monotonic(), 60).__next__)
    monkeypatch.setattr("pyport.engines.python.worker.LOAD_SECONDS", 1e9)
    monkeypatch.setattr("pyport.engines.octave.process.STARTUP_SECONDS", 1e9)
    assert verdicts() == plain
