"""What a part is painted on."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import ImageColor

from palette import Swatch
from shapes import Array


def resample(values: Array, at: Array) -> Array:
    """Interpolates along the first axis, at places from 0 to 1."""
    place = at * (len(values) - 1)
    i = np.minimum(place.astype(int), len(values) - 2)
    t = (place - i)[:, None, None]
    return values[i] * (1 - t) + values[i + 1] * t


def rgb(color: str) -> Array:
    return np.array(ImageColor.getrgb(color)) / 255


class Canvas:
    """One part's texels in the base, SSS and control maps, painted together.

    Masks are built from u and v, which span the part's grid, or from x, y and z, the point that
    the texel lands on. A mask is 0 to 1, or boolean.
    """

    def __init__(self, grid: Array, u: Array, v: Array) -> None:
        self.u, self.v = np.meshgrid(u, v)
        self.x, self.y, self.z = resample(resample(grid, v).swapaxes(0, 1), u).T
        self.texels = np.zeros((len(v), len(u), 10))
        self.base, self.sss, self.control = np.split(self.texels, [3, 6], axis=-1)
        self.control[...] = (0, 0.5, 0, 1)

    def fill(self, swatch: Swatch, mask: ArrayLike = 1) -> None:
        cover = np.asarray(mask, float)[..., None]
        layers = (self.base, self.sss, self.control[..., ::2])
        values = (rgb(swatch.lit), rgb(swatch.shade), np.array([swatch.gloss, swatch.spread]))
        for layer, value in zip(layers, values):
            layer += (value - layer) * cover

    def bias(self, amount: ArrayLike) -> None:
        """Adds to the light value: below 0 the shadow comes early, as in a crease."""
        self.control[..., 1] += np.asarray(amount)

    def ink(self, mask: ArrayLike) -> None:
        """Draws in the line mask."""
        self.control[..., 3] *= 1 - 0.4 * np.asarray(mask, float)

    def oval(self, x: float, y: float, width: float, height: float) -> Array:
        """Returns the distance from (x, y), seen from the front, with 1 on the oval's edge."""
        return np.hypot((self.x - x) / width, (self.y - y) / height)


def zigzag(value: ArrayLike) -> Array:
    """Is 0 at whole numbers and 1 half way between them."""
    return 2 * np.abs(np.subtract(value, np.rint(value)))
