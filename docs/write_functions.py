"""Write functions.md from the docstrings of pyport.matlab. A test keeps the two in step."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from pyport import matlab
from pyport.dialect.catalogue import porting_traps

PAGE = Path(__file__).with_name("functions.md")
INTRODUCTION = """\
# The functions of `pyport.matlab`

Look up a function here to see how it differs from NumPy's, SciPy's or pandas'. Where a row names no
difference, it says what the function does. [MATLAB's library in Python](library.md) shows how to
call them, and `help(matlab.interp1)` gives a function's arguments.

`python docs/write_functions.py` writes this page from the docstrings and pyport's catalogue.
We have not run MATLAB: [this list](differences.md#in-python) says what our tests rest on.
"""
PLAIN_NUMPY = "If you write plain NumPy"
TRAPS = f"""\
## {PLAIN_NUMPY}

A port can often do without our function. This table says what MATLAB's own function does that the
obvious Python does not, and which argument mends that, if one does.
"""
# The modules of pyport.matlab, in the order of the page.
AREAS = {
    "Arithmetic": "whole_numbers ranges arithmetic elementary numbers",
    "Linear algebra": "linear matrices",
    "Sizes and subscripts": "shapes forms subscripts joining lists",
    "Data": "summaries sets bins interpolation piecewise outliers",
    "Text and dates": "text strings dates",
    "Tables": "delimited groups joins timetables",
    "Random numbers": "random sampling",
    "Solvers": "ode optimization",
    "Signals": "windows fir iir systems filtering rates spectra transforms peaks",
    "Statistics": "continuous discrete inference distances",
    "Images": "image_filters kernels image_levels morphology",
    "Structs and errors": "classes checks",
    "Files and plots": "files streams plots",
}
# A constant or a type has no docstring of its own, and that of forms.py is for developers.
OF_NAMES = {
    "eps": "The gap between 1 and the next double. It is a number, and cannot be called.",
    "Array": "The type of a NumPy array, for annotations.",
    "Dialect": 'The type of "matlab" and "octave", for annotations.',
}
OF_MODULES = {"forms": "The forms of arguments and results."}


def names_by_module() -> dict[str, list[str]]:
    stub = Path(matlab.__file__).with_suffix(".pyi")
    names: dict[str, list[str]] = defaultdict(list)
    for node in ast.parse(stub.read_text("utf-8")).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            names[node.module] += [alias.name for alias in node.names]
    return names


def docstring(documented: object) -> str:
    return " ".join((inspect.getdoc(documented) or "").split())


def table(headings: tuple[str, str], rows: Iterable[tuple[str, str]]) -> str:
    lines = (" | ".join(cell.replace("|", r"\|") for cell in row) for row in rows)
    return f"| {' | '.join(headings)} |\n|---|---|\n" + "".join(f"| {line} |\n" for line in lines)


def area(title: str) -> Iterator[str]:
    yield f"## {title}\n"
    names = names_by_module()
    for module in AREAS[title].split():
        yield (OF_MODULES.get(module) or docstring(import_module(f"pyport.matlab.{module}"))) + "\n"
        rows = (
            (f"`{name}`", OF_NAMES.get(name) or docstring(getattr(matlab, name)))
            for name in names[module]
        )
        yield table(("function", "what it does, and how it differs"), rows)


def traps() -> str:
    names: dict[str, list[str]] = defaultdict(list)
    for name, sentences in porting_traps(dir(matlab)).items():
        for sentence in sentences:
            if not sentence.startswith("pyport.matlab."):  # which only points to our function
                names[sentence].append(f"`{name}`")
    rows = ((", ".join(own), sentence) for sentence, own in names.items())
    return table(("function", "in MATLAB"), rows)


def page() -> str:
    links = (
        f"- [{title}](#{title.lower().replace(' ', '-')})\n" for title in [*AREAS, PLAIN_NUMPY]
    )
    areas = (part for title in AREAS for part in area(title))
    return "\n".join([INTRODUCTION, "".join(links), *areas, TRAPS, traps()])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
