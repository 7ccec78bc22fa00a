"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="Seed of the random streams.")]
Timeout = Annotated[float, Option(min=0.001, help="Wall-clock seconds that one run may take.")]
FixturesFolder = Annotated[
    Path | None, Option("--fixtures", metavar="DIR", help="Use this folder of fixtures.")
]

Label = Annotated[
    str | None,
    Option(help="The labels: a column's name or number from 1, or a variable of a .mat file."),
]
Features = Annotated[str | None, Option(help="The variable of a .mat file that holds the data.")]
Rounds = Annotated[int, Option(min=1, help="Rounds of boosting.")]
MaxSplit = Annotated[int, Option(min=1, help="Splits per tree.")]

Inputs = Annotated[
    Path | None, Option(metavar="FILE", help="A .mat or .npz, matched by parameter name.")
]
Index = Annotated[
    list[str] | None,
    Option(metavar="NAMES", help="Variables that count from zero in Python: i,rep.members"),
]
Rtol = Annotated[float, Option(help="Relative tolerance for the verdict 'close'.")]
Atol = Annotated[float, Option(help="Absolute tolerance for the verdict 'close'.")]
Exact = Annotated[bool, Option("--exact", help="Accept nothing but the same bits.")]
