"""The command line's options. Each flag is the Python option of the same name."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from ..checks import INITS
from ..options import CHOICES

STDOUT_FORMATS = ("text", "markdown", "md", "json", "csv")

EXAMPLES = {
    "": """examples:
  stepkmeans                          the ten-point example
  stepkmeans run data.csv -k 3        your data, step by step
  stepkmeans run data.csv -k 3 -o lesson.pptx --lang ru
  stepkmeans COMMAND --help           a command's options""",
    "run": """examples:
  stepkmeans run han-kamber --fractions --pause
  stepkmeans run --points "A(1,1) B(2,1) C(4,3) D(5,4)" --init-points A,C
  stepkmeans run ten-points --rounding truncate --carry --predict 40,40
  stepkmeans run data.csv -k 3 --scale zscore --init k-means++ --n-init 10 -o lesson.html""",
    "choose-k": """examples:
  stepkmeans choose-k iris
  stepkmeans choose-k data.csv -k 2-10 --scale zscore -o choosing.pdf""",
    "exercises": """examples:
  stepkmeans exercises --count 30 --points 8 -k 2 --iterations 3 --seed 1 -o homework
  stepkmeans exercises --roster class.csv -k 3 --feature tie --lang ko -o homework""",
    "check": """examples:
  stepkmeans check homework/exercises.json submissions -o feedback
  stepkmeans check ten-points answer.csv

A typed answer is tables like these, in CSV or Markdown. Any part may be left out:
  Iteration 1
  point,c1,c2,cluster
  3,13.45,5.83,C2
  centroid,x,y
  c2,47.78,50.33""",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def parse(argv: Sequence[str]) -> tuple[str, dict[str, Any]]:
    """The command, and the options that were given."""
    words = list(argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = [
            "run",
            *["ten-points"] * (not any(w.startswith("--points") for w in words)),
            *words,
        ]
    for index in range(len(words) - 1, 0, -1):  # argparse would take "-1,2" for a flag
        if re.match(r"-[\d.]", words[index]) and re.fullmatch(r"--[\w-]+", words[index - 1]):
            words[index - 1 : index + 1] = [f"{words[index - 1]}={words[index]}"]

    style: dict[str, Any] = {
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "argument_default": argparse.SUPPRESS,
        "allow_abbrev": False,
    }
    parser = _Parser(
        "stepkmeans", description="k-means that shows its work.", epilog=EXAMPLES[""], **style
    )
    parser.add_argument(
        "--version", action="version", version=_version() if "--version" in words else ""
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (purpose, fill) in COMMANDS.items():
        command = commands.add_parser(
            name, help=purpose, description=purpose, epilog=EXAMPLES.get(name), **style
        )
        if name == words[0]:
            fill(command)
    options = vars(parser.parse_args(words))
    return options.pop("command"), options


def _version() -> str:
    from importlib.metadata import version

    return f"stepkmeans {version('stepkmeans')}"


def _flags(parser: argparse.ArgumentParser, title: str) -> Callable[..., None]:
    """A function that adds flags under a title: one with no `value` is a switch."""
    group = parser.add_argument_group(title)

    def add(names: str, value: str | None, text: str, kind: Callable[[str], Any] = str) -> None:
        how: dict[str, Any] = (
            {"metavar": value, "type": kind} if value else {"action": "store_true"}
        )
        group.add_argument(*names.split(), help=text, **how)

    return add


def _choices(name: str) -> str:
    return ", ".join(filter(None, CHOICES[name]))


def _data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        nargs="?",
        metavar="DATA",
        default=None,
        help="a file, - for standard input, or a bundled example",
    )
    add = _flags(parser, "reading the data")
    add("--points", "TEXT", 'the points themselves, instead of DATA: "(5,3) (10,15)"')
    add("--columns", "LIST", "the coordinates, by heading or position: age,income or 1-7")
    add("--names", "COLUMN", "the column that names the points")
    add("--weights", "LIST", "a weight for each point, or the column that holds them")
    add("--drop-missing", None, "leave out rows with a missing value")
    add("--sheet", "NAME", "a workbook's sheet, by name or position")
    add("--encoding", "NAME", "such as utf-8, cp1251 or cp949")
    add("--separator", "CHAR", "between cells: a character, tab or space")
    add("--decimal", "MARK", "the decimal mark: . or ,")
    add("--header-row", "LINE", "the line of the headings; 0 for none", int)
    add("--skip-rows", "LINES", "lines to leave out, such as 2,14")
    add("--keep-totals", None, "take rows that look like totals as points")


def _algorithm(parser: argparse.ArgumentParser, several: bool = False) -> None:
    add = _flags(parser, "the start")
    if several:
        add("-k --ks", "RANGE", "the numbers of clusters to try, such as 2-10 (default: 1-8)")
        add("--init", "METHOD", f"{', '.join(INITS)} (default: greedy-k-means++)")
    else:
        add("-k", "K", "the number of clusters", int)
        add("--init", "START", f'coordinates such as "5,3;10,15", or one of {", ".join(INITS)}')
        add("--init-points", "NAMES", "start on these points: A1,A4,A7")
        add("--partition", "LIST", "start from each point's cluster: 1,1,2,2")
    add("--first", "NAME", "the first centre of k-means++ or farthest")
    add("--seed", "N", "for a random start (default: drawn and shown)", int)
    add("--n-init", "N", "try N random starts and keep the best", int)
    add = _flags(parser, "the rules (the first value is the default)")
    add("--metric", "NAME", _choices("metric"))
    add("--update", "NAME", _choices("update"))
    add("--online", None, "begin with a pass that updates after each point")
    add("--tie", "RULE", f"which of equally near clusters wins: {_choices('tie')}")
    add("--empty", "RULE", f"what an empty cluster does: {_choices('empty')}")
    add("--scale", "NAME", f"none, {_choices('scale')}")
    add("--max-iter", "N", "stop after N iterations (default: 300)", int)
    add("--tol", "X", "stop at a small shift, as scikit-learn does (default: 0)", float)
    add("--digits", "N", "decimals (default: 2, or more where needed)", int)
    add("--rounding", "RULE", _choices("rounding"))
    add("--carry", None, "compute on from each rounded centroid, as on paper")
    parser.add_argument_group("arithmetic").add_argument(
        "--exact",
        action=argparse.BooleanOptionalAction,
        help="fractions or float64 (default: by the data's size)",
    )


def _lesson(parser: argparse.ArgumentParser, whole_run: bool) -> None:
    add = _flags(parser, "the lesson")
    add("--lang", "CODE", "en, ru or ko")
    add("--title", "TEXT", "the document's title")
    if whole_run:
        add("--iterations", "LIST", "which to show: 1-2,last or all")
        add("--predict", "POINTS", 'work out the cluster of new points: "40,40"')
        add("--summary", None, "one line an iteration")
        add("--layout", "ROWS", "points, or centroids with a 0/1 membership matrix")
        add("--axes", "X,Y", "the two columns to plot (default: a PCA projection)")
    add("--fractions", None, "fractions instead of decimals")
    add("--worked", None, "work out every distance")
    add("--tables-only", None, "nothing but the tables")
    add("--all-rows", None, "every row and column of large tables")
    add("--reveal", None, "show each table blank before its answer")
    add("--pause", None, "wait for Enter between half-steps")


def _files(parser: argparse.ArgumentParser, target: str, formats: str) -> Callable[..., None]:
    add = _flags(parser, "output")
    add("-o --output", "PATH", target)
    add("--format", "NAME", formats)
    add("--slides", None, "a deck instead of a handout (.pdf, .tex)")
    add("--template", "FILE", "a .pptx whose theme and slide size to take")
    add("--paper", "SIZE", "a4 or letter")
    add("--font", "NAME", "a font, or its file, for letters that DejaVu Sans lacks")
    return add


def _single_file(parser: argparse.ArgumentParser) -> None:
    suffixes = "a file: .pptx .pdf .html .xlsx .tex .md .txt .png .svg .gif .mp4 .json .csv"
    add = _files(parser, suffixes, "for standard output: text, markdown, json or csv")
    add("--bare", None, "only the tables, to \\input (.tex)")
    add("--frames", None, "a numbered file for each frame (.png, .svg)")


def _run(parser: argparse.ArgumentParser) -> None:
    parser.usage = "stepkmeans run DATA -k K [options] [-o FILE]"
    _data(parser)
    _algorithm(parser)
    _lesson(parser, whole_run=True)
    _single_file(parser)


def _choose_k(parser: argparse.ArgumentParser) -> None:
    parser.usage = "stepkmeans choose-k DATA [options] [-o FILE]"
    _data(parser)
    _algorithm(parser, several=True)
    _lesson(parser, whole_run=False)
    _single_file(parser)


def _exercises(parser: argparse.ArgumentParser) -> None:
    parser.usage = "stepkmeans exercises (--count N | --roster FILE) [options] -o FOLDER"
    add = _flags(parser, "the sheets")
    add("--count", "N", "how many", int)
    add("--roster", "FILE", "the students' names, one a row")
    add("--points", "P", "points on each (default: 8)", int)
    add("-k", "K", "clusters (default: 2)", int)
    add("--iterations", "I", "with the confirming pass (default: 3)", int)
    add("--seed", "S", "the same seed gives the same sheets (default: drawn and shown)", int)
    add("--dimensions", "D", "1 to 4 (default: 2)", int)
    add("--metric", "NAME", _choices("metric"))
    add("--feature", "NAME", "plant one tie, empty or local-optimum")
    add("--digits", "N", "require N decimals of every answer", int)
    add("--lang", "CODE", "en, ru or ko")
    add = _files(
        parser,
        "the folder to write",
        "pdf (html without the pdf extra), md, tex, pptx, xlsx or txt",
    )
    add("--overwrite", None, "write into a folder that has files in it")


def _check(parser: argparse.ArgumentParser) -> None:
    parser.usage = "stepkmeans check DATA ANSWER [-k K] [options] [-o PATH]"
    _data(parser)
    parser.add_argument(
        "answer",
        metavar="ANSWER",
        help="a workbook, CSV, Markdown or JSON file, or a folder of them. "
        "For homework, DATA is its exercises.json",
    )
    _algorithm(parser)
    _lesson(parser, whole_run=False)
    add = _files(
        parser,
        "a file; for a folder of answers, a folder",
        "text, markdown, json or csv; with a folder to write, that of the feedback",
    )
    add("--student", "NAME", "whose sheet it is, if the answer does not say")
    add("--overwrite", None, "write into a folder that has files in it")


COMMANDS: dict[str, tuple[str, Callable[[argparse.ArgumentParser], None]]] = {
    "run": ("Work k-means step by step.", _run),
    "examples": ("List the bundled examples.", lambda parser: None),
    "choose-k": ("Compare values of k by the elbow and the silhouette.", _choose_k),
    "exercises": ("Make a fair homework sheet for each student.", _exercises),
    "check": ("Mark answers, and explain their mistakes.", _check),
}
