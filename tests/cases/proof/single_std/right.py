import numpy as np


def f(x):
    return np.std(x, ddof=1)
