"""Distances: subtract, then square.

The engine compares *costs*: squared Euclidean distances, or Manhattan distances. They rank
centroids just as distances do, and need no square root, so fractions stay exact.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from ..arithmetic import Array, floats, whole_numbers
from . import fast

BLOCK = 2**15  # numbers worked at a time: few enough to stay in the processor's cache


def cost(a: Array, b: Array, metric: str) -> Any:
    """The cost between a and b. The first axis of each holds the coordinates."""
    total = 0
    for x, y in zip(a, b):
        difference = x - y
        total += abs(difference) if metric == "manhattan" else difference * difference
    return total


def cost_table(points: Array, centroids: Array, metric: str) -> Array:
    """(n, k) the cost from every point to every centroid."""
    if points.dtype == object:
        table, denominator = whole_cost_table(whole_numbers(points), centroids, metric)
        table *= Fraction(1, denominator)
        return table
    table = np.empty((len(centroids), len(points)))
    if kernel := fast.kernel():
        kernel.cost_table(points, centroids, metric == "manhattan", table)
        return table.T
    with fast.on_the_clock(table.size):
        for rows in blocks(len(points), len(centroids)):
            columns = np.ascontiguousarray(points[rows].T)
            table[:, rows] = cost(columns[:, None, :], centroids.T[:, :, None], metric)
    return table.T


def whole_cost_table(whole: tuple[Array, int], centroids: Array, metric: str) -> tuple[Array, int]:
    """Exact costs as (n, k) integers, and the denominator that they share."""
    points, point_unit = whole
    centroids, centroid_unit = whole_numbers(centroids)
    table = cost(points.T[:, :, None] * centroid_unit, centroids.T[:, None, :] * point_unit, metric)
    return table, (point_unit * centroid_unit) ** (1 if metric == "manhattan" else 2)


def own_costs(points: Array, centroids: Array, labels: Array, metric: str) -> Array:
    """(n,) the cost from every point to the centroid of its own cluster."""
    costs = np.empty(len(points), dtype=points.dtype)
    if points.dtype != object and (kernel := fast.kernel()):
        kernel.own_costs(points, centroids, labels, metric == "manhattan", costs)
        return costs
    for rows in blocks(*points.shape):
        costs[rows] = cost(points[rows].T, centroids.take(labels[rows], axis=0).T, metric)
    return costs


def distances(costs: Array, metric: str) -> Array:
    """A fresh table of costs as the metric's own distances, in float64. It reuses the table."""
    if metric == "euclidean":
        costs = costs.astype(np.float64, copy=not costs.flags.writeable)
        np.sqrt(costs, out=costs)
    return floats(costs)


def distance_table(points: Array, centroids: Array, metric: str) -> Array:
    """(n, k) the metric's own distance from every point to every centroid, in float64."""
    return distances(cost_table(points, centroids, metric), metric)


def cheapest(costs: Array, tie: str) -> Array:
    """(n,) the column of each row's least cost; the first or the last of equal ones."""
    labels: Array = (
        costs.argmin(axis=1)
        if tie == "first"
        else costs.shape[1] - 1 - costs[:, ::-1].argmin(axis=1)
    )
    return labels.astype(np.int32)


def tied(costs: Array) -> Array:
    """The rows whose least cost stands in more than one column."""
    return np.flatnonzero((costs == costs.min(axis=1, keepdims=True)).sum(axis=1) > 1)


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Slices that cover the rows of a table, a cache-sized piece at a time."""
    size = max(BLOCK // width, 256)
    return (slice(start, start + size) for start in range(0, rows, size))
