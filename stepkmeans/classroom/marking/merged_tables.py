"""The table of clusters, as people write it out again after each merge."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...inputs.cells import is_number
from . import lines as shapes
from .given import are_numbers, given
from .merges import Group, Merges
from .typed_tables import Write


class Line(NamedTuple):
    """What a line of such a table writes."""

    writes: list[Write]
    is_understood: bool  # not if an entry differs from the one that it copies


class MergedTables:
    """Reads a table that has clusters such as `{A, B}` or `MI/TO` down it or across it."""

    def __init__(self, merges: Merges) -> None:
        self.merges, self.names = merges, merges.names
        self.columns: list[Group] = []  # of the open table
        self.seen: set[Group] = set()  # its clusters so far, down and across
        self.separator, self.is_upper = "", False

    def read(self, line: str, below: str) -> Line | None:
        """A header or a row. Only the line `below` can tell a header from a merge."""
        if not self.merges.merge:
            return None
        row = self._row(line, self.separator) if self.columns else None
        if row and len(row[1]) <= len(self.columns) and _are_apart({*self.seen, row[0]}):
            return self._entries(*row)
        self.columns = []
        for separator in shapes.SEPARATORS:
            columns = self._header(line, separator)
            if not columns or not (first := self._row(below, separator)):
                continue
            groups = {*columns, first[0]}
            if _are_apart(groups) and self._is_ours(groups) and len(self._new(groups)) <= 1:
                self.columns, self.seen, self.separator = columns, groups, separator
                self.is_upper = first[0] == columns[0] and len(first[1]) > 1
                return Line(self._implied(groups), True)
        return None

    def _is_ours(self, groups: set[Group]) -> bool:
        """The first table, where it is asked for, is read as any other is."""
        has_merged = self.merges.newest or any(len(group) > 1 for group in groups)
        return bool(has_merged) or "distances" not in self.merges.headings.parts

    def _header(self, line: str, separator: str) -> list[Group]:
        if separator not in line:
            return []
        corner, *cells = shapes.cells(line, separator)
        if self._group(corner):  # There is no corner, so only names or an indent show a header.
            if not line[0].isspace() and not self.merges.headings.names_a_point(line):
                return []
            cells.insert(0, corner)
        elif re.search(r"[\d:]", corner):
            return []
        groups = [group for cell in cells if (group := self._group(cell))]
        return groups if len(set(groups)) == len(cells) else []

    def _row(self, line: str, separator: str) -> tuple[Group, list[str]] | None:
        name, *cells = shapes.cells(line, separator) or [""]
        group = self._group(name)
        return (group, cells) if group and cells and are_numbers([*filter(given, cells)]) else None

    def _group(self, name: str) -> Group | None:
        """`AB` stands for two points too, where their names are single letters."""
        point_names = self.merges.headings.point_names
        if point_names and name not in point_names and is_number(name):
            return None
        spaced = " ".join(name.strip("(){}")) if name.strip("(){}").isalpha() else ""
        return self.names.members(name) or self.names.members(spaced)

    def _new(self, groups: set[Group]) -> set[Group]:
        return {g for g in groups if not any(g <= cluster for cluster in self.merges.clusters)}

    def _implied(self, groups: set[Group]) -> list[Write]:
        """A cluster that is new in a table is a merge, even if no line said so."""
        return [self.merges.made(group) for group in self._new(groups)]

    def _entries(self, group: Group, cells: list[str]) -> Line:
        self.seen.add(group)
        writes, is_understood = self._implied({group}), True
        self.merges.follow(writes)
        # Spaces do not show which cells are empty, so an upper triangle's rows end at the right.
        skipped = len(self.columns) - len(cells) if self.is_upper and self.separator == " " else 0
        for column, cell in zip(self.columns[skipped:], cells):
            entry = self.merges.entry(group, column, cell) if given(cell) else []
            writes += entry or []
            is_understood &= entry is not None
        return Line(writes, is_understood)


def _are_apart(groups: set[Group]) -> bool:
    """Whether no point is in two of them, as in `A-B 2` under a table that has A and B."""
    return sum(map(len, groups)) == len(frozenset().union(*groups))
