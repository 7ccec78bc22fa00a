import numpy as np


def despike(x, width, limit):
    windows = [x[max(0, i - width) : i + width + 1] for i in range(len(x))]
    centre = np.array([np.median(window) for window in windows])
    is_spike = abs(x - centre) > limit
    clean = np.where(is_spike, centre, x)
    clean = np.convolve(clean, [0.25, 0.5, 0.25], "same")
    return clean, np.flatnonzero(is_spike)
