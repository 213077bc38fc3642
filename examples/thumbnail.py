"""Draws a model through the shared library: thumbnail.py MODEL OUT.png [KEY=VALUE...]"""

import ctypes
import os
import sys
from ctypes import c_char_p, c_void_p

toon = ctypes.CDLL("libtoonrast.so.1")
toon.toon_studio_create.restype = c_void_p
toon.toon_studio_error.restype = toon.toon_studio_warnings.restype = c_char_p


def thumbnail(model: str, output: str, settings: list[str]) -> None:
    studio = c_void_p(toon.toon_studio_create())

    def check(status: int) -> None:
        if status != 0:
            raise RuntimeError(toon.toon_studio_error(studio).decode(errors="replace"))

    try:
        for setting in settings:
            key, _, value = os.fsencode(setting).partition(b"=")
            check(toon.toon_studio_set(studio, key, value))
        check(toon.toon_studio_load(studio, os.fsencode(model)))
        sys.stderr.buffer.write(toon.toon_studio_warnings(studio))
        check(toon.toon_studio_save(studio, b"render", os.fsencode(output)))
    finally:
        toon.toon_studio_destroy(studio)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    try:
        thumbnail(sys.argv[1], sys.argv[2], ["size=256", *sys.argv[3:]])
    except RuntimeError as error:
        sys.exit(str(error))
