"""What takes a sheet into a game: packing, pages, pivots, tags, tiles and the engines' files."""

import itertools
import json
import math
import re
from pathlib import Path

import numpy as np
from harness import BLUE, FLAT, GREEN, MASCOT, RED, Case, Gltf, extent, main, mask, pixels, robot

ROBOT = "robot.gltf --cell 64x48 --pixels-per-unit 16 " + FLAT
WALK = (MASCOT, "--cell 48 --clip walk --fps 6 --directions 4 --pitch 20")


def place(frame):
    return tuple(frame["frame"][key] for key in "xywh")


class Atlas(Case):
    def sheet(self, *arguments, layer="image"):
        """Returns the whole cells, in the order of their tags, as an engine would put them together."""
        self.run_program("sheet -o out.png", *arguments)
        self.atlas = json.loads(Path("out.json").read_text())
        self.tags = self.atlas["meta"]["frameTags"]
        others = self.atlas["meta"].get("related_multi_packs", [])
        self.pages = [self.atlas] + [json.loads(Path(name).read_text()) for name in others]
        cells = {}
        for page in self.pages:
            named = page["frames"] if isinstance(page["frames"], dict) else {str(i): each for i, each in enumerate(page["frames"])}
            page["frames"] = list(named.values())
            self.assertEqual([frame["filename"] for frame in page["frames"]], list(named))
            image = pixels(page["meta"][layer])
            self.assertEqual(image.shape[1::-1], tuple(page["meta"]["size"].values()))
            for frame in page["frames"]:
                (x, y, w, h), at, size = place(frame), frame["spriteSourceSize"], frame["sourceSize"]
                self.assertEqual((at["w"], at["h"], frame["rotated"]), (w, h, False))
                self.assertEqual(frame["trimmed"], (w, h) != (size["w"], size["h"]))
                cell = cells[frame["filename"]] = np.zeros((size["h"], size["w"], 4), np.uint8)
                cell[at["y"] : at["y"] + h, at["x"] : at["x"] + w] = image[y : y + h, x : x + w]
        return np.array([cells[name] for names in self.atlas["animations"].values() for name in names])

    def pivot(self, index=0):
        frame = self.atlas["frames"][index]
        return tuple(round(frame["pivot"][a] * frame["sourceSize"][b], 4) for a, b in ("xw", "yh"))

    def assert_apart(self, page, gap):
        """Returns how full the page is."""
        size = page["meta"]["size"]
        taken = np.zeros((size["h"] + gap, size["w"] + gap), int)
        places = set(map(place, page["frames"]))
        for x, y, w, h in places:
            taken[y : y + h + gap, x : x + w + gap] += 1
        self.assertEqual(taken.max(), 1)
        return sum(w * h for _, _, w, h in places) / (size["w"] * size["h"])


class Packing(Atlas):
    def test_unpacked_they_are_the_plain_cells(self):
        plain = self.sheet(*WALK)
        for options, gap in (("", 1), ("--padding 2", 2)):
            self.assert_same(self.sheet(*WALK, "--pack", options), plain)
            self.assertGreaterEqual(self.assert_apart(self.atlas, gap), 0.75)
        for frame, cell in zip(self.atlas["frames"], plain):
            at = frame["spriteSourceSize"]
            self.assertEqual((at["x"], at["y"], at["x"] + at["w"], at["y"] + at["h"]), extent(cell))

    def test_few_or_tiny_cells_fill_a_page_too(self):
        for cell, directions in itertools.product((8, 16, 64), (1, 2, 3, 5, 7)):
            self.sheet(MASCOT, f"--pack --cell {cell} --directions {directions} --pitch 30")
            self.assertGreaterEqual(self.assert_apart(self.atlas, 0), 0.75, (cell, directions))

    def test_the_other_layers_are_packed_alike(self):
        for layer in ("normalImage", "depthImage"):
            plain = self.sheet(*WALK, "--aux normal,depth", layer=layer)
            packed = self.sheet(*WALK, "--aux normal,depth --pack --max-size 64", layer=layer)
            self.assert_same(packed[..., 3], plain[..., 3])
            self.assert_same(packed[mask(plain)], plain[mask(plain)])

    def test_equal_cells_are_stored_once_wherever_they_lie(self):
        run = "robot.gltf --cell 128x48 --pixels-per-unit 16 --clip run --fps 8 --directions 1 " + FLAT
        plain = self.sheet(run)
        self.assert_same(self.sheet(run, "--pack"), plain)
        self.assertEqual([place(frame) for frame in self.atlas["frames"]], [(0, 0, 12, 16)] * 4)

    def test_an_empty_cell_is_one_clear_pixel(self):
        self.assertFalse(self.sheet(ROBOT, "--hide root --pack").any())
        self.assertEqual(pixels("out.png").shape, (1, 1, 4))

    def test_past_the_max_size_there_are_more_pages(self):
        plain = self.sheet(*WALK)
        for options in ("--pack", "", "--columns 1 --padding 3"):
            self.assert_same(self.sheet(*WALK, "--max-size 100", options), plain)
            self.assertGreater(len(self.pages), 1)
            for index, (page, texture) in enumerate(zip(self.pages, self.atlas["textures"], strict=True)):
                self.assertLessEqual(max(page["meta"]["size"].values()), 100)
                self.assert_apart(page, 0)
                self.assertEqual(texture["image"], f"out-{index}.png" if index else "out.png")
                self.assertEqual(texture["frames"], page["frames"])

    def test_a_grid_fills_each_page(self):
        self.sheet(ROBOT, "--max-size 130")
        self.assertEqual([page["meta"]["size"] for page in self.pages], [{"w": 128, "h": 96}] * 2)

    def test_what_cannot_be_laid_out_is_refused(self):
        for options in ("--max-size 63", "--max-size 15 --pack", "--max-size 100 --columns 2"):
            self.fails(1, "sheet -o out.png", ROBOT, options, saying="max size")
        self.fails(2, "sheet -o out.png --pack --columns 2", ROBOT, saying="--columns")


class Pivot(Atlas):
    def test_the_origin_is_where_it_is_put(self):
        cells = self.sheet(ROBOT, "--pivot 20,41 --directions 4")
        self.assertEqual(self.pivot(), (20, 41))
        self.assertEqual([extent(cell, RED) for cell in cells], [(16, 25, 24, 41)] * 4)

    def test_the_scale_is_the_largest_that_fits_round_it(self):
        # The robot is 1 tall and reaches 0.5 to the right, and the border takes a pixel.
        for pivot, scale in (("32,21", 20), ("55,40", 16), ("32,47", 46)):
            self.sheet("robot.gltf --cell 64x48 --directions 1 --pivot", pivot, FLAT)
            self.assertAlmostEqual(self.atlas["meta"]["pixelsPerUnit"], scale, 4)

    def test_a_pivot_that_would_crop_is_refused_with_one_that_fits(self):
        run = "robot.gltf --pixels-per-unit 40 --cell 32"
        message = self.fails(1, "sheet -o out.png --pivot 8,28", run, saying="would crop").stderr
        cell, pivot = re.search(r"cell of (\w+), with the pivot (\d+,\d+)", message).groups()
        for each in self.sheet(run, f"--cell {cell} --pivot {pivot}"):
            self.assert_clear_border(each)
        self.fails(1, "sheet -o out.png --pivot 64,10", ROBOT, saying="pivot 64,10")
        for pivot in ("1", "1,", "0.5,0.5", "1,2,3", "-1,4"):
            self.fails(2, "sheet -o out.png", ROBOT, "--pivot", pivot, saying="X,Y")


class Tags(Atlas):
    def summary(self, *arguments):
        self.sheet("robot.gltf --cell 16 --directions 1 --fps 4", *arguments)
        return [(tag["name"], tag["to"] + 1 - tag["from"], tag.get("repeat")) for tag in self.tags]

    def test_all_is_every_clip_and_some_may_play_once(self):
        self.assertEqual(self.summary("--clip all"), [("reach_0", 4, None), ("run_0", 2, None), ("pan_0", 4, None)])
        self.assertEqual(self.summary("--clip all --no-loop RUN")[:2], [("reach_0", 4, None), ("run_0", 3, "1")])
        self.assertEqual(self.summary("--no-loop 0 --clip run"), [("run_0", 2, None), ("reach_0", 5, "1")])
        self.assertEqual(self.summary("--clip run --once"), [("run_0", 3, "1")])
        self.fails(1, "sheet robot.gltf -o out.png --no-loop fall", saying=["fall", "reach"])

    def test_all_takes_clips_with_no_name_or_the_same(self):
        model = robot()
        del model.doc["animations"][0]["name"]
        model.doc["animations"][2]["name"] = "run"
        model.save("robot.gltf")
        self.assertEqual([name for name, *_ in self.summary("--clip all")], ["0_0", "run_0", "2_0"])
        model.doc["animations"][2]["name"] = "all"
        model.save("robot.gltf")
        self.assertEqual(self.summary("--clip all"), [("all_0", 4, None)])

    def test_motion_files_give_clips_too(self):
        for name, index in (("wave", 0), ("dash", 1)):
            model = robot()
            model.doc["animations"] = [model.doc["animations"][index] | {"name": "take"}]
            model.save(f"{name}.gltf")
        files = "--motion wave.gltf --motion dash.gltf"
        self.assertEqual(self.summary(files), [("wave_0", 4, None), ("dash_0", 2, None)])
        self.assertEqual(self.summary(files, "--no-loop dash"), [("wave_0", 4, None), ("dash_0", 3, "1")])
        self.assertEqual(self.summary(files, "--clip all --no-loop dash")[2:], [("pan_0", 4, None), ("wave_0", 4, None), ("dash_0", 3, "1")])

    def test_a_prefix_starts_every_tag(self):
        self.assertEqual(self.summary("--clip run --prefix bot/"), [("bot/run_0", 2, None)])
        self.assertEqual(self.atlas["animations"], {"bot/run_0": ["0", "1"]})


class Only(Atlas):
    def assert_layers_make_the_whole(self, node, *arguments):
        whole = self.sheet(*arguments)
        rest = self.sheet(*arguments, "--hide", node)
        layer = self.sheet(*arguments, "--only", node)
        self.assert_same(np.where(layer[..., 3:] > 0, layer, rest), whole)
        return layer, whole

    def test_a_node_is_cut_away_where_the_rest_hides_it(self):
        layer, whole = self.assert_layers_make_the_whole("hand", ROBOT, "--pivot 32,40 --clip reach --fps 2")
        self.assert_same(mask(layer), mask(whole, BLUE))
        self.assertFalse(mask(layer[12]).any())  # Behind the body.

    def test_it_has_the_whole_models_scale(self):
        whole = self.sheet("robot.gltf --cell 50 --pitch 20", FLAT)
        self.assert_same(mask(self.sheet("robot.gltf --cell 50 --pitch 20 --only nose", FLAT)), mask(whole, GREEN))

    def test_layers_line_up_with_no_scale_or_pivot_given(self):
        model = Gltf()
        model.part("body", (-0.25, 0, -0.25), (0.25, 2, 0.25), RED)
        model.part("hat", (-0.25, 2, -0.25), (0.25, 3, 0.25), GREEN)
        model.save("alone.gltf")
        model.part("floor", (-9, -0.1, -9), (9, 0, 9), BLUE)
        model.save("hat.gltf")
        cell = "--cell 51 --directions 2"  # Less the border and a pixel for rounding, it has 48.
        self.assert_layers_make_the_whole("hat", "alone.gltf", FLAT, cell)
        for run, scale in (("alone.gltf --hide hat --save-scene saved.json", 48 / 3), ("saved.json", 48 / 3),
                           ("alone.gltf --hide hat --set fit_hidden=false", 48 / 2),
                           ("alone.gltf --hide hat --pixels-per-unit 20", 20), ("hat.gltf --hide floor", 48 / 3)):
            self.sheet(run, FLAT, cell)
            self.assertAlmostEqual(self.atlas["meta"]["pixelsPerUnit"], scale, 3)

    def test_outlines_and_lines_belong_to_their_layer(self):
        for ink in ("--outline 1", "--set lines.width=1 --set lines.crease_angle=180"):
            layer, _ = self.assert_layers_make_the_whole("hand", ROBOT, "--pixels-per-unit 32 --pivot 32,40 --directions 4", ink)
            left, top, right, bottom = extent(layer[0])
            self.assertTrue(left >= 39 and top >= 23 and right <= 49 and bottom <= 33)

    def test_pixel_art_has_no_outline_where_the_layer_meets_the_rest(self):
        art = "robot.gltf --style pixel --colors 0 --cell 64x48 --pixels-per-unit 32 --pivot 32,40 --directions 4"
        whole, layer = self.sheet(art), self.sheet(art, "--only hand")
        self.assert_same(layer[mask(layer)], whole[mask(layer)])
        self.assert_same(mask(layer) | mask(self.sheet(art, "--hide hand")), mask(whole))
        self.assertEqual([extent(cell) for cell in layer[:2]], [(40, 23, 49, 33), (28, 24, 36, 32)])

    def test_an_attached_prop_goes_by_its_own_node_or_by_its_holder(self):
        prop = Gltf()
        prop.part("flag", (0.5, 0.5, -0.125), (0.75, 1.5, 0.125), GREEN)
        prop.save("prop.gltf")
        held = (ROBOT, "--pivot 32,40 --attach prop.gltf@hand --directions 4")
        layer, _ = self.assert_layers_make_the_whole("flag", *held)
        self.assertEqual(extent(layer[0]), (40, 16, 44, 32))
        self.assertEqual(extent(self.sheet(*held, "--only hand")[0]), (36, 16, 44, 36))

    def test_a_saved_scene_keeps_it_and_a_wrong_name_is_refused(self):
        layer = self.sheet(ROBOT, "--only hand --only nose --save-scene scene.json")
        self.assertEqual(json.loads(Path("scene.json").read_text())["objects"][0]["only"], ["nose", "hand"])
        self.assert_same(self.sheet("scene.json --cell 64x48 --pixels-per-unit 16"), layer)
        self.fails(1, "sheet robot.gltf -o out.png --only foot", saying=["--only", "foot"])


class Tiles(Atlas):
    def setUp(self):
        super().setUp()
        model = Gltf()  # Off its origin, with a blue quarter toward +X and +Z, and a post.
        model.part("back", (1, 2, 1), (5, 2.5, 3), RED)
        model.part("left", (1, 2, 3), (3, 2.5, 5), RED)
        model.part("front", (3, 2, 3), (5, 2.5, 5), BLUE)
        model.part("post", (2.9, 2.5, 2.9), (3.1, 3, 3.1), GREEN)
        model.save("floor.gltf")

    def test_a_tile_is_the_diamond_of_its_top(self):
        (tile,) = self.sheet("floor.gltf --tile 64x32", FLAT)
        y, x = np.mgrid[:32, :64] + 0.5
        inside = abs(x - 32) / 32 + abs(y - 16) / 16 < 1
        self.assert_same(tile[..., 3], 255 * inside)
        self.assert_same(mask(tile, BLUE), (abs(x - 32) / 16 + abs(y - 24) / 8 < 1) & ~mask(tile, GREEN))
        scale = 64 / (4 * math.sqrt(2))
        self.assertAlmostEqual(self.atlas["meta"]["pixelsPerUnit"], scale, 4)
        self.assertAlmostEqual(extent(tile, GREEN)[1], 16 - scale * 0.5 * math.cos(math.pi / 6), delta=1)
        self.assertEqual(self.pivot(), (32, 16))

    def test_tiles_cover_a_map_once(self):
        for w, h in ((64, 32), (30, 10), (20, 12)):
            (tile,) = self.sheet(f"floor.gltf --tile {w}x{h} --aux normal")
            alpha = tile[..., 3].astype(int)
            self.assert_same(alpha + np.roll(alpha, (h // 2, w // 2), (0, 1)), np.full((h, w), 255))

    def test_a_plain_floor_is_one_colour_to_its_edge_in_every_style(self):
        model = Gltf()
        model.part("slab", (-1, -0.25, -1), (1, 0, 1), RED)
        model.save("slab.gltf")
        for style in ("cel", "soft", "anime", "pixel"):
            for tile in self.sheet("slab.gltf --tile 64x32 --directions 4 --style", style):
                self.assertEqual(len(np.unique(tile[mask(tile)], axis=0)), 1, style)

    def test_a_square_tile_is_seen_from_above(self):
        tiles = self.sheet("floor.gltf --tile 16 --directions 2 --hide post", FLAT)
        self.assertTrue(mask(tiles).all())
        self.assertEqual([extent(tile, BLUE) for tile in tiles], [(8, 8, 16, 16), (0, 0, 8, 8)])

    def test_what_cannot_tile_is_refused(self):
        for options, words in [
            ("--tile 63x32", "even"),
            ("--tile 32x64", "taller"),
            ("--tile 64x32 --directions 8", "quarters"),
            ("--tile 64x32 --pivot 1,1", "pivot"),
            ("--tile 64x32 --hide back", "4 by 2.1"),
            ("--tile 64x32 --hide root", "hidden"),
        ]:
            self.fails(1, "sheet floor.gltf -o out.png", options, saying=words)


class Engines(Atlas):
    def test_only_a_node_with_no_mesh_is_no_silent_blank(self):
        self.fails(1, "sheet robot.gltf -o out.png --only eye", saying="no mesh")
        self.assertTrue(self.render("robot.gltf --only eye --attach robot.gltf@eye --size 32")[..., 3].any())

    def test_a_strip_holds_a_tags_whole_cells(self):
        cells = self.sheet(ROBOT, "--clip reach --fps 3 --directions 2 --pack --export strips --aux normal --prefix ../%d")
        for direction in range(2):
            strip = pixels(f"out_..__dreach_{direction}_strip3.png")
            self.assert_same(strip, np.hstack(cells[3 * direction : 3 * direction + 3]))
            self.assert_same(pixels(f"out_..__dreach_{direction}-normal_strip3.png")[..., 3], strip[..., 3])

    def test_strips_and_resources_hold_only_whole_characters(self):
        for prefix in (b"\xff", ("x" + "日" * 60).encode()):
            self.run_program("sheet robot.gltf -o out.png --cell 8 --directions 1 --export godot,strips --prefix", [prefix])
            Path("out.tres").read_bytes().decode()
        strips = sorted(path.name for path in Path().glob("*_strip1.png"))
        self.assertEqual(strips, ["out__default_0_strip1.png", "out_x" + "日" * 52 + "__strip1.png"])

    def test_godots_resource_gives_the_same_cells(self):
        options = "--clip reach --no-loop run --in-place --fps 2.5 --directions 2 --pack --max-size 32 --export godot"
        cells = iter(self.sheet(ROBOT, options, ["--prefix", 'a"\\\né' * 20]))
        head, body = Path("out.tres").read_text().split("[resource]\nanimations = ")
        self.assertRegex(head, r'^\[gd_resource type="SpriteFrames" load_steps=\d+ format=3]\n')
        pages = {key: pixels(path) for path, key in re.findall(r'\[ext_resource type="Texture2D" path="(.*)" id="(\w+)"]', head)}
        self.assertGreater(len(pages), 1)
        textures = {}
        for key, page, *numbers in re.findall(
            r'\[sub_resource type="AtlasTexture" id="(\w+)"]\natlas = ExtResource\("(\w+)"\)\n'
            r"region = Rect2(.*)\nmargin = Rect2(.*)\nmetadata/pivot = Vector2(.*)",
            head,
        ):
            (x, y, w, h), (left, top, across, down), pivot = (json.loads(f"[{each[1:-1]}]") for each in numbers)
            textures[key] = np.pad(pages[page][y : y + h, x : x + w], ((top, down - top), (left, across - left), (0, 0)))
            self.assertEqual(tuple(pivot), self.pivot())
        animations = json.loads(re.sub(r'SubResource\((".*")\)', r"\1", body).replace('&"', '"'))
        expected = [(tag["name"], "repeat" not in tag, 2.5) for tag in self.tags]
        self.assertEqual([(each["name"], each["loop"], each["speed"]) for each in animations], expected)
        for frame, cell in zip((frame for each in animations for frame in each["frames"]), cells, strict=True):
            self.assert_same(textures[frame["texture"]], cell)


class PixelArt(Atlas):
    def test_all_pages_and_models_share_one_palette(self):
        options = "robot.gltf --style pixel --colors 8 --aux normal"
        plain = self.sheet(*WALK, options)
        self.assertLessEqual(len(np.unique(plain.reshape(-1, 4), axis=0)), 8)
        self.assert_same(self.sheet(*WALK, options, "--pack --max-size 64 --save-palette all.hex"), plain)
        indexed, colour_type = 3, 25  # Its place in a PNG's header.
        self.assertEqual({Path(page["meta"]["image"]).read_bytes()[colour_type] for page in self.pages}, {indexed})
        self.assertEqual(len(Path("all.hex").read_text().split()), 7)

    def test_a_scale_enlarges_every_layer_and_the_pivot(self):
        for layer in ("image", "depthImage"):
            small = self.sheet(ROBOT, "--pivot 20,41 --aux depth --pack", layer=layer)
            large = self.sheet(ROBOT, "--pivot 20,41 --aux depth --pack --scale 3", layer=layer)
            self.assert_same(large, small.repeat(3, 1).repeat(3, 2))
            self.assertEqual((self.pivot(), self.atlas["meta"]["pixelsPerUnit"]), ((60, 123), 48))

    def test_the_other_layers_keep_the_pictures_alpha(self):
        colours = self.sheet(*WALK, "--colors 16 --aux normal")
        self.assert_same(self.sheet(*WALK, "--colors 16 --aux normal", layer="normalImage")[..., 3], colours[..., 3])


class Threads(Atlas):
    def test_any_count_gives_the_same_files(self):
        def files(threads):
            self.run_program("sheet -o out.png --pack --aux normal,depth --no-loop blink --threads", threads, *WALK)
            self.run_program("animate -o run.png --size 40 --clip walk --turntable --fps 15 --threads", threads, MASCOT)
            return self.snapshot()

        self.assertEqual(files("1"), files("2"))
        self.assertEqual(files("1"), files("7"))


main()
