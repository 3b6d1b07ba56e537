"""Work as data: the tables that a person fills in, and the rule that makes each from earlier ones.

A worksheet blanks the parts. The marker calls a rule on a student's own earlier tables, which is
follow-through, and tries the wrong rules, which names the cause of a mistake. A quiz gets its
accepted values from the same calls. None of them knows a method.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from ..core.arithmetic import Array
from ..core.slot import Slot
from ..core.text import later
from .space import Space

# The latest table of each part, by name. `earlier(name)` is the one that it replaced.
Tables = Mapping[str, Array]
Sentences = list[tuple[str, dict[str, Any]]]  # each in English, with the values that it takes
# In place of its values, a sentence may say what it is about, so that a paper can leave it out.
OF_THE_METHOD: dict[str, Any] = {"about": "method"}  # to know by heart; it may add a "name"
OF_TIES: dict[str, Any] = {"about": "ties"}  # it matters only where there is a tie
TIE_RULE = later("the tie rule")  # a mistake only where the task says which way a tie goes

# For wrong rules: a table with the row of a point that the student says nothing of.
ABSENT, FORGOTTEN = "absent point", later("a point left out")


class Each(Enum):
    """What a part has a row, or a column, for."""

    POINT = "point"
    CLUSTER = "cluster"
    CENTROID = "centroid"
    COORDINATE = "coordinate"
    PAIR = "pair"  # of coordinates, in the order of `itertools.combinations`
    ONE = "one"


class Holds(Enum):
    """What stands in a cell. In any of them, None is a cell that is not asked for."""

    NUMBER = "number"  # as it is written down: a distance has had its root taken
    CLUSTER = "cluster"  # from 0, and −1 for noise
    POINT = "point"  # a row
    POINTS = "points"  # a frozenset of rows
    WORD = "word"  # one of the part's `words`


class WrongRule(NamedTuple):
    """A known mistake. Several may share a name."""

    cause: str
    rule: Callable[..., Array]
    needs: tuple[str, ...] | None = None  # if it reads other tables than the right rule does


class Part(NamedTuple):
    """One table of a step: a single number, unless its `rows`, `columns` and `holds` say otherwise.

    Attributes:
        name: its key in an answer, and among the tables.
        kind: what one of its cells is called in a list of errors.
        title: its name for people.
        heading: over each column, if not the title. `{column}` stands for the column's own name.
        place: names a cell in feedback. `{row}` and `{column}` stand for their names.
        needs: the tables that the rule reads, in the order of its arguments.
        rule: makes the (rows, columns) table.
        share: its weight in the marks of a step. With none it is rough work, which is never asked
            for, but is checked where a person shows it.
        choices: for a part where ties may go either way: from the same arguments, a table of
            the lists of values that are right.
        otherwise: the cause of a mistake that no wrong rule explains.
        group: the name that it is asked and marked under, if that is not its own.
        group_title: that name for people, if it is not the title of the group's first part.
        whole_rows: whether a row is worked as one, so that a cause must explain all of it.
        relative_to: a total, if a person may as well give each cell as its change from that.
        hint: a nudge that does not give the answer.
    """

    name: str
    kind: str
    title: str
    heading: str = ""
    place: str = ""
    rows: Each = Each.ONE
    columns: Each = Each.ONE
    holds: Holds = Holds.NUMBER
    needs: tuple[str, ...] = ()
    rule: Callable[..., Array] = np.copy
    share: int = 0
    wrong: Sequence[WrongRule] = ()
    choices: Callable[..., Array] | None = None
    words: Sequence[str] = ()
    otherwise: str = ""
    hint: str = ""
    group: str = ""
    group_title: str = ""
    whole_rows: bool = False
    relative_to: str = ""

    @property
    def stem(self) -> str:
        """Its name without the number of its step, which some bear, as "merge 2" does."""
        return self.name.rstrip(" 0123456789")

    @property
    def marked_as(self) -> str:
        """What a teacher calls it, when asking for it or giving it marks."""
        return self.group or self.stem.replace(" ", "-")

    @property
    def nothing(self) -> Any:
        """The value that goes without saying: a 0, no cluster, or an empty list."""
        return {Holds.NUMBER: 0, Holds.CLUSTER: -1, Holds.POINTS: frozenset[int]()}.get(self.holds)

    @property
    def is_one_set(self) -> bool:
        """Whether it is a single set of points, as a merge is. Later parts are then about those."""
        return self.holds is Holds.POINTS and self.rows is Each.ONE

    def solved(self, tables: Tables) -> Array:
        """This part, worked from these tables."""
        return self.rule(*(tables[name] for name in self.needs))

    def slot(self, step: int, row: int, column: int = 0) -> Slot:
        """The address of one of its cells."""
        return Slot(step, self.name, int(row), int(column))


class Work(NamedTuple):
    """All that a person does to work one problem.

    Attributes:
        given: the tables that the task supplies.
        parts: those of a step, from its number. Steps count from 1.
        finished: from a step's number and the tables after it, whether it is the last. By
            default there is only one step.
        closing: parts that may be asked once, after the last step. Their step number is 0.
        step_title: with `{n}` for the number.
        open_ended: whether knowing when to stop is part of the task.
        settings: the names and values of numbers that the task states, and an answer may restate.
    """

    space: Space
    given: Tables
    parts: Callable[[int], Sequence[Part]]
    finished: Callable[[int, Tables], bool] = lambda number, tables: True
    closing: Sequence[Part] = ()
    step_title: str = ""
    open_ended: bool = False
    settings: Sequence[tuple[str, Any]] = ()

    def solution(self, tables: Tables | None = None, done: int = 0) -> Iterator[Tables]:
        """The tables after each step: from the start, or from these after `done` steps."""
        tables = self.given if tables is None else tables
        for number in count(done + 1):
            for part in self.parts(number):
                tables = with_table(tables, part.name, part.solved(tables))
            yield tables
            if self.finished(number, tables):
                return


def earlier(name: str) -> str:
    """The name under which a part's previous table is kept."""
    return f"earlier {name}"


def with_table(tables: Mapping[str, Any], name: str, table: Any) -> dict[str, Any]:
    """The tables once a part has been worked again."""
    replaced = {earlier(name): tables[name]} if name in tables else {}
    return {**tables, **replaced, name: table}


def column_of(values: Any) -> Array:
    """(n, 1) a table of any values, even sets or lists."""
    table = np.empty((len(values), 1), dtype=object)
    for row, value in enumerate(values):
        table[row, 0] = value
    return table
