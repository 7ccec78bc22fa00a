"""Lay out who calls whom: callers on the left, and leaves on the right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

LETTER, ROW, GUTTER = 7.3, 26, 70  # in pixels


@dataclass(frozen=True)
class Node:
    name: str
    x: int
    y: int
    width: int


@dataclass(frozen=True)
class Graph:
    nodes: Sequence[Node]
    edges: Sequence[tuple[Node, Node]]
    width: int
    height: int


def laid_out(calls: Mapping[str, Sequence[str]]) -> Graph:
    """`calls` has each function's callees, leaves first. Only recursion then names a later one."""
    depths: dict[str, int] = {}
    for name in reversed(list(calls)):
        depths[name] = 1 + max((depths[n] for n in depths if name in calls[n]), default=-1)
    nodes: dict[str, Node] = {}
    x = 0
    for depth in range(max(depths.values(), default=-1) + 1):
        names = [name for name in depths if depths[name] == depth]
        # Each stands as near as it can to its callers, which keeps the edges from crossing.
        wanted = {
            n: fmean([o.y for o in nodes.values() if n in calls[o.name]] or [0]) for n in names
        }
        width, y = int(LETTER * max(map(len, names))) + 16, 0
        for name in sorted(names, key=lambda name: (wanted[name], -len(calls[name]), name)):
            y = max(y, int(wanted[name]) - (ROW if len(names) > 1 else 0))
            nodes[name], y = Node(name, x, y, width), y + ROW
        x += width + GUTTER
    edges = [(nodes[name], nodes[callee]) for name in calls for callee in calls[name]]
    height = max((node.y for node in nodes.values()), default=0) + ROW
    return Graph(list(nodes.values()), edges, max(x - GUTTER, 0), height)
