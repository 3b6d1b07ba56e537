"""What a number's labels say of its cell, as `d(A, c1) =` or a table's row and column do."""

from collections.abc import Iterator, Sequence
from itertools import product

from ...engine.parts import Each, Part
from . import words
from .items import Item, points_of
from .layout import Line
from .targets import NUMBERED, Target
from .values import Place

# The evidence of a label that suits a cell, and of one that names another.
FOR_POINT, AGAINST_POINT = 2.3, -3.0
FOR_INDEX, AGAINST_INDEX = 1.2, -1.5
FOR_WORD, AGAINST_WORD = 2.0, -2.0
IMPOSSIBLE = -20.0


class Labels:
    """Reads the labels of one answer."""

    def __init__(self, lines: Sequence[Line], k: int) -> None:
        self.lines = lines
        named = {item.cluster for line in lines for item in line.items if not item.points}
        self.first_cluster = int(0 not in named or (k or -1) in named)  # what it calls C1
        self._worded: dict[tuple[Item, int, str], float] = {}

    def support(self, item: Item, target: Target, place: Place) -> float:
        """The evidence of all its labels."""
        return sum(self._sides(item, target, place)) + self._by_words(item, target)

    def has_own_row(self, item: Item, target: Target) -> bool:
        """Whether a number stands in one point's row, and so is of no other."""
        line, part = self.lines[item.line], target.part
        if not line.header or part.rows is not Each.POINT or part.columns not in NUMBERED:
            return False
        subject = points_of(line.subject)
        return len(subject) == 1 and subject == item.named and not subject & set(target.stand_ins)

    def home(self, item: Item, target: Target) -> Place | None:
        """The one cell of this table that a number's labels name outright."""
        part, by_words = target.part, self._by_words(item, target)
        is_restated = item.within and item.is_data and part.columns is not Each.COORDINATE
        if not item.is_tight or by_words < 0 or is_restated:
            return None
        is_a_row = target.about and part.rows is Each.POINT
        if len(target.places) == 1 and not item.within and not is_a_row:
            if self._is_in_a_column(item, part):
                return None
            is_it = by_words > 0 and min(self._sides(item, target, target.places[0])) >= 0
            return target.places[0] if is_it else None
        is_first = part.stem in [each.stem for each in target.rivals[:1]] or not part.needs
        if not (by_words or is_first or target.about or part.columns is Each.COORDINATE):
            return None
        sides = (part.rows, part.columns)
        homes = []
        for place in self._named_places(item, target):
            supports = zip(sides, self._sides(item, target, place))
            if all(support > 0 for each, support in supports if each is not Each.ONE):
                homes.append(place)
        return homes[0] if len(homes) == 1 else None

    def _is_in_a_column(self, item: Item, part: Part) -> bool:
        """Of a column, only the foot can be a total, and not if that is one more point's row."""
        line, above = self.lines[item.line], self.lines[item.line - 1]
        if len(line.values) == 1 and words.names_part(line.title, part):
            return False
        below = self.lines[item.line + 1 : item.line + 2]
        is_a_points = above.header is line.header or len(line.values) > 2
        is_a_points &= len(points_of(line.subject)) == 1
        goes_on = any(each.header is line.header for each in below)
        return bool(line.header) and (goes_on or is_a_points)

    def _named_places(self, item: Item, target: Target) -> Iterator[Place]:
        height, width = target.expected.shape
        named = sorted({min(target.joined(frozenset([row]))) for row in item.named} | item.named)
        rows = named if target.part.rows is Each.POINT else range(height)
        columns = named if target.part.columns is Each.POINT else range(width)
        return (place for place in product(rows, columns) if target.expected[place] is not None)

    def _sides(self, item: Item, target: Target, place: Place) -> tuple[float, float]:
        """The evidence for the cell's row, and for its column."""
        part, (row, column) = target.part, place
        is_of_pairs = target.about or part.rows is part.columns is Each.POINT
        if (
            item.is_data
            and (item.within or target.about)
            and is_of_pairs
            and part.columns is not Each.COORDINATE
        ):
            return IMPOSSIBLE, 0.0
        if target.about:
            by_row = self._by_set(item, target, row)
        elif part.rows is part.columns is Each.POINT:
            if _is_a_tick(item, self.lines[item.line]) and target.largest > 1:
                return IMPOSSIBLE, 0.0
            return _by_pair(item, place, self.lines[item.line])
        elif part.rows is Each.POINT:
            by_row = _by_point(item, target, row)
        elif part.rows in NUMBERED:
            by_row = self._by_cluster(item, target, row, item.named)
        else:
            is_of_some = item.named - set(target.stand_ins) or self.cluster(item) is not None
            by_row = AGAINST_INDEX if item.is_tight and is_of_some else 0.0  # and so is no total
        if part.columns is Each.COORDINATE:
            return by_row, self._by_coordinate(item, target, column)
        if item.within and self._is_a_place(item, target):
            may_be_a_row = part.columns in NUMBERED and item.within[1] == target.task.k
            is_restated = item.is_data and self.lines[item.line].header
            is_possible = may_be_a_row and not item.of and not is_restated
            return by_row, AGAINST_INDEX if is_possible else IMPOSSIBLE
        if part.columns in NUMBERED:
            return by_row, self._by_cluster(item, target, column, item.named - {row})
        return by_row, 0.0

    def cluster(self, item: Item) -> int | None:
        """The cluster that an item stands under, from 0."""
        if item.of is None or item.of.cluster is None:
            return None
        return item.of.cluster - self.first_cluster

    def _by_cluster(self, item: Item, target: Target, index: int, points: frozenset[int]) -> float:
        """A cluster goes by its number, or by the point that stands for it."""
        clusters = {target.stand_ins[row] for row in points if row in target.stand_ins}
        if (cluster := self.cluster(item)) is not None:
            clusters = {cluster, *self._by_its_point(item, target)}
        if not clusters or (target.part.rows in NUMBERED and cluster is None):
            return 0.0
        return FOR_INDEX if index in clusters else AGAINST_INDEX

    def _by_its_point(self, item: Item, target: Target) -> list[int]:
        """Where points are numbered, "medoid 2" may also be the one that lies on point 2."""
        if not item.of or len(item.of.word) < 3 or not words.IS_CENTRE.fullmatch(item.of.word):
            return []
        name = target.task.work.space.source.name
        return [j for row, j in target.stand_ins.items() if name(row) == str(item.of.cluster)]

    def _by_coordinate(self, item: Item, target: Target, column: int) -> float:
        source = target.task.work.space.source
        width = source.shape[1]
        if item.within and item.within != (column, width):
            return IMPOSSIBLE
        if any(map(words.SUM.fullmatch, item.labels[:1] + item.labels[-2:])) and item.cell:
            return AGAINST_POINT
        if item.within:
            if not item.is_data or not item.named or item.of or target.part.rows is Each.POINT:
                return FOR_INDEX
            # A point is restated, and a centre may or may not lie on it.
            in_its_row = points_of(self.lines[item.line].subject) and self.lines[item.line].header
            return AGAINST_POINT if in_its_row else FOR_INDEX * bool(item.labels)
        own_names = ["".join(name.lower().split()[-1:]) for name in source.columns]
        for names in (own_names, list("xyz"[:width])):
            if named := [names.index(word) for word in item.labels if word in names]:
                return FOR_INDEX if named[-1] == column else AGAINST_INDEX
        if width == 1 and _is_a_centres(item, target.part) and len(item.named) != 1:
            return FOR_INDEX
        is_a_points = len(item.named) == 1 and item.is_tight and not target.about
        return AGAINST_POINT if is_a_points and target.part.rows is not Each.POINT else 0.0

    def _is_a_place(self, item: Item, target: Target) -> bool:
        """Whether numbers in brackets are coordinates, and not a point's row of a table."""
        size = item.within[1] if item.within else 0
        is_a_row = item.named and not item.of and not item.is_data and size == target.task.k
        return size == target.task.work.space.points.shape[1] and not is_a_row

    def _by_set(self, item: Item, target: Target, row: int) -> float:
        """For a part that is about a set: its own number, or its distance to another cluster."""
        others = item.named - target.about
        if target.part.rows is Each.ONE:
            is_an_entry = points_of(self.lines[item.line].over(item))
            return AGAINST_POINT if is_an_entry or (others and item.is_tight) else 0.0
        if not item.named:
            return 0.0
        if not others or not others <= target.joined(frozenset([row])):
            return AGAINST_POINT
        is_said = target.about <= item.named or words.names_part(item.labels, target.part)
        if is_said or item.named != others:
            return FOR_POINT + FOR_WORD if is_said else 2 * AGAINST_POINT
        is_whole = others == target.joined(frozenset([row]))
        return FOR_POINT * bool(is_whole and item.value)  # as in "to C: 4"

    def _by_words(self, item: Item, target: Target) -> float:
        """Whether the words before a number name this part, or rather another."""
        is_signed = item.text[0] in "+-" and not target.part.relative_to
        if is_signed and any(part.relative_to for part in target.rivals) and not item.within:
            return AGAINST_WORD  # it is a change
        key = item, target.step, target.part.name
        if key not in self._worded:
            self._worded[key] = self._weigh_words(item, target) if item.labels else 0.0
        return self._worded[key]

    def _weigh_words(self, item: Item, target: Target) -> float:
        said = words.names_part(item.labels, target.part)
        others = [words.names_part(item.labels, rival) for rival in target.rivals]
        if said and (said >= max(others, default=0) or target.about):
            return FOR_WORD
        if target.part.relative_to and (
            len(target.places) == 1 or item.named
        ):  # it is a total like the other
            total = target.task.parts[target.part.relative_to]
            return FOR_WORD if words.names_part(item.labels, total) else 0.0
        # A distance is measured to a centroid, and a height is a distance.
        is_vague = target.about or (len(item.named) == 1 and target.part.rows is Each.POINT)
        return AGAINST_WORD if any(others) and not is_vague else 0.0


def _by_point(item: Item, target: Target, row: int) -> float:
    if row not in item.named:
        # Distances from a centre may be listed with no names but that centre's.
        return AGAINST_POINT if item.named - set(target.stand_ins) else 0.0
    if item.named - {row} <= set(target.stand_ins):
        return FOR_POINT
    is_the_centre = row in target.stand_ins and len(item.named) == 2  # as A is in d(D, A)
    return AGAINST_POINT if is_the_centre and item.is_tight else 0.0


def _is_a_tick(item: Item, line: Line) -> bool:
    """Whether it stands in a row of 0 and 1, under a column for each point."""
    if item.text not in ("0", "1") or not line.header:
        return False
    entries = [each.text for each in line.values if points_of(line.over(each))]
    return len(entries) > 4 and set(entries) <= {"0", "1"}


def _by_pair(item: Item, place: Place, line: Line) -> tuple[float, float]:
    if len(item.named) > 2 or not item.named <= set(place):
        return 2 * AGAINST_POINT * item.is_tight, 0.0
    # As in "A: A, B  2".
    names = [each for each in line.items if each.points]
    is_a_list = len(names) == 3 and item.value == len(points_of(names)) == 2
    if any(g.points == item.named and (g.is_braced or is_a_list) for g in line.groups):
        return 0.0, 0.0  # it may be the size of that set
    return FOR_INDEX * (place[0] in item.named), FOR_INDEX * (place[1] in item.named)


def _is_a_centres(item: Item, part: Part) -> bool:
    is_named = item.of is not None and bool(words.IS_CENTRE.fullmatch(item.of.word))
    return is_named or bool(words.names_part(item.labels, part))
