"""Curves and surfaces.

A surface is a grid of points, [row, column, xyz]. Seen from outside, its rows go up and its
columns go right. The mascot stands on y = 0 and faces +Z, so her left is +X.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.int64]


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def xyz(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).astype(float)


def ease(start: float, end: float, value: ArrayLike) -> Array:
    """Goes smoothly from 0 at `start` to 1 at `end`."""
    t = np.clip((np.asarray(value, float) - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def spline(keys: ArrayLike, count: int) -> Array:
    """Returns `count` points on the Catmull-Rom curve through `keys`, one key to a row."""
    points = np.asarray(keys, float)
    slopes = np.gradient(points, axis=0)
    at = np.linspace(0, len(points) - 1, count)
    i = np.minimum(at.astype(int), len(points) - 2)
    t = (at - i)[:, None]
    leaving = (1 + 2 * t) * points[i] + t * slopes[i]
    arriving = (3 - 2 * t) * points[i + 1] - (1 - t) * slopes[i + 1]
    return (1 - t) ** 2 * leaving + t**2 * arriving


def circle(sides: int) -> Array:
    """Returns the angles of a ring that starts and ends at the back, with 0 at the front."""
    return np.linspace(-np.pi, np.pi, sides + 1)


def loft(keys: ArrayLike, rings: int, sides: int) -> Array:
    """Stacks level ellipses. A key is (y, half width, half depth, z of the centre)."""
    y, width, depth, z = spline(keys, rings).T[..., None]
    angle = circle(sides)
    return xyz(width * np.sin(angle), y, z + depth * np.cos(angle))


def sweep(keys: ArrayLike, rings: int, sides: int, front: ArrayLike = (0, 0, 1),
          cup: float = 0) -> Array:
    """Draws an ellipse along a curve. A key is (x, y, z, half width, half depth).

    The depth lies toward `front`, and `cup` bends both edges that way, like a leaf's.
    """
    curve = spline(keys, rings)
    path, width, depth = curve[:, None, :3], curve[:, None, 3:4], curve[:, None, 4:5]
    along = unit(np.gradient(path, axis=0))
    across = unit(np.cross(along, np.asarray(front, float)))
    angle = circle(sides)[:, None]
    rise = depth * np.cos(angle) + cup * width * np.sin(angle) ** 2
    return path + across * width * np.sin(angle) + np.cross(across, along) * rise


def capsule(path: ArrayLike, radius: float, front: ArrayLike = (0, 0, 1)) -> Array:
    """Returns a tube through `path` with a round tip. Its start is open, to be buried."""
    points = spline(path, 2 * len(np.asarray(path)) - 1)
    ahead = unit(points[-1] - points[-2]) * radius
    keys = [(*point, radius, radius) for point in points]
    for angle in np.radians([25, 50, 72, 90]):
        keys.append((*(points[-1] + ahead * np.sin(angle)), *[radius * np.cos(angle)] * 2))
    return sweep(keys, len(keys), 10, front)


def strand(t: Array, fullest: float) -> tuple[Array, Array]:
    """Returns how far across and how far out, from -1 to 1, the points of a lock of hair lie.

    `t` is a column from 0 at the root to 1 at the tip. The lock narrows from `fullest` on.
    """
    taper = 1 - np.clip((t - fullest) / (1 - fullest), 0, 1) ** 2
    angle = np.radians([-180, -118, -90, -58, -28, 0, 28, 58, 90, 118, 180])  # Few underneath.
    return taper * np.sin(angle), taper * np.cos(angle)


def ball(centre: ArrayLike, radii: ArrayLike, rings: int = 9, sides: int = 12) -> Array:
    latitude, angle = np.linspace(-np.pi / 2, np.pi / 2, rings)[:, None], circle(sides)
    ring = np.cos(latitude)
    sphere = xyz(ring * np.sin(angle), np.sin(latitude), ring * np.cos(angle))
    return sphere * np.asarray(radii) + np.asarray(centre)


def piping(loop: Array, width: float, height: float, sides: int = 12) -> Array:
    """Returns a roll of cloth along a closed, roughly level row of a surface."""
    outward = unit((loop - loop[:-1].mean(axis=0)) * (1, 0, 1))
    angle = circle(sides)[:, None, None]
    return loop + outward * width * np.cos(angle) + xyz(0, height, 0) * np.sin(angle)


def mirror(grid: Array) -> Array:
    """Returns the same surface on the other side of x = 0, still facing outward."""
    return grid[:, ::-1] * (-1, 1, 1)


def rotation(x: float, y: float, z: float) -> Array:
    """Returns the matrix that turns by these degrees about X, then Y, then Z."""
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians([x, y, z])), np.cos(np.radians([x, y, z]))
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_z = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    return about_z @ about_y @ about_x


def weld(grid: Array) -> Indices:
    """Numbers the distinct places in a grid, so that seams and poles count once."""
    places = np.rint(grid.reshape(-1, 3) * 1e6 + 0.123).astype(np.int64)
    return np.unique(places, axis=0, return_inverse=True)[1].ravel()


def triangles(grid: Array) -> Indices:
    """Returns a grid's counter-clockwise triangles, less those that a pole collapses."""
    index = np.arange(grid.shape[0] * grid.shape[1]).reshape(grid.shape[:2])
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    faces = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    places = weld(grid)[faces]
    return faces[(places != np.roll(places, 1, axis=1)).all(axis=1)]


def normals(grid: Array) -> Array:
    """Returns smooth normals, each face weighted by its angle at the point."""
    faces, place = triangles(grid), weld(grid)
    corners = grid.reshape(-1, 3)[faces]
    ahead, behind = (unit(np.roll(corners, step, axis=1) - corners) for step in (-1, 1))
    angle = np.arccos(np.clip((ahead * behind).sum(axis=-1, keepdims=True), -1, 1))
    sums = np.zeros((place.max() + 1, 3))
    np.add.at(sums, place[faces], unit(np.cross(ahead, behind)) * angle)
    return unit(sums)[place].reshape(grid.shape)
