"""The compiled loops. Every sum runs in the ports' order, and there is no fast-math.

An *entry* is `2 * sample + 1` if the sample's value differs from the one before it in its
row of entries, else `2 * sample`. A *signed weight* is a sample's weight times its label.
Unsigned indices spare numba its test for negative ones.
"""

import math
from collections.abc import Callable
from typing import TypeVar, cast

import numba
import numpy as np

from ..matlab import Array
from .prefetch import prefetch

F = TypeVar("F", bound=Callable[..., object])
ONE = np.uint64(1)
LEFT, RIGHT = 1, 2  # 0 is on the threshold, and so on neither side
IS_LEFT, IS_RIGHT = np.array([0.0, 1.0, 0.0]), np.array([0.0, 0.0, 1.0])
AHEAD = 96  # entries; with many samples, the scan otherwise waits for each weight
BLOCK = 256  # samples scored at once: their columns stay in the first-level cache


def compiled(function: F) -> F:
    return cast(F, numba.njit(function, nogil=True, cache=True, error_model="numpy"))


@compiled
def running_sums(entries: Array, signed: Array, has_ties: bool, P: Array, N: Array) -> int:
    """Fill in do_learn_nu's P and N, and return the number of distinct values."""
    p = n = 0.0
    last = np.uint64(len(entries) - 1)
    if not has_ties:
        for i in range(len(entries)):
            prefetch(signed, entries[np.minimum(np.uint64(i + AHEAD), last)] >> ONE)
            weight = signed[entries[i] >> ONE]
            positive = weight if weight > 0.0 else 0.0
            p += positive
            n += positive - weight
            P[i], N[i] = p, n
        return len(entries)
    groups = np.uint64(0)
    p_before = n_before = p_group = n_group = 0.0
    for i, entry in enumerate(entries):
        prefetch(signed, entries[np.minimum(np.uint64(i + AHEAD), last)] >> ONE)
        weight = signed[entry >> ONE]
        positive = weight if weight > 0.0 else 0.0
        if entry & ONE:
            p_before, n_before, p_group, n_group = p, n, 0.0, 0.0
        groups += entry & ONE
        p_group += positive
        n_group += positive - weight
        p, n = p_before + p_group, n_before + n_group
        P[groups - ONE], N[groups - ONE] = p, n
    return np.int64(groups)  # type: ignore[return-value]


@compiled
def cheapest(own: Array, other: Array, count: int, to_beat: float) -> tuple[float, int]:
    """The first least of (own + other's total) - other, if it is below `to_beat`."""
    total, best, position = other[count - 1], to_beat, -1
    for start in range(0, count, BLOCK):
        a, b = own[start : min(start + BLOCK, count)], other[start:]
        # Counting is vectorised, unlike finding a minimum, and most blocks hold no better cut.
        better = 0
        for k in range(len(a)):
            better += (a[k] + total) - b[k] < best
        if better:
            for k in range(len(a)):
                cost = (a[k] + total) - b[k]
                if cost < best:
                    best, position = cost, start + k
    return best, position


@compiled
def best_cut(
    rows: Array, start: int, stop: int, signed: Array, has_ties: Array, P: Array, N: Array
) -> tuple[float, int, int]:
    """The cost, the row and the distinct value after which to cut."""
    best, best_row, best_k = math.inf, 0, 0
    for row in range(len(rows)):
        count = running_sums(rows[row, start:stop], signed, has_ties[row], P, N)
        cost_b, k_b = cheapest(N, P, count, best)
        cost_a, k_a = cheapest(P, N, count, cost_b)
        if k_a >= 0 or k_b >= 0:
            best, best_row, best_k = cost_a, row, k_a if k_a >= 0 else k_b
    return best, best_row, best_k


@compiled
def cut_after(
    entries: Array, k: int, X: Array, feature: int, sides: Array
) -> tuple[float, int, int]:
    """Note each sample's side, and return the threshold and the sizes of both sides."""
    first = last = 0  # of the k-th distinct value
    groups = 0
    for entry in entries:
        groups += int(entry & ONE != 0)
        first += groups <= k
        last += groups <= k + 1
    below = X[entries[first] >> ONE, feature]
    above = X[entries[last] >> ONE, feature] if last < len(entries) else below
    threshold = (below + above) / 2
    # The midpoint can round onto a value, or overflow, and then the sides do not meet at the cut.
    left_end = right_start = last
    if not below < threshold < above:
        left_end = right_start = 0
        for entry in entries:
            left_end += X[entry >> ONE, feature] < threshold
            right_start += X[entry >> ONE, feature] <= threshold
    for i in range(len(entries)):
        sides[entries[i] >> ONE] = LEFT * (i < left_end) + RIGHT * (i >= right_start)
    return threshold, left_end, len(entries) - right_start


@compiled
def weigh_sides(members: Array, signed: Array, sides: Array) -> tuple[float, float, float, float]:
    """The positive and the negative weight on the left, then on the right."""
    left_p = left_n = right_p = right_n = 0.0
    for entry in members:
        side, weight = sides[entry >> ONE], signed[entry >> ONE]
        positive = weight if weight > 0.0 else 0.0
        left_p += positive * IS_LEFT[side]
        left_n += (positive - weight) * IS_LEFT[side]
        right_p += positive * IS_RIGHT[side]
        right_n += (positive - weight) * IS_RIGHT[side]
    return left_p, left_n, right_p, right_n


@compiled
def partition(
    source: Array, target: Array, start: int, stop: int, sides: Array, has_ties: Array, spare: Array
) -> None:
    """In each row, put the left side's entries first and the right side's next, in order."""
    for row in range(len(source)):
        out = target[row, start:stop]
        left = right = np.uint64(0)
        # Each entry is written to both sides and kept on one, as a branch would be a coin toss.
        if has_ties[row]:
            left_new = right_new = ONE
            for entry in source[row, start:stop]:
                side = np.uint64(sides[entry >> ONE])
                left_new |= entry & ONE
                right_new |= entry & ONE
                out[left], spare[right] = entry | left_new, entry | right_new
                left += side & ONE
                right += side >> ONE
                left_new &= ~side
                right_new &= ~(side >> ONE)
        else:
            for entry in source[row, start:stop]:
                side = np.uint64(sides[entry >> ONE])
                out[left] = spare[right] = entry
                left += side & ONE
                right += side >> ONE
        for i in range(right):
            out[left + np.uint64(i)] = spare[i]


@compiled
def reweigh(labels: Array, scores: Array, prior: Array, signed: Array) -> None:
    """The signed weights of the next round. `math.exp` is the C library's here too."""
    total = 0.0
    for i in range(len(labels)):
        signed[i] = prior[i] * math.exp(-(labels[i] * scores[i]))
        total += signed[i]
    for i in range(len(labels)):
        signed[i] = signed[i] / total * labels[i]


@compiled
def add_vote(members: Array, vote: float, scores: Array) -> None:
    for entry in members:
        scores[entry >> ONE] += vote


@compiled
def add_scores(
    X: Array, ends: Array, features: Array, bounds: Array, signs: Array, votes: Array, scores: Array
) -> None:
    """Add each leaf's vote, in order. Leaf i owns the tests from ends[i] to ends[i + 1]."""
    columns, share = np.empty((X.shape[1], BLOCK)), np.empty(BLOCK)
    for start in range(0, len(X), BLOCK):
        block = scores[start : start + BLOCK]
        for i in range(len(block)):
            for feature in range(X.shape[1]):
                columns[feature, i] = X[start + i, feature]
        for leaf in range(len(votes)):
            vote = votes[leaf]
            for i in range(len(block)):
                share[i] = vote
            for test in range(ends[leaf], ends[leaf + 1]):
                column, sign = columns[features[test]], signs[test]
                bound = sign * bounds[test]
                for i in range(len(block)):
                    share[i] = share[i] if sign * column[i] > bound else 0.0
            for i in range(len(block)):
                block[i] += share[i]


@compiled
def stump(ranks: Array, drawn: Array, labels: Array) -> tuple[int, int, float]:
    """The two samples around the bagging script's cut, and the cut's orientation."""
    # A counting sort: stable, and linear once each value's rank is known.
    slots = np.zeros(len(ranks) + 1, np.int64)
    total = 0.0
    for sample in drawn:
        slots[ranks[sample] + 1] += 1
        total += labels[sample]
    for rank in range(len(ranks)):
        slots[rank + 1] += slots[rank]
    ordered = np.empty_like(drawn)
    for sample in drawn:
        ordered[slots[ranks[sample]]] = sample
        slots[ranks[sample]] += 1
    below, best, gap = 0.0, 0.0, 0
    for i in range(len(ordered) - 1):
        below += labels[ordered[i]]
        if abs(total - 2 * below) > abs(best):
            best, gap = total - 2 * below, i
    return ordered[gap], ordered[gap + 1], 1.0 * (best > 0) - (best < 0)
