import numpy as np


def despike(x, width, limit):
    clean = x.copy()
    spikes = []
    for i in range(len(x)):
        lo = max(0, i - width)
        hi = min(len(x) - 1, i + width)
        centre = np.median(x[lo : hi + 1])
        if abs(x[i] - centre) > limit:
            clean[i] = centre
            spikes.append(i)
    clean = moving_average(clean)
    return clean, spikes


def moving_average(x):
    taps = np.array([1, 2, 1]) / 4
    y = np.convolve(x, taps, "same")
    return y
