"""How a lesson begins: the data, the algorithm with its conventions, and any scaling."""

from __future__ import annotations

from ..arithmetic import Array
from ..document.formula import Formula, Sym, op
from ..document.model import Block, Cell, Section, Table, Text, Working, number_cell
from ..document.numbers import Numbers
from .context import Context, aligned
from .distances import distance_expression, distance_symbol


def problem_section(context: Context) -> Section:
    """The points, and what is to be done with them."""
    say, problem = context.say, context.problem
    task = say("Group the points into k = {k} clusters.", k=context.rules.k)
    given = say.plural("There is {n} point.", "There are {n} points.", context.n)
    original = problem.numbers(problem.source) if context.rules.scale else problem.points
    blocks = [Text(f"{given} {task}"), *data_table(context, original, context.original_numbers)]
    title = say("The problem")
    scene = context.draw.data(title) if context.draw else None
    return Section(
        title,
        blocks,
        scene,
        say("Ask the class which groups they see before any computing."),
        move=True,
    )


def data_table(context: Context, values: Array, numbers: Numbers) -> list[Block]:
    """A column for each coordinate, and one for any weights."""
    rows, weights = context.rows(), context.problem.weights
    header = [context.heading(j) for j in context.columns]
    columns = [numbers.column(values[rows, j]) for j in context.columns]
    if weights is not None:
        header.append(Cell(context.say("Weight")))
        columns.append(numbers.column(weights[rows]))
    cells = [[number_cell(number) for number in row] for row in zip(*columns)]
    table = context.point_table(rows, header, cells, place=False)
    return [table, *context.selection(len(rows)), *context.column_selection()]


def algorithm(context: Context) -> Section:
    """The steps in words, and which arithmetic was used."""
    say = context.say
    if context.problem.exact:
        arithmetic = say(
            "The work is done in exact fractions; numbers are rounded only to be shown."
        )
    else:
        arithmetic = say("The work is done in floating point (float64).")
    if context.rules.carry and context.problem.exact:
        arithmetic = say("The rest of the work is done in exact fractions.")
    inertia = say(
        "The inertia is the sum of squared Euclidean distances from the points to their centroids."
    )
    blocks = [*method(context), Text(inertia), Text(arithmetic, "note")]
    return Section(
        say("The algorithm"),
        blocks,
        notes=say(
            "Two moves take turns: points choose centroids, then centroids follow their points."
        ),
    )


def method(context: Context) -> list[Block]:
    """The rules of the run, as a student needs them."""
    say, rules = context.say, context.rules
    assign = {
        "euclidean": say("Assign: each point joins the nearest centroid, by Euclidean distance."),
        "sqeuclidean": say(
            "Assign: each point joins the nearest centroid, by squared Euclidean distance."
        ),
        "manhattan": say("Assign: each point joins the nearest centroid, by Manhattan distance."),
    }
    update = {
        "mean": say("Update: each centroid moves to the mean of its points."),
        "median": say(
            "Update: each centroid moves to the median of its points, coordinate by coordinate."
        ),
        "medoid": say(
            "Update: each centroid moves to the member with the least summed distance "
            "to the others."
        ),
    }
    letters = "xyz"[: context.d]
    point, centre = ([Sym(letter, number) for letter in letters] for number in "12")
    formula = distance_expression(rules.metric, point, centre, more=context.d > 3)
    blocks: list[Block] = [
        Text(assign[rules.metric], "item"),
        Working(
            [Formula([distance_symbol(context, Sym("p", "1"), Sym("p", "2")), formula])],
            answer=False,
        ),
        Text(update[rules.update], "item"),
        Text(say("Repeat until an update moves no centroid."), "item"),
    ]
    if context.problem.weights is not None:
        blocks.append(Text(say("Each point counts as many times as its weight.")))
    if rules.carry and rules.digits is not None:
        if rules.rounding == "truncate":
            carry = say.plural(
                "New centroids are cut to {n} decimal, and the work goes on from those.",
                "New centroids are cut to {n} decimals, and the work goes on from those.",
                rules.digits,
            )
        else:
            carry = say.plural(
                "New centroids are rounded to {n} decimal, and the work goes on from those.",
                "New centroids are rounded to {n} decimals, and the work goes on from those.",
                rules.digits,
            )
        blocks.append(Text(carry))
    return blocks


def scaling(context: Context) -> list[Section]:
    """How each column is rescaled, and the points that result."""
    say, problem, numbers = context.say, context.problem, context.original_numbers
    if not context.rules.scale:
        return []
    if context.rules.scale == "minmax":
        how = say(
            "Each column is brought to run from 0 to 1: subtract its minimum, divide by its range."
        )
        header = [Cell(say("Minimum")), Cell(say("Range"))]
    else:
        how = say(
            "Each column becomes z-scores: subtract its mean, divide by its standard deviation "
            "(over n, not n − 1)."
        )
        header = [Cell(say("Mean")), Cell(say("Standard deviation"))]
    columns = list(context.columns)
    figures = zip(
        aligned(numbers, problem.offset[columns]), aligned(numbers, problem.unit[columns])
    )
    rows = [[Cell(context.column(j)), *map(number_cell, pair)] for j, pair in zip(columns, figures)]
    row = min(1, context.n - 1)
    value = numbers.written(problem.source.values[row, 0])
    ratio = op(
        "ratio",
        op("difference", value, numbers.show(problem.offset[0])),
        numbers.show(problem.unit[0]),
    )
    example = Formula(
        [context.column(0), ratio, context.numbers.written(problem.points[row, 0])],
        context.name(row),
    )
    blocks: list[Block] = [
        Text(how),
        Table([Cell(say("Column")), *header], rows),
        Working([example], answer=False),
    ]
    if (problem.floats == 0).all(axis=0).any():
        blocks.append(Text(say("A column that never varies becomes 0."), "note"))
    notes = say("Without scaling, the column with the largest numbers decides every distance.")
    return [
        Section(say("Scaling"), blocks, notes=notes),
        Section(
            say("The scaled points"),
            data_table(context, problem.points, context.numbers),
            notes=notes,
        ),
    ]
