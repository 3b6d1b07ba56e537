"""The rules that say what a column is for. docs/data-files.md prints this table."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .facts import Facts, has_leading_zeros, is_distinct, is_filled

COORDINATE, CLASSES, NAMES, NOTHING = "a coordinate", "the classes", "the names", "left out"

_IDENTIFIER = re.compile(
    r"(?i:(.*[\W_])?(id|uid|uuid)|id[\W_].*|unnamed: \d+|#|№.*|name|имя|название|이름|.*번호|학번)"
    r"|.*[a-z](ID|Id)|[A-Z]{4,}ID"
)
_MAYBE_IDENTIFIER = re.compile(  # These need distinct whole numbers, since NO is also a gas.
    r"(s ?|sl ?|sr ?|roll ?)?n[or]|index|row|row ?names|number|code|point|subject|student"
    r"|sample|object|item|case|obs\w*|individual|номер|точка|объект|код|점"
)
_ANSWER = re.compile(r"class|label|target|класс|метка|클래스|레이블|라벨|타[깃겟]|정답")
_CLASS = re.compile(
    rf"(.* )?({_ANSWER.pattern}|classes|labels|species|variety|cultivar|category|kind|type|group"
    r"|segment|outcome|diagnosis|truth|y true|класса|вид|сорт|тип|категория|группа|диагноз|종|цель"
    r"|\w*(품종|종류|분류|범주|유형|그룹))( (id|no|name|code|number))?|(вид|сорт|тип|класс) \w+"
)
_CLUSTER = re.compile(r"(.* )?(cluster|кластера?|군집|클러스터)( (id|no|number|번호|\d+))?")
_YEAR = re.compile(r"(model )?(year|yr)|год|연도|년도")
_YEAR_OF = re.compile(r"\b(year|yr|год|года)\b|[연년]도")
AXIS = re.compile(r"[xyzхуab] ?\d?|[xy] .*")


class Rule(NamedTuple):
    """A kind of column, and what becomes of it."""

    column: str  # as the manual describes it
    role: str
    reason: str  # as a notice gives it, where the column is left out
    applies: Callable[[Facts], bool]


def is_class_heading(words: str) -> bool:
    """Whether a heading speaks of classes or clusters."""
    return bool(_CLASS.fullmatch(words) or _CLUSTER.fullmatch(words))


def _headed_as_class(column: Facts) -> bool:
    if not _CLASS.fullmatch(column.words):
        return False
    if not column.numeric:
        return column.repeats
    # A "sales target" or a count of "species" has many values, and is a measurement.
    if column.numbered and not column.few:
        return column.repeats or bool(_ANSWER.fullmatch(column.words))
    return column.few


def _headed_as_cluster(column: Facts) -> bool:
    return bool(_CLUSTER.fullmatch(column.words)) and (column.whole or not column.numeric)


def _last_and_few(column: Facts) -> bool:
    if column.heading is not None or column.position != len(column.table) - 1:
        return False
    if not column.numeric:
        return column.repeats and len(column.values) <= max(10, column.length**0.5)
    if not column.few:
        return False
    measurements = _measurements_beside(column)
    return len(measurements) >= 2 and not all(other.whole for other in measurements)


def _first_and_sorted(column: Facts) -> bool:
    if column.heading is not None or column.position > 0 or not (column.few and column.numbered):
        return False
    decimals = [other for other in column.table if other.numeric and not other.whole]
    return len(decimals) >= 2 and bool((np.diff(column.numbers) >= 0).all())


def may_be_serial(column: Facts) -> bool:
    """Whether a first column with no heading holds long whole numbers that hardly ever repeat."""
    if column.heading is not None or column.position > 0 or column.length < 20:
        return False
    if not column.whole or not _beside(column, 2) or len(column.values) < 0.9 * column.length:
        return False
    return bool(np.median(column.numbers) >= 10_000)


def _is_identifier(column: Facts) -> bool:
    if column.heading == "" or _IDENTIFIER.fullmatch(column.heading or ""):
        return True
    suspect = _MAYBE_IDENTIFIER.fullmatch(column.words)
    return bool(suspect and _beside(column, 1) and column.whole and is_distinct(column.source))


def _counts_rows(column: Facts) -> bool:
    if column.position > 0 or AXIS.fullmatch(column.words) or not _beside(column, 1):
        return False
    if has_leading_zeros(column.source):
        return is_distinct(column.source)
    # In a small table of two columns, 1, 2, 3, 4 is more likely an x than a row number.
    if not column.whole or column.length < (3 if _beside(column, 2) else 20):
        return False
    return column.numbers[0] in (0, 1) and bool((np.diff(column.numbers) == 1).all())


def _beside(column: Facts, count: int) -> bool:
    """Whether the table has so many other columns of numbers."""
    return sum(other.numeric for other in column.table if other is not column) >= count


def _is_year(column: Facts) -> bool:
    if not _YEAR_OF.search(column.words) or not column.whole:
        return False
    dates = min(column.values) >= 1000 and max(column.values) <= 2200
    return dates or bool(_YEAR.fullmatch(column.words))


def _is_spare_year(column: Facts) -> bool:
    return _is_year(column) and len(_measurements_beside(column)) >= 2


def _measurements_beside(column: Facts) -> list[Facts]:
    others = [other for other in column.table if other is not column and not _is_year(other)]
    return [other for other in others if rule_for(other).role == COORDINATE]


# The first rule that applies to a column decides. Where several columns could be the classes, the
# one with the earliest rule is.
RULES = (
    Rule("is empty", NOTHING, "empty", lambda c: not is_filled(c.source)),
    Rule(
        "is declared the class (Orange, MAT)",
        CLASSES,
        "a class",
        lambda c: c.source.declared == "class" and (c.whole or not c.numeric),
    ),
    Rule(
        "is declared a string, a date, a continuous class, meta or ignored (ARFF, Orange)",
        NAMES,
        "declared as no measurement",
        lambda c: c.source.declared in ("text", "names", "class", "answer"),
    ),
    Rule(
        "repeats a few values under a heading such as `class`, `label`, `target`, `species`, "
        "`type`, `класс`, `вид` or `품종`",
        CLASSES,
        "a class",
        _headed_as_class,
    ),
    Rule(
        "is declared nominal (ARFF, Orange, a frame's categories)",
        CLASSES,
        "a category",
        lambda c: c.source.declared == "nominal" and c.repeats,
    ),
    Rule("is headed `cluster`", CLASSES, "earlier clusters", _headed_as_cluster),
    Rule(
        "comes last in a table with no header, and repeats a few words, or a few whole numbers "
        "beside decimal measurements",
        CLASSES,
        "a class",
        _last_and_few,
    ),
    Rule(
        "comes first in a table with no header, and runs 1, 1, 2, 2, 3, 3 beside decimal "
        "measurements",
        CLASSES,
        "a class",
        _first_and_sorted,
    ),
    Rule("is less than half numbers", NAMES, "text", lambda c: not c.numeric),
    Rule(
        "has many values under the heading `class`, `label` or `target`",
        NAMES,
        "an answer",
        lambda c: bool(_ANSWER.fullmatch(c.words)) and _beside(c, 1),
    ),
    Rule(
        "has an empty heading or one such as `id`, `CustomerID` or `#`, or has distinct whole "
        "numbers under one such as `No` or `index`",
        NAMES,
        "an identifier",
        _is_identifier,
    ),
    Rule(
        "comes first, is not headed like `x`, and holds codes such as `007` or counts 1, 2, 3 "
        "(of two columns, for 20 rows or more)",
        NAMES,
        "an identifier",
        _counts_rows,
    ),
    Rule(
        "comes first in a table with no header, before a column of text, and holds long whole "
        "numbers that hardly repeat (for 20 rows or more)",
        NAMES,
        "an identifier",
        lambda c: may_be_serial(c) and not c.table[1].numeric,
    ),
    Rule("is a year, beside two or more measurements", NOTHING, "a year", _is_spare_year),
    Rule("is any other column of numbers", COORDINATE, "not chosen", lambda c: True),
)


def rule_for(column: Facts) -> Rule:
    """The rule that decides what a column is for."""
    return next(rule for rule in RULES if rule.applies(column))
