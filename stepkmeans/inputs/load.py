"""One door for every kind of source."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

from ..points import Points, printable
from .examples import catalogue, example
from .objects import points_from
from .table import Reading


def load(source: Any, **reading: Any) -> Points:
    """Points from a bundled example, a file (`-` is standard input) or a Python object.

    Files may be CSV, TSV, space-aligned text, a Markdown table, pairs such as `A1(2, 10)`, XLSX,
    XLS, ODS or .npy. Objects may be lists, a dict of name to point, arrays, and pandas or Polars
    frames. What was used and left out goes to standard error, and stays in `notices`.

    Args:
        columns: the coordinate columns, by heading or by position from 1.
        names: the column that names the points.
        weights: the column that weighs them.
        drop_missing: leave out rows with a missing value, instead of refusing them.
        sheet: a workbook's sheet, by name or by position from 1.
        encoding, separator, decimal: for text that is misjudged or ambiguous.
        header_row: the line that holds the headings; 0 for none.
        skip_rows: lines to leave out.
        keep_totals: take rows that look like totals as points.
    """
    if unknown := set(reading) - set(Reading._fields):
        raise ValueError(
            f"unknown option {min(unknown)!r}; load takes {', '.join(Reading._fields)}"
        )
    how = Reading(**reading)
    if how.decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {how.decimal!r}")
    if is_example(source):
        points = points_from(example(source), how)
        if how.columns is not None:
            points.options = {"k": catalogue()[source]["options"]["k"]}  # its start no longer fits
        else:
            points.options = catalogue()[source]["options"].copy()
    elif isinstance(source, str | os.PathLike):
        if source != "-" and not os.path.lexists(source):
            raise ValueError(
                f"{source}: no such file or bundled example; `stepkmeans examples` lists those"
            )
        from .files import read_file

        return announced(read_file(source, how))
    else:
        points = points_from(source, how)
    plain = len(points.notices) == 1 and points.notices[0].endswith("left out: none")
    return points if points is source or plain else announced(points)


def is_example(source: Any) -> bool:
    """Whether this names a bundled example. A file of the same name comes first."""
    return isinstance(source, str) and source in catalogue() and not Path(source).is_file()


def announced(points: Points) -> Points:
    """Print the points' notices on standard error, and return the points."""
    for notice in points.notices:
        print(printable(notice), file=sys.stderr)
    return points
