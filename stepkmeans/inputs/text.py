"""Text as rows of cells: delimited, space-aligned, a Markdown table, or pairs as in a book."""

import csv
import re
from collections.abc import Sequence

from ..core.errors import refusal
from ..core.spelling import option
from .cells import UNIT, is_missing, readings
from .layout import SEPARATORS, layouts
from .table import Reading, Row

CODE_PAGES = {"cp1251": "Cyrillic", "cp949": "Korean", "cp1252": "Western"}
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", *CODE_PAGES]
SAMPLE = 500  # lines

_BINARY = (b"%PDF", b"\x89PNG", b"\x80\x04", b"\xff\xd8", b"\x1f")  # PDF, PNG, pickle, JPEG, gzip
_NO_TEXT = "is not text, nor any kind of table that can be read; save the data as CSV or XLSX"
_WORD = re.compile(r'"([^"]*)"(?![^ \t])|([^ \t]+)')
_PAIR = re.compile(
    r"""(?:(?<![\w.'-])(\w[\w.'-]*)(?: *<- *c|[ \t=:,;|"]*))?[(\[{]([^(){}\[\]\n]*)[)\]}]"""
)
_UNBRACKETED = re.compile(r"(?m)^(\w+ ?[:=]) *([-\d.]+(?:, [-\d.]+)+) *$")  # A: 2, 10
_ONE_HEADING = re.compile(rf"[^,]+|[^,]{{2,}}, {UNIT}\.?")  # `height`, or `height, cm`
_LETTER = re.compile(r"[^\W\d]")


def decode(data: bytes, encoding: str | None = None, notices: list[str] | None = None) -> str:
    """Bytes as text, with plain brackets and `\\n` at the end of each line."""
    try:
        text = data.decode(encoding) if encoding else _guessed(data, notices)
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"cannot be read with {option('encoding', encoding)}: {error}") from None
    text = text.removeprefix("\ufeff").removesuffix("\x1a")  # DOS ended its files with this.
    text = text.replace("（", "(").replace("）", ")")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _guessed(data: bytes, notices: list[str] | None) -> str:
    from charset_normalizer import from_bytes

    # To the library, a table full of √ or − is a mess. So none is too messy, and UTF-8 goes first.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100)
    utf_8 = (m for m in matches if "utf_8" in m.could_be_from_charset and "\0" not in str(m))
    match = next(utf_8, matches.best())
    text = str(match) if match else data[:4096].decode("latin-1")
    if data.startswith(_BINARY) or len(re.findall(r"[\x00-\x06]", text[:400])) > 3:
        raise ValueError(_NO_TEXT)
    if match is None:
        raise ValueError(f"is not text in a known encoding; name one with {option('encoding')}")
    if match.encoding in CODE_PAGES and notices is not None and not text.isascii():
        others = {code: name for code, name in CODE_PAGES.items() if code != match.encoding}
        ways = " or ".join(f"{option('encoding', c)} for {name}" for c, name in others.items())
        notices.append(
            f"read as {CODE_PAGES[match.encoding]} text; if it looks garbled, use {ways}"
        )
    return text


def choose_separator(lines: Sequence[str], reading: Reading) -> str:
    """The separator that is given, or else that of the layout of most merit."""
    if reading.separator:
        named = {"tab": "\t", "\\t": "\t", "space": " "}.get(reading.separator, reading.separator)
        if len(named) != 1:
            raise ValueError(
                f"{option('separator')} takes one character, tab or space, not {named!r}"
            )
        return named
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0]):
        return declared[1]
    merits = {}
    text = "".join(lines[:SAMPLE]).replace("\t", " ")
    for separator in SEPARATORS:
        # Those that are not in the text would all give one column, so the tab stands for them.
        # Only quotes let a comma be both the separator and the decimal mark.
        is_mark = separator == reading.decimal and '"' not in text
        if separator == "\t" or (separator[0] in text and not is_mark):
            rows = reading.kept(split(lines[:SAMPLE], separator, strict=False))
            found = layouts(rows, separator, reading.header_row) if rows else []
            merits[separator] = found[0].merit if found else 0
    return max(merits, key=merits.__getitem__)


def split(lines: Sequence[str], separator: str, first: int = 1, strict: bool = True) -> list[Row]:
    """Lines as rows of stripped cells. Code fences and ruled lines are blank rows."""
    lines = ["" if line[:1] in "`|:+=- " and _is_decoration(line) else line for line in lines]
    if separator in ("|", " ", "  "):
        return [Row(number, _cells(line, separator)) for number, line in enumerate(lines, first)]
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=strict
    )
    rows, line = [], first
    try:
        for cells in reader:
            rows.append(Row(line, [cell.strip() for cell in cells]))
            line = first + reader.line_num
    except csv.Error as error:
        if strict:
            raise ValueError(
                f"line {line}: a stray quotation mark or too long a cell ({error})"
            ) from None
    return rows


def _is_decoration(line: str) -> bool:
    ruled = not line.strip("|:+=- \t") and any(mark in line for mark in ("--", "==", ":-", "|-|"))
    return ruled or line.lstrip().startswith("```")


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip()
    if separator == " ":
        return [quoted or word for quoted, word in _WORD.findall(line)]
    if separator == "  ":
        return [cell.strip() for cell in re.split(r"  +|\t", line)]
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line))
    plain = (re.sub(r"^(\*\*|`)(.+)\1$", r"\2", cell.strip()) for cell in cells)
    return [re.sub(r"\\([^\w\s])", r"\1", cell) for cell in plain]


def is_pairs(lines: Sequence[str]) -> bool:
    """Whether most of the digits stand in brackets, as in `(5, 3)` or `A1(2, 10)`."""
    text = _UNBRACKETED.sub(r"\1(\2)", "\n".join(lines[:SAMPLE])[:20_000])
    inside = sum(_digits(m[0]) for m in _PAIR.finditer(text) if len(coordinates(m[2])) > 1)
    return inside > _digits(text) / 2


def pairs(lines: Sequence[str], notices: list[str]) -> list[Row]:
    """A row for each bracket: its name, if every one has a name, and its coordinates."""
    found = []
    for number, line in enumerate(lines, 1):
        line = _UNBRACKETED.sub(r"\1(\2)", line)
        matches = [m for m in _PAIR.finditer(line) if _digits(m[2])]
        rest = _PAIR.sub("", line).rpartition(":")[2] if matches else line
        if _digits(rest):
            if matches or re.search(r"[(){}\[\]]|\d[,; ]+-?\d|^[\W\d]*$", line):
                shown = repr(rest.strip()[:40])
                raise refusal("line {n}: {text} is not a point like (5, 3)", n=number, text=shown)
            notices.append(f"skipped line {number}, which holds no point")
        found += [(number, m[1], coordinates(m[2])) for m in matches]
    named = all(name for _, name, _ in found)
    return [Row(line, [name if named else "", *cells]) for line, name, cells in found]


def coordinates(text: str) -> list[str]:
    """The cells of one point: `5, 3`, `5,3`, `5 3` or `4,5; 3`."""
    separator = next((s for s in (";", ", ", ",") if s in text), None)
    cells = text.split(separator)
    if separator == ", " and any(cell.count(",") > 1 for cell in cells):
        cells = text.split(",")
    return [cell.strip() for cell in cells]


def inline(text: str) -> list[str]:
    """Points typed on a command line, as lines in brackets: `5,3;10,15` or `5,3 10,15`."""
    if re.search(r"[(\[{]", text):
        return text.splitlines()
    points = re.split(r"[;\n]|(?<=[\d.]) +(?=[^\s,;]+,)" if "," in text else r"[;\n]", text)
    return [f"({point.replace(',', ', ')})" for point in points if point.strip()]


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text))


def is_one_column(lines: Sequence[str], reading: Reading, notices: list[str]) -> bool:
    """Whether each line is one number. Two signs of that settle it, and one is a doubt.

    A spreadsheet with decimal commas saves a single column as `1,72`, and a person types pairs so.
    """
    lines = ["" if n in reading.skip_rows else line.strip() for n, line in enumerate(lines, 1)]
    for mark in reading.decimal or ",.":
        if numbers := _lone_numbers(lines, mark):
            break
    else:
        return False
    first = lines.index(numbers[0])
    above = [line for line in lines[:first] if line]
    if above and not _ONE_HEADING.fullmatch(above[-1]):
        return False  # The header names two columns.

    headed = first > 0 and lines[first - 1] != ""
    signs = sum([headed, *_signs(numbers)])
    if reading.decimal:
        return signs > 0
    example = next(number for number in numbers if "," in number)
    one, two = option("decimal", mark), option("separator", ",")
    if signs == 1:
        place = f"line {lines.index(example) + 1} ({example})"
        raise ValueError(f"{place} could be one number or two; say which with {one} or {two}")
    if signs:
        notices.append(f"each line like {example} is one number ({two} reads two)")
    elif mark == ",":
        notices.append(f"each line like {example} is two numbers ({one} reads one)")
    return signs > 0


def _lone_numbers(lines: list[str], mark: str) -> list[str]:
    """The lines that are numbers, if some have commas and the rest are only a few lines of text."""
    filled = [line for line in lines if not is_missing(line)]
    numbers = [line for line in filled if mark in readings(line)]
    others = [line for line in filled if mark not in readings(line)]
    if len(numbers) < max(2, len(others)) or not all(map(_LETTER.search, others)):
        return []
    return numbers if "," in "".join(numbers) else []


def _signs(numbers: list[str]) -> list[bool]:
    """The ways in which these lines would be odd as pairs."""
    pairs = [number.split(",", 1) for number in numbers if "," in number]
    long_decimals = sum(len(right) > 1 for _, right in pairs) >= 2 / 3 * len(pairs)
    return [
        len(pairs) < len(numbers),  # 2 among 1,72 and 1,65
        any(re.match(r"0\d", right) for _, right in pairs),  # 1,05
        any(re.search(r"[^\d.]", right) for _, right in pairs),  # 12,5%
        any(re.search(r"\d\s\d", left) for left, _ in pairs),  # 1 234,5
        long_decimals and all(len(left.lstrip("-−")) == 1 for left, _ in pairs),  # 1,72 and 1,65
    ]
