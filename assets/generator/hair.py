"""The hair and the ears.

Locks lie on a shell round the head. A place on it is an azimuth, in degrees from the front toward
+X, and a fall, in degrees from the crown.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import palette as dye
from canvas import Canvas, zigzag
from part import Part, both_sides
from rig import HAIR
from shapes import Array, circle, ease, rotation, strand, sweep, unit, xyz

CENTRE = np.array([0, 0.925, -0.012])
RADII = np.array([0.268, 0.256, 0.262])
SHINE_Y = 1.056


class Lock(NamedTuple):
    root: float  # The azimuths that it passes through.
    middle: float
    tip: float
    fall: float  # Where it ends.
    width: float  # Half of it, in degrees.
    lift: float  # Its height above the shell.
    flick: float  # How far its tip curls out.


FRINGE = [
    Lock(8, 3, -5, 103, 12.5, 0.016, -0.028),
    Lock(-4, -21, -29, 86, 13.5, 0.008, -0.016),
    Lock(-20, -43, -44, 101, 12, 0.012, -0.020),
    Lock(16, 26, 37, 87, 13, 0.010, -0.014),
    Lock(30, 47, 49, 104, 11, 0.005, -0.016),
    Lock(4, -11, -16, 93, 4.5, 0.004, -0.016),
    Lock(12, 15, 11, 94, 4.5, 0.004, -0.018),
    Lock(-12, -33, -38, 91, 4, 0.000, -0.014),
]
# These are on the left, and are mirrored for the right.
SIDES = [
    Lock(48, 67, 50, 152, 12, 0.014, -0.016),
    Lock(44, 56, 53, 124, 4, 0.004, -0.024),
    Lock(70, 85, 76, 150, 14, 0.014, 0.070),
    Lock(78, 88, 94, 120, 13, 0.027, 0.058),
]
BACK = [
    Lock(100, 105, 98, 158, 14, 0.008, 0.052),
    Lock(122, 126, 116, 156, 14, 0.010, 0.072),
    Lock(146, 148, 139, 158, 14, 0.006, 0.050),
    Lock(169, 169, 163, 156, 14, 0.010, 0.060),
    Lock(110, 112, 124, 139, 12, 0.024, 0.050),
    Lock(134, 138, 130, 128, 13, 0.030, 0.030),
    Lock(158, 160, 152, 142, 12, 0.023, 0.034),
]
NAPE = Lock(180, 176, 186, 134, 14, 0.032, 0.024)
# These hang in the shade of the rest.
UNDER = [Lock(azimuth, azimuth + 2, azimuth - 4, 166, 19, -0.018, -0.012)
         for azimuth in (80, 108, 138, 170)]


def shell(azimuth: ArrayLike, fall: ArrayLike, lift: ArrayLike) -> Array:
    """A ball down to its equator, below which it hangs, and draws in only a little."""
    around, down = np.radians(azimuth), np.radians(fall)
    below = np.maximum(down - np.pi / 2, 0)
    ring = np.where(below > 0, 1 - 0.17 * below**3, np.sin(down))
    height = np.where(below > 0, -0.88 * below, np.cos(down))
    point = xyz(ring * np.sin(around), height, ring * np.cos(around))
    outward = unit(xyz(point[..., 0], np.maximum(height, 0), point[..., 2]))
    return CENTRE + point * RADII + outward * np.asarray(lift)[..., None]


def lock_grid(lock: Lock, rings: int = 21) -> Array:
    t = np.linspace(0, 1, rings)[:, None] ** 0.75
    across, out = strand(t, 0.5)
    azimuth = np.polyval(np.polyfit([0, 0.65, 1], lock[:3], 2), t)
    fall = 3 + (lock.fall - 3) * t - 110 * max(lock.flick, 0) * t**9  # A flick turns upward.
    lift = -0.018 + (lock.lift + 0.018) * ease(-0.15, 0.55, t) + lock.flick * t**6
    thickness = 0.0016 * min(lock.width, 13) * ease(-0.3, 0.5, t)
    return shell(azimuth - lock.width * across, fall, lift + thickness * out)


def flipped(lock: Lock) -> Lock:
    return lock._replace(root=-lock.root, middle=-lock.middle, tip=-lock.tip)


def fringe_covers(x: Array, y: Array, spread: float) -> Array:
    """Returns 1 within `spread` of where hair hides the face from the front."""
    covered = y > 1.03
    for lock in [*FRINGE, *SIDES[:2], *map(flipped, SIDES[:2])]:
        grid = lock_grid(lock, 60)[::-1]
        heights = grid[:, 2, 1]
        left, right = (np.interp(y, heights, edge(grid[..., 0], 1)) for edge in (np.min, np.max))
        grow = spread * ease(0, 0.04, y - heights[0])
        covered |= (y > heights[0]) & (left - grow < x) & (x < right + grow)
    return covered.astype(float)


def paint_shine(c: Canvas, across: Array) -> None:
    """A ring round the head, which swells on each lock and frays along the strands."""
    around = np.degrees(np.arctan2(c.x, c.z))
    swell = np.sqrt(np.clip(1 - (across / 0.72) ** 2, 0, 1))
    above = 0.008 + 0.015 * zigzag(around / 9) ** 4
    below = 0.007 + 0.024 * zigzag(around / 7.2 + 0.3) ** 2 * (0.4 + zigzag(around / 20))
    height = c.y - SHINE_Y
    c.fill(dye.HAIR_TIP, ease(0.06, 0, np.abs(height)) * 0.4)
    c.fill(dye.HAIR_SHINE, (height < above * swell) & (-height < below * swell))


def paint_lock(lock: Lock, c: Canvas) -> None:
    across = np.abs(c.u - 0.5) / 0.3  # 0 on the ridge, 1 at the edges, more underneath.
    c.fill(dye.HAIR)
    c.fill(dye.HAIR_DEEP, ease(1.09, 1.2, c.y) * 0.6)
    c.fill(dye.HAIR_TIP, ease(0.98, 0.70, c.y) * 0.55 + ease(0.6, 1, c.v) * 0.45)
    if lock.width > 7:
        paint_shine(c, across)
        for u, start, end in ((0.41, 0.56, 0.92), (0.57, 0.66, 0.97), (0.53, 0.04, 0.26)):
            stroke = 0.012 * (1 - (2 * (c.v - start) / (end - start) - 1) ** 2)
            c.fill(dye.HAIR_DEEP, (np.abs(c.u - u) < stroke) * 0.8)
    c.fill(dye.HAIR_DEEP, ease(0.5, 1.0, across) * 0.75)
    c.fill(dye.HAIR_LINE, ease(0.9, 1.0, across) * ease(1.3, 1.1, across))
    c.bias(-0.16 * ease(0.45, 1.2, across) + 0.05 * (zigzag(c.u * 9) - 0.5))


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
    c.fill(dye.HAIR_DEEP, ease(0.4, 0.1, c.v))
    c.fill(dye.EAR_TIP, c.v > 0.58 + 0.10 * zigzag(c.u * 11) ** 0.8)
    c.fill(dye.CREAM, across < 0.66 * (1 - (c.v / 0.88) ** 4))
    hollow = across < 0.47 * (1 - (c.v / 0.77) ** 4)
    c.fill(dye.BLUSH, hollow)
    c.fill(dye.ROSE, hollow * ease(0.75, 0.3, c.v) * 0.8)


def ear() -> list[Part]:
    def placed(grid: Array) -> Array:
        return grid @ rotation(4, 14, -27).T + (0.132, 1.088, -0.005)

    outer = sweep([(0, 0, -0.02, 0.085, 0.04), (0, 0.075, -0.02, 0.098, 0.034),
                   (0, 0.15, -0.014, 0.082, 0.026), (0, 0.22, -0.002, 0.046, 0.017),
                   (0, 0.272, 0.012, 0, 0)], 17, 24, cup=0.62)
    parts = [Part("hair", placed(outer), paint_ear, "left_ear", (384, 256))]
    for x, y, z in ((-0.034, 0.150, 0), (0.012, 0.165, 0.005), (0.052, 0.125, 0.012)):
        tuft = sweep([(-0.02, 0.02, 0.02 + z, 0.02, 0.012),
                      (x * 0.3 - 0.014, y * 0.62, 0.036 + z, 0.019, 0.011),
                      (x, y, 0.040 + z, 0, 0)], 9, 8)
        parts.append(Part("hair", placed(tuft), dye.CREAM, "left_ear",
                          lean=np.full_like(tuft, (0, 0.4, 1))))
    return parts


def cowlick() -> Part:
    grid = sweep([(0.005, 1.16, 0.06, 0.008, 0.008), (0.016, 1.225, 0.075, 0.012, 0.009),
                  (-0.008, 1.282, 0.09, 0.020, 0.011), (-0.058, 1.292, 0.10, 0.015, 0.009),
                  (-0.092, 1.255, 0.105, 0, 0)], 33, 8)
    return Part("hair", grid, dye.HAIR, "cowlick")


def clips() -> list[Part]:
    def clip(fall: float, slant: float) -> Array:
        along = np.array([-1, -0.97, -0.9, -0.8, -0.3, 0.3, 0.8, 0.9, 0.97, 1])
        sizes = np.array([0, 0.5, 0.87, 1, 1, 1, 1, 0.87, 0.5, 0])[:, None] * (0.009, 0.006)
        path = shell(46 + 11 * along, fall + slant * along, 0.034)
        return sweep(np.hstack([path, sizes]), len(path), 10, front=(0.7, 0.3, 0.7))

    return [Part("cloth", clip(69, -2), dye.TEAL, "head"),
            Part("cloth", clip(76, 1), dye.CREAM, "head")]


def hung(part: Part) -> Part:
    """Hands what hangs below the temples from the head to the two nearest bones of the hair."""
    x, y, z = np.moveaxis(part.grid, -1, 0)
    azimuth, free = np.degrees(np.arctan2(x, z)), ease(1.0, 0.78, y)
    shares = (np.interp(azimuth, list(HAIR.values()), own, period=360) for own in np.eye(len(HAIR)))
    return replace(part, bones={"head": 1 - free} | {b: s * free for b, s in zip(HAIR, shares)})


def parts() -> list[Part]:
    def outer(lock: Lock) -> Part:
        grid = lock_grid(lock)
        texels = (128, 320) if lock in FRINGE[:5] else (80, 256) if lock.width > 7 else (24, 64)
        return Part("hair", grid, partial(paint_lock, lock), "head", texels, unit(grid - CENTRE))

    def under(lock: Lock) -> Part:
        return Part("hair", lock_grid(lock, 13), dye.HAIR_DEEP, "head")

    return [*map(outer, FRINGE),
            *map(hung, map(outer, [*SIDES, *BACK, NAPE, *map(flipped, SIDES + BACK)])),
            *(hung(part) if part.bones == "head" else part
              for part in both_sides([*map(under, UNDER), *ear()])),
            hung(Part("hair", cap(), paint_cap, "head", (8, 32))), cowlick(), *clips()]
