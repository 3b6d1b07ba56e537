"""The last look before a mistake is alleged: what rests on a guess is left to a person."""

from collections.abc import Iterator

from ...core.slot import Slot
from ...engine.parts import Holds
from ..marking.answer import Answer
from ..marking.given import is_right
from ..marking.judging import NOWHERE, UNKNOWN
from ..marking.marker import LATE, mark
from . import words
from .excuses import is_a_point, may_be_innocent
from .items import points_of
from .layout import ROUGH
from .reading import Reading
from .targets import NUMBERED, Link
from .trials import departs
from .witnesses import is_witnessed

SOME, MOST = 0.2, 0.75  # of the other cells of a mistake's table


def withdraw_guesses(
    reading: Reading, answer: Answer, links: dict[Slot, Link], unread: set[int]
) -> None:
    """Take back each mistake whose place is unsure, or that may follow from an unread line."""
    start = min((link.line for link in links.values()), default=0)
    while answer.cells:
        doubted = [line for line in unread if line >= start]
        if reading.habit and unread:  # a habit rests on the whole answer
            doubted.append(0)
        guesses = set(_guesses(reading, answer, links, doubted))
        if not guesses:
            return
        unread.update(links[slot].line for slot in guesses if slot in links)
        for slot in guesses:
            del answer.cells[slot]


def _guesses(
    reading: Reading, answer: Answer, links: dict[Slot, Link], unread: list[int]
) -> Iterator[Slot]:
    task = reading.text.task
    is_all_read = all(reading.text.lines[line].step == ROUGH for line in unread)
    verdicts = mark(task, answer)
    if verdicts.stop and verdicts.stop.cause == LATE and not task.must_stop:
        yield from (slot for slot in answer.cells if slot.step > verdicts.steps)
    for table in verdicts.tables if not verdicts.order else ():
        for place, cause in table.causes.items():
            slot = table.part.slot(table.step, *place)
            if slot not in answer.cells:
                continue
            link = links.get(slot)  # a cell that was only implied has none
            if not link or any(line <= link.line for line in unread):
                yield slot
                continue
            is_sure = _is_sure(reading, link, table.expected[place])
            # A table that fits nothing may be misread, or be of something else.
            is_sure &= cause != UNKNOWN or (is_all_read and link.items[0].value % 1 > 0)
            is_sure &= link.is_slip or not reading.habit or place in table.followed
            if not (is_sure and _is_supported(reading, link, is_all_read)):
                yield slot


def _is_supported(reading: Reading, link: Link, is_all_read: bool) -> bool:
    """Real slips stand among right values. The less is read around one, the more it must show."""
    target, item = link.target, link.items[0]
    is_labelled = not link.form or reading.text.labels.home(item, target) == link.place
    if link.is_slip and link.form and _suits_another(reading, link, is_labelled):
        return False
    if link.is_slip and link.cell != NOWHERE and not is_witnessed(reading, link):
        return False
    if is_labelled and _is_plainly_stated(reading, link):
        return True
    if reading.habit and not link.is_slip and link.is_strong:
        alike = (each for each in reading.aligned.alike(target) if each.step > 0)
        if any(2 * len(reading.aligned.tables[each]) > len(each.places) for each in alike):
            return True  # most of a table has borne the habit out
    table = reading.aligned.tables[target]
    others = [at for at in target.places if at != link.place]
    rows = reading.aligned.begun_rows(target)
    if len(rows) > 2 and target.part.columns in NUMBERED:  # the other points may be still to do
        others = [at for at in others if at[0] in rows]
    others = [at for at in others if at in table or target.own[at] != target.part.nothing]
    share = sum(at in table for at in others) / len(others) if others else 1
    later = (each for each in reading.aligned.links if each.target.order > target.order)
    is_followed = any(map(departs, later))
    if item.is_term:  # a sum does not say which cells its terms are
        return is_followed and is_all_read
    if not is_all_read:
        return share >= MOST and (is_followed or (is_labelled and item.is_telling))
    return share >= MOST or (share >= SOME and (is_labelled or is_followed))


def _suits_another(reading: Reading, link: Link, is_labelled: bool) -> bool:
    """Whether a wrong number is a total of its step, or right for a blank that it could be."""
    item, blanks = link.items[0], reading.aligned.blanks
    for other in reading.targets:
        is_of_numbers = other.step == link.target.step and other.part.holds is Holds.NUMBER
        if is_of_numbers and len(other.places) == 1 and other is not link.target:
            is_a_total = not other.about and len(link.target.places) > 1
            if (is_a_total or blanks(other)) and other.has(item, other.places[0]):
                return True
    rows = {row for row, j in blanks(link.target) if link.target.has(item, (row, j))}
    subject = points_of(reading.text.lines[link.line].subject) or item.named
    is_in_its_row = link.target.part.columns in NUMBERED and link.place[0] in subject
    if is_labelled:
        return bool(rows & subject) and not is_in_its_row and link.target.part.columns in NUMBERED
    return link.place[0] in rows if is_in_its_row else bool(rows)


def _is_plainly_stated(reading: Reading, link: Link) -> bool:
    """As in `d(A, c1) = 3` or `B -> C2`: names, at most a word or two, and no number left over."""
    line, item = reading.text.lines[link.line], link.items[0]
    if any(v not in reading.aligned.used and not (v.is_data or v.is_term) for v in line.values):
        return False
    if not link.form:
        return sum(bool(each.word) and each.cluster is None for each in line.items) <= 2
    before = line.around(line.bracket(item)[0], -1)
    is_named = before.points or before.cluster is not None or before.is_data
    return not line.header and bool(is_named or words.names_part(item.labels, link.target.part))


def _is_sure(reading: Reading, link: Link, expected: object) -> bool:
    """Whether the marker finds the mistake that we did, or only a last digit that is off."""
    line, item, used = reading.text.lines[link.line], link.items[0], reading.aligned.used
    if reading.habit and not link.is_slip:
        return True
    if link.target.part.holds is not Holds.NUMBER:
        is_a_list = len(link.items) > 1 and item.text.isdecimal()  # it may be one of values
        # The number that is taken for the point's name may be a cell, or another point's value.
        uses = (used.get(each) for each in line.values if each.might_name == link.place[0])
        values = [use for use in uses if use and use.form]
        is_a_value = any(use.target.is_marked or use.place[0] != link.place[0] for use in values)
        is_unplaced = is_a_list and set(line.values) & set(reading.unplaced)
        return link.is_slip and not (is_a_value or is_unplaced)
    if is_a_point(line, link) or (link.is_slip and may_be_innocent(reading, link)):
        return False
    ours = link.target.expected[link.place]
    alike = [each.own[link.place] for each in reading.aligned.alike(link.target)]
    alike += [table[link.place] for table in link.target.others[-1:] if reading.slips]
    if not link.is_slip and any(each is not None and is_right(link.cell, each) for each in alike):
        return False  # it is another step's, or right in spite of an earlier slip
    is_foreseen = expected is not None and abs(ours - expected) < 0.1 + abs(ours) / 50
    return bool(is_foreseen or reading.habit) and (link.is_slip or link.is_strong)
