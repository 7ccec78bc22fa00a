import numpy as np

x = np.array([1.5, 2.25, 6])
s = x.std(ddof=1)
print(f"{s:f}")
