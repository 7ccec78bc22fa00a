import numpy as np
from scipy.signal import correlate2d


def edges(img):
    kernel = np.outer([1, 2, 1], [1, 0, -1])
    gx, gy = (correlate2d(img / 255, k, "valid") for k in (kernel, kernel.T))
    strength = np.hypot(gx, gy)
    levels = np.minimum(np.floor(100 * strength + 0.5), 255).astype(np.uint8)
    return {"magnitude": levels, "mask": levels > 90}
