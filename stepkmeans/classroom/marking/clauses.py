"""The grammar of a line of work, such as `P1 (1,8): d1=2.24, d2=7.07 -> C1`.

line    = clauses, then more after an arrow, which names a cluster
clauses = clause, then more after a comma, a semicolon or "and"
clause  = name, or name = value, or name: value. Of a chain of working, the last value counts
value   = one item, or several between one kind of separator, perhaps in brackets
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

ARROW = "→"
_ARROWS = (
    r"-+>|=>|[→⇒∈]"
    r"|,? (?:so|hence|belongs? to|go(?:es)? to|(?:is )?assigned to|joins|значит|относится к) "
    r"| (?:is|are)(?: an?| in)? (?=core|border|noise|outlier|cluster|[Cc]\d)"
)
# A comma before a digit is a decimal mark. A space, or a sign, parts `d1=2.24 < d2=7.07`.
_NEXT_CLAUSE = r";|,(?!\d)| and | и |(?<=[\d)}])(?: +| ?[<>≤≥] ?)(?=[cCсdm](?:\d+'?|\([^=]*\)) ?=)"
_NEXT_LABEL = r"[,;] +(?=[^,;:=(){}]+:)"
_LAST_DASH = r" [-–—] (?!sqrt|корень)(?=[^\W\d]+(?: ?\w+)?$)"
_LISTED = r"(?: ?[:=]| are| is) \{?([^{}()>→]+)\}?$"
_OPENING, _CLOSING = "([{", ")]}"

# What word processors, Markdown and LaTeX make of plain signs.
_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉（），；：＝µ", "0123456789(),;:=μ", "$`")
_MARKUP = [
    (r"(?<![\w)])\*\*(.+?)\*\*", r"\1"),
    (r"_\{(\d+)\}", r"\1"),
    (r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\\(?:left|right|[()\[\],;!])|\\(?=[{}])", ""),
    (r"\\mu", "μ"),
    (r"\\approx", "≈"),
    (r"\\(?:to|[rR]ightarrow)\b", ARROW),
    (r"\\(?:var)?epsilon", "ε"),
    # A point's neighbours are N(A).
    (r"\bN_?\{?(?:ε|eps)\}? ?\(", "N("),
    (r"(?i)^(?:neighbou?r(?:s|hood) of|соседи(?: точки)?) (\S+?)" + _LISTED, r"N(\1) = {\2}"),
    (r"(?i)^(\S+)['’]s neighbou?rs" + _LISTED, r"N(\1) = {\2}"),
    (r" \((core|border|noise)(?: point)?\)$", rf" {ARROW} \1"),
    # A cluster's number may stand before the word, as in "2nd cluster".
    (r"(?<![\w.,])(\d)(?:st|nd|rd|th|-?й|번)? (cluster|кластер|군집)(?= ?[:=]|$)", r"\2 \1"),
]


class Clause(NamedTuple):
    """`name = value`, or a name on its own. What follows an arrow has the arrow as its name."""

    name: str
    value: str | None


def without_markup(line: str) -> str:
    """A line in plain signs, without the bullet before it or the full stop after it."""
    line = line.translate(_PLAIN)
    for pattern, plain in _MARKUP:
        line = re.sub(pattern, plain, line)
    return re.sub(r"^[-*•] *(?![\d.>])", "", line.strip(' \t.,;"')).strip()


def without_marker(line: str) -> str:
    """A line without the `1.` or `a)` that makes it an item of a list."""
    return re.sub(r"^(\d{1,2}[.)]|[a-z]\)) +", "", line)


def spellings(line: str) -> list[str]:
    """The ways to take a line, the likeliest first. It may be an item of a numbered list."""
    line = without_markup(line)
    found = []
    for text in (line, without_marker(line)):
        # A dash before the last words is an arrow, as in `A - noise`, more often than a minus.
        found += [re.sub(_LAST_DASH, f" {ARROW} ", text), text]
    return list(dict.fromkeys(found))


def clauses(line: str) -> Iterator[Clause]:
    """The clauses of a line, in order."""
    for number, piece in enumerate(split(line, _ARROWS)):
        first, *others = split(piece, _NEXT_CLAUSE)
        if number and not re.search("[=≈:]", first):
            yield Clause(ARROW, first.strip())
            piece = ", ".join(others)
        for labelled in split(piece, _NEXT_LABEL):
            yield from _labelled(labelled)


def _labelled(text: str) -> Iterator[Clause]:
    """After a colon comes either the value, or clauses about what stands before it."""
    *labels, rest = (piece.strip() for piece in split(text, ":"))
    is_value = bool(labels and rest) and not re.search("[=≈]", labels[-1] + rest)
    last = Clause(labels.pop(), rest) if is_value else None
    for piece in labels if last else [*labels, rest]:
        for clause in split(piece, _NEXT_CLAUSE):
            name, *chain = split(clause, "[=≈~]")
            if clause.strip():
                yield Clause(name.strip(), chain[-1].strip() if chain else None)
    if last:
        yield last


def listings(value: str) -> Iterator[list[str]]:
    """The ways to read `(5, 3)`, `(4,5; 3)`, `{2, 4}` or `5 3` as items, the likeliest first."""
    # A remark may follow, as in `(1, 1) (unchanged)`.
    value = re.sub(r"(?<=[\d)}]) +\(?[^\W\d_]{3,}[^\d(){}]*\)?$", "", value.strip())
    if is_bracketed(value):
        value = value[1:-1].strip()
    for separator in (";", ",? and |, | и ", ",", " +"):
        if len(items := split(value, separator)) > 1:
            yield [item.strip() for item in items]
    yield [value]


def is_bracketed(text: str) -> bool:
    """Whether one pair of brackets holds all of a text, as it does not in `(2 + 3)/(1 + 1)`."""
    if len(text) < 2 or text[0] not in _OPENING or text[-1] not in _CLOSING:
        return False
    depth = 0
    for sign in text[:-1]:
        depth += (sign in _OPENING) - (sign in _CLOSING)
        if not depth:
            return False
    return True


def split(text: str, separator: str) -> list[str]:
    """The pieces of a text between the separators that stand outside any brackets."""
    pieces, depth, start = [], 0, 0
    for found in re.finditer(rf"[()\[\]{{}}]|{separator}", text):
        if found[0] in _OPENING:
            depth += 1
        elif found[0] in _CLOSING:
            depth = max(0, depth - 1)
        elif not depth:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [*pieces, text[start:]]
