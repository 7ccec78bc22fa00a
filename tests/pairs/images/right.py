import numpy as np


def edges(img):
    grey = img / 255
    rows, cols = grey.shape
    kernel = np.array([[1, 0, -1], [2, 0, -2], [1, 0, -1]])
    strength = np.zeros((rows - 2, cols - 2))
    for r in range(rows - 2):
        for c in range(cols - 2):
            patch = grey[r : r + 3, c : c + 3]
            gx = np.sum(patch * kernel)
            gy = np.sum(patch * kernel.T)
            strength[r, c] = np.sqrt(gx**2 + gy**2)
    magnitude = np.floor(100 * strength + 0.5).clip(0, 255).astype(np.uint8)
    mask = magnitude > 90
    return magnitude, mask
