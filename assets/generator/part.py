"""One painted, weighted surface of the mascot."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from canvas import Canvas
from palette import Swatch
from shapes import Array, mirror

Painter = Callable[[Canvas], None]
Weights = dict[str, Array]


@dataclass(eq=False)
class Part:
    material: str
    grid: Array
    paint: Painter | Swatch
    bones: str | Weights  # One bone, or a weight for each point from each of several.
    texels: tuple[int, int] = (4, 4)  # The width and height of its cell in the maps.
    lean: Array | None = None  # Added to the normals, to calm the shadow's shape.
    blink: Array | None = None  # The grid with the eyes shut.

    def weights(self) -> Weights:
        if isinstance(self.bones, str):
            return {self.bones: np.ones(self.grid.shape[:2])}
        return self.bones


def chain(along: Array, **stops: float) -> Weights:
    """Shares points among bones: each has all the weight where `along` is at its rising stop."""
    at = np.interp(along, list(stops.values()), range(len(stops)))
    near = (np.clip(1 - np.abs(at - i), 0, 1) for i in range(len(stops)))
    return {bone: t * t * (3 - 2 * t) for bone, t in zip(stops, near)}


def both_sides(parts: list[Part]) -> list[Part]:
    """Returns parts of the left side, and their mirror images on the right side's bones."""

    def right(part: Part) -> Part:
        bones = {name.replace("left", "right"): w[:, ::-1] for name, w in part.weights().items()}
        return replace(part, grid=mirror(part.grid), bones=bones)

    return parts + [right(part) for part in parts]
