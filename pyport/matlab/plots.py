"""The arguments of MATLAB's plots, as matplotlib takes them."""

from typing import Any

import numpy as np

from .forms import Array


def curves(*arguments: Any) -> list[Any]:
    """For `plt.plot`: a lone y counts its x from 1, and a matrix lies so that it fits its partner.

    Name-value pairs are left out.
    """
    done: list[Any] = []
    waiting = list(arguments)
    while waiting:
        x = waiting.pop(0)
        if isinstance(x, str) and len(x) > 4 and x.isalpha():
            break
        if isinstance(x, str):
            done.append(x)
            continue
        x = np.atleast_1d(x)
        if waiting and not isinstance(waiting[0], str):
            y = np.atleast_1d(waiting.pop(0))
        else:
            x, y = (x.real, x.imag) if np.iscomplexobj(x) else (np.arange(1, len(x) + 1), x)
        if len(x) != len(y):
            x, y = (x.T, y) if x.ndim > y.ndim else (x, y.T if y.ndim > 1 else y[None, :])
        done += [x.real, y.real]
    return done


def surface(*arguments: Array) -> tuple[Array, Array, Array]:
    """For `plot_surface`, which needs x and y as matrices."""
    *places, z = arguments
    x, y = places or (np.arange(1, length + 1) for length in z.shape[::-1])
    x, y = np.meshgrid(x, y) if x.ndim == 1 else (x, y)
    return x, y, z


def axes3d() -> Any:
    """The current axes, which are made three-dimensional if they are not."""
    from matplotlib import pyplot

    if (axes := pyplot.gca()).name != "3d":
        place = axes.get_subplotspec()
        axes.remove()
        return pyplot.gcf().add_subplot(place, projection="3d")
    return axes


def colorbar() -> Any:
    """Unlike matplotlib's, it raises no error where nothing has colours."""
    from matplotlib import pyplot

    return pyplot.colorbar() if pyplot.gci() else None
