"""Long text files: the two ends are read with care, and the middle by NumPy's fast parser."""

from __future__ import annotations

import warnings
from collections.abc import Sequence

import numpy as np

from .columns import has_leading_zeros, is_numeric, read_column
from .layout import find_table
from .table import Column, Reading, Table
from .text import split

HEAD, TAIL = 300, 30  # lines
WORTH_IT = 6_000  # lines


def long_table(lines: Sequence[str], separator: str, reading: Reading) -> Table:
    """The table, if its middle is as plain as its ends. ValueError if it needs the careful way."""
    middle = lines[HEAD:-TAIL]
    if separator == "|" or any(HEAD < line <= HEAD + len(middle) for line in reading.skip_rows):
        raise ValueError("not a plain middle")
    rows = split(lines[:HEAD], separator) + split(lines[-TAIL:], separator, HEAD + len(middle) + 1)
    ends = find_table(rows, reading, separator)
    plain = [is_numeric(column) and not has_leading_zeros(column) for column in ends.columns]
    written = "".join("".join(c.cells) for c, is_plain in zip(ends.columns, plain) if is_plain)
    if separator == ";" and not {".", ","} & set(written) and "." in "".join(middle):
        raise ValueError("no sign at the ends of what a point means")

    commas = "," in written or reading.decimal == ","
    if commas:
        text = "\n".join(middle)
        if separator == "," or "." in text or "." in written or reading.decimal == ".":
            raise ValueError("commas that may not be decimal marks")
        middle = text.replace(",", ".").split("\n")
    with warnings.catch_warnings(action="ignore"):  # of blank lines, which the count below finds
        parsed = np.loadtxt(
            middle,
            dtype=[(f"f{j}", float if is_plain else object) for j, is_plain in enumerate(plain)],
            delimiter=separator if separator.strip(" ") else None,
            comments=None,
            quotechar='"',
        )
    if parsed.size != len(middle):
        raise ValueError("blank lines, which would shift the line numbers")

    cut = sum(line <= HEAD for line in ends.lines)
    columns = []
    for j, (heading, cells) in enumerate(ends.columns):
        if plain[j]:
            numbers = read_column(ends, j, reading, size=len(lines))
            joined = np.concatenate([numbers[:cut], parsed[f"f{j}"], numbers[cut:]])
            columns.append(Column(heading, joined))
        else:
            texts = [(t.replace(".", ",") if commas else t).strip() for t in parsed[f"f{j}"]]
            columns.append(Column(heading, [*cells[:cut], *texts, *cells[cut:]]))
    numbered = [ends.lines[:cut], np.arange(len(middle)) + HEAD + 1, ends.lines[cut:]]
    return ends._replace(columns=columns, lines=np.concatenate(numbered).astype(int))
