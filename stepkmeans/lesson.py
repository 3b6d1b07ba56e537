"""What every result can do: print, show itself in a notebook, and be saved."""

from __future__ import annotations

import copy
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from .checks import as_points
from .document.model import Document
from .lessons.view import View
from .points import Points
from .saving import DATA_FORMATS, FILE_OPTIONS, checked_view, rendered, suffix_of, write_files
from .writers import Files

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .document.scene import Scene
    from .writers.player import Player


class Lesson:
    """The base of steps, runs, choices of k, exercises and marked answers."""

    _view = View()
    _points: Points

    def _document(self, view: View) -> Document:
        raise NotImplementedError

    def _data(self, suffix: str) -> str:
        """The result as JSON or CSV."""
        raise NotImplementedError

    def view(self, **options: Any) -> Self:
        """The same result, shown another way: `run.view(lang="ru", fractions=True)`.

        It takes the lesson options of `save`.
        """
        if options.get("predict") is not None:
            options["predict"] = as_points(options["predict"], self._points, "predict")
        other = copy.copy(self)
        other._view = checked_view(self._view, options)
        return other

    def save(self, path: str | os.PathLike[str], **options: Any) -> Path:
        """Write a file, in the format of its suffix. If that fails, any old file stays as it was.

        The suffixes are .txt .md .html .pdf .tex .pptx .xlsx .png .svg .gif .mp4 .json and .csv.

        Lesson options:
            lang: "en", "ru" or "ko".
            title: the document's title.
            iterations: which to show, such as "1-2,last" or "all".
            predict: new points whose cluster is worked out at the end.
            digits: how many decimals to show.
            fractions: fractions instead of decimals.
            worked: every distance worked out.
            tables_only, summary: nothing but tables; one line an iteration.
            all_rows: every row and column of large tables.
            layout: "centroids" puts centroids in rows, over a 0/1 membership matrix.
            axes: the two columns to plot.
            reveal: each answer comes after a copy with its cells blanked.
            slides: a deck instead of a handout, for .pdf and .tex.

        File options:
            template: a .pptx whose theme and slide size to take.
            paper: "a4" or "letter".
            font: a font, by name or file, for letters that DejaVu Sans lacks.
            bare: only the tables, for .tex.
            frames: a numbered .png or .svg for each frame, instead of one sheet.
        """
        path = Path(path)
        write_files(
            path.parent, self._files(path.name, options), *self._inputs(), options.get("template")
        )
        return path

    def player(self, height: int = 680, **options: Any) -> Player:
        """The HTML player, for a notebook. It takes the lesson options of `save`."""
        from .writers.player import Player

        view = self.view(**options)._view._replace(pictures=True, clickable=True)
        return Player(self._document(view), height)

    def _inputs(self) -> list[Path | None]:
        """The files that saving must not overwrite."""
        return [self._points.source]

    def _files(self, name: str, options: dict[str, Any]) -> Files:
        suffix = suffix_of(name, options)
        shown = self.view(
            **{key: value for key, value in options.items() if key not in FILE_OPTIONS}
        )
        if suffix in DATA_FORMATS:
            from .export import csv_bytes

            text = shown._data(suffix)
            return {name: csv_bytes(text) if suffix == ".csv" else text.encode()}
        wanted = {key: value for key, value in options.items() if key in FILE_OPTIONS}
        return rendered(shown._document, shown._view, name, wanted)

    def _scenes(self, options: dict[str, Any], moves_only: bool = False) -> list[Scene]:
        from .writers import images

        view = self.view(**options)._view._replace(pictures=True, reveal=False, tables_only=False)
        return (images.frames if moves_only else images.pictures)(self._document(view))

    def __str__(self) -> str:
        from .writers.text import text

        return text(self._document(self._view))

    def _repr_html_(self) -> str:
        from .writers.notebook import notebook_html

        return notebook_html(
            self._document(self._view._replace(pictures=not self._view.tables_only))
        )


def plotted(scenes: list[Scene], ax: Axes | None, font: str | None) -> Figure:
    """Scenes on a new Figure, or one scene on the caller's axes."""
    from .writers import drawing

    if ax is None:
        return drawing.figure(scenes, font)
    if len(scenes) > 1:
        raise ValueError("several pictures cannot go on one ax; pick one")
    drawing.draw(scenes[0], ax, drawing.text_style(scenes[0].texts(), font))
    figure: Any = ax.figure
    return figure  # type: ignore[no-any-return]
