"""Lays the parts out in one texture, and paints it."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from canvas import Canvas
from palette import Swatch
from part import Part
from shapes import Array

SIZE = 2048
MARGIN = 10  # Texels round each cell that repeat its edge, so that mips bleed late.
OVERSAMPLE = 2


class Cell(NamedTuple):
    """A part's texels, less the margin; y counts from the bottom."""

    x: int
    y: int
    width: int
    height: int

    def uvs(self, grid: Array) -> Array:
        u = np.linspace(self.x, self.x + self.width, grid.shape[1])
        v = np.linspace(self.y, self.y + self.height, grid.shape[0])
        return np.stack(np.meshgrid(u, v), axis=-1) / SIZE


def lay_out(parts: list[Part]) -> dict[Part, Cell]:
    """Drops each cell as low as it goes. The first is centred, as a face map is mirrored in u."""
    skyline = np.zeros(SIZE, int)
    cells: dict[Part, Cell] = {}
    for part in parts[:1] + sorted(parts[1:], key=lambda part: -part.texels[1]):
        width, height = (side + 2 * MARGIN for side in part.texels)
        floors = np.lib.stride_tricks.sliding_window_view(skyline, width).max(axis=1)
        x = int(floors.argmin()) if cells else (SIZE - width) // 2
        y = int(floors[x])
        if y + height > SIZE:
            raise ValueError("the atlas is full: give some parts fewer texels")
        skyline[x : x + width] = y + height
        cells[part] = Cell(x + MARGIN, y + MARGIN, *part.texels)
    return cells


def canvas_for(part: Part) -> Canvas:
    def centres(texels: int) -> Array:
        at = (np.arange((texels + 2 * MARGIN) * OVERSAMPLE) + 0.5) / OVERSAMPLE
        return np.clip((at - MARGIN) / texels, 0, 1)

    return Canvas(part.grid, centres(part.texels[0]), centres(part.texels[1]))


def paste(sheet: Array, cell: Cell, texels: Array) -> None:
    height, width = cell.height + 2 * MARGIN, cell.width + 2 * MARGIN
    x, y = cell.x - MARGIN, cell.y - MARGIN
    blocks = texels.reshape(height, OVERSAMPLE, width, OVERSAMPLE, -1)
    sheet[y : y + height, x : x + width] = blocks.mean(axis=(1, 3))


def spread(sheet: Array) -> None:
    """Fills the gaps between cells, which are NaN, from the nearest cell below or beside."""
    for view in (sheet, sheet.swapaxes(0, 1), sheet.swapaxes(0, 1)[::-1]):
        for previous, row in zip(view, view[1:]):
            np.copyto(row, previous, where=np.isnan(row))


def image(sheet: Array) -> Image.Image:
    return Image.fromarray(np.rint(sheet[::-1].clip(0, 1) * 255).astype(np.uint8).squeeze())


def paint(cells: dict[Part, Cell]) -> dict[str, Image.Image]:
    """Returns the base, SSS and control maps."""
    sheet = np.full((SIZE, SIZE, 10), np.nan)
    for part, cell in cells.items():
        canvas = canvas_for(part)
        if isinstance(part.paint, Swatch):
            canvas.fill(part.paint)
        else:
            part.paint(canvas)
        paste(sheet, cell, canvas.texels)
    spread(sheet)
    return dict(zip(("base", "sss", "control"), map(image, np.split(sheet, [3, 6], axis=-1))))


def single_map(cell: Cell, values: Array) -> Image.Image:
    """Returns a small grey map that holds one cell, for values that change slowly."""
    sheet = np.full((SIZE, SIZE, 1), np.nan)
    paste(sheet, cell, values)
    spread(sheet)
    return image(sheet).reduce(4)
