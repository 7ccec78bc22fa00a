import numpy as np


def pendulum(theta0, damping, h, n):
    t = np.arange(n + 1) * h
    Y = np.zeros((n + 1, 2))
    y = np.array([theta0, 0])
    Y[0, :] = y
    for i in range(n):
        k1 = slope(y, damping)
        k2 = slope(y + h / 2 * k1, damping)
        k3 = slope(y + h / 2 * k2, damping)
        k4 = slope(y + h * k3, damping)
        y += h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
        Y[i + 1, :] = y
    energy = Y[:, 1] ** 2 / 2 - np.cos(Y[:, 0]) + 2
    return t, Y, energy


def slope(y, damping):
    force = -np.sin(y[0]) - damping * y[1]
    return np.array([y[1], force])
