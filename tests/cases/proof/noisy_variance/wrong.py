import numpy as np


def f(x):
    return np.var(x)
