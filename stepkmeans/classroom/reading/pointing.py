"""Where points are numbered, a number may be a value or a name. Here the names get a `#`."""

import re
from string import ascii_lowercase, ascii_uppercase

from ...core.points import Points

_ANYWHERE = [
    r"\b(?:d|ρ|dist|N\w{0,3}|[abs]|TC)\((?:[\w, +]|\{[\d, ]*\})*\)",  # d(3, 4) and N(3)
    r"(?:^|(?<=: ))\d+ ?[-+] ?\d+(?=:|, [a-z]| +[\d√]|$)",  # 3-4 at the start of a line
    r"(?<![\w.])\d+ ?<?[→↔>] ?\d+(?= ?[:=])",  # 2→5:
    r"(?<![\w.])\d+(?= ?[-+] ?\{)",  # 3 + {1, 2}
    r"\} ?[-+~] ?\d+(?![.\d])",  # {1, 2} + 3
    r"(?<![\w.])\d+ (?:with|for|by|на) \d+(?![.,]?\d)",  # replace 1 with 2
    r"\bpoint (?:\d+, )+\d+ or \d+",  # point 2, 3 or 5
    r"(?<![\d.~])\d+(?=번(?!째| ?(?:군집|클러|그룹|중심|메도|반복)))",  # 3번
    # points 1, 2 and 3; neighbours 4 and 5
    r"\b(?:[Pp]oints|neighbou?rs|[Тт]очки) \d+(?:(?:, | and | и )\d+(?![.,]?\d))+",
]
# Centres have numbers too, so these hold only for a method that has none.
_WITHOUT_CENTRES = [
    r"(?<![\w.])\d+(?: ?[-+] ?\d+)+(?=:| ?@| at | \d+\.\d)",  # 3-4: and 3+4+5 at
    r"\b(?:to|from|with|до) \d+(?= ?[:=—]| is | \d)",  # to 3 =
    r"(?<=\d )to \d+(?![.,]?\d)",  # 8.5 to 3
    r"^\d+(?=까지)",  # the same in Korean
    r"(?<=\d, )\d+(?==\d)",  # the 4 in "to 3=9, 4=7"
    r"(?<![\w.])\d+(?= (?:and|with|и) \{)",  # 3 and {1, 2}
    r"\} (?:and|with|и) \d+(?!\.?\d| away| from| to )",  # {1, 2} and 3
    r"^\d+(?:[+&]\d+)+$",  # 1+2+5 as a whole cell
]
_BRACKETS = re.compile(
    r"(?<![\w√/^])(?P<name>\d+ )?[(\[](?P<inside>\d+(?:(?:, ?| )\d+)*)[)\]](?! ?[/^*])"
)
_BY_NUMBER = re.compile(r"\{\d(, ?\d)*\}|\bd\(\d+, ?\d+\)")
_DEFINED = re.compile(r"\b([A-Z]) ?:?= ?(?:\w+ ?[+∪] ?\w+ = )?(\{[^{}]+\})")  # U = {1, 4}


def own_names(points: Points, text: str) -> tuple[str, ...]:
    """A student may call numbered points A, B, C or M1, M2, M3. Those, if the text has them all."""
    size, found = len(points), set(re.findall(r"(?<![\w'])[A-Za-zА-Яа-я]\d*\b", text))
    ways = [tuple(ascii_uppercase[:size]), tuple(ascii_lowercase[:size])]
    for letter in sorted({name[0] for name in found} - set("cdCDpPxXтТ")):
        ways.append(tuple(f"{letter}{row + 1}" for row in range(size)))
    whole = (names for names in ways if len(names) == size > 3 and found.issuperset(names))
    return next(whole, ()) if points.names is None else ()


class Pointing:
    """The ways in which one answer speaks of points and of sets of them."""

    def __init__(self, points: Points, names: list[str], text: str, has_centres: bool) -> None:
        self.names, self.has_centres = names, has_centres
        self.is_numbered = all(name.isdecimal() for name in names)
        self.is_renamed = points.names is None and points.shape[1] > 1 and not self.is_numbered
        are_counted = [name[1:] for name in names] == list("123456789"[: len(names)])
        self.may_drop_letter = are_counted and not has_centres and points.shape[1] > 1
        self.places = points.values.tolist()
        self.bare = re.compile("|".join(_ANYWHERE if has_centres else _ANYWHERE + _WITHOUT_CENTRES))
        lists = [self._members(found) for found in _BRACKETS.finditer(text)]
        sets = [each for each in lists if len(each) > 1 and not self._is_a_place(each)]
        self.has_brackets = len(sets) > 1 and not has_centres
        defined = [] if has_centres else _DEFINED.findall(text)
        self.aliases = {name: members for name, members in defined if name not in names}
        if len(self.aliases) < len(set(defined)):  # a letter that changes its meaning is no name
            self.aliases = {}

    def listed(self, text: str) -> str:
        """With all the points that `P1, ..., P5` stands for."""
        return re.sub(r"\b(\w+),? ?\.{2,3} ?,? ?(\w+)\b(?= ?\})", self._whole_range, text)

    def _whole_range(self, found: re.Match[str]) -> str:
        if not set(found.groups()) <= set(self.names):
            return found[0]
        first, last = map(self.names.index, found.groups())
        return ", ".join(self.names[first : last + 1]) or found[0]

    def marked(self, text: str) -> str:
        """With a `#` before each number that can only be a point, and each set in braces."""
        for name, members in self.aliases.items():  # but not the article in "A new cluster"
            is_used = rf"\b{name}\b(?! ?:?=| (?!and|with|to|at|join|merge)[a-z])"
            text = re.sub(is_used, members.replace("\\", ""), text)
        if not self.is_numbered:
            text = _BY_NUMBER.sub(self._by_number, text) if self.may_drop_letter else text
            return re.sub(r"\b(\w) ?= ?(\d\d?)\b(?![.,]\d)", self._without_legend, text)
        text = re.sub(r"\{[\d,]+\}", lambda members: members[0].replace(",", ", "), text)
        text = re.sub(r"(?<=group )of ((?:\d+, )*\d+) and (\d+)", r"{\1, \2}", text)
        if self.has_brackets:
            text = _BRACKETS.sub(self._braced, text)
        if not self.has_centres and len(self.names) < 10:
            text = re.sub(r"\bd(\d)(\d)\b", r"d(\1, \2)", text)
        return self.bare.sub(self._as_names, text)

    def _by_number(self, found: re.Match[str]) -> str:
        """`{1, 2}` and `d(12, 3)`, where the points are P1, P2 and P3."""
        names = {name[1:]: name for name in self.names}
        if not set(re.findall(r"\d", found[0])) <= names.keys():
            return found[0]
        return re.sub(r"\d", lambda digit: names[digit[0]], found[0])

    def _without_legend(self, found: re.Match[str]) -> str:
        """`A = 1` only says which of the numbered points a letter stands for."""
        numbers = {name: row + 1 for row, name in enumerate(self.names)}
        is_legend = self.is_renamed and numbers.get(found[1]) == int(found[2])
        return "" if is_legend else found[0]

    def _as_names(self, found: re.Match[str]) -> str:
        text = found[0]
        if not self.has_centres:  # 135 may be the cluster of 1, 3 and 5
            text = re.sub(r"(?<!\w)\d\d+", self._run_together, text)
        if "(" not in text and not set(re.findall(r"\d+", text)) <= set(self.names):
            return found[0]
        return re.sub(r"(?<![\w#])(?=\d)", "#", text)

    def _run_together(self, found: re.Match[str]) -> str:
        is_a_set = list(found[0]) == sorted(set(found[0]) & set(self.names))
        return f"{{{', '.join(found[0])}}}" if is_a_set and len(self.names) < 10 else found[0]

    def _members(self, found: re.Match[str]) -> list[str]:
        """The points in `(1, 4, 5)` or `(145)`; none, if that is something else."""
        members = re.findall(r"\d+", found["inside"])
        if len(members) == 1 and len(self.names) < 10:
            members = list(members[0])
        return members if len(set(members) & set(self.names)) == len(members) else []

    def _is_a_place(self, members: list[str]) -> bool:
        return list(map(float, members)) in self.places

    def _braced(self, found: re.Match[str]) -> str:
        members, name = self._members(found), found["name"] or ""
        if not members or (name and self._is_a_place(members)):  # as in 3 (1, 4)
            return found[0]
        return f"{name}{{{', '.join(members)}}}"
