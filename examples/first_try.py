import numpy as np

from pyport.matlab import randn, rng


def find_beats():
    rng(3)
    fs = 50
    t = np.arange(500) / fs
    signal = (np.arange(500) % 40 < 8) + 0.25 * randn(1, 500).ravel()

    smooth = np.zeros_like(signal)
    for i in range(1, len(signal)):
        smooth[i] = 0.7 * smooth[i - 1] + 0.3 * signal[i]

    level = np.mean(smooth) + np.std(smooth)
    above = smooth > level
    onsets = np.flatnonzero(above[1:] & ~above[:-1]) + 1
    bpm = 60 / np.median(np.diff(t[onsets]))
    return onsets, bpm
