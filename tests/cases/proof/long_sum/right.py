import numpy as np


def f():
    return np.sum(0.1 * np.ones(10**6))
