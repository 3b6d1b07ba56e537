"""The assignment: every point joins its nearest centroid."""

from __future__ import annotations

import numpy as np

from ..arithmetic import Array
from . import fast, screen
from .distance import blocks, cheapest, cost_table, tied, whole_cost_table
from .problem import Problem, Rules
from .sums import Sums, span_of


def nearest(points: Array, centroids: Array, rules: Rules) -> Array:
    """(n,) the number of each point's nearest centroid."""
    if _can_screen(points, rules):
        return Tracker(points, span_of(points).largest, rules).assign(centroids)
    return _compare_all(points, centroids, rules)


def ties(points: Array, centroids: Array, rules: Rules) -> Array:
    """The rows of the points that have more than one nearest centroid."""
    rows = np.arange(len(points))
    if _can_screen(points, rules):
        tracker = Tracker(points, span_of(points).largest, rules)
        tracker.assign(centroids)
        rows = np.flatnonzero(tracker.safe_until <= 0)
    found = [
        rows[block][tied(cost_table(points[rows[block]], centroids, rules.metric))]
        for block in blocks(len(rows), len(centroids))
    ]
    return np.concatenate([rows[:0], *found])


def _compare_all(points: Array, centroids: Array, rules: Rules) -> Array:
    tables = (
        cost_table(points[rows], centroids, rules.metric)
        for rows in blocks(len(points), len(centroids))
    )
    return np.concatenate([cheapest(table, rules.tie) for table in tables])


def _can_screen(points: Array, rules: Rules) -> bool:
    return points.dtype != object and rules.metric != "manhattan"


class Assigner:
    """Assigns the points of one run, pass after pass, by the quickest way that suits them."""

    def __init__(self, problem: Problem) -> None:
        self.problem, rules = problem, problem.rules
        self.tracker: Tracker | None = None
        self.sums: Sums | None = None  # kept up to date by the tracker, for the update to use
        if _can_screen(problem.points, rules):
            if rules.update == "mean":
                self.sums = Sums(problem.points, problem.weights, problem.span, rules.k)
            self.tracker = Tracker(problem.points, problem.span.largest, rules, self.sums)

    def assign(self, centroids: Array) -> Array:
        """(n,) labels. The next call may overwrite them."""
        problem = self.problem
        if self.tracker:
            return self.tracker.assign(centroids)
        if problem.exact:
            table, _ = whole_cost_table(problem.whole, centroids, problem.rules.metric)
            return cheapest(table, problem.rules.tie)
        return _compare_all(problem.points, centroids, problem.rules)


class Tracker:
    """Euclidean labels that skip the points which cannot have changed cluster (Hamerly's idea).

    A point whose second-nearest centroid is farther by some gap keeps its cluster until its own
    centroid and the others have, between them, drifted that far.
    """

    def __init__(self, points: Array, largest: float, rules: Rules, sums: Sums | None = None):
        self.points, self.largest, self.rules, self.sums = points, largest, rules, sums
        self.labels = np.full(len(points), rules.k, dtype=np.intp)  # k: not assigned yet
        self.safe_until = np.zeros(len(points))  # the drift at which a point needs another look
        self.drift = np.zeros(rules.k + 1)
        self.centroids: Array | None = None

    def assign(self, centroids: Array) -> Array:
        """(n,) labels for these centroids."""
        first_pass = self.centroids is None
        if self.centroids is not None:
            self._add_drift(centroids - self.centroids)
        self.centroids = centroids
        prepared = screen.prepare(centroids, self.largest)
        if kernel := fast.kernel():
            kernel.assign(self, prepared)
            return self.labels
        with fast.on_the_clock(len(self.points) * len(centroids)):
            for start in range(0, len(self.points), 2**17):
                part = slice(start, start + 2**17)
                limits = self.drift.take(self.labels[part])
                doubtful = start + np.flatnonzero(self.safe_until[part] <= limits)
                self._look_again(doubtful, centroids, prepared, first_pass)
        return self.labels

    def _add_drift(self, moves: Array) -> None:
        shifts = np.sqrt(np.einsum("ij,ij->i", moves, moves))
        fastest = shifts.argmax()
        drift = shifts + shifts[fastest]
        own, shifts[fastest] = shifts[fastest], 0
        drift[fastest] = own + shifts.max()
        self.drift[:-1] = (self.drift[:-1] + drift) * (1 + 1e-9)  # rounding must only overstate it

    def _look_again(
        self, rows: Array, centroids: Array, prepared: screen.Screen, first_pass: bool
    ) -> None:
        labels, gaps = np.empty(len(rows), dtype=np.intp), np.empty(len(rows))
        for block in blocks(len(rows), 1 + max(centroids.shape) // 4):
            labels[block], gaps[block] = screen.look(
                self.points.take(rows[block], axis=0), prepared
            )
        if len(close := np.flatnonzero(gaps <= 0)):
            labels[close] = _compare_all(self.points[rows[close]], centroids, self.rules)
        self.safe_until[rows] = gaps + self.drift.take(labels)
        old = self.labels.take(rows)
        moved = slice(None) if first_pass else np.flatnonzero(labels != old)
        self.labels[rows[moved]] = labels[moved]
        if self.sums:
            self.sums.move(rows[moved], None if first_pass else old[moved], labels[moved])
