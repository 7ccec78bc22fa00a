import numpy as np

from pyport import matlab


def bootstrap():
    matlab.rng(5)
    data = 10 + 2 * matlab.randn(25, 1)[:, 0]
    means = np.empty(200)
    for b in range(200):
        resample = np.sort(data[matlab.randi(25, 1, 25)[0] - 1])
        means[b] = resample[2:23].mean()
    means.sort()
    return {"interval": means[[4, 194]], "se": means.std(ddof=1)}
