"""Keep what a port prints and plots."""

import functools
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, field, replace
from typing import Any, TextIO

import numpy as np

from ...values.shown import Curve, curves_of
from .calls import PortCall, PortOutcome
from .importing import once_imported

_PLOTTING = """plot semilogx semilogy loglog stem step scatter errorbar bar barh fill quiver
imshow pcolor pcolormesh contour contourf hist set_title"""
_PLOTTING_3D = "plot plot3D scatter scatter3D plot_surface plot_wireframe contour contourf"
_DATA_OPTIONS = ("x", "y", "height", "yerr", "zs", "label")


@dataclass
class Screen:
    printed: io.StringIO = field(default_factory=io.StringIO)
    titles: list[str] = field(default_factory=list)
    curves: list[Curve] = field(default_factory=list)

    def added_to(self, outcome: PortOutcome) -> PortOutcome:
        printed, titles = self.printed.getvalue(), "\n".join(self.titles)
        if not (printed or titles or self.curves):
            return outcome
        return replace(outcome, printed=printed, titles=titles, curves=tuple(self.curves))


class _Tee:
    def __init__(self, stream: TextIO, copy: io.StringIO) -> None:
        self._stream, self._copy = stream, copy

    def write(self, text: str) -> int:
        self._copy.write(text)
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def watched_screen(call: PortCall) -> Iterator[Screen]:
    screen = Screen()
    with ExitStack() as stack:
        if call.keeps_prints:
            stack.enter_context(redirect_stdout(_Tee(sys.stdout, screen.printed)))
        if call.keeps_plots:
            stack.enter_context(_keeping_plots(screen))
        yield screen


def _as_array(given: Any) -> Any:
    with suppress(ValueError, TypeError):  # dates, or other things than numbers
        if not (given is None or isinstance(given, str)):
            return np.array(given, complex if np.iscomplexobj(given) else float, ndmin=1)
    return given


@contextmanager
def _keeping_plots(screen: Screen) -> Iterator[None]:
    """Importing matplotlib takes long, so that is left to a port that wants it."""
    is_drawing = False  # some of these draw through others

    def keeping(method: Callable[..., Any], name: str) -> Callable[..., Any]:
        @functools.wraps(method)
        def draw(axes: object, *given: Any, **options: Any) -> Any:
            nonlocal is_drawing
            if is_drawing:
                return method(axes, *given, **options)
            data = [*given, *(options[key] for key in _DATA_OPTIONS if key in options)]
            if name == "set_title":
                screen.titles += map(str, data[:1])
            else:
                has_errors = name != "errorbar" or len(data) > 2
                screen.curves += curves_of(
                    name if has_errors else "plot", list(map(_as_array, data))
                )
            is_drawing = name != "hist"  # MATLAB's `hist` shows its bars, and `histogram` its data
            try:
                return method(axes, *given, **options)
            finally:
                is_drawing = False

        return draw

    def watch(axes: type, names: dict[str, str]) -> None:
        for attribute, name in names.items():
            stack.callback(setattr, axes, attribute, method := getattr(axes, attribute))
            setattr(axes, attribute, keeping(method, name))

    flat = {name: name for name in _PLOTTING.split()}
    solid = {name: name.removesuffix("3D") + "3" for name in _PLOTTING_3D.split()}
    actions = {
        "matplotlib.axes": lambda module: watch(module.Axes, flat),
        "mpl_toolkits.mplot3d.axes3d": lambda module: watch(module.Axes3D, solid),
    }
    with ExitStack() as stack, once_imported(actions):
        yield
