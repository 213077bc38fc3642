"""The tail, and the brush that echoes it."""

import numpy as np

import palette as dye
from canvas import Canvas, zigzag
from part import Painter, Part, chain
from rig import GRIP
from shapes import Array, ease, loft, sweep, unit

# x, y, z and the radius, twice.
TAIL = [(0, 0.37, -0.08, 0.025, 0.025), (0.06, 0.30, -0.19, 0.058, 0.058),
        (0.18, 0.255, -0.26, 0.098, 0.098), (0.31, 0.30, -0.28, 0.116, 0.112),
        (0.395, 0.41, -0.27, 0.092, 0.088), (0.425, 0.51, -0.25, 0.046, 0.044),
        (0.485, 0.585, -0.24, 0, 0)]
TAIL_FRONT = (0.6, 0, 1)


def paint_tail(c: Canvas) -> None:
    c.fill(dye.HAIR)
    c.fill(dye.HAIR_DEEP, ease(0.5, 0.05, c.v))
    c.fill(dye.HAIR_TIP, ease(0.5, 1, c.v) * 0.7)


def tail() -> list[Part]:
    """The orange fur ends in points that stand out over the pale tip."""

    def part(grid: Array, paint: Painter | dye.Swatch) -> Part:
        bones = chain(grid[..., 0], hips=-0.02, tail=0.12, tail_tip=0.42)
        return Part("hair", grid, paint, bones, (4, 48), lean=outward(grid) * 1.5)

    def outward(grid: Array) -> Array:
        offsets = grid[:, :, None] - spine
        nearest = np.linalg.norm(offsets, axis=-1).argmin(axis=-1)
        return unit(grid - spine[nearest])

    fine = sweep(TAIL, 241, 28, TAIL_FRONT)
    spine = fine[:, :-1].mean(axis=1)
    columns = np.arange(29)
    rows = np.minimum(np.r_[0:48:12, 48:132:7, 132:169:12][:, None], 132 + np.array([0, 12, 36, 12])[columns % 4])
    fur = fine[rows, columns]
    fur += outward(fur) * (0.006 * ease(60, 130, rows) + 0.018 * ease(120, 190, rows))[..., None]
    underside = (fine[rows[-1:] - 14, columns] * 3 + spine[rows[-1:] - 14]) / 4
    tip = fine[112::8, ::2]
    tip[:2] -= outward(tip[:2]) * [[[0.03]], [[0.008]]]
    return [part(np.concatenate([fur, underside]), paint_tail), part(tip, dye.CREAM)]


def paint_handle(c: Canvas) -> None:
    height = c.y - GRIP[1]
    c.fill(dye.LACQUER)
    c.fill(dye.GOLD, (height < -0.42) | (np.abs(height - 0.20) < 0.006))


def paint_ferrule(c: Canvas) -> None:
    c.fill(dye.STEEL)
    c.ink((np.abs(c.v - 0.36) < 0.02) | (np.abs(c.v - 0.48) < 0.02))


def paint_bristles(c: Canvas) -> None:
    drips = 0.06 * np.cos(c.u * 10 * np.pi) + 0.035 * np.sin(c.u * 6 * np.pi)
    c.fill(dye.CREAM)
    c.ink((zigzag(c.u * 12) < 0.12 * ease(0.36, 0.1, c.v)))
    c.fill(dye.PAINT, c.v > 0.37 + drips)


def brush() -> list[Part]:
    def turned(keys: list[tuple[float, float]], rings: int) -> Array:
        return loft([(y, radius, radius, 0) for y, radius in keys], rings, 14) + GRIP

    handle = turned([(-0.485, 0), (-0.475, 0.010), (-0.43, 0.012), (-0.2, 0.014), (0, 0.016),
                     (0.17, 0.022), (0.27, 0.021)], 13)
    ferrule = turned([(0.245, 0.018), (0.25, 0.027), (0.28, 0.029), (0.32, 0.036), (0.338, 0.039),
                      (0.342, 0.025)], 11)
    bristles = sweep([(0, 0.33, 0, 0.028, 0.028), (0, 0.385, 0, 0.058, 0.058),
                      (0.003, 0.45, 0, 0.066, 0.066), (0.004, 0.515, 0, 0.046, 0.046),
                      (-0.012, 0.57, 0, 0.021, 0.021), (-0.046, 0.61, 0, 0, 0)], 17, 16)
    return [Part("cloth", handle, paint_handle, "right_hand", (4, 288)),
            Part("cloth", ferrule, paint_ferrule, "right_hand", (4, 96)),
            Part("cloth", bristles + GRIP, paint_bristles, "right_hand", (176, 144))]


def parts() -> list[Part]:
    return tail() + brush()
