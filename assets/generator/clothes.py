"""The coat, its hood and the scarf."""

import numpy as np
from numpy.typing import ArrayLike

import palette as dye
from canvas import Canvas, zigzag
from part import Part, Weights, both_sides, chain
from shapes import Array, ball, circle, ease, loft, piping, spline, sweep, unit, xyz

HEM, COLLAR = 0.335, 0.69
# From the hem to the collar: y, half width, half depth.
COAT = [(HEM, 0.182, 0.152), (0.40, 0.162, 0.136), (0.48, 0.134, 0.116), (0.56, 0.118, 0.102),
        (0.625, 0.102, 0.084), (0.665, 0.062, 0.056), (COLLAR, 0.03, 0.03)]


def on_coat(azimuth: ArrayLike, y: ArrayLike, lift: ArrayLike = 0) -> Array:
    """Returns points on the coat, which hangs in folds and is cut away at the front."""
    rings, angle = spline(COAT, 100), np.asarray(azimuth)
    width, depth = (np.interp(np.asarray(y), rings[:, 0], rings[:, i]) for i in (1, 2))
    low = ease(0.54, HEM, y)
    swell = lift + 0.007 * low * np.cos(8 * angle) * ease(0.6, 1.2, np.abs(angle))
    cutaway = 0.042 * low * np.clip(1 - np.abs(angle) / 0.55, 0, 1) ** 1.6
    return xyz((width + swell) * np.sin(angle), y + cutaway, (depth + swell) * np.cos(angle))


def torso_weights(grid: Array) -> Weights:
    return chain(grid[..., 1], hips=0.40, chest=0.58)


def worn(grid: Array, swatch: dye.Swatch) -> Part:
    return Part("cloth", grid, swatch, torso_weights(grid))


def paint_coat(c: Canvas) -> None:
    front = c.z > 0
    c.fill(dye.TEAL)
    c.fill(dye.TEAL_DEEP, c.v < 0.19)
    c.fill(dye.CREAM, zigzag(c.u * 30) + np.abs(c.v - 0.19) / 0.03 < 0.62)
    c.fill(dye.CREAM, front * (np.abs(c.x) < 0.021) * (c.v > 0.05))
    c.ink(front * (np.abs(np.abs(c.x) - 0.022) < 0.0014))
    c.ink((np.abs(c.u - 0.5) > 0.03) * (np.abs(c.v - 0.125) < 0.004) * (zigzag(c.u * 70) < 0.6))
    c.bias(-0.25 * ease(0.57, 0.63, c.y) - 0.3 * zigzag(c.u * 8) ** 6 * ease(0.56, 0.34, c.y))


def paint_pocket(c: Canvas) -> None:
    c.fill(dye.TEAL_DEEP)
    c.fill(dye.YELLOW, c.v > 0.58)
    c.ink((np.abs(c.v - 0.58) < 0.012) | (np.maximum(np.abs(c.u - 0.5), np.abs(c.v - 0.5)) > 0.40))


def pocket() -> Part:
    t, across = np.linspace(0, 1, 13)[:, None], np.linspace(-1, 1, 13)
    pillow = np.minimum(1, 6 * np.minimum(t, 1 - t)) * (1 - across**8)
    y = 0.408 + 0.066 * t + 0.016 * (1 - t) * across**4 - 0.006 * t * across
    grid = on_coat(0.76 + 0.25 * np.sin(across * np.pi / 2), y, 0.014 * pillow**0.4 - 0.002)
    return Part("cloth", grid, paint_pocket, torso_weights(grid), (64, 96))


def coat() -> list[Part]:
    outside = on_coat(circle(64), np.linspace(HEM, COLLAR, 13)[:, None])
    lining = np.full_like(outside[:1], (0, 0.42, 0))
    grid = np.concatenate([lining, outside])
    buttons = [ball(place, (0.0135, 0.0135, 0.008), 11, 12)
               for place in on_coat(0, [0.41, 0.475, 0.535], 0.004)]
    return [
        Part("cloth", grid, paint_coat, torso_weights(grid), (1100, 288)),
        worn(piping(outside[0], 0.012, 0.015), dye.CREAM),
        *(worn(button, dye.GOLD) for button in buttons),
        *both_sides([pocket()]),
    ]


def hood() -> list[Part]:
    grid = loft([(0.475, 0, 0, -0.135), (0.50, 0.045, 0.028, -0.135), (0.55, 0.098, 0.052, -0.122),
                 (0.605, 0.120, 0.072, -0.104), (0.638, 0.108, 0.072, -0.094),
                 (0.62, 0, 0, -0.08)], 16, 24)
    return [Part("cloth", grid, dye.TEAL_DEEP, "chest"),
            Part("cloth", piping(grid[12], 0.012, 0.012, 8), dye.TEAL, "chest"),
            Part("cloth", ball((0, 0.462, -0.150), (0.022,) * 3, 11, 14), dye.CREAM, "chest")]


def paint_scarf_end(c: Canvas) -> None:
    c.fill(dye.YELLOW)
    c.fill(dye.CREAM, (np.abs(c.v - 0.74) < 0.03) | (np.abs(c.v - 0.83) < 0.014))
    c.bias(-0.35 * zigzag(c.u * 5) ** 3 * ease(0.7, 0, c.v))


def scarf_end(keys: ArrayLike, rings: int, front: ArrayLike) -> list[Array]:
    """Returns a strip of cloth that is cut square, then its tassels."""
    strip = sweep(keys, rings, 12, front)
    left, right = strip[-1, 3], strip[-1, 9]
    ahead = unit((strip[-1] - strip[-2]).mean(axis=0))
    seam = left + (right - left) * (np.sin(circle(12))[:, None] + 1) / 2 + ahead * 0.004
    tassels = []
    for t in np.linspace(0.12, 0.88, 4):
        root, fan = left + (right - left) * t, ahead + (right - left) * (t - 0.5) * 6
        sizes = ((-0.006, 0.005), (0.012, 0.0085), (0.024, 0.007), (0.036, 0))
        tassels.append(sweep([(*(root + fan * at), r, r * 0.7) for at, r in sizes], 7, 6, front))
    return [np.concatenate([strip, [seam]]), *tassels]


def scarf() -> list[Part]:
    angle = circle(32)

    def wrap(y: float, radius: float, droop: float, slant: float) -> Part:
        height = y - droop * ease(2.2, 0, np.abs(angle)) + slant * np.sin(angle)
        loop = xyz(radius * np.sin(angle), height, 0.004 + radius * 0.92 * np.cos(angle))
        return Part("cloth", piping(loop, 0.030, 0.025, 14), dye.YELLOW, "chest")

    def flutter(grid: Array) -> Weights:
        return chain(-grid[..., 0], chest=0.05, scarf=0.25)

    flying, *flying_tassels = scarf_end(
        [(-0.03, 0.65, -0.05, 0.022, 0.012), (-0.12, 0.645, -0.11, 0.025, 0.011),
         (-0.22, 0.60, -0.13, 0.030, 0.010), (-0.32, 0.605, -0.13, 0.034, 0.009),
         (-0.42, 0.635, -0.12, 0.037, 0.008), (-0.52, 0.605, -0.12, 0.039, 0.007)],
        31, (-0.2, 0.3, 1))
    hanging, *hanging_tassels = scarf_end(
        [(0.048, 0.640, 0.086, 0.018, 0.012), (0.060, 0.605, 0.116, 0.027, 0.011),
         (0.072, 0.570, 0.124, 0.032, 0.009), (0.086, 0.530, 0.126, 0.035, 0.007)],
        13, (0.35, 0, 1))
    return [
        wrap(0.644, 0.090, 0.032, 0.010), wrap(0.678, 0.080, 0.024, -0.008),
        Part("cloth", flying, paint_scarf_end, flutter(flying), (48, 448)),
        Part("cloth", hanging, paint_scarf_end, "chest", (48, 192)),
        *(Part("cloth", grid, dye.YELLOW, flutter(grid)) for grid in flying_tassels),
        *(Part("cloth", grid, dye.YELLOW, "chest") for grid in hanging_tassels),
    ]


def parts() -> list[Part]:
    return coat() + hood() + scarf()
