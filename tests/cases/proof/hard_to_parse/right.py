import numpy as np


def f():
    return np.array([0.5, 1, 0.5])
