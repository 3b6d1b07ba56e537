"""The points that an answer says nothing of. Wrong rules try the work without each."""

from collections.abc import Iterable, Mapping

from ...core.slot import Slot
from ...engine.parts import Each, Holds
from ..task import Task
from .given import Given
from .names import Names


def absent_points(task: Task, cells: Mapping[Slot, Given], names: Names, step: int) -> list[int]:
    """The one that is nowhere in the answer, or else the one that this step lacks."""
    everyone = set(range(len(task.work.space.points)))
    nowhere = everyone - _mentioned(task, cells.items(), names)
    if len(nowhere) == 1:
        return list(nowhere)
    in_the_step = (each for each in cells.items() if each[0].step == step)
    lacking = everyone - _mentioned(task, in_the_step, names)
    others = lacking - _centres(task, step)  # which may go without saying
    return sorted(others or lacking) if len(others) < 2 else []


def _centres(task: Task, step: int) -> set[int]:
    """The points that a centre lies on."""
    to_centres = (Each.CLUSTER, Each.CENTROID)
    parts = [p for p in task.work.parts(step) if p.kind == "distance" and p.columns in to_centres]
    return {
        row for part in parts[:1] for row in (task.right(step, part) == 0).nonzero()[0].tolist()
    }


def _mentioned(task: Task, cells: Iterable[tuple[Slot, Given]], names: Names) -> set[int]:
    points: set[int] = set()
    for slot, cell in cells:
        part = task.parts[slot.part]
        meant = cell if part.holds is Holds.NUMBER else names.meaning(cell, part)
        if meant is None:
            continue
        sides = (part.rows, slot.row), (part.columns, slot.column)
        points.update(index for each, index in sides if each is Each.POINT)
        if isinstance(meant, frozenset):
            points |= meant
    return points
