"""The tail, and the brush that echoes it."""

import numpy as np
from numpy.typing import ArrayLike

import palette as dye
from canvas import Canvas, resample, zigzag
from part import Painter, Part, chain
from rig import GRIP
from shapes import Array, ease, loft, strand, sweep, unit

# x, y, z and the radius, twice.
TAIL = [(0, 0.36, -0.06, 0.030, 0.030), (0.06, 0.285, -0.18, 0.060, 0.060),
        (0.18, 0.245, -0.26, 0.095, 0.095), (0.31, 0.275, -0.28, 0.112, 0.110),
        (0.41, 0.365, -0.27, 0.094, 0.090), (0.455, 0.47, -0.25, 0.050, 0.048),
        (0.515, 0.55, -0.24, 0, 0)]
TAIL_FRONT = (0.6, 0, 1)
TUFTS = 8


def on_tail(along: Array, turn: Array, lift: ArrayLike) -> tuple[Array, Array]:
    """Returns points over the tail, and the way out at each. `along` and `turn` go from 0 to 1."""
    rings = sweep(TAIL, 121, 4, TAIL_FRONT)
    front, side, back = (resample(rings, along.ravel())[:, [i]] for i in (2, 3, 0))
    centre, angle = (front + back) / 2, 2 * np.pi * turn[..., None]
    offset = (front - centre) * np.cos(angle) + (side - centre) * np.sin(angle)
    return centre + offset + unit(offset) * np.asarray(lift)[..., None], unit(offset)


def paint_fur(c: Canvas) -> None:
    reach = c.x + 0.6 * c.y
    c.fill(dye.HAIR)
    c.fill(dye.HAIR_DEEP, ease(0.42, 0.2, reach))
    c.fill(dye.HAIR_TIP, ease(0.42, 0.72, reach) * 0.8)


def paint_tuft(c: Canvas) -> None:
    paint_fur(c)
    c.fill(dye.HAIR_LINE, np.abs(c.u - 0.5) > 0.36 - 0.17 * ease(0.4, 1, c.v))


def paint_tail(c: Canvas) -> None:
    paint_fur(c)
    c.fill(dye.CREAM, c.v > 0.55)
    c.bias(0.09 * (zigzag(c.u * 13) - 0.5) * (c.v > 0.55))


def tail() -> list[Part]:
    """Tufts of orange fur lie over the pale tip."""

    def part(grid: Array, outward: Array, paint: Painter, texels: tuple[int, int]) -> Part:
        bones = chain(grid[..., 0], hips=-0.02, tail=0.12, tail_tip=0.42)
        return Part("tail", grid, paint, bones, texels, lean=outward * 4)

    core = on_tail(np.linspace(0, 1, 37), np.linspace(-0.5, 0.5, 25), 0)
    parts = [part(*core, paint_tail, (128, 128))]
    t = np.linspace(0, 1, 15)[:, None]
    across, out = strand(t, 0.35)
    for i in range(TUFTS):
        along = 0.38 + (0.34 + 0.025 * (-1) ** i) * t
        lift = -0.020 + 0.018 * ease(0, 0.8, t) + 0.020 * t**3 + 0.014 * out
        tuft = on_tail(along, (i + 0.25 * t**2) / TUFTS + 0.085 * across, lift)
        parts.append(part(*tuft, paint_tuft, (64, 64)))
    return parts


def paint_handle(c: Canvas) -> None:
    height = c.y - GRIP[1]
    c.fill(dye.LACQUER)
    c.fill(dye.GOLD, (height < -0.44) | (np.abs(height - 0.20) < 0.006))


def paint_ferrule(c: Canvas) -> None:
    c.fill(dye.STEEL)
    c.ink((np.abs(c.v - 0.36) < 0.02) | (np.abs(c.v - 0.48) < 0.02))


def paint_bristles(c: Canvas) -> None:
    drips = 0.06 * np.cos(c.u * 10 * np.pi) + 0.035 * np.sin(c.u * 6 * np.pi)
    c.fill(dye.CREAM)
    c.ink((zigzag(c.u * 12) < 0.12 * ease(0.36, 0.1, c.v)))
    c.fill(dye.PAINT, c.v > 0.37 + drips)
    c.bias(0.1 * (zigzag(c.u * 12) - 0.5) * (c.v < 0.37 + drips))


def brush() -> list[Part]:
    def turned(keys: list[tuple[float, float]], rings: int) -> Array:
        return loft([(y, radius, radius, 0) for y, radius in keys], rings, 16) + GRIP

    handle = turned([(-0.505, 0), (-0.495, 0.010), (-0.44, 0.012), (-0.2, 0.014), (0, 0.016),
                     (0.17, 0.022), (0.27, 0.021)], 19)
    ferrule = turned([(0.245, 0.018), (0.25, 0.027), (0.28, 0.029), (0.32, 0.036), (0.338, 0.039),
                      (0.342, 0.025)], 16)
    bristles = sweep([(0, 0.33, 0, 0.028, 0.028), (0, 0.385, 0, 0.058, 0.058),
                      (0.003, 0.45, 0, 0.066, 0.066), (0.004, 0.515, 0, 0.046, 0.046),
                      (-0.012, 0.57, 0, 0.021, 0.021), (-0.046, 0.61, 0, 0, 0)], 26, 24)
    return [Part("cloth", handle, paint_handle, "right_hand", (4, 560)),
            Part("cloth", ferrule, paint_ferrule, "right_hand", (4, 128)),
            Part("cloth", bristles + GRIP, paint_bristles, "right_hand", (320, 256))]


def parts() -> list[Part]:
    return tail() + brush()
