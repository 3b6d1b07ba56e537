"""Standard output: colour, width, pauses, and consoles that lack √."""

from __future__ import annotations

import codecs
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

from ..document.model import Document
from ..writers.text import sections

_PLAIN = {
    "√": "sqrt",
    "²": "^2",
    "−": "-",
    "≈": "~",
    "×": "*",
    "…": "...",
    "—": "-",
    "–": "-",
    "·": "-",
}


def survive_any_encoding() -> None:
    """Spell out what a legacy code page cannot show."""

    def spell(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(_PLAIN.get(c, "?") for c in error.object[error.start : error.end]), error.end

    codecs.register_error("stepkmeans", spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stepkmeans")


def write_data(text: str) -> None:
    """Markdown, JSON or CSV: in UTF-8 unless it is for a screen, so that no name is lost."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)


def show(document: Document, pause: bool, stdin_is_data: bool) -> None:
    """Print a lesson, waiting for Enter before each move if `pause`."""
    screen = sys.stdout.isatty()
    colour = screen and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    if colour and os.name == "nt":
        os.system("")  # switches a Windows console to understanding colour codes
    width = (screen and os.get_terminal_size(sys.stdout.fileno()).columns) or 120
    for index, (section, text) in enumerate(
        zip(document.sections, sections(document, width, colour))
    ):
        if index and pause and section.move:
            _wait(stdin_is_data)
        print("\n" * bool(index) + text)


def _wait(stdin_is_data: bool) -> None:
    sys.stdout.flush()
    print("[Enter]", end=" ", file=sys.stderr, flush=True)
    if not stdin_is_data:
        sys.stdin.readline()
        return
    with suppress(OSError), Path("CONIN$" if os.name == "nt" else "/dev/tty").open() as keyboard:
        keyboard.readline()
