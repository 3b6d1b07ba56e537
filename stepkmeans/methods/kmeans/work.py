"""The work of k-means as parts: distances, clusters and centroids, with the usual mistakes."""

from collections.abc import Collection
from functools import partial

import numpy as np

from ...core.arithmetic import Array
from ...core.text import later
from ...engine import fast
from ...engine.common_parts import DIVISOR, mistaken_for, nearest_part
from ...engine.metrics import EUCLIDEAN, MANHATTAN, SQUARED, Metric, nearest
from ...engine.parts import (
    ABSENT,
    FORGOTTEN,
    Each,
    Part,
    Tables,
    Work,
    WrongRule,
    column_of,
    earlier,
)
from . import lloyd
from .centres import directions, median
from .history import History
from .moves import carried, refilled
from .problem import Problem

PREVIOUS = later("the previous centroids")
SWAPPED = later("swapped coordinates")
OLD_AVERAGED = later("the old centroid averaged in")
MEDIAN = later("the median instead of the mean")
START, EACH_SSE = "start", "iteration-sse"


def lloyd_work(
    history: History, new_points: Array | None = None, more: Collection[str] = ()
) -> Work:
    """The work of a run. `new_points`, if any, are to be given their clusters at the end.

    An exam may ask for `more`: the START, and the EACH_SSE.
    """
    problem = history.problem
    clusters = nearest_part(25, problem.rules.tie, largest=problem.metric.directional)
    usual = [_distances(problem), clusters, _centroids(problem)]
    closing = _closing(problem, usual, new_points)
    first = _online_parts(history, usual) if history.online else usual
    if START in more:
        first = [_start(history, usual[-1]), *map(_from_the_start, first)]
    if EACH_SSE in more:
        inertia = next(part for part in closing if part.name == "inertia")
        sse = inertia._replace(name="iteration sse", title=later("SSE"), heading=later("SSE"))
        sse = sse._replace(place=later("the SSE"))
        first, usual = [*first, sse], [*usual, sse]

    def finished(number: int, tables: Tables) -> bool:
        if history.stop != "converged" and number >= len(history):
            return True
        if number == 1 and history.online:
            return False
        before = carried(problem, tables[earlier("centroids")])
        after = carried(problem, tables["centroids"])
        return number >= problem.rules.max_iter or bool((before == after).all())

    return Work(
        problem,
        given={"centroids": history.path[0]},
        parts=lambda number: first if number == 1 else usual,
        finished=finished,
        closing=closing,
        step_title=later("Iteration {n}"),
        open_ended=True,
    )


def _distances(problem: Problem) -> Part:
    metric = problem.metric

    def table(centroids: Array, by: Metric = metric) -> Array:
        return by.shown(fast.cost_table(problem.points, carried(problem, centroids), by))

    wrong = [WrongRule(PREVIOUS, table, needs=(earlier("centroids"),))]
    for other in (EUCLIDEAN, SQUARED, MANHATTAN):
        if other != metric and not metric.directional:
            wrong.append(WrongRule(mistaken_for(metric, other), partial(table, by=other)))
    if problem.points.shape[1] == 2:
        wrong.append(WrongRule(SWAPPED, lambda centroids: table(centroids[:, ::-1])))
    return Part(
        "distances",
        "distance",
        title=later("Distances"),
        heading=later("to {column}"),
        place=later("point {row} to {column}"),
        rows=Each.POINT,
        columns=Each.CENTROID,
        needs=("centroids",),
        rule=table,
        share=35,
        wrong=wrong,
        hint=later("Subtract the centroid from the point, coordinate by coordinate."),
    )


def _centroids(problem: Problem) -> Part:
    points, weights, metric = problem.points, problem.weights, problem.metric

    def update(clusters: Array, old: Array, centre: lloyd.Rule | None = None) -> Array:
        labels, old = clusters[:, 0].astype(int), carried(problem, old)
        if problem.rules.empty == "farthest":
            labels = refilled(problem, labels, old)
        new = lloyd.update(points, labels, old, centre or problem.centre.rule(metric), weights)
        return directions(new, old) if metric.directional and not problem.centre.member else new

    def without(absent: Array, clusters: Array, old: Array) -> Array:
        return update(np.where(np.arange(len(clusters))[:, None] == absent, -1, clusters), old)

    wrong = [WrongRule(PREVIOUS, lambda clusters, old: old)]
    if points.shape[1] == 2:
        wrong.append(WrongRule(SWAPPED, lambda clusters, old: update(clusters, old)[:, ::-1]))
    if problem.centre.additive and (metric == MANHATTAN or points.shape[1] == 1):
        wrong.append(WrongRule(MEDIAN, partial(update, centre=median)))
    if problem.centre.additive:
        for cause, centre in wrong_means(len(points), problem.rules.k):
            wrong.append(WrongRule(cause, partial(update, centre=centre)))
    if problem.centre.additive and problem.rules.empty != "farthest":
        wrong.append(WrongRule(FORGOTTEN, without, needs=(ABSENT, "clusters", "centroids")))
    return Part(
        "centroids",
        "centroid",
        title=later("New centroid"),
        heading="{column}",
        place=later("{column} of the new {row}"),
        rows=Each.CENTROID,
        columns=Each.COORDINATE,
        needs=("clusters", "centroids"),
        rule=update,
        share=30,
        wrong=wrong,
        hint=problem.centre.sentence,
        group_title=later("New centroids"),
        whole_rows=True,
    )


def wrong_means(n: int, k: int) -> list[tuple[str, lloyd.Rule]]:
    """The ways in which people get a mean wrong."""

    def size(members: Array, weights: Array | None) -> int:
        return len(members) if weights is None else weights.sum()

    def total(members: Array, weights: Array | None) -> Array:
        return np.asarray(members.sum(axis=0) if weights is None else weights @ members)

    def with_old(members: Array, weights: Array | None, old: Array) -> Array:
        return np.asarray((total(members, weights) + old) / (size(members, weights) + 1))

    def halfway(members: Array, weights: Array | None, old: Array) -> Array:
        return np.asarray((lloyd.mean(members, weights, old) + old) / 2)

    def miscounted(members: Array, weights: Array | None, old: Array, by: int) -> Array:
        divisor = size(members, weights) + by
        return total(members, weights) / (divisor or 1)

    def divided(members: Array, weights: Array | None, old: Array, by: int) -> Array:
        return total(members, weights) / by

    return [
        (OLD_AVERAGED, with_old),
        (OLD_AVERAGED, halfway),
        *((DIVISOR, partial(miscounted, by=by)) for by in (-2, -1, 1, 2)),
        *((DIVISOR, partial(divided, by=by)) for by in {1, 2, k, n}),
    ]


def _start(history: History, centroids: Part) -> Part:
    """The first centroids, where a student has to work them out."""
    start, labels = history.path[0], history.start.partition
    wrong = []
    if labels is not None:
        usual = (rule for rule in centroids.wrong if rule.cause in (SWAPPED, DIVISOR))
        wrong = [
            WrongRule(cause, partial(rule, labels[:, None], start)) for cause, rule, _ in usual
        ]
    return centroids._replace(
        name=START,
        title=later("Starting centroid"),
        place=later("{column} of the starting {row}"),
        needs=(),
        rule=start.copy,
        share=15,
        wrong=wrong,
        hint="" if labels is None else centroids.hint,
        group_title=later("The start"),
    )


def _from_the_start(part: Part) -> Part:
    """A part of the first iteration, which follows from the student's own start."""
    return part._replace(needs=tuple(START if name == "centroids" else name for name in part.needs))


def _online_parts(history: History, usual: list[Part]) -> list[Part]:
    """Within an online pass every cell hangs on all before it, so its tables are simply given."""
    online = history.online
    assert online
    distances = history.problem.metric.shown(online.costs)
    tables = (distances, online.labels[:, None], online.new_centroids)
    return [
        part._replace(needs=(), rule=table.copy, wrong=(), choices=None)
        for part, table in zip(usual, tables)
    ]


def _repeated(part: Part, name: str, title: str) -> Part:
    """A part of the result, which is just the last step's table again."""
    plain = part._replace(wrong=(), choices=None, otherwise="", hint="", group_title="")
    return plain._replace(name=name, title=title, group="result", needs=(part.name,), rule=np.copy)


def _closing(problem: Problem, usual: list[Part], new_points: Array | None) -> list[Part]:
    """What an exam may ask once the iterations are done."""
    _, clusters, centroids = usual

    def inertia(labels: Array, centres: Array, metric: Metric = SQUARED) -> Array:
        costs = fast.own_costs(problem.points, centres, labels[:, 0].astype(int), metric)
        return column_of([problem.weighted(metric.distances(costs)).sum()])

    def new_cluster(centres: Array) -> Array:
        assert new_points is not None
        return nearest(problem.metric.costs(new_points, centres), problem.rules.tie)[:, None]

    parts = [
        _repeated(clusters, "result", later("The result")),
        _repeated(centroids, "final centroids", later("Final centroid")),
        Part(
            "inertia",
            "inertia",
            title=later("Inertia"),
            heading=later("Inertia: the sum of squared distances to the new centroids"),
            place=later("the inertia"),
            needs=("clusters", "centroids"),
            rule=inertia,
            share=15,
            wrong=[WrongRule(later("distances not squared"), partial(inertia, metric=EUCLIDEAN))],
        ),
    ]
    if new_points is not None:
        parts.append(
            clusters._replace(
                name="new point",
                title=later("A new point"),
                heading=later("Cluster of the new point"),
                place=later("the cluster of the new point"),
                rows=Each.ONE,
                needs=("centroids",),
                rule=new_cluster,
                share=10,
                wrong=(),
                choices=None,
            )
        )
    return parts
