"""Set a routine, or an original, beside its port."""

import re
from dataclasses import replace

from ...errors import InputError
from ...study.excerpts import excerpts_of, imports_for
from ...study.layout import Layout, side_by_side
from ...study.rows import Row
from ...syntax.m_source import MSource, read_m
from .. import cases, originals, places
from ..pairs import port_source


def m_source_of(name: str) -> MSource:
    if name not in cases.LISTINGS:
        return read_m(places.OUR_M / f"{name}.m")
    if not (path := originals.present().get(cases.LISTINGS[name])):
        raise InputError(f"that original is not installed; add it with: {originals.HOW_TO_ADD}")
    return read_m(path)


def layout_of(name: str) -> Layout:
    """Of all that stands above the port's code, only the imports."""
    py = port_source(name)
    layout = side_by_side([m_source_of(name)], [py])
    start = next(n for n, text in enumerate(py.text.split("\n"), 1) if re.match("def |@", text))
    [section] = layout.sections
    imports = imports_for(list(excerpts_of(py).values()))
    rows = [Row([], imports)]
    rows += [Row(row.m, [n for n in row.py if n >= start]) for row in section.rows]
    return replace(layout, sections=[replace(section, rows=[r for r in rows if r.m or r.py])])
