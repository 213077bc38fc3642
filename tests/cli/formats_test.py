"""WebP, and the formats that go through the assimp program."""

import base64
import io
import os
import shutil
import signal
import struct
import subprocess
import time
import unittest
from pathlib import Path

import numpy as np
from harness import FLAT, MASCOT, ROOT, Case, command, extent, main, mask, robot
from PIL import Image

MODELS = ROOT / "tests/cli/models"
PLAIN = "--size 64 --style none --set color_space=linear --set material.base_color=#c0c0c0"
TINTS = "--set material.sss_color=#000000 --set material.cull=none --banding none --yaw 20 --pitch 20"


def prism(sides):
    """Returns the triangles of an open tube."""
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    rim = [(round(np.cos(a), 4), round(np.sin(a), 4)) for a in angles]
    triangles = []
    for (x0, z0), (x1, z1) in zip(rim, rim[1:] + rim[:1]):
        triangles += [[(x0, 0, z0), (x0, 1, z0), (x1, 1, z1)], [(x0, 0, z0), (x1, 1, z1), (x1, 0, z1)]]
    return triangles


def ply(triangles, colour=""):
    corners = [corner for triangle in triangles for corner in triangle]
    lines = ["ply", "format ascii 1.0", f"element vertex {len(corners)}"]
    lines += [f"property float {axis}" for axis in "xyz"]
    lines += [f"property uchar {name}" for name in ("red", "green", "blue") if colour]
    lines += [f"element face {len(triangles)}", "property list uchar int vertex_indices", "end_header"]
    lines += ["{} {} {} {}".format(*corner, colour) for corner in corners]
    lines += [f"3 {i} {i + 1} {i + 2}" for i in range(0, len(corners), 3)]
    return "\n".join(lines) + "\n"


def binary_stl(triangles):
    faces = [struct.pack("<12fH", *np.cross(t[1] - t[0], t[2] - t[0]), *t.flat, 0) for t in np.array(triangles)]
    return b"solid in name only".ljust(80) + struct.pack("<I", len(faces)) + b"".join(faces)


def obj(triangles):
    corners = sorted({corner for triangle in triangles for corner in triangle})
    lines = ["v {} {} {}".format(*corner) for corner in corners]
    lines += ["f {} {} {}".format(*(corners.index(corner) + 1 for corner in each)) for each in triangles]
    return "\n".join(lines)


def joint(name, offset, *children):
    body = "\n".join(children) or "End Site\n{\nOFFSET 0 0 1\n}"
    return f"JOINT {name}\n{{\nOFFSET {offset}\nCHANNELS 3 Zrotation Yrotation Xrotation\n{body}\n}}"


def spinning_bvh():
    """A person who faces +Z and, a second later, +X. The limbs and spine start at the hips' place."""
    parts = [joint(f"{side[0]}HipJoint", "0 0 0", joint(f"{side}UpLeg", f"{x} 0 0", joint(
        f"{side}Leg", "0 -4 0", joint(f"{side}Foot", "0 -4 0")))) for side, x in (("Left", 1), ("Right", -1))]
    arms = [joint(f"{side}Arm", f"{x} 3 0", joint(f"{side}ForeArm", f"{x} 0 0", joint(f"{side}Hand", f"{x} 0 0")))
            for side, x in (("Left", 2), ("Right", -2))]
    text = joint("Hips", "0 8 0", *parts, joint("Spine", "0 0 0", joint("Head", "0 4 0"), *arms))
    rest = " 0 0 0" * (text.count("JOINT") - 1)
    return f"HIERARCHY\nROOT{text[5:]}\nMOTION\nFrames: 2\nFrame Time: 1\n0 0 0{rest}\n0 90 0{rest}\n"


class WebP(Case):
    @unittest.skipUnless(os.environ.get("TOON_HAS_WEBP") == "1", "built without libwebp")
    def test_a_texture_may_be_webp_alone(self):
        image = io.BytesIO()
        Image.new("RGB", (4, 4), (200, 100, 50)).save(image, "WEBP", lossless=True)
        model = robot()
        model.add("images", {"uri": "data:image/webp;base64," + base64.b64encode(image.getvalue()).decode()})
        model.add("textures", {"extensions": {"EXT_texture_webp": {"source": 0}}})
        model.doc["materials"][0]["pbrMetallicRoughness"] = {"baseColorTexture": {"index": 0}}
        model.doc["extensionsRequired"] = ["EXT_texture_webp"]
        model.save("webp.gltf")
        self.assertTrue((self.render("webp.gltf --size 32", FLAT) == (200, 100, 50, 255)).all(-1).any())

        Path("short.webp").write_bytes(image.getvalue()[:-4])
        self.fails(1, "render robot.gltf --base-map short.webp -o out.png", saying="cut short")


@unittest.skipUnless(shutil.which("assimp"), "assimp is not installed")
class Converted(Case):
    def assert_close(self, a, b):
        self.assertTrue(a[..., 3].any())
        self.assertLess((np.abs(a.astype(int) - b).max(-1) > 3).mean(), 0.005)

    def test_stl_and_ply_are_smooth_up_to_sixty_degrees_as_obj_is(self):
        for sides in (5, 8):
            Path("tube.obj").write_text(obj(prism(sides)))
            Path("tube.ply").write_text(ply(prism(sides)), newline="\r\n")
            Path("-tube $(x).STL").write_bytes(binary_stl(prism(sides)) + b"\0")
            expected = self.render("tube.obj", PLAIN, TINTS)
            self.assert_close(self.render("tube.ply", PLAIN, TINTS), expected)
            self.assert_close(self.render(Path("-tube $(x).STL").absolute(), PLAIN, TINTS), expected)

    def test_a_text_stl_may_be_in_capitals_after_a_blank_line(self):
        facets = ("facet normal 0 0 0\nouter loop\n" + "".join("vertex %e %e %e\n" % corner for corner in each)
                  + "endloop\nendfacet\n" for each in prism(5))
        text = f"\n solid tube\n{''.join(facets)}endsolid tube\n"
        Path("tube.stl").write_bytes(binary_stl(prism(5)))
        expected = self.render("tube.stl", PLAIN, TINTS)
        for spelled, encoding in ((text, "utf-8"), (text.upper(), "utf-8-sig"), (text.upper(), "utf-16")):
            Path("tube.stl").write_text(spelled, encoding, newline="\r\n")
            self.assert_close(self.render("tube.stl", PLAIN, TINTS), expected)

    def test_what_assimp_loses_of_a_ply_gets_a_warning(self):
        colours = "".join(f"property uchar {name}\n" for name in ("red", "green", "blue"))
        for properties, values, words in ((colours, "9 9 9", "colours are skipped"),
                                          ("property list uchar float texcoord\n", "6 0 0 1 0 0 1", "seams")):
            text = ply(prism(3)[:1]).replace("end_header", properties + "end_header")
            Path("faces.ply").write_text(f"{text.rstrip()} {values}\n")
            self.fails(1, "info faces.ply --strict", saying=words)

    def test_vertex_colours_are_srgb(self):
        Path("paint.ply").write_text(ply(prism(4), "200 100 50"))
        self.assert_same(self.render("paint.ply --size 32 --strict", FLAT)[16, 16], (200, 100, 50, 255))

    def test_a_texture_replaces_vertex_colours(self):
        Image.new("RGB", (2, 2), (10, 200, 90)).save("t.png")
        text = ply(prism(4), "200 100 50 0 0").replace("element face", "property float s\nproperty float t\nelement face")
        Path("scan.ply").write_text(text.replace("element vertex", "comment TextureFile t.png\nelement vertex"))
        self.assert_same(self.render("scan.ply --size 32 --strict", FLAT)[16, 16], (10, 200, 90, 255))

    def test_an_fbx_joint_is_placed_once(self):
        """The bar is 1 by 0.2, starts 0.5 along X, and is turned by 30 degrees and then by 60."""
        camera = "--set camera.eye=0,0,5 --set camera.target=0,0,0 --set camera.ortho_height=4"
        picture = self.render(MODELS / "arm.fbx", "--size 40 --strict --clip lift --time 0.999", FLAT, camera)
        self.assertEqual(extent(picture), (23, 10, 25, 20))

    def test_a_bvh_moves_any_humanoid(self):
        Path("spin.bvh").write_text(spinning_bvh())
        view = "--size 64 --pitch 0 --strict --motion spin.bvh --time"
        turned = self.render(MASCOT, FLAT, view, "0.99999 --yaw 90")
        self.assert_close(turned, self.render(MASCOT, FLAT, view, "0 --yaw 0"))

    def test_draco_keeps_colours_skins_and_morphs(self):
        self.assert_close(*(self.render(MODELS / name, "--size 64 --strict", FLAT)
                            for name in ("strip-draco.glb", "strip.gltf")))

    def test_a_damaged_file_gets_the_converters_words(self):
        Path("bad.fbx").write_bytes(b"Kaydara FBX Binary  \0" + bytes(range(200)))
        self.fails(1, "info bad.fbx", saying=["bad.fbx: cannot convert this FBX file", "assimp says"])


class Child(Case):
    """With a script in place of assimp."""

    def setUp(self):
        super().setUp()
        Path("tmp").mkdir()
        Path("model.ply").write_text(ply(prism(3)))
        self.env = os.environ | {"PATH": os.getcwd(), "TMPDIR": os.path.abspath("tmp")}

    def tearDown(self):
        self.assertEqual(os.listdir("tmp"), [])

    def stand_in(self, script):
        Path("assimp").write_text(f"#!/bin/sh\nPATH={os.defpath}\n{script}\n")
        Path("assimp").chmod(0o755)

    def test_a_missing_one_is_named_with_its_package(self):
        self.fails(1, "info model.ply", saying="assimp-utils", env=self.env)

    def test_a_crash_is_an_error(self):
        self.stand_in('echo half >"$3"; kill -SEGV $$')
        self.fails(1, "info model.ply", saying="assimp crashed", env=self.env)

    def test_confine_starts_none(self):
        self.stand_in("touch started")
        self.fails(1, "info model.ply --confine .", saying="confined", env=self.env)

    def test_the_timeout_ends_it(self):
        self.stand_in("exec sleep 1000")
        self.fails(1, "info model.ply --timeout 0.3", saying="timed out", env=self.env)

    def test_an_interrupt_ends_it(self):
        self.stand_in("echo $$ >id; mv id pid; exec sleep 1000")
        with subprocess.Popen(command("info model.ply"), env=self.env) as program:
            while not Path("pid").exists() and program.poll() is None:
                time.sleep(0.01)
            program.terminate()
        self.assertEqual(program.returncode, -signal.SIGTERM)
        self.assertRaises(ProcessLookupError, os.kill, int(Path("pid").read_text()), 0)


class VertexColours(Case):
    def test_if_all_are_black_they_are_left_out(self):
        triangle = "v 0 0 0 0 0 0\nv 1 0 0 0 0 0\nv 0 1 0 0 0 {}\nf 1 2 3\n"
        Path("black.obj").write_text(triangle.format(0))
        Path("dark.obj").write_text(triangle.format(0.1))
        view = "--size 32 --set material.unlit=true --set material.base_color=#c86432"
        self.fails(1, "render black.obj -o out.png --strict", saying="vertex colours are black")
        mended = self.render("black.obj --save-scene saved.json", view)
        self.assertTrue(mask(mended, (200, 100, 50)).any())
        self.assert_same(self.render("saved.json --strict"), mended)
        for run in ("black.obj --set repair=false", "dark.obj"):
            self.assertTrue(mask(self.render(run, view, "--strict"), (0, 0, 0)).any())


class Unread(Case):
    def test_the_format_is_named(self):
        for name, content, words in [("a.blend", b"\x28\xb5\x2f\xfd", "Blender"), ("a.usdz", b"PK\3\4", "USDZ"),
                                     ("a.3ds", b"MM\0\0", "3DS"), ("a", b"VOX \x96\0", "VOX")]:
            Path(name).write_bytes(content)
            self.fails(1, "render -o out.png", name, saying=words)
            self.fails(1, "render -o out.png", MASCOT, "--motion", name, saying=words)


main()
