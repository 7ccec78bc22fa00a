import numpy as np


def f(t0, fs):
    return t0 + np.arange(1, 51) / fs
