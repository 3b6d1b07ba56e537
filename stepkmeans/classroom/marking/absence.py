"""The points that an answer says nothing of. Wrong rules try the work without each."""

from collections import defaultdict
from collections.abc import Mapping

from ...core.slot import Slot
from ...engine.parts import Each, Holds
from ..task import Task
from .given import Given
from .names import Names


class Absences:
    """Knows which points each step of an answer mentions."""

    def __init__(self, task: Task, cells: Mapping[Slot, Given], names: Names) -> None:
        self.task, self.everyone = task, set(range(len(task.work.space.points)))
        self.mentioned: dict[int, set[int]] = defaultdict(set)
        for slot, cell in cells.items():
            part, points = task.parts[slot.part], self.mentioned[slot.step]
            meant = cell if part.holds is Holds.NUMBER else names.meaning(cell, part)
            if meant is not None and part.rows is Each.POINT:
                points.add(slot.row)
            if meant is not None and part.columns is Each.POINT:
                points.add(slot.column)
            if isinstance(meant, frozenset):
                points |= meant
        self.nowhere = self.everyone.difference(*self.mentioned.values())

    def of(self, step: int) -> list[int]:
        """The one point that is nowhere, or that this step lacks; else the centres that it does."""
        if len(self.nowhere) == 1:
            return list(self.nowhere)
        lacking = self.everyone - self.mentioned[step]
        others = lacking - self._centres(step)  # which may go without saying
        return sorted(others or lacking) if len(others) < 2 else []

    def _centres(self, step: int) -> set[int]:
        """The points that a centre lies on."""
        for part in self.task.work.parts(step):
            if part.kind == "distance" and part.columns in (Each.CLUSTER, Each.CENTROID):
                rows, _ = (self.task.right(step, part) == 0).nonzero()
                return set(rows.tolist())
        return set()
