"""Writes the mascot as binary glTF."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import rig
import springs
from mesh import SOFTNESS, Mesh

Json = dict[str, Any]

COMPONENTS = {"u1": 5121, "<u2": 5123, "<f4": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTICES, INDICES = 34962, 34963
WALK_SECONDS, WALK_KEYS = 0.8, 24
BLINK = [(0, 0), (0.1, 1), (0.15, 1), (0.3, 0), (2.4, 0)]  # Seconds and weight.


def rounded(values: ArrayLike) -> Any:
    """Drops the last bits, which vary with the maths library, and the sign of zero."""
    return np.round(np.asarray(values, float), 6) + 0.0


class Buffer:
    """The binary chunk, and the views and accessors that describe it."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.views.append(view | ({"target": target} if target else {}))
        self.data += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def add(self, values: ArrayLike, dtype: str = "<f4", target: int | None = None,
            normalized: bool = False) -> int:
        rows = rounded(values).astype(dtype)
        rows = rows.reshape(len(rows), -1)
        self.accessors.append({
            "bufferView": self.view(rows.tobytes(), target), "componentType": COMPONENTS[dtype],
            "normalized": normalized, "count": len(rows), "type": TYPES[rows.shape[1]],
            "min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist(),
        })
        return len(self.accessors) - 1


def primitive(buffer: Buffer, mesh: Mesh, material: str) -> Json:
    joints = np.argsort(-rounded(mesh.weights), axis=1, kind="stable")[:, :4]
    weights = np.rint(np.take_along_axis(mesh.weights, joints, axis=1) * 255)
    weights[:, 0] += 255 - weights.sum(axis=1)
    colors = np.tile([255, 255, 255, round(255 * SOFTNESS[material])], (len(joints), 1))
    return {
        "attributes": {
            "POSITION": buffer.add(mesh.positions, target=VERTICES),
            "NORMAL": buffer.add(mesh.normals, target=VERTICES),
            "TEXCOORD_0": buffer.add(mesh.uvs * (1, -1) + (0, 1), target=VERTICES),
            "COLOR_0": buffer.add(colors, "u1", VERTICES, normalized=True),
            "JOINTS_0": buffer.add(joints * (weights > 0), "u1", VERTICES),
            "WEIGHTS_0": buffer.add(weights, "u1", VERTICES, normalized=True),
        },
        "indices": buffer.add(mesh.triangles.ravel(), "<u2", INDICES),
        "material": list(SOFTNESS).index(material),
    }


def bone_nodes() -> list[Json]:
    world = rig.matrices(rig.STANCE)
    nodes = []
    for name in rig.BONES:
        translation, turn = (rounded(value).tolist() for value in rig.local(world, name))
        children = [i for i, (parent, _) in enumerate(rig.BONES.values()) if parent == name]
        node = {"name": name, "translation": translation, "rotation": turn}
        nodes.append(node | ({"children": children} if children else {}))
    return nodes


def clip(buffer: Buffer, name: str, times: ArrayLike, tracks: list[tuple[int, str, Any]]) -> Json:
    """A track is a node, the property that moves, and its value at each time."""
    keys = buffer.add(times)
    return {
        "name": name,
        "samplers": [{"input": keys, "output": buffer.add(values)} for _, _, values in tracks],
        "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                     for i, (node, path, _) in enumerate(tracks)],
    }


def walk_clip(buffer: Buffer) -> Json:
    phases = np.linspace(0, 1, WALK_KEYS + 1)
    frames = [rig.matrices(rig.walk(phase % 1)) for phase in phases]
    tracks = [(0, "translation", [rig.local(frame, "hips")[0] for frame in frames])]
    for node, name in enumerate(rig.KEYED):
        tracks.append((node, "rotation", [rig.local(frame, name)[1] for frame in frames]))
    return clip(buffer, "walk", phases * WALK_SECONDS, tracks)


def document(buffer: Buffer, meshes: dict[str, Mesh], base_png: bytes) -> Json:
    """The eyes are a mesh of their own, so that no other vertex pays for the morph target."""
    body = [primitive(buffer, mesh, name) for name, mesh in meshes.items() if name != "eyes"]
    eyes = primitive(buffer, meshes["eyes"], "eyes")
    eyes["targets"] = [{"POSITION": buffer.add(meshes["eyes"].blink, target=VERTICES)}]
    unbind = [np.linalg.inv(matrix).T for matrix in rig.matrices(rig.STANCE).values()]
    bones = len(rig.BONES)
    times, shut = zip(*BLINK)
    matte = {"baseColorTexture": {"index": 0}, "metallicFactor": 0}
    return {
        "asset": {"version": "2.0", "generator": "toonrast assets/generator"},
        "extensionsUsed": ["VRMC_springBone"],
        "extensions": {"VRMC_springBone": springs.extension()},
        "scene": 0,
        "scenes": [{"nodes": [0, bones, bones + 1]}],
        "nodes": [*bone_nodes(), {"name": "body", "mesh": 0, "skin": 0},
                  {"name": "eyes", "mesh": 1, "skin": 0}],
        "meshes": [{"name": "body", "primitives": body},
                   {"name": "eyes", "primitives": [eyes], "extras": {"targetNames": ["blink"]}}],
        "skins": [{"joints": list(range(bones)), "inverseBindMatrices": buffer.add(unbind)}],
        "animations": [walk_clip(buffer),
                       clip(buffer, "blink", times, [(bones + 1, "weights", shut)])],
        "materials": [{"name": name, "pbrMetallicRoughness": matte} for name in SOFTNESS],
        "textures": [{"source": 0}],
        "images": [{"bufferView": buffer.view(base_png), "mimeType": "image/png"}],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }


def glb(meshes: dict[str, Mesh], base_png: bytes) -> bytes:
    buffer = Buffer()
    text = json.dumps(document(buffer, meshes, base_png), separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer.data), b"BIN\0") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
