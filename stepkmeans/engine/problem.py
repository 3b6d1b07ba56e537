"""What is to be clustered, and by which rules."""

from __future__ import annotations

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..arithmetic import Array, floats, fraction, frozen, whole_numbers
from ..points import Points, check_finite
from .sums import Span, span_of

SMALLEST = 1e-100  # data that is all smaller than this has squares too near to underflow


class Rules(NamedTuple):
    """The conventions of a run. `stepkmeans.run` says what each means."""

    k: int
    metric: str = "euclidean"
    update: str = "mean"
    online: bool = False
    tie: str = "first"
    empty: str = "keep"
    scale: str | None = None
    max_iter: int = 300
    tol: float = 0
    digits: int | None = None
    rounding: str = "half-up"
    carry: bool = False


class Problem:
    """Points ready for the loop: scaled, and held as Fractions (`exact`) or as float64.

    Attributes:
        source: the points as they were given.
        points: (n, d) the points that the loop sees, `(source - offset) / unit`.
        weights: (n,), or None where every point counts once.
    """

    def __init__(self, source: Points, rules: Rules, weights: Points | None, exact: bool) -> None:
        self.source, self.rules, self.exact = source, rules, exact
        self.weights = None if weights is None else frozen(self.numbers(weights)[:, 0])
        self.total_weight = len(source) if weights is None else float(weights.values.sum())
        self.span = self.check_size(source.values, "column")
        if 0 < self.span.largest < SMALLEST:
            raise ValueError("the data is too small: squared distances underflow; rescale it")
        self.points = frozen(self.numbers(source))
        if rules.scale:
            self.offset, self.unit = _scaling(self.points, rules.scale)
            self.points = frozen((self.points - self.offset) / self.unit)
            self.span = span_of(self.floats)

    def numbers(self, points: Points) -> Array:
        """Any points in this problem's kind of number."""
        return points.fractions() if self.exact else points.values

    def scaled(self, points: Points, what: str, as_floats: bool = False) -> Array:
        """Starts or new points, given in the original units, as the loop sees them."""
        d = self.points.shape[1]
        if points.shape[1] != d:
            raise ValueError(
                f"{what} must have {d} coordinate{'s' * (d > 1)} each, like the data, "
                f"not {points.shape[1]}"
            )
        self.check_size(points.values, f"{what}: column")
        numbers = points.values if as_floats else self.numbers(points)
        if self.rules.scale:
            numbers = (numbers - self.offset.astype(numbers.dtype)) / self.unit.astype(
                numbers.dtype
            )
            self.check_size(floats(numbers), f"{what}: column")
        return numbers

    def original(self, centroids: Array) -> Array:
        """Scaled coordinates back in the original units."""
        return centroids * self.unit + self.offset if self.rules.scale else centroids

    def check_size(self, values: Array, what: str) -> Span:
        """Refuse values so large that a sum of their squares would be infinite."""
        span = span_of(values)
        check_finite(values, span.largest)
        terms = values.shape[1] * max(self.total_weight, len(self.source))
        if not math.isfinite(4 * span.largest * span.largest * terms):
            column = np.abs(values).max(axis=0).argmax() + 1
            raise ValueError(
                f"{what} {column} is too large: squared distances overflow; rescale it"
            )
        return span

    def weighted(self, values: Array) -> Array:
        """One value for each point, times the point's weight."""
        return values if self.weights is None else values * self.weights

    @cached_property
    def floats(self) -> Array:
        """(n, d) the points as float64."""
        return floats(self.points)

    @cached_property
    def whole(self) -> tuple[Array, int]:
        """Exact points as integers, and their common denominator."""
        return whole_numbers(self.points)

    @cached_property
    def tolerance(self) -> Any:
        """`tol` times the mean variance of the columns: the summed squared shift that stops."""
        variances = _variances(self.points)
        tol = fraction(self.rules.tol) if self.exact else self.rules.tol
        return tol * variances.sum() / len(variances)


def _variances(points: Array) -> Array:
    variances: Array = ((points - points.sum(axis=0) / len(points)) ** 2).sum(axis=0) / len(points)
    return variances


def _scaling(points: Array, scale: str) -> tuple[Array, Array]:
    """What to subtract from each column and what to divide it by. A constant one becomes 0."""
    low, high = points.min(axis=0), points.max(axis=0)
    if scale == "minmax":
        offset, unit = low, high - low
    else:
        offset, unit = points.mean(axis=0), np.sqrt(_variances(points))
    return np.where(low == high, low, offset), np.where(low == high, 1, unit)
