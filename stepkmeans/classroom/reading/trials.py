"""The mistakes that are worth trying: each gives a new reading, if the answer bears it out."""

from collections.abc import Iterator
from itertools import islice

from ...core.arithmetic import Array
from ...engine.parts import FORGOTTEN, Each, Holds
from .centres import wrong_centres
from .hints import CERTAIN
from .items import points_of
from .reading import HABIT, SLIP, Reading
from .runs import PLAIN
from .targets import Habit, Link, habits_of
from .values import Values, agrees

MOST_GUESSES, MOST_HABITS = 5, 6  # that are tried in one round
A_FEW_PAGES = 400  # numbers; in a longer answer, each trial takes too long to try many


def with_slips(reading: Reading) -> Iterator[Reading]:
    """With the sure slips of the first tables that have any, and with each guess above them."""
    slips = [link for link in reading.further.suspects if link.target.is_marked]
    slips.sort(key=lambda link: link.items[0].at)
    sure = [link for link in slips if link.gain >= CERTAIN]
    for target in list(dict.fromkeys(link.target for link in sure))[:2]:
        yield from _with_sure(reading, [link for link in sure if link.target is target])

    is_short = len(reading.text.numbers) < A_FEW_PAGES
    for links in islice(wrong_centres(reading), MOST_GUESSES if is_short else 0):
        trial = reading.again(links)
        if _bears_out_a_guess(trial, reading):
            yield trial

    last = sure[0].line if sure else len(reading.text.lines)
    guesses = [link for link in slips if link.gain < CERTAIN and link.form and link.line <= last]
    # A cell's right value may belong to a further step, which its wrong one has called for.
    guesses += [k for k in reading.further.conflicts if k.form and _is_a_new_start(k)]
    guesses.sort(key=lambda link: -_promise_of_guess(reading, link))
    for guess in guesses[: MOST_GUESSES if is_short else 1]:
        trial = reading.again([guess])
        if _bears_out_a_guess(trial, reading):
            yield trial


def _with_sure(reading: Reading, slips: list[Link]) -> Iterator[Reading]:
    trial = reading.again(slips)
    yield trial
    miscopied = [link for link in slips if link.form and link.items[0].is_telling]
    if miscopied and trial.score <= reading.score:  # the work may go on from the right values
        yield reading.again([link._replace(meant=None) for link in miscopied])
    if len({link.place for link in slips}) < len(slips):  # for one cell, try the first claim too
        yield reading.again(slips[::-1])


def _is_a_new_start(link: Link) -> bool:
    return link.target.is_marked and link.target.is_carried


def _promise_of_guess(reading: Reading, guess: Link) -> float:
    """The likeliest slip has no other place, and is in a table that the next step starts from."""
    item = guess.items[0]
    is_unplaced = item not in reading.aligned.used
    return guess.gain + item.evidence + 3 * is_unplaced + 3 * guess.target.is_carried


def _bears_out_a_guess(trial: Reading, plain: Reading) -> bool:
    """Whether a slip whose place is unsure explains numbers that had no meaning at all."""
    restated = Values(each.own for each in plain.targets if each.part.columns is Each.COORDINATE)
    links = (trial.aligned.used.get(item) for item in plain.unplaced if not restated.near(item))
    return sum(link.gain for link in links if link and departs(link)) > SLIP


def departs(link: Link) -> bool:
    """Whether a cell is right only because it follows from a mistake."""
    target, solution = link.target, link.target.task.solution
    if not 0 < target.step <= len(solution) or link.is_slip:
        return False
    right = solution[target.step - 1][target.part.name][link.place]
    if link.form:
        return link.form is PLAIN and not agrees(link.items[0], right)
    return bool(link.meant != right) and target.part.holds is not Holds.POINT


def with_habits(plain: Reading) -> Iterator[Reading]:
    """With each of the wrong rules that would explain most of the numbers that have no place."""
    promises = {habit: _promise_of_habit(plain, habit) for habit in habits_of(plain.text.task)}
    if len(absent := _absent_points(plain)) == 1:
        promises[Habit(None, FORGOTTEN, absent=absent.pop())] = HABIT
    for habit in sorted(promises, key=lambda habit: -promises[habit])[:MOST_HABITS]:
        if promises[habit] >= HABIT / 2:
            trial = Reading(plain.text, {}, habit)
            if _bears_out_a_habit(trial, plain):
                yield trial


def _absent_points(reading: Reading) -> set[int]:
    """Those that no cell is about. A centre may go without saying."""
    absent = set(range(len(reading.text.task.work.space.points)))
    for link in reading.aligned.links:
        sides = zip((link.target.part.rows, link.target.part.columns), link.place)
        if link.is_strong or not link.form or reading.aligned.is_settled(link.items[0]):
            absent -= {index for each, index in sides if each is Each.POINT}
        if link.target.part.is_one_set:
            absent -= points_of(link.items) | {item.might_name for item in link.items}
        absent -= set(link.target.stand_ins)
    return absent


def _promise_of_habit(plain: Reading, habit: Habit) -> float:
    """The evidence of the free numbers that a wrong rule would give."""
    changed: list[Array] = []
    for ours in plain.targets:
        if ours.part.stem != habit.stem or ours.step < 1:
            continue
        theirs = habit.solved(ours.part, ours.before)
        places = [place for place in ours.places if theirs[place] != ours.expected[place]]
        right = [place for place in places if plain.aligned.is_sure(ours, place)]
        if not changed and 2 * len(right) > len(places):
            return 0  # the first table that it would change is right
        if places and ours.part.holds is not Holds.NUMBER:
            return HABIT
        if places:
            changed.append(theirs)
    values = Values(changed)
    free = [item for item in plain.text.numbers if not plain.aligned.is_settled(item)]
    return sum(item.evidence for item in free if values.near(item))


def _bears_out_a_habit(trial: Reading, plain: Reading) -> bool:
    """Whether the wrong rule explains cells that the plain reading has no value for."""
    aligned, shown, stems = plain.aligned, 0.0, set()
    filled = {link.slot for link in aligned.links if aligned.is_sure(link.target, link.place)}
    for link in filter(departs, trial.aligned.links):
        target, other = link.target, aligned.used.get(link.items[0])
        is_a_copy = other and other.form and other.target.part.stem == target.part.stem
        is_another_steps = target.step not in aligned.rows.get(link.line, [target.step])
        is_new = not (is_a_copy or is_another_steps or link.slot in filled)
        if not link.form:
            shown += HABIT / 2
            stems.add(target.part.stem)
        elif is_new and trial.aligned.is_sure(target, link.place):
            # Of a cell for each point, one is more easily there by chance; and so is one digit.
            is_weak = target.part.rows is Each.POINT or not link.items[0].is_telling
            shown += link.gain / 2 if is_weak else link.gain
            stems.add(target.part.stem)
    if trial.habit and trial.habit.absent is not None:  # the point's absence is evidence too
        return shown > 0
    return shown >= HABIT / 2 and trial.habit is not None and trial.habit.stem in stems
