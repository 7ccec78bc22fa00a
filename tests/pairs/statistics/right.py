import numpy as np

from pyport.matlab import randi, randn, rng


def trimmed(sample):
    sample = np.sort(sample)
    centre = np.mean(sample[2:-2])
    return centre


rng(5)
data = 10 + 2 * randn(25, 1).ravel()
repeats = 200
means = []
for b in range(repeats):  # noqa: B007
    pick = randi(25, 25, 1).ravel() - 1
    means.append(trimmed(data[pick]))
means = np.sort(means)
interval = means[[4, 194]]
se = np.std(means, ddof=1)
