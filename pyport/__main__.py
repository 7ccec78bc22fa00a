"""Where the `pyport` command starts. Octave boots while the rest of it is imported."""

import sys

from .engines.octave.launch import start_early
from .processes import start_lightly


def main() -> None:
    start_lightly()
    words = sys.argv[1:]
    is_live = (
        words[:1] in (["check"], ["explore"], ["fuzz"], ["port"], ["regen"]) or "--live" in words
    )
    if is_live and "--help" not in words:
        start_early()
    from . import cli

    cli.main()


if __name__ == "__main__":
    main()
