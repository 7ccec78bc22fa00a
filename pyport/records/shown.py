"""What a .m has shown, as JSON."""

import numpy as np

from ..values import text
from ..values.model import is_numeric, leaves_in
from ..values.shown import Curve, Role, Shown, Site, curves_of
from ..values.text import Json


def encode(shown: Shown) -> Json:
    return shown and {
        "sites": [[str(site)] for site in shown.sites],
        "printed": text.encode(shown.printed),
        "curves": [[place, *map(text.encode, curve)] for place, curve in shown.curves],
        "lost": list(shown.lost),
    }


def decode(data: Json) -> Shown:
    return Shown(
        tuple(Site.parse(site) for (site,) in data["sites"]),
        text.decode_array(data["printed"]),
        tuple((place, tuple(map(text.decode_array, curve))) for place, *curve in data["curves"]),
        tuple(data["lost"]),
    )


def from_version_2(data: Json) -> Shown:
    """It has each line's arrays, but not the order between lines, so they go line by line."""
    sites: list[Site] = []
    printed, curves = [np.zeros((3, 0))], list[tuple[int, Curve]]()
    for place, (key, values) in enumerate(text.decode_all(data).items()):
        sites.append(Site.parse(key.replace("expression at", f"{Role.COMPUTED} at", 1)))
        arrays = [array for array in leaves_in(values) if is_numeric(array)]
        if sites[-1].role is Role.PLOTTED:
            curves += [(place, curve) for curve in curves_of("plot", arrays)]
            continue
        for flat in (array.real.ravel() for array in arrays):
            printed.append(np.array([flat, np.zeros(flat.size), np.full(flat.size, place)], float))
    return Shown(tuple(sites), np.hstack(printed), tuple(curves))
