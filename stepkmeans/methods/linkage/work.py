"""The work of linkage as parts: each merge, its height and its new row, with their mistakes.

A step's table is what all the earlier steps have left of the first one. So each step's parts have
names of their own, "merge 2" and "row 2", and a rule replays those that came before it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...core.arithmetic import Array, roots, settled
from ...core.text import later
from ...engine.common_parts import clusters_part
from ...engine.lengths import length
from ...engine.pairwise import distances_from
from ...engine.pairwise_parts import as_numbers, both_halves, first_table, lower_half, measure
from ...engine.parts import (
    ABSENT,
    FORGOTTEN,
    OF_THE_METHOD,
    OF_TIES,
    Each,
    Holds,
    Part,
    Sentences,
    Work,
    WrongRule,
    column_of,
)
from .linkage import AVERAGE, CENTROID, LINKAGES, SINGLE, WARD, Linkage
from .on_paper import Members, Sheet
from .tree import Tree

SIZES_IGNORED = later("cluster sizes ignored")


def midway(table: Array, sizes: Array, a: int, b: int) -> Array:
    """A common mistake for the average: A and B count alike, whatever their sizes."""
    return np.asarray((table[a] + table[b]) / 2)


def linkage_work(tree: Tree) -> Work:
    """The work of a whole tree, and of its cut if one was asked for."""
    given, opening = first_table(tree.space)
    if tree.space.source.are_similarities:
        given = {"distances": lower_half(tree.space.flipped(distances_from(tree.space)))}

    def parts(number: int) -> list[Part]:
        own = [_merge(tree, number), _height(tree, number)]
        if number < tree.n - 1:
            own += [_centroid(tree, number)] if has_centroids(tree) else []
            own.append(_row(tree, number))
        return opening + own if number == 1 else own

    def finished(number: int, tables: Any) -> bool:
        return number >= tree.n - 1

    closing = [] if tree.k is None and tree.height is None else [_cut(tree)]
    return Work(tree.space, given, parts, finished, closing, later("Merge {n}"))


def named(part: str, number: int) -> str:
    """The name of one step's "merge", "height", "centroid" or "row"."""
    return f"{part} {number}"


def has_centroids(tree: Tree) -> bool:
    """Whether each new row is measured from a new centroid. A given table has none to show."""
    return tree.linkage == CENTROID and not tree.space.source.are_distances


def which_merges(tree: Tree) -> str:
    """The entry of the table to look for."""
    if tree.space.source.are_similarities:
        return later("The table holds similarities, so it is the largest entry that merges.")
    return later("Under every linkage, it is the least entry of the table that merges.")


def height_title(tree: Tree) -> str:
    """What the height of a merge is called."""
    return later("Similarity") if tree.space.source.are_similarities else later("Height")


def _earlier(number: int, *parts: str) -> tuple[str, ...]:
    """The names of these parts in each step before this one."""
    return tuple(named(part, step) for step in range(1, number) for part in parts)


def _before(number: int) -> tuple[str, ...]:
    """The tables that `_replayed` takes."""
    return ("distances", *_earlier(number, "merge", "row"))


def _replayed(tree: Tree, distances: Array, *steps: Array) -> Sheet:
    """The sheet after some merges, with each new row as it was written down."""
    space = tree.space
    sheet = Sheet(space.flipped(both_halves(space, distances)))
    for merge, row in zip(steps[::2], steps[1::2]):
        members, written = merge[0, 0], row[:, 0]
        others = [min(cluster) for cluster in sheet.clusters if not cluster & members]
        filled = [first for first in others if written[first] is not None]
        # The linkage only fills the gaps of a written row. Without any, the quickest will do.
        a = sheet.merge(members, SINGLE if filled == others else tree.linkage)
        firsts = [min(cluster) for cluster in sheet.clusters]
        places = [firsts.index(first) for first in filled]
        entries = space.flipped(as_numbers(space, written[filled]))
        sheet.table[a, places] = sheet.table[places, a] = entries
    return sheet


def _merge(tree: Tree, number: int) -> Part:
    def tied(*tables: Array, pick: Callable[..., Any] = min) -> list[Members]:
        return _replayed(tree, *tables).pairs(pick)

    def merge(*tables: Array, pick: Callable[..., Any] = min) -> Array:
        return column_of(tied(*tables, pick=pick)[:1])

    def without(absent: Array, *tables: Array) -> Array:
        sheet = _replayed(tree, *tables)
        sheet.leave_out(absent[0, 0])
        return column_of(sheet.pairs()[:1] or [None])

    return Part(
        named("merge", number),
        "merge",
        title=later("The merge"),
        heading=later("Points of the new cluster"),
        place=later("the points of the new cluster"),
        holds=Holds.POINTS,
        needs=_before(number),
        rule=merge,
        share=20,
        wrong=[
            WrongRule(later("the farthest pair merged"), partial(merge, pick=max)),
            WrongRule(FORGOTTEN, without, (ABSENT, *_before(number))),
        ],
        choices=lambda *tables: column_of([tied(*tables)]),
        otherwise=later("not the nearest pair"),
        hint=which_merges(tree),
    )


def _height(tree: Tree, number: int) -> Part:
    def height(merge: Array, *tables: Array) -> Array:
        sheet = _replayed(tree, *tables)
        places = sheet.touched(merge[0, 0]) or [0]
        return column_of([tree.space.flipped(settled(sheet.table[places[0], places[-1]]))])

    def increase(merge: Array, *tables: Array) -> Array:
        return np.asarray(height(merge, *tables) ** 2 / 2)

    wrong = [WrongRule(later("ΔSSE instead of the height"), increase)]
    return Part(
        named("height", number),
        "height",
        title=height_title(tree),
        place=later("the height of the merge"),
        needs=(named("merge", number), *_before(number)),
        rule=height,
        share=10,
        wrong=wrong if tree.linkage == WARD else (),
        hint=later("The height is the table's entry for the two clusters that merge."),
    )


def _centroids(tree: Tree, *steps: Array) -> dict[Members, Array]:
    """Each cluster's centroid after some merges, as it was written down. The newest comes last."""
    centroids = {frozenset([row]): point for row, point in enumerate(tree.space.points)}
    for merge, written in zip(steps[::2], steps[1::2]):
        joined = [cluster for cluster in centroids if cluster & merge[0, 0]]
        centroids = {cluster: centroids[cluster] for cluster in centroids if cluster not in joined}
        centroids[frozenset().union(*joined)] = as_numbers(tree.space, written[0])
    return centroids


def _centroid(tree: Tree, number: int) -> Part:
    def mean(merge: Array) -> Array:
        points = tree.space.points[sorted(merge[0, 0]) or [0]]
        return np.asarray(points.sum(axis=0, keepdims=True) / len(points))

    def midpoint(merge: Array, *steps: Array) -> Array:
        centroids = _centroids(tree, *steps)
        ends = [centroids[cluster] for cluster in centroids if cluster & merge[0, 0]]
        return np.asarray(sum(ends) / len(ends))[None] if ends else mean(merge)

    merge = named("merge", number)
    return Part(
        named("centroid", number),
        "centroid",
        title=later("The new centroid"),
        heading=later("Centroid: {column}"),
        place=later("{column} of the new centroid"),
        columns=Each.COORDINATE,
        needs=(merge,),
        rule=mean,
        share=10,
        wrong=[WrongRule(SIZES_IGNORED, midpoint, (merge, *_earlier(number, "merge", "centroid")))],
        hint=later("Average all the points of the new cluster, column by column."),
    )


def _row(tree: Tree, number: int) -> Part:
    def row(merge: Array, *tables: Array, linkage: Linkage = tree.linkage) -> Array:
        sheet, cells = _replayed(tree, *tables), np.full((tree.n, 1), None)
        a = sheet.merge(merge[0, 0], linkage)
        for place, cluster in enumerate(sheet.clusters):
            if place != a:
                cells[min(cluster), 0] = tree.space.flipped(sheet.table[a, place])
        return cells

    def from_centroids(*steps: Array) -> Array:
        centroids, cells = _centroids(tree, *steps), np.full((tree.n, 1), None)
        *others, newest = centroids
        for cluster in others:
            gap = centroids[cluster] - centroids[newest]
            cells[min(cluster), 0] = roots(settled((gap**2).sum(keepdims=True)))[0]
        return cells

    needs, wrong = (named("merge", number), *_before(number)), []
    if tree.linkage == AVERAGE:
        unweighted = AVERAGE._replace(new_row=midway)
        wrong.append(WrongRule(SIZES_IGNORED, partial(row, linkage=unweighted)))
    for other in LINKAGES.values():
        # Nobody takes centroids or Ward's rule to a table of similarities.
        if other != tree.linkage and not (other.squared and tree.space.source.are_similarities):
            wrong.append(WrongRule(later("the wrong linkage"), partial(row, linkage=other), needs))
    return Part(
        named("row", number),
        "distance",
        title=later("The new row"),
        heading=later("From the new cluster"),
        place=later("the new cluster to that of {row}"),
        rows=Each.POINT,
        needs=_earlier(number + 1, "merge", "centroid") if has_centroids(tree) else needs,
        rule=from_centroids if has_centroids(tree) else row,
        share=15 if has_centroids(tree) else 25,
        wrong=wrong,
        hint=tree.linkage.sentence,
    )


def _cut(tree: Tree) -> Part:
    def labels(*tables: Array) -> Array:
        owners, flipped = np.arange(tree.n), tree.space.flipped
        for done, (merge, height) in enumerate(zip(tables[::2], tables[1::2])):
            if tree.height is None and done >= tree.kept:
                break
            if tree.height is not None and flipped(height[0, 0]) > flipped(settled(tree.height)):
                break
            joined = np.isin(owners, owners[sorted(merge[0, 0])])
            owners[joined] = joined.argmax()
        return np.unique(owners, return_inverse=True)[1][:, None]

    return clusters_part(
        title=later("The clusters at the cut"),
        needs=_earlier(tree.n, "merge", "height"),
        rule=labels,
        share=10,
        hint=later("Keep the merges under the cut, and undo those above it."),
    )


def conventions(tree: Tree) -> Sentences:
    """What a worksheet must state."""
    similarities = tree.space.source.are_similarities
    sentences: Sentences = [
        (
            later("Merge the nearest two clusters, again and again, until one is left."),
            OF_THE_METHOD,
        ),
        *([(which_merges(tree), {})] if similarities else measure(tree.space)),
        (tree.linkage.sentence, OF_THE_METHOD | {"name": tree.linkage.noun}),
        (
            later("A cluster goes by its first point. Of equally near pairs, take the first."),
            OF_TIES,
        ),
    ]
    if tree.k is not None:
        sentences.append((later("Then cut the tree so that k = {k}."), {"k": tree.k}))
    elif tree.height is not None:
        cut = later("Then cut the tree at height {height}; a merge at just that height stays.")
        if similarities:
            cut = later("Then cut the tree at similarity {height}; a merge at just that stays.")
        sentences.append((cut, {"height": length(tree.height**2)}))
    if tree.k is not None or tree.height is not None:
        sentences.append((later("Number the clusters in the order of their first points."), {}))
    return sentences
