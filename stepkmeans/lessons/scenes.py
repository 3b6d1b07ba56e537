"""The pictures of a run."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..arithmetic import Array
from ..document import measure, palette
from ..document.palette import GREY, INK, WHITE
from ..document.scene import FONT, WIDTH, Label, Lines, Markers, Patches, Scene, Shape
from ..engine.step import Run, Step
from .canvas import Canvas
from .charts import curve
from .labelling import Board, half_size
from .names import centroid_name
from .regions import regions
from .view import ALL_ROWS_UP_TO

if TYPE_CHECKING:
    from .context import Context

CROWD = 100  # points; above this they are drawn small, and under the centroids
REGIONS_UP_TO = 40  # clusters


class Scenes:
    """Makes each picture of a lesson on one canvas, so that all have the same limits."""

    def __init__(self, context: Context, room_for: Sequence[Array] = ()) -> None:
        self.context, self.say = context, context.say
        # Later centroids lie among the points, so only the start can need more room.
        self.canvas = Canvas(context, [*context.path[:1], *room_for])
        self.crowded = context.n > CROWD
        self.size = 10.0 if context.n <= ALL_ROWS_UP_TO else 7.5 if context.n <= 400 else 4.0
        self.centroid_size = 17.0 if self.crowded else 21.0

    def data(self, title: str) -> Scene:
        """The bare points."""
        return self._scene(title, self.say("The points, before any clustering."))

    def start(self, centroids: Array, labels: Array | None, title: str) -> Scene:
        """The starting centroids."""
        return self._scene(
            title, self.say("The points and the starting centroids."), centroids, labels
        )

    def pick(self, centres: Sequence[int], masses: Array, shown: Array, title: str) -> Scene:
        """Points sized by their chance, with the latest of `centres` ringed."""
        rows = self._rows(shown)
        chances = masses[rows].astype(float) / (float(masses.max()) or 1)
        sizes = self.size * (0.35 + 1.6 * np.sqrt(chances))
        alt = self.say("Points sized by D²; the one picked is ringed.")
        ring = self._rings(np.array(centres[-1:]), sizes.max() + 10)._replace(
            edge=palette.colour(len(centres) - 1), edge_width=3
        )
        centroids = self.canvas.points[list(centres[:-1])]
        return self._scene(title, alt, centroids, rows=rows, over=[ring], sizes=sizes)

    def assignment(self, step: Step, shown: Array, title: str) -> Scene:
        """A line from each point to its centroid; a ring on each that changed cluster."""
        rows, centres = self._rows(shown), self.canvas.project(step.centroids)
        labels, xy = step.labels[rows], self.canvas.places(rows)
        under = [] if step.online else self._regions(step.centroids)
        for cluster in np.unique(labels):
            ends = xy[labels == cluster]
            links = np.stack([ends, np.broadcast_to(centres[cluster], ends.shape)], axis=1)
            strength, width = {10: (0.75, 1.3), 7.5: (0.5, 0.8), 4: (0.35, 0.4)}[self.size]
            under.append(Lines(links, palette.tint(cluster, strength), width))
        under.append(self._rings(np.intersect1d(step.moved, rows), self.size * 1.8))
        alt = self.say(
            "Each point is joined to its nearest centroid; those that changed cluster are ringed."
        )
        return self._scene(title, alt, step.centroids, step.labels, rows, under)

    def update(self, step: Step, title: str) -> Scene:
        """An arrow from each old centroid to the new one, at the end of its trail."""
        path = np.array([self.canvas.project(c) for c in step.run.path[: step.number + 1]])
        shapes: list[Shape] = []
        for cluster, trail in enumerate(path.transpose(1, 0, 2)):
            colour = INK if self.crowded else palette.colour(cluster)
            if len(trail) > 2 and not self.canvas.line:
                shapes.append(Lines([trail[:-1]], colour, 1.3, dashed=True))
            if (trail[-2] != trail[-1]).any():
                shapes.append(
                    Markers(
                        trail[-2:-1],
                        palette.shape(cluster),
                        self.centroid_size * 0.8,
                        None,
                        colour,
                        1.4,
                    )
                )
                shapes += self._arrow(trail[-2], trail[-1])
        alt = self.say("An arrow leads from each old centroid to its new place.")
        under, over = ([], shapes) if self.crowded else (shapes, [])
        return self._scene(
            title, alt, step.new_centroids, step.labels, None, under, over, glide=path[-2]
        )

    def result(self, centroids: Array, labels: Array, title: str) -> Scene:
        """The final clusters in their regions."""
        alt = self.say("The final clusters and their centroids.")
        return self._scene(title, alt, centroids, labels, under=self._regions(centroids))

    def prediction(
        self, run: Run, points: Array, names: Sequence[str], labels: Array, title: str
    ) -> Scene:
        """New points, with a line to each centroid and a bold one to the nearest."""
        wider = Scenes(self.context, [points])
        xy, centres = wider.canvas.project(points), wider.canvas.project(run.path[-1])
        if wider.canvas.line:
            xy[:, 1] = 0.6
        under = wider._regions(run.path[-1])
        under.append(
            Lines([np.array([xy[0], centre]) for centre in centres], GREY, 1.2, dashed=True)
        )
        under += [Lines([np.array([p, centres[c]])], INK, 2.2) for p, c in zip(xy, labels)]
        over = [Markers(p[None], palette.shape(c), 14, WHITE, INK, 2.4) for p, c in zip(xy, labels)]
        alt = self.say("The new point is joined to its nearest centroid.")
        return wider._scene(
            title, alt, run.path[-1], run.last.labels, None, under, over, tags=list(zip(xy, names))
        )

    def inertia(self, run: Run) -> Scene:
        """The inertia at the start and after each iteration."""
        values = [Step(run, 1).inertia, *(step.new_inertia for step in run)]
        say = self.say
        return curve(
            say,
            range(len(values)),
            values,
            say("Iteration"),
            say("Inertia"),
            say("Inertia after each iteration"),
        )

    def _rows(self, shown: Array) -> Array:
        """The drawn points, with those of a short table."""
        return np.union1d(self.canvas.rows, shown[:ALL_ROWS_UP_TO])

    def _rings(self, rows: Array, size: float) -> Markers:
        return Markers(self.canvas.places(rows), 0, size, None, INK, 0.16 * self.size)

    def _regions(self, centroids: Array) -> list[Shape]:
        if not self.canvas.faithful or len(centroids) > REGIONS_UP_TO:
            return []
        rules, frame = self.context.rules, self.canvas.frame
        centres, metric = (
            self.canvas.project(centroids),
            "euclidean" if self.canvas.line else rules.metric,
        )
        polygons, borders = regions(frame, centres, metric, rules.tie)
        fills = [
            Patches(parts, palette.tint(cluster, 0.13)) for cluster, parts in enumerate(polygons)
        ]
        return [*fills, Lines(borders, "#b0b0b0", 0.9)]

    def _arrow(self, start: Array, end: Array) -> list[Shape]:
        """From one centroid marker to the edge of another, where there is room between them."""
        zoom = np.array(self.canvas.frame.zoom)
        length = np.hypot(*(end - start) * zoom)
        clear = self.centroid_size * 0.62
        if length < clear + 8:
            return []
        along = (end - start) / length  # one point long
        across = (along * zoom)[::-1] * (1, -1) / zoom
        tip, head = end - clear * along, min(12, length - clear)
        base = tip - head * along
        return [
            Lines([np.array([start, base + along])], INK, 2),
            Patches([np.array([tip, base + 0.4 * head * across, base - 0.4 * head * across])], INK),
        ]

    def _scene(
        self,
        title: str,
        alt: str,
        centroids: Array | None = None,
        labels: Array | None = None,
        rows: Array | None = None,
        under: Sequence[Shape] = (),
        over: Sequence[Shape] = (),
        *,
        sizes: Array | None = None,
        glide: Array | None = None,
        tags: Sequence[tuple[Array, str]] = (),
    ) -> Scene:
        canvas = self.canvas
        spots = canvas.rows if not self.crowded else self.context.rows() if rows is None else rows
        rows = canvas.rows if rows is None else rows
        xy = canvas.places(rows)
        centres = np.empty((0, 2)) if centroids is None else canvas.project(centroids)
        edge = max(0.0, (self.size - 6) / 5)
        if labels is None:
            points = [Markers(xy, 0, self.size if sizes is None else sizes, GREY, WHITE, edge)]
        else:
            points = [
                Markers(
                    xy[labels[rows] == c],
                    palette.shape(c),
                    self.size,
                    palette.colour(c),
                    WHITE,
                    edge,
                )
                for c in np.unique(labels[rows])
            ]
        markers = [
            Markers(
                centre[None],
                palette.shape(c),
                self.centroid_size,
                palette.tint(c, 1 if self.crowded else 0.55),
                INK,
                1.8,
                None if glide is None else glide[c, None],
            )
            for c, centre in enumerate(centres)
        ]
        if self.crowded:
            halos = [marker._replace(edge=WHITE, edge_width=5) for marker in markers]
            layers = [*points, *over, *halos, *markers]
        else:
            layers = [*markers, *points, *over]
        shapes = [*under, *layers, *self._labels(centres, glide, tags)]
        if canvas.line:
            shapes.insert(
                len(under),
                Lines([np.array([(canvas.frame.x.low, 0), (canvas.frame.x.high, 0)])], GREY),
            )
        return canvas.frame._replace(
            shapes=shapes,
            title=measure.shortened(title, FONT + 4, WIDTH - 10),
            alt=f"{title}. {alt}",
            spots=list(zip(spots.tolist(), canvas.places(spots)))
            if self.context.view.clickable
            else (),
        )

    @cached_property
    def _names(self) -> tuple[Board, list[Label]]:
        """The points' labels, and the room that they take. Those with no place have no offset.

        They are placed clear of the centroids of every frame, so that they stay put.
        """
        context, canvas = self.context, self.canvas
        places = canvas.places(canvas.rows)
        board = Board(canvas.frame, places)
        if not self.crowded:
            board.take(places, self.size * 0.6)
        if context.n > ALL_ROWS_UP_TO:
            return board, []
        rows = np.argsort(places[:, 0], kind="stable").tolist()
        texts = [context.name(row) for row in rows]
        if canvas.line and context.problem.source.names is None:  # a value says more than a number
            rows = [row for row in rows if not places[row, 1]]
            texts = [context.point(context.problem.points[row]) for row in rows]
        labels = self._placed(copy.copy(board), places[rows], texts)
        if context.problem.source.names and sum(not any(x.offset) for x in labels) > len(rows) / 5:
            # Names that have no room give way to the numbers that the tables show beside them.
            labels = self._placed(copy.copy(board), places[rows], [str(row + 1) for row in rows])
        for label in labels:
            if any(label.offset):
                board.take(label.xy, half_size(label.text), label.offset)
        return board, labels

    def _placed(self, board: Board, places: Array, texts: list[str]) -> list[Label]:
        for centroids in self.context.path:
            board.take(self.canvas.project(centroids), self.centroid_size * 0.55)
        return [self._name(board, xy, text) for xy, text in zip(places, texts)]

    def _name(self, board: Board, xy: Array, text: str) -> Label:
        text = measure.shortened(text, FONT, 130)
        if self.canvas.line:
            xy = xy * (1, 0)
            offset = board.place_below(xy, text, self.size)
        else:  # away from its final centroid, and so clear of the line that leads there
            away = xy - self.canvas.project(self.context.path[-1])
            lean = away[np.hypot(*away.T).argmin()]
            offset = board.place(xy, text, self.size * 0.95, 10, lean / (np.hypot(*lean) or 1))
        return Label(xy, text, offset or (0, 0))

    def _labels(
        self, centres: Array, glide: Array | None, tags: Sequence[tuple[Array, str]]
    ) -> list[Shape]:
        fixed, names = self._names
        board = copy.copy(fixed)
        board.take(centres, self.centroid_size * 0.55)
        labels: list[Shape] = []
        named = [(centre, centroid_name(c)) for c, centre in enumerate(centres[:REGIONS_UP_TO])]
        for index, (xy, text) in enumerate([*named, *tags]):
            if offset := board.place(xy, text, self.centroid_size * 0.6, reach=60):
                start = None if glide is None else glide[index]
                labels.append(Label(xy, text, offset, bold=True, start=start))
                if np.hypot(*offset) > 40:  # far enough to need a pointer
                    labels.insert(
                        0, Lines([np.array([xy, xy + np.divide(offset, board.zoom)])], INK, 0.7)
                    )
        later = (x if any(x.offset) else self._name(board, x.xy, x.text) for x in names)
        return [*(label for label in later if any(label.offset)), *labels]
