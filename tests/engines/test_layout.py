"""Code as people lay it out, on both sides."""

import py_compile

import numpy as np
import pytest
from conftest import save_in_octave
from scipy.io import savemat

import pyport
from pyport.engines.octave import process, shadows
from pyport.engines.octave.engine import stop_octave

pytestmark = pytest.mark.usefixtures("live")


def function(name, body, parameters=""):
    return f"function y = {name}({parameters})\n{body}\nend\n"


OLD_STYLE = {
    "@money/money.m": function("money", "y = class(struct('cents', c), 'money');", "c"),
    "@money/plus.m": function("plus", "y = money(round(a.cents + b.cents, -1));", "a, b"),
}
CLASSDEF = """classdef account < handle
properties (Access = private)
    total = 0;
end
methods
    function add(self, x)
        self.total = self.total + x;
    end
end
end"""


@pytest.fixture
def check(files, command, tmp_path, monkeypatch):
    def run(texts, *words):
        files(texts)
        monkeypatch.chdir(tmp_path)
        return command("check", *words, "--json")

    return run


@pytest.mark.parametrize(
    "texts, m_file, m_line",
    [
        ({"+a/+b/f.m": function("f", "y = a.g();"), "+a/g.m": function("g", "y = 2.5;")}, "+a/+b/f.m", 2),
        ({"private/f.m": function("f", "y = g();"), "private/g.m": function("g", "y = 2.5;")}, "private/f.m", 2),
        ({"@k/f.m": function("f", "y = 2.5;")}, "@k/f.m", 2),
        ({"f.m": function("f", "y = feval(['g', 'h']);"), "gh.m": function("gh", "y = round(2.54, 1);")}, "f.m", 2),
        ({"f.m": "y = g();\nfunction z = g()\nz = 2.5;\nend"}, "f.m", 1),
        ({"f.m": "1;\nfunction z = g()\nz = 2.5;\nend\nclear all\ny = feval('g');"}, "f.m", 6),
        ({"f.m": "a = 1; part; y = y + a;", "part.m": "y = g(a); return; y = 0;\nfunction z = g(a)\nz = a + 0.5;\nend"}, "f.m", 1),
        ({"f.m": "run lib/part.m", "lib/part.m": "y = load('x.txt');", "lib/x.txt": "2.5"}, "f.m", 1),
    ],
)  # fmt: skip
def test_the_m_is_found_run_and_traced(check, texts, m_file, m_line):
    right, wrong = (f"def f():\n    y = {value}\n    return y" for value in (2.5, 3.5))
    assert check(texts | {"f.py": right}, m_file, "f.py").code == 0
    first = check({"f.py": wrong}, m_file, "f.py").json["first_difference"]
    assert (first["m_line"], first["py_line"]) == (m_line, 2)


def test_a_local_function_is_not_seen_by_a_sibling(check):
    texts = {"f.m": "a = g(); b = other();\nfunction y = g()\ny = 1;\nend", "f.py": "a, b = 1, 2"}
    texts |= {"other.m": function("other", "y = g();"), "g.m": function("g", "y = 2;")}
    assert check(texts, "f.m", "f.py").code == 0


def test_folders_on_the_path_in_their_order(check):
    texts = {f"{name}/g.m": function("g", f"y = '{name}';") for name in "ab"}
    texts |= {"f.m": "y = [g(), h()];", "b/h.m": function("h", "y = '!';"), "f.py": "y = 'a!'"}
    assert "add that to the path" in check(texts, "f.m", "f.py").err
    assert check({}, "f.m", "f.py", "--path", "a", "--path", "b").code == 0
    assert check({}, "f.m", "f.py", "--path", "b", "--path", "a").code == 1
    assert check({}, "f.m", "f.py", "--path", "c").code == 2


@pytest.mark.parametrize("place", [".", "lib"])
@pytest.mark.slow
def test_objects_are_compared_by_their_fields_wherever_their_class_is(check, place):
    texts = {
        f"{place}/{name}": text for name, text in (OLD_STYLE | {"account.m": CLASSDEF}).items()
    }
    texts["f.m"] = "addpath lib\nm = money(12) + money(19); a = account; a.add(4);"
    texts["lib/.keep"] = ""
    py = "class Account:\n    def __init__(self): self.total = {}\nm, a = dict(cents=30), Account()"
    codes = [
        check(texts | {"f.py": py.format(n)}, "f.m", "f.py", "--outputs", "m,a").code
        for n in (4, 5)
    ]
    assert codes == [0, 1]


def test_the_python_side_may_be_named_in_several_ways(check):
    texts = {"meanErr.m": function("meanErr", "y = 6;"), "src/kit/__init__.py": "from .a import *"}
    texts |= {"src/kit/b.py": "def two():\n    x = 2\n    return x"}
    texts |= {
        "src/kit/a.py": "from .b import two\ndef mean_err(): return 3 * two()\ndef other(): return 1"
    }
    for port in ("src/kit/a.py", "src/kit/a.py:mean_err", "kit.a:meanErr", "kit:mean_err"):
        assert check(texts, "meanErr.m", port).code == 0
    assert check({}, "meanErr.m", "kit.a:other").code == 1
    for port, message in (("kit.a:none", "has no none"), ("kit.z:f", "no module kit.z")):
        assert message in check({}, "meanErr.m", port).err
    twice = {"f.py": "def mean_err(): return 6\ndef meanerr(): return 6"}
    assert "both mean_err and meanerr" in check(twice, "meanErr.m", "f.py").err


def test_a_difference_in_an_imported_module_is_located(check):
    texts = {"f.m": function("f", "y = 3 * twoThings();"), "kit/__init__.py": ""}
    texts |= {"twoThings.m": function("twoThings", "x = 2.25;\ny = x;")}
    texts |= {"kit/f.py": "from . import b\ndef f():\n    return 3 * b.two_things()"}
    texts |= {"kit/b.py": "def two_things():\n    x = 4.75\n    return x"}
    first = check(texts, "f.m", "kit/f.py").json["first_difference"]
    assert [first[key] for key in ("m_file", "m_line", "py_file", "py_line")] == [
        "twoThings.m",
        2,
        "b.py",
        2,
    ]


def test_nargout_and_keywords(files, tmp_path):
    files({"f.m": "function [a, b] = f(x)\na = x * nargout;\nif nargout > 1, b = 0; end\nend"})

    def port(x, nargout, scale=0):
        return (x * nargout * scale, 0)[:nargout] if nargout > 1 else x * scale

    for count in (None, 1, 2):
        pyport.assert_same(tmp_path / "f.m", port, 3, nargout=count, kwargs={"scale": 1})
    pyport.assert_same(tmp_path / "f.m", lambda x: (x, "unasked"), 3, nargout=1)
    with pytest.raises(pyport.PyportError, match="has 2 outputs, not 3"):
        pyport.assert_same(tmp_path / "f.m", port, 3, nargout=3)


def test_columns_may_be_indices(check, tmp_path):
    savemat(tmp_path / "in.mat", {"branch": [[1, 2, 0.5], [2, 3, 0.25]], "v": [[10.0, 20, 40]]})
    body = "y = branch; y(:, 3) = branch(:, 3) .* v(branch(:, 2))';"
    py = "def f(branch, v):\n    y = branch.copy()\n    y[:, 2] *= v[branch[:, 1].astype(int)]\n    return y"
    given = (
        {"f.m": function("f", body, "branch, v"), "f.py": py},
        "f.m",
        "f.py",
        "--inputs",
        "in.mat",
    )
    assert check(*given, "--index", "branch(:,1:2),y(:,[1 2])").code == 0
    assert check(*given, "--index", "branch(:,1:2),y(:,1)").code == 1
    assert "count from 1" in check(*given, "--index", "y(:,0:1)").err


@pytest.mark.parametrize(
    "name",
    ["size", "open", "version", "attach", "numel", "fwrite", "cellfun", "pwd", "struct", "clear"],
)
def test_a_users_file_replaces_nothing_of_ours(check, name):
    texts = {f"{name}.m": "error('mine');", "f.m": function("f", "x = 2;\ny = {x};")}
    assert check(texts | {"f.py": "def f(): return [2]"}, "f.m", "f.py").code == 0
    wrong = check({"f.py": "def f():\n    x = 3\n    return [x]"}, "f.m", "f.py")
    assert wrong.json["first_difference"]["variable"] == "x"


def test_the_checked_function_may_have_a_builtins_name(check):
    texts = {"numel.m": function("numel", "y = 7;", "varargin"), "f.py": "def numel(): return 7"}
    assert check(texts, "numel.m", "f.py").code == 0


def test_an_edited_class_is_read_again(check):
    for start in (0, 1):
        texts = {"account.m": CLASSDEF.replace("total = 0", f"total = {start}")}
        texts |= {"@k/k.m": function("k", f"y = class(struct('v{start}', 1), 'k');")}
        texts |= {
            "f.m": "a = account; b = k();",
            "f.py": f"a, b = dict(total={start}), dict(v{start}=1)",
        }
        assert check(texts, "f.m", "f.py").code == 0


def test_a_users_variable_replaces_nothing_of_ours(check, tmp_path):
    names = ["source", "builtin", "who", "exist", "evalin", "feval", "path", "duration", "cov"]
    savemat(tmp_path / "in.mat", dict.fromkeys(names, 1.5))
    m = f"for k = 1:2\n y = {' + '.join(names)} + cov(1, 1);\nend"
    for total, code in ((15, 0), (16, 1)):
        ran = check({"f.m": m, "f.py": f"y = {total}"}, "f.m", "f.py", "--inputs", "in.mat")
        assert ran.code == code
    assert ran.json["first_difference"]["m_line"] == 2


def test_the_users_own_function_outranks_a_supplied_one(check):
    texts = {"f.m": "addpath lib\ny = [cov(1, 2), table(3)];", "f.py": "y = [7, 8]"}
    texts |= {
        "lib/cov.m": function("cov", "y = 7;", "a, b"),
        "private/table.m": function("table", "y = 8;", "a"),
    }
    assert check(texts, "f.m", "f.py").code == 0


@pytest.mark.parametrize(
    "plotting",
    [
        "for i = 1:2, h(i) = plot(1:3); end, legend(h, 'a', 'b'); delete(h(1));",
        "h = gobjects(1, 2); h(2) = plot(1); h(2).Color = 'r'; set(h, 'LineWidth', 2);",
        "p = plot(1); all = []; all = [all, p]; all(3) = p; if ishandle(p), delete(all), end",
        "ax = gca; ax.XAxis.FontSize = 9; s.fig = figure; s.lines(2) = line; close(s.fig);",
        "yl = ylim; plot([1 1], yl); text(1, 0.9 * yl(2), 'top'); ylim([0, max(yl)]);",
        "name = 'Run'; width = 2; title(name); plot(1, 'LineWidth', width); print -dpng a.png",
        "cm = colormap(jet(4)); colormap([0 0 0; cm]); surfl(magic(3)), alpha(1); clear cm",
        "[~, h] = contour(magic(3)); colormap(flipud(gray)); hist(1:9); h.LineWidth = 2;",
    ],
)
def test_ordinary_plotting_runs(pair, plotting):
    ran = pair(f"{plotting}\ny = 1;", "y = 1")
    assert ran.code == 0, ran.err


@pytest.mark.parametrize(
    "m",
    ["y = contour(magic(3));", "v = xlim; y = diff(v) + 0;", "h = histogram(1:3); y = h.Values;"],
)
def test_a_number_from_a_plot_is_never_made_up(pair, m):
    ran = pair(m, "y = 1")
    assert ran.code == 2 and "y (a number from a plot that was not drawn)" in ran.err


@pytest.mark.parametrize(
    "name, damage",
    [
        ("pyport__write", "error('broken');"),
        ("pyport__ask", "syntax ( error"),
        ("pyport__serve", "("),
    ],
)
def test_a_failure_of_our_own_is_reported_at_once(pair, monkeypatch, name, damage):
    install = shadows.install

    def damaged(folder):
        setup = install(folder)
        (folder / f"{name}.m").write_text(f"function r = {name}(varargin)\n{damage}\nend")
        return setup

    stop_octave()
    monkeypatch.setattr(shadows, "install", damaged)
    monkeypatch.setattr(process, "STARTUP_SECONDS", 1e6)
    ran = pair("y = 1;", "y = 1", "--timeout", 1e6)
    assert ran.code == 2 and ("pyport's own" in ran.err or "did not start" in ran.err)


@pytest.mark.slow
def test_a_long_loop_that_grows_a_container_is_traced_to_its_end(pair):
    m = "for k = 1:1500\n s(k).a = k;\n c{k} = 2 * k;\nend"
    py = "s, c = [], []\nfor k in range(1, 1501):\n    s.append(dict(a=k))\n    c.append(2 * k + (k == 1400))"
    report = pair(m, py, "--json").json
    first = report["first_difference"]
    assert (first["variable"], first["iteration"], first["element"]) == ("c", [1400], [1400])
    assert not any("cut" in note for note in report["notes"])


def test_inputs_keep_their_objects_and_handles(check, files, tmp_path):
    files(OLD_STYLE)
    code = "m = money(12); k = 3; g = @(x) k * x; save(file, 'm', 'g'); clear"
    save_in_octave(tmp_path / "in.mat", code)
    m = function("f", "y = {m + m, g(2)};", "m, g")
    py = "def f(m, g): return [dict(cents=2 * m['cents'] - 4), 6]"
    assert check({"f.m": m, "f.py": py}, "f.m", "f.py", "--inputs", "in.mat").code == 0


def test_a_map_and_a_column_from_python(files, tmp_path):
    files({"f.m": function("f", "y = {a('k 1'), b(2.5), size(c)};", "a, b, c")})
    given = pyport.Map({"k 1": 1}), {2.5: "x"}, np.ones((3, 1))
    pyport.assert_same(tmp_path / "f.m", lambda a, b, c: [a["k 1"], b[2.5], c.shape], *given)


def test_a_port_that_has_been_run_before(pair, files, tmp_path):
    files({"helper.py": "FACTOR = 2"})
    py_compile.compile(tmp_path / "helper.py", doraise=True)
    ran = pair("y = 2;", "from helper import FACTOR\ny = FACTOR")
    assert ran.code == 0, ran.out
