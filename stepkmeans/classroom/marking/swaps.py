"""PAM's own lines: `swap B for D: cost = 22`, and `cost(A, D) = 22`."""

from __future__ import annotations

import re

from ...engine.parts import Each
from .given import are_numbers, given
from .typed_tables import Headings, Write

_SWAP = re.compile(
    r"(?:(?:swap|replace|замен\w+|교환):? )?"
    r"(.+?) ?(?: with | for | by | and | на |<?->|[→↔]) ?(.+?)"
    r"(?: ?(?:[:,=→]|->) ?)(?:([^\d:=]+?) ?[:= ] ?)?((?:[-+−(√\d]|sqrt)[^:]*)",
    re.I,
)
_PAIR_SWAPPED = re.compile(r"^(swap|TC) ?\(([^(),]+), ?([^(),]+)\) ?[:=]", re.I)
_COST_OF = re.compile(r"([^({]+?) ?[({](.+)[)}] ?[=:] ?([^:]+)")
_CHANGE = re.compile(r"(?:.* )?(?:change|Δ ?(?:cost)?|TC|изменение|변화)", re.I)
_VERDICT = re.compile(r" ?[<>≤≥] ?[\d.,]*\d(?:\W+[^\d]*)?$")  # as in `22 > 20, so no swap`


class Swaps:
    """Reads those lines. It keeps track of the medoids, since a swap's cell depends on them."""

    def __init__(self, headings: Headings) -> None:
        self.headings, self.names = headings, headings.names
        start = headings.given.get("medoids")
        self.medoids: list[int | None] = [] if start is None else start[:, 0].tolist()
        self.cost: str | None = None  # of those medoids, as it was written

    def follow(self, writes: list[Write]) -> None:
        """Take note of any new medoids, and of their cost."""
        for write in writes:
            if write.part.name == "medoids":
                medoid = self.names.point(write.text)
                self.cost = self.cost if medoid == self.medoids[write.row] else None
                self.medoids[write.row] = medoid
            elif write.part.name == "cost":
                self.cost = write.text

    def read(self, line: str) -> list[Write] | None:
        """The cost that a line gives for some medoids, if it does."""
        if not self.medoids:
            return None
        line = _VERDICT.sub("", line)
        if (found := _COST_OF.fullmatch(line)) and self._means_cost(found[1]):
            return self._priced(self.names.members(found[2]), found[3])
        if pair := _PAIR_SWAPPED.match(line):  # Han and Kamber's TC is the change in cost.
            word = " change =" if pair[1].upper() == "TC" else ""
            line = f"{pair[2]} for {pair[3]}:{word}{line[pair.end() :]}"
        if not (found := _SWAP.fullmatch(line)):
            return None
        points, word, cost = {*map(self.names.point, found.group(1, 2))}, found[3], found[4]
        if word and _CHANGE.fullmatch(word):
            cost = self._changed_by(cost)
        elif word and not self._means_cost(word):
            return None
        # One of the two leaves and the other enters, in whichever order they are named.
        if None in points or len(points) != 2:
            return None
        return self._priced(frozenset(self.medoids) ^ points, cost)

    def _changed_by(self, change: str) -> str:
        """The student's own cost plus this, to as many decimals. Empty if either is missing."""
        cost, step = given(self.cost), given(change)
        if not cost or not step or cost.value is None or step.value is None:
            return ""
        if not cost.digits or not step.digits:
            return str(cost.value + step.value)
        return f"{float(cost.value + step.value):.{max(*cost.digits, *step.digits)}f}"

    def _means_cost(self, words: str) -> bool:
        return self.headings.part_called(words.strip().rpartition(" ")[2], Each.ONE) is not None

    def _priced(self, rows: frozenset[int | None] | None, cost: str) -> list[Write] | None:
        """These are the medoids as they stand, or after one swap."""
        if not rows or len(rows) != len(self.medoids) or not are_numbers([cost]):
            return None
        parts, entering = self.headings.parts, [row for row in rows if row not in self.medoids]
        if not entering:
            return [Write(parts["cost"], 0, 0, cost)]
        if len(entering) > 1 or entering[0] is None:
            return None
        cluster = next(j for j, medoid in enumerate(self.medoids) if medoid not in rows)
        return [Write(parts["swaps"], entering[0], cluster, cost)]
