"""The lines as they were meant: broken ones joined, and a table's commas turned into tabs."""

import re
from collections.abc import Sequence
from itertools import groupby

from .documents import SKIPPED

MAX_LINE = 10_000  # characters


def as_meant(texts: Sequence[str]) -> list[str]:
    """There are as many lines as before, so that each keeps its number."""
    return _unwrapped(_tabbed(texts))


def _tabbed(texts: Sequence[str]) -> list[str]:
    """A comma and a space part cells only in several lines running with nothing else in them."""

    def commas(text: str) -> int:
        return text.count(", ") if re.fullmatch(r"[-\w.]++(, [-\w.]++){2,}+\s*", text) else 0

    lines = []
    for count, run in groupby(texts, commas):
        rows = list(run)
        # Without a header above numbers, the lines may list the members of clusters.
        has_number = [bool(re.search(r", -?\d", row)) for row in rows[:2]]
        is_table = count and len(rows) > 3 and has_number == [False, True]
        lines += [row.replace(", ", "\t") for row in rows] if is_table else rows
    return lines


def _unwrapped(texts: Sequence[str]) -> list[str]:
    """A line of working that goes on below is one line, and double spacing parts nothing."""
    lines, start = list(texts), 0
    if len(lines) > 20 and not "".join(lines[1::2]).strip():
        lines[1::2] = [SKIPPED] * (len(lines) // 2)
    for at, text in enumerate(texts):
        above = lines[start][:MAX_LINE]
        goes_on = _goes_on(above, text) or _is_wrapped(texts[at - 1][:MAX_LINE], text)
        if at and goes_on and not re.search(r"\t", above + text):
            lines[start], lines[at] = f"{above.rstrip()} {text.strip()}", SKIPPED
        else:
            start = at
    return lines


def _goes_on(above: str, below: str) -> bool:
    """Whether a line was broken beside a sign, or inside brackets."""
    is_open = any(
        above.count(left) > above.count(right) and below.count(right) > below.count(left)
        for left, right in ("()", "{}")
    )
    is_working = bool(re.search("[=≈]", above))
    if is_working and re.match(r" *([=≈] ?[-\d√(]|([-=]>|→) ?\w+ ?\d? *$)", below):
        return True
    is_cut = re.search(r"\d.*([=≈→]|[-=]>) *$", above) and re.match(r" *[-\w√(]", below)
    return is_open or bool(is_cut)


def _is_wrapped(above: str, below: str) -> bool:
    """Whether prose was broken in the middle of a sentence, as in an e-mail."""
    is_prose = len(re.findall(r"[^\W\d]{2,} ", above)) > 5 and "  " not in above + below
    is_cut = 60 < len(above) <= 100 and bool(re.search(r"[\w,)]$", above))
    has_sentences = bool(re.search(r"\. [A-ZА-Я]|\.$", f"{above} {below}"))
    goes_on = bool(re.match(r"[a-zа-я(]|\d+[^.)]|\d\.\d", below))
    return is_prose and is_cut and has_sentences and goes_on
