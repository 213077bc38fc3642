"""The head and the face."""

from functools import partial

import numpy as np

import hair
import palette as dye
from canvas import Canvas, zigzag
from part import Part, chain
from shapes import Array, ease, loft, normals, spline, unit, xyz

# From the chin to the crown: y, half width, half depth, z of the centre.
SKULL = [
    (0.684, 0, 0, 0.120), (0.695, 0.058, 0.074, 0.094), (0.728, 0.148, 0.146, 0.050),
    (0.777, 0.210, 0.194, 0.020), (0.835, 0.232, 0.212, 0.003), (0.905, 0.238, 0.217, 0),
    (0.985, 0.230, 0.212, 0), (1.080, 0.165, 0.160, 0), (1.140, 0, 0, 0),
]
FLATNESS = 2.35  # The exponent of the face's cross-section: 2 is an ellipse.

EYE_X, EYE_Y = 0.106, 0.846
# From the inner corner to the outer, about the eye's centre.
UPPER_LID = [(-0.053, 0.008), (-0.041, 0.036), (-0.014, 0.051), (0.020, 0.051), (0.048, 0.035),
             (0.062, 0.004)]
LOWER_LID = [(-0.053, 0.008), (-0.048, -0.032), (-0.027, -0.054), (0.016, -0.056), (0.048, -0.039),
             (0.062, 0.004)]
SHUT_LID = [(-0.054, -0.016), (-0.038, -0.027), (-0.012, -0.035), (0.018, -0.035), (0.045, -0.026),
            (0.063, -0.012)]
BROW = [(-0.034, 0.091), (-0.010, 0.097), (0.016, 0.096), (0.040, 0.087)]
LID_POINTS = 21


def nose(x: Array, y: Array) -> Array:
    return 0.013 * np.exp(-((x / 0.024) ** 2) - ((y - 0.800) / 0.026) ** 2)


def depth(x: Array, y: Array) -> Array:
    """Returns the z of the face at a point seen from the front."""
    rings = spline(SKULL, 200)
    width, half, centre = (np.interp(y, rings[:, 0], rings[:, i]) for i in (1, 2, 3))
    inside = np.clip(1 - np.abs(x / np.maximum(width, 1e-9)) ** FLATNESS, 0, 1)
    return centre + half * inside ** (1 / FLATNESS) + nose(x, y)


def skull() -> Array:
    """Returns the head without its nose."""
    y, width, half, centre = spline(SKULL, 33)[np.r_[0:20, 20:33:3]].T[..., None]
    across = np.linspace(-1, 1, 57)
    angle = np.pi * (0.45 * across + 0.55 * across**5)  # Most points and texels go to the face.
    sin, cos = np.sin(angle), np.cos(angle)
    reach = (np.abs(sin) ** FLATNESS + np.abs(cos) ** FLATNESS) ** (-1 / FLATNESS)
    return xyz(width * sin * reach, y, centre + half * cos * reach)


def lean(grid: Array) -> Array:
    """Turns the face's normals forward and up, so that its shadow stays at the cheek's edge."""
    return xyz(0, 0.35, 0.7) * ease(0.06, 0.18, grid[..., 2:])


def paint_mouth(c: Canvas) -> None:
    front = c.z > 0.1
    top = 0.773 + 6.5 * c.x**2

    def opening(grow: float) -> Array:
        return front * (c.y < top + grow) * (c.oval(0, 0.780, 0.031 + grow, 0.044 + grow) < 1)

    c.fill(dye.LASH, opening(0.0018))
    c.fill(dye.MOUTH, opening(0))
    c.fill(dye.ROSE, opening(0) * (c.oval(0.003, 0.739, 0.026, 0.019) < 1))
    c.fill(dye.WHITE, opening(0) * (c.y > top - 0.011 + 1.7 * np.abs(c.x - 0.017)))


def paint_face(c: Canvas) -> None:
    front = c.z > 0.05
    c.fill(dye.SKIN)
    for side in (-1, 1):
        cheek = c.oval(side * 0.138, 0.775, 0.056, 0.029)
        c.fill(dye.BLUSH, front * ease(1.15, 0.2, cheek) * 0.85)
        strokes = zigzag((c.x - side * 0.138 - 0.45 * (c.y - 0.777)) / 0.018) < 0.2
        c.fill(dye.ROSE, front * strokes * (c.oval(side * 0.138, 0.775, 0.028, 0.010) < 1) * 0.7)
    c.fill(dye.ROSE, front * ease(1.2, 0.7, c.oval(0, 0.800, 0.0055, 0.0038)) * 0.8)
    c.fill(dye.SKIN_SHADED, ease(0.86, 1.0, c.y) * 0.4)
    c.fill(dye.SKIN_SHADED, hair.fringe_covers(c.x, c.y + 0.024, 0.006))
    c.fill(dye.HAIR_DEEP, (c.z < 0.07) & (np.hypot(c.x, c.z) > 0.1))  # Seen between locks.
    paint_mouth(c)


def face_shadow(c: Canvas) -> Array:
    """Returns how long each texel stays lit as the light goes round by +X: 0 to 1."""
    across = np.degrees(np.arctan2(c.x, np.maximum(c.z, 0.02) + 0.06))
    degrees = 94 + 1.25 * across
    degrees -= 16 * ease(0.80, 0.68, c.y) ** 2  # The shadow's edge curls in under the jaw,
    degrees += 20 * ease(1.5, 0, c.oval(-0.11, 0.785, 0.10, 0.055))  # and round the far cheek.
    return (1 - np.cos(np.radians(np.clip(degrees, 20, 165)))) / 2


def paint_eye(side: int, c: Canvas) -> None:
    x, y = side * (EYE_X - 0.002), EYE_Y + 0.001
    iris = c.oval(x, y, 0.046, 0.061)
    inner = iris < 0.91
    c.fill(dye.WHITE)
    c.fill(dye.EYE_SHADED, c.oval(x, y - 0.035, 0.085, 0.072) > 1)
    c.fill(dye.IRIS_DARK, iris < 1)
    c.fill(dye.IRIS, inner * ease(y + 0.040, y - 0.012, c.y))
    glow = (c.oval(x, y - 0.046, 0.036, 0.030) < 1) * ease(y - 0.005, y - 0.046, c.y)
    c.fill(dye.IRIS_LIGHT, inner * glow)
    rays = zigzag(np.arctan2(c.x - x, y - c.y) * 3.5) < 0.3
    c.fill(dye.IRIS_LIGHT, rays * (np.abs(iris - 0.68) < 0.12) * ease(y, y - 0.03, c.y) * 0.4)
    c.fill(dye.IRIS_DARK, c.oval(x, y + 0.004, 0.019, 0.029) < 1)
    c.fill(dye.IRIS_SKY, inner * (c.oval(x + 0.018, y + 0.032, 0.016, 0.009) < 1) * 0.7)
    c.fill(dye.WHITE, c.oval(x - 0.018, y + 0.021, 0.0145, 0.016) < 1)
    c.fill(dye.WHITE, c.oval(x + 0.021, y - 0.023, 0.0065, 0.007) < 1)
    c.bias(0.3)


def ribbon(line: Array, widths: list[float]) -> Array:
    """Returns a flat grid that rises from a line by a varying width."""
    along = unit(np.gradient(line, axis=0))
    rise = along[:, ::-1] * (-1, 1) * spline(np.array(widths)[:, None], len(line))
    return np.stack([line - 0.15 * rise, line + 0.85 * rise])


def eye_shapes(upper: Array, lower: Array, weight: float, curl: float) -> list[Array]:
    """Returns the flat grids of the eye, its lash, and two flicks that `curl` turns upward."""
    opening = np.linspace(lower, upper, 7)
    lash = ribbon(upper, [w * weight for w in (0.001, 0.011, 0.016, 0.019, 0.021, 0.005)])
    flicks = [
        ribbon(upper[at] + spline([(0, 0), (0.018, rise * 0.3), (0.033, rise)], 5),
               [0.015 * weight, 0.008 * weight, 0])
        for at, rise in ((14, 0.022 * curl), (17, 0.010 * curl))
    ]
    return [opening, lash, *flicks]


def decal(flat: Array, side: int, lift: float) -> Array:
    """Lays a flat grid, drawn about the left eye's centre, on one side of the face."""
    x, y = side * (flat[..., 0] + EYE_X), flat[..., 1] + EYE_Y
    return xyz(x, y, depth(x, y) + lift)[:, ::side]


def eye(side: int) -> list[Part]:
    upper, lower, shut = (spline(lid, LID_POINTS) for lid in (UPPER_LID, LOWER_LID, SHUT_LID))
    brow = ribbon(spline(BROW, 10), [0.003, 0.007, 0.001])
    crease = ribbon(upper[4:13] + (-0.002, 0.021), [0, 0.0022, 0.0018, 0])
    under = ribbon(lower[8:18] - (0, 0.002), [0, 0.004, 0.004, 0])
    opened = [*eye_shapes(upper, lower, 1, 1), under, crease, brow]
    closed = [*eye_shapes(shut, shut, 0.6, -0.9), under[[0, 0]], crease[[0, 0]], brow - (0, 0.008)]
    parts = []
    for index, (flat, flat_closed) in enumerate(zip(opened, closed)):
        lift = 0.004 if index else 0.002
        grid = decal(flat, side, lift)
        swatch = dye.BROW if index >= len(opened) - 3 else dye.LASH
        parts.append(Part("eyes", grid, swatch, "head", lean=lean(grid),
                          blink=decal(flat_closed, side, lift)))
    parts[0].paint, parts[0].texels = partial(paint_eye, side), (256, 256)
    return parts


def parts() -> list[Part]:
    """The first is the face."""
    smooth = skull()
    grid = smooth + xyz(0, 0, nose(smooth[..., 0], smooth[..., 1]) * (smooth[..., 2] > 0.1))
    calm = lean(grid) + normals(smooth) - normals(grid)  # The nose shows only in profile.
    neck = loft([(0.63, 0.062, 0.058, 0), (0.74, 0.052, 0.050, 0.005)], 2, 16)
    return [Part("face", grid, paint_face, "head", (960, 576), calm), *eye(1), *eye(-1),
            Part("skin", neck, dye.SKIN_SHADED, chain(neck[..., 1], chest=0.63, head=0.74))]
