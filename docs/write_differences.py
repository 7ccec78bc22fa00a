"""Write differences.md from the table that drives pyport. A test keeps the two in step."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from pyport.dialect.catalogue import Difference, differences

PAGE = Path(__file__).with_name("differences.md")
INTRODUCTION = """\
# Where Octave differs from MATLAB

These are the differences that pyport knows of when it [reads a .m as MATLAB](matlab.md).
`python docs/write_differences.py` writes this page from `differences.toml`.
"""
SECTIONS = {
    "supplied": """\
## Supplied

pyport answers these calls with its own .m files. We have not run MATLAB, so the last column gives
the best evidence that the function's tests rest on: a **value** that MATLAB's documentation or
users publish, a **rule** checked against a published text, or only our **memory** of one.
""",
    "blocked": "## No verdict\n\nA statement that runs one of these ends the check with exit 2.\n",
    "noted": "## Solvers\n\nThese run as in Octave, and the report says so.\n",
}


def evidence(entry: Difference) -> str:
    sources = [example.get("source", "memory") for example in entry.examples]
    checked = [source for source in sources if "memory" not in source]
    if any(not source.startswith(("rule", "formula")) for source in checked):
        return "value"
    return "rule" if checked else "memory"


def table(treatment: str) -> Iterator[str]:
    is_supplied = treatment == "supplied"
    rows = defaultdict(list)
    for name, entry in sorted(differences().items()):
        if entry.treatment == treatment:
            rows[(entry.difference, evidence(entry))[: 1 + is_supplied]].append(f"`{name}`")
    yield "| | difference |" + (" tested on |" if is_supplied else "")
    yield "|---|---|" + ("---|" if is_supplied else "")
    for cells, names in rows.items():
        yield f"| {' | '.join([', '.join(names), *cells])} |"


def page() -> str:
    sections = [f"{words}\n" + "\n".join(table(kind)) + "\n" for kind, words in SECTIONS.items()]
    return "\n".join([INTRODUCTION, *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
