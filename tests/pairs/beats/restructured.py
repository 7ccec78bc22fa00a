import numpy as np
from scipy.signal import lfilter

from pyport.matlab import randn, rng

rng(3)
t = np.arange(500) / 50
noise = randn(500, 1)[:, 0]
signal = 0.25 * noise
signal[np.arange(500) % 40 < 8] += 1
smooth = np.append(0, lfilter([0.3], [1, -0.7], signal[1:]))
spread = smooth.std(ddof=1)
level = smooth.mean() + spread
onsets = [k for k in range(1, 500) if smooth[k - 1] <= level < smooth[k]]
bpm = 60 / np.median(np.diff(t[onsets]))
