import numpy as np


def f():
    return np.array([0.0, 1, 0])
