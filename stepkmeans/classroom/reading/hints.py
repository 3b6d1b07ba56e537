"""The cells that a number may be meant for, whatever its value: by its labels, or by its place."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ...engine.parts import Each, Holds
from . import words
from .aligning import IN_PLACE, OUT_OF_PLACE, Alignment
from .claims import is_statement
from .columns import Column
from .items import Item, points_of
from .labels import Labels
from .runs import orders
from .sets import is_said
from .targets import NUMBERED, Target
from .values import Place

# The evidence for a number's place. Less than CERTAIN accuses nobody, unless later work follows.
HEMMED_IN, LABELLED, CERTAIN, LIKELY, POSSIBLE = 4.5, 4.0, 3.0, 1.5, 0.0
Hint = tuple[Place, Item, float]


class Hints:
    """Looks for the numbers that belong to one table."""

    def __init__(
        self, aligned: Alignment, labels: Labels, numbers: list[Item], target: Target
    ) -> None:
        self.aligned, self.labels, self.lines = aligned, labels, aligned.lines
        self.numbers, self.target, self.table = numbers, target, aligned.tables[target]
        items = {place: link.items[0] for place, link in self.table.items()}
        self.placed = {place: item for place, item in items.items() if not item.is_data}

    def all(self) -> Iterator[Hint]:
        """Several may be for one number, or for one cell."""
        yield from self._by_label()
        if self.table and self.target.is_marked:
            yield from self._by_layout()
        yield from self._like_its_column()
        if not self.table and self.target.about and self.target.expected.size == 1:
            yield from self._after_the_last_set()
            yield from self._beside_its_set()
        elif not self.table and not self.target.about and len(self.target.places) == 1:
            yield from self._as_a_total()

    def _by_label(self) -> Iterator[Hint]:
        for item in self.numbers:
            if item.is_term or (item.is_data and not item.within):
                continue
            is_bare = not self.lines[item.line].header and "=" not in item.joint
            may_be_a_count = is_bare and not (item.is_telling or self.table or "." in item.text)
            if may_be_a_count or not self.aligned.is_free(item, LABELLED):
                continue
            place = self.labels.home(item, self.target)
            if place and (misfit := self.aligned.misfit(self.target, item)) < OUT_OF_PLACE:
                yield place, item, (LABELLED if self._is_begun(item) else LIKELY) - misfit

    def _is_begun(self, item: Item) -> bool:
        """Labels do not tell the steps apart. A heading must, or the work that leads up to one."""
        target = self.target
        alike = [each for each in self.aligned.alike(target) if each.is_marked]
        if len(alike) < 2 or target.about or self.lines[item.line].step == target.step:
            return True
        found = [each.step for each, table in self.aligned.tables.items() if table]
        return target.step in found or max(0, target.step - 1) in [0, *found]

    def _by_layout(self) -> Iterator[Hint]:
        """The places of a table's cells show where its others would stand."""
        is_weak = sum(link.gain for link in self.table.values()) <= 6  # it may be there by chance
        is_a_sum = 2 * sum(item.is_term for item in self.placed.values()) >= len(self.placed)
        for place, item, gain in (*self._in_parallel(), *self._between()):
            is_alike = is_a_sum or not item.is_term
            if is_alike and self.labels.support(item, self.target, place) >= 0:
                yield place, item, gain - CERTAIN * is_weak
        if self.target.part.columns is Each.COORDINATE:
            yield from self._in_brackets(is_weak)
        if self.target.is_carried:  # later work will show which number it is
            ends = [link.items[0].nth for link in self.table.values()]
            near = [item for item in self.numbers if min(abs(item.nth - end) for end in ends) < 3]
            for place in self.aligned.blanks(self.target):
                yield from ((place, i, POSSIBLE) for i in near if i.within or not i.is_data)

    def _like_its_column(self) -> Iterator[Hint]:
        """A spare number among others of one kind is the cell of its row, or the one blank."""
        target, aligned = self.target, self.aligned
        anchors = aligned.table_before(target) if target.about else self.table
        lines, blanks = [link.line for link in anchors.values()], aligned.blanks(target)
        if not (target.is_marked and lines and blanks):
            return
        reach = 0 if target.about else 1
        for line in self.lines[max(0, min(lines) - reach) : max(lines) + reach + 1]:
            rows = points_of(line.subject or line.items[:1])
            for item in line.values:
                if item.is_data or not aligned.is_free(item, HEMMED_IN):
                    continue
                if target.part.columns in NUMBERED and len(rows) == 1:
                    place = min(rows), Column(aligned, item).index_in(target)
                    yield from ((at, item, HEMMED_IN) for at in blanks if at == place)
                elif len(blanks) == 1 and Column(aligned, item).is_of(target):
                    is_suited = self.labels.support(item, target, blanks[0]) >= 0
                    yield blanks[0], item, CERTAIN + 0.5 if is_suited else LIKELY

    def _in_brackets(self, is_weak: bool) -> Iterator[Hint]:
        """If one coordinate is right, those in its brackets are the others."""
        for (row, _), link in self.table.items():
            gain = CERTAIN + 0.5 - LIKELY * (is_weak and not link.is_strong)
            for column, item in enumerate(self.lines[link.line].bracket(link.items[0])):
                is_blank = item.within and not item.is_data and (row, column) not in self.table
                if is_blank and self.aligned.misfit(self.target, item) < IN_PLACE:
                    yield (row, column), item, gain

    def _in_parallel(self) -> Iterator[Hint]:
        """A cell stands to its row as the rest of its column does to theirs."""
        for place in self.target.places:
            rival = self.placed.get(place)
            if rival and rival.evidence > 3:
                continue
            votes = Counter(self._fourth_corners(*place))
            for item, count in votes.most_common(1):
                is_clear = 2 * count > votes.total() and count > 1 + votes[rival]
                if item and item is not rival and is_clear:
                    yield place, item, HEMMED_IN
                elif item and not rival:
                    yield place, item, LIKELY + (count == votes.total())

    def _fourth_corners(self, i: int, j: int) -> Iterator[Item | None]:
        """What completes each parallelogram that three placed cells make with this one."""
        placed, (height, width) = self.placed, self.target.expected.shape
        columns = [column for column in range(width) if column != j and (i, column) in placed]
        if not columns:
            return
        rows = [row for row in range(height) if row != i and (row, j) in placed]
        for row in sorted(rows, key=lambda row: abs(row - i))[:6]:
            for column in columns[:3]:
                if corner := placed.get((row, column)):
                    beside, below = placed[row, j], placed[i, column]
                    line = below.line + beside.line - corner.line
                    yield self._at(line, below.column + beside.column - corner.column)

    def _at(self, line: int, column: int) -> Item | None:
        values = self.lines[line].values if 0 <= line < len(self.lines) else []
        return next((v for v in reversed(values) if v.column == column and not v.is_data), None)

    def _between(self) -> Iterator[Hint]:
        """A number that stands alone between two cells is the cell between them."""
        placed, expected = self.placed, self.target.expected
        for order in orders([self.target]):
            places = [place for _, place in order if place in placed or expected[place] != 0]
            ats = [placed[place].at for place in places if place in placed]
            if ats != sorted(ats) or 2 * len(ats) < len(places):
                continue
            for before, place, after in zip([None, *places], places, [*places[1:], None]):
                is_alone = all(each is None or each in placed for each in (before, after))
                if is_alone and place not in placed:
                    ends = (placed[each] if each else None for each in (before, after))
                    yield from ((place, item, gain) for item, gain in self._in_gap(*ends))

    def _in_gap(self, before: Item | None, after: Item | None) -> Iterator[tuple[Item, float]]:
        """The free numbers between two cells; at a table's ends, those within a line of it."""
        ends = [item for item in (before, after) if item]
        lines = self.lines[max(0, ends[0].line - 1) : ends[-1].line + 2]
        free = []
        for item in (item for line in lines for item in line.values):
            is_inside = (not before or before.at < item.at) and (not after or item.at < after.at)
            is_alike = not item.is_data and item.is_term == ends[0].is_term
            if is_inside and is_alike and self.aligned.is_free(item, CERTAIN):
                free.append(item)
        for item in free[:6] if before else free[-6:]:
            is_listed = all(abs(item.nth - e.nth) == 1 and item.line == e.line for e in ends)
            is_the_only = len(ends) == 2 and len(free) == 1
            if is_the_only and (is_listed or item.is_telling):
                yield item, CERTAIN
            else:
                yield item, LIKELY if is_listed or is_the_only else POSSIBLE

    def _as_a_total(self) -> Iterator[Hint]:
        """A total ends the sum of its terms, or bears the same word as one that was found."""
        totals = [link for link in self.aligned.links if len(link.target.places) == 1 and link.form]
        others = [part for part in self.target.rivals if part.stem != self.target.part.stem]
        names = {link.items[0].labels[-1] for link in totals if link.items[0].labels}
        names = {name for name in names if not any(words.names_part([name], p) for p in others)}
        for before, item in pairwise(self.numbers):
            line = self.lines[item.line]
            is_stated = (item.is_tight or len(line.items) < 4) and not (line.header or item.within)
            is_alike = is_stated and not names.isdisjoint(item.labels[-1:])
            ends_a_sum = before.is_term and not item.is_term
            if is_alike or (ends_a_sum and self._is_a_term(before)):
                gain = LABELLED - self.aligned.misfit(self.target, item)
                yield self.target.places[0], item, gain

    def _is_a_term(self, item: Item) -> bool:
        """Whether a term is a cell of the last table of numbers that the total needs."""
        parts = self.target.task.parts
        needed = [parts[name] for name in self.target.part.needs if name in parts]
        tables = [part.name for part in needed if part.holds is Holds.NUMBER]
        earlier = (each for each in self.numbers if each.at < item.at and each.value == item.value)
        stated = [each for each in earlier if not each.is_term] if item.is_repeated else [item]
        link = self.aligned.used.get(stated[-1]) if stated else None
        if link is None or link.target.step != self.target.step:
            return False
        return link.target.part.name in tables[-1:]

    def _beside_its_set(self) -> Iterator[Hint]:
        """The one number of a set, such as a merge's height, stands on the set's line."""
        target = self.target
        for link in self.aligned.table_before(target).values():
            line = self.lines[link.line]
            is_a_row = line.is_header or any(not v.value and not v.is_data for v in line.values)
            if is_a_row or any(target.has(value, (0, 0)) for value in line.values):
                return
            values = [v for v in line.values if v not in link.items and v is not line.items[0]]
            values = [v for v in values if self.labels.support(v, target, (0, 0)) >= 0]
            named = [value for value in values if self.labels.home(value, target)]
            values = named or [value for value in values if value.is_telling] or values
            values = [value for value in values if value.might_name is None or value in named]
            if len({value.value for value in values}) == 1:
                is_sure = named or is_statement(line) or is_said(link.target, line)
                yield (0, 0), values[0], LABELLED if is_sure else LIKELY
            elif after := [value for value in values if value.at > link.items[-1].at]:
                yield (0, 0), after[0], LIKELY

    def _after_the_last_set(self) -> Iterator[Hint]:
        """In "then the rest join at 5.48", only the number shows the step."""
        target, links = self.target, self.aligned.links
        before = [k for k in links if k.target.step == target.step - 1 and len(k.target.own) == 1]
        last = max((link.items[-1].at for link in before), default=0)
        for item in reversed(self.numbers) if before else ():
            is_it = item.at > last and target.has(item, (0, 0)) and not self._is_an_entry(item)
            is_it = is_it and not self.aligned.is_of_a_later_set(target, item)
            if is_it and self.labels.support(item, target, (0, 0)) >= 0:
                yield (0, 0), item, 2 * LABELLED
                return

    def _is_an_entry(self, item: Item) -> bool:
        """Whether a number is written as one of a table of pairs."""
        line = self.lines[item.line]
        if line.is_header or (line.header and points_of(line.header.items)):
            return True
        rows = [each for each in self.aligned.targets if each.about and each.expected.size > 1]
        is_a_pair = words.PAIR.search(line.text) or any(self.labels.home(item, t) for t in rows)
        return len(item.named) > 1 and bool(is_a_pair)
