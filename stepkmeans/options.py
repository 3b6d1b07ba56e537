"""Checking a caller's options, once, and turning them into a problem and its starts."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterator, Sequence
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .arithmetic import ROUNDINGS, Array
from .engine import starts
from .engine.problem import Problem, Rules
from .engine.starts import Start
from .inputs.load import is_example, load
from .inputs.objects import plain_points, points_from
from .inputs.table import Reading, blaming
from .points import Points

if TYPE_CHECKING:
    from numpy.random import RandomState

SPREADING = ("k-means++", "greedy-k-means++", "farthest")
INITS = ("first", "random", *SPREADING, "random-partition")
CHOICES: dict[str, tuple[str | None, ...]] = {
    "metric": ("euclidean", "sqeuclidean", "manhattan"),
    "update": ("mean", "median", "medoid"),
    "tie": ("first", "last"),
    "empty": ("keep", "farthest"),
    "scale": (None, "minmax", "zscore"),
    "rounding": ROUNDINGS,
}
START_OPTIONS = ("init", "partition", "first", "seed", "n_init")
MAX_DIGITS = 30
MAX_EXACT = 1_000_000  # coordinates
MAX_POINTS = {"medoid": 20_000, "online": 100_000}  # these take n² work, or a Python loop


class Plan(NamedTuple):
    """A checked request: the problem, and the starts to try."""

    problem: Problem
    starts: Iterator[Start]
    n_init: int


def plan(data: Any, k: int | None, options: dict[str, Any]) -> Plan:
    """Check everything, so that bad input fails here and not in the middle of a run."""
    points = load(data)
    if is_example(data) or k is None:
        k, options = with_example(points, k, options)
    options = {name: value for name, value in options.items() if value is not None}
    known = (*Rules._fields[1:], *START_OPTIONS, "weights", "exact")
    if unknown := set(options) - set(known):
        raise ValueError(f"unknown option {min(unknown)!r}; the options are {', '.join(known)}")
    init, partition = options.get("init", "first"), options.get("partition")
    if partition is not None:
        if "init" in options:
            raise ValueError("give init or partition, not both: each is a start")
        partition = _partition(partition, len(points), k)
        k = int(partition.max()) + 1 if k is None else k
    elif not isinstance(init, str) and not callable(init):
        init = _named_rows(points, init) or as_points(init, points, "init")
        k = len(init) if k is None else k
    if k is None:
        raise ValueError("say how many clusters to make: k (-k on the command line)")

    rules = check_rules(
        Rules(k, **{n: v for n, v in options.items() if n in Rules._fields}), points
    )
    weights = check_weights(options.get("weights", points.weights), points)
    problem = Problem(points, rules, weights, _is_exact(options.get("exact"), points, rules))
    n_init = whole("n_init", options.get("n_init", 1), 1)
    return Plan(problem, _starts(problem, init, partition, n_init, options), n_init)


def with_example(
    points: Points, k: int | None, options: dict[str, Any]
) -> tuple[int | None, dict[str, Any]]:
    """An example's own options under the caller's. Its start holds only for its own k."""
    given = {name: value for name, value in options.items() if value is not None}
    own = dict(points.options)
    own_k = own.pop("k", None)
    init = given.get("init")
    fixes_k = "partition" in given or not (init is None or isinstance(init, str) or callable(init))
    if "init" in given or "partition" in given or k not in (None, own_k):
        own = {name: value for name, value in own.items() if name not in START_OPTIONS}
    return own_k if k is None and not fixes_k else k, own | given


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


def check_rules(rules: Rules, points: Points) -> Rules:
    """The rules, if each has a known value and they make sense together."""
    for name, choices in (CHOICES | dict.fromkeys(("online", "carry"), (False, True))).items():
        one_of(name, getattr(rules, name), choices)
    if not isinstance(rules.tol, Real) or not 0 <= rules.tol < math.inf:
        raise ValueError(f"tol must be a number, 0 or more, not {rules.tol!r}")
    if rules.online and rules.update != "mean":
        raise ValueError(f"online keeps a running mean, so it cannot go with update={rules.update}")
    for name, most in MAX_POINTS.items():
        if len(points) > most and (rules.online if name == "online" else rules.update == name):
            raise ValueError(f"{name} updates take at most {most:,} points, not {len(points):,}")
    digits = 2 if rules.carry and rules.digits is None else rules.digits
    return rules._replace(
        k=whole("k", rules.k, 1),
        max_iter=whole("max_iter", rules.max_iter, 1),
        digits=None if digits is None else whole("digits", digits, 0, MAX_DIGITS),
    )


def check_weights(weights: Any, points: Points) -> Points | None:
    """One weight for each point, none below 0 and not all 0."""
    if weights is None:
        return None
    with blaming("weights"):
        checked = plain_points(weights)
        if checked.values.size != len(points) or len(checked) != len(points):
            raise ValueError(
                f"expected one for each of {len(points)} points, not {checked.values.size}"
            )
        if (checked.values < 0).any():
            raise ValueError(f"row {checked.values.argmin() + 1} is negative")
        if not checked.values.any():
            raise ValueError("all are zero; at least one point must weigh something")
    return checked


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


def _is_exact(exact: Any, points: Points, rules: Rules) -> bool:
    one_of("exact", exact, (None, True, False))
    roots = "z-scores" if rules.scale == "zscore" else None
    if rules.update == "medoid" and rules.metric == "euclidean":
        roots = "Euclidean medoids"
    if exact and roots:
        raise ValueError(f"exact=True cannot go with {roots}, which need square roots")
    if exact and points.values.size > MAX_EXACT:
        raise ValueError(f"exact=True takes at most {MAX_EXACT:,} coordinates")
    return not roots and points.hand_sized if exact is None else bool(exact)


def _partition(labels: Any, n: int, k: int | None) -> Array:
    with blaming("partition"):
        values = plain_points(labels).values.ravel()
        if len(values) != n:
            raise ValueError(f"expected a cluster for each of {n} points, not {len(values)}")
        most = n if k is None else whole("k", k, 1)
        if len(bad := np.flatnonzero((values % 1 != 0) | (values < 0) | (values >= most))):
            raise ValueError(
                f"point {bad[0] + 1} is not in one of the {most} clusters "
                "(they count from 0 in Python, and from 1 on the command line)"
            )
    return values.astype(np.intp)


def _named_rows(points: Points, names: Any) -> list[int]:
    """The rows of a list of point names. Empty for anything else."""
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        return []
    known = [points.name(row) for row in range(len(points))]
    rows = []
    for name in names:
        if known.count(name) > 1:
            raise ValueError(f"several points are named {name!r}; give coordinates instead")
        if name in known:
            rows.append(known.index(name))
        elif (
            name.isdecimal() and 1 <= int(name) <= len(known) and not any(map(str.isdecimal, known))
        ):
            rows.append(int(name) - 1)
        else:
            raise ValueError(f"no point is named {name!r}; the names begin {', '.join(known[:8])}")
    return rows


def _starts(
    problem: Problem, init: Any, partition: Array | None, n_init: int, options: dict[str, Any]
) -> Iterator[Start]:
    first, seed = options.get("first"), options.get("seed")
    method = init if isinstance(init, str) and partition is None else None
    if isinstance(init, str):
        one_of("init", init, INITS)
    if seed is not None:
        seed = whole("seed", seed, 0, 2**32 - 1)
    if problem.rules.online and (partition is not None or method == "random-partition"):
        raise ValueError("online starts from k points, so it cannot start from a partition")
    if first is not None:
        if method not in SPREADING:
            raise ValueError(f"first fixes the first centre of {', '.join(SPREADING)}; set init")
        first = _first_row(problem.source, first)
    elif method == "farthest" and seed is None and n_init == 1:
        first = 0 if problem.weights is None else int((problem.weights > 0).argmax())
    if method:
        rows = _enough_rows(problem, weighty=method != "first")

    if callable(init) or method not in (None, "first", "farthest" if first is not None else None):
        seed = new_seed() if seed is None else seed
        random = np.random.RandomState(seed)
        drawn = [draw(problem, init, random, first)._replace(seed=seed)]
        more = (draw(problem, init, random, first)._replace(seed=seed) for _ in range(n_init - 1))
        return (start for part in (drawn, more) for start in part)
    if n_init > 1:
        raise ValueError(
            f"n_init={n_init} would repeat the same run; it needs a random start, "
            "such as init random or k-means++"
        )
    if partition is not None:
        return iter([starts.from_partition(problem, "partition", partition)])
    if method == "first":
        return iter([starts.at_rows(problem, "first", rows)])
    if method:
        return iter([starts.spread_out(problem, method, first, None)])
    return iter([given_start(problem, init)])


def given_start(problem: Problem, init: Points | list[int]) -> Start:
    """A start at these coordinates, or at the points of these rows."""
    if len(init) != problem.rules.k:
        raise ValueError(f"init has {len(init)} starting centroids but k={problem.rules.k}")
    if isinstance(init, Points):
        return Start("given", problem.scaled(init, "init"))
    return starts.at_rows(problem, "named", init)


def draw(problem: Problem, init: Any, random: RandomState, first: int | None = None) -> Start:
    """One random start."""
    if callable(init):
        return _called(problem, init, random)
    if init == "random":
        return starts.random_points(problem, random, distinct=True)
    if init == "random-partition":
        return starts.random_partition(problem, random)
    return starts.spread_out(problem, init, first, random)


def _called(problem: Problem, init: Callable[..., Any], random: RandomState) -> Start:
    import inspect

    k, parameters = problem.rules.k, inspect.signature(init).parameters
    values = problem.source.values.copy()
    if "random_state" in parameters:
        chosen = init(values, k, random_state=random)
    else:
        chosen = init(values, k) if len(parameters) == 2 else init(values, k, random)
    return given_start(problem, as_points(chosen, problem.source, "init"))


def _first_row(points: Points, first: Any) -> int:
    if isinstance(first, str):
        return _named_rows(points, [first])[0]
    if isinstance(first, Integral):
        return whole("first (a row, from 0)", first, 0, len(points) - 1)
    same = (points.values == as_points(first, points, "first").values[0]).all(axis=1)
    if not same.any():
        raise ValueError(f"first must be one of the points, and {first!r} is not")
    return int(same.argmax())


def _enough_rows(problem: Problem, weighty: bool) -> list[int]:
    k = problem.rules.k
    among = np.flatnonzero(problem.weights) if weighty and problem.weights is not None else None
    rows = starts.distinct_rows(problem.points, k, among)
    if len(rows) < k:
        kind = "distinct point" + "s" * (len(rows) > 1) + " of any weight" * (among is not None)
        raise ValueError(f"k={k} but the data has only {len(rows)} {kind}; lower k")
    return rows
