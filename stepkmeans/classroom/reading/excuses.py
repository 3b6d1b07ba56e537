"""The other things that a wrong number may be. While any is possible, nobody is accused."""

import re
from itertools import combinations

from . import words
from .hints import LIKELY
from .items import points_of
from .layout import Line
from .reading import Reading
from .runs import PLAIN
from .targets import Link
from .values import agrees


def may_be_innocent(reading: Reading, slip: Link) -> bool:
    """Whether a number that looks like a slip could have another meaning."""
    excuses = (
        _is_two_numbers,
        _is_a_change,
        _is_a_starting_centre,
        _follows_from_a_blank,
        _has_a_right_twin,
        _is_out_of_turn,
    )
    return any(excuse(reading, slip) for excuse in excuses)


def is_a_point(line: Line, link: Link) -> bool:
    """Whether coordinates are those of a point in its row or in a list, and not a centre's."""
    is_in_its_row = line.header and link.target.is_carried and points_of(line.subject)
    is_in_a_list = any(len(group.items) > 1 and group.items[0].is_place for group in line.groups)
    is_in_a_list |= sum(item.is_place for item in line.items) > 2
    return link.items[0].is_data and bool(is_in_its_row or is_in_a_list)


def _is_two_numbers(reading: Reading, slip: Link) -> bool:
    """Nobody leaves a quotient such as 3.61/2.83 unworked."""
    return bool(re.search(r"\.\d+ ?/ ?\d+\.", slip.items[0].text))


def _is_a_change(reading: Reading, slip: Link) -> bool:
    """A distance has no sign, and the gap between two totals is not one of them."""
    item, part = slip.items[0], slip.target.part
    if part.kind == "distance":
        return item.text[0] in "+-" and slip.target.expected[slip.place] >= 0
    if not slip.target.is_a_total or slip.target.about or slip.form is not PLAIN:
        return False
    totals = [each.own[each.places[0]] for each in reading.targets if each.is_a_total]
    return any(agrees(item, abs(a - b)) for a, b in combinations(totals, 2))


def _is_a_starting_centre(reading: Reading, slip: Link) -> bool:
    target, item = slip.target, slip.items[0]
    if not (target.is_carried and item.within):
        return False
    numbers = reading.text.lines[slip.line].bracket(item)
    return any(all(map(agrees, numbers, row)) for row in target.task.work.given[target.part.name])


def _follows_from_a_blank(reading: Reading, slip: Link) -> bool:
    """Whether a table that it is worked from has a blank, with a spare number in its place."""
    target = slip.target
    for other in reading.further.suspects:
        is_spare = other.gain >= LIKELY and other.items[0] not in reading.aligned.used
        is_needed = other.target.step == target.step and other.target.part.name in target.part.needs
        if is_spare and is_needed and other.target.order < target.order:
            return True
    return False


def _has_a_right_twin(reading: Reading, slip: Link) -> bool:
    """Whether the cell's right value is written too, and this number's place is not plain."""
    target, item = slip.target, slip.items[0]
    twins = (each for each in reading.aligned.used.values() if each.slot == slip.slot)
    if not any(each.meant == target.expected[slip.place] for each in twins):
        return False
    if not item.is_telling and not reading.text.lines[slip.line].header:
        return True  # it may be a count
    is_anothers = any(target.has(item, place) for place in target.places if place != slip.place)
    is_labelled = reading.text.labels.home(item, target) == slip.place
    return not is_labelled and (is_anothers or not item.is_telling)


def _is_out_of_turn(reading: Reading, slip: Link) -> bool:
    """Whether a number that follows from a merge stands above it, or that was named before."""
    target, lines = slip.target, reading.text.lines
    merges = {k.target.step: k for k in reading.aligned.links if k.target.part.is_one_set}
    if not target.about or not (merge := merges.get(target.step)):
        return bool(target.about) and target.expected.size > 1
    start = merges[target.step - 1].line + 1 if target.step - 1 in merges else merge.line
    above = [line for line in lines[start : merge.line] if not line.values and not line.header]
    is_named = any(group.points == target.about for line in above for group in line.groups)
    for item in (item for line in lines[start : merge.line + 1] for item in line.values):
        is_beside = item.line == merge.line != slip.line
        is_called = is_beside or words.names_part(item.labels, target.part)
        is_named |= bool(is_called) and agrees(item, target.expected[slip.place])
    return slip.line < merge.line - 1 or (is_named and target.expected.size == 1)
