"""--colors, --palette, --save-palette, --scale and the pixel style."""

import json
from pathlib import Path

import numpy as np
from harness import FLAT, MASCOT, Case, apng_frames, main, mask, pixels
from PIL import Image

WALK = [MASCOT, "--clip", "walk", "--fps", "8", "--size", "48", "--style", "pixel"]
OWN = [(200, 30, 30), (20, 20, 20), (30, 30, 200), (30, 200, 30)]
HEX = "".join("%02x%02x%02x\n" % colour for colour in OWN)
GPL = "GIMP Palette\nName: Four\nColumns: 2\n# A note\n" + "".join("%3d %3d %3d\tA name\n" % colour for colour in OWN)


def colours(*pictures):
    return set(map(tuple, np.unique(np.concatenate([each.reshape(-1, 4) for each in pictures]), axis=0)))


def table(path):
    with Image.open(path) as image:
        assert image.mode == "P"
        return [tuple(each) for each in np.reshape(image.getpalette(), (-1, 3))]


class Palettes(Case):
    def test_a_run_has_one_palette_of_which_clear_is_a_colour(self):
        for options, most in ("", 32), ("--colors 16", 16), ("--style cel --colors 256", 256):
            self.run_program("animate -o run.png", WALK, options)
            found = colours(*apng_frames("run.png"))
            self.assertTrue(most * 3 // 4 < len(found) <= most, len(found))
            self.assertEqual({each for each in found if each[3] != 255}, {(0, 0, 0, 0)})
            self.assertLessEqual(len(table("run.png")), most)

    def test_every_part_of_a_split_run_has_the_wholes_bytes(self):
        self.run_program("animate -o whole%d.png", WALK)
        self.run_program("animate -o part%d.png --frames 2:4 --threads 1 --backend scalar", WALK)
        for i in 2, 3:
            self.assertEqual(Path(f"part{i}.png").read_bytes(), Path(f"whole{i}.png").read_bytes())

    def test_each_form_of_a_palette_gives_its_colours_in_its_order(self):
        Image.fromarray(np.uint8([OWN]).repeat(3, 0).repeat(3, 1)).save("own.png")
        files = {
            "own.hex": HEX.encode(),
            "own.gpl": GPL.encode(),
            "marked.HEX": ("; Four\r\n\r\n" + "".join(f" #{line} \r\n" for line in HEX.upper().split())).encode("utf-8-sig"),
            "wide.gpl": GPL.replace("\n", "\r\n").encode("utf-16"),
            "twice.hex": (HEX + HEX).strip().encode(),
        }
        for name, content in files.items():
            Path(name).write_bytes(content)
        for name in [*files, "own.png"]:
            picture = self.render("robot.gltf --size 32", FLAT, "--palette", name)
            self.assertEqual(table("render.png")[:4], OWN, name)
            self.assertEqual(colours(picture), {(*OWN[i], 255) for i in (0, 2, 3)} | {(0, 0, 0, 0)})

    def test_a_saved_palette_gives_the_same_run(self):
        for name in "made.hex", "made.gpl", "made.png":
            self.run_program("animate -o a.png --colors 12 --save-palette", name, WALK)
            self.run_program("animate -o b.png --palette", name, WALK)
            self.assertEqual(Path("a.png").read_bytes(), Path("b.png").read_bytes())

    def test_only_a_number_that_was_given_cuts_a_palette_down(self):
        cube = np.uint8([[(36 * r, 36 * g, 85 * b) for r, g, b in np.ndindex(8, 8, 4)]])
        Image.fromarray(cube).save("cube.png")
        allowed = {(*each, 255) for each in cube[0]} | {(0, 0, 0, 0)}
        for options, least, most in ("", 33, 256), ("--colors 8", 6, 8):
            found = colours(self.render(MASCOT, "--size 96 --style pixel", options, "--palette cube.png"))
            self.assertTrue(found <= allowed and least <= len(found) <= most, len(found))
            self.assertLessEqual(len(table("render.png")), most)

    def test_scale_repeats_each_pixel(self):
        for style in "pixel", "cel":
            small = self.render(MASCOT, "--size 24x32 --style", style)
            self.assert_same(self.render(MASCOT, "--size 24x32 --scale 3 --style", style), small.repeat(3, 0).repeat(3, 1))

    def test_a_saved_scene_holds_its_palette(self):
        Path("own.hex").write_text(HEX)
        picture = self.render(MASCOT, "--size 32 --style pixel --palette own.hex --scale 2 --save-scene saved.json")
        Path("own.hex").unlink()
        self.assertEqual(json.loads(Path("saved.json").read_text())["pixel_art"]["palette"][0], "#c81e1e")
        self.assert_same(self.render("saved.json"), picture)

    def test_lines_with_a_width_replace_the_outline(self):
        def ink(options):
            picture = self.render("robot.gltf --size 64 --style pixel --colors 0 --set lines.color=ff00ff", options)
            return mask(picture, (255, 0, 255)).sum()

        self.assertGreater(ink("--set lines.width=3"), 2 * ink(""))
        self.assertEqual(ink("--set lines=false"), 0)

    def test_a_sheet_has_one_palette_and_scales_whole(self):
        sheet = "sheet", MASCOT, "--clip walk --fps 3 --directions 3 --cell 32 --style pixel --colors 16"
        self.run_program(*sheet, "-o small.png --save-palette made.hex")
        self.run_program(*sheet, "-o large.png --scale 2")
        self.assertLessEqual(len(table("small.png")), 16)
        made = {(*bytes.fromhex(line), 255) for line in Path("made.hex").read_text().split()}
        self.assertEqual(colours(pixels("small.png")), made | {(0, 0, 0, 0)})
        self.assert_same(pixels("large.png"), pixels("small.png").repeat(2, 0).repeat(2, 1))

    def test_a_palette_is_read_as_people_write_it(self):
        for name, content in (
            ("a.hex", "# Mine\n#FF8000, 0x0080ff, // Two\n"),
            ("a.txt", ";paint.net Palette File\r\nFFff8000\r\nFF0080ff"),
            ("a.gpl", "GIMP Palette\nChannels: RGBA\n0 0 0 0 Clear\n255 128 0 255 A\n0 128 255 255 B\n"),
            ("b.gpl", "GIMP Palette\n255 128 0 0\n0 128 255 1\n"),
        ):
            Path(name).write_text(content)
            self.run_program("render robot.gltf -o out.png --size 8 --save-palette used.hex --palette", name)
            self.assertEqual(Path("used.hex").read_text().split(), ["ff8000", "0080ff"])

    def test_a_bad_palette_is_named(self):
        many = "".join(f"{i:06x}\n" for i in range(257))
        for name, content, words in (
            ("a.hex", "ff0000\r\nff00\n", "a.hex: line 2: expected a colour"),
            ("a.hex", "ff0000 green\n", "line 1"),
            ("a.hex", "\n", "no colours"),
            ("a.hex", many, "at most 256"),
            ("a.gpl", "GIMP Palette\n0 0 256\n", "line 2: expected red, green and blue"),
            ("a.pal", "JASC-PAL\n", ".hex"),
        ):
            Path(name).write_text(content)
            self.fails(1, "render robot.gltf -o out.png --size 8 --palette", name, saying=["--palette", words])

    def test_what_cannot_be_done_writes_nothing(self):
        Path("own.hex").write_text(HEX)
        render = "render robot.gltf -o out.png"
        self.fails(1, render, "--size 8 --palette own.hex --save-palette own.hex", saying="replace an input")
        self.fails(1, render, "--size 8 --save-palette new.hex", saying="no palette")
        self.fails(1, render, "--size 8 --colors 4 --save-palette new.act", saying=".gpl")
        self.fails(2, render, "--size 1000 --scale 17", saying=["--scale", "1 to 16"])
        self.fails(2, render, "--colors 257", saying="256")


main()
