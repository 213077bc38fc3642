"""The tail, and the brush that echoes it."""

import numpy as np

import palette as ink
from canvas import Canvas, zigzag
from part import Part, chain
from rig import GRIP
from shapes import Array, ease, loft, spline, sweep, unit

# x, y, z and the radius, twice.
TAIL = [(0, 0.37, -0.08, 0.025, 0.025), (0.06, 0.30, -0.19, 0.058, 0.058),
        (0.18, 0.255, -0.26, 0.098, 0.098), (0.31, 0.30, -0.28, 0.116, 0.112),
        (0.395, 0.41, -0.27, 0.092, 0.088), (0.425, 0.51, -0.25, 0.046, 0.044),
        (0.485, 0.585, -0.24, 0, 0)]  # fmt: skip
TAIL_FRONT = (0.6, 0, 1)


def paint_tail(c: Canvas) -> None:
    c.fill(ink.HAIR)
    c.fill(ink.HAIR_DEEP, ease(0.35, 0.05, c.v))
    c.fill(ink.HAIR_TIP, ease(0.35, 0.65, c.v) * 0.7)
    c.fill(ink.CREAM, c.v > 0.56 + 0.085 * zigzag(c.u * 8) ** 0.8)
    c.bias(0.05 * (zigzag(c.u * 16) - 0.5))


def tail() -> list[Part]:
    def part(grid: Array, paint: ink.Swatch | None) -> Part:
        bones = chain(grid[..., 0], hips=-0.02, tail=0.12, tail_tip=0.42)
        return Part("hair", grid, paint or paint_tail, bones, (4, 4) if paint else (192, 160))

    body = sweep(TAIL, 29, 24, TAIL_FRONT)
    spine = spline(TAIL, 29)[:, :3]
    parts = [part(body, None)]
    for row, column, swatch in ((7, 18, ink.HAIR), (11, 18, ink.HAIR), (17, 18, ink.CREAM), (17, 6, ink.CREAM)):
        rows = [row, row + 2, row + 4]
        keys = body[rows, column] + unit(body[rows, column] - spine[rows]) * [[-0.03], [-0.008], [0.03]]
        tuft = np.hstack([keys, [(0.03, 0.04), (0.022, 0.034), (0, 0)]])
        parts.append(part(sweep(tuft, 8, 8, TAIL_FRONT), swatch))
    return parts


def paint_handle(c: Canvas) -> None:
    height = c.y - GRIP[1]
    c.fill(ink.LACQUER)
    c.fill(ink.GOLD, (height < -0.37) | (np.abs(height - 0.20) < 0.006))


def paint_ferrule(c: Canvas) -> None:
    c.fill(ink.STEEL)
    c.ink((np.abs(c.v - 0.36) < 0.02) | (np.abs(c.v - 0.48) < 0.02))


def paint_bristles(c: Canvas) -> None:
    drips = 0.06 * np.cos(c.u * 10 * np.pi) + 0.035 * np.sin(c.u * 6 * np.pi)
    c.fill(ink.CREAM)
    c.ink((zigzag(c.u * 12) < 0.12 * ease(0.36, 0.1, c.v)))
    c.fill(ink.PAINT, c.v > 0.37 + drips)


def brush() -> list[Part]:
    def turned(keys: list[tuple[float, float]], rings: int) -> Array:
        return loft([(y, radius, radius, 0) for y, radius in keys], rings, 14) + GRIP

    handle = turned([(-0.43, 0), (-0.42, 0.010), (-0.38, 0.012), (-0.2, 0.014), (0, 0.016),
                     (0.17, 0.022), (0.27, 0.021)], 13)  # fmt: skip
    ferrule = turned([(0.245, 0.018), (0.25, 0.027), (0.28, 0.029), (0.32, 0.036), (0.338, 0.039),
                      (0.342, 0.025)], 11)  # fmt: skip
    bristles = sweep([(0, 0.33, 0, 0.028, 0.028), (0, 0.385, 0, 0.058, 0.058),
                      (0.003, 0.45, 0, 0.066, 0.066), (0.004, 0.515, 0, 0.046, 0.046),
                      (-0.012, 0.57, 0, 0.021, 0.021), (-0.046, 0.61, 0, 0, 0)], 21, 20)  # fmt: skip
    return [Part("cloth", handle, paint_handle, "right_hand", (4, 192)),
            Part("cloth", ferrule, paint_ferrule, "right_hand", (4, 64)),
            Part("cloth", bristles + GRIP, paint_bristles, "right_hand", (160, 128))]  # fmt: skip


def parts() -> list[Part]:
    return tail() + brush()
