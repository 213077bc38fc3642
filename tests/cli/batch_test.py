"""Many files at once: a batch, and an atlas of several models."""

import json
import os
import pty
import shutil
import subprocess
from pathlib import Path

import numpy as np
from harness import BLUE, FLAT, GREEN, MASCOT, RED, Case, Gltf, apng_frames, command, extent, main, pixels
from PIL import Image


def crate(path, height, colour):
    model = Gltf()
    model.part("crate", (-0.5, 0, -0.5), (0.5, height, 0.5), colour)
    Path(path).parent.mkdir(exist_ok=True)
    model.save(path)
    return Path(path)


class Batch(Case):
    def setUp(self):
        super().setUp()
        self.pack = [crate("pack/a.gltf", 1, RED), crate("pack/b c.1.gltf", 2, GREEN), Path("robot.gltf")]

    def test_each_file_gets_the_picture_that_it_would_alone(self):
        for threads in "127":
            self.run_program(f"render -o icons/{threads}/{{name}}.png --size 32 --threads", threads, self.pack)
            self.assertEqual(sorted(os.listdir(f"icons/{threads}")), ["a.png", "b c.1.png", "robot.png"])
            for path in self.pack:
                self.assert_same(pixels(f"icons/{threads}/{path.stem}.png"), self.render(path, "--size 32"))

    def test_animate_and_sheet_do_the_same(self):
        self.run_program("animate -o {name}.png --size 16 --fps 2", self.pack)
        self.run_program("sheet -o {name}/sheet.png --cell 16 --save-scene {name}/scene.json", self.pack)
        for path in self.pack:
            self.run_program("animate -o one.png --size 16 --fps 2", path)
            self.assert_same(apng_frames(f"{path.stem}.png"), apng_frames("one.png"))
            self.run_program("sheet -o one.png --cell 16", Path(path.stem, "scene.json"))
            self.assert_same(pixels(f"{path.stem}/sheet.png"), pixels("one.png"))

    def test_an_image_among_the_inputs_is_only_a_bad_file(self):
        Image.new("RGB", (1, 1)).save("pack/skin.png")
        self.run_program("render pack/a.gltf pack/skin.png robot.gltf -o out/{name}.png --size 8", status=1)
        self.assertEqual(sorted(os.listdir("out")), ["a.png", "robot.png"])

    def test_it_goes_on_past_bad_files_and_lists_them_in_order(self):
        Path("broken.glb").write_text("glTF")
        result = self.run_program("render broken.glb robot.gltf gone.obj pack/a.gltf -o out/{name}.png --size 8", status=1)
        self.assertEqual(sorted(os.listdir("out")), ["a.png", "robot.png"])
        blamed = [line.split(": ")[1] for line in result.stderr.splitlines()]
        self.assertEqual(blamed, ["broken.glb", "gone.obj", "2 of 4 files failed"])
        result = self.run_program("animate -o {name}.png --size 8 --clip run", self.pack, status=1)
        self.assertIn("toonrast: pack/a.gltf: --clip", result.stderr)
        self.assertTrue(Path("robot.png").exists())

    def test_outputs_that_would_be_one_file_are_refused_before_any_is_drawn(self):
        twin = crate("other/a.gltf", 3, BLUE)
        self.fails(2, "render -o out/{name}.png", self.pack, twin, saying=["pack/a.gltf and other/a.gltf", "out/a.png"])
        self.assertFalse(Path("out").exists())
        self.fails(2, "render -o out.png", self.pack, saying="{name}")
        self.fails(2, "render -o {name}.png --save-scene scene.json", self.pack, saying="{name}")
        self.fails(2, "render -o {name}.png --save-scene {name}.gltf", self.pack, saying="an input")
        Path("a.png").write_text("precious")
        Path("robot.png").symlink_to("a.png")
        self.fails(2, "render -o {name}.png", self.pack, saying="both")

    def test_no_job_replaces_the_files_of_another(self):
        layer = crate("pack/a-normal.gltf", 2, BLUE)
        self.run_program("sheet -o alone.png --cell 16", layer)
        for pack in ([self.pack[0], layer], [layer, self.pack[0]]):
            result = self.run_program("sheet -o {name}.png --cell 16 --aux normal --threads 1", pack, status=1)
            self.assertIn("would both write it", result.stderr)
            self.assert_same(pixels("a-normal.png"), pixels("alone.png"))

        Image.new("RGB", (4, 4), BLUE).save("robot.png")
        Path("m.mtl").write_text("newmtl m\nmap_Kd robot.png\n")
        Path("m.obj").write_text("mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")
        result = self.run_program("render m.obj robot.gltf -o {name}.png --size 8 --threads 1", status=1)
        self.assertIn("robot.png: writing it would replace an input", result.stderr)
        self.assertEqual(pixels("robot.png").shape, (4, 4, 4))

    def test_a_name_of_dots_stays_in_its_folder(self):
        self.run_program("render -o out/{name}/icon.png --size 8", crate("...gltf", 1, RED))
        self.assertEqual(list(Path().rglob("icon.png")), [Path("out/...gltf/icon.png")])

    def test_a_mistake_in_the_options_is_told_once(self):
        for options in ("-o {name}.doc", "-o {name}.png --light up"):
            self.assertEqual(self.fails(2, "render", options, self.pack).stderr.count("toonrast: "), 1)

    def test_names_stay_text(self):
        odd = [crate("100%d.gltf", 1, RED), crate("{name}.gltf", 1, RED)]
        self.run_program("animate -o out/{name}-%d.png --size 8 --fps 1 --seconds 1", odd)
        self.assertEqual(sorted(os.listdir("out")), ["100%d-0.png", "{name}-0.png"])
        self.fails(1, "animate -o {name}.png --size 8", odd[0], saying="rename")

    def test_a_terminal_shows_how_many_files_are_done(self):
        reader, writer = pty.openpty()
        subprocess.run(command("animate -o {name}.png --size 8", self.pack), stderr=writer, timeout=120, check=True)
        shown = os.read(reader, 1 << 16).decode()
        os.close(reader)
        os.close(writer)
        self.assertIn("100% 3/3", shown)
        self.assertEqual(shown.count("100%"), 1)

    def test_a_texture_that_is_met_again_is_still_the_right_one(self):
        """The images have one length, and there are more than are kept."""
        models = []
        for index, tone in enumerate([0, 0, 1, 1, 0, 1, *range(12), 11, 11, 0]):
            image = np.full((16, 16, 3), (20 * tone, 9, 200), np.uint8)
            image[0, 0] = 0
            Image.fromarray(image).save(f"{index}.bmp")
            Path(f"{index}.mtl").write_text(f"newmtl m\nmap_Kd {index}.bmp\n")
            models.append(Path(f"{index}.obj"))
            models[-1].write_text(f"mtllib {index}.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt .5 .5\nf 1/1 2/1 3/1\n")
        self.run_program("render -o {name}.png --size 16 --threads 1", FLAT, models)
        for path in models:
            self.assert_same(pixels(f"{path.stem}.png")[12, 3], pixels(f"{path.stem}.bmp")[8, 8])

    def test_a_textured_model_is_the_same_from_the_cache(self):
        shutil.copy(MASCOT, "twin.glb")
        shutil.copy(MASCOT, "triplet.glb")
        self.run_program("render twin.glb triplet.glb -o {name}.png --size 64 --threads 1", MASCOT)
        self.assert_same(pixels("mascot.png"), pixels("twin.png"))


class Atlas(Case):
    def atlas(self, *arguments):
        self.run_program("sheet -o out.png --cell 32", FLAT, *arguments)
        self.json = json.loads(Path("out.json").read_text())
        image = pixels("out.png")
        places = {name: frame["frame"] for name, frame in self.json["frames"].items()}
        return {name: image[at["y"] : at["y"] + at["h"], at["x"] : at["x"] + at["w"]] for name, at in places.items()}

    def test_stills_are_named_by_file_and_each_is_as_it_would_be_alone(self):
        pack = [crate(f"pack/{name}.gltf", height, RED) for height, name in enumerate("abcd", 1)]
        cells = self.atlas(pack, "--directions 1")
        self.assertEqual(self.json["meta"]["size"], {"w": 64, "h": 64})
        self.assertEqual(self.json["animations"], {f"{name}_0": [name] for name in "abcd"})
        scales = [tag["pixelsPerUnit"] for tag in self.json["meta"]["frameTags"]]
        np.testing.assert_allclose(scales, [29 / height for height in range(1, 5)], rtol=1e-6)
        for path in pack:
            self.run_program("sheet -o one.png --cell 32 --directions 1", FLAT, path)
            self.assert_same(cells[path.stem], pixels("one.png"))

    def test_one_scale_and_pivot_can_be_given_to_all(self):
        cells = self.atlas(crate("a.gltf", 1, RED), crate("b.gltf", 3, RED), "--directions 2 --pixels-per-unit 8 --pivot 16,30")
        self.assertEqual(list(cells), ["a_0", "a_1", "b_0", "b_1"])
        self.assertEqual([extent(cells[name]) for name in ("a_1", "b_1")], [(12, 22, 20, 30), (12, 6, 20, 30)])

    def test_a_clip_need_only_be_in_one_model(self):
        pack = [crate("box.gltf", 1, RED), Path("robot.gltf")]
        self.atlas(pack, "--directions 1 --clip run --fps 4 --pack --prefix my_")
        self.assertEqual(self.json["animations"], {"my_box_0": ["my_box"], "my_robot_run_0": ["1", "2"]})
        self.fails(1, "sheet -o out.png --cell 16 --clip fly", pack, saying="fly")

    def test_a_model_named_like_an_index_takes_no_other_frame(self):
        cells = self.atlas("robot.gltf", crate("1.gltf", 1, RED), "--directions 1 --clip run --fps 4")
        self.assertEqual(list(cells), ["0", "1", "1_0"])

    def test_one_bad_model_fails_the_atlas(self):
        self.fails(1, "sheet robot.gltf gone.glb -o out.png", saying="gone.glb")
        self.fails(1, "sheet robot.gltf -o out.png", crate("b/robot.gltf", 1, RED), saying=["b/robot.gltf", "robot_0"])
        self.fails(2, "sheet robot.gltf b/robot.gltf -o out.png --save-scene s.json", saying="several")


main()
