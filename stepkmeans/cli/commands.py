"""The commands. Each turns the text of its flags into Python's values, and calls the library."""

from __future__ import annotations

import re
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .. import api
from ..checks import one_of
from ..inputs.examples import catalogue, example
from ..inputs.load import announced, load
from ..inputs.table import Reading, blaming, some
from ..lesson import Lesson
from ..options import with_example
from ..points import Points, printable
from ..saving import FILE_OPTIONS, check_folder, suffix_of
from . import terminal
from .arguments import STDOUT_FORMATS

Options = dict[str, Any]
_OUTPUT = ("output", "format", "pause", "slides", "overwrite", *FILE_OPTIONS)


def run(options: Options) -> int:
    """Work k-means step by step."""
    output = _output(options)
    points = _points(options)
    k, options = with_example(points, options.pop("k", None), _values(options))
    result = api.run(points, k, **_unscaled(options))
    if result.seed is not None and "seed" not in options:
        _notice(f"random start; --seed {result.seed} repeats it")
    _deliver(result, output)
    return 0


def examples(options: Options) -> int:
    """List the bundled examples."""
    for name, entry in catalogue().items():
        (n, d), flags = example(name).shape, []
        for option, value in entry["options"].items():
            if option == "partition":
                value = ",".join(str(label + 1) for label in value)
            elif isinstance(value, list) and isinstance(value[0], str):
                option, value = "init-points", ",".join(value)
            elif isinstance(value, list):
                value = '"' + ";".join(",".join(map(str, point)) for point in value) + '"'
            flags.append(f"{'-' if option == 'k' else '--'}{option} {value}")
        print(f"{name:<22}{entry['title']}")
        for line in (f"{n} points in {d}-D: {' '.join(flags)}", f"Source: {entry['credit']}"):
            print(textwrap.indent(textwrap.fill(line, 58, break_on_hyphens=False), " " * 22))
    return 0


def choose_k(options: Options) -> int:
    """Compare values of k."""
    from ..choosing import choose_k, conventions

    output = _output(options)
    points = _points(options)
    ks = _whole_numbers(options.pop("ks"), "-k") if "ks" in options else None
    _deliver(choose_k(points, ks, **_unscaled(conventions(points) | _values(options))), output)
    return 0


def exercises(options: Options) -> int:
    """Make homework."""
    from ..exercise import exercises

    output = _take(options, _OUTPUT)
    if "output" not in output:
        raise ValueError("name the folder to write: -o FOLDER")
    check_folder(Path(output["output"]), output.get("overwrite", False))
    made = exercises(**options)
    folder = made.save(output.pop("output"), **output)
    _notice(f"wrote {len(made)} sheets to {folder}; --seed {made.seed} makes them again")
    return 0


def check(options: Options) -> int:
    """Mark an answer, or a folder of them."""
    from ..checking import check
    from ..gradebook import Gradebook

    answer, data = options.pop("answer"), options["data"]
    output = _take(options, _OUTPUT) if Path(answer).is_dir() else _output(options)
    if data and (data.lower().endswith(".json") or Path(data).is_dir()):
        del options["data"]
    else:
        data = _points(options)
        k, options = with_example(data, options.pop("k", None), _values(options))
        options["k"] = k
    marked = check(data, answer, **_unscaled(options))
    if not isinstance(marked, Gradebook):
        _deliver(marked, output)
        return 0 if marked.correct else 1

    output.pop("pause", None)
    if "output" in output:
        folder = marked.save(output.pop("output"), **output)
        _notice(f"wrote gradebook.csv and each student's feedback to {folder}")
    else:
        terminal.write_data(marked._json() if output.get("format") == "json" else str(marked))
    for entry in marked.entries:
        if entry.problem and entry.file:
            _notice(f"not marked: {entry.file}: {entry.problem}")
    if absent := [entry.name for entry in marked.entries if not entry.file]:
        _notice(f"no answer from {some(absent)}")
    return 0 if marked.correct else 1


def _take(options: Options, names: Iterable[str]) -> Options:
    return {name: options.pop(name) for name in names if name in options}


def _notice(text: str) -> None:
    print(printable(text), file=sys.stderr)


def _output(options: Options) -> Options:
    """The options for output, checked before any long work begins."""
    output = _take(options, _OUTPUT)
    output.pop("overwrite", None)
    if "output" in output:
        suffix_of(output["output"], output)
    elif for_files := [name for name in ("slides", *FILE_OPTIONS) if name in output]:
        raise ValueError(f"--{for_files[0]} shapes a file; name one with -o")
    one_of("--format", output.get("format", "text"), STDOUT_FORMATS)
    return output | {"stdin_is_data": options["data"] == "-"}


def _points(options: Options) -> Points:
    """The data, from DATA or --points."""
    data, typed = options.pop("data"), options.pop("points", None)
    if (data is None) == (typed is None):
        raise ValueError("give DATA (a file, - or a bundled example) or --points, one of the two")
    listed = re.fullmatch(r"[-\d\s.,;/e]+[,; ][-\d\s.,;/e]+", options.get("weights", ""))
    reading = _take(
        options, [name for name in Reading._fields if not (listed and name == "weights")]
    )
    if "skip_rows" in reading:
        reading["skip_rows"] = _whole_numbers(reading["skip_rows"], "--skip-rows")
    if data is not None:
        return load(data, **reading)
    from ..inputs.files import read_typed

    with blaming("--points"):
        return announced(read_typed(typed, Reading(**reading)))


def _values(options: Options) -> Options:
    """Flags that hold points or lists, as Python's values."""
    if "init_points" in options:
        if "init" in options:
            raise ValueError("give --init or --init-points, not both")
        options["init"] = [name.strip() for name in options.pop("init_points").split(",")]
    if "partition" in options:
        labels = _whole_numbers(re.sub("[Cc]", "", options["partition"]), "--partition")
        options["partition"] = [label - 1 for label in labels]
    for name in ("init", "predict", "weights"):
        if isinstance(text := options.get(name), str) and (
            name != "init" or re.search(r"\d", text)
        ):
            from ..inputs.files import typed_rows

            with blaming(f"--{name}"):
                rows = typed_rows(text)
            options[name] = rows[0] if len(rows) == 1 else rows
    return options


def _unscaled(options: Options) -> Options:
    """`--scale none` switches off an example's own scaling."""
    return options | {"scale": None} if options.get("scale") == "none" else options


def _whole_numbers(text: str, flag: str) -> list[int]:
    numbers: list[int] = []
    for part in re.split(r"[,;\s]+", text.strip()):
        if not (span := re.fullmatch(r"(\d{1,7})(?:(?:-|\.\.)(\d{1,7}))?", part)):
            raise ValueError(f"{flag} takes whole numbers such as 1,2,5-8, not {part!r}")
        numbers += range(int(span[1]), int(span[2] or span[1]) + 1)
    return numbers


def _deliver(lesson: Lesson, output: Options) -> None:
    """Save the lesson, print it, or with both -o and --format do both."""
    path, chosen = output.pop("output", None), output.pop("format", None)
    pause, stdin_is_data = output.pop("pause", False), output.pop("stdin_is_data")
    if path:
        lesson.save(path, **output)
        _notice(f"wrote {path}" + " as numbered frames" * bool(output.get("frames")))
    if chosen in ("json", "csv"):
        terminal.write_data(lesson._data(f".{chosen}"))
    elif chosen in ("markdown", "md"):
        from ..writers import Output, markdown

        (page,) = markdown.write(lesson._document(lesson._view), Output()).values()
        terminal.write_data(page.decode())
    elif chosen or not path:
        terminal.show(lesson._document(lesson._view), pause, stdin_is_data)
