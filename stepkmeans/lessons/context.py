"""What every part of a lesson needs: its words, its number style, and which rows to show."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arithmetic import Array
from ..document.model import Block, Cell, Table, Text, number_cell
from ..document.numbers import Num, Numbers, count, decimals
from ..engine.problem import Problem
from ..locales import Words
from ..points import HAND_SIZED
from .names import centroid_cell
from .view import ALL_ROWS_UP_TO, View

if TYPE_CHECKING:
    from .scenes import Scenes

SELECTED_ROWS = 10
ALL_COLUMNS_UP_TO, SELECTED_COLUMNS = 12, 8
INLINE_UP_TO = 4  # coordinates; more are not written as (x, y, …) in a cell or a heading
GAP = Cell("…")


class Context:
    """One problem, seen through one view."""

    def __init__(self, problem: Problem, view: View, path: Sequence[Array] = ()) -> None:
        """`path` holds the centroids that its pictures must have room for."""
        if view.fractions and not problem.exact:
            raise ValueError("fractions needs an exact run, and this one is in floating point")
        self.problem, self.rules, self.view, self.path = problem, problem.rules, view, path
        self.n, self.d = problem.points.shape
        self.say = Words(view.lang)
        self.digits = problem.rules.digits if view.digits is None else view.digits
        self.numbers = self.numbers_for(problem.floats)
        self.inline = self.d <= INLINE_UP_TO

    def numbers_for(self, values: Array) -> Numbers:
        """The number style for data like this."""
        digits = _enough_digits(values) if self.digits is None else self.digits
        return Numbers(digits, self.rules.rounding, self.view.fractions, self.say.decimal_mark)

    @cached_property
    def original_numbers(self) -> Numbers:
        """The number style for the data before scaling."""
        return self.numbers_for(self.problem.source.values) if self.rules.scale else self.numbers

    @cached_property
    def draw(self) -> Scenes | None:
        """The maker of pictures, if the format has any."""
        if not self.view.pictures:
            return None
        from .scenes import Scenes

        return Scenes(self)

    def name(self, row: int) -> str:
        """A point's name or number."""
        return _clipped(self.problem.source.name(int(row)))

    def names(self, rows: Sequence[int] | Array, most: int = 12) -> str:
        """A list of points, cut short if it is long."""
        shown = rows if self.view.all_rows else rows[:most]
        return self.numbers.comma.join([*map(self.name, shown), *["…"] * (len(rows) > len(shown))])

    def column(self, j: int) -> str:
        """A coordinate's name."""
        return _clipped(self.problem.source.columns[j])

    def heading(self, j: int) -> Cell:
        """A coordinate's name over a column."""
        return Cell("\n".join(textwrap.wrap(self.column(j), 16, break_long_words=False)))

    def point(self, values: Iterable[Any]) -> str:
        """A point of the data, as `(5, 3)`."""
        return self.numbers.point(map(self.numbers.written, values))

    def coordinates(self, centroid: Iterable[Any]) -> list[Num]:
        """A centroid's coordinates, as they are shown."""
        return [self.numbers.show(value) for value in centroid]

    def centroid(self, centroid: Iterable[Any]) -> str:
        """A centroid, as `(47.78, 50.33)`."""
        return self.numbers.point(self.coordinates(centroid))

    def rows(self, *first: Sequence[int] | Array, of: int | None = None) -> Array:
        """The rows to show: all of a short table, or else these and then some from all along."""
        n = self.n if of is None else of
        if self.view.all_rows or n <= ALL_ROWS_UP_TO:
            return np.arange(n)
        spread = np.linspace(0, n - 1, SELECTED_ROWS).astype(int)
        groups = [list(map(int, group[:SELECTED_ROWS])) for group in (*first, spread)]
        return np.array(list(dict.fromkeys(row for g in groups for row in g))[:SELECTED_ROWS])

    @property
    def columns(self) -> range:
        """The coordinates to show."""
        return range(
            self.d if self.view.all_rows or self.d <= ALL_COLUMNS_UP_TO else SELECTED_COLUMNS
        )

    def point_table(
        self,
        rows: Array,
        header: Sequence[Cell],
        cells: Iterable[Sequence[Cell]],
        place: bool = True,
    ) -> Table:
        """A table with a row for each point: its number, name and `place`, then these cells."""
        named, place = self.problem.source.names is not None, place and self.inline
        keys = [Cell("#"), *[Cell(self.say("Name"))] * named, *[Cell(self.say("Point"))] * place]
        body = []
        for row, rest in zip(rows.tolist(), cells):
            key = [number_cell(count(row + 1)), *[Cell(self.name(row))] * named]
            key += [Cell(self.point(self.problem.points[row]))] if place else []
            body.append([cell._replace(point=row) for cell in (*key, *rest)])
        return Table([*keys, *header], body, keys=1 + (named or place))

    def selection(self, shown: int, of: int | None = None) -> list[Block]:
        """The note that marks a table as a selection, if it is one."""
        n = self.n if of is None else of
        if shown == n:
            return []
        return [self.omission(self.say("… Rows shown: {shown} of {n}.", shown=shown, n=n))]

    def column_selection(self) -> list[Block]:
        """The same, for a table that leaves out coordinates."""
        if len(self.columns) == self.d:
            return []
        note = self.say(
            "… Columns shown: {shown} of {n}.",
            shown=len(self.columns),
            n=self.d,
        )
        return [self.omission(note)]

    def omission(self, note: str, flag: str = "--all-rows") -> Text:
        """Small print on what is left out. In a terminal it names the flag that shows it."""
        return Text(note if self.view.pictures else f"{note} [{flag}]", "note")

    def centroid_table(
        self, centroids: Array, answer: bool = False, numbers: Numbers | None = None
    ) -> Table:
        """A row for each centroid and a column for each coordinate."""
        numbers = numbers or self.numbers
        columns = [aligned(numbers, centroids[:, j]) for j in self.columns]
        rows = [
            [centroid_cell(cluster), *(number_cell(number, answer=answer) for number in row)]
            for cluster, row in enumerate(zip(*columns))
        ]
        return Table([Cell(self.say("Centroid")), *map(self.heading, self.columns)], rows)


def aligned(numbers: Numbers, values: Iterable[Any]) -> list[Num]:
    """Computed numbers for a column: equal decimals, and none that only hold zeros."""
    values = list(values)
    places = [decimals(value) for value in values]
    digits = max(numbers.digits if p is None else min(p, numbers.digits) for p in places)
    return [numbers._replace(digits=digits).show(value, pad=True) for value in values]


def _clipped(text: str) -> str:
    return text if len(text) <= 60 else text[:59] + "…"


def _enough_digits(values: Array) -> int:
    """2, or more where the data is written with more or lies closer together."""
    some = values[:: 1 + len(values) // HAND_SIZED]
    spreads = [spread for spread in np.ptp(some, axis=0) if spread] or [np.abs(some).max() or 1]
    digits = max(2, 1 - math.floor(math.log10(min(spreads))))
    if values.size <= HAND_SIZED:
        for places in range(5):
            if (values.round(places) == values).all():
                return max(digits, places)
    return digits
