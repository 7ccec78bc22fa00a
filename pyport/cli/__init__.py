"""The `pyport` command: it parses, calls and prints."""

import inspect
import pkgutil
import signal
import sys
from typing import Annotated

import typer

from ..errors import PyportError
from .output import fail

# The module of each, which is imported only if it is needed.
COMMANDS = {
    "init": "init", "verify": "verify", "check": "check", "fuzz": "fuzz", "study": "study",
    "show": "study", "regen": "verify", "kit": "project", "originals": "setup",
    "install-octave": "setup", "run": "run", "explore": "explore", "port": "port",
}  # fmt: skip


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"pyport {version('matlab-pyport')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def _app_for(words: list[str]) -> typer.Typer:
    app = typer.Typer(
        callback=_options,
        help="Port MATLAB to Python, and prove it against GNU Octave to the last bit.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,  # typer's boxed help shows flags as if they took a <bool>
        pretty_exceptions_enable=False,
    )
    for name in COMMANDS.keys() & words[:1] or COMMANDS:
        command = pkgutil.resolve_name(f"{__name__}.{COMMANDS[name]}:{name.replace('-', '_')}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:  # otherwise the list of commands cuts each summary off at the end of its first line
            summary = inspect.cleandoc(command.__doc__).partition("\n\n")[0]
            app.command(name, short_help=summary)(command)
    return app


def main() -> None:
    # Leave through the `finally` blocks, which stop Octave and remove scratch folders.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        _app_for(sys.argv[1:])(prog_name="pyport")
    except (PyportError, OSError) as error:
        fail(str(error), as_json="--json" in sys.argv)
