"""Which file a MATLAB name means, and by what name a file is called."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


def is_code_folder(name: str) -> bool:
    """Whether a subfolder's files are reached through its parent's place on the path."""
    return name[0] in "+@" or name == "private"


@dataclass(frozen=True)
class Address:
    """How a file is reached."""

    home: Path  # the folder that must be current, or on the path
    name: str  # "area1", "geo.area1", "@stack/push"
    is_private: bool

    @property
    def function(self) -> str:
        return self.name.replace("/", ".").rpartition(".")[2]


def address_of(path: Path) -> Address:
    home, name = path.parent, path.stem
    is_private = home.name == "private"
    if is_private:
        home = home.parent
    elif home.name.startswith("@"):
        name = name if home.name == f"@{name}" else f"{home.name}/{name}"
        home = home.parent
    while home.name.startswith("+") and not is_private:
        home, name = home.parent, f"{home.name[1:]}.{name}"
    return Address(home, name, is_private)


def defined_names(files: Iterable[str]) -> set[str]:
    """The plain names that these files take over. A method or a package's function takes none."""
    names = (address_of(Path(file)).name for file in files)
    return {name for name in names if name.isidentifier()}
