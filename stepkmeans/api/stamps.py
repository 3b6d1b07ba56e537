"""Telling our own frames and figures from other files, so that only ours are ever cleared away.

Each carries a comment with a digest of its name and content. One that has since been renamed or
edited no longer matches its digest, and counts as the user's.
"""

from __future__ import annotations

import re
import zlib
from pathlib import Path

from ..writers import Files, Output

# A picture's comment goes before the last of these, where it moves nothing that has an offset.
ENDINGS = {".png": b"\0\0\0\0IEND", ".svg": b"</svg>", ".pdf": b"startxref"}
FIGURES = {".md": ".png", ".tex": ".pdf"}  # the kind of figure that each kind of page has


def stamped(path: str, content: bytes) -> bytes:
    """A picture with its comment."""
    ending = ENDINGS.get(Path(path).suffix.lower())
    if ending is None:
        return content
    at = content.rindex(ending)
    return content[:at] + _comment(Path(path), content) + content[at:]


def left_over(folder: Path, files: Files) -> list[Path]:
    """Our earlier frames and figures that would be taken for a part of these files."""
    series = set()
    for name, content in files.items():
        path = folder / name
        if kind := FIGURES.get(path.suffix.lower()):
            series.add(_series(path.parent / Output(path.name).figure(1, kind)))
        elif _is_stamped(path, content):
            series.add(_series(path))
    new = {folder / name for name in files}
    return [
        path
        for place in {place for place, _ in series}
        for path in place.glob("*")
        if _series(path) in series and path not in new and _is_ours(path)
    ]


def _series(path: Path) -> tuple[Path, str]:
    """What numbered files have in common: their folder, and their name without its number."""
    return path.parent, re.sub(r"\d+$", "#", path.stem) + path.suffix


def _is_ours(path: Path) -> bool:
    try:
        return path.is_file() and not path.is_symlink() and _is_stamped(path, path.read_bytes())
    except OSError:
        return False


def _is_stamped(path: Path, content: bytes) -> bool:
    ending = ENDINGS.get(path.suffix.lower())
    if ending is None:
        return False
    end = content.rfind(ending)
    start = end - len(_comment(path, b""))
    return content[start:end] == _comment(path, content[:start] + content[end:])


def _comment(path: Path, content: bytes) -> bytes:
    from hashlib import sha256

    digest = sha256(ascii(path.name).encode() + content).hexdigest()
    text = f"stepkmeans {digest[:16]}".encode()
    if path.suffix.lower() == ".png":
        data = b"Comment\0" + text
        chunk = b"tEXt" + data
        return len(data).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return b"<!-- %b -->\n" % text if path.suffix.lower() == ".svg" else b"%% %b\n" % text
