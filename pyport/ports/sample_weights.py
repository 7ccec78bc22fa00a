"""Port of matlab_reference/sample_weights.m."""

from ..matlab import Array, exp, sum


def sample_weights(labels: Array, scores: Array) -> Array:
    w: Array = exp(-(labels * scores))  # m:3
    w = w / sum(w)  # m:4
    return w
