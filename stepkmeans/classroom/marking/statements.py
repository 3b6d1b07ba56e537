"""What clauses say: `c1 = (5, 3)`, `C1 = {A, B}`, `P1: d1 = 2 -> C1`, `N(A) = {B}`, `SSE = 4`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ...engine.parts import Each, Holds
from ...lessons.names import centroid_name, cluster_name
from .clauses import ARROW, clauses, is_bracketed, listings, spellings, split, without_markup
from .given import are_numbers, given, is_right
from .lists import CENTROID_WORD, Lists, without_filler
from .merges import Merges
from .names import centroid_named, cluster_named
from .swaps import Swaps
from .typed_tables import Headings, Write, numbered

_CALL = re.compile(r"([^()]+?) ?\((.*)\)")
_BARS = re.compile(r"[|‖]+(.+?) ?[-−–] ?([^-−–|‖]+)[|‖]+")
_DISTANCE = r"(?:d|dist[a-z]*|ρ|расстояние|거리)"
_TO = re.compile(rf"(?:{_DISTANCE}|to|до)[ _]?(?:to |до )?[cсm]?(\d{{1,3}})", re.I)
_FROM_TO = re.compile(rf"(?:{_DISTANCE} )?(?:from |от )?(.+) (?:to|до) (.+)", re.I)
_NUMBER_FIRST = re.compile(r"\s*(-?\d[\d.,]*) ?(?::|-+>|→)")
_SETTINGS = {"ε": "eps", "epsilon": "eps", "minpoints": "minpts", "minsamples": "minpts"}

Writes = list[Write] | None  # None where something is not understood


class Statements:
    """Reads lines. A point or a centroid named on its own is what the next clauses are about."""

    def __init__(self, headings: Headings, lines: Sequence[str]) -> None:
        self.headings, self.names = headings, headings.names
        self.lists, self.swaps = Lists(headings), Swaps(headings)
        self.merges = Merges(headings, lines)
        self.points: list[int] = []  # those that this line is about
        self.heading: list[int] = []  # the one that an earlier line named, and said no more of
        self.centroid: int | None = None
        self.cluster_heading = ""  # the line before, if it only named a cluster
        start = headings.given.get("centroids")
        self.places: list[list[Any]] = [] if start is None else start.tolist()  # of the centroids
        # On a number line, books call the points by their values and not by their numbers.
        called = [found[1] for found in map(_NUMBER_FIRST.match, lines) if found]
        self.by_value = bool(called) and all(self.names.at([text]) for text in called)

    def read(self, line: str) -> Writes:
        """What a line writes, or None if any of its work is not understood."""
        plain = without_markup(line)
        if self.cluster_heading and self.lists.members(plain):
            line = f"{self.cluster_heading}: {plain}"
        named = plain.strip("#: ")
        is_cluster = cluster_named(named) is not None and self.names.point(named) is None
        self.cluster_heading = named if is_cluster else ""
        for text in spellings(line):
            for reader in (self.swaps.read, self.merges.read, self.lists.read, self._clauses):
                writes = reader(text)
                if writes is not None and all(map(self.headings.has_cell, writes)):
                    return writes
        return None

    def follow(self, writes: list[Write]) -> None:
        """Take note of what later lines may refer to, such as where the centroids are."""
        self.swaps.follow(writes)
        self.merges.follow(writes)
        for part, row, column, text in writes:
            if part.name == "centroids" and (cell := given(text)) and cell.value is not None:
                self.places[row][column] = cell.value

    def _centroid_at(self, text: str) -> str:
        """`c2` for `(2, 1)`, if that is where c2 was last said to be; else the text itself."""
        values = _numbers(text, self.names.points.shape[1]) if is_bracketed(text) else []
        place = [cell.value for cell in map(given, values) if cell]
        return centroid_name(self.places.index(place)) if place in self.places else text

    def _clauses(self, line: str) -> Writes:
        self.points, writes = [], list[Write]()
        waiting: list[str] = []  # points that are named, with nothing said of them yet
        for name, value in clauses(line):
            if value is None and waiting and cluster_named(name) is None and self._rows(name):
                self.points += self._rows(name)
                waiting.append(name)
                continue
            if name == ARROW and not self.points and not self.heading:
                # In `c2: (2, 1) -> (3.67, 2.67)`, the first pair is the old centroid.
                writes = [write for write in writes if write.part.name != "centroids"]
            found = self._clause(name, value, follows_work=bool(writes))
            places_a_point = name == ARROW and self.points
            is_work = places_a_point or self.headings.holds_work(f"{name}: {value or ''}")
            if found is None and is_work:
                return None
            waiting = [name] if value is None and found == [] and self.points else []
            writes += found or []
        if all(name.endswith(")") for name in waiting):  # they restate the data
            return writes
        if writes or len(waiting) > 1 or are_numbers(waiting):
            return None
        self.heading = self.points
        return writes

    def _clause(self, name: str, value: str | None, follows_work: bool) -> Writes:
        for short in dict.fromkeys([name, without_filler(name)]):
            if value is None:
                found = self._subject(short, follows_work)
            else:
                found = self._statement(short, value)
            if found is not None:
                return found
        return None

    def _statement(self, name: str, value: str) -> Writes:
        readers = [self._label, self._distance, self._centroid, self._members, self._named_cell]
        # C1 may be a point's own name, and not a cluster's.
        is_point = name in self.headings.point_names and not self.points
        readers.insert(0 if is_point else len(readers), self._point)
        for reader in readers:
            if (writes := reader(name, value)) is not None:
                return writes
        return None

    def _rows(self, name: str) -> list[int]:
        """The point that a name stands for; or all that have this value, on a number line."""
        if self.by_value and are_numbers([name]):
            return self.names.at([name])
        row = self.names.point(name)
        return [] if row is None else [row]

    def _subject(self, name: str, follows_work: bool) -> Writes:
        if self.points and cluster_named(name) is not None and follows_work:
            return self._label(ARROW, name)
        if rows := self._rows(name):
            self.points, self.heading = rows, []
            self.centroid = centroid_named(name)
            return []
        if (centroid := numbered(name)) is not None and not name.isdecimal() and not self.points:
            self.centroid, self.heading = centroid, []
            return []
        if found := re.fullmatch(r"([^({]+?) ?([({].*[)}])", name):  # c1 (5, 3) or C1 {A, B}
            return self._statement(found[1], found[2])
        return None

    def _label(self, name: str, value: str) -> Writes:
        """`-> C1`, `cluster = 1`, `-> noise`."""
        part = self.headings.part_called(name, Each.POINT)
        if name != ARROW and not (part and part.holds is Holds.CLUSTER):
            return None
        if not (rows := self.points or self.heading):
            return None
        if (kind := self.lists.kind(value, rows)) is not None:
            return kind
        value = without_filler(value)
        return None if self.names.cluster(value) is None else self._each("clusters", rows, [value])

    def _distance(self, name: str, value: str) -> Writes:
        """`d1`, `to c1`, `d(A, c1)`, `|A − c1|`, or `d(A, B)` between two points."""
        ends = []
        if (found := _CALL.fullmatch(name)) and re.fullmatch(_DISTANCE, found[1], re.I):
            ends = [end.strip() for end in split(found[2], ";" if ";" in found[2] else ",")]
        elif (found := _TO.fullmatch(name)) and not self.headings.names_a_point(name.split()[0]):
            ends = [f"c{found[1]}"]
        elif found := _BARS.fullmatch(name) or _FROM_TO.fullmatch(name):
            ends = list(found.groups())
        elif self.points:
            ends = [name]
        if len(ends) not in (1, 2) or not (number := _numbers(value, 1)):
            return None
        if not self.names.k:
            return self._between(ends, number[0])
        if all(centroid_named(end) is None for end in ends) and len(ends) == 2:
            ends[1] = self._centroid_at(ends[1])
        # The centroid may stand first. Beside a point called C1, it is the one with a small letter.
        if centroid_named(ends[-1]) is None or ends[-1] in self.headings.point_names:
            ends.reverse()
        *point, centroid = ends
        if point:
            self.points = self._rows(point[0])
        rows, cluster = self.points or self.heading, centroid_named(centroid)
        if not rows or cluster is None or (point and not self.points):
            return None
        return self._each("distances", rows, number, cluster)

    def _between(self, ends: list[str], number: str) -> Writes:
        """The distance between two points, or two of linkage's clusters."""
        groups = [group for end in ends if (group := self.names.members(end))]
        if len(groups) != 2:
            return None
        first, second = groups
        if self.merges.merge:
            return self.merges.entry(first, second, number)
        if len(first) > 1 or len(second) > 1:
            return None
        return self._each("distances", [min(first)], [number], min(second))

    def _centroid(self, name: str, value: str) -> Writes:
        """`c1 = (5, 3)`; or `x = 5` or `mean = (5, 3)`, once the centroid is named."""
        owner, _, rest = name.partition(" ")
        if centroid_named(owner) is not None and rest:  # c1 x = 13.5
            self.centroid, name = centroid_named(owner), rest.strip()
        column = self.headings.column(name, Each.CENTROID)
        if column and self.centroid is not None and (number := _numbers(value, 1)):
            return self._each("centroids", [self.centroid], number, column[1])
        is_the_same = (name == ARROW and not self.points) or CENTROID_WORD.fullmatch(name)
        centroid = self.centroid if is_the_same else centroid_named(name)
        lists_points = name.startswith("C") and "," in value and value[0] not in "(["
        if centroid is None or value.startswith("{") or (lists_points and name[1:].isdecimal()):
            return None
        self.centroid = centroid
        if "medoids" in self.headings.parts and self.names.point(value) is not None:
            return self._each("medoids", [centroid], [value])
        values = _numbers(value, self.names.points.shape[1])
        return self._each("centroids", [centroid], values) if values else None

    def _members(self, name: str, value: str) -> Writes:
        """`C1 = {A, B}` or `1: {A, B}`."""
        cluster = numbered(name) if value.startswith("{") else cluster_named(name)
        rows = self.lists.members(value)
        if cluster is None or rows is None:
            return self.lists.kind(name, sorted(rows)) if rows else None
        self.centroid, self.points = cluster, []
        return self._each("clusters", sorted(rows), [cluster_name(cluster)])

    def _named_cell(self, name: str, value: str) -> Writes:
        """`SSE = 4`, `SSE(C1) = 1`, `N(A) = {B}`; or `a = 1`, once the point is named."""
        spelled = re.sub(r"[\W_]", "", name.lower())
        setting = self.headings.settings.get(_SETTINGS.get(spelled, spelled))
        if setting and (cell := given(value)) and is_right(cell, setting):
            return []  # It restates the task.
        word, which = name, ""
        if found := _CALL.fullmatch(name) or re.fullmatch(r"(\D+?)[ _]?(\d{1,3})", name):
            word, which = found.groups()
        cluster = numbered(which) if which else None
        places = {
            Each.POINT: self._rows(which) if which else self.points,
            Each.CLUSTER: [] if cluster is None else [cluster],
            Each.ONE: [] if which else [0],
        }
        for each, rows in places.items():
            part = self.headings.part_called(word, each)
            if rows and part and part is not self.merges.merge and self.headings.fits(part, value):
                self.points = rows if each is Each.POINT else self.points
                return self._each(part.name, rows, [value])
        return None

    def _point(self, name: str, value: str) -> Writes:
        """`A = (1, 1)` restates the data, `A: C1` gives a cluster, and `A: 0, 1` distances."""
        if not (rows := self._rows(name)):
            return None
        if self._lists_neighbours(value):
            self.points = rows
            return self._each("neighbours", rows, [value])
        if value.startswith("{"):
            return None
        writes = self.lists.kind(value, rows)
        is_a_place = value.startswith("(") or self.names.points.shape[1] == 1
        if is_a_place and any(rows[0] in self.names.at(items) for items in listings(value)):
            writes = []
        elif writes is None and not value.startswith("("):
            writes = next(filter(None, (self._row(rows, items) for items in listings(value))), None)
        if writes is not None:
            self.points = rows
        return writes

    def _lists_neighbours(self, value: str) -> bool:
        """Whether it is like `B, C` in `A: B, C`. Bare numbers there could as well be distances."""
        is_list = value.startswith("{") or self.headings.names_a_point(value)
        part = self.headings.parts.get("neighbours")
        return bool(part and is_list and self.headings.fits(part, value))

    def _row(self, rows: list[int], items: list[str]) -> Writes:
        """A point's distances, or its cluster, or both."""
        k, label = self.names.k, list[Write]()
        is_counted = items[-1].isdecimal() and len(items) in (1, k + 1) and len(items) != k
        if cluster_named(items[-1]) is not None or is_counted:
            label = self._each("clusters", rows, [items.pop()]) or []
        if not items:
            return label or None
        if len(items) != k or not are_numbers(items):
            return None
        return [*(self._each("distances", rows, items) or []), *label] or None

    def _each(self, name: str, rows: Sequence[int], texts: list[str], first: int = 0) -> Writes:
        """The same cells in each of these rows, if the work has such a part."""
        if not (part := self.headings.parts.get(name)):
            return None
        return [Write(part, row, j, text) for row in rows for j, text in enumerate(texts, first)]


def _numbers(value: str, count: int) -> list[str]:
    """So many numbers, if the value can be read as that."""
    fitting = (items for items in listings(value) if len(items) == count and are_numbers(items))
    return next(fitting, [])
