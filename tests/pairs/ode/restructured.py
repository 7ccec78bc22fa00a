import numpy as np


def pendulum(angle, friction, h, steps):
    def f(state):
        return np.array([state[1], -np.sin(state[0]) - friction * state[1]])

    y = np.array([angle, 0.0])
    rows = [y]
    half = h / 2
    for _ in range(steps):
        k1 = f(y)
        k2 = f(y + half * k1)
        k3 = f(y + half * k2)
        k4 = f(y + h * k3)
        y = y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
        rows.append(y)
    Y = np.array(rows)
    return h * np.arange(steps + 1), Y, Y[:, 1] ** 2 / 2 - np.cos(Y[:, 0]) + 2
