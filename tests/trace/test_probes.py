"""Probes and runs change no result, and record what ran."""

import numpy as np
import pytest
from conftest import ROOT

from pyport.check.program import Program
from pyport.engines.calls import Call
from pyport.engines.octave.messages import OctaveCall
from pyport.trace.events import Limits
from pyport.trace.m_probes import MTracer
from pyport.trace.perturbation import Perturbation, Perturber
from pyport.values.text import encode_all

pytestmark = pytest.mark.usefixtures("live")
AWKWARD = """c = {1.5, 'a'}; c{end + 1} = [0.1 -0.2; 1/3, pi]'; s.list = [];
for k = 3:-1:1, s.list(end + 1) = k / 7; t(k).v = k ^ 0.5; if k < 2, break, end, end
[low, at] = min(s.list); g = @(varargin) deal(varargin{:}); [p, q] = g(1, 2); clear g
m = containers.Map(); m('k') = 0.5; n = 0; while n < 0.35, n = n + 0.1; end
switch numel(c), case {2, 3}, w = c{3}(end, :) \\ [1.5]'; otherwise, w = 0; end
try, error('x'); catch, r = zeros(1, 0.3 / 0.1 + 1e-16 > 0); end
"""


@pytest.mark.parametrize("name", ["awkward", "kmeans/kmeans_demo.m", "statistics/bootstrap.m"])
def test_an_instrumented_run_gives_the_same_values(files, tmp_path, name):
    files({"awkward.m": AWKWARD})
    path = tmp_path / "awkward.m" if name == "awkward" else ROOT / "tests/pairs" / name
    program = Program.at(path)
    call = OctaveCall(
        "", dialect="octave", perturbation=Perturbation(0, 0), steering=tmp_path / "steering"
    )
    tools = None, MTracer([program.source.path], Limits()), Perturber([program.source.path])
    plain, traced, steady = (program.run([call], 60, tool)[0] for tool in tools)
    assert plain.values and len(traced.trace.events) > 20
    assert encode_all(plain.values) == encode_all(traced.values) == encode_all(steady.values)


def test_a_perturbed_run_keeps_ties_symmetry_and_branches(files, tmp_path):
    files({"f.m": "a = [0.1 0.7; 0.7 0.3] / 3; n = 0; for t = 0:0.1:1, n = n + (t <= 0.5); end"})
    program, perturber = Program.at(tmp_path / "f.m"), Perturber([tmp_path.resolve() / "f.m"])
    runs = (Perturbation(units, 1e6 * 2**0.5) for units in (0, 2**20))
    calls = [OctaveCall("", perturbation=run, steering=tmp_path / "steering") for run in runs]
    steady, moved = (outcome.values for outcome in program.run(calls, 60, perturber))
    assert 0 < abs(moved["a"] / steady["a"] - 1).max() < 1e-8
    assert np.array_equal(moved["a"], moved["a"].T) and moved["n"] == steady["n"] == 6


def test_a_trace_keeps_to_its_limits(files, tmp_path):
    files({"f.m": "for k = 1:9\n x = k;\nend\nfor k = 1:3\n big = ones(99);\nend"})
    program = Program.at(tmp_path / "f.m")
    [outcome] = program.run([Call("")], 60, MTracer([program.source.path], Limits(4, 10**5)))
    kept = [(e.name, e.path, np.size(e.value)) for e in outcome.trace.events]
    assert outcome.trace.cut and kept[3:5] == [("x", (1, 4), 1), ("x", (1,), 1)]
    assert [size for name, _, size in kept if name == "big"] == [9801, 9801, 1, 9801]
