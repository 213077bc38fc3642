"""Draws the benchmark's scenes with llvmpipe, as a careful application would.

Meshes, textures and shaders are made once. Draws are grouped by material, outlines follow the
surfaces that hide most of them, and the picture is drawn upside down, so that it needs no flip.
"""

import statistics
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import gles
from gles import GL
from meshes import Mesh
from scenes import Json

Matrix = NDArray[np.float64]


def glsl(value: Any) -> str:
    numbers = np.atleast_1d(value).astype(float)
    kind = f"vec{len(numbers)}" if len(numbers) > 1 else "float"
    return f"{kind}({', '.join(map(str, numbers))})"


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


def world_to_clip(scene: Json, degrees: float) -> Matrix:
    """With the eye turned about the target."""
    camera, (width, height) = scene["camera"], scene["size"]
    offset = turn_about_y(degrees) @ np.subtract(camera["eye"], camera["target"])
    back = unit(offset)
    right = unit([back[2], 0, -back[0]])
    view = np.identity(4)
    view[:3, :3] = right, np.cross(back, right), back
    view[:3, 3] = -view[:3, :3] @ (camera["target"] + offset)
    zoom, near, far = 1 / np.tan(np.radians(camera["fov_y"] / 2)), camera["near"], camera["far"]
    lens = np.diag([zoom * height / width, -zoom, (far + near) / (near - far), 0])
    lens[2, 3], lens[3, 2] = 2 * far * near / (near - far), -1
    return lens @ view


def band(banding: Json) -> str:
    if banding["type"] == "ramp":
        return "texture(ramp, vec2(h, 0.5)).rgb"
    if banding["type"] == "step":
        return f"step({glsl(banding['threshold'])}, h)"
    return f"smoothstep({glsl(banding['min'])}, {glsl(banding['max'])}, h)"


def surface_macros(scene: Json, material: Json) -> dict[str, str]:
    switches = {
        "BASE_MAP": "base_map" in material,
        "MASK": material.get("alpha") == "mask",
        "TWO_SIDED": material.get("cull") == "none",
    }
    return {name: "" for name, on in switches.items() if on} | {
        "TO_LIGHT": glsl(unit(scene["lights"][0]["to_light"])),
        "BAND": band(material["banding"]),
        "BASE_COLOR": glsl(material.get("base_color", [1, 1, 1, 1])),
        "SSS_COLOR": glsl(material.get("sss_color", [1, 1, 1])),
        "UV_SCALE": glsl(material.get("uv_scale", [1, 1])),
    }


class Batch(NamedTuple):
    """The draws of one model with one program."""

    model: str
    to_world: list[Matrix]
    program: int
    textures: list[int]
    cull: int | None
    blend: bool


class Peer:
    """One scene, ready to draw."""

    def __init__(self, scene: Json, models: dict[str, Mesh], folder: Path) -> None:
        self.scene, self.models, self.folder = scene, models, folder
        self.pixels = np.zeros((*scene["size"][::-1], 4), np.uint8)
        self.drawn = self.resolved = gles.framebuffer(scene["size"], scene["samples"], depth=True)
        if scene["samples"] > 1:
            self.resolved = gles.framebuffer(scene["size"], 1, depth=False)

        groups: dict[str, list[Json]] = {}
        for thing in scene["objects"]:
            groups.setdefault(f"{thing['model']} {thing['material']}", []).append(thing)
        batches = [self.surfaces(things) for things in groups.values()]
        batches += [self.outlines(t) for t in groups.values() if "outline" in t[0]["material"]]
        self.batches = sorted(batches, key=lambda batch: batch.blend)
        self.arrays = {batch.model: gles.vertex_array(models[batch.model]) for batch in batches}

    def surfaces(self, things: list[Json]) -> Batch:
        material = things[0]["material"]
        program = gles.program("surface", surface_macros(self.scene, material))
        GL.glUseProgram(program)
        keys = material | material["banding"]
        textures: list[int] = []
        for name in ("base_map", "sss_map", "ramp"):
            if name in keys:
                GL.glUniform1i(GL.glGetUniformLocation(program, name), len(textures))
                textures.append(gles.texture(self.folder / keys[name], is_ramp=name == "ramp"))
        cull = None if material.get("cull") == "none" else GL.GL_BACK
        blend = material.get("alpha") == "blend"
        places = list(map(object_to_world, things))
        return Batch(things[0]["model"], places, program, textures, cull, blend)

    def outlines(self, things: list[Json]) -> Batch:
        settings = things[0]["material"]["outline"] | {"size": self.scene["size"]}
        program = gles.program("outline", {key.upper(): glsl(v) for key, v in settings.items()})
        places = list(map(object_to_world, things))
        return Batch(things[0]["model"], places, program, [], GL.GL_FRONT, False)

    def draw_batch(self, batch: Batch, camera: Matrix) -> None:
        GL.glUseProgram(batch.program)
        GL.glBindVertexArray(self.arrays[batch.model])
        for slot, texture in enumerate(batch.textures):
            GL.glActiveTexture(GL.GL_TEXTURE0 + slot)
            GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
        (GL.glEnable if batch.cull else GL.glDisable)(GL.GL_CULL_FACE)
        GL.glCullFace(batch.cull or GL.GL_BACK)
        (GL.glEnable if batch.blend else GL.glDisable)(GL.GL_BLEND)
        GL.glDepthMask(not batch.blend)
        count = self.models[batch.model].triangles.size
        to_clip = GL.glGetUniformLocation(batch.program, "to_clip")
        to_world = GL.glGetUniformLocation(batch.program, "to_world")
        for matrix in batch.to_world:
            GL.glUniformMatrix4fv(to_clip, 1, True, np.float32(camera @ matrix))
            GL.glUniformMatrix4fv(to_world, 1, True, np.float32(matrix))
            GL.glDrawElements(GL.GL_TRIANGLES, count, GL.GL_UNSIGNED_INT, None)

    def draw(self, camera: Matrix) -> float:
        """Returns the milliseconds from the clear to finished, premultiplied `pixels`."""
        started = time.perf_counter()
        whole = (0, 0, *self.scene["size"])
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.drawn)
        GL.glDepthMask(True)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        for batch in self.batches:
            self.draw_batch(batch, camera)
        if self.resolved != self.drawn:
            GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, self.resolved)
            GL.glBlitFramebuffer(*whole, *whole, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
            GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, self.resolved)
        GL.glReadPixels(*whole, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, self.pixels)
        return 1000 * (time.perf_counter() - started)

    def median_ms(self, frames: int) -> float:
        """Draws the frames that `toonrast bench` draws, after two to warm up."""
        GL.glViewport(0, 0, *self.scene["size"])
        GL.glClearColor(*self.scene["background"])
        GL.glFrontFace(GL.GL_CW)
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glDepthFunc(GL.GL_LEQUAL)
        behind = GL.GL_ONE_MINUS_SRC_ALPHA
        GL.glBlendFuncSeparate(GL.GL_SRC_ALPHA, behind, GL.GL_ONE, behind)
        cameras = [world_to_clip(self.scene, 360 * i / frames) for i in [0, 0, *range(frames)]]
        return statistics.median([self.draw(camera) for camera in cameras][2:])
