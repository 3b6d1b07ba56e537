"""Fonts that have every letter of a document, so that no picture or PDF shows an empty box."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

# Tried first among the installed fonts.
_PREFERRED = re.compile(r"NanumGothic\.|NotoSans(CJK|KR)-Regular|malgun\.|AppleSDGothic", re.I)
# DejaVu Sans has all of these, which spares most documents from opening a font at all.
_KNOWN = re.compile(r"[\s -ſЀ-џ‘-”–—…√≈−●■▲◆▼★◀✚▶✖№]")


class Font(NamedTuple):
    """A family, and the file that it is in."""

    family: str
    path: Path


def fonts_for(texts: Iterable[str], wanted: str | None = None) -> list[Font]:
    """DejaVu Sans, then whichever fonts supply the letters that it lacks: `wanted` first."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    fonts = [Font("DejaVu Sans", Path(spec.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf")]
    missing = {ord(letter) for letter in _KNOWN.sub("", "".join(texts))}
    if wanted:
        fonts.append(_named(str(wanted)))
    if missing:
        for font in fonts:
            missing -= _opened(font.path)[1]
    for path in _installed() if missing else ():
        family, letters = _opened(path)
        if missing & letters:
            fonts.append(Font(family, path))
            if not (missing := missing - letters):
                break
    if missing:
        raise ValueError(
            f"no installed font has the letters {''.join(map(chr, sorted(missing)[:8]))}; install "
            "one that does (for Korean, NanumGothic or Noto Sans CJK: on Debian, fonts-nanum or "
            "fonts-noto-cjk), or name its file with --font"
        )
    return fonts


def _named(wanted: str) -> Font:
    for path in [Path(wanted)] if Path(wanted).is_file() else _installed():
        family, letters = _opened(path)
        if letters and (path == Path(wanted) or family.casefold() == wanted.casefold()):
            return Font(family, path.resolve())
    raise ValueError(f"--font: {wanted!r} is neither a font file nor an installed font")


def _installed() -> Iterator[Path]:
    from matplotlib.font_manager import findSystemFonts

    paths = sorted(
        findSystemFonts(), key=lambda path: (not _PREFERRED.search(path), len(path), path)
    )
    return (Path(path) for path in paths if "lastresort" not in path.lower())


@cache
def _opened(path: Path) -> tuple[str, frozenset[int]]:
    """A font's family and its letters; no letters if it is not one that can be drawn."""
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(str(path))
    except (OSError, RuntimeError):
        return "", frozenset()
    drawable = font.scalable and "Color" not in font.family_name
    return font.family_name, frozenset(font.get_charmap() if drawable else ())
