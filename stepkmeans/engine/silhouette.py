"""The silhouette: how much nearer each point is to its own cluster than to the next one."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..arithmetic import Array
from .distance import cost_table, distances
from .problem import Problem

SAMPLE = 10_000  # points; the work grows as the square of this


class Silhouette(NamedTuple):
    """One value for each point of the sample."""

    rows: Array
    labels: Array
    a: Array  # the mean distance to the rest of its own cluster
    b: Array  # the mean distance to the nearest other cluster
    neighbours: Array  # that other cluster
    s: Array  # (b − a) / max(a, b), and 0 for a point that is alone


def silhouette(problem: Problem, labels: Array, seed: int) -> Silhouette | None:
    """The silhouette of all the points or of a seeded sample; None with fewer than two clusters."""
    rows = np.arange(len(labels))
    if len(rows) > SAMPLE:
        rows = np.sort(np.random.RandomState(seed).permutation(len(rows))[:SAMPLE])
    points, metric = problem.floats[rows], problem.rules.metric
    clusters, own, counts = np.unique(labels[rows], return_inverse=True, return_counts=True)
    if len(clusters) < 2:
        return None

    grouped, edges = points[np.argsort(own, kind="stable")], np.cumsum(counts) - counts
    totals = np.empty((len(rows), len(clusters)))
    for start in range(0, len(rows), 64):  # a strip at a time, never the n × n table
        strip = distances(cost_table(grouped, points[start : start + 64], metric), metric).T
        totals[start : start + 64] = np.add.reduceat(strip, edges, axis=1)

    each = np.arange(len(rows))
    a = totals[each, own] / np.maximum(counts[own] - 1, 1)
    averages = totals / counts
    averages[each, own] = np.inf
    b = averages.min(axis=1)
    larger = np.maximum(a, b)
    s = np.divide(b - a, larger, out=np.zeros(len(rows)), where=(counts[own] > 1) & (larger > 0))
    return Silhouette(rows, labels[rows], a, b, clusters[averages.argmin(axis=1)], s)
