"""Blocks as HTML, for the player, the notebook and the widget."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from html import escape

from ..document import palette
from ..document.formula import Formula, Leaf, Sign, Sym, as_text, pieces, render
from ..document.model import Block, Cell, Table, Working, is_answer
from ..document.numbers import Num

MATHML = {
    "sum": "<mo>+</mo>", "difference": "<mo>−</mo>", "product": "<mo>×</mo>", "row": "",
    "ratio": "<mfrac><mrow>{0}</mrow><mrow>{1}</mrow></mfrac>", "root": "<msqrt>{0}</msqrt>",
    "square": "<msup><mrow>{0}</mrow><mn>2</mn></msup>",
    "abs": "<mrow><mo>|</mo>{0}<mo>|</mo></mrow>",
    "group": '<mrow><mo stretchy="false">(</mo>{0}<mo stretchy="false">)</mo></mrow>',
}  # fmt: skip


def block(item: Block, typeset: bool = False) -> str:
    """One block. Formulas are MathML if `typeset`, and else text, which no viewer strips."""
    if isinstance(item, Table):
        return table(item)
    answer = " answer" * is_answer(item)
    if isinstance(item, Working):
        lines = "".join(_line(formula, typeset, item.labelled) for formula in item.formulas)
        return f'<div class="working{answer}">{lines}</div>'
    return f'<p class="{item.kind}">{escape(item.text)}</p>'


def table(item: Table, content: Callable[[Cell], str | None] = lambda cell: None) -> str:
    """A table. `content` may supply what a cell holds, in place of its text."""
    numeric = [item.is_numeric(j) for j in range(len(item.header))]

    def row(tag: str, cells: Sequence[Cell]) -> str:
        return (
            "<tr>"
            + "".join(_cell(tag, c, flag, content(c)) for c, flag in zip(cells, numeric))
            + "</tr>"
        )

    body = "".join(row("td", cells) for cells in item.rows)
    head = row("th", item.header)
    return f'<div class="table"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>'


def _cell(tag: str, cell: Cell, numeric: bool, content: str | None) -> str:
    classes = " ".join(filter(None, ["n" * numeric, cell.role, "answer" * cell.answer]))
    attributes = f' class="{classes}"' if classes else ""
    text = escape(cell.text).replace("\n", "<br>")
    if cell.point is not None:
        attributes += f' data-point="{cell.point}"'
    if cell.role in ("nearest", "result"):
        text = f"<b>{text}</b>"
    if cell.role == "wrong":
        text = f"<del>{text}</del>"
    if cell.cluster is not None and cell.value is None:
        text = f"{_glyph(cell.cluster)}&nbsp;{text}"
    elif cell.cluster is not None:
        attributes += f' style="background:{palette.colour(cell.cluster)}33"'
    if cell.working:
        text = (
            f'<button type="button" data-working="{escape(as_text(cell.working))}">{text}</button>'
        )
    return f"<{tag}{attributes}>{text if content is None else content}</{tag}>"


def _glyph(cluster: int) -> str:
    glyph = palette.glyph(cluster) + "&#xfe0e;"  # or a phone may draw ▶ as an emoji
    return f'<span aria-hidden="true" style="color:{palette.colour(cluster)}">{glyph}</span>'


def _line(formula: Formula, typeset: bool, labelled: bool) -> str:
    label = escape(formula.label)
    if label and formula.cluster is not None:
        label = f"{_glyph(formula.cluster)}&nbsp;{label}"
    body = escape(as_text(formula))
    if typeset:  # browsers do not break a line inside <math>, so each piece is its own
        parts = (render(part, MATHML, _leaf, stacked=True) for part in pieces(formula, 44))
        body = "<wbr>".join(f'<math displaystyle="true"><mi></mi>{part}</math>' for part in parts)
    return (
        "<div>" + f'<span class="label">{label} </span>' * labelled + f"<span>{body}</span></div>"
    )


def _leaf(leaf: Leaf) -> str:
    if isinstance(leaf, Num):
        return f"<mn>{leaf.text.replace('-', '−')}</mn>"
    if isinstance(leaf, Sym):
        return (
            f"<msub><mi>{leaf.name}</mi><mi>{leaf.sub}</mi></msub>"
            if leaf.sub
            else f"<mi>{leaf.name}</mi>"
        )
    if isinstance(leaf, Sign) and leaf.text == "√":  # as an operator it would hang below the line
        return "<mtext>√</mtext>"
    if isinstance(leaf, Sign):
        return f'<mo stretchy="false">{leaf.text.strip()}</mo>'
    return f"<mtext>{escape(str(leaf))}</mtext>"
