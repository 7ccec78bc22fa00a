"""What a page infers of `for` and `if` is what Octave did."""

from pyport.check.program import Program
from pyport.engines.calls import Call
from pyport.study.heads import visits
from pyport.study.history import histories
from pyport.trace.events import Limits
from pyport.trace.m_probes import MTracer

# `told` notes its line, the loop's variable and the condition, where no probe sees them.
TOLD = """function holds = told(line, i, holds)
global seen
seen(end + 1, :) = [line, i, holds];
end
"""
PROGRAM = """global seen
n = 7;
for i = 2:2:2 * n
  if told(4, i, i == 4)
    continue
  end
  a = i;
  if told(8, i, i < 4)
    b = 1;
  elseif told(10, i, i < 10)
    if told(11, i, i == 8), c = 1; end
  else
    d = 1;
  end
  if told(15, i, i == 12)
    break
  end
  e = 1;
end
for i = n:-1:4
  if told(21, i, i == 6), f = 1; end
end
for i = 1:2
  if told(24, i, i == 1), numel(i); end
end
"""


def inferred_and_seen(folder, program, hits=100):
    (folder / "told.m").write_text(TOLD)
    (file := folder / "program.m").write_text(program)
    tracer = MTracer([file], Limits(hits))
    [outcome] = Program.at(file, []).run([Call("")], 60, tracer)
    [history] = histories(outcome.trace.events, hits)
    inferred = [
        (visit.head.line, visit.counters["i"], visit.holds)
        for visit in visits(history, 60)
        if "told" in visit.head.calls
    ]
    seen = (outcome.values | outcome.globals)["seen"]
    return inferred, [(line, i, bool(holds)) for line, i, holds in seen.tolist()]


def test_every_condition_that_leaves_a_trace(live, tmp_path):
    inferred, seen = inferred_and_seen(tmp_path, PROGRAM)
    # Line 24 assigns nothing either way, and so must get no answer.
    assert inferred == [(line, i, None if line == 24 else holds) for line, i, holds in seen]


def test_a_cut_trace_claims_nothing_false(live, tmp_path):
    inferred, seen = inferred_and_seen(tmp_path, PROGRAM, hits=1)
    answered = {visit for visit in inferred if visit[2] is not None}
    assert (8, 2, True) in answered and answered <= set(seen)
