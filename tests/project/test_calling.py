"""How a recorded call reaches its port, and what of its outcome counts."""

import re
from pathlib import Path

import pytest

from pyport.engines.octave.engine import stop_octave

STATS = "function [m, s] = f(x)\nm = sum(x);\ns = max(x);\nend\n"
LAZY = "function [m, s] = f(x)\nm = sum(x);\ns = [];\nif nargout > 1, s = max(x); end\nend\n"


@pytest.fixture
def verdicts(project, rows, files):
    """Record a demo of f, and give the verdict on each body for its port."""

    def judge(demo, m, *bodies, heading="def f(x):"):
        project(demo, {"f": m})
        for body in bodies:
            files({"ports.py": f"{heading}\n    {body}\n"})
            yield rows("--recorded")["f"]["verdict"]

    return lambda *given, **options: list(judge(*given, **options))


@pytest.mark.parametrize(
    "m", [LAZY, "function varargout = f(x)\nvarargout = {sum(x) + nargout};\n"]
)
def test_a_call_as_a_statement_gives_ans(verdicts, command, files, m):
    bodies = "return 'garbage'", "pass", "return x.sum()"
    assert verdicts("f([1 2 6])", m, *bodies) == ["different", "different", "identical"]
    assert command("fuzz", "--count", 50, "--special", "none").code == 0


def test_an_output_that_nobody_asked_for_counts_if_the_port_gives_it(verdicts):
    wrong = ["return x.sum(), -9.0", "return {'m': x.sum(), 's': -9.0}"]
    right = ["return x.sum(), x.max()", "return {'m': x.sum(), 's': x.max()}", "return x.sum()"]
    found = verdicts("m = f([1 2 6]);", STATS, *wrong, *right)
    assert found == ["different"] * 2 + ["identical"] * 3


def test_an_output_that_the_m_left_unfinished_is_asked_for(verdicts, command):
    bodies = "return x.sum(), x.max()", "return x.sum(), 0.0", "return x.sum()"
    assert verdicts("m = f([1 2 6]);", LAZY, *bodies) == ["identical", "different", "identical"]
    assert "not compared: s" in command("verify").out


@pytest.mark.parametrize(
    "body, verdict",
    [
        ("assignin('base', 'r', x);", "error"),
        ("assert(x > 0); mkdir('made');", "error"),
        ("y = 2 * x;", "error"),
        ("assert(x > 0);", "identical"),
    ],
)
def test_an_empty_port_stands_only_for_a_check(verdicts, body, verdict):
    assert verdicts("f(3);", f"function f(x)\n{body}\nend\n", "pass") == [verdict]


def test_a_slip_does_not_stand_for_an_error_of_the_m(verdicts):
    m = "function y = f(x)\nerror('negative');\nend\n"
    bodies = "return misspelt", "raise NotImplementedError", "raise ValueError('negative')"
    assert verdicts("try, f(-1); end", m, *bodies) == ["different", "different", "identical"]


def test_names_are_not_used_if_they_would_leave_a_parameter_out(verdicts):
    m, heading = "function y = f(t)\ny = t + 1;\nend\n", "def f(theta, t=None):"
    assert verdicts("f(2);", m, "return theta + 1", heading=heading) == ["identical"]


@pytest.mark.parametrize(
    "heading, body",
    [
        ("def f(x, bias=0, gain=2):", "return x * gain + bias"),
        ("def f(x, **options):", "return x * options['Gain']"),
        ("def f(x, *varargin):", "return x * varargin[1]"),
    ],
)
def test_name_value_pairs_in_varargin(verdicts, heading, body):
    m = "function y = f(x, varargin)\ny = x * varargin{2};\nend\n"
    assert verdicts("f(5, 'Gain', 3);", m, body, heading=heading) == ["identical"]


def test_what_a_package_exports_under_the_name_is_not_passed_over(project, rows):
    package = {"ports/__init__.py": "from .fast import triple as f", "ports/fast.py": "def triple(x): return 3 * x"}  # fmt: skip
    project("f(2);", {"f": "function y = f(x)\ny = 2 * x;\nend\n"}, more=package)
    Path("ports.py").unlink()
    assert rows()["f"]["verdict"] == "different"
    Path("ports/old.py").write_text("def f(x): return 2 * x")
    assert rows()["f"]["port"] == "ports.fast:triple"
    Path("ports/new.py").write_text("from .old import *\ndef f(x): return x + x")
    Path("ports/__init__.py").write_text("from .old import f\nfrom ports.new import *")
    assert rows(code=0)["f"]["port"] == "ports.new:f"
    Path("ports/__init__.py").write_text("")
    assert "ambiguous" in rows(code=2)["f"]["reason"]


VEC = """classdef Vec
properties
    x
end
properties (Dependent)
    half
end
methods
    function v = Vec(x)
        v.x = x;
    end
    function h = get.half(v)
        h = v.x / 2;
    end
    function v = plus(a, b)
        v = Vec(a.x + b.x);
    end
end
methods (Static)
    function y = twice(x)
        y = 2 * x;
    end
end
end
"""
VEC_PORT = """class Vec:
    def __init__(self, x): self._x = x
    x = property(lambda self: self._x, lambda self, x: setattr(self, "_x", x))
    half = property(lambda self: self.x / 2)
    opposite = property(lambda self: Vec(-self.x))
    def __add__(self, other): return Vec(self.x + other.x)
    @staticmethod
    def twice(x): return 2 * x
"""


@pytest.mark.slow
def test_a_class_with_properties_operators_and_static_methods(project, rows, command, files):
    project("v = Vec(1) + Vec(2);\ny = Vec.twice(2);", {"Vec": VEC}, VEC_PORT)
    assert set(rows(code=0)) == {"Vec", "Vec.plus", "Vec.twice"}
    ran = command("fuzz", "Vec.plus", "Vec.twice", "--count", 50)
    assert ran.code == 0 and "cannot make its object again" not in ran.out
    assert re.search(r"^Vec\.plus +\d+ ", ran.out, re.MULTILINE), ran.out
    files({"ports.py": VEC_PORT.replace("self.x / 2", "self.x / 3")})
    assert rows("--recorded", code=1)["Vec"]["verdict"] == "different"


@pytest.mark.slow
@pytest.mark.parametrize("narrowing", ["special = []", "[functions.f.arguments]\nx.finite = true"])
def test_a_finding_goes_once_the_settings_rule_it_out(project, command, narrowing):
    port = "import math\ndef f(x):\n    return 1.0 if math.floor(x) <= x else 0.0\n"
    project("f(0.5);", {"f": "function y = f(x)\ny = 1;\nend\n"}, port)
    steps = "fuzz --count 60 --special nan,inf", "regen", "verify"
    codes = [command(*words.split()).code for words in steps]
    assert codes == [1, 0, 1]
    settings = Path("pyport.toml")
    settings.write_text(settings.read_text() + narrowing)
    assert [command(verb).code for verb in ("regen", "verify")] == [0, 0]


def test_right_variables_returned_wrongly_are_blamed_on_the_return(project, rows):
    port = "def f(x):\n    m = x.sum(axis=0)\n    s = x.max()\n    return m + s\n"
    project("[m, s] = f([1 2 6]);", {"f": STATS}, port)
    found = rows(code=1)["f"]["first_difference"]
    assert (found["py_line"], found["causes"]) == (4, [])


def test_an_error_is_not_laid_to_a_caller_that_never_ran(project, rows):
    port = (
        "def f(c, a):\n    y = c.no_such\n    return y\ndef g():\n    z = f(1, 2)\n    return z\n"
    )
    project("f(1.5, 2.5);", {"f": "function y = f(b, c)\ny = b + c;\nend\n"}, port)
    assert rows(code=1)["f"]["first_difference"]["py_line"] == 2


def test_a_port_that_takes_other_arguments_has_its_own_fault(project, rows):
    inner, outer = "function y = g(x)\ny = x;\nend\n", "function y = f(x)\ny = g(x);\nend\n"
    project("f(1);", {"f": outer, "g": inner}, "def g(): ...\ndef f(): return g()\n")
    assert [(r["verdict"], r["blamed_on"]) for r in rows(code=2).values()] == [("error", None)] * 2


@pytest.mark.slow
def test_an_object_whose_constructor_needs_our_dialect_is_traced(project, rows):
    box = "classdef Box\nproperties\nside\nend\nmethods\nfunction b = Box()\nb.side = round(1.26, 1);\nend\nend\nend\n"
    area = "function y = f(b)\ny = b.side ^ 2;\nend\n"
    project(
        "f(Box());", {"Box": box, "f": area}, "def f(b):\n    y = b['side'] ** 3\n    return y\n"
    )
    stop_octave()
    assert rows("f", code=1)["f"]["first_difference"]["m_line"] == 2


def test_a_getter_that_computes_does_not_upset_the_measuring_of_rounding(project, rows):
    gap = "function v = f(x)\nt = x + 1e9;\nv = Vec(t - 1e9);\nend\n"
    vec = VEC.replace("Vec(x)", "Vec(x)\nif ~nargin, x = 0; end")
    project("f(0.1);", {"Vec": vec, "f": gap}, VEC_PORT + "def f(x): return Vec(x)\n")
    assert rows("f", "--recorded")["f"]["verdict"] == "close"


@pytest.mark.parametrize(
    "parameter, default, verdict",
    [("gain=None", 2, "identical"), ("*, gain=None", 2, "identical"), ("gain=None", 3, "different"), ("gain", 2, "different")],
)  # fmt: skip
def test_none_may_stand_for_an_empty_argument_where_it_is_the_default(
    project, rows, parameter, default, verdict
):
    m = "function y = f(x, gain)\nif isempty(gain), gain = 2; end\ny = gain * x;\nend\n"
    port = f"def f(x, {parameter}):\n    return x * ({default} if gain is None else gain)\n"
    project("f(1.5, []); f(1.5, 0.5);", {"f": m}, port)
    assert rows("--recorded")["f"]["verdict"] == verdict


def test_a_struct_may_be_taken_by_its_attributes(project, rows):
    m = "function y = f(p)\ny = p.gain * p.inner.x;\nend\n"
    project(
        "f(struct('gain', 1.5, 'inner', struct('x', 3)));",
        {"f": m},
        "def f(p): return p.gain * p.inner.x\n",
    )
    assert rows("--recorded")["f"]["verdict"] == "identical"


@pytest.mark.parametrize("shape, verdict", [("-1", "identical"), ("3, 1", "different")])
def test_a_vector_along_the_third_dimension_may_be_1d(project, rows, shape, verdict):
    m = "function y = f(x)\ny = reshape(x, 1, 1, 3);\nend\n"
    project("f([1 2 4]);", {"f": m}, f"def f(x): return x.reshape({shape})\n")
    assert rows("--recorded")["f"]["verdict"] == verdict


def test_varargout_may_give_nothing(project, rows):
    m = "function varargout = f(varargin)\nvarargout = varargin;\nend\n"
    project("f(); y = f(2);", {"f": m}, "def f(*given): return given[0] if given else None\n")
    assert rows("--recorded")["f"]["verdict"] == "identical"


@pytest.mark.slow
@pytest.mark.parametrize("sides, verdict", [(4, "identical"), (5, "different")])
def test_a_constant_a_private_property_and_a_number_on_the_left(project, rows, sides, verdict):
    m = """classdef Tile
properties (Constant)
sides = 4;
end
properties (Access = private)
width
end
methods
function t = Tile(width)
t.width = width;
end
function t = mtimes(a, b)
if isnumeric(a), t = Tile(a * b.width); else, t = Tile(a.width * b); end
end
end
end
"""
    port = f"class Tile:\n    sides = {sides}\n    def __init__(self, width): self._width = width\n"
    port += "    def __mul__(self, k): return Tile(self._width * k)\n    __rmul__ = __mul__\n"
    project("t = 2 * (Tile(1.5) * 3);", {"Tile": m}, port)
    assert {row["verdict"] for row in rows("--recorded").values()} == {verdict}


def test_stumbling_over_a_float_does_not_stand_for_an_error_of_the_m(verdicts):
    m = "function y = f(x)\nif x > 10, error('too long'); end\ny = ones(1, x);\nend\n"
    bodies = "return [1] * x", "assert x <= 10; return [1] * x"
    assert verdicts("try, f(20); catch, end", m, *bodies) == ["different", "identical"]


@pytest.mark.parametrize("heading", ["def f(x, p):", "def f(x, p: list[int]):"])
def test_whole_numbers_may_be_taken_as_integers(verdicts, heading):
    m, bodies = "function y = f(x, p)\ny = x(p);\nend\n", ("return x[p - 1]", "return x[p - 2]")
    found = verdicts("f([0.5 1.5 2.5], [3 1]);", m, *bodies, heading=heading)
    assert found == ["identical", "different"]


def test_a_global_that_is_a_vector_in_one_call_is_one_in_all(verdicts):
    m = "function y = f(x)\nglobal K\ny = x * K(1);\nend\n"
    demo = "global K\nK = [2.5 3]; f(1); K = 4.5; f(2);"
    assert verdicts(demo, m, "return x * K[0]", "return x * K[-1]") == ["identical", "different"]


@pytest.mark.parametrize(
    "port",
    ["f = lambda x: 2 * x", "import functools, operator\nf = functools.partial(operator.mul, 2)"],
)
def test_a_port_need_not_be_a_def(project, rows, port):
    project("f(3);", {"f": "function y = f(x)\ny = 2 * x;\nend\n"}, port)
    assert rows()["f"]["verdict"] == "identical"


BOX = {
    "@box/box": "function b = box(v)\nb = class(struct('v', v), 'box');\nend\n",
    "@box/total": "function t = total(b)\nt = sum(b.v);\nend\n",
}
BOX_PORT = """class box:
    __slots__ = ("v",)
    def __init__(self, v): self.v = v
    @property
    def total(self): return self.v.sum()
"""


def test_a_class_with_slots_and_a_property_for_a_method(project, rows):
    project("total(box([1 2 3]));", BOX, BOX_PORT)
    assert [row["verdict"] for row in rows().values()] == ["identical", "identical"]


def test_an_object_that_cannot_be_copied_says_why(project, rows):
    copying = "    def __deepcopy__(self, memo): return self.count\n"
    project("total(box([1 2 3]));", BOX, BOX_PORT + copying)
    assert "line 6: AttributeError" in rows(code=2)["box.total"]["reason"]


@pytest.mark.parametrize(
    "demo, m, right, wrong",
    [
        ("f([3 5 8], 2);", "y = fix(x / d);", "return np.fix(x / d)", "y = x.copy(); y[:] = x / d; return y"),
        ("f(2.5, 3);", "y = [d floor(x)];", "return [d, np.floor(x)]", "y = np.full(2, d); y[1] = x; return y"),
        ("f([3 5 8], 2);", "y = x; y(1) = 0;", "return np.r_[0, x[1:]]", "y = np.asarray(x, float); y[0] = 0; return y"),
        ("f(3, 2);", "y = ones(1, d) * fix(x / 2);", "return np.full(d, x // 2)", "y = np.full(d, x); y[:] = x / 2; return y"),
    ],
)  # fmt: skip
def test_integers_do_not_rescue_a_wrong_answer(verdicts, demo, m, right, wrong):
    m, heading = f"function y = f(x, d)\n{m}\nend\n", "import numpy as np\ndef f(x, d):"
    assert verdicts(demo, m, right, wrong, heading=heading) == ["identical", "different"]


def test_the_table_says_how_a_passing_port_took_its_inputs(project, command, rows):
    project("f(2);", {"f": "function y = f(n)\ny = ones(1, n);\nend\n"}, "def f(n): return [1] * n")
    assert "given int for n" in command("verify").out
    assert rows()["f"]["readings"] == ["int for n"]


@pytest.mark.parametrize(
    "check",
    ["mustBePositive(x);", "p = inputParser; p.addRequired('x', @(v) v > 0); p.parse(x);"],
)
def test_a_validators_error_is_an_answer(verdicts, check):
    m, demo = f"function y = f(x)\n{check}\ny = x;\nend\n", "f(1.5); try, f(-1.5); catch, end"
    assert verdicts(demo, m, "assert x > 0; return x", "return x") == ["identical", "different"]


@pytest.mark.parametrize(
    "body, verdict",
    [
        ("import numpy as np; np.sqrtt(x)", "different"),
        ("x.no_such()", "different"),
        ("raise ValueError('negative: ' + x)", "different"),
        ("raise TypeError('negative')", "identical"),
        ("import math; math.sqrt(x)", "identical"),
    ],
)
def test_an_accident_does_not_stand_for_an_error_of_the_m(verdicts, body, verdict):
    m = "function y = f(x)\nif x < 0, error('negative'); end\ny = x;\nend\n"
    assert verdicts("try, f(-1.5); catch, end", m, body) == [verdict]


def test_a_lone_index_may_be_an_array_beside_a_sparse_matrix(project, rows):
    m = "function y = f(A, at)\ny = full(A(at, :) * A(:, at));\nend\n"
    port = "def f(A, at):\n    assert len(at) == 1\n    return (A[at, :] * A[:, at]).toarray()\n"
    project("f(sparse([1 2; 3 4]), 2);", {"f": m}, port, 'index = ["at"]')
    assert rows()["f"]["verdict"] == "identical"
