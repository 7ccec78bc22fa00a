"""pyport init"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..project.settings import FILE_NAME
from ..project.start import write_settings


def init(
    folder: Annotated[Path, Argument(help="The project's folder.")] = Path(),
    python: Annotated[
        str, Option(metavar="NAME", help="The ports' package, which may be an installed one.")
    ] = "",
) -> None:
    """Look at a folder of MATLAB code and its ports, and write a pyport.toml for it."""
    text, advice = write_settings(folder, python)
    print(f"Wrote {folder / FILE_NAME}:\n\n{text}")
    print(*advice, "Check it, then record the drivers' calls with: pyport regen", sep="\n")
