import numpy as np

x = np.array([1.5, 2.25, 4, 8.5])
y = x**2
print(f"mean {np.mean(y):.3f} median {np.median(y):.3f}")
