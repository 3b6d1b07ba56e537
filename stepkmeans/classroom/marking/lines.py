"""The kinds of typed line that hold no work: headings, signatures and the claim to be finished."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence

from ...core.text import later
from ...locales import Words, languages
from .clauses import split
from .names import translations

SEPARATORS = ("|", "\t", ";", ",", " ")
_FINAL = r"final|answer|conclusion|итог|ответ|окончательн|최종|정답|답\b"
_RESULT = r"result|результат|결과"
_ROUGH = r"rough|scratch|draft|черновик|연습|초안"
_SIGNED = r"name|student|id|date|group|class|фио|имя|студент|группа|дата|이름|학번|날짜"
_TITLED = (
    r"table|step|part|task|figure|homework|hw|assignment|exercise|problem|question|variant"
    r"|таблица|шаг|(?:домашнее )?задание|задача|дз|вариант|표|단계|과제|문제"
)
_ORDINALS = {
    "first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5,
    "первая": 1, "вторая": 2, "третья": 3, "четвёртая": 4, "четвертая": 4, "пятая": 5,
    "첫 번째": 1, "두 번째": 2, "세 번째": 3, "네 번째": 4, "다섯 번째": 5,
}  # fmt: skip
_ENDED = re.compile(
    r"\W*(?:(?:the|algorithm|k-means|it|has|алгоритм) )*"
    r"(?:converge[ds]\b|number of iterations|сош[её]л|сошл|сходимость|число итераций|수렴)",
    re.I,
)
_DENIED = re.compile(r"converged\W+(no|not)\b|\bнет\b|\bне достиг|않|아니|\?\W*$", re.I)


def step_words(lines: Sequence[str], title: str) -> re.Pattern[str]:
    """What heads a step. Beside "Iteration 1", a "Step 2" is only a part of one."""
    own = _own_words(title)
    proper = _numbered({*own, *translations(later("Iteration")), "iter", "it", "회차"})
    if any(proper.match(line) for line in lines):
        return proper
    return _numbered({*own, "step", "pass", "round", "шаг", "단계"})


def has_own_steps(lines: Sequence[str], title: str) -> bool:
    """Whether any step is headed as on the task's own sheet."""
    return any(map(_numbered(_own_words(title)).match, lines))


def _own_words(title: str) -> set[str]:
    return {Words(lang)(title, n="").strip() for lang in languages()}


def step_heading(line: str, words: re.Pattern[str]) -> tuple[int, str] | None:
    """The number in a heading such as `2nd iteration` or `Итерация №2`, and what follows it."""
    if not (found := words.match(line)):
        return None
    number = (found[1] or found[2]).lower()
    return _ORDINALS.get(number) or int(number), line[found.end() :].lstrip(" \t*:.,;|—–-")


def title_of(line: str) -> str | None:
    """The words of a line that is a title and holds no work: `## Table 2`, `Step 2: update`."""
    words = line.strip(' \t#*_|,;:."')
    rest = re.sub(rf"^(?:(?:{_TITLED}) ?[№#]?\d+|\d+[.)] )", "", words, flags=re.I)
    return None if re.search(r"\d", rest) or re.search(r"[|\t={]", words) else words


def is_final(title: str) -> bool:
    """Whether a title announces the final answer."""
    return title.casefold() in translations(later("At the end")) or _begins(title, _FINAL)


def is_result(title: str) -> bool:
    """Whether a title announces a result, which may be that of one step or of them all."""
    return _begins(title, _RESULT)


def is_rough(title: str) -> bool:
    """Whether a title announces work that is not meant to be marked."""
    return _begins(title, _ROUGH)


def is_signature(line: str) -> bool:
    """Whether a line only says who wrote the answer, and when."""
    if re.search(r"[={]|\d, ?\d", line):
        return False
    name_and_number = re.fullmatch(r"[^\d:]*\d{7,12}[^\d:]*", line)
    return bool(name_and_number or re.match(rf"\W*({_SIGNED})( id| no\.?| number)? ?:", line, re.I))


def claims_the_end(line: str) -> bool:
    """Whether a line says that the work has converged."""
    return bool(_ENDED.match(line)) and not _DENIED.search(line)


def cells(line: str, separator: str) -> list[str]:
    """The cells of a row. A separator inside brackets or quotes parts nothing."""
    if separator == "|":
        found = re.split(r"(?<!\\)\|", re.sub(r"^\s*\||(?<!\\)\|\s*$", "", line))
    elif '"' in line:
        found = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    elif separator == " ":
        found = split(line.strip(), " +")
    else:
        found = split(line, re.escape(separator))
    return [re.sub(r"\\([^\w\s])", r"\1", cell).strip(" *`") for cell in found]


def _begins(title: str, words: str) -> bool:
    """A title is short, and a line of a paragraph may begin with any word."""
    return len(title.split()) <= 6 and bool(re.match(rf"(the |my )?({words})", title, re.I))


def _numbered(words: set[str]) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    ordinal = rf"(\d{{1,6}}|{'|'.join(_ORDINALS)})(?:st|nd|rd|th|-?а?я|회?차|번째)?"
    number_first = rf"{ordinal} ?(?:{either})(?![a-z])"
    number_last = rf"(?:{either})[\s.,;|№#]*(\d{{1,6}})(?![\d.,;|\t]*\d)"
    return re.compile(rf"[#*\s|\"]*(?:after |in )?(?:{number_last}|{number_first})", re.I)
