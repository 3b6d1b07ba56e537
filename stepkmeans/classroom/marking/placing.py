"""Which step each typed cell belongs to."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core.slot import Slot
from ...engine.parts import Holds
from ..task import Task
from .answer import Answer, final_parts
from .given import Given, is_right, say_the_same
from .names import Names

# What a block has in place of a step's number.
UNHEADED, FINAL, RESULT, ROUGH = 0, -1, -2, -3


class Entry(NamedTuple):
    """A cell, before it is known which step it belongs to."""

    line: str  # as it would be listed
    slot: Slot
    cell: Given
    tabled: bool


@dataclass
class Block:
    """What stands under one heading."""

    number: int
    entries: list[Entry] = field(default_factory=list)

    @property
    def is_step(self) -> bool:
        """Whether its heading names a step."""
        return self.number > 0

    @property
    def parts(self) -> set[str]:
        """The parts that it writes in."""
        return {entry.slot.part for entry in self.entries}


class Steps:
    """Puts entries into their steps."""

    def __init__(self, task: Task, answer: Answer) -> None:
        self.work, self.parts, self.answer = task.work, task.parts, answer
        self.names = Names(task.work.space.source, k=task.k)
        self.closing = {part.name for part in task.work.closing}
        self.finals = final_parts(task.work)
        self.is_one_step = not task.work.open_ended and len(task.solution) == 1

    def placed(self, blocks: list[Block]) -> Answer:
        """The answer, with every entry in it or listed as unread."""
        first, *headed = self._regrouped(blocks)
        if any(block.is_step for block in headed):
            # Above the first step stands what was given, or a table that no later step has.
            later = {part.stem for part in self.work.parts(2)}
            once = {part.name for part in self.work.parts(1) if part.stem not in later}
            self._step(1, [entry for entry in first.entries if entry.slot.part in once], False)
            self._restated([entry for entry in first.entries if entry.slot.part not in once])
        else:
            self.answer.unheaded = not any(block.number in (FINAL, RESULT) for block in headed)
            headed = [*self._counted(first.entries), *headed]
        last = max(block.number for block in headed)
        for block in headed:
            if block.number == ROUGH:
                self._restated(block.entries)
            elif block.is_step:
                self._step(block.number, block.entries, block.number == last)
            else:
                self._result(block.entries)
        self.answer.unread = list(dict.fromkeys(self.answer.unread))
        return self.answer

    def _regrouped(self, blocks: list[Block]) -> list[Block]:
        """Under "Result" may stand the rest of a step, and under "Answer" all of the work."""
        kept = [blocks[0]]
        for block in blocks[1:]:
            before, parts = kept[-1], block.parts
            completes = block.number == RESULT and before.is_step and not parts & before.parts
            is_work = block.number in (FINAL, RESULT) and parts - {*self.closing, *self.finals}
            # No result stands above the first step, but a line of prose may begin with the word.
            is_early = block.number == RESULT and any(later.is_step for later in blocks)
            if completes or (len(kept) == 1 and (is_work or is_early)):
                before.entries += block.entries
            else:
                kept.append(block)
        return kept

    def _counted(self, entries: list[Entry]) -> list[Block]:
        """With no headings, a step ends where a cell is written again or its last table is done."""
        if self.is_one_step:
            return [Block(1, entries)]
        opening = self._leading(entries)
        if opening and self._agree(opening, 1):
            entries = entries[len(opening) :]
        blocks, seen = [Block(1)], dict[Slot, Entry]()
        for entry in entries:
            last_done = any(slot.part in self.work.given for slot in seen)
            begins = last_done and entry.slot.part not in (*self.work.given, *self.closing)
            earlier = seen.get(entry.slot)
            repeats = earlier and say_the_same(earlier.cell.text, entry.cell.text)
            is_working = earlier and earlier.tabled and not entry.tabled and repeats
            if begins or (earlier and not is_working):
                blocks.append(Block(len(blocks) + 1))
                seen = {}
            seen.setdefault(entry.slot, entry)
            blocks[-1].entries.append(entry)
        return blocks

    def _leading(self, entries: list[Entry]) -> list[Entry]:
        """The first entries, as far as they make one table of what the task gives at the start."""
        leading: dict[Slot, Entry] = {}
        for entry in entries:
            if entry.slot.part not in self.work.given or entry.slot in leading:
                break
            leading[entry.slot] = entry
        return list(leading.values())

    def _step(self, number: int, entries: list[Entry], is_last: bool) -> None:
        """Centroids that stand before the rest of a step may be those that it starts from."""
        leading = self._leading(entries)
        rest = entries[len(leading) :]
        comes_again = any(entry.slot.part in self.work.given for entry in rest)
        if leading and rest and (comes_again or self._agree(leading, number)):
            if number == 1:
                self._restated(leading)
            for entry in leading if number > 1 else ():  # they fill gaps in the step before
                self._put(entry, entry.slot._replace(step=number - 1))
            entries = rest
        parts = {
            part.stem: part.name for part in self.work.parts(number) if part.name in self.parts
        }
        for entry in entries:
            if name := parts.get(self.parts[entry.slot.part].stem):
                self._put(entry, entry.slot._replace(step=number, part=name))
            elif entry.slot.part in self.closing and (is_last or entry.tabled):
                self._put(entry, entry.slot)
            else:
                self.answer.unread.append(entry.line)

    def _result(self, entries: list[Entry]) -> None:
        for entry in entries:
            name = entry.slot.part
            if name in self.finals:
                self._put(entry, entry.slot._replace(part=self.finals[name].name))
            elif name in self.closing:
                self._put(entry, entry.slot)
            elif self.is_one_step:
                self._put(entry, entry.slot._replace(step=1))
            elif not self._repeats_the_last(entry):
                self.answer.unread.append(entry.line)

    def _repeats_the_last(self, entry: Entry) -> bool:
        """Whether a result, such as the final cost, only says again what the last step found."""
        last = max((slot.step for slot in self.answer.cells), default=0)
        found = self.answer.cells.get(entry.slot._replace(step=last))
        return found is not None and say_the_same(found.text, entry.cell.text)

    def _restated(self, entries: list[Entry]) -> None:
        """Cells that belong to no step must be those that the task gives."""
        self.answer.unread += [entry.line for entry in entries if not self._agree([entry], 1)]

    def _agree(self, entries: list[Entry], number: int) -> bool:
        """Whether these cells are those that step `number` starts from."""
        for _, slot, cell, _ in entries:
            if (before := self._before(slot, number)) is None:
                return False
            if self.parts[slot.part].holds is Holds.NUMBER:
                if not is_right(cell, before):
                    return False
            elif self.names.meaning(cell, self.parts[slot.part]) != before:
                return False
        return True

    def _before(self, slot: Slot, number: int) -> Any:
        if number > 1:
            cell = self.answer.cells.get(slot._replace(step=number - 1))
            return cell and self.names.meaning(cell, self.parts[slot.part])
        table = self.work.given.get(slot.part)
        return None if table is None else table[slot.row, slot.column]

    def _put(self, entry: Entry, slot: Slot) -> None:
        """A cell that is written twice, in two ways, is marked as it first stands."""
        if slot not in self.answer.cells:
            self.answer.put(slot, entry.cell.text)
        elif not say_the_same(self.answer.cells[slot].text, entry.cell.text):
            self.answer.unread.append(entry.line)
