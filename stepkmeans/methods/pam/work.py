"""The work of PAM as parts: distances, clusters, cost, swaps and medoids, with their mistakes."""

from functools import partial
from random import Random
from typing import Any

import numpy as np

from ...core.arithmetic import Array, settled
from ...core.text import later
from ...engine.common_parts import nearest_part
from ...engine.metrics import MANHATTAN, nearest
from ...engine.pairwise import distances_from
from ...engine.pairwise_parts import MARGIN, as_numbers, measure, mistaken_tables, sheet_table
from ...engine.parts import (
    ABSENT,
    FORGOTTEN,
    OF_THE_METHOD,
    OF_TIES,
    Each,
    Holds,
    Part,
    Sentences,
    Tables,
    Work,
    WrongRule,
    column_of,
    earlier,
)
from ...engine.space import Space
from . import pam
from .pam import Swap
from .search import Search

STARTS_TRIED = 6  # for one set of points, when a sheet is made
TRIED = "distances 2"


def pam_work(search: Search) -> Work:
    """The work of a search, from its first medoids on."""
    space, table = search.space, distances_from(search.space)
    assigning = [_distances(space, table), nearest_part(share=15), _cost(space)]
    swapping = [_swaps(space, table, search.trial), _medoids()]
    if search.trial:
        swapping = [*_tried(space, table, search.trial, *assigning[:2]), *swapping]

    def parts(number: int) -> list[Part]:
        return assigning if search.trial and number > 1 else assigning + swapping

    def finished(number: int, tables: Tables) -> bool:
        if search.trial and number > 1:
            return True
        return _rows(tables["medoids"]) == _rows(tables[earlier("medoids")])

    given = {"medoids": column_of(search.start)}
    return Work(space, given, parts, finished, (), later("Round {n}"), not search.trial)


def _tried(space: Space, table: Array, trial: Swap, distances: Part, clusters: Part) -> list[Part]:
    """The rough work for pricing one swap: the distances and clusters as they would be after it."""

    def swapped(distances: Array, table: Array = table) -> Array:
        after = as_numbers(space, distances).copy()
        after[:, trial.cluster] = table[trial.row]
        return after

    wrong = [WrongRule(cause, partial(swapped, table=t)) for cause, t in mistaken_tables(space)]
    title, needs = later("After the swap"), ("distances",)
    return [
        distances._replace(
            name=TRIED, title=title, needs=needs, rule=swapped, wrong=wrong, share=0
        ),
        clusters._replace(name="clusters 2", title=title, needs=(TRIED,), share=0),
    ]


def _rows(medoids: Array) -> list[int]:
    return [int(row) for row in medoids[:, 0]]


def _distances(space: Space, table: Array) -> Part:
    def to_medoids(medoids: Array, table: Array = table) -> Array:
        return table[:, _rows(medoids)]

    wrong = [WrongRule(later("the previous medoids"), to_medoids, (earlier("medoids"),))]
    for cause, other in mistaken_tables(space):
        wrong.append(WrongRule(cause, partial(to_medoids, table=other)))
    return Part(
        "distances",
        "distance",
        title=later("Distances"),
        heading=later("to the medoid of {column}"),
        place=later("point {row} to the medoid of {column}"),
        rows=Each.POINT,
        columns=Each.CLUSTER,
        needs=("medoids",),
        rule=to_medoids,
        share=20,
        wrong=wrong,
        hint=later("A medoid is one of the points: measure from it to each of the others."),
    )


def _cost(space: Space) -> Part:
    def cost(distances: Array, clusters: Array, power: int = 1) -> Array:
        own = np.take_along_axis(as_numbers(space, distances), clusters.astype(int), axis=1)
        return column_of([settled((own**power).sum())])

    def everything(distances: Array, clusters: Array) -> Array:
        return column_of([as_numbers(space, distances).sum()])

    def without(absent: Array, distances: Array, clusters: Array) -> Array:
        others = np.arange(len(distances)) != absent[0, 0]
        return cost(distances[others], clusters[others])

    return Part(
        "cost",
        "cost",
        title=later("Cost"),
        place=later("the cost"),
        needs=("distances", "clusters"),
        rule=cost,
        share=10,
        wrong=[
            WrongRule(later("the distances squared"), partial(cost, power=2)),
            WrongRule(later("the distances to every medoid added"), everything),
            WrongRule(FORGOTTEN, without, (ABSENT, "distances", "clusters")),
        ],
        hint=later("Add up each point's distance to its own medoid."),
    )


def _swaps(space: Space, table: Array, trial: Swap | None) -> Part:
    def reassigned(before: Array, after: Array) -> Any:
        return pam.cost(after, list(range(after.shape[1])))

    def left_in_place(before: Array, after: Array) -> Any:
        return after[np.arange(len(after)), nearest(before)].sum()

    def change(before: Array, after: Array) -> Any:
        return reassigned(before, after) - reassigned(before, before)

    def costs(distances: Array, medoids: Array, *tried: Array, price: Any = reassigned) -> Array:
        before, priced = as_numbers(space, distances), np.full(distances.shape, None)
        for cluster, row in [trial] if trial else pam.all_swaps(len(table), _rows(medoids)):
            after = before.copy()
            after[:, cluster] = table[row]
            priced[row, cluster] = price(before, as_numbers(space, tried[0]) if tried else after)
        return priced

    def without(absent: Array, *tables: Array) -> Array:
        others = np.arange(len(table)) != absent[0, 0]
        return costs(*tables, price=lambda before, after: after[others].min(axis=1).sum())

    needs = ("distances", "medoids", TRIED) if trial else ("distances", "medoids")
    return Part(
        "swaps",
        "swap",
        title=later("The cost after each swap"),
        heading=later("as the medoid of {column}"),
        place=later("the cost with {row} as the medoid of {column}"),
        rows=Each.POINT,
        columns=Each.CLUSTER,
        needs=needs,
        rule=costs,
        share=30,
        relative_to="cost",
        wrong=[
            WrongRule(later("points not assigned anew"), partial(costs, price=left_in_place)),
            WrongRule(later("the change instead of the cost"), partial(costs, price=change)),
            WrongRule(FORGOTTEN, without, (ABSENT, *needs)),
        ],
        hint=later("After a swap, every point takes whichever medoid is then the nearest."),
    )


def _medoids() -> Part:
    def priced(swaps: Array) -> dict[Swap, Any]:
        return {Swap(*place): cost for place, cost in np.ndenumerate(swaps.T) if cost is not None}

    def helpful(swaps: Array, cost: Array) -> list[Swap]:
        return [swap for swap, after in priced(swaps).items() if after < cost[0, 0]]

    def best(swaps: Array, cost: Array) -> list[Swap]:
        costs, lower = priced(swaps), helpful(swaps, cost)
        return [swap for swap in lower if costs[swap] == min(costs.values())]

    def cheapest(swaps: Array, cost: Array) -> list[Swap]:
        return sorted(priced(swaps), key=priced(swaps).__getitem__)

    def medoids(swaps: Array, cost: Array, old: Array, candidates: Any = best) -> Array:
        found = candidates(swaps, cost)
        return column_of(pam.swapped(_rows(old), found[0]) if found else _rows(old))

    def equally_good(swaps: Array, cost: Array, old: Array) -> Array:
        outcomes = [pam.swapped(_rows(old), swap) for swap in best(swaps, cost)] or [_rows(old)]
        return column_of([sorted(set(rows)) for rows in zip(*outcomes)])

    return Part(
        "medoids",
        "medoid",
        title=later("New medoids"),
        heading=later("Medoid"),
        place=later("the new medoid of {row}"),
        rows=Each.CLUSTER,
        holds=Holds.POINT,
        needs=("swaps", "cost", "medoids"),
        rule=medoids,
        share=15,
        wrong=[
            WrongRule(later("the first swap, not the best"), partial(medoids, candidates=helpful)),
            WrongRule(later("a swap that does not help"), partial(medoids, candidates=cheapest)),
        ],
        choices=equally_good,
        hint=later("Make the swap with the least cost, but only if that is below the cost now."),
    )


def conventions(search: Search) -> Sentences:
    """What a worksheet must state."""
    name = search.space.source.name
    start = later("Run PAM with k = {k}, from the medoids {names}, in the order of the clusters.")
    sentences = [(start, {"k": search.k, "names": ", ".join(map(name, search.start))})]
    sentences += measure(search.space)
    sentences.append(
        (later("The cost is the sum of the distances to the nearest medoids."), OF_THE_METHOD)
    )
    if trial := search.trial:
        swap = later("Try swapping {old} for {new}, and keep the swap only if it lowers the cost.")
        sentences.append((swap, {"old": name(search.start[trial.cluster]), "new": name(trial.row)}))
    else:
        swap = later("Price every swap, make the best one, and repeat until none lowers the cost.")
        sentences.append((swap, OF_THE_METHOD))
    sentences.append((later("A new medoid takes the number of the old one."), {}))
    return [*sentences, (later("A tie goes to the lowest-numbered cluster."), OF_TIES)]


def sheet_options(
    points: list[list[int]], k: int, chance: Random, **given: Any
) -> dict[str, Any] | None:
    """Medoids from which one clear swap finishes the search, or None. `given` options are kept."""
    options = {"metric": MANHATTAN.name, **given, "k": k}
    table = sheet_table(points, options)
    for _ in range(STARTS_TRIED if k < len(points) else 0):
        start = sorted(chance.sample(range(len(points)), k))
        rounds = list(pam.pam(table, start))
        if len(rounds) == 2 and all(_is_clear(table, *made) for made in rounds):
            return options | {"medoids": start}
    return None


def _is_clear(table: Array, medoids: list[int], made: Swap | None) -> bool:
    """Whether a round has no choice that rounding could turn."""
    if (np.diff(np.sort(table[:, medoids])[:, :2]) < MARGIN).any():
        return False
    swaps = pam.all_swaps(len(table), medoids)
    outcomes = [medoids, *(pam.swapped(medoids, swap) for swap in swaps)]
    least, second, *_ = sorted(pam.cost(table, rows) for rows in outcomes)
    if (table % 1 == 0).all():  # nothing is rounded, and an equal cost is plainly no gain
        return made is None or bool(least < second)
    return bool(second - least > len(table) * MARGIN / 2)
