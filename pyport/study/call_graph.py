"""Lay out who calls whom: callers on the left, and leaves on the right.

An edge bends only between two columns. It crosses a column in a lane, clear of the boxes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

LETTER, ROW, LANE, GUTTER = 7.3, 26, 10, 70  # in pixels


@dataclass(frozen=True)
class Node:
    """A function's box, or with no name a lane. `y` is its middle."""

    name: str
    x: int
    y: int
    width: int


@dataclass(frozen=True)
class Edge:
    left: Node
    right: Node
    lanes: Sequence[Node]
    is_backward: bool  # by recursion, the one on the right calls the one on the left

    @property
    def path(self) -> str:
        """For SVG."""
        x, y = self.left.x + self.left.width, self.left.y
        if self.left is self.right:
            return f"M{x} {y - 6}c22 -4 22 16 0 12"
        steps = [f"M{x} {y}"]
        for node in (*self.lanes, self.right):
            steps.append(
                f"C{x + GUTTER // 2} {y} {node.x - GUTTER // 2} {node.y} {node.x} {node.y}"
            )
            x, y = node.x + node.width, node.y
            steps += [] if node.name else [f"H{x}"]
        return "".join(steps)


@dataclass(frozen=True)
class Graph:
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    width: int
    height: int


# A function's box is (name, None). The edges to it that pass a column share a lane there.
Slot = tuple[str, tuple[int, bool] | None]


def laid_out(calls: Mapping[str, Sequence[str]]) -> Graph:
    """`calls` has each function's callees, leaves first. Only recursion then names a later one."""
    depths: dict[str, int] = {}
    for name in reversed(list(calls)):
        tied = (n for n in depths if name in calls[n] or n in calls[name])
        depths[name] = 1 + max((depths[n] for n in tied), default=-1)
    routes: list[tuple[list[Slot], bool]] = []
    for name in calls:
        for callee in calls[name]:
            left, right = sorted((name, callee), key=depths.__getitem__)
            is_backward = right == name
            passed = range(depths[left] + 1, depths[right])
            lanes: list[Slot] = [(right, (depth, is_backward)) for depth in passed]
            routes.append(([(left, None), *lanes, (right, None)], is_backward))
    placed = _placed(depths, [route for route, _ in routes])
    edges = [
        Edge(placed[route[0]], placed[route[-1]], [placed[s] for s in route[1:-1]], is_backward)
        for route, is_backward in routes
    ]
    width = max((node.x + node.width + GUTTER // 3 for node in placed.values()), default=0)
    height = max((node.y + ROW // 2 for node in placed.values()), default=0)
    return Graph([node for node in placed.values() if node.name], edges, width, height)


def _placed(depths: dict[str, int], routes: list[list[Slot]]) -> dict[Slot, Node]:
    comes_from: dict[Slot, list[Slot]] = {(name, None): [] for name in depths}
    for route in routes:
        for before, slot in pairwise(route):
            comes_from.setdefault(slot, []).append(before)
    placed: dict[Slot, Node] = {}
    x = 1
    for depth in range(max(depths.values(), default=-1) + 1):
        slots = [s for s in comes_from if (s[1][0] if s[1] else depths[s[0]]) == depth]
        # Each stands as near as it can to its callers, which keeps the edges from crossing.
        wanted = {
            s: fmean([placed[b].y for b in comes_from[s] if b in placed] or [0]) for s in slots
        }
        width, top = int(LETTER * max(len(name) for name, lane in slots if not lane)) + 16, 0
        for slot in sorted(slots, key=lambda slot: (wanted[slot], slot[0])):
            height = LANE if slot[1] else ROW
            top = max(top, int(wanted[slot]) - height // 2 - (ROW if slots[1:] else 0))
            placed[slot] = Node("" if slot[1] else slot[0], x, top + height // 2, width)
            top += height
        x += width + GUTTER
    return placed
