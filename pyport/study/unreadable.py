"""A port in a module that Python cannot read is an error, and not work that is yet to be begun."""

import re
from collections.abc import Iterable

from ..errors import InputError
from ..files import read_bytes
from ..project.layout import Project
from ..project.ports import Package, modules_of
from ..project.rows import Row, Standing
from ..syntax.py_source import tree_of
from ..values.spelling import folded

_DEFINED = re.compile(r"^(?:\s*(?:def|class) +(\w+)|(\w+) *= *lambda\b)", re.M)


def mark_unreadable(rows: Iterable[Row], project: Project, package: Package) -> None:
    """Such a module has no tree, so its text has to tell what it defines."""
    errors: dict[str, str] = {}
    for file, _ in modules_of(package.place, package.name) if package.place else ():
        try:
            tree_of(file)
        except InputError as error:
            names = _DEFINED.findall(read_bytes(file).decode(errors="replace"))
            why = f"Its port is in {project.relative(file)}, which cannot be read. {error}"
            errors |= {folded("".join(name)): why for name in names}
    for row in rows:
        name = row.function.own_name
        why = errors.get(folded(name)) or errors.get(
            folded(name.removeprefix(project.settings.prefix)), ""
        )
        if why and row.verdict is Standing.UNPORTED:
            row.verdict, row.reason = Standing.ERROR, why
