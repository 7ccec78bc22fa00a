"""Names that differ only in case and underscores."""

import re
from collections.abc import Iterable, Sequence

from ..errors import InputError


def folded(name: str) -> str:
    """A name as both languages may spell it: meanErr and mean_err fold alike."""
    return name.replace("_", "").lower()


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", "_", name).lower()


def partner(name: str, among: Iterable[str], where: str = "") -> str | None:
    """The same name, or else the only one that is the same but for case and underscores.

    Several such are an error if `where` says where they were found, and otherwise no match.
    """
    names: Sequence[str] = list(among)
    if name in names:
        return name
    alike = [other for other in names if folded(other) == folded(name)]
    if len(alike) > 1 and where:
        raise InputError(f"{where} has both {' and '.join(alike)}; say which one ports {name}")
    return alike[0] if len(alike) == 1 else None
