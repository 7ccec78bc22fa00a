"""Marsaglia and Tsang's ziggurat (2000), with the constants and bit layout of Octave's randn."""

import math
from random import Random

LAYERS = 256
TAIL_START = 3.6541528853610088
TAIL_START_INVERSE = 0.27366123732975828
LAYER_AREA = 0.00492867323399
SCALE = 2.0**53


def _density(x: float) -> float:
    return math.exp(-0.5 * x * x)


def _tables() -> tuple[list[int], list[float], list[float]]:
    """For each layer: the bound for quick acceptance, the width of a step, and the height."""
    edges = [TAIL_START]
    while len(edges) < LAYERS - 1:
        edges.insert(0, math.sqrt(-2 * math.log(LAYER_AREA / edges[0] + _density(edges[0]))))
    base = _density(TAIL_START)
    bounds = [int(TAIL_START * base / LAYER_AREA * SCALE), 0]
    bounds += [int(edges[i] / edges[i + 1] * SCALE) for i in range(LAYERS - 2)]
    widths = [LAYER_AREA / base / SCALE] + [edge / SCALE for edge in edges]
    return bounds, widths, [1.0] + [_density(edge) for edge in edges]


BOUNDS, WIDTHS, HEIGHTS = _tables()


def normal(source: Random) -> float:
    """One standard normal number from an MT19937."""
    while True:
        bits = source.getrandbits(64) % 2**54
        steps = bits >> 1
        layer = steps % LAYERS
        x = (-steps if bits & 1 else steps) * WIDTHS[layer]
        if steps < BOUNDS[layer]:
            return x
        if layer == 0:
            return -_tail(source) if steps & 256 else _tail(source)
        if (HEIGHTS[layer - 1] - HEIGHTS[layer]) * source.random() + HEIGHTS[layer] < _density(x):
            return x


def _tail(source: Random) -> float:
    while True:
        excess = -TAIL_START_INVERSE * math.log(source.random())
        if -2 * math.log(source.random()) > excess * excess:
            return TAIL_START + excess
