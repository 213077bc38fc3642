"""Draws the benchmark's scenes with llvmpipe, as a careful application would.

Meshes, textures and shaders are made once. Draws are grouped by material, outlines follow the
surfaces that hide most of them, and the picture is drawn upside down, so that it needs no flip.
A floor is known to need no outline and to cast no shadow.
"""

import statistics
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import gles
from gles import GL
from meshes import Mesh
from scenes import Json
from spaces import Matrix, fit_to_clip, object_to_world, unit, view_to_clip, world_to_view

# From the world to each space that a shader may ask for, by the name of its uniform.
Spaces = dict[str, Matrix]


def glsl(value: Any) -> str:
    numbers = np.atleast_1d(value).astype(float)
    kind = f"vec{len(numbers)}" if len(numbers) > 1 else "float"
    return f"{kind}({', '.join(map(str, numbers))})"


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


def linear(color: list[float]) -> str:
    return glsl([c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color])


def cel_macros(scene: Json, material: Json) -> dict[str, str]:
    second, rim = material["second_shade"], material["rim"]
    edges = {"BAND": material["banding"], "SECOND_BAND": second, "RIM_BAND": rim["banding"]}
    return {name: glsl([edge["min"], edge["max"]]) for name, edge in edges.items()} | {
        "TO_LIGHT": glsl(unit(scene["lights"][0]["to_light"])),
        "SSS_COLOR": linear(material["sss_color"]),
        "SECOND_COLOR": linear(second["color"]),
        "RIM_COLOR": linear(rim["color"]),
        "RIM_WIDTH": glsl(rim["width"]),
        "UV_SCALE": glsl(material.get("uv_scale", [1, 1])),
    }


def outline_macros(scene: Json, material: Json) -> dict[str, str]:
    outline = material["outline"]
    macros = {"WIDTH": glsl(outline["width"]), "SIZE": glsl(scene["size"])}
    if not outline.get("light_mix"):
        return macros | {"COLOR": glsl(outline["color"])}
    uv_scale = glsl(material.get("uv_scale", [1, 1]))
    return macros | {"TINT": linear(outline["color"]), "UV_SCALE": uv_scale}


class Batch(NamedTuple):
    """The draws of one model with one program."""

    model: str
    to_world: list[Matrix]
    program: int
    textures: list[int]
    cull: int | None
    blend: bool
    uniforms: dict[str, int]  # The places of the matrices that it reads.


def batch_of(things: list[Json], program: int, textures: dict[str, int], cull: int | None,
             blend: bool = False) -> Batch:  # fmt: skip
    GL.glUseProgram(program)
    for slot, name in enumerate(textures):
        GL.glUniform1i(GL.glGetUniformLocation(program, name), slot)
    names = ("to_world", "to_view", "to_clip", "to_shadow")
    uniforms = {name: at for name in names if (at := GL.glGetUniformLocation(program, name)) >= 0}
    model, places = things[0]["model"], list(map(object_to_world, things))
    return Batch(model, places, program, list(textures.values()), cull, blend, uniforms)


class Peer:
    """One scene, ready to draw."""

    def __init__(self, scene: Json, models: dict[str, Mesh], folder: Path) -> None:
        self.scene, self.models, self.folder = scene, models, folder
        self.pixels = np.zeros((*scene["size"][::-1], 4), np.uint8)
        self.drawn = self.resolved = gles.framebuffer(scene["size"], scene["samples"], depth=True)
        if scene["samples"] > 1:
            self.resolved = gles.framebuffer(scene["size"], 1, depth=False)
        self.textures: dict[str, int] = {}
        self.cel = scene.get("style") == "cel"
        if self.cel:
            self.shadow_map = gles.shadow_map(min(2 * scene["size"][1], 1024))

        groups: dict[str, list[Json]] = {}
        for thing in scene["objects"]:
            groups.setdefault(f"{thing['model']} {thing['material']}", []).append(thing)
        solids = [things for things in groups.values() if things[0]["model"] != "floor.obj"]
        batches = [self.surfaces(things) for things in groups.values()]
        batches += [self.outlines(t) for t in solids if "outline" in t[0]["material"]]
        self.batches = sorted(batches, key=lambda batch: batch.blend)
        self.casters = [self.shadows(things) for things in solids if self.cel]
        self.arrays = {batch.model: gles.vertex_array(models[batch.model]) for batch in batches}

    def texture(self, name: str, is_ramp: bool = False) -> int:
        if name not in self.textures:
            self.textures[name] = gles.texture(self.folder / name, is_ramp, srgb=self.cel)
        return self.textures[name]

    def surfaces(self, things: list[Json]) -> Batch:
        material = things[0]["material"]
        keys = material | material["banding"]
        names = [name for name in ("base_map", "sss_map", "ramp") if name in keys]
        textures = {name: self.texture(keys[name], is_ramp=name == "ramp") for name in names}
        if self.cel:
            program = gles.program("cel", cel_macros(self.scene, material))
            textures["shadow_map"] = self.shadow_map.texture
        else:
            program = gles.program("surface", surface_macros(self.scene, material))
        cull = None if material.get("cull") == "none" else GL.GL_BACK
        return batch_of(things, program, textures, cull, blend=material.get("alpha") == "blend")

    def outlines(self, things: list[Json]) -> Batch:
        material = things[0]["material"]
        macros = outline_macros(self.scene, material)
        textures = {"base_map": self.texture(material["base_map"])} if "TINT" in macros else {}
        return batch_of(things, gles.program("outline", macros), textures, GL.GL_FRONT)

    def shadows(self, things: list[Json]) -> Batch:
        return batch_of(things, gles.program("shadow", {}), {}, GL.GL_BACK)

    def spaces_at(self, degrees: float) -> Spaces:
        view = world_to_view(self.scene["camera"], degrees)
        clip = view_to_clip(self.scene) @ view
        spaces = {"to_world": np.identity(4), "to_view": view, "to_clip": clip}
        if self.casters:
            points = [
                matrix[:3, :3] @ self.models[batch.model].positions.T + matrix[:3, 3:]
                for batch in self.casters
                for matrix in batch.to_world
            ]
            to_light = self.scene["lights"][0]["to_light"] @ view[:3, :3]  # It follows the camera.
            spaces["to_shadow"] = fit_to_clip(np.hstack(points), to_light)
        return spaces

    def draw_batch(self, batch: Batch, spaces: Spaces) -> None:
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
        for matrix in batch.to_world:
            for name, place in batch.uniforms.items():
                GL.glUniformMatrix4fv(place, 1, True, np.float32(spaces[name] @ matrix))
            GL.glDrawElements(GL.GL_TRIANGLES, count, GL.GL_UNSIGNED_INT, None)

    def draw_shadows(self, spaces: Spaces) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.shadow_map.framebuffer)
        GL.glViewport(0, 0, self.shadow_map.side, self.shadow_map.side)
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
        GL.glEnable(GL.GL_POLYGON_OFFSET_FILL)
        for batch in self.casters:
            self.draw_batch(batch, spaces)
        GL.glDisable(GL.GL_POLYGON_OFFSET_FILL)

    def draw(self, spaces: Spaces) -> float:
        """Returns the milliseconds from the clear to finished, premultiplied `pixels`."""
        started = time.perf_counter()
        whole = (0, 0, *self.scene["size"])
        GL.glDepthMask(True)
        if self.casters:
            self.draw_shadows(spaces)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.drawn)
        GL.glViewport(*whole)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        for batch in self.batches:
            self.draw_batch(batch, spaces)
        if self.resolved != self.drawn:
            GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, self.resolved)
            GL.glBlitFramebuffer(*whole, *whole, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
            GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, self.resolved)
        GL.glReadPixels(*whole, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, self.pixels)
        return 1000 * (time.perf_counter() - started)

    def median_ms(self, frames: int) -> float:
        """Draws the frames that `toonrast bench` draws, after one that compiles the shaders."""
        GL.glClearColor(*self.scene["background"])
        GL.glFrontFace(GL.GL_CW)
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glDepthFunc(GL.GL_LEQUAL)
        GL.glPolygonOffset(2, 64)
        behind = GL.GL_ONE_MINUS_SRC_ALPHA
        GL.glBlendFuncSeparate(GL.GL_SRC_ALPHA, behind, GL.GL_ONE, behind)
        views = [self.spaces_at(360 * i / frames) for i in [0, *range(frames)]]
        return statistics.median([self.draw(spaces) for spaces in views][1:])
