"""The update: every centroid moves to the middle of its cluster."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np

from ..arithmetic import Array, rounded
from .distance import blocks, cost_table, distances, own_costs
from .problem import Problem
from .sums import Sums


def update(problem: Problem, labels: Array, centroids: Array, sums: Sums | None = None) -> Array:
    """(k, d) the new centroids. An empty cluster keeps its own, unless the rule moves it."""
    middles, weights = _middles(problem, labels, centroids, sums)
    if problem.rules.empty == "farthest" and not weights.all():
        middles, weights = _middles(problem, refilled(problem, labels, centroids), centroids)
    return np.where((weights > 0)[:, None], carried(problem, middles), centroids)


def _middles(
    problem: Problem, labels: Array, centroids: Array, sums: Sums | None = None
) -> tuple[Array, Array]:
    if problem.rules.update == "mean":
        return sums.means() if sums else means(problem, labels)
    middles = centroids.copy()
    for cluster in range(len(centroids)):
        if len(rows := members(problem, labels, cluster)):
            if problem.rules.update == "median":
                middles[cluster] = [(low + high) / 2 for low, high in middle_values(problem, rows)]
            else:
                totals = summed_distances(problem, rows)
                middles[cluster] = problem.points[medoid(problem, rows, totals, centroids[cluster])]
    return middles, sizes(problem, labels)


def members(problem: Problem, labels: Array, cluster: int) -> Array:
    """The rows that count in a cluster: those that weigh something."""
    return np.flatnonzero(problem.weighted(labels == cluster))


def sizes(problem: Problem, labels: Array) -> Array:
    """(k,) how many points count in each cluster."""
    counted = labels if problem.weights is None else labels[problem.weights > 0]
    return np.bincount(counted, minlength=problem.rules.k)


def means(problem: Problem, labels: Array) -> tuple[Array, Array]:
    """(k, d) each cluster's sum over its weight (0 if it is empty), and (k,) the weights."""
    k, weights = problem.rules.k, problem.weights
    if not problem.exact:
        sums = Sums(problem.points, weights, problem.span, k)
        sums.move(np.arange(len(labels)), None, labels)
        return sums.means()
    points, denominator = problem.whole
    totals, counts = np.zeros((k, points.shape[1]), dtype=object), np.zeros(k, dtype=object)
    np.add.at(totals, labels, points if weights is None else points * weights[:, None])
    np.add.at(counts, labels, 1 if weights is None else weights)
    rows = [[Fraction(t, denominator * (n or 1)) for t in row] for row, n in zip(totals, counts)]
    return np.array(rows, dtype=object), counts


def middle_values(problem: Problem, rows: Array) -> list[tuple[Any, Any]]:
    """For each column, the two values in the middle: the same one twice for an odd count."""
    weights = np.ones(len(rows), dtype=int) if problem.weights is None else problem.weights[rows]
    pairs = []
    for column in problem.points[rows].T:
        order = np.argsort(column)
        running = np.cumsum(weights[order])
        low, high = (np.searchsorted(2 * running, running[-1], side) for side in ("left", "right"))
        pairs.append((column[order[low]], column[order[high]]))
    return pairs


def summed_distances(problem: Problem, rows: Array) -> Array:
    """For each of these points, its distances to all of them, added up."""
    points, metric = problem.points[rows], problem.rules.metric
    totals = []
    for block in blocks(len(rows), len(rows)):
        table = cost_table(points[block], points, metric)
        table = table if problem.exact else distances(table, metric)
        if problem.weights is not None:
            table = table * problem.weights[rows]
        totals.append(table.sum(axis=1))
    return np.concatenate(totals)


def medoid(problem: Problem, rows: Array, totals: Array, current: Array) -> int:
    """The member with the least of `summed_distances`. Among equals, the current one stays."""
    least = totals.min() if problem.exact else totals.min() * (1 + 1e-13)  # sums of rounded roots
    best = rows[totals <= least]
    return int(best[(problem.points[best] == current).all(axis=1).argmax()])


def refilled(problem: Problem, labels: Array, centroids: Array) -> Array:
    """The labels after each empty cluster takes one of the points farthest from their centroids."""
    empty = np.flatnonzero(sizes(problem, labels) == 0)
    costs = own_costs(problem.points, centroids, labels, problem.rules.metric)
    if problem.weights is not None:
        costs[problem.weights == 0] = 0
    count = min(len(empty), int(np.count_nonzero(costs)))
    if count > 2 and not problem.exact:  # the order in which scikit-learn hands them out
        farthest = np.argpartition(costs, -count)[: -count - 1 : -1]
    else:
        farthest = np.argsort(-costs, kind="stable")[:count]
    labels = labels.copy()
    labels[farthest] = empty[:count]
    return labels


def carried(problem: Problem, centroids: Array) -> Array:
    """Centroids as the next iteration gets them: rounded, if the run carries its rounding."""
    rules = problem.rules
    if not rules.carry or rules.digits is None or rules.update == "medoid":
        return centroids
    values = [rounded(value, rules.digits, rules.rounding) for value in centroids.flat]
    return np.array(values, dtype=centroids.dtype).reshape(centroids.shape)
