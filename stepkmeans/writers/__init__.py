"""Documents as bytes, one module a format. None of them knows k-means.

Each has `write(document, output)`, which returns files by their paths relative to the folder of
the one that was asked for.
"""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

Files = dict[str, bytes]


class Output(NamedTuple):
    """Options that shape a file. `Run.save` says what each means."""

    name: str = "lesson"  # of the file, with its suffix
    slides: bool = False
    template: str | os.PathLike[str] | None = None
    paper: str = "a4"
    font: str | None = None
    bare: bool = False
    frames: bool = False

    def figure(self, number: int, suffix: str) -> str:
        """The path of a picture beside the file, in characters that TeX and URLs accept."""
        stem = re.sub(r"[ .]", "-", Path(self.name).stem)
        stem = re.sub(r"[^A-Za-z0-9_-]", lambda match: f"{ord(match[0]):x}", stem)
        return f"{stem[:150]}-figures/{number:02}{suffix}"


def asset(name: str) -> str:
    """A script, style sheet or template that ships with the writers."""
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")
