"""Runs the program in a fresh folder, on small models that are made here."""

import base64
import itertools
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

PROGRAM = os.path.abspath(sys.argv[1])
ROOT = Path(__file__).resolve().parents[2]
MASCOT = ROOT / "assets/mascot.glb"

# Each part shows its own pure colour, with hard edges.
FLAT = "--style none --samples 1 --set material.unlit=true"
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def box(low, high):
    """Returns the positions and normals of twelve triangles."""
    positions, normals = [], []
    for axis, side in itertools.product(range(3), (0, 1)):
        corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
        for u, v in corners if side else corners[::-1]:
            positions.append(np.where(np.roll([side, u, v], axis), high, low))
            normals.append(np.roll([2 * side - 1, 0, 0], axis))
    return positions, normals


class Gltf:
    def __init__(self):
        self.doc = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}]}
        self.data = b""
        self.add("nodes", {"name": "root", "children": []})

    def add(self, key, entry):
        self.doc.setdefault(key, []).append(entry)
        return len(self.doc[key]) - 1

    def accessor(self, values):
        array = np.array(values, "<f4").reshape(len(values), -1)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": array.nbytes}
        self.data += array.tobytes()
        entry = {"bufferView": self.add("bufferViews", view), "componentType": 5126}
        entry |= {"count": len(array), "type": {1: "SCALAR", 3: "VEC3"}[array.shape[1]]}
        return self.add("accessors", entry | {"min": array.min(0).tolist(), "max": array.max(0).tolist()})

    def node(self, name, **keys):
        index = self.add("nodes", {"name": name, **keys})
        self.doc["nodes"][0]["children"].append(index)
        return index

    def part(self, name, low, high, colour):
        factor = [channel / 255 for channel in colour] + [1]
        material = self.add("materials", {"name": name, "pbrMetallicRoughness": {"baseColorFactor": factor}})
        attributes = dict(zip(("POSITION", "NORMAL"), map(self.accessor, box(low, high))))
        mesh = self.add("meshes", {"primitives": [{"attributes": attributes, "material": material}]})
        return self.node(name, mesh=mesh)

    def slide(self, name, node, times, places):
        sampler = {"input": self.accessor(times), "output": self.accessor(places)}
        channel = {"sampler": 0, "target": {"node": node, "path": "translation"}}
        self.add("animations", {"name": name, "samplers": [sampler], "channels": [channel]})

    def save(self, path):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        buffers = [{"uri": uri, "byteLength": len(self.data)}]
        Path(path).write_text(json.dumps(self.doc | {"buffers": buffers}))


def robot():
    """A red body, 1 tall, with a green nose toward +Z and a blue hand that reaches along +X."""
    model = Gltf()
    model.part("body", (-0.25, 0, -0.25), (0.25, 1, 0.25), RED)
    model.part("nose", (-0.125, 0.625, 0.25), (0.125, 0.875, 0.5), GREEN)
    hand = model.part("hand", (0.25, 0.25, -0.125), (0.5, 0.5, 0.125), BLUE)
    lens = {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0.1, "zfar": 20}}
    eye = model.node("eye", camera=model.add("cameras", lens | {"name": "front"}), translation=[0, 0.5, 5])
    model.slide("reach", hand, [0, 1], [(0, 0, 0), (1, 0, 0)])
    model.slide("run", 0, [0, 0.5], [(0, 0, 0), (4, 0, 0)])
    model.slide("pan", eye, [0, 1], [(0, 0.5, 5), (1, 0.5, 5)])
    return model


def pixels(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def apng_frames(path):
    with Image.open(path) as image:
        return [np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(image)]


def mask(picture, colour=None):
    return picture[..., 3] > 0 if colour is None else (picture == (*colour, 255)).all(-1)


def extent(picture, colour=None):
    """Returns the left, top, right and bottom edge of what is drawn, or of one colour."""
    rows, columns = np.nonzero(mask(picture, colour))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def command(*arguments):
    """A string is split at its spaces; a path or a list gives words as they are."""
    words = ["wine", PROGRAM] if PROGRAM.endswith(".exe") else [PROGRAM]
    for each in arguments:
        words += each.split() if isinstance(each, str) else each if isinstance(each, list) else [each]
    return words


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        robot().save("robot.gltf")

    def run_program(self, *arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run(command(*arguments), stderr=subprocess.PIPE, timeout=120, check=False, **options)
        result.stderr = result.stderr.decode()
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def fails(self, status, *arguments, saying=(), **options):
        """Checks the message, and that the folder is as it was."""
        before = self.snapshot()
        result = self.run_program(*arguments, status=status, **options)
        self.assertTrue(result.stderr.startswith("toonrast: "), result.stderr)
        for words in [saying] if isinstance(saying, str) else saying:
            self.assertIn(words, result.stderr)
        self.assertEqual(self.snapshot(), before)
        return result

    def snapshot(self):
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def render(self, *arguments):
        self.run_program("render -o render.png", *arguments)
        return pixels("render.png")

    def assert_same(self, a, b):
        np.testing.assert_array_equal(a, b)

    def assert_differ(self, a, b):
        self.assertFalse(np.array_equal(a, b))

    def assert_clear_border(self, picture):
        self.assertTrue(picture[..., 3].any())
        self.assertFalse(picture[[0, -1], :, 3].any() or picture[:, [0, -1], 3].any())


def main():
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
