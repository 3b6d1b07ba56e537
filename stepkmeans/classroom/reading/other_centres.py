"""A centre is often written twice or not at all, so a wrong one need leave no blank."""

from collections.abc import Iterator
from itertools import pairwise

from ...engine.parts import Each
from . import words
from .aligning import Alignment
from .items import Item
from .layout import Line
from .targets import Link, Target
from .values import Place, Values


def lines_with_other_centres(aligned: Alignment) -> Iterator[int]:
    """The lines with a number that stands as a centre's would, and that no step has for one."""
    carried = (target for target in aligned.targets if target.is_carried)
    centres = [target for target in carried if target.part.columns is Each.COORDINATE]
    if not centres:
        return
    ours = Values(table for target in centres for table in (target.own, *target.others))
    for item in (*_called_so(aligned, centres[0]), *_where_one_is_skipped(aligned, centres)):
        if item not in aligned.used and not item.is_data and not ours.near(item):
            yield item.line
    for link in aligned.used.values():
        if link.form and link.target.is_marked and link.target in centres:
            for item, place in _listed_with(aligned.lines[link.line], link):
                if item not in aligned.used and not any(each.has(item, place) for each in centres):
                    yield item.line


def _called_so(aligned: Alignment, centres: Target) -> Iterator[Item]:
    """The numbers that end a line as in `mean 7`."""
    for item in (line.items[-1] for line in aligned.lines if line.items):
        if item.number and not item.within and words.names_part(item.labels[-1:], centres.part):
            yield item


def _where_one_is_skipped(aligned: Alignment, centres: list[Target]) -> Iterator[Item]:
    """The decimals of a step that lacks a centre, although the next step has its own."""
    for target, later in pairwise(each for each in centres if each.is_marked):
        if aligned.blanks(target) and aligned.tables[later]:
            own = [link.line for link in aligned.links if link.target.step == target.step]
            end = min(link.line for link in aligned.tables[later].values())
            for line in aligned.lines[min(own, default=end) : end]:
                yield from (item for item in line.values if item.value % 1)


def _listed_with(line: Line, link: Link) -> Iterator[tuple[Item, Place]]:
    """The numbers in a coordinate's brackets or, on a line, beside it; and their cells."""
    item, (row, _) = link.items[0], link.place
    width = link.target.own.shape[1]
    if item.within and item.within[1] == width:
        yield from ((other, (row, column)) for column, other in enumerate(line.bracket(item)))
    for by in (-1, 1) if width == 1 else ():
        other = line.around(item, by)
        is_listed = (other if by > 0 else item).joint in (",", "&", ";", ",&")
        if is_listed and other.number and (row + by, 0) in link.target.cells:
            yield other, (row + by, 0)
