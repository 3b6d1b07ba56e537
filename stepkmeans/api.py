"""`steps` and `run`: the two doors onto the engine."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .checks import as_points
from .engine.lloyd import lloyd
from .engine.restarts import best_of
from .lessons.view import View
from .options import Plan, plan
from .results import Run, Step
from .saving import VIEW_OPTIONS, checked_view


def steps(points: Any, k: int | None = None, **options: Any) -> Iterator[Step]:
    """Yield each iteration of k-means as it is computed.

    It takes the options of `run`, except `n_init`. Bad input raises ValueError here, at the call.
    """
    if options.get("n_init") not in (None, 1):
        raise ValueError("n_init is for run(): steps() follows one start")
    (problem, starts, _), view = planned(points, k, options)
    return (Step(step, view) for step in lloyd(problem, next(starts)))


def run(points: Any, k: int | None = None, **options: Any) -> Run:
    """Run k-means to its end, and keep every step.

    Args:
        points: anything that `load` takes. A bundled example given by name, or given without `k`,
            brings its own k, start and conventions.
        k: the number of clusters.
        init: "first" (the first k distinct points), "random", "k-means++", "greedy-k-means++"
            (scikit-learn's), "farthest", "random-partition", k coordinates, k point names, or a
            function of (points, k, random_state).
        first: the first centre of k-means++ or farthest: a name, a row from 0, or coordinates.
        partition: starting labels from 0, instead of `init`.
        seed: for a random start. Without one, a seed is drawn and shown.
        n_init: how many random starts to try; the best is returned.
        metric: "euclidean", "sqeuclidean" or "manhattan".
        update: "mean", "median" or "medoid".
        online: begin with one pass that updates a running mean after each point.
        tie: the "first" or the "last" of equally near clusters wins.
        empty: an empty cluster may "keep" its centroid, or take the "farthest" point.
        scale: None, "minmax" or "zscore". Starts and new points stay in the original units.
        weights: one for each point.
        max_iter: 300.
        tol: 0. As in scikit-learn, it is scaled by the mean column variance, and compared with the
            summed squared shift.
        digits: decimals shown; by default 2, or more where the data needs them.
        rounding: "half-up", "half-even" or "truncate".
        carry: compute on from each rounded centroid, as people do on paper.
        exact: True for fractions, False for float64; by default, fractions for hand-sized data.

    The lesson options of `Run.save`, such as `lang`, set how the result prints and displays.
    """
    (problem, starts, n_init), view = planned(points, k, options)
    return Run(best_of(problem, starts, n_init), view)


def planned(points: Any, k: int | None, options: dict[str, Any]) -> tuple[Plan, View]:
    """The engine's options as a plan, and the lesson's as a view."""
    shown = {name: options[name] for name in options if name in VIEW_OPTIONS and name != "digits"}
    made = plan(points, k, {name: options[name] for name in options if name not in shown})
    if shown.get("predict") is not None:
        shown["predict"] = as_points(shown["predict"], made.problem.source, "predict")
        made.problem.scaled(shown["predict"], "predict")
    return made, checked_view(View(), shown)
