"""Makes the mascot and her maps: python3 assets/generator [FOLDER]"""

import argparse
from pathlib import Path

import atlas
import clothes
import gltf
import hair
import head
import limbs
import mesh
import props


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent.parent)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)

    parts = head.parts() + hair.parts() + clothes.parts() + limbs.parts() + props.parts()
    cells = atlas.lay_out(parts)
    face = parts[0]
    maps = atlas.paint(cells)
    maps["face"] = atlas.single_map(cells[face], head.face_shadow(atlas.canvas_for(face)))
    for name, image in maps.items():
        image.save(folder / f"mascot-{name}.png", optimize=True)

    meshes = {material: mesh.join(cells, material) for material in mesh.SOFTNESS}
    base_png = (folder / "mascot-base.png").read_bytes()
    (folder / "mascot.glb").write_bytes(gltf.glb(meshes, base_png))
    print(f"{folder}: {sum(len(each.triangles) for each in meshes.values())} triangles")


if __name__ == "__main__":
    main()
