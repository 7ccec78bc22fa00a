import numpy as np


def f():
    return abs(np.fft.fft(np.r_[np.ones(50), np.zeros(50)]))
