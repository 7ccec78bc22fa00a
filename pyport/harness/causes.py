"""Known traps of porting, recognised from the statements at a difference."""

import ast
import re
from collections.abc import Iterator, Sequence

from .divergence import Divergence
from .m_source import MSource
from .py_source import PySource
from .source import Statement
from .trace import Probe

M_DRAWS = r"\b(rand|randn|randi|randperm)\b"
OWN_RANDOM = r"\b(np|numpy)\.random\b|\bimport random\b|\bfrom random\b|default_rng|RandomState"
RANDOM_CAUSE = (
    "The .m draws random numbers, and the port uses NumPy's (or Python's) own, which are "
    "another stream. Use rng, rand, randn, randi and randperm from pyport.matlab."
)

# What the .m calls, what the port calls, what would have made the port right, and the trap.
_TRAPS = [
    (r"\bround\b", r"\b(a?round|rint)\(", "",
     "MATLAB rounds halves away from zero, Python to even."),
    (r"\b(std|var)\b", r"\b(nan)?(std|var)\(", r"ddof ?= ?1",
     "MATLAB's std and var divide by n - 1, NumPy's by n: pass ddof=1."),
    (r"\breshape\b|\(:\)", r"reshape\(|ravel\(|flatten\(", r"['\"]F['\"]",
     'MATLAB reshapes and flattens by column, NumPy by row: pass order="F".'),
    (r"\bsort\b.*descend", r"sort.*(\[::-1\]|flip)|(flip|reversed).*sort", "",
     "A descending sort keeps ties in order and puts NaN first; reversing flips the ties."),
    (r"\bsort(rows)?\b", r"argsort\(", r"stable|mergesort",
     'MATLAB\'s sort keeps ties in order; argsort needs kind="stable" for that.'),
    (r"\bhist\b", r"histogram\(", "", "hist takes the centres of bins, np.histogram their edges."),
    (r"\b(svd|eigs?|qr|null)\b", r"\b(svd|eig\w*|qr|null_space)\(", "",
     "Singular vectors and eigenvectors are not unique in sign or order, nor at all for repeated "
     "values, and NumPy's svd returns V transposed. Compare what is computed from them."),
    (r"\bi?fft\b", r"\bi?fft\(", "axis",
     "MATLAB transforms a matrix down its columns, NumPy along the last axis: pass axis=0."),
    (r"\binterp1\b", r"\binterp\(", "left ?=",
     "Outside the grid interp1 gives NaN, whereas np.interp holds the end values."),
    (r"\b(max|min)\b.*NaN!", r"\b(arg|a)?(max|min)(imum)?\(", "",
     "MATLAB's max and min skip NaN, NumPy's return it: use nanmax and nanmin."),
    (r"\bmod\b", r"\b(f?mod|remainder)\(|%", "",
     "Octave's mod gives x for a zero divisor and 0 for near multiples, unlike NumPy's."),
    (r"\brem\b", r"\b(mod|remainder)\(|%", "", "rem takes the dividend's sign, as np.fmod does."),
    (r"\blinspace\b.*rounding!", r"\b(np|numpy)\.linspace\(", "",
     "np.linspace rounds its inner points otherwise: use pyport.matlab.linspace."),
    (r"\b(sum|mean)\b.*rounding!", r"\.(sum|mean)\(", r"matlab\.",
     "NumPy adds in blocks, Octave left to right: use pyport.matlab.sum and mean."),
    (r"\b(sum|mean|max|min|cumsum|prod)\b.*shape!", r"\b(sum|mean|max|min|cumsum|prod)\(", "axis",
     "MATLAB works down the columns of a matrix, NumPy over all of it: pass axis=0."),
]  # fmt: skip

_UNLIKE_MATLAB = {
    r"\bhanning\b": "The .m calls hanning. Octave keeps the window's zero end points, where MATLAB "
    "is reported to drop them, so a match with Octave may be no match with MATLAB.",
    r"(?<!\.)\\|\bmldivide\b": "The .m uses backslash (mldivide). For an underdetermined system "
    "Octave gives the least-norm solution, where MATLAB is reported to give one with zeros.",
}


def octave_caveats(sources: Sequence[MSource]) -> list[str]:
    code = " ".join(source.code for source in sources)
    return [note for pattern, note in _UNLIKE_MATLAB.items() if re.search(pattern, code)]


def likely_causes(divergence: Divergence, m_names: set[str]) -> list[str]:
    pair = divergence.pair
    if not (pair.python and pair.difference):
        return []
    theirs, ours, difference = pair.octave.probe, pair.python.probe, pair.difference
    m_text = " ".join(s.text for s in [theirs.statement, *divergence.unchecked])
    py_text = " ".join(s.text for s in _with_feeders(ours, m_names))
    if re.search(M_DRAWS, m_text) and re.search(OWN_RANDOM, ours.source.text):
        return [RANDOM_CAUSE]

    # Some traps can only explain some symptoms.
    symptoms = f"{m_text} {difference.symptom}!"
    causes = [
        cause
        for m_pattern, py_pattern, remedy, cause in _TRAPS
        if re.search(m_pattern, symptoms)
        and re.search(py_pattern, py_text)
        and not (remedy and re.search(remedy, py_text))
    ]
    causes += _aliases(ours)
    is_whole = getattr(getattr(pair.python.value, "dtype", None), "kind", "") in ("i", "u")
    if ours.target.partial and is_whole and "." in difference.octave:
        causes.append(f"{ours.target.name} is an integer array, which truncates what is put in it.")
    return causes


def _with_feeders(probe: Probe, m_names: set[str]) -> list[Statement]:
    """A Python statement, and those that set the temporaries it reads."""
    found = [probe.statement]
    for statement in found:
        found += [
            other
            for other in probe.source.statements
            if other.scope == statement.scope
            and other not in found
            and {target.root for target in other.targets} & (statement.reads - m_names)
        ]
    return found


def _aliases(probe: Probe) -> Iterator[str]:
    """`a = b` or `a = b[1:]`, where one of the two is also changed in place."""
    assert isinstance(probe.source, PySource)
    nodes = {s: n for s, n in probe.source.nodes.items() if s.scope == probe.statement.scope}
    changed = {
        target.root
        for statement, node in nodes.items()
        for target in statement.targets
        if target.partial or isinstance(node, ast.AugAssign)
    }
    for statement, node in nodes.items():
        match node:
            case ast.Assign([ast.Name(a)], ast.Name(b) | ast.Subscript(ast.Name(b), ast.Slice())):
                if a != b and {a, b} & changed and {a, b} & probe.statement.reads:
                    yield (
                        f"Line {statement.line}, `{statement.text}`, makes an alias where MATLAB "
                        "makes a copy, and the array is then changed in place. Add .copy()."
                    )
