"""Joins parts into one set of vertices for each material, in the stance."""

from typing import NamedTuple

import numpy as np

import rig
import shapes
from atlas import Cell
from part import Part
from shapes import Array, Indices

# How soft each material's band is, as a gradient ramp's row. It goes in the vertex colour's alpha,
# which an opaque glTF material ignores, so the colours stay white and tint nothing.
SOFTNESS = {"face": 1.0, "eyes": 1.0, "skin": 1.0, "hair": 0.0, "cloth": 0.3, "tail": 0.0}


class Mesh(NamedTuple):
    positions: Array
    normals: Array
    uvs: Array
    weights: Array  # One column for each bone.
    blink: Array  # Offsets.
    triangles: Indices


def posed(part: Part, cell: Cell, first_vertex: int) -> Mesh:
    points = part.grid.reshape(-1, 3)
    weights = np.zeros((len(points), len(rig.BONES)))
    for bone, weight in part.weights().items():
        weights[:, list(rig.BONES).index(bone)] = weight.ravel()
    matrices = np.einsum("vb,bij->vij", weights, rig.from_t_pose(rig.STANCE))

    def turned(vectors: Array) -> Array:
        return np.einsum("vij,vj->vi", matrices[:, :3, :3], vectors.reshape(-1, 3))

    positions = turned(points) + matrices[:, :3, 3]
    normals = shapes.normals(positions.reshape(part.grid.shape)).reshape(-1, 3)
    if part.lean is not None:
        normals = shapes.unit(normals + turned(part.lean))
    blink = turned((part.grid if part.blink is None else part.blink) - part.grid)
    uvs = cell.uvs(part.grid).reshape(-1, 2)
    return Mesh(positions, normals, uvs, weights, blink, shapes.triangles(part.grid) + first_vertex)


def join(cells: dict[Part, Cell], material: str) -> Mesh:
    meshes: list[Mesh] = []
    for part, cell in cells.items():
        if part.material == material:
            meshes.append(posed(part, cell, sum(len(mesh.positions) for mesh in meshes)))
    return Mesh(*(np.concatenate(field) for field in zip(*meshes)))
