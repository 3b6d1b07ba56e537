"""Linkage on paper: a table that follows anybody's merges, and what makes a fair problem."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Any

import numpy as np

from ...core.arithmetic import Array, roots, settled
from ...engine.metrics import EUCLIDEAN
from ...engine.pairwise_parts import MARGIN, sheet_table
from .linkage import LINKAGES, SINGLE, Linkage, merged, nearest_pair

Members = frozenset[int]
NEAR = Fraction(1, 10**100)  # Entries that are farther apart are not equal on paper.


class Sheet:
    """The clusters and their table of heights, as they stand on somebody's paper."""

    def __init__(self, table: Array) -> None:
        self.table = table
        self.clusters = [frozenset([row]) for row in range(len(table))]

    def touched(self, members: Members) -> list[int]:
        """The clusters that hold any of these points. In a right merge there are two."""
        return [place for place, cluster in enumerate(self.clusters) if cluster & members]

    def pairs(self, pick: Callable[..., Any] = min) -> list[Members]:
        """The members of each pair of clusters whose entry is the least, in the order of ties."""
        entries = {pair: self.table[pair] for pair in combinations(range(len(self.table)), 2)}
        about = pick(entries.values(), default=0)
        low, high = about - NEAR, about + NEAR
        entries = {pair: settled(entry) for pair, entry in entries.items() if low <= entry <= high}
        best = pick(entries.values(), default=None)
        found = [self.clusters[a] | self.clusters[b] for a, b in entries if entries[a, b] == best]
        return found or self.clusters

    def leave_out(self, row: int) -> None:
        """Strike out the cluster of this point."""
        kept = [place for place, cluster in enumerate(self.clusters) if row not in cluster]
        self.table, self.clusters = self.table[np.ix_(kept, kept)], [self.clusters[j] for j in kept]

    def merge(self, members: Members, linkage: Linkage) -> int:
        """Make one cluster of those that hold these points, and return its place."""
        a, *others = self.touched(members) or [0]
        for b in reversed(others):
            sizes = np.array([len(cluster) for cluster in self.clusters], dtype=self.table.dtype)
            if linkage.squared:
                squares = self.table.copy()
                squares[[a, b]] **= 2  # The new row depends on these two alone.
                row = roots(abs(linkage.new_row(squares, sizes, a, b)))
            else:
                row = linkage.new_row(self.table, sizes, a, b)
            self.table = merged(self.table, row, a, b)
            self.clusters[a] |= self.clusters.pop(b)
        return a


def sheet_options(
    points: list[list[int]], k: int, chance: Random, **given: Any
) -> dict[str, Any] | None:
    """The options, if every merge is clear and the tree is no mere chain. `given` ones are kept."""
    options = {"linkage": SINGLE.name, "metric": EUCLIDEAN.name, **given}
    sheet, branches = Sheet(sheet_table(points, options)), len(points) < 5
    while len(sheet.clusters) > 1:
        entries = np.sort(sheet.table[np.triu_indices(len(sheet.table), 1)])
        if not entries[0] or (np.diff(entries[:2]) < MARGIN).any():
            return None
        a, b = (sheet.clusters[place] for place in nearest_pair(sheet.table))
        branches |= len(a) > 1 and len(b) > 1
        sheet.merge(a | b, LINKAGES[options["linkage"]])
    if not branches:
        return None
    return options if "height" in given else options | {"k": k}
