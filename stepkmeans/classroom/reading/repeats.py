"""Numbers that only say again what stands before them, and so are no further cells."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from .items import Item
from .layout import Line

FEWEST_POINTS, MOST = 4, 0.8
Grid = Sequence[Sequence[Item]]  # with a row for each point


def drop_the_least(lines: Sequence[Line], k: int) -> None:
    """Take out each column, or row, that only repeats the least of the k before it."""
    if k < 2:
        return
    rows = [line.values for line in lines if line.values]
    grids: list[Grid] = [list(run) for _, run in groupby(rows, len)]
    grids += [list(zip(*rows[at : at + k + 1])) for at in range(len(rows) - k)]
    found = [item for grid in grids if len(grid) >= FEWEST_POINTS for item in _repeats(grid, k)]
    for item in found:
        item.number, item.might_name = None, None
    for line in lines:
        line.find_values()


def mark_repeated_terms(lines: Sequence[Line]) -> None:
    """The terms of a sum are cells only where the answer has not just given each of them."""
    stated: Counter[float] = Counter()
    for line in lines:
        terms = [item for item in line.values if item.is_term]
        if terms:
            is_repeated = Counter(item.value for item in terms if item.value) <= stated
            for item in terms:
                item.is_repeated = is_repeated
            stated.clear()
        stated.update(item.value for item in line.values if not item.is_term and not item.is_data)


def _repeats(grid: Grid, k: int) -> Iterator[Item]:
    for column in range(k, len(grid[0])):
        for end in range(max(k, column - 1), column + 1):  # the cluster's number may stand between
            spans = [[item.value for item in row[end - k : end]] for row in grid]
            same = [row[column] for row, span in zip(grid, spans) if row[column].value == min(span)]
            nearest = {span.index(min(span)) for span in spans if max(span) > max(1, min(span))}
            if len(same) >= MOST * len(grid) and len(nearest) > 1:
                yield from same
