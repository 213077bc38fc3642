"""The benchmark's scenes, as scene files, and the models and images that they name."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import meshes

Json = dict[str, Any]

ASSETS = Path(__file__).resolve().parent.parent / "assets"
BAND = {"type": "smoothstep", "min": 0.64, "max": 0.68}
RAMP = {"type": "ramp", "ramp": "ramp.png"}
PAINTED = {"base_map": "mascot-base.png", "sss_map": "mascot-sss.png", "banding": BAND}
CLAY = {
    "base_color": [1, 0.9, 0.8, 1],
    "sss_color": [0.5, 0.4, 0.6],
    "banding": {"type": "step", "threshold": 0.75},
}
PAVING = {"base_map": "tiles.png", "sss_map": "tiles-sss.png", "uv_scale": [12, 12]}
LACE = {"base_map": "lace.png", "sss_map": "tiles-sss.png", "banding": BAND, "cull": "none"}


def inked(width: float) -> Json:
    return PAINTED | {"outline": {"width": width, "color": [0.2, 0.08, 0.15]}}


def thing(model: str, material: Json, x: float = 0, z: float = 0, turn: float = 0,
          scale: float = 1) -> Json:  # fmt: skip
    place = {"translation": [x, 0, z], "rotation": [0, turn, 0], "scale": [scale] * 3}
    return {"model": f"{model}.obj", "material": material} | place


def mascots(side: int, material: Json) -> list[Json]:
    """A square of them, each facing another way."""
    steps = [1.1 * (i - (side - 1) / 2) for i in range(side)]
    places = [(x, z) for z in steps for x in steps]
    return [thing("mascot", material, x, z, 55 * i) for i, (x, z) in enumerate(places)]


def scene(stress: str, objects: list[Json], eye: list[float], height: float, samples: int) -> Json:
    return {
        "extras": {"stress": stress},
        "size": [1920, 1080],
        "samples": samples,
        "color_space": "gamma",
        "background": [0.2, 0.22, 0.28, 1],
        "camera": {"eye": eye, "target": [0, height, 0], "fov_y": 35, "near": 0.5, "far": 60},
        "lights": [{"to_light": [-0.6, 0.6, 0.5]}],
        "objects": objects,
    }


def cel(stress: str, objects: list[Json], eye: list[float], height: float) -> Json:
    """In the look that a bare glTF model gets."""
    plain = scene(stress, objects, eye, height, 4)
    del plain["lights"], plain["samples"]
    return plain | {"style": "cel", "color_space": "linear"}


# As in its glTF file. A style would draw both sides of these open OBJ meshes.
MASCOT = {"base_map": "mascot-base.png", "cull": "back", "atlas": True}
GRAIN = {"base_map": "grain.png", "cull": "back"}
BOULDERS = [
    *(thing("sphere", GRAIN, x, z, 70 * x) for x, z in [(-1.5, -0.4), (0.4, 0.9), (1.3, -1.1)]),
    thing("floor", GRAIN | {"uv_scale": [8, 8]}, scale=20),
]
TILES = {"base_map": "tiles.png", "cull": "back", "uv_scale": [12, 12]}
CAST = [*mascots(3, MASCOT), thing("floor", TILES, scale=20)]
SPRITE = {"size": [128, 128], "background": [0, 0, 0, 0]}
DEFAULT_LOOK = {
    "cel-portrait": cel("a close-up", [thing("mascot", MASCOT)], [0.3, 1.1, 1.6], 0.92),
    "cel-detailed": cel("fine texture in every pixel", BOULDERS, [0, 4, 4], 0.2),
    "cel-stage": cel("nine models on a floor", CAST, [0, 4, 5], 0.4),
    "cel-sprite": cel("128x128", [thing("mascot", MASCOT)], [0, 1.3, 2.5], 0.7) | SPRITE,
}

STAGE = [*mascots(3, PAINTED | {"banding": RAMP}),
         thing("floor", PAVING | {"banding": RAMP}, scale=20)]  # fmt: skip
SHELLS = [
    thing("sphere", LACE | {"alpha": "mask" if i else "blend"}, turn=17 * i, scale=1 - 0.07 * i)
    for i in range(5)
]
PLAIN_LOOK = {
    "portrait": scene("two maps", [thing("mascot", PAINTED)], [0.3, 1.1, 1.6], 0.92, 1),
    "portrait-inked": scene(
        "an outline, 4 samples", [thing("mascot", inked(2.5))], [0.3, 1.1, 1.6], 0.92, 4
    ),
    "stage": scene("every pixel textured", STAGE, [0, 4, 5], 0.4, 1),
    "crowd": scene("16 outlined models, 4 samples", mascots(4, inked(1.5)), [0, 3.8, 5.8], 0.3, 4),
    "dense": scene("tiny triangles", mascots(5, CLAY), [0, 4.6, 7.2], 0.2, 1),
    "cutouts": scene("five two-sided layers, 4 samples", SHELLS, [0.5, 0.8, 3.5], 0, 4),
    "sprite": scene("128x128, 4 samples", [thing("mascot", inked(1))], [0, 1.3, 2.5], 0.7, 4)
    | SPRITE,
}
SCENES = DEFAULT_LOOK | PLAIN_LOOK


def grain() -> NDArray[np.float64]:
    """Blotches of every size down to a texel, so that no mip level has a flat area."""
    random, side = np.random.default_rng(1), 1024
    pixels = np.full((side, side, 3), [190.0, 165, 135])
    for cell in (1, 2, 4, 8, 16, 32):
        noise = random.uniform(-16, 16, (side // cell, side // cell, 3))
        pixels += noise.repeat(cell, axis=0).repeat(cell, axis=1)
    return pixels.clip(0, 255)


def write_images(folder: Path) -> None:
    for name in ("mascot-base.png", "mascot-sss.png"):
        shutil.copy(ASSETS / name, folder)
    y, x = np.mgrid[:512, :512, :1][:2] / 512
    odd = (np.floor(4 * x) + np.floor(4 * y)) % 2
    tiles = np.where(odd, [235, 215, 180, 255], [120, 170, 160, 255])
    waves = 3 * np.cos(24 * np.pi * x) * np.cos(12 * np.pi * y)
    images = {
        "grain.png": grain(),
        "tiles.png": tiles,
        "tiles-sss.png": tiles * [0.55, 0.5, 0.7, 1],
        "lace.png": np.dstack([tiles[..., :3], 255 * np.clip(0.5 + waves, 0, 1)]),
        "ramp.png": np.repeat([[[0, 0, 0], [200, 120, 90], [255] * 3]], [160, 32, 64], axis=1),
    }
    for name, pixels in images.items():
        Image.fromarray(pixels.astype(np.uint8)).save(folder / name, compress_level=1)


def write_assets(folder: Path) -> dict[str, meshes.Mesh]:
    """Returns the meshes by file name. As an OBJ, the mascot is skinned by neither side."""
    models = {
        "mascot.obj": meshes.read_glb(ASSETS / "mascot.glb"),
        "floor.obj": meshes.floor(),
        "sphere.obj": meshes.sphere(),
    }
    for name, mesh in models.items():
        meshes.write_obj(mesh, folder / name)
    write_images(folder)
    return models
