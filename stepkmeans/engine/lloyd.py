"""Lloyd's algorithm: the k-means of the textbooks."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from ..arithmetic import Array
from .assign import Assigner
from .online import online_pass
from .problem import Problem
from .starts import Start
from .step import Run, Step
from .update import update


def lloyd(problem: Problem, start: Start) -> Iterator[Step]:
    """Assign, update, and repeat until no centroid moves. Yield each iteration as a step."""
    run = Run(problem, start)
    centroids = start.centroids  # (k, d)
    assigner = Assigner(problem, centroids)

    for number in count(1):
        if problem.rules.online and number == 1:
            run.online = online_pass(problem, centroids)
            labels, new_centroids = run.online.labels, run.online.new_centroids
        else:
            # Assign: each point joins its nearest centroid.
            labels = assigner.assign(centroids)
            # Update: each centroid moves to the middle of its points.
            new_centroids = update(problem, labels, centroids, assigner.sums)

        stop = why_stop(run, number, centroids, new_centroids)
        yield run.record(labels, new_centroids, stop)
        if stop:
            return
        centroids = new_centroids


def why_stop(run: Run, number: int, centroids: Array, new_centroids: Array) -> str | None:
    """The reason that this iteration is the last, or None if there is more to do."""
    problem = run.problem
    if number > 1 or not problem.rules.online:  # an online pass is always checked by a plain one
        if (new_centroids == centroids).all():
            return "converged"
        if problem.rules.tol and ((new_centroids - centroids) ** 2).sum() <= problem.tolerance:
            return "tolerance"
        if run.has_visited(new_centroids):
            return "cycle"
    return "max_iter" if number == problem.rules.max_iter else None
