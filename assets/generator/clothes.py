"""The coat, its hood and the scarf."""

import numpy as np
from numpy.typing import ArrayLike

import palette as dye
from canvas import Canvas, zigzag
from part import Part, Weights, both_sides, chain
from shapes import Array, ball, circle, ease, loft, piping, spline, sweep, xyz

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
    c.fill(dye.TEAL_DEEP, c.v < 0.17 + 0.05 * zigzag(c.u * 22))
    c.fill(dye.CREAM, front * (np.abs(c.x) < 0.021))
    c.ink(front * (np.abs(np.abs(c.x) - 0.022) < 0.0016))
    c.ink((np.abs(c.v - 0.26) < 0.005) * (zigzag(c.u * 60) < 0.6) * (np.abs(c.u - 0.5) > 0.03))
    c.bias(-0.25 * ease(0.58, 0.63, c.y))


def paint_pocket(c: Canvas) -> None:
    c.fill(dye.TEAL_DEEP)
    c.fill(dye.YELLOW, c.v > 0.62)


def pocket() -> Part:
    t, across = np.linspace(0, 1, 9)[:, None], np.linspace(-1, 1, 9)
    pillow = np.minimum(1, 4 * np.minimum(t, 1 - t) + 0 * across) * (1 - across**8)
    y = 0.398 + 0.07 * t + 0.014 * (1 - t) * across**4 - 0.008 * t * across
    grid = on_coat(0.80 + 0.27 * np.sin(across * np.pi / 2), y, 0.016 * pillow**0.3 - 0.003)
    return Part("cloth", grid, paint_pocket, torso_weights(grid), (8, 48))


def coat() -> list[Part]:
    outside = on_coat(circle(48), np.linspace(HEM, COLLAR, 13)[:, None])
    lining = np.full_like(outside[:1], (0, 0.42, 0))
    grid = np.concatenate([lining, outside])
    buttons = [ball(place, (0.0135, 0.0135, 0.008), 5, 12)
               for place in on_coat(0, [0.41, 0.475, 0.535], 0.004)]
    return [
        Part("cloth", grid, paint_coat, torso_weights(grid), (560, 144)),
        worn(piping(outside[0], 0.012, 0.015), dye.CREAM),
        *(worn(button, dye.GOLD) for button in buttons),
        *both_sides([pocket()]),
    ]


def hood() -> list[Part]:
    grid = loft([(0.475, 0, 0, -0.135), (0.50, 0.045, 0.028, -0.135), (0.55, 0.098, 0.052, -0.122),
                 (0.605, 0.120, 0.072, -0.104), (0.638, 0.108, 0.072, -0.094),
                 (0.62, 0, 0, -0.08)], 16, 16)
    return [Part("cloth", grid, dye.TEAL_DEEP, "chest"),
            Part("cloth", piping(grid[12], 0.012, 0.012), dye.TEAL, "chest"),
            Part("cloth", ball((0, 0.462, -0.150), (0.022,) * 3, 7, 10), dye.CREAM, "chest")]


def paint_scarf_end(c: Canvas) -> None:
    c.fill(dye.YELLOW)
    c.fill(dye.CREAM, (np.abs(c.v - 0.64) < 0.028) | (np.abs(c.v - 0.73) < 0.014))


def scarf() -> list[Part]:
    angle = circle(28)

    def wrap(y: float, radius: float, droop: float, slant: float) -> Array:
        height = y - droop * ease(2.2, 0, np.abs(angle)) + slant * np.sin(angle)
        return xyz(radius * np.sin(angle), height, 0.008 + radius * 0.95 * np.cos(angle))

    flying = sweep([(-0.03, 0.65, -0.05, 0.022, 0.012), (-0.13, 0.665, -0.12, 0.028, 0.011),
                    (-0.23, 0.625, -0.15, 0.036, 0.010), (-0.33, 0.615, -0.17, 0.044, 0.010),
                    (-0.42, 0.665, -0.18, 0.044, 0.009), (-0.52, 0.665, -0.20, 0, 0)],
                   26, 8, front=(-0.3, 0.3, 1))
    flutter = chain(-flying[..., 0], chest=0.05, scarf=0.25)
    hanging = sweep([(0.050, 0.645, 0.090, 0.020, 0.012), (0.062, 0.60, 0.116, 0.030, 0.012),
                     (0.076, 0.555, 0.122, 0.035, 0.010), (0.092, 0.515, 0.126, 0.038, 0.010),
                     (0.108, 0.485, 0.132, 0.039, 0.009), (0.111, 0.479, 0.133, 0, 0)],
                    16, 8, front=(0.35, 0, 1))
    return [
        Part("cloth", piping(wrap(0.650, 0.088, 0.030, 0.008), 0.030, 0.027), dye.YELLOW, "chest"),
        Part("cloth", piping(wrap(0.684, 0.086, 0.022, -0.008), 0.034, 0.026), dye.YELLOW, "chest"),
        Part("cloth", flying, paint_scarf_end, flutter, (4, 288)),
        Part("cloth", hanging, paint_scarf_end, "chest", (4, 128)),
    ]


def parts() -> list[Part]:
    return coat() + hood() + scarf()
