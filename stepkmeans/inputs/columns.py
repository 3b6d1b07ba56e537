"""A table's columns as points: which are coordinates, which names them, and which rows count."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ..arithmetic import Array, fraction
from ..points import HAND_SIZED, Points
from . import cells
from .layout import sample
from .table import Column, Reading, Table, check_width, some

_IDENTIFIER = re.compile(
    r"(?i:(.*[\W_])?(id|uid|uuid)|id[\W_].*|unnamed: \d+|#|№.*|name|имя|название|이름|.*번호|학번)"
    r"|.*[a-z](ID|Id)|[A-Z]{4,}ID"
)
_MAYBE_IDENTIFIER = re.compile(  # only over distinct whole numbers: NO is also a gas
    r"(s\.? ?|sl\.? ?|sr\.? ?|roll ?)?n[or]\.?|index|row|number|code|point|label|subject|student"
    r"|sample|object|item|case|obs\w*|individual|номер|точка|объект|код|점",
    re.I,
)
_COORDINATE = re.compile(r"[xyzхуab]_?\d?|[xy][\W_].*", re.I)
_TOTAL = re.compile(
    r"((grand|sub) ?)?(totals?|sum|mean|average|avg|итого?|всего|сумма|среднее|합계|총계|소계|평균):?",
    re.I,
)


class Numerals(Sequence[str]):
    """Numbers that serve as names, spelled only when one is asked for."""

    def __init__(self, numbers: Array) -> None:
        self.numbers = numbers

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, row: Any) -> Any:
        return str(self.numbers[row]).removesuffix(".0")


def points_of(table: Table, reading: Reading) -> Points:
    """The points in a table, with notices of all that was chosen or left out."""
    check_width(len(table.columns))
    table = table._replace(columns=[c for c in table.columns if c.heading or _filled(c)])
    if not reading.keep_totals:
        table = _without_totals(table)
    weighing = [] if reading.weights is None else [_find(table, reading.weights, "--weights")]
    used, naming, left_out = _roles(table, reading, weighing)
    values = [read_column(table, j, reading, len(table.lines) * len(used)) for j in used + weighing]
    keep = _complete_rows(table, used + weighing, values, reading)
    if len(keep) < len(table.lines):
        values = [column[keep] for column in values]
    numbers = _side_by_side(values[: len(used)])

    names: Sequence[str] | None = None
    if naming is not None:
        texts = _take(table.columns[naming].cells, keep)
        names = texts if isinstance(texts, list) else Numerals(texts)
    elif len(keep) < len(table.lines):
        names = Numerals(keep + 1)  # so that a point keeps the number of its row
    headings = [table.columns[j].heading for j in used]
    titles = [heading or f"column {j + 1}" for heading, j in zip(headings, used)]
    points = Points(numbers, titles if any(headings) else None, names)
    if not reading.keep_totals:
        _check_last_row(points, table, int(keep[-1]))

    summary = f"{len(points):,} points; columns used: {some(titles)}"
    if naming is not None:
        summary += f"; names: {_label(table, naming)}"
    if weighing:
        points.weights = Points(_side_by_side(values[-1:]))
        summary += f"; weights: {_label(table, weighing[0])}"
    points.notices = [*table.notices, f"{summary}; left out: {some(left_out) or 'none'}"]
    return points


def is_numeric(column: Column) -> bool:
    """Whether at least half of a column's filled cells are numbers, sound or broken."""
    if not isinstance(column.cells, list):
        return True
    filled = sample([cell for cell in column.cells if not cells.is_missing(cell)])
    broken = sum(not cells.is_number(cell) and cells.is_broken(cell) for cell in filled)
    numbers = sum(map(cells.is_number, filled))
    errors = any(cell[0] == "#" for cell in filled)  # with no number at all, I1, I2 are names
    return bool(numbers or (broken and errors)) and 2 * (numbers + broken) >= len(filled)


def has_leading_zeros(column: Column) -> bool:
    """Whether a column holds codes such as 007."""
    texts = sample(column.cells) if isinstance(column.cells, list) else []
    return all(map(str.isdigit, texts)) and any(len(t) > 1 and t[0] == "0" for t in texts)


def _roles(
    table: Table, reading: Reading, weighing: list[int]
) -> tuple[list[int], int | None, list[str]]:
    """The coordinate columns, the column of names, and the rest with the reason for each."""
    columns = table.columns
    numeric = [j for j, column in enumerate(columns) if is_numeric(column)]
    identifiers = [j for j in range(len(columns)) if _is_identifier(table, j, numeric)]
    naming = None if reading.names is None else _find(table, reading.names, "--names")
    if reading.columns is None:
        used = [j for j in numeric if j not in (*identifiers, *weighing, naming)]
    else:
        used = [_find(table, name, "--columns") for name in _listed(table, reading.columns)]
        if len(set(used)) < len(used):
            raise ValueError("--columns names the same column twice")
    if not used:
        found = some([_label(table, j) for j in range(len(columns))])
        raise ValueError(f"has no column of numbers to cluster among {found}; see --columns")

    rest = [j for j in range(len(columns)) if j not in used + weighing]
    if naming is None:
        texts = [j for j in rest if j not in numeric]
        choices = texts + [j for j in rest if j in identifiers]
        naming = next((j for j in choices if _is_distinct(columns[j])), None)

    def reason(j: int) -> str:
        if j in numeric:
            return "an identifier" if j in identifiers else "not chosen"
        return "text" if _filled(columns[j]) else "empty"

    return used, naming, [f"{_label(table, j)} ({reason(j)})" for j in rest if j != naming]


def _is_identifier(table: Table, j: int, numeric: list[int]) -> bool:
    column = table.columns[j]
    heading = column.heading
    if heading == "" or _IDENTIFIER.fullmatch(heading or ""):
        return True
    suspect = bool(_MAYBE_IDENTIFIER.fullmatch(heading or ""))
    if j not in numeric or len(numeric) == 1 or (j > 0 and not suspect):
        return False
    if _COORDINATE.fullmatch(heading or ""):
        return False
    if isinstance(column.cells, list):
        if not all(re.fullmatch(r"\d{1,18}(\.0*)?", cell) for cell in column.cells):
            return False
        if has_leading_zeros(column) and _is_distinct(column):
            return True
    numbers = np.asarray(column.cells, dtype=np.float64)
    if suspect:
        return bool((numbers % 1 == 0).all()) and _is_distinct(column)
    # In a small table of two columns, 1, 2, 3, 4 is more likely an x than a row number.
    long_enough = len(numbers) >= (3 if len(numeric) > 2 else 20)
    return long_enough and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())


def _is_distinct(column: Column) -> bool:
    values = column.cells
    if not isinstance(values, list):
        return bool((np.diff(np.sort(values)) > 0).all())
    return all(values) and all(len(set(part)) == len(part) for part in (values[:99], values))


def _filled(column: Column) -> bool:
    return not isinstance(column.cells, list) or any(column.cells)


def _label(table: Table, j: int) -> str:
    return table.columns[j].heading or f"column {j + 1}"


def _plain(name: object) -> str:
    return unicodedata.normalize("NFC", " ".join(str(name).split())).casefold()


def _listed(table: Table, wanted: Sequence[str | int] | str) -> list[str | int]:
    """`--columns a,b,4-6` as a list. A heading that holds a comma or a dash stays whole."""
    if not isinstance(wanted, str):
        return list(wanted)
    known = {_plain(column.heading) for column in table.columns}
    parts, listed = wanted.split(","), list[str | int]()
    while parts:
        size = next(
            (n for n in range(len(parts), 1, -1) if _plain(",".join(parts[:n])) in known), 1
        )
        name, parts = ",".join(parts[:size]).strip(), parts[size:]
        span = None if _plain(name) in known else re.fullmatch(r"(\d{1,5})-(\d{1,5})", name)
        listed += range(int(span[1]), int(span[2]) + 1) if span else [name]
    return listed


def _find(table: Table, name: str | int, option: str) -> int:
    """A column by its heading in any letter case, or by its position from 1."""
    headings = [column.heading or "" for column in table.columns]
    if isinstance(name, str):
        same = [j for j, heading in enumerate(headings) if heading == name]
        same = same or [j for j, h in enumerate(headings) if h and _plain(h) == _plain(name)]
        if len(same) > 1:
            raise ValueError(f"{option}: several columns are called {name!r}; give a position")
        if same:
            return same[0]
    if str(name).isdecimal() and 1 <= int(name) <= len(headings):
        return int(name) - 1
    known = some([f"{j + 1} {heading}".strip() for j, heading in enumerate(headings)], 30)
    raise ValueError(f"{option}: there is no column {name!r}; the columns are {known}")


def read_column(table: Table, j: int, reading: Reading, size: int) -> Array:
    """A column's numbers, NaN where one is missing: Fractions if `size` numbers are hand-sized."""
    texts = table.columns[j].cells
    if not isinstance(texts, list):
        return texts
    seen = cells.evidence(sample(texts)) or cells.evidence(
        cell
        for column in table.columns[:50]
        if isinstance(column.cells, list) and is_numeric(Column(None, list(sample(column.cells))))
        for cell in sample(column.cells)
    )
    semicolons = table.separator == ";"
    points_are_decimal = reading.decimal == "." or (
        not reading.decimal and "," not in seen and ("." in seen or not semicolons)
    )
    spelled = list(texts)
    for row, cell in enumerate(texts):
        if not (points_are_decimal and cells.PLAIN.fullmatch(cell)):
            try:
                missing = cells.is_missing(cell)
                spelled[row] = (
                    "nan" if missing else cells.spelled(cell, reading.decimal, seen, semicolons)
                )
            except ValueError as error:
                advice = "" if "--" in str(error) else _advice(table, row)
                raise ValueError(f"{table.place(row, j)}: {error}{advice}") from None
    if size <= HAND_SIZED or any("/" in text for text in spelled):
        return np.array([np.nan if t == "nan" else Fraction(t) for t in spelled], dtype=object)
    return np.array(spelled, dtype=np.float64)


def _advice(table: Table, row: int) -> str:
    if isinstance(table.lines, range):
        return ""
    return f"; mend it, or leave out its row (--skip-rows {table.lines[row]}) or column (--columns)"


def _complete_rows(table: Table, used: list[int], values: list[Array], reading: Reading) -> Array:
    missing = np.array([column != column for column in values])  # only NaN differs from itself
    infinite = np.array([abs(column) == np.inf for column in values])
    refused = infinite if reading.drop_missing else missing | infinite
    if refused.any():
        row, j = (int(index) for index in np.argwhere(refused.T)[0])
        if infinite[j, row]:
            raise ValueError(f"{table.place(row, used[j])}: the value is infinite, or past 1e308")
        rows = np.flatnonzero(missing.any(axis=0)) + 1
        raise ValueError(
            f"{table.place(row, used[j])}: missing value (blank, NA or an error); fill it in, or use "
            f"--drop-missing to leave out row {some(rows.tolist())}"
        )
    incomplete = missing.any(axis=0)
    if incomplete.all():
        raise ValueError("no row is left after dropping those with a missing value")
    if incomplete.any():
        dropped = (np.flatnonzero(incomplete) + 1).tolist()
        table.notices.append(f"dropped for a missing value: row {some(dropped)}")
    return np.flatnonzero(~incomplete)


def _side_by_side(values: list[Array]) -> Array:
    kinds = {column.dtype for column in values}
    if len(kinds) > 1 and len(values) * len(values[0]) <= HAND_SIZED:
        values = [np.array([fraction(v) for v in column], dtype=object) for column in values]
    return np.column_stack(values)


def _take(values: list[str] | Array, rows: Array) -> list[str] | Array:
    if len(rows) == len(values):
        return values
    return [values[row] for row in rows] if isinstance(values, list) else values[rows]


def _without_totals(table: Table) -> Table:
    """The table less its rows that are labelled as totals."""
    totals: set[int] = set()
    for column in table.columns:
        if isinstance(column.cells, list):
            texts = set(column.cells)
            words = {text for text in texts if text[:1].isalpha() and _TOTAL.fullmatch(text)}
            rows = [row for row, cell in enumerate(column.cells) if cell in words] if words else []
            # In a column of a few categories, "average" may well be one of them.
            if len(rows) == 1 or 2 * len(texts) > len(column.cells) or is_numeric(column):
                totals.update(rows)
    if not totals or len(totals) == len(table.lines):
        return table
    lines = some([table.lines[row] for row in sorted(totals)])
    table.notices.append(f"skipped as totals: line {lines} (--keep-totals keeps them)")
    keep = np.setdiff1d(np.arange(len(table.lines)), list(totals))
    columns = [Column(column.heading, _take(column.cells, keep)) for column in table.columns]
    return table._replace(columns=columns, lines=np.asarray(table.lines)[keep])


def _check_last_row(points: Points, table: Table, row: int) -> None:
    """A totals row with no label shows itself by its numbers."""
    *_, last = points.values[-1:]
    above = points.values[:-1]
    if len(above) < 2 or not last.any() or isinstance(table.lines, range):
        return
    if all(np.isclose(above[:, j].sum(), total, rtol=1e-4, atol=0) for j, total in enumerate(last)):
        message = f"{table.place(row)} is the sum of the rows above it"
        if above.size >= 8 and len(last) > 1:
            raise ValueError(
                f"{message}; leave it out with --skip-rows {table.lines[row]}, "
                "or cluster it with --keep-totals"
            )
        table.notices.append(f"{message}, and was taken as a point (--skip-rows leaves it out)")
