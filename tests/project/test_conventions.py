"""Ports as people write them. Each setting is needed, and none lets a wrong port pass."""

import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SETTINGS

FUNCTIONS = {
    "swap": "function [s, d] = swap(a, b, verbose)\ns = a + 2 * b; d = a - b;\nend",
    "named": "function [top, low] = named(alpha, x)\ntop = alpha * x; low = x - alpha;\nend",
    "turn": "function y = turn(x, varargin)\ny = x * (1 + any(strcmpi(varargin, 'deg')));\nend",
    "scale": "function y = scale(x, k)\nif nargin < 2, k = 3; end\ny = k * x;\nend",
    "stack": "function [R, P] = stack(T, Q)\nR = T(1:2, :, :); P = 2 * Q;\nend",
    "moved": "function p = moved(p, by)\np = Pose(p.xy + by);\nend",
    "tuned": "function o = tuned(o)\no.maxGain = o.maxGain * o.inner.stepCount;\nend",
    "camel": "function r = camel(o)\nr.twiceGain = 2 * o.maxGain;\nend",
    "counted": "function s = counted(word)\ns.(word) = 1;\nend",
    "squares": "function [t, r] = squares(t)\nt.y = t.x .^ 2; r = struct('n', {1, 2});\nend",
    "stats": "function s = stats(x)\ns = struct('top', max(x), 'low', min(x));\nend",
}
POSE = (
    "classdef Pose\nproperties\nxy\nend\nmethods\nfunction p = Pose(xy), p.xy = xy; end\nend\nend"
)
DEMO = """[s, d] = swap(1, 5, 0); [t, l] = named(2, 7); turn(1); turn(1, 'DEG'); scale(2); scale(2, 5);
[R, P] = stack(reshape(1:24, 3, 2, 4), [1 2 3; 4 5 6]); stack(ones(3, 2), eye(2));
moved(Pose([1 2]), 3); tuned(struct('maxGain', 1.5, 'inner', struct('stepCount', 2)));
camel(struct('maxGain', 1.5)); counted('The'); [t, r] = squares(struct('x', [1; 2])); stats(1:3);
"""
PORTS = """from __future__ import annotations
from dataclasses import dataclass, replace
import pandas as pd

def swap(second, first): return first - second, "spare", first + 2 * second
def named(value, gain): return {"low": value - gain, "highest": gain * value}
def turn(x, *, unit="rad"): return x * (2 if unit == "deg" else 1)
def scale(x, k): return k * x
def stack(T, Q): return T[:, :2, :], 2 * Q[:, [0, 1]]

class Point(tuple): ...
def to_point(properties): return Point(properties["xy"])
def from_point(point): return {"xy": list(point)}
def moved(p, by): return Point(x + by for x in p)

@dataclass(frozen=True)
class Inner:
    step_count: int
@dataclass
class Options:
    max_gain: float
    inner: Inner | None = None
def tuned(o: Options): return replace(o, max_gain=sum(o.max_gain for _ in range(o.inner.step_count)))
def camel(o): return {"twice_gain": 2 * o["max_gain"]}
def counted(word): return {word: 1}
def squares(t: pd.DataFrame): return t.assign(y=t.x**2), pd.DataFrame({"n": [1, 2]})
def stats(x): return pd.Series({"low": x.min(), "top": x.max()})
"""
CONVENTIONS = """
[functions.swap]
argument_order = ["b", "a"]
output_order = ["d", "~", "s"]
[functions.named]
renamed = { alpha = "gain", top = "highest" }
[functions.turn]
option_words.deg = { unit = "deg" }
[functions.scale]
python_defaults = { k = 3 }
[functions.stack]
stack_axis = 0
transposed = ["Q", "P"]
[functions.Pose]
skip = "a tuple"
[classes.Pose]
python = "ports:Point"
to_python = "ports:to_point"
from_python = "ports:from_point"
"""
MISTAKES = {
    "swap": ("first - second,", "second - first,"),
    "named": ("gain * value", "gain + value"),
    "turn": ("2 if unit", "3 if unit"),
    "scale": ("k * x", "3 * x"),
    "stack": ("T[:, :2, :]", "T[:, 1:, :]"),
    "moved": ("x + by", "x - by"),
    "tuned": ("range(o.inner.step_count)", "range(1)"),
    "camel": ("twice_gain", "twice_gains"),
    "counted": ("{word: 1}", "{word.lower(): 1}"),  # such a field is data
    "squares": ("t.x**2", "t.x*2"),
    "stats": ("x.min()", "x.max()"),
}


def test_conventions(project, rows, files, command):
    project(DEMO, FUNCTIONS | {"Pose": POSE}, PORTS, CONVENTIONS)
    found = rows("--recorded")
    assert {name: found[name]["verdict"] for name in FUNCTIONS} == dict.fromkeys(
        FUNCTIONS, "identical"
    )

    wrong = PORTS
    for right, mistake in MISTAKES.values():
        wrong = wrong.replace(right, mistake)
    files({"ports.py": wrong})
    found = rows("--recorded")
    assert {name: found[name]["verdict"] for name in FUNCTIONS} == dict.fromkeys(
        FUNCTIONS, "different"
    )

    misspelt = '[functions.swap]\noutput_order = ["dd"]'
    files({"ports.py": PORTS, "pyport.toml": SETTINGS + misspelt})
    out = command("verify", "--recorded", "swap", "named").out
    assert "`output_order` names dd, which is no output of the .m. Did you mean `d`?" in out
    assert "went by position, to other names: alpha as value, x as gain" in out


HALVES = {
    "halves": "function y = halves(x)\ny = round(x);\nend",
    "later": "function y = later(x, mode)\n% LATER  Not ported yet.\ny = std(x) + halves(0);\nend",
}
HALVES_DEMO = "halves([0.5 1.5 2.5]); halves(3); later([1 2 4], 'a'); later([1; NaN]);"
TO_EVEN = "import numpy as np\ndef halves(x):\n    return np.round(x)\n"


@pytest.mark.slow
def test_known_differences_and_a_partial_port(project, command, files, rows):
    known = '[functions.halves]\nknown = "halves go to even"\n'
    project(HALVES_DEMO, HALVES, TO_EVEN)
    assert command("verify", "--recorded", "--paired").code == 1
    files({"pyport.toml": SETTINGS + known})
    assert "Noted today's differences of halves" in command("verify", "--recorded", "--paired").out
    assert rows("--recorded", "--paired", code=0)["halves"]["verdict"] == "known"
    assert command("verify", "--recorded", "--json").json["verdict"] == "unported"
    words = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "--pyport-paired"]
    assert "2 xfailed" in subprocess.run(words, capture_output=True, text=True, check=True).stdout

    command("regen", "--all")
    files({"ports.py": TO_EVEN.replace("round(x)", "round(x) + (x == 2.5) / 1000")})
    ran = command("verify", "--recorded", "halves")
    assert (ran.code, "case demo-1 differs in another way" in ran.out) == (1, True)
    files({"pyport.toml": SETTINGS + known.replace("even", "even, nearly")})
    assert command("verify", "--recorded", "halves").code == 0
    Path("fixtures/halves/known.json").write_text("{")
    assert "is damaged" in rows("--recorded", "halves", code=2)["halves"]["reason"]
    files({"ports.py": TO_EVEN.replace("round(x)", "floor(x + 0.5)")})
    ran = command("verify", "--recorded", "halves")
    assert (ran.code, "agrees now. Remove `known`" in ran.out) == (1, True)

    shown = command("show", "later", "--json").json
    assert shown["source"] == HALVES["later"] and shown["verdict"] == "unported"
    assert shown["arguments"] == {
        "x": ["double row, 1×3, whole, 1 to 4", "double column, 2×1, whole, 1, with NaN or Inf"],
        "mode": ["'a'", "or left out"],
    }
    assert list(shown["traps"]) == ["std"] and list(shown["callees"]) == ["halves"]
    assert "expected_y = " in shown["example"] and "ddof=1" in command("show", "later").out
