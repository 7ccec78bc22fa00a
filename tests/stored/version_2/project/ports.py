import numpy as np


def centred(x):
    if not np.size(x):
        raise ValueError("nothing to centre")
    return x / 3 - np.mean(x / 3)
