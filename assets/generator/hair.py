"""The hair and the ears.

Locks lie on a shell round the head. A place on it is an azimuth, in degrees from the front toward
+X, and a fall, in degrees from the crown.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import palette as dye
from canvas import Canvas, zigzag
from part import Part, both_sides
from shapes import Array, circle, ease, rotation, sweep, unit, xyz

CENTRE = np.array([0, 0.925, -0.012])
RADII = np.array([0.268, 0.256, 0.262])
# The gleams across each lock: u, half width, half height.
SHINE = [(0.31, 0.07, 0.012), (0.46, 0.10, 0.025), (0.62, 0.08, 0.016), (0.5, 0.30, 0.006)]


class Lock(NamedTuple):
    root: float  # The azimuths that it passes through.
    middle: float
    tip: float
    fall: float  # Where it ends.
    width: float  # Half of it, in degrees.
    lift: float  # Its height above the shell.
    flick: float  # How far its tip curls out.


FRINGE = [
    Lock(6, 4, -6, 105, 14, 0.014, -0.028),
    Lock(-6, -20, -27, 84, 14, 0.006, -0.016),
    Lock(-22, -43, -45, 100, 12, 0.010, -0.020),
    Lock(18, 27, 38, 85, 14, 0.008, -0.014),
    Lock(32, 48, 50, 103, 11, 0.004, -0.016),
    Lock(2, -10, -15, 92, 5, 0.001, -0.016),
    Lock(12, 15, 12, 90, 5, 0.001, -0.014),
]
# These are on the left, and are mirrored for the right.
SIDES = [
    Lock(52, 69, 53, 150, 13, 0.010, -0.008),
    Lock(72, 87, 80, 146, 14, 0.010, 0.072),
    Lock(80, 90, 96, 114, 14, 0.024, 0.052),
]
BACK = [
    Lock(102, 106, 101, 153, 15, 0.003, 0.060),
    Lock(124, 126, 119, 156, 15, 0.006, 0.066),
    Lock(147, 148, 142, 152, 15, 0.003, 0.060),
    Lock(169, 169, 166, 157, 15, 0.006, 0.056),
    Lock(113, 115, 112, 163, 17, -0.016, 0.006),
    Lock(136, 137, 134, 162, 17, -0.016, 0.006),
    Lock(112, 116, 122, 132, 15, 0.022, 0.034),
    Lock(140, 146, 140, 126, 18, 0.026, 0.024),
]
NAPE = Lock(180, 178, 184, 136, 20, 0.028, 0.020)


def shell(azimuth: ArrayLike, fall: ArrayLike, lift: ArrayLike) -> Array:
    """A ball down to its equator, below which it hangs, and draws in only a little."""
    around, down = np.radians(azimuth), np.radians(fall)
    below = np.maximum(down - np.pi / 2, 0)
    ring = np.where(below > 0, 1 - 0.17 * below**3, np.sin(down))
    height = np.where(below > 0, -0.88 * below, np.cos(down))
    point = xyz(ring * np.sin(around), height, ring * np.cos(around))
    outward = unit(xyz(point[..., 0], np.maximum(height, 0), point[..., 2]))
    return CENTRE + point * RADII + outward * np.asarray(lift)[..., None]


def lock_grid(lock: Lock, rings: int = 17) -> Array:
    t = np.linspace(0, 1, rings)[:, None] ** 0.8
    azimuth = np.polyval(np.polyfit([0, 0.65, 1], lock[:3], 2), t)
    taper = 1 - np.clip((t - 0.52) / 0.48, 0, 1) ** 2.1
    lift = -0.020 + (lock.lift + 0.020) * ease(-0.15, 0.55, t)
    lift += 1.4 * lock.flick * ease(0.55, 1.25, t)
    angle = np.radians([-180, -90, -50, -23, 0, 23, 50, 90, 180])  # The underside gets few points.
    thickness = 0.017 * taper * min(1, lock.width / 12)
    return shell(azimuth - lock.width * taper * np.sin(angle), 4 + (lock.fall - 4) * t,
                 lift + thickness * np.cos(angle))


def flipped(lock: Lock) -> Lock:
    return lock._replace(root=-lock.root, middle=-lock.middle, tip=-lock.tip)


def fringe_covers(x: Array, y: Array) -> Array:
    """Returns 1 where hair hides the face from the front, for painting its shadow."""
    covered = y > 1.03
    for lock in [*FRINGE, SIDES[0], flipped(SIDES[0])]:
        grid = lock_grid(lock, 40)[::-1]
        heights = grid[:, 2, 1]
        left, right = (np.interp(y, heights, edge(grid[..., 0], 1)) for edge in (np.min, np.max))
        covered |= (y > heights[0]) & (left < x) & (x < right)
    return covered.astype(float)


def paint_lock(shines: bool, c: Canvas) -> None:
    c.fill(dye.HAIR)
    c.fill(dye.HAIR_DEEP, ease(1.08, 1.2, c.y) * 0.5)
    c.fill(dye.HAIR_TIP, ease(0.98, 0.70, c.y) * 0.6 + ease(0.6, 1, c.v) * 0.35)
    across = np.abs(c.u - 0.5) / 0.375  # 0 on the ridge, 1 at the edges, more underneath.
    for middle, half_width, half_height in SHINE:
        gleam = np.abs(c.u - middle) / half_width + ((c.y - 1.058) / half_height) ** 2 < 1
        c.fill(dye.HAIR_SHINE, gleam * shines)
    c.fill(dye.HAIR_DEEP, ease(0.75, 1.15, across))
    c.bias(-0.12 * ease(0.5, 1.2, across))


def cap() -> Array:
    """Fills the gaps between locks. Its edge sinks into the head, high in front and low behind."""
    azimuth = np.degrees(circle(24))
    behind = ease(55, 118, np.abs(azimuth))
    t = np.linspace(1, 0, 13)[:, None]
    sunk = 0.005 + 0.1 * ease(0.7, 1.15, t) ** 2 + 0.1 * behind * (t == 1)
    return shell(azimuth, (66 + 84 * behind) * t, -sunk)


def paint_cap(c: Canvas) -> None:
    c.fill(dye.HAIR_DEEP)
    c.fill(dye.HAIR, ease(1.0, 1.12, c.y) * 0.5)


def paint_ear(c: Canvas) -> None:
    across = np.abs(c.u - 0.5) * 4
    c.fill(dye.HAIR)
    c.fill(dye.EAR_TIP, c.v > 0.62 + 0.07 * zigzag(c.u * 9))
    c.fill(dye.CREAM, across < 0.68 - 2.0 * np.maximum(c.v - 0.45, 0) ** 1.3)
    c.fill(dye.BLUSH, across < 0.46 - 2.0 * np.maximum(c.v - 0.36, 0) ** 1.3)


def ear() -> list[Part]:
    def placed(grid: Array) -> Array:
        return grid @ rotation(4, 14, -27).T + (0.130, 1.085, -0.005)

    outer = sweep([(0, 0, -0.02, 0.085, 0.04), (0, 0.075, -0.02, 0.098, 0.034),
                   (0, 0.15, -0.014, 0.080, 0.026), (0, 0.22, -0.002, 0.043, 0.017),
                   (0, 0.272, 0.012, 0, 0)], 15, 20, cup=0.62)
    parts = [Part("hair", placed(outer), paint_ear, "left_ear", (256, 160))]
    for x, y in ((-0.030, 0.135), (0.006, 0.160), (0.042, 0.125)):
        tuft = sweep([(0, 0.02, 0.03, 0.02, 0.012), (x * 0.4, y * 0.6, 0.044, 0.022, 0.012),
                      (x, y, 0.046, 0, 0)], 7, 6)
        parts.append(Part("hair", placed(tuft), dye.CREAM, "left_ear"))
    return parts


def cowlick() -> Part:
    grid = sweep([(0.005, 1.16, 0.06, 0.008, 0.008), (0.016, 1.225, 0.075, 0.012, 0.009),
                  (-0.008, 1.282, 0.09, 0.020, 0.011), (-0.058, 1.292, 0.10, 0.015, 0.009),
                  (-0.092, 1.255, 0.105, 0, 0)], 25, 6)
    return Part("hair", grid, dye.HAIR, "head")


def clips() -> list[Part]:
    def clip(fall: float, slant: float) -> Array:
        ends = shell(np.linspace(36, 58, 5), fall + slant * np.linspace(-1, 1, 5), 0.029)
        sizes = np.array([0, 1, 1, 1, 0])[:, None] * (0.009, 0.006)
        ends[[1, 3]] += (ends[[0, 4]] - ends[[1, 3]]) * 0.8
        return sweep(np.hstack([ends, sizes]), 5, 8, front=(0.7, 0.3, 0.7))

    return [Part("cloth", clip(68, -2), dye.TEAL, "head"),
            Part("cloth", clip(75, 1), dye.CREAM, "head")]


def parts() -> list[Part]:
    def part(lock: Lock) -> Part:
        grid = lock_grid(lock)
        lean = unit(grid - CENTRE) * 0.7
        texels = (64, 176) if lock in FRINGE[:5] else (36, 104)
        return Part("hair", grid, partial(paint_lock, lock.width > 7), "head", texels, lean)

    locks = [*FRINGE, *SIDES, *BACK, NAPE, *map(flipped, SIDES + BACK)]
    return [*map(part, locks),
            Part("hair", cap(), paint_cap, "head", (8, 32)),
            cowlick(), *both_sides(ear()), *clips()]
