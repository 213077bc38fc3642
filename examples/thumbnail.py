"""Draws a model through the shared library: thumbnail.py MODEL OUT.png [KEY=VALUE...]"""

import ctypes
import os
import sys
from ctypes import c_char_p, c_void_p

toon = ctypes.CDLL("libtoonrast.so.1")
toon.toon_context_create.restype = c_void_p
toon.toon_context_error.restype = toon.toon_context_warnings.restype = c_char_p


def thumbnail(model: str, output: str, settings: list[str]) -> None:
    context = c_void_p(toon.toon_context_create())

    def check(status: int) -> None:
        if status != 0:
            raise RuntimeError(toon.toon_context_error(context).decode(errors="replace"))

    try:
        for setting in settings:
            key, _, value = os.fsencode(setting).partition(b"=")
            check(toon.toon_context_set(context, key, value))
        check(toon.toon_context_load(context, os.fsencode(model)))
        sys.stderr.buffer.write(toon.toon_context_warnings(context))
        check(toon.toon_context_save(context, b"render", os.fsencode(output)))
    finally:
        toon.toon_context_destroy(context)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    try:
        thumbnail(sys.argv[1], sys.argv[2], ["size=256", *sys.argv[3:]])
    except RuntimeError as error:
        sys.exit(str(error))
