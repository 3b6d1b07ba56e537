"""Places for labels, so that none covers another, a marker or the edge of the frame."""

from __future__ import annotations

import math

import numpy as np

from ..arithmetic import Array
from ..document import measure
from ..document.scene import FONT, Scene

_ANGLES = np.radians([45, 135, -45, -135, 90, -90, 0, 180, 20, 160, -20, -160, 70, 110, -70, -110])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SQUARED_OFF = _DIRECTIONS / np.abs(_DIRECTIONS).max(axis=1, keepdims=True)


class Board:
    """The boxes that are taken in a frame, in points from its lower left corner."""

    def __init__(self, frame: Scene) -> None:
        self.corner, self.zoom = np.array([frame.x.low, frame.y.low]), np.array(frame.zoom)
        self.size = np.array(frame.box[2:])
        self.boxes = np.empty((0, 4))  # centre, then half the width and height

    def take(
        self, xy: Array, half: Array | float, offset: Array | tuple[float, float] = (0, 0)
    ) -> None:
        """Reserve a box around each of these places."""
        centres = (xy.reshape(-1, 2) - self.corner) * self.zoom + offset
        boxes = np.hstack([centres, np.broadcast_to(half, centres.shape)])
        self.boxes = np.vstack([self.boxes, boxes])

    def place(
        self, xy: Array, text: str, radius: float, reach: float
    ) -> tuple[float, float] | None:
        """Reserve the nearest free offset from a marker, up to `reach` away; None if there is none."""
        half = half_size(text)
        gaps = radius + np.linspace(0, reach, 1 + math.ceil(reach / 5))
        offsets = (gaps[:, None, None] * _DIRECTIONS + _SQUARED_OFF * half).reshape(-1, 2)
        centres = (xy - self.corner) * self.zoom + offsets
        inside = ((centres > half + 1) & (centres < self.size - half - 1)).all(axis=1)
        apart = np.abs(centres[:, None] - self.boxes[:, :2]) - half - self.boxes[:, 2:]
        free = inside & (apart.max(axis=2) >= -1).all(axis=1)
        if not free.any():
            return None
        dx, dy = offsets[free.argmax()]
        self.take(xy, half, (dx, dy))
        return float(dx), float(dy)


def half_size(text: str) -> Array:
    """Half the width and height of a label."""
    return np.array([measure.width(text, FONT) * 0.54 + 1.5, FONT * 0.58])
