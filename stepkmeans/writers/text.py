"""Plain text, for a terminal or a .txt file."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from tabulate import tabulate
from wcwidth import wcswidth

from ..document import palette
from ..document.formula import as_text, pieces
from ..document.layout import bands
from ..document.model import Block, Cell, Document, Table, Working
from . import Files, Output

MARKS = {"nearest": "*", "wrong": "!"}  # these survive a pipe and a photocopier
PROSE_WIDTH = 80


def write(document: Document, output: Output) -> Files:
    """A UTF-8 text file."""
    return {output.name: (text(document) + "\n").encode()}


def text(document: Document) -> str:
    """The whole document, without colour."""
    return "\n\n".join(sections(document))


def sections(document: Document, width: int = 120, colour: bool = False) -> Iterator[str]:
    """The text of each section, the first under the document's title."""
    opening = f"{document.title}\n{'=' * wcswidth(document.title)}\n\n" if document.title else ""
    for section in document.sections:
        body = ""
        for previous, block in zip([None, *section.blocks], section.blocks):
            run_on = not isinstance(block, Table | Working) and type(previous) is type(block)
            body += "\n" * (1 if run_on else 2) + _block(block, width - 2, colour)
        title = f"\x1b[1m{section.title}\x1b[0m" if colour else section.title
        yield opening + title + textwrap.indent(body, "  ")
        opening = ""


def _block(block: Block, width: int, colour: bool) -> str:
    if isinstance(block, Table):
        whole = _table(block, False)
        if max(map(wcswidth, whole.split("\n"))) <= width:
            return _table(block, True) if colour else whole
        columns = zip(block.header, *block.rows)
        widths = [
            4 + max(wcswidth(line) for c in cells for line in c.text.split("\n"))
            for cells in columns
        ]
        return "\n\n".join(_table(band, colour) for band in bands(block, widths, width))
    width = min(width, PROSE_WIDTH - 2)
    if isinstance(block, Working):
        margin = max(wcswidth(formula.label) for formula in block.formulas)
        margin += 2 * bool(margin)
        lines = []
        for formula in block.formulas:
            first, *rest = _wrapped(
                [as_text(part) for part in pieces(formula, width - margin - 4)], width - margin - 2
            )
            label = _painted(formula.label, formula.cluster if colour else None)
            lines.append(label + " " * (margin - wcswidth(formula.label)) + first)
            lines += [" " * (margin + 2) + line for line in rest]
        return "\n".join(lines)
    words = [f" {word}" for word in block.text.split(" ")]
    if block.kind == "item":
        return "- " + "\n  ".join(_wrapped(words, width - 2))
    return "\n".join(_wrapped(words, width))


def _wrapped(parts: list[str], width: int) -> list[str]:
    """Lines by their width on screen, where a Hangul letter takes two cells."""
    lines, used = [""], 0
    for part in parts:
        size = wcswidth(part)
        if used and used + size > width:
            lines.append("")
            used = 0
        lines[-1] += part
        used += size
    return [line.strip() for line in lines]


def _table(table: Table, colour: bool) -> str:
    columns = range(len(table.header))
    numeric = [table.is_numeric(j) for j in columns]
    margins = [numeric[j] and any(row[j].role in MARKS for row in table.rows) for j in columns]

    def shown(cell: Cell, j: int) -> str:
        text = "_____" if cell.role == "blank" else cell.text
        lines = (line + MARKS.get(cell.role, " " * margins[j]) for line in text.split("\n"))
        return "\n".join(_painted(line, cell.cluster if colour else None) for line in lines)

    header, *rows = (
        [shown(c, j) for j, c in enumerate(row)] for row in (table.header, *table.rows)
    )
    align = ["right" if flag else "left" for flag in numeric]
    drawn = tabulate(rows, header, disable_numparse=True, preserve_whitespace=True, colalign=align)
    return "\n".join(line.rstrip() for line in drawn.split("\n"))


def _painted(text: str, cluster: int | None) -> str:
    if cluster is None or not text:
        return text
    # The nearest of the 256 colours that every colour terminal has.
    red, green, blue = (
        max(0, round((c - 55) / 40)) for c in bytes.fromhex(palette.colour(cluster)[1:])
    )
    return f"\x1b[1;38;5;{16 + 36 * red + 6 * green + blue}m{text}\x1b[0m"
