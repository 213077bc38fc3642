"""Arms, held straight out, and legs, straight down: the rig gives them their stance."""

import numpy as np

import palette as dye
from canvas import Canvas, zigzag
from part import Part, both_sides, chain
from rig import ARM_Y, GRIP, LEG_X
from shapes import Array, ball, capsule, ease, loft, piping, sweep


def along_arm(keys: list[tuple[float, float]], rings: int, sides: int) -> Array:
    """A key is (x, radius)."""
    upright = loft([(x, radius, radius, 0) for x, radius in keys], rings, sides)
    return upright[..., [1, 0, 2]] * (1, -1, 1) + (0, ARM_Y, 0)


def paint_sleeve(c: Canvas) -> None:
    c.fill(dye.TEAL)
    c.fill(dye.TEAL_DEEP, c.v > 0.66)
    c.fill(dye.YELLOW, np.abs(c.v - 0.66) < 0.018)


def arm() -> list[Part]:
    sleeve = along_arm([(0.045, 0), (0.068, 0.034), (0.125, 0.043), (0.20, 0.052), (0.265, 0.064),
                        (0.305, 0.063), (0.322, 0.035)], 16, 16)
    cuff = along_arm([(0.305, 0.040), (0.314, 0.053), (0.333, 0.055), (0.345, 0.046),
                      (0.342, 0.015)], 7, 16)
    bend = chain(sleeve[..., 0], left_upper_arm=0.14, left_forearm=0.27)
    return [Part("cloth", sleeve, paint_sleeve, bend, (4, 192)),
            Part("cloth", cuff, dye.CREAM, "left_forearm")]


def open_hand() -> list[Part]:
    palm = sweep([(0.33, 0, 0, 0.022, 0.019), (0.355, 0, 0, 0.027, 0.019),
                  (0.382, 0, 0, 0.037, 0.018), (0.405, 0, 0, 0.034, 0.014),
                  (0.416, 0, 0, 0, 0)], 11, 14)
    thumb = capsule([(0.365, 0.012, 0.003), (0.374, 0.037, 0.008), (0.382, 0.056, 0.010)], 0.0125)
    grids = [palm, thumb]
    for degrees, length in ((20, 0.078), (4, 0.085), (-13, 0.080), (-32, 0.068)):
        ahead = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), 0])
        start = np.array([0.362, degrees * 0.0004, 0])
        path = [start + ahead * length * t + (0, 0, 0.008 * t**3) for t in (0.3, 0.65, 1)]
        grids.append(capsule(path, 0.0112))
    return [Part("skin", grid + (0, ARM_Y, 0), dye.SKIN, "left_hand") for grid in grids]


def fist() -> list[Part]:
    grids = [ball((0.036, 0, -0.018), (0.046, 0.038, 0.025), 9, 14),
             capsule([(0.045, 0.012, -0.008), (0.031, 0.028, 0.016), (0.008, 0.036, 0.026)],
                     0.0125, front=(0, 1, 0))]
    for y in (0.026, 0.008, -0.010, -0.027):
        path = [(0.02, y * 0.8, -0.026), (-0.016, y, -0.019), (-0.023, y, 0.008),
                (-0.004, y - 0.003, 0.025), (0.014, y - 0.005, 0.022)]
        grids.append(capsule(path, 0.0112, front=(0, 1, 0)))
    return [Part("skin", grid + GRIP, dye.SKIN, "right_hand") for grid in grids]


def paint_leg(c: Canvas) -> None:
    c.fill(dye.SKIN)
    c.fill(dye.NAVY, c.y < 0.222)
    c.fill(dye.YELLOW, np.abs(c.y - 0.205) < 0.005)
    c.bias(-0.25 * ease(0.25, 0.28, c.y))


def paint_boot(c: Canvas) -> None:
    across = np.abs(np.abs(c.x) - LEG_X)
    tongue = (c.z > 0) & (c.y > 0.072)
    c.fill(dye.LEATHER)
    c.ink((np.abs(c.z - 0.062 + 3 * across**2) < 0.0018) * (c.y < 0.08))
    c.fill(dye.YELLOW, tongue * (across < 0.019) * (zigzag((c.y - 0.55 * c.z) / 0.024) < 0.3))


def leg() -> list[Part]:
    def placed(keys: list[tuple[float, float, float, float]], rings: int, sides: int) -> Array:
        return loft(keys, rings, sides) + (LEG_X, 0, 0)

    skin = placed([(0.10, 0.031, 0.032, 0), (0.17, 0.038, 0.040, -0.002),
                   (0.225, 0.039, 0.040, 0.002), (0.28, 0.046, 0.047, 0),
                   (0.34, 0.050, 0.050, 0)], 9, 12)
    shorts = placed([(0.272, 0.030, 0.030, 0), (0.278, 0.058, 0.062, 0), (0.31, 0.070, 0.078, 0),
                     (0.36, 0.068, 0.078, 0), (0.42, 0.03, 0.04, 0)], 8, 14)
    boot = placed([(0.018, 0.054, 0.088, 0.030), (0.042, 0.055, 0.088, 0.031),
                   (0.068, 0.050, 0.074, 0.022), (0.088, 0.044, 0.050, 0.003),
                   (0.115, 0.044, 0.046, 0), (0.150, 0.049, 0.050, 0)], 13, 18)
    sole = placed([(0, 0, 0, 0.03), (0, 0.050, 0.085, 0.03), (0.004, 0.058, 0.093, 0.03),
                   (0.020, 0.059, 0.094, 0.03), (0.026, 0.050, 0.085, 0.03)], 5, 18)
    knee = chain(skin[..., 1], left_shin=0.19, left_thigh=0.26)
    ankle = chain(boot[..., 1], left_foot=0.065, left_shin=0.125)
    return [
        Part("skin", skin, paint_leg, knee, (4, 144)),
        Part("cloth", shorts, dye.NAVY, chain(shorts[..., 1], left_thigh=0.32, hips=0.42)),
        Part("cloth", boot, paint_boot, ankle, (224, 112)),
        Part("cloth", piping(boot[-1], 0.013, 0.018), dye.CREAM, "left_shin"),
        Part("cloth", sole, dye.CREAM, "left_foot"),
    ]


def parts() -> list[Part]:
    return both_sides(arm() + leg()) + open_hand() + fist()
