import numpy as np


def f(x):
    print(f"sd = {np.std(x):.4f}")
    return len(x)
