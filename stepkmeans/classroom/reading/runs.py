"""Runs of numbers that agree with cells, one after another in an order that people write in."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from ...core.arithmetic import Array, fraction, root
from ...engine.parts import Each
from ..marking.given import Given, is_right
from .items import Item
from .labels import Labels
from .layout import Line
from .targets import NUMBERED, Link, Match, Target
from .values import Place, Values

Cell = tuple[Target, Place]
MOST_EQUAL = 30  # cells that one number is tried in
CUT = 0.6  # the evidence against a number's being cut, where it could be rounded
MOST_SKIPPED, SKIPPED_CELL, ACROSS_A_HEADING = 3, 1.2, 4.0


class Form(NamedTuple):
    """A right way to write a table's values."""

    suits: Callable[[Target], bool]
    written: Callable[[Array, Target], Array]  # from the values
    meaning: Callable[[Given, Target, Place], Given]  # and back
    cost: float = 0.0  # the further evidence that it takes


def _is_of_distances(target: Target) -> bool:
    is_by_point = target.part.rows is Each.POINT and target.part.columns is not Each.COORDINATE
    return is_by_point or bool(target.about)


def _has_decimals(target: Target) -> bool:
    is_by_point = _is_of_distances(target) and target.part.rows is Each.POINT
    return is_by_point and bool((target.expected.astype(float) % 1 > 0).any())


def _rooted(cell: Given, target: Target, place: Place) -> Given:
    return Given(cell.text, root(abs(fraction(cell.value))), square=cell, is_square=True)


def _total(target: Target) -> Any:
    return target.before[target.part.relative_to][0, 0]


def _added(cell: Given, target: Target, place: Place) -> Given:
    total, right = fraction(_total(target)), fraction(target.expected[place])
    # A rounded change, added to the exact total, is no rounding of the right sum.
    value = right if is_right(cell, right - total) else total + (cell.value or 0)
    return Given(f"{float(value):g}", value, cell.digits)


def _unrounded(cell: Given, target: Target, place: Place) -> Given:
    """Only a task that gives marks asks for decimals."""
    if target.task.shares or target.task.digits or abs(cell.value - target.expected[place]) > 0.5:
        return cell
    return Given(cell.text, fraction(target.expected[place]))


PLAIN = Form(lambda target: True, lambda values, target: values, lambda cell, *_: cell)
SQUARES = Form(_is_of_distances, lambda values, target: values**2, _rooted, 0.5)
WHOLE = Form(_has_decimals, lambda values, target: np.floor(values + 0.5), _unrounded, 9)
CHANGES = Form(
    lambda target: bool(target.part.relative_to),
    lambda values, target: values - float(_total(target)),
    _added,
    0.5,
)
FORMS = (PLAIN, SQUARES, CHANGES, WHOLE)


def values_of(target: Target, form: Form) -> Values:
    """The numbers that a table would hold on the student's paper."""
    digits, tables = target.task.data_digits, [target.expected, *target.others]
    tables = [form.written(table.astype(float), target) for table in tables]
    return Values(tables, spare=2 * 10.0**-digits if digits and form is not WHOLE else 0)


def number_link(item: Item, cell: Cell, form: Form, gain: float) -> Link:
    """That this number is this cell, written in this form."""
    assert item.number
    meaning = form.meaning(item.number, *cell)
    return Link(*cell, [item], meaning, meaning.value, gain, form=form)


def runs(stack: list[Target], numbers: Sequence[Item], labels: Labels, form: Form) -> list[Match]:
    """The matches for one part's tables in all the steps. A run may go on from step to step."""
    links = list(_agreeing(stack, numbers, labels, form))
    matches = []
    for order in orders(stack) if links else ():
        for run in _runs(links, order, form, labels.lines):
            by_target = sorted(run, key=lambda link: link.target.order)
            for target, piece in groupby(by_target, lambda link: link.target):
                own = list(piece)
                matches.append(Match(own, _cost(target, form) * len(own) / len(run)))
    return matches


def _cost(target: Target, form: Form) -> float:
    """The more cells, the likelier a match by chance. What is about a set is mostly copies."""
    return 1.5 + math.log(len(target.places)) + 3 * bool(target.about) + form.cost


def _agreeing(
    stack: list[Target], numbers: Sequence[Item], labels: Labels, form: Form
) -> Iterator[Link]:
    tables = [(target, values_of(target, form)) for target in stack]
    for item in numbers:
        if item.is_repeated or (form is WHOLE and not item.text.strip("()").isdecimal()):
            continue
        for target, values in tables:
            places = set(values.near(item)).intersection(target.cells)
            if len(places) > MOST_EQUAL or (places and labels.has_own_row(item, target)):
                places = {place for place in places if place[0] in item.named}
            rounded = values.near(item, may_be_cut=False) if places else []
            for place in sorted(places)[:MOST_EQUAL]:
                support = labels.support(item, target, place)
                gain = item.evidence + support - CUT * (place not in rounded)
                is_bare = support <= 0 and item.text[0] not in "+-" and not item.is_telling
                if gain > -1 and not (form is CHANGES and is_bare):
                    yield number_link(item, (target, place), form, gain)


def orders(stack: list[Target]) -> list[tuple[Cell, ...]]:
    """By rows and by columns; the steps side by side; and each point's least distance alone."""
    cells = [(target, place) for target in stack for place in target.places]
    found = [
        cells,
        sorted(cells, key=lambda cell: (cell[0].order, cell[1][::-1])),
        sorted(cells, key=lambda cell: cell[1][0]),
    ]
    points = stack[0].task.work.space.floats
    if points.shape[1] == 1 and stack[0].part.columns in NUMBERED:  # people sort points on a line
        rising = sorted(cells, key=lambda cell: (cell[0].order, points[cell[1][0], 0]))
        found += [rising, sorted(rising, key=lambda cell: (cell[0].order, cell[1][1]))]
    if least := [(target, place) for target, place in cells if place in target.least]:
        found += [least, sorted(least, key=lambda cell: (cell[0].order, cell[1][1]))]
    return list(dict.fromkeys(map(tuple, found)))


class _End(NamedTuple):
    """The best run that ends in a link."""

    score: float
    link: Link
    before: Any


def _runs(
    links: list[Link], order: Sequence[Cell], form: Form, lines: Sequence[Line]
) -> Iterator[list[Link]]:
    """The best run, and then the best of what is left, down to single links."""
    ranks = {cell: rank for rank, cell in enumerate(order)}
    is_zero = [target.expected[place] == 0 for target, place in order]
    by_rank: list[list[_End]] = [[] for _ in order]
    ends = []
    for link in links:
        rank = ranks.get((link.target, link.place))
        if rank is None:
            continue
        afresh = link.gain - _cost(link.target, form)
        best, skipped = _End(afresh, link, None), 0
        for earlier in range(rank - 1, max(-1, rank - 12), -1):
            for end in by_rank[earlier][-3:]:
                gain = link.gain - SKIPPED_CELL * skipped - _gap(end.link, link, lines)
                if end.score + gain > best.score:
                    # A table bears no more of the way from the last one than a new start costs.
                    own = gain if end.link.target is link.target else max(gain, afresh)
                    best = _End(end.score + gain, link._replace(gain=own), end)
            skipped += not is_zero[earlier]  # nobody need write a 0
            if skipped > MOST_SKIPPED:
                break
        by_rank[rank].append(best)
        ends.append(best)
    taken = set()
    for end in sorted(ends, key=lambda end: -end.score):
        run = []
        is_believed = end.score > 0
        while is_believed and end and id(end) not in taken:
            taken.add(id(end))
            run.append(end.link)
            end = end.before
        if run:
            yield run[::-1]


def _gap(before: Link, after: Link, lines: Sequence[Line]) -> float:
    """What it costs that two numbers are not neighbours. A row may end in helper columns."""
    first, second = before.items[0], after.items[0]
    between = second.nth - first.nth - 1
    if second.at <= first.at:
        return math.inf
    if first.line == second.line:
        return 0.5 * max(0, between)
    is_parted = before.target is after.target and lines[second.line].step == after.target.step
    is_parted &= lines[first.line].step == after.target.step - 1
    lines_between = second.line - first.line - 1
    return 0.12 * max(0, between) + 0.1 + 0.45 * lines_between + ACROSS_A_HEADING * is_parted
