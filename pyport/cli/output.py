"""What every command prints with. Users' text is never read as markup."""

import json
import sys
import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

if TYPE_CHECKING:  # rich is imported late, since `check` has no use for it
    from rich.progress import Progress

T = TypeVar("T")
QUIET_SECONDS = 15
EXIT_CODES = {"identical": 0, "close": 0, "known": 0, "different": 1, "error": 2}


def print_table(headings: Sequence[str], rows: Iterable[Sequence[Any]], numbers: range) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, heading in enumerate(headings):
        table.add_column(heading, justify="right" if number in numbers else "left")
    for row in rows:
        table.add_row(*row)
    Console(markup=False, highlight=False, width=200).print(table)


def progress_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    # What is printed meanwhile goes above the bar, unwrapped, unless it is meant for a file.
    console, is_seen = Console(stderr=True, soft_wrap=True), sys.stdout.isatty()
    return Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=is_seen
    )


def with_progress(items: Sequence[T], doing: str = "Running cases") -> Iterable[T]:
    """A bar on a terminal. In a log, a line every so often."""
    with progress_bar() as bar:
        due = time.monotonic() + QUIET_SECONDS
        for number, item in enumerate(bar.track(items, description=doing)):
            if bar.disable and time.monotonic() > due:
                print(f"{doing}: {number} of {len(items)}", file=sys.stderr, flush=True)
                due = time.monotonic() + QUIET_SECONDS
            yield item


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def fail(message: str, as_json: bool) -> NoReturn:
    if as_json:
        print_json({"verdict": "error", "first_difference": None, "errors": [message]})
    print(f"pyport: {message}", file=sys.stderr)
    sys.exit(EXIT_CODES["error"])
