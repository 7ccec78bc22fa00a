"""Each call that a site offers as Python runs, and leads a right port to Octave's answer."""

import html
import re

import numpy as np

from pyport.matlab.random import seeded

DEMO = """global GAIN
GAIN = 3;
words(0.1, 2, 3);
ragged({[1 2; 3 4], [1 2 3; 4 5 6]; [5 6; 7 8], [7; 8]});
ragged({[1 2], [3 4]; [5 6], [7 8]});
gained(2);
rand(1, 5); noisy(3);
try, strict(-1); end
doubled(reshape(1:3000, 50, 60) / 7);
counted(1); counted(2);
applied(@(x) x ^ 2, 3);
dense(sparse([1 0; 0 2]));
"""
FUNCTIONS = {
    "words": "function y = words(lambda, np, port)\ny = lambda * np + port;\nend",
    "ragged": "function y = ragged(c)\ny = c{2, 1};\nend",
    "gained": "function y = gained(x)\nglobal GAIN\ny = GAIN * x;\nend",
    "noisy": "function y = noisy(n)\ny = rand(1, n);\nend",
    "strict": "function y = strict(x)\nif x < 0, error('too \"low\"'); end\ny = x;\nend",
    "doubled": "function y = doubled(x)\ny = 2 * x;\nend",
    "counted": "function y = counted(x)\npersistent s\ns = sum([s x]);\ny = s;\nend",
    "applied": "function y = applied(f, x)\ny = f(x);\nend",
    "dense": "function y = dense(A)\ny = full(A);\nend",
}
PORTS = """
from pyport import matlab

given = []
words = lambda a, b, c: a * b + c
ragged = lambda c: c[1, 0]
gained = lambda x: GAIN * x
noisy = lambda n: [matlab.rand() for _ in range(n)]
strict = lambda x: "raises" if x < 0 else x
doubled = lambda x: 2 * x
counted = lambda x: given.append(x) or sum(given)
applied = lambda f, x: f(x)
dense = lambda A: A.toarray()
"""


def test_every_text_runs(project, command, tmp_path):
    project(DEMO, FUNCTIONS)
    assert command("study").code == 0
    ran = []
    for name in FUNCTIONS:
        page = (tmp_path / f"site/{name}.html").read_text()
        for text in re.findall(r'class="paste">.*?<pre class="report">(.*?)</pre>', page, re.S):
            pasted, ports = {}, {}
            exec(html.unescape(text), pasted)
            exec(PORTS, ports)
            with seeded(99):
                answer = pasted["call"](ports[name])
            if name == "strict":
                assert answer == "raises" and 'too "low"' in pasted["expected_error"]
            else:
                assert np.array_equal(answer, pasted["expected_y"]), name
            assert len(text) < 1000
            ran.append(name)
    assert sorted(ran) == sorted([*FUNCTIONS, "ragged", "counted"])
    assert command("study", "--case", "demo-99").code == 2
