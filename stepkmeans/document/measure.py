"""How wide text will be, near enough to lay out pictures and slides without loading a font."""

from __future__ import annotations

import unicodedata
from functools import cache


@cache
def _em(character: str) -> float:
    """A character's width in DejaVu Sans, the widest of the fonts in use."""
    if unicodedata.east_asian_width(character) in "WF":
        return 1.3  # no font makes these narrow, and slide programs add space around them
    for characters, em in (
        (" .,:;'|ijlI", 0.32), ("()[]/-ftr²!", 0.4), ("mwMW%@…—жмшщыюфЖМШЩЫЮФ", 0.93),
        ("+−=≈×<>#&●■▲◆▼★◀✚▶✖", 0.84),
    ):  # fmt: skip
        if character in characters:
            return em
    return 0.74 if character.isupper() else 0.636


def width(text: str, size: float) -> float:
    """The width of the longest line, in points."""
    return size * max(sum(map(_em, line)) for line in text.split("\n"))


def shortened(text: str, size: float, room: float) -> str:
    """The text with each line cut to fit, and marked where it was."""
    lines = []
    for line in text.split("\n"):
        if width(line, size) > room:
            line = line[: int(room / size * 4)]
            while line and width(line + "…", size) > room:
                line = line[:-1]
            line += "…"
        lines.append(line)
    return "\n".join(lines)


def wrapped(text: str, size: float, room: float) -> list[str]:
    """The lines of a paragraph. A word too long for a line is broken."""
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and width(f"{lines[-1]} {word}", size) > room:
            lines.append("")
        lines[-1] += " " * bool(lines[-1]) + word
        while width(line := lines[-1], size) > room and len(line) > 1:
            cut = max(1, int(len(line) * room / width(line, size)))
            lines[-1:] = [line[:cut], line[cut:]]
    return lines
