"""A typed answer, line by line. Each line with work in it is marked, or listed as unread."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...core.errors import blaming
from ...core.text import printable
from ...engine.parts import Each, Part
from ...lessons.sample import sample_work
from ...locales import Words
from ..exercises.sheet import STAMP
from ..task import Task
from . import lines as shapes
from .answer import Answer
from .given import are_numbers, given
from .merged_tables import MergedTables
from .names import Names, centroid_named
from .placing import FINAL, RESULT, ROUGH, UNHEADED, Block, Entry, Steps
from .statements import Statements
from .typed_tables import Header, Headings, Write

MAX_LINE = 2000  # characters
_NO_WORK = re.compile(r"\W*|\s*```\w*|!\[.*\]\(.*\)")  # a rule, a code fence or a picture
# Each method by a part that no other has.
_METHOD_WITH = {"centroids": "kmeans", "swaps": "pam", "merge": "linkage", "kinds": "dbscan"}


def readable(task: Task, say: Words) -> str:
    """Examples of lines that are read, for someone whose own were not."""
    stems = [part.stem for part in task.step_parts]
    method = next((_METHOD_WITH[stem] for stem in stems if stem in _METHOD_WITH), "evaluate")
    return " · ".join(sample_work(method, task.work.space.source, 2, say).split("\n"))


def from_lines(lines: Sequence[tuple[int, str]], task: Task) -> Answer:
    """Read numbered lines from top to bottom."""
    lines = [(number, line.replace("\u00a0", " ")) for number, line in lines]  # as pasted text has
    reader = _Reader(task, [line for _, line in lines if len(line) <= MAX_LINE])
    for at, (number, line) in enumerate(lines):
        line = STAMP.sub("", line).rstrip()
        below = (text for _, text in lines[at + 1 : at + 3] if not _NO_WORK.fullmatch(text))
        reader.below = next(below, "")[:MAX_LINE]
        with blaming(f"line {number}"):
            reader.read(f"line {number}: {printable(line).strip()[:60]}", line)
    return Steps(task, reader.answer).placed(reader.blocks)


class _Reader:
    """Turns lines into entries under headings."""

    def __init__(self, task: Task, lines: Sequence[str]) -> None:
        self.headings = Headings(task, Names(task.work.space.source, k=task.k))
        self.statements = Statements(self.headings, lines)
        self.merged_tables = MergedTables(self.statements.merges)
        self.step_words = shapes.step_words(lines, task.work.step_title)
        # Unless they are called merges, the steps of linkage may include making the table.
        is_linkage = self.statements.merges.merge is not None
        self.counts_merges = is_linkage and not shapes.has_own_steps(lines, task.work.step_title)
        self.last_heading = 0
        self.below = ""  # the next line that is no rule
        self.steps = len(task.solution)
        self.answer, self.blocks = Answer(), [Block(UNHEADED)]
        self.header: Header | None = None
        self.across: str | None = None  # the separator of an open table with a column a point
        self.foreign = False  # whether the last table is one that we do not know
        self.position = 0  # of the next row in the table
        self.header_line = ""  # as it would be listed

    def read(self, listed: str, line: str) -> None:
        """Take in one line. `listed` is how it would be named as not understood."""
        understood = len(line) <= MAX_LINE and (
            _NO_WORK.fullmatch(line) or self._heading(listed, line) or self._work(listed, line)
        )
        if not understood and self.headings.holds_work(line):
            self.answer.unread.append(listed)

    def _work(self, listed: str, line: str) -> bool:
        if found := self.merged_tables.read(line, self.below):
            return self._take(listed, found.writes, tabled=True) and found.is_understood
        return (
            self._take(listed, self._row(line), tabled=True)
            or self._take(listed, self._row_across(line), tabled=True)
            or self._header(listed, line)
            or self._take(listed, self._centroid_row(line), tabled=True)
            or self._take(listed, self.statements.read(line), tabled=False)
            or shapes.is_signature(line)
            or self._is_title(line)
        )

    def _is_title(self, line: str) -> bool:
        """`Table 2` is one, but `Cluster: A, B` is work, though it has no number."""
        return shapes.title_of(line) is not None and not self.headings.holds_work(
            re.sub(r"\d", "", line)
        )

    def _take(self, listed: str, writes: list[Write] | None, tabled: bool) -> bool:
        for part, row, column, text in writes or ():
            if cell := given(text):
                entry = Entry(listed, part.slot(0, row, column), cell, tabled)
                self._block_for(part).entries.append(entry)
        self.statements.follow(writes or [])
        return writes is not None

    def _block_for(self, part: Part) -> Block:
        """The latest; but each merge is a step of its own, and a new row belongs to its merge."""
        merges, block = self.statements.merges, self.blocks[-1]
        if part is merges.row and merges.merge:
            return next((b for b in reversed(self.blocks) if merges.merge.name in b.parts), block)
        if part is merges.merge and 0 < block.number < self.steps and part.name in block.parts:
            self._begin(block.number + 1)
        return self.blocks[-1]

    def _step_meant(self, number: int) -> int:
        """The step under a heading of this number. One that made no merge is not counted."""
        skipped, self.last_heading = number - self.last_heading - 1, number
        merge, block = self.statements.merges.merge, self.blocks[-1]
        if not (merge and self.counts_merges and block.is_step) or skipped < 0:
            return number
        return block.number + (merge.name in block.parts) + skipped

    def _begin(self, number: int) -> None:
        if number != self.blocks[-1].number:
            self.blocks.append(Block(number))
            self.position = 0

    def _heading(self, listed: str, line: str) -> bool:
        """Whether a line opens a step or the result. The work may begin on the same line."""
        label, _, rest = line.partition(":")
        title = shapes.title_of(label) or ""
        if step := shapes.step_heading(line, self.step_words):
            number, rest = step
            self._begin(self._step_meant(number) or ROUGH)  # "Iteration 0" restates the start
        elif shapes.claims_the_end(line):
            self.answer.converged = True
            if self._only_counts_steps(line):
                return True
            if not title:
                return False
            self._begin(FINAL)
        elif shapes.is_final(title):
            self._begin(FINAL)
            # In `Final centroids: (1, 1), (4, 3)` the title also says what is listed.
            read = self.statements.read if are_numbers([rest]) else self.statements.lists.read
            if self._take(listed, read(line.strip(" #.")), tabled=False):
                rest = ""
        elif shapes.is_result(title):
            self._begin(RESULT)
        elif shapes.is_rough(title):
            self._begin(ROUGH)
        else:
            return line.lstrip().startswith("#") and self._is_title(line)
        self.header = self.across = None
        if self.headings.holds_work(f": {rest}") and not self._work(listed, rest.strip(" *")):
            self.answer.unread.append(listed)
        return True

    def _only_counts_steps(self, line: str) -> bool:
        """Whether its one number, if it has any, is the count of steps. Some omit the last."""
        counts = (self.steps, self.steps - 1, max(block.number for block in self.blocks))
        rest = re.sub(rf"(?<![\d.,])({'|'.join(map(str, counts))})(?![.,]?\d)", "", line, count=1)
        return not self.headings.holds_work(rest)

    def _header(self, listed: str, line: str) -> bool:
        """Whether a line opens a table of ours. The header of any other closes the open one."""
        for separator in shapes.SEPARATORS:
            cells = shapes.cells(line, separator)
            is_prose = separator == " " and (line.endswith(".") or len(cells) > 12)
            if separator not in line or is_prose:
                continue
            if ":" not in line and self.headings.are_points_across(cells[1:]):
                self.header, self.across = None, separator
                return True
            found = self.headings.header(cells, separator)
            if found and not self._is_a_merge(found):
                self.header, self.across, self.position, self.foreign = found, None, 0, False
                self.header_line = listed
                if self.headings.names_a_point(line):  # until a row follows, it may be work
                    self.answer.unread.append(listed)
                return True
            if separator != " " and not re.search(r"\d", line):
                self.header, self.across, self.foreign = None, None, True
        return False

    def _is_a_merge(self, header: Header) -> bool:
        """In linkage, a bare `C, D` heads a table of distances only if a row of one follows."""
        names_points = all(part.columns is Each.POINT for part, _ in header.values.values())
        if header.keys or not names_points or not self.statements.merges.merge:
            return False
        first, *rest = shapes.cells(self.below, header.separator) or [""]
        is_labelled = self.headings.names.point(first) is not None and any(rest)
        return not (are_numbers([*filter(given, rest)]) and (is_labelled or are_numbers([first])))

    def _row_across(self, line: str) -> list[Write] | None:
        if not self.across:
            return None
        name, *cells = shapes.cells(line, self.across)
        return self.headings.row_across(name, cells)

    def _row(self, line: str) -> list[Write] | None:
        """A row of the open table."""
        if not (header := self.header):
            return None
        cells = shapes.cells(line, header.separator)
        if re.search("[=≈→:]|->", cells[0]) or len(cells) <= min(header.values):
            return None
        counter = "" if header.counter is None else "".join(cells[header.counter :][:1])
        if counter.isdecimal():
            self._begin(int(counter) or ROUGH)
        if not header.keys and self.headings.header(cells, header.separator):
            return None
        writes = self.headings.row(header, cells, self.position)
        if writes:
            self.position = writes[0][1] + 1
        if writes is not None and self.header_line in self.answer.unread:
            self.answer.unread.remove(self.header_line)
        return writes

    def _centroid_row(self, line: str) -> list[Write] | None:
        """`c1, 13.5, 10` needs no header."""
        if not (part := self.headings.parts.get("centroids")):
            return None
        k, d = self.headings.shapes[part.name]
        for separator in shapes.SEPARATORS:
            name, *values = [cell for cell in shapes.cells(line, separator) if cell] or [""]
            if self.foreign and name.startswith("C"):
                return None  # it is about the cluster, such as its size
            if (
                (row := centroid_named(name)) is not None
                and len(values) == d
                and are_numbers(values)
            ):
                if not 0 <= row < k:
                    raise ValueError(f"there is no centroid {name}: they run from c1 to c{k}")
                return [Write(part, row, j, value) for j, value in enumerate(values)]
        return None
