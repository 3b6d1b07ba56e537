"""Linkage's own lines: `merge A and B at 1.5`, `A-B 1.5`, and `d({A, B}, C) = 3`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice

from ...engine.parts import Each
from .clauses import is_bracketed, without_marker, without_markup
from .given import are_numbers, given, is_right, say_the_same
from .typed_tables import Headings, Write

Group = frozenset[int]

_MERGE = (
    r"merg(?:e[ds]?|ing)|join(?:s|ed)?|combined?|closest|nearest"
    r"|объедин\w+|слия\w+|ближайш\w+|병합\w*"
)
_FILLER = r"the|first|next|then|finally|so|we|are|is|pair|points|clusters?|пара|точки|кластеры"
_HEIGHT = r"(?:at|height|level|h|d|min(?:imum)?|distance|высот[ае]|расстояни[еи]|높이|거리)"
_HEIGHT_WORD = re.compile(rf"[,;]? (?:at |на )?({_HEIGHT})(?=[ :=])", re.I)
_AFTER_SIGN = re.compile(r"(.+?)(?: ?(?:[:=→]|->) ?| (?=\([\d.,]+\)$))([^:]+)")
_BARE_HEIGHT = re.compile(r"(.+?)[,;\s]+((?:√|sqrt)?\(?\d+(?:[.,]\d+)?\)?)")
_HEIGHT_FIRST = re.compile(rf"({_HEIGHT} ?= ?\S+?)(?:[,;]| ?→| ?->|(?= )) (.+)", re.I)
_LEAST_ENTRY = re.compile(
    rf"(?:{_HEIGHT}\W* )?d ?\((.+)\) ?= ?(.+?)(?:[,;]? ?(?:→|->|(?<=[,;]) |$)(.*))"
)


class Merges:
    """Reads those lines. It keeps the student's clusters, and the entries of their table."""

    def __init__(self, headings: Headings, lines: Sequence[str]) -> None:
        self.headings, self.names = headings, headings.names
        self.merge, self.height = (headings.part_called(w, Each.ONE) for w in ("merge", "height"))
        self.row = headings.part_called("row", Each.POINT)
        self.clusters = {frozenset([row]) for row in range(len(self.names.points))}
        self.newest: Group = frozenset()
        self.heights: dict[Group, str] = {}  # of each cluster that was made, if it was given
        self.entries: dict[frozenset[Group], str] = {}
        # There are only n − 1 merges, so where more lines are like `A-B 1.5`, they list distances.
        pairs = [found for line in lines if self.merge and (found := self._bare_pair(line))]
        self.unlisted = set(pairs) if len(set(pairs)) >= len(self.clusters) else set()

    def follow(self, writes: list[Write]) -> None:
        """Take note of merges and entries, however they were written."""
        for part, row, column, text in writes:
            if part is self.merge and (members := self.names.members(text)):
                self.newest = self._around(members)
                self.clusters = {c for c in self.clusters if not c & members} | {self.newest}
                self.heights.setdefault(self.newest, "")
            elif part is self.height and self.newest:
                self.heights[self.newest] = self.heights[self.newest] or text
            elif part is self.row or (self.merge and part.name == "distances"):
                other = self.newest if part is self.row else frozenset([column])
                self.entries.setdefault(frozenset([self._around({row}), other]), text)

    def read(self, line: str) -> list[Write] | None:
        """The merge that a line makes, with its height if it gives one."""
        if not self.merge or not self.height or not (parsed := self._parsed(line)):
            return None
        members, height = parsed
        touched, says_merge = self._touched(members), re.search(_MERGE, line, re.I)
        if len(touched) > 2 and not (height or says_merge or re.search("[{+]", line)):
            return None  # It is more likely to head a table.
        if height and not says_merge and members in self.unlisted:
            self.unlisted.remove(members)
            return self.entry(frozenset([min(members)]), frozenset([max(members)]), height)
        writes = [Write(self.height, 0, 0, height)] if height else []
        if len(touched) > 1:
            return [self.made(members), *writes]
        # These points are together already, so the line says an earlier merge again.
        merged = min((cluster for cluster in self.heights if members <= cluster), key=len)
        if not height or say_the_same(self.heights[merged], height):
            return []
        return writes if merged == self.newest and not self.heights[merged] else None

    def made(self, members: Group) -> Write:
        """A merge. A cluster may go by any of its points, as in `BA-NA` for BA with {NA, RM}."""
        assert self.merge
        return Write(self.merge, 0, 0, self.names.listed(self._around(members)))

    def entry(self, first: Group, second: Group, text: str) -> list[Write] | None:
        """One entry of the table. One that is only copied must be as it stood before."""
        if first == second:
            return [] if (cell := given(text)) and cell.value == 0 else None
        if self.newest in (first, second):
            first, second = self._around(first), self._around(second)
        if (earlier := self.entries.get(frozenset([first, second]))) is not None:
            return [] if say_the_same(earlier, text) else None
        if self.row and self.newest in (first, second) and first != second:
            return [Write(self.row, min(second if first == self.newest else first), 0, text)]
        if len(first) > 1 or len(second) > 1:
            return None
        low, high = sorted([*first, *second])
        if "distances" in self.headings.parts and not self.newest:
            return [Write(self.headings.parts["distances"], min(first), min(second), text)]
        cell = given(text)
        return [] if cell and is_right(cell, self.headings.ending["distances"][high, low]) else None

    def _touched(self, members: Group | set[int]) -> list[Group]:
        """The clusters that hold any of these points."""
        return [cluster for cluster in self.clusters if cluster & members]

    def _around(self, members: Group | set[int]) -> Group:
        """All the points of those clusters."""
        return frozenset().union(*self._touched(members))

    def _bare_pair(self, line: str) -> Group | None:
        """The two points of a line that has them and a number, and no word of merging."""
        line = without_markup(line)
        parsed = None if re.search(_MERGE, line, re.I) else self._parsed(line)
        return parsed[0] if parsed and parsed[1] and len(parsed[0]) == 2 else None

    def _parsed(self, line: str) -> tuple[Group, str] | None:
        """The points that a line merges, and the height, which may be empty."""
        says_merge = re.search(_MERGE, line, re.I)
        line = without_marker(line).replace("–", "-")
        line = self._without_words(line) if says_merge else line
        if least := _LEAST_ENTRY.fullmatch(line):
            members, again = self.names.members(least[1]), self.names.members(least[3])
            agrees = says_merge and members and len(members) > 1 and again in (members, frozenset())
            return (members, least[2]) if members and agrees and are_numbers([least[2]]) else None
        if turned := _HEIGHT_FIRST.fullmatch(line):
            line = f"{turned[2]}, {turned[1]}"
        points, height = self._apart(line)
        members = self.names.members(points)
        # `d(A, B)` is a distance, even where a point is called D.
        if not members or len(members) < 2 or re.match(r"d ?\(", points, re.I):
            return None
        return members, height

    def _without_words(self, line: str) -> str:
        def kept(word: re.Match[str]) -> str:
            return word[0] if word[0] in self.headings.point_names else ""

        line = re.sub(rf"\b(?:{_MERGE}|{_FILLER})\b", kept, line, flags=re.I)
        line = " ".join(line.replace(" with ", " + ").split())
        return line.replace(" ,", ",").strip(" :=,")

    def _apart(self, line: str) -> tuple[str, str]:
        """A line as its points and its height."""
        for word in islice(_HEIGHT_WORD.finditer(line), 3):
            points, height = line[: word.start()], line[word.end() :].lstrip(" :=")
            # The D of `C + D 2.24` is a point, but in `a + b, d = 1` the d is none.
            follows_a_pair = word[1].islower() and len(self.names.members(points) or ()) > 1
            is_a_point = word[1] in self.headings.point_names and not follows_a_pair
            if not is_a_point and are_numbers([height]):
                return points, height
        if (found := _AFTER_SIGN.fullmatch(line)) and are_numbers([found[2]]):
            return found[1], found[2][1:-1] if is_bracketed(found[2]) else found[2]
        found = _BARE_HEIGHT.fullmatch(line)
        # Where the points go by number, the 4 of `2, 3, 4` is one more of them.
        by_number = found and not self.headings.names_a_point(found[1])
        if not found or (by_number and self.names.members(line)):
            return line, ""
        return found[1], found[2]
