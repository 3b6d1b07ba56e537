"""A cell is called wrong only if something bears witness that it is meant so."""

from ...engine.parts import Each, Holds
from . import words
from .claims import FEW_WORDS, is_statement
from .columns import Column
from .hints import HEMMED_IN
from .items import Item, points_of, words_of
from .reading import Reading
from .targets import Link, targets_of
from .values import Values

MOST_SPARE = 0.25  # of an answer's numbers


def is_witnessed(reading: Reading, slip: Link) -> bool:
    """Later work may follow from it. If not, the more else it could be, the plainer its place."""
    item, line = slip.items[0], reading.text.lines[slip.line]
    if _is_followed(reading, slip):
        return True
    if not slip.form:
        return _is_a_plain_choice(reading, slip)
    is_wild = abs(item.value) > 1000 * (1 + abs(slip.target.expected[slip.place]))  # as a code is
    if is_wild and not (item.of or words.PAIR.search(line.text)):
        return False
    if _is_among_its_like(reading, slip):
        return False
    if slip.gain >= HEMMED_IN or Column(reading.aligned, item).is_of(slip.target):
        return True
    return _is_named_outright(reading, slip) or not _is_another_cell(reading, slip)


def _is_among_its_like(reading: Reading, slip: Link) -> bool:
    """Whether many such numbers have no cell, or one beside it, so that it may need none either."""
    item = slip.items[0]
    alike = (each for each in reading.unplaced if each.is_telling or not item.is_telling)
    spare = [each for each in alike if _is_spare(reading, each, slip)]
    is_beside_one = not item.is_telling and any(each.line == item.line for each in spare)
    return is_beside_one or len(spare) > max(2, MOST_SPARE * len(reading.text.numbers))


def _is_a_plain_choice(reading: Reading, slip: Link) -> bool:
    """If later work goes on as if it were right, it must be stated briefly and by name."""
    target, item, line = slip.target, slip.items[0], reading.text.lines[slip.line]
    if target.part.rows is not Each.POINT:
        return True
    table = reading.aligned.tables[target].values()
    lone = [link for link in table if len(link.items) == 1 and link.items[0].number]
    if target.part.holds is Holds.POINTS and slip in lone and 2 * len(lone) > len(table):
        return False  # these lists may be counts
    later = (link for link in reading.aligned.links if link.target.order > target.order)
    is_named = slip.place[0] in points_of([*line.items, *line.over(item), *line.subject])
    is_brief = bool(line.header) or len(words_of(line.items)) <= FEW_WORDS + 2
    return (is_named and is_brief) or not any(link.form for link in later)


def _is_named_outright(reading: Reading, slip: Link) -> bool:
    """As in `d(AB, C) = 3`, or at the end of a sum; but not in a remark, or by half a name."""
    target, item, line = slip.target, slip.items[0], reading.text.lines[slip.line]
    if target.is_a_total and line.around(item, -1).is_term:
        return True
    is_half_named = target.part.rows is Each.POINT and not target.about <= item.named
    is_a_comment = line.header and any(each.points for each in line.items if each.cell == item.cell)
    is_labelled = reading.text.labels.home(item, target) == slip.place
    return is_labelled and is_statement(line) and not (is_half_named or is_a_comment)


def _is_followed(reading: Reading, slip: Link) -> bool:
    """Whether any later cell is right only with this slip."""
    others = {slot: link for slot, link in reading.read.items() if slot != slip.slot}
    without = targets_of(reading.text.task, others, reading.habit)
    tables = {(target.step, target.part.name): target for target in without}
    for link in reading.aligned.links:
        if link.target.order > slip.target.order and not link.is_slip:
            other = tables.get((link.target.step, link.target.part.name))
            if other and _differs(link, other.expected[link.place]):
                return True
    return False


def _differs(link: Link, other: object) -> bool:
    ours = link.target.expected[link.place]
    if not link.form:
        return bool(link.meant == ours != other)
    return other is None or (ours != other and abs(link.meant - ours) < abs(link.meant - other))


def _is_spare(reading: Reading, item: Item, slip: Link) -> bool:
    """Whether a number that has no cell is no name, term or repeat either."""
    used, line = reading.aligned.used, reading.text.lines[item.line]
    is_a_repeat = any(each.value == item.value and each in used for each in line.values)
    is_a_name = item is line.items[0] or item.value in range(slip.target.task.k + 1)
    return not (is_a_name or item.is_term or is_a_repeat)


def _is_another_cell(reading: Reading, slip: Link) -> bool:
    """Whether a number is right for any cell of its kind, or for any other if it has the digits."""
    item = slip.items[0]
    tables = reading.further.targets if item.is_telling else reading.aligned.alike(slip.target)
    return bool(Values(each.expected for each in tables if each.is_marked).near(item))
