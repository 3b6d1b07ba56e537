"""Checks of single options, with messages that name the cause."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from .inputs.objects import plain_points, points_from
from .inputs.table import Reading, blaming
from .points import Points

SPREADING = ("k-means++", "greedy-k-means++", "farthest")
INITS = ("first", "random", *SPREADING, "random-partition")


def whole(name: str, value: Any, least: int, most: float = math.inf) -> int:
    """An option that must be a whole number within bounds."""
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        bounds = f"at least {least}" if most == math.inf else f"from {least} to {most}"
        raise ValueError(f"{name} must be a whole number, {bounds}, not {value!r}")
    return int(value)


def new_seed() -> int:
    """A seed short enough to copy from a slide."""
    return int.from_bytes(os.urandom(4)) % 1_000_000


def one_of(name: str, value: Any, choices: Sequence[Any]) -> None:
    """Refuse an option whose value is not among its choices."""
    if not isinstance(value, str | bool | np.bool_ | None) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")


def as_points(given: Any, data: Points, what: str) -> Points:
    """Starts or new points. A flat list is one point, or for 1-D data several."""
    with blaming(what):
        headings = [str(name) for name in getattr(given, "columns", ())]
        if hasattr(given, "to_numpy") and set(data.columns) <= set(headings):
            return points_from(given, Reading(columns=data.columns))
        points = plain_points([given] if isinstance(given, Real) else given)
        n, d = points.shape
        flat = (d, n) == (1, data.shape[1]) and n > 1 and np.ndim(given) == 1
        return Points(points.fractions().T) if flat else points
