"""The matrices that lead from an object to the camera and to the shadow map."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenes import Json

Matrix = NDArray[np.float64]


def unit(vector: Any) -> Matrix:
    return np.divide(vector, np.linalg.norm(vector))


def turn_about_y(degrees: float) -> Matrix:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])


def object_to_world(thing: Json) -> Matrix:
    matrix = np.identity(4)
    matrix[:3, :3] = turn_about_y(thing["rotation"][1]) * thing["scale"]
    matrix[:3, 3] = thing["translation"]
    return matrix


def facing_away_from(direction: Any) -> Matrix:
    back = unit(direction)
    right = unit([back[2], 0, -back[0]])
    matrix = np.identity(4)
    matrix[:3, :3] = right, np.cross(back, right), back
    return matrix


def world_to_view(camera: Json, degrees: float) -> Matrix:
    """With the eye turned about the target."""
    offset = turn_about_y(degrees) @ np.subtract(camera["eye"], camera["target"])
    view = facing_away_from(offset)
    view[:3, 3] = -view[:3, :3] @ (camera["target"] + offset)
    return view


def view_to_clip(scene: Json) -> Matrix:
    camera, (width, height) = scene["camera"], scene["size"]
    zoom, near, far = 1 / np.tan(np.radians(camera["fov_y"] / 2)), camera["near"], camera["far"]
    lens = np.diag([zoom * height / width, -zoom, (far + near) / (near - far), 0])
    lens[2, 3], lens[3, 2] = 2 * far * near / (near - far), -1
    return lens


def fit_to_clip(points: Matrix, to_light: Matrix) -> Matrix:
    """The light's orthographic view of the points, with an empty border. It is upside down, as the
    camera's is, so that front faces wind the same way in both."""
    view = facing_away_from(to_light)
    seen = view[:3, :3] @ points
    low, high = seen.min(axis=1), seen.max(axis=1)
    scale = np.array([1.96, -1.96, -1.96]) / (high - low)
    lens = np.diag([*scale, 1])
    lens[:3, 3] = -scale * (low + high) / 2
    return lens @ view
