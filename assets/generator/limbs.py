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
                        (0.305, 0.063), (0.322, 0.035)], 25, 20)
    cuff = along_arm([(0.305, 0.040), (0.314, 0.053), (0.333, 0.055), (0.345, 0.046),
                      (0.342, 0.015)], 11, 20)
    bend = chain(sleeve[..., 0], left_upper_arm=0.12, left_forearm=0.29)
    return [Part("cloth", sleeve, paint_sleeve, bend, (4, 288)),
            Part("cloth", cuff, dye.CREAM, "left_forearm")]


def open_hand() -> list[Part]:
    palm = sweep([(0.33, 0, 0, 0.022, 0.019), (0.355, 0, 0, 0.027, 0.019),
                  (0.382, 0, 0, 0.035, 0.018), (0.405, -0.002, 0, 0.029, 0.014),
                  (0.416, 0, 0, 0, 0)], 11, 14)
    thumb = capsule([(0.365, 0.012, 0.003), (0.375, 0.037, 0.008), (0.386, 0.057, 0.010)], 0.0118)
    grids = [palm, thumb]
    for degrees, length in ((19, 0.086), (3, 0.093), (-14, 0.088), (-33, 0.074)):
        ahead = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), 0])
        start = np.array([0.362, degrees * 0.0004, 0])
        path = [start + ahead * length * t + (0, 0, 0.008 * t**3) for t in (0.3, 0.65, 1)]
        grids.append(capsule(path, 0.0104))
    return [Part("skin", grid + (0, ARM_Y, 0), dye.SKIN, "left_hand",
                 lean=np.full_like(grid, (0, 0, 0.5))) for grid in grids]


def fist() -> list[Part]:
    grids = [ball((0.036, 0, -0.018), (0.046, 0.038, 0.025), 11, 16),
             capsule([(0.045, 0.012, -0.008), (0.031, 0.028, 0.016), (0.008, 0.036, 0.026)],
                     0.0125, front=(0, 1, 0))]
    for y in (0.026, 0.008, -0.010, -0.027):
        path = [(0.02, y * 0.8, -0.026), (-0.016, y, -0.019), (-0.023, y, 0.008),
                (-0.004, y - 0.003, 0.025), (0.014, y - 0.005, 0.022)]
        grids.append(capsule(path, 0.0112, front=(0, 1, 0)))
    return [Part("skin", grid + GRIP, dye.SKIN, "right_hand") for grid in grids]


def paint_leg(c: Canvas) -> None:
    c.fill(dye.SKIN)
    knee = c.oval(np.sign(c.x) * LEG_X, 0.24, 0.03, 0.022)
    c.fill(dye.BLUSH, ease(1, 0, knee) * (c.z > 0) * 0.4)
    c.fill(dye.NAVY, c.y < 0.215)
    c.fill(dye.YELLOW, np.abs(c.y - 0.199) < 0.004)
    c.bias(-0.3 * ease(0.255, 0.275, c.y))


def paint_boot(c: Canvas) -> None:
    across = np.abs(np.abs(c.x) - LEG_X)
    toe = c.z - 0.066 + 3 * across**2
    tongue = (c.z > 0) & (c.y > 0.06) & (toe < 0)
    rung = zigzag((c.y - 0.55 * c.z) / 0.027)
    c.fill(dye.LEATHER)
    c.fill(dye.LEATHER_DEEP, (tongue & (across < 0.015)) | (np.hypot(c.z + 0.06, c.y) < 0.068))
    c.ink((np.abs(toe) < 0.0015) * (c.y < 0.08))
    c.fill(dye.YELLOW, tongue * (across < 0.019) * (np.abs(rung - across / 0.021) < 0.2))


def leg() -> list[Part]:
    def placed(keys: list[tuple[float, float, float, float]], rings: int, sides: int) -> Array:
        return loft(keys, rings, sides) + (LEG_X, 0, 0)

    skin = placed([(0.10, 0.031, 0.032, 0), (0.17, 0.038, 0.040, -0.002),
                   (0.225, 0.039, 0.040, 0.002), (0.28, 0.046, 0.047, 0),
                   (0.34, 0.050, 0.050, 0)], 13, 16)
    shorts = placed([(0.282, 0.046, 0.048, 0), (0.292, 0.062, 0.066, 0), (0.32, 0.071, 0.078, 0),
                     (0.36, 0.068, 0.078, 0), (0.42, 0.03, 0.04, 0)], 9, 20)
    boot = placed([(0.018, 0.054, 0.088, 0.030), (0.042, 0.055, 0.088, 0.031),
                   (0.068, 0.050, 0.074, 0.022), (0.088, 0.044, 0.050, 0.003),
                   (0.115, 0.044, 0.046, 0), (0.150, 0.049, 0.050, 0)], 16, 24)
    sole = placed([(0, 0, 0, 0.03), (0, 0.050, 0.085, 0.03), (0.004, 0.058, 0.093, 0.03),
                   (0.020, 0.059, 0.094, 0.03), (0.026, 0.050, 0.085, 0.03)], 5, 24)
    knee = chain(skin[..., 1], left_shin=0.19, left_thigh=0.26)
    ankle = chain(boot[..., 1], left_foot=0.065, left_shin=0.125)
    return [
        Part("skin", skin, paint_leg, knee, (48, 256)),
        Part("cloth", shorts, dye.NAVY, chain(shorts[..., 1], left_thigh=0.32, hips=0.42)),
        Part("cloth", piping(shorts[0], 0.009, 0.008, 8), dye.NAVY, "left_thigh"),
        Part("cloth", boot, paint_boot, ankle, (384, 192)),
        Part("cloth", piping(boot[-1], 0.013, 0.018), dye.CREAM, "left_shin"),
        Part("cloth", sole, dye.CREAM, "left_foot"),
    ]


def parts() -> list[Part]:
    return both_sides(arm() + leg()) + open_hand() + fist()
