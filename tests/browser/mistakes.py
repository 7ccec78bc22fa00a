"""A project whose ports go wrong, or right, in ways that a page could misreport."""

FIELDS = "abcdefghijklmn"
DEMO = """spoilt([1 2 3 4]);
for x = [1 -2 3 4 5 6 -60]
    two_faults(x);
end
signs([2 1; 1 3]);
last_bit([0.1 0.3; 0.7 0.9]);
detour(magic(4) / 7);
ranks([5 9 2 7 1]);
helped([1 2 3]);
halved(3);
cached(3);
wide(2);
unreadable(1);
loops([3 4 -1]);
"""
FUNCTIONS = {
    "spoilt": "function y = spoilt(x)\ny = cumsum(x);\nend\n",
    "two_faults": """function y = two_faults(x)
if x > 0
    y = x * x;
elseif x > -10
    y = x + 100;
else
    y = abs(x);
end
end
""",
    "signs": "function V = signs(A)\nV = A / 2;\nend\n",
    "last_bit": "function B = last_bit(A)\nB = A / 10;\nend\n",
    "detour": "function y = detour(A)\nt = A + 1;\ny = A';\nend\n",
    "ranks": "function y = ranks(x)\n[~, order] = sort(x);\ny = order;\nend\n",
    "helped": "function y = helped(x)\ntotal = sum(x);\ny = x / total;\nend\n",
    "halved": "function y = halved(x)\ny = x / 2;\nend\n",
    "cached": "function y = cached(x)\ny = x + 1;\nend\n",
    "wide": "function s = wide(x)\ns = struct({});\nend\n".format(
        ", ".join(f"'{field}', x" for field in FIELDS)
    ),
    "unreadable": "function y = unreadable(x)\ny = x;\nend\n",
    "loops": """function s = loops(x)
s = 0;
for i = 1:numel(x)
    if x(i) > 0
        s = s + x(i);
    end
end
end
""",
}
PORTS = f"""from functools import lru_cache

import numpy as np

from pyport.matlab import sum


def spoilt(x):
    y = np.cumsum(x)
    y = y[::-1]
    return y


def two_faults(x):
    if x > 0:
        y = x * x
    elif x > -10:
        y = x - 100
    else:
        y = x
    return y


def signs(A):
    V = -A / 2
    return V


def last_bit(A):
    B = A * 0.1
    return B


def detour(A):
    t = A - 1
    y = A.T
    return y


def ranks(x):
    order = np.argsort(x)
    y = order[[0, 1, 2, 4, 3]]
    return y


def _share(x, total):
    part = x / (total + 1)
    return part


def helped(x):
    total = sum(x)
    y = _share(x, total)
    return y


halved = lambda x: x // 2


@lru_cache(
    maxsize=None,
)
def cached(x):
    y = x + 2
    return y


def wide(x):
    s = dict.fromkeys("{FIELDS}", x) | {{"m": -x}}
    return s


def loops(x):
    s = 0
    for i in range(len(x)):
        if x[i] > 0:
            s = s + x[i]
    return s
"""
FILES = {
    **{f"m/{name}.m": text for name, text in FUNCTIONS.items()},
    "demo.m": DEMO,
    "ports/__init__.py": "",
    "ports/most.py": PORTS,
    "ports/broken.py": "def unreadable(x):\n    return x +\n",
    "pyport.toml": """matlab = ["m"]
python = "ports"
drivers = ["demo.m"]
[functions.signs]
up_to_sign = ["V"]
[functions.ranks]
index = ["order", "y"]
""",
}
