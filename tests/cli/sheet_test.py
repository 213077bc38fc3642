"""sheet, and the JSON beside it."""

import json
import math
import os
from pathlib import Path

import numpy as np
from harness import BLUE, FLAT, GREEN, MASCOT, RED, Case, Gltf, extent, main, mask, pixels, robot

ROBOT = "robot.gltf --cell 64x48 --pixels-per-unit 16 " + FLAT


class Sheet(Case):
    def sheet(self, *arguments):
        self.run_program("sheet -o out.png", *arguments)
        self.atlas = json.loads(Path("out.json").read_text())
        first = self.atlas["frames"][0]
        self.pivot = (first["pivot"]["x"] * first["frame"]["w"], first["pivot"]["y"] * first["frame"]["h"])
        return self.cells("out.png")

    def cells(self, path):
        image = pixels(path)
        places = [frame["frame"] for frame in self.atlas["frames"]]
        return [image[at["y"] : at["y"] + at["h"], at["x"] : at["x"] + at["w"]] for at in places]

    def from_pivot(self, cell, colour):
        return tuple(np.round(np.subtract(extent(cell, colour), self.pivot * 2), 4))

    def test_the_json_is_in_aseprites_array_form(self):
        self.sheet("robot.gltf --cell 40x32 --clip reach --clip 1 --directions 2 --fps 4 --padding 3")
        pivot = self.atlas["frames"][0]["pivot"]
        self.assertTrue(0 < pivot["x"] < 1 and 0 < pivot["y"] < 1)
        self.assertEqual(len(self.atlas["frames"]), 12)
        self.assertEqual(
            self.atlas["frames"][9],
            {
                "filename": "9",
                "frame": {"x": 43, "y": 70, "w": 40, "h": 32},
                "rotated": False,
                "trimmed": False,
                "spriteSourceSize": {"x": 0, "y": 0, "w": 40, "h": 32},
                "sourceSize": {"w": 40, "h": 32},
                "duration": 250,
                "pivot": pivot,
                "anchor": pivot,
            },
        )
        meta = self.atlas["meta"]
        self.assertEqual((meta["image"], meta["size"], meta["scale"]), ("out.png", {"w": 169, "h": 137}, "1"))
        self.assertEqual(pixels("out.png").shape, (137, 169, 4))
        tags = [("reach_0", 0, 3), ("reach_1", 4, 7), ("run_0", 8, 9), ("run_1", 10, 11)]
        self.assertEqual(meta["frameTags"], [{"name": n, "from": a, "to": b, "direction": "forward"} for n, a, b in tags])
        self.assertEqual(self.atlas["animations"], {n: [str(i) for i in range(a, b + 1)] for n, a, b in tags})

    def test_with_no_options_it_is_eight_stills(self):
        self.assertEqual([cell.shape for cell in self.sheet("robot.gltf")], [(128, 128, 4)] * 8)
        self.assertEqual(self.atlas["animations"]["default_7"], ["7"])

    def test_the_pivot_is_the_origin_from_every_side(self):
        cells = self.sheet(ROBOT, "--directions 4")
        self.assertEqual([self.from_pivot(cell, RED) for cell in cells], [(-4, -16, 4, 0)] * 4)
        # The nose points at the viewer, then left, away and right.
        self.assertEqual([self.from_pivot(cells[i], GREEN)[::2] for i in (0, 1, 3)], [(-2, 2), (-8, -4), (4, 8)])
        self.assertFalse(mask(cells[2], GREEN).any())
        self.assert_same(self.sheet(ROBOT, "--directions 4 --yaw 90")[0], cells[1])

    def test_pitch_raises_the_eye(self):
        _, top, _, bottom = self.from_pivot(self.sheet(ROBOT, "--directions 1 --pitch 30")[0], RED)
        self.assertEqual((top, bottom), (-round(16 * (math.cos(math.pi / 6) + 0.25 / 2)), 16 * 0.25 / 2))
        self.assertEqual(self.from_pivot(self.sheet(ROBOT, "--directions 1 --pitch 90")[0], GREEN), (-2, 4, 2, 8))

    def test_a_loop_does_not_repeat_its_first_frame(self):
        cells = self.sheet(ROBOT, "--directions 1 --clip reach --fps 4")
        self.assertEqual([self.from_pivot(cell, BLUE)[0] for cell in cells], [4, 8, 12, 16])

    def test_a_clip_that_plays_once_ends_on_its_last_pose(self):
        cells = self.sheet(ROBOT, "--directions 1 --clip reach --fps 4 --once")
        self.assertEqual([self.from_pivot(cell, BLUE)[0] for cell in cells], [4, 8, 12, 16, 20])

    def test_still_parts_keep_their_pixels(self):
        cells = self.sheet("robot.gltf --cell 75x61 --directions 1 --clip reach --fps 5 --pitch 20")
        for cell in cells:
            self.assert_same(cell[:, : round(self.pivot[0])], cells[0][:, : round(self.pivot[0])])
        self.assert_differ(cells[0], cells[1])

    def test_borders_stay_empty_and_the_model_fills_the_cell(self):
        for options in (
            "--cell 32 --style pixel",
            "--cell 47x33 --style comic --pitch 45",
            "--cell 64 --outline 6 --supersample 2 --pitch -20",
            "--cell 64 --outline 0.1 --set material.outline.units=world",
            "--cell 64 --set lines.width=4 --set background=white",
        ):
            with self.subTest(options):
                cells = self.sheet(MASCOT, "--clip walk --fps 3 --directions 3", options)
                for cell in cells:
                    self.assert_clear_border(cell)
                _, top, _, bottom = extent(np.max(cells, 0))
                self.assertGreater(bottom - top, 0.8 * len(cells[0]))

    def test_in_place_removes_travel(self):
        travelling = self.sheet(ROBOT, "--directions 1 --clip run --fps 4")
        self.assertEqual([self.from_pivot(cell, RED)[0] for cell in travelling], [-4, 28])
        staying = self.sheet(ROBOT, "--directions 1 --clip run --fps 4 --in-place")
        self.assertEqual([self.from_pivot(cell, RED)[0] for cell in staying], [-4, -4])

    def test_the_light_turns_with_the_camera(self):
        model = Gltf()
        model.part("cube", (-1, 0, -1), (1, 2, 1), RED)
        model.save("cube.gltf")
        for light in ("", "--set lights.0.follows_camera=false --light 1,0,1"):
            cells = self.sheet("cube.gltf --cell 16 --directions 4 --style none --banding none --view band", light)
            self.assertEqual(len({tuple(cell[8, 8]) for cell in cells}), 1)

    def test_normal_and_depth_sheets(self):
        colours = self.sheet(ROBOT, "--directions 8 --aux normal,depth")
        meta, (x, y) = self.atlas["meta"], map(round, self.pivot)
        normals, depths = self.cells(meta["normalImage"]), self.cells(meta["depthImage"])
        self.assertEqual((meta["normalImage"], meta["depthImage"]), ("out-normal.png", "out-depth.png"))
        self.assert_same(self.sheet(ROBOT, "--directions 8"), colours)
        # From 45 degrees the front face looks left and the +X face right.
        side = 127.5 * math.sqrt(0.5)
        np.testing.assert_allclose(normals[1][y - 2, x - 2, :3], (127.5 - side, 127.5, 127.5 + side), atol=1)
        np.testing.assert_allclose(normals[1][y - 2, x + 2, :3], (127.5 + side, 127.5, 127.5 + side), atol=1)
        for row, z in ((y - 2, 0.25), (y - 12, 0.5)):
            np.testing.assert_allclose(depths[0][row, x, :3], 127.5 * (1 + z / meta["depthRange"]), atol=1)

    def test_aux_sheets_have_the_pictures_alpha_and_unit_normals(self):
        self.sheet(MASCOT, "--cell 48 --directions 2 --aux normal --aux depth --padding 1")
        colour, normal, depth = (pixels(f"out{name}.png") for name in ("", "-normal", "-depth"))
        self.assertTrue(((colour[..., 3] > 0) & (colour[..., 3] < 255)).any())
        self.assert_same(normal[..., 3], colour[..., 3])
        self.assert_same(depth[..., 3], colour[..., 3])
        np.testing.assert_allclose(np.linalg.norm(normal[..., :3] / 127.5 - 1, axis=-1), 1, atol=0.02)

    def test_columns_pack_the_same_cells(self):
        rows = self.sheet(ROBOT, "--clip reach --fps 2 --directions 4")
        self.assert_same(self.sheet(ROBOT, "--clip reach --fps 2 --directions 4 --columns 3"), rows)
        self.assertEqual(self.atlas["meta"]["size"], {"w": 3 * 64, "h": 3 * 48})

    def test_a_row_too_long_for_an_image_is_wrapped(self):
        self.sheet("robot.gltf --cell 64x8 --clip reach --fps 512 --directions 1")
        self.assertEqual(self.atlas["meta"]["size"], {"w": 512, "h": 512})

    def test_a_scale_that_would_crop_names_a_cell_that_fits(self):
        run = "robot.gltf --clip reach --fps 4 --pixels-per-unit 40"
        message = self.fails(1, "sheet -o out.png --cell 32", run, saying="would crop").stderr
        for cell in self.sheet(run, "--cell", message.split("use a cell of ")[1].split(",")[0]):
            self.assert_clear_border(cell)

    def test_the_cameras_ortho_height_is_the_cells(self):
        cells = self.sheet("robot.gltf --cell 64x48 --set camera.ortho_height=3 --strict", FLAT)
        self.assertEqual(self.from_pivot(cells[0], RED), (-4, -16, 4, 0))
        self.fails(1, "sheet robot.gltf -o out.png --set camera.ortho_height=0.5", saying=["ortho_height", "would crop"])

    def test_what_cannot_be_drawn_is_refused(self):
        for options, words in [
            ("--clip walk", ["walk", "reach", "run"]),
            ("--clip reach --clip 0", "twice"),
            ("--cell 4", "no room"),
            ("--cell 16384", "16384"),
            ("--clip reach --fps 1000 --directions 360", "100000 cells"),
        ]:
            self.fails(1, "sheet robot.gltf -o out.png", options, saying=words)

    def test_one_file_that_cannot_be_written_spares_the_others(self):
        Path("out.png").write_text("precious")
        Path("out-depth.png").mkdir()
        self.fails(1, "sheet -o out.png --aux normal,depth", ROBOT, saying="out-depth.png")

    def test_names_stay_text(self):
        model = robot()
        model.doc["animations"][0]["name"] = 'say "%s"\\\n'
        del model.doc["animations"][1]["name"]
        model.save("robot.gltf")
        Path("a b").mkdir()
        self.run_program("sheet robot.gltf --cell 16 --directions 1 --fps 1 --clip 0 --clip 1", ["-o", 'a b/"x".y.PNG'])
        atlas = json.loads(Path('a b/"x".y.json').read_text())
        self.assertEqual((atlas["meta"]["image"], list(atlas["animations"])), ('"x".y.PNG', ['say "%s"\\\n_0', "1_0"]))
        self.fails(1, "sheet robot.gltf --cell 16", ["-o", os.fsdecode(b"\xff.png")], saying="UTF-8")


main()
