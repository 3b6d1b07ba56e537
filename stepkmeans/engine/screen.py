"""A quick look that settles the clear cases, so that only near-ties need full distances.

With x and c shifted to a common origin, |x|² − 2x·c + |c|² in float32 is one matrix product.
Let N = |x|² + |c|² and u = 2⁻²⁴. Rounding x and c changes the squared distance by at most 4uN,
and adding up the d + 2 terms, in any order, by at most 2(d + 2)uN (Higham, "Accuracy and
Stability of Numerical Algorithms", section 3.1). `slack` is more than both together, so

    low = (1 − slack) N − 2x·c   ≤   the true squared distance   ≤   low + 2 slack N.

A point is settled only where its nearest centroid's upper bound is under every other lower bound.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..arithmetic import Array

UNDERFLOW = 2.0**-80  # more than float32 can lose near zero
MARGIN = 1e-6  # of a gap: covers its float32 roots, and the rounding of full float64 distances


class Screen(NamedTuple):
    """Centroids prepared for the matrix product."""

    origin: Array  # (d,)
    zoom: float  # a power of two that brings the data into float32's range
    factors: Array  # (k, d) −2c
    norms: Array  # (k,) (1 − slack)|c|²
    errors: Array  # (k,) 2 slack |c|²
    slack: float


def prepare(centroids: Array, largest: float) -> Screen:
    """The screen for points whose coordinates are at most `largest` in size."""
    k, d = centroids.shape
    largest = max(largest, np.abs(centroids).max(), 1e-100)
    zoom = math.ldexp(1.0, 30 - math.frexp(largest)[1])
    origin = np.sort(centroids, axis=0)[k // 2]  # a median: one far centroid does not drag it
    shifted = (centroids - origin) * zoom
    slack = 1.25 * (d + 8) * 2.0**-23
    norms = np.einsum("ij,ij->i", shifted, shifted)
    return Screen(
        origin,
        zoom,
        (-2 * shifted).astype(np.float32),
        ((1 - slack) * norms).astype(np.float32),
        (2 * slack * norms + UNDERFLOW).astype(np.float32),
        slack,
    )


def look(points: Array, screen: Screen) -> tuple[Array, Array]:
    """Each point's likely label, and a gap that its second-nearest centroid is farther by at least.

    The label is certain where the gap is above 0.
    """
    k = len(screen.norms)
    shifted = np.subtract(
        points.T, screen.origin[:, None], order="C" if points.shape[1] < 16 else "F"
    )
    shifted *= screen.zoom
    shifted = shifted.astype(np.float32)
    low = screen.factors @ shifted  # (k, n)
    low += screen.norms[:, None]
    best = low.min(axis=0)
    numbers = np.arange(k, dtype=np.min_scalar_type(k))[:, None]
    labels = ((low == best) * numbers).max(axis=0).astype(np.intp)  # argmin, but quicker
    low.reshape(-1)[labels * len(points) + np.arange(len(points))] = np.inf
    norms = np.einsum("ij,ij->j", shifted, shifted)
    near = np.sqrt(np.abs(best + (1 + screen.slack) * norms + screen.errors.take(labels)))
    far = np.sqrt(np.maximum(low.min(axis=0) + (1 - screen.slack) * norms - UNDERFLOW, 0))
    return labels, (far * (1 - MARGIN) - near * (1 + MARGIN)).astype(np.float64) / screen.zoom
