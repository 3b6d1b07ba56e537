"""Nobody leaves out odd cells of a table, so spare numbers in their place may be slips."""

from collections import Counter
from collections.abc import Iterator

from ...engine.parts import Each, Holds
from .aligning import Alignment
from .items import Item
from .sets import is_said
from .targets import NUMBERED, Target
from .values import Place

SEVERAL = 3


def lines_at_lone_blanks(aligned: Alignment) -> Iterator[int]:
    """The lines where such a cell would stand, and that have another number for it."""
    used = aligned.used
    for target in aligned.targets:
        blanks, rows = aligned.blanks(target), aligned.begun_rows(target)
        if target.part.rows is Each.POINT and target.own.shape[1] > 1 and len(rows) > 1:
            blanks = [place for place in blanks if place[0] in rows]  # the others are still to do
        blanks = [place for place in blanks if target.own[place]] or blanks  # nobody need write a 0
        if not (target.is_marked and target.part.holds is Holds.NUMBER and len(blanks) == 1):
            continue
        if target.about and target.expected.size == 1:
            indices = _of_its_set(aligned, target)
        else:
            indices = _beside(aligned, target, *blanks)
        for index in indices:
            values = aligned.lines[index].values
            others = [i for i in values if i not in used or used[i].target is not target]
            is_there = any(target.has(item, *blanks) for item in others)
            if not is_there and any(_is_spare(aligned, item, target) for item in values):
                yield index


def lines_at_skipped_cells(aligned: Alignment) -> Iterator[int]:
    """Among distances to centres: spare numbers of a row that has a blank, or several of any."""
    for target in aligned.targets:
        skipped = aligned.skipped(target) if target.part.columns in NUMBERED else []
        if not (target.is_marked and skipped):
            continue
        rows, own = {row for row, _ in skipped}, {k.line for k in aligned.tables[target].values()}
        lines = {k.line for each in aligned.alike(target) for k in aligned.tables[each].values()}
        numbers = (item for line in lines for item in aligned.lines[line].values)
        spare = [item for item in numbers if item not in aligned.used and _is_odd(item, target)]
        yield from (item.line for item in spare if item.named and item.named <= rows)
        among = [item.line for item in spare if item.line in own]
        yield from among if min(len(among), len(skipped)) >= SEVERAL else ()


def _is_odd(item: Item, target: Target) -> bool:
    """Whether a number is none of a table's, nor a name, a change or a term of a sum."""
    is_a_point = item.is_data or target.has_a_point_at(item)
    is_a_name = is_a_point or item.value in range(target.task.k + 1)
    is_ours = any(target.has(item, place) for place in target.places)
    return not (is_a_name or is_ours or item.is_term or item.within or item.value < 0)


def _beside(aligned: Alignment, target: Target, blank: Place) -> set[int]:
    """The lines that hold the rest of a cell's row, or several cells of its column."""
    table = aligned.tables[target]
    links = list(table.values())
    if target.part.rows is Each.POINT and target.part.columns is Each.ONE and len(table) > 2:
        # Such columns stand side by side, so the others show where the point's row is.
        in_step = [link for link in aligned.links if link.form and link.target.step == target.step]
        links = [link for link in in_step if link.target.own.shape == target.own.shape]
    row = {link.line for link in links if link.place[0] == blank[0]}
    column = Counter(link.line for place, link in table.items() if place[1] == blank[1])
    return row | {line for line in column if column[line] >= min(2, len(table))}


def _of_its_set(aligned: Alignment, target: Target) -> set[int]:
    """If the merges before have their heights: this one's line, or else a later one that merges."""
    others = [aligned.tables[each] for each in aligned.alike(target) if each.step < target.step]
    if not others or not all(others):
        return set()
    merge = aligned.targets[target.order - 1]
    start = max(table[0, 0].line for table in others) + 1
    rest = enumerate(aligned.lines[start:], start)
    later = {at for at, line in rest if is_said(merge, line) or line.step == target.step}
    return {link.line for link in aligned.tables[merge].values()} or later


def _is_spare(aligned: Alignment, item: Item, target: Target) -> bool:
    """Whether a number has no cell, or only one that it may agree with by chance."""
    own = [link.items[0] for link in aligned.tables[target].values() if link.line == item.line]
    is_last = all(each.at < item.at for each in own)
    is_the_least = is_last and item.text in [each.text for each in own]  # a row may end with that
    if item.is_data or not item.value or is_the_least or item in own:
        return False
    link = aligned.used.get(item)
    if link is None:
        line = aligned.lines[item.line]
        return item.might_name is None or (item is not line.items[0] and bool(own))
    return link.target is target or not aligned.is_settled(item)
