"""A wrong centre is known by the distances that were measured from it, wherever it stands."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import inf

from ...engine.parts import Each, with_table
from .hints import POSSIBLE
from .items import Item
from .reading import Reading
from .runs import PLAIN, WHOLE, number_link
from .targets import NUMBERED, Link, Target
from .values import Place, Values

MOST_TRIED, UNLIKELY = 60, 5  # values for one centre, and the evidence that rules one out
Centre = dict[int, Item]  # the numbers for some of its coordinates


def wrong_centres(reading: Reading) -> Iterator[list[Link]]:
    """The slips in a centre that would explain the next distances: one by one, and together."""
    last = max((link.target.step for link in reading.aligned.links), default=0)
    for centres, table in pairwise(each for each in reading.targets if 0 < each.step <= last + 1):
        is_of_centres = centres.is_carried and centres.part.columns is Each.COORDINATE
        if is_of_centres and table.part.columns in NUMBERED:
            search = _Search(reading, centres, table)
            found = list(filter(None, map(search.slips_in, range(len(centres.own)))))
            yield from found
            if len(found) > 1:
                yield [link for links in found for link in links]


class _Search:
    """Tries the answer's own numbers as the centres of one step."""

    def __init__(self, reading: Reading, centres: Target, table: Target) -> None:
        self.centres, self.table = centres, table
        self.aligned, self.text = reading.aligned, reading.text

    def slips_in(self, row: int) -> list[Link]:
        """Those that explain most of a centre's distances; none, if no centre does."""
        size = len(self.table.own)
        is_whole = not self.aligned.blanks(self.table)
        found = sum(column == row for _, column in self.aligned.tables[self.table])
        if found > 0.75 * size and not is_whole:
            return []
        free = [item for item in self.text.numbers if self._may_be_a_distance(item, row)]
        if is_whole:
            # The right distances may be those of a further step, which the slip has called for.
            free = [item for item in free if item.is_telling and item not in self.aligned.used]
        best, most = {}, -inf
        for centre in islice(self._candidates(row), MOST_TRIED if len(free) > size / 2 else 0):
            explained = self._explained(row, centre, free)
            evidence = sum(explained) - self._against(row, centre)
            if len(explained) > max(2, size / 2) and evidence > most:
                best, most = centre, evidence
        links = (number_link(best[j], (self.centres, (row, j)), PLAIN, POSSIBLE) for j in best)
        return [link._replace(is_slip=True) for link in links]

    def _may_be_a_distance(self, item: Item, row: int) -> bool:
        link = self.aligned.used.get(item)
        if link and link.target is self.table:
            return link.place[1] == row
        return not item.is_data and not self.aligned.is_settled(item)

    def _candidates(self, row: int) -> Iterator[Centre]:
        """Each number as one coordinate, and each run of them as all. The likeliest come first."""
        points = self.text.task.work.space.floats
        width, largest = points.shape[1], abs(points).sum(axis=0).max()  # of a sum left undivided
        numbers = [item for item in self.text.numbers if abs(item.value) <= largest]
        found = [{column: item} for item in numbers for column in range(width)]
        found += [dict(enumerate(run)) for run in zip(*(numbers[j:] for j in range(width)))]
        weighed = [(self._against(row, centre), centre) for centre in found]
        seen = set()
        for against, centre in sorted(weighed, key=lambda pair: pair[0]):
            wrong = {j: item for j, item in centre.items() if not self.centres.has(item, (row, j))}
            values = tuple((j, item.value) for j, item in wrong.items())
            if wrong and values not in seen and against < UNLIKELY:
                seen.add(values)
                yield wrong

    def _against(self, row: int, centre: Centre) -> float:
        """The evidence against these numbers: by their place, their labels and their other uses."""
        against = 0.0
        for column, item in centre.items():
            against += self.aligned.misfit(self.centres, item)
            against += (item in self.aligned.used) + self.aligned.is_settled(item)
            against -= self.text.labels.support(item, self.centres, (row, column))
        return against / len(centre)

    def _explained(self, row: int, centre: Centre, free: list[Item]) -> list[float]:
        """The evidence of each distance from such a centre that stands among the free numbers."""
        own = self.centres.own.copy()
        for column, item in centre.items():
            own[row, column] = item.number and item.number.value
        tables = with_table(self.centres.before, self.centres.part.name, own)
        distances = self.table.part.solved(tables)[:, [row]].astype(float)
        found: dict[Place, float] = {}
        for form in self.text.forms:
            if form is not WHOLE and form.suits(self.table):
                values = Values([form.written(distances, self.table)])
                found |= {place: item.evidence for item in free for place in values.near(item)}
        return list(found.values())
