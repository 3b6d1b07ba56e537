"""What could be a slip in an alignment: numbers, choices and merges that agree with nothing."""

from collections import Counter
from collections.abc import Iterator

from ...engine.parts import Each, Holds
from ..marking.judging import NOWHERE
from . import words
from .aligning import Alignment
from .choices import DISAGREES, SURE
from .claims import is_statement
from .columns import Column
from .hints import CERTAIN, LABELLED, LIKELY, POSSIBLE, Hints
from .items import Item, words_of
from .labels import Labels
from .runs import CHANGES, PLAIN, Form, number_link, values_of
from .sets import is_said, joinings, set_link
from .targets import Link, Target


class Slips:
    """Fills the gaps of an alignment. What its place shows to be right after all is kept there.

    Attributes:
        suspects: wrong values for cells that are blank.
        conflicts: wrong values for cells that have a right one too.
    """

    def __init__(self, aligned: Alignment, labels: Labels, numbers: list[Item]) -> None:
        self.aligned, self.labels, self.lines = aligned, labels, aligned.lines
        self.targets = [each for each in aligned.targets if each.part.holds is Holds.NUMBER]
        self.suspects: list[Link] = []
        self.conflicts: list[Link] = []

        sets = list(self._missing_set())
        aligned.keep([link for link in sets if not link.is_slip])
        links = self._numbers(numbers)
        aligned.keep([link for link in links if not link.is_slip and link.gain >= CERTAIN])
        for link in (each for each in (*sets, *links, *self._choices()) if each.is_slip):
            rival = aligned.tables[link.target].get(link.place)
            if not rival or self._is_chance(rival, link):
                self.suspects.append(link)
            elif link.gain >= CERTAIN and link.cell != NOWHERE:
                self.conflicts.append(link)

    def _numbers(self, numbers: list[Item]) -> list[Link]:
        """For each number that is not settled, its likeliest cell."""
        best: dict[Item, Link] = {}
        for target in self.targets:
            for link in self._hinted(target, numbers):
                rival = best.get(link.items[0])
                if not rival or self._rank(link) > self._rank(rival):
                    best[link.items[0]] = link
        links = list(best.values())
        counts = Counter(link.target for link in links if link.is_slip and link.gain >= CERTAIN)
        return [_unsure(k) if self._may_follow(k, counts[k.target]) else k for k in links]

    def _hinted(self, target: Target, numbers: list[Item]) -> Iterator[Link]:
        usual = self._form(target)
        forms = [usual, CHANGES] if CHANGES.suits(target) else [usual]
        values = {form: values_of(target, form) for form in forms}
        for place, item, gain in Hints(self.aligned, self.labels, numbers, target).all():
            if self.aligned.is_settled(item) or place not in target.cells:
                continue
            gain = gain if self.aligned.is_free(item, gain) else POSSIBLE
            form = CHANGES if CHANGES in values and item.text[0] in "+-" else usual
            if place in values[form].near(item):
                yield number_link(item, (target, place), form, gain + 2)
                continue
            link = number_link(item, (target, place), form, gain)._replace(is_slip=True)
            if gain > POSSIBLE and (self._is_a_helper(link) or self._is_right_elsewhere(link)):
                continue
            is_a_sum = len(target.places) == 1 and self._sums_its_terms(item)
            is_of_points = target.part.rows is Each.POINT
            is_astray = is_of_points and Column(self.aligned, item).is_against(link)
            is_astray |= target.expected[place] == 0 and not item.is_telling  # nobody gets 0 wrong
            yield _unsure(link) if is_a_sum or is_astray else link

    def _rank(self, link: Link) -> tuple[bool, float, bool, bool]:
        table = self.aligned.tables[link.target]
        return link.target.is_marked, link.gain, link.place not in table, bool(table)

    def _form(self, target: Target) -> Form:
        """The way in which most of the table, or else of the same part, is written."""
        tables = self.aligned.tables
        alike = [target] if tables[target] else self.aligned.alike(target)
        links = [link for each in alike for link in tables[each].values()]
        forms = Counter(link.form for link in links if link.items[0].value not in (0, 1))
        return max(forms, key=forms.__getitem__, default=PLAIN)

    def _may_follow(self, link: Link, count: int) -> bool:
        """Whether so many slips in one table may all follow from a value that was not found."""
        target, item = link.target, link.items[0]
        if not link.is_slip or count < 2 or target.part.columns is Each.COORDINATE:
            return False
        earlier = [each for each in self.targets if each.is_marked and each.order < target.order]
        needed = {each.part.name: each for each in earlier if each.part.name in target.part.needs}
        is_grounded = not any(map(self.aligned.blanks, needed.values()))
        if self._is_labelled(link):
            return not is_grounded and count > 2
        return not is_grounded or count > 2 or not item.is_telling

    def _is_labelled(self, link: Link) -> bool:
        return self.labels.home(link.items[0], link.target) == link.place

    def _sums_its_terms(self, total: Item) -> bool:
        """If so, the slip is in a term."""
        terms = [item.value for item in self.lines[total.line].values if item.is_term]
        return bool(terms) and abs(sum(terms) - total.value) < 0.02

    def _is_a_helper(self, link: Link) -> bool:
        """Whether a number is a square, or its line has the cell's right value too."""
        item, target, place = link.items[0], link.target, link.place
        if "^2" in item.labels and link.form is PLAIN:
            return True
        for value in self.lines[item.line].values:
            if value is item or not target.has(value, place):
                continue
            home = self.labels.home(value, target)
            is_a_mean = target.part.columns is Each.COORDINATE and value.at > item.at
            if (value.is_telling or (is_a_mean and not item.within)) and home in (None, place):
                return True
            used = self.aligned.used.get(value)
            if not used or used.place != place or used.target.part.stem != target.part.stem:
                continue
            if home == place or used.target is not target or not self._is_labelled(link):
                return True
        return False

    def _is_right_elsewhere(self, link: Link) -> bool:
        """Whether a number that is wrong here is a total, or is right for another step."""
        item, target, place = link.items[0], link.target, link.place
        totals = [each for each in self.targets if len(each.places) == 1]
        totals = [each for each in totals if each.has(item, each.places[0])]
        if any(t.step == target.step and not (t.about or self.aligned.tables[t]) for t in totals):
            return item.is_telling and len(self.aligned.blanks(target)) > 1
        if link.gain > LABELLED:  # its neighbours leave no doubt
            return False
        if len(target.places) == 1 and not target.about:
            return bool(totals)
        row = {place: item}
        if item.within and target.part.columns is Each.COORDINATE:
            bracket = enumerate(self.lines[item.line].bracket(item))
            row = {(place[0], column): each for column, each in bracket}
        stem = target.part.stem if target.step else target.part.needs[0]
        alike = [each for each in self.targets if each.part.stem == stem and not each.about]
        return any(all(each.has(row[at], at) for at in row) for each in alike)

    def _is_chance(self, rival: Link, link: Link) -> bool:
        """Whether a right value may have been taken for a cell that has a wrong one."""
        if not rival.form or rival.is_slip or self._is_labelled(rival):
            return False
        item, header = rival.items[0], self.lines[rival.line].header
        others = [each.items[0] for each in self.aligned.tables[rival.target].values()]
        column = [o for o in others if self.lines[o.line].header is header and o.cell == item.cell]
        if header and len(column) > 1 and self.lines[link.line].header is not header:
            return False  # it stands in one column with others of its table
        if self._is_labelled(link):
            return link.gain >= LABELLED and not link.target.about
        alike = [each for each in self.aligned.alike(rival.target) if not each.about]
        row = [(t, place) for t in alike for place in t.places if place[0] == rival.place[0]]
        is_a_copy = any(target.has(link.items[0], place) for target, place in row)
        return not is_a_copy and item.evidence < 3 and link.gain >= CERTAIN

    def _choices(self) -> Iterator[Link]:
        """The wrong choices that stand among right ones."""
        for link in self.aligned.slips:
            if link.target.part.holds is Holds.POINT and not self._follows_its_grounds(link):
                continue
            is_blank = link.target.step and link.place not in self.aligned.tables[link.target]
            if link.gain > DISAGREES and (is_blank or not self._is_another_steps(link)):
                yield link._replace(gain=LABELLED if link.gain == SURE else LIKELY)

    def _follows_its_grounds(self, link: Link) -> bool:
        """Centres that are named before the work for choosing them are only a proposal."""
        grounds = self.aligned.spans.get(self.aligned.targets[link.target.order - 1])
        is_in_a_table = self.lines[link.line].header is not None
        return is_in_a_table or (grounds is not None and grounds[1] < link.items[0].at)

    def _is_another_steps(self, link: Link) -> bool:
        """Whether a wrong choice is that of another step which the answer has."""
        shown = [each for each, table in self.aligned.tables.items() if table and each.step > 0]
        alike = [each for each in shown if each.part.holds is link.target.part.holds]
        return any(each.own[link.place] == link.meant for each in alike if each is not link.target)

    def _missing_set(self) -> Iterator[Link]:
        """The line that stands for the first set which was not found. It may join two others."""
        tables = {t: table for t, table in self.aligned.tables.items() if t.part.is_one_set}
        target = next((each for each in tables if not tables[each]), None)
        if target is None:
            return
        found = [table[0, 0] for table in tables.values() if table]
        start = max((link.line + 1 for link in found if link.target.step < target.step), default=0)
        later = [link for link in found if link.target.step > target.step]
        for index, line in enumerate(self.lines[start:], start):
            made: dict[frozenset[int], list[Item]] = {}
            for points, items in joinings(target, line):
                if all(self.aligned.used.get(item) in (None, *later) for item in items):
                    made.setdefault(points, items)
            is_denied = any(map(words.denies, words_of(line.items)))
            if len(made) != 1 or len(line.values) > 3 or line.is_header or is_denied:
                continue
            points, items = made.popitem()
            is_right = points in target.allowed[0, 0]
            is_in_the_gap = is_right and later and index <= later[0].line and not line.header
            is_in_place = line.step == target.step or is_in_the_gap
            if is_said(target, line) or (is_in_place and not words.PAIR.search(line.text)):
                gain = CERTAIN + 0.5 if is_statement(line) else LIKELY
                gain -= self.aligned.misfit(target, items[0])
                yield set_link(target, 0, items, points, gain)._replace(is_slip=not is_right)
                return


def _unsure(link: Link) -> Link:
    return link._replace(gain=min(link.gain, LIKELY))
