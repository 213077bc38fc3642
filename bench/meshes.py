"""The benchmark's meshes, as arrays for the peer and as OBJ files for toonrast."""

import json
import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]


class Mesh(NamedTuple):
    positions: Floats
    normals: Floats
    uvs: Floats
    triangles: NDArray[np.uint32]


def floats(values: ArrayLike) -> Floats:
    return np.array(values, np.float32)


def read_glb(path: Path) -> Mesh:
    """Joins the primitives of one of our own files, which are packed and already in place."""
    data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    gltf, binary = json.loads(data[20 : 20 + length]), data[28 + length :]

    def read(index: int, columns: int, dtype: str = "<f4") -> Floats:
        view = gltf["bufferViews"][gltf["accessors"][index]["bufferView"]]
        chunk = binary[view["byteOffset"] :][: view["byteLength"]]
        return np.frombuffer(chunk, dtype).reshape(-1, columns)

    parts: list[Mesh] = []
    for primitive in (each for mesh in gltf["meshes"] for each in mesh["primitives"]):
        names = primitive["attributes"]
        uvs = read(names["TEXCOORD_0"], 2) * floats([1, -1]) + floats([0, 1])
        triangles = read(primitive["indices"], 3, "<u2").astype(np.uint32)
        triangles += sum(len(part.positions) for part in parts)
        parts.append(Mesh(read(names["POSITION"], 3), read(names["NORMAL"], 3), uvs, triangles))
    return Mesh._make(np.concatenate(arrays) for arrays in zip(*parts))


def grid(columns: int, rows: int) -> tuple[Floats, NDArray[np.uint32]]:
    """Returns the UVs and triangles of a sheet."""
    u, v = np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, rows + 1))
    corners = np.arange(u.size).reshape(u.shape)[:-1, :-1].reshape(-1, 1)
    triangles = corners + [0, 1, columns + 2, 0, columns + 2, columns + 1]
    return floats([u.ravel(), v.ravel()]).T, triangles.reshape(-1, 3).astype(np.uint32)


def floor() -> Mesh:
    uvs, triangles = grid(1, 1)
    u, v = uvs.T
    positions = floats([2 * u - 1, 0 * u, 1 - 2 * v]).T
    return Mesh(positions, floats([[0, 1, 0]] * 4), uvs, triangles)


def sphere() -> Mesh:
    uvs, triangles = grid(64, 32)
    around, up = 2 * np.pi * (uvs[:, 0] % 1), np.pi * (uvs[:, 1] - 0.5)
    points = floats([np.sin(around) * np.cos(up), np.sin(up), np.cos(around) * np.cos(up)]).T
    return Mesh(points, points, uvs, triangles)


def hull_normals(mesh: Mesh) -> Floats:
    """At each vertex, the sum of the distinct normals at its position."""
    _, first, place = np.unique(mesh.positions, axis=0, return_index=True, return_inverse=True)
    place = place.ravel()
    _, distinct = np.unique(np.column_stack([place, mesh.normals]), axis=0, return_index=True)
    sums = np.zeros((len(first), 3), np.float32)
    np.add.at(sums, place[distinct], mesh.normals[distinct])
    return sums[place]


def write_obj(mesh: Mesh, path: Path) -> None:
    with path.open("w", encoding="ascii") as file:
        np.savetxt(file, mesh.positions, "v %.9g %.9g %.9g")
        np.savetxt(file, mesh.normals, "vn %.9g %.9g %.9g")
        np.savetxt(file, mesh.uvs, "vt %.9g %.9g")
        np.savetxt(file, np.repeat(mesh.triangles + 1, 3, axis=1), "f" + " %d/%d/%d" * 3)
