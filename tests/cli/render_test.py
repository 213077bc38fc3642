"""render and bench."""

import json
import math
from pathlib import Path

from harness import BLUE, FLAT, GREEN, MASCOT, RED, Case, extent, main, mask, pixels
from PIL import Image

QUAD = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0.5 0.5\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1 4/1/1\n"


class Render(Case):
    def test_a_bare_model_fills_a_clear_frame(self):
        picture = self.render(MASCOT)
        self.assertEqual(picture.shape, (1024, 1024, 4))
        self.assert_clear_border(picture)
        _, top, _, bottom = extent(picture)
        self.assertGreater(bottom - top, 0.8 * 1024)

    def test_standard_output_gets_the_same_png(self):
        self.render("robot.gltf --size 40x24")
        self.assertEqual(self.run_program("render robot.gltf --size 40x24 -o -").stdout, Path("render.png").read_bytes())

    def test_speed_options_change_no_pixel(self):
        plain = self.render(MASCOT, "--size 96")
        self.assert_same(self.render(MASCOT, "--size 96 --threads 3 --backend scalar --compression 9"), plain)

    def test_short_options_give_the_shaders_formula(self):
        Path("quad.obj").write_text(QUAD)
        Image.new("RGB", (1, 1), (200, 100, 0)).save("base.png")
        Image.new("RGB", (1, 1), (0, 20, 80)).save("sss.png")
        Image.new("RGB", (1, 1), (255, 0, 51)).save("ramp.png")
        maps = "quad.obj --size 16 --style none --base-map base.png --sss-map sss.png"
        # The light is 60 degrees off the normal, so h = 0.75.
        light = f"--light {math.sqrt(3)},0,1"
        stops = "--set material.banding.ramp.stops=0:000000,0.7:ff0033,0.9:#00ffff"
        for option, t in [
            ("--banding step:0.74", (1, 1, 1)),
            ("--banding step:0.76", (0, 0, 0)),
            ("--banding none", (0.75,) * 3),
            ("--banding smoothstep:0.7,0.9", (5 / 32,) * 3),
            ("--ramp ramp.png", (1, 0, 0.2)),
            (stops, (1, 0, 0.2)),
            (stops + " --set material.banding.ramp.smooth=true", (0.75, 0.25, 0.4)),
        ]:
            expected = [round(b * k + s * (1 - k)) for b, s, k in zip((200, 100, 0), (0, 20, 80), t)]
            with self.subTest(option):
                self.assertAlmostEqual(abs(self.render(maps, light, option)[8, 8, :3] - expected).max(), 0, delta=1)

    def test_the_light_is_given_from_the_camera_unless_the_scene_fixes_it(self):
        scene = {"lights": [{"to_light": [1, 1, 1]}], "objects": [{"model": "robot.gltf"}]}
        Path("fixed.json").write_text(json.dumps(scene))
        view = "--size 32 --yaw 270 --pitch 0 --light 0,0,1 --view band --banding none"
        # The face in view looks along -X. Lit head on, h is 1; from the world's +Z, 0.5.
        for run, h in (("robot.gltf", 1), ("robot.gltf --style none", 1), ("fixed.json", 0.5)):
            self.assertAlmostEqual(self.render(run, view)[24, 14, 0], 255 * h, delta=1, msg=run)

    def test_background(self):
        self.assertEqual(tuple(self.render("robot.gltf --size 16 --background #102030")[0, 0]), (16, 32, 48, 255))

    def test_the_files_camera_by_name_or_index(self):
        picture = self.render("robot.gltf --size 64 --camera front", FLAT)
        # It sees 2 units, so 32 pixels make one, and (0, 0.5) is in the middle.
        self.assertEqual(extent(picture, RED), (24, 16, 40, 48))
        self.assert_same(self.render("robot.gltf --size 64 --camera 0", FLAT), picture)

    def test_clip_and_time(self):
        picture = self.render("robot.gltf --size 64 --camera front --clip reach --time 0.25", FLAT)
        self.assertEqual(extent(picture, BLUE), (48, 32, 56, 40))

    def test_hide_adds_up(self):
        picture = self.render("robot.gltf --size 32 --hide hand --hide nose", FLAT)
        self.assert_same(mask(picture), mask(picture, RED))

    def test_yaw_goes_toward_x(self):
        picture = self.render("robot.gltf --size 64 --yaw 90 --pitch 0 --orthographic", FLAT)
        self.assertEqual(extent(picture, GREEN)[2], extent(picture, RED)[0])

    def test_a_head_shot_leaves_out_the_feet(self):
        self.assertTrue(self.render(MASCOT, "--size 64 --frame head")[-1, :, 3].any())

    def test_an_unknown_name_lists_those_there_are(self):
        for option, names in [
            ("--clip walk", ["--clip: ", "walk", "reach", "run", "pan"]),
            ("--hide tail", ["--hide: ", "tail", "body", "nose", "hand"]),
            ("--camera top", ["top", "front"]),
            ("--expression happy", ["happy"]),
        ]:
            self.fails(1, "render robot.gltf -o out.png", option, saying=names)

    def test_a_saved_scene_gives_the_same_picture(self):
        Path("saved").mkdir()
        first = self.render(MASCOT, "--size 80x96 --style comic --clip walk --time 0.3 --yaw -20 --save-scene saved/a.json")
        self.assert_same(self.render("saved/a.json"), first)


class Bench(Case):
    def scene(self, eye):
        camera = {"eye": eye, "target": [0, 0.5, 0], "ortho_height": 2}
        Path("scene.json").write_text(json.dumps({"size": 64, "camera": camera, "objects": [{"model": "robot.gltf"}]}))

    def test_it_prints_json(self):
        report = json.loads(self.run_program("bench robot.gltf --size 32 --frames 3 --threads 1 --backend scalar").stdout)
        self.assertEqual((report["backend"], report["threads"], report["frames"]), ("scalar", 1, 3))
        self.assertTrue(0 < report["min_ms"] <= min(report["median_ms"], report["mean_ms"]) <= report["max_ms"])

    def test_the_last_of_four_frames_is_turned_by_270_degrees(self):
        self.scene([0, 0.5, 4])
        self.run_program("bench scene.json --frames 4 -o last.png")
        self.scene([-4, 0.5, 0])
        self.assert_same(pixels("last.png"), self.render("scene.json"))


main()
