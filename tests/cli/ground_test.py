"""The shadow on the ground."""

import json
from pathlib import Path

import numpy as np
from harness import MASCOT, RED, Case, Gltf, apng_frames, extent, main, mask, pixels

SHADE = (10, 5, 41, 77)  # The default colour, whose alpha is 0.3.


def shadow(picture):
    return (picture == SHADE).all(-1)


class Ground(Case):
    def from_above(self, to_light, *options, **material):
        """A pillar, 1 tall and 0.5 wide, at 100 pixels to the unit."""
        model = Gltf()
        model.part("pillar", (-0.25, 2, -0.25), (0.25, 3, 0.25), RED)
        model.save("pillar.gltf")
        Path("scene.json").write_text(json.dumps({
            "size": 200, "samples": 1, "ground": True, "lights": [{"to_light": to_light}],
            "camera": {"eye": [0, 9, 0], "target": [0, 0, 0], "up": [0, 0, -1], "ortho_height": 2},
            "objects": [{"model": "pillar.gltf", "material": {"unlit": True, **material}}]}))
        return self.render("scene.json", *options)

    def test_it_is_thrown_away_from_the_light_and_is_even(self):
        picture = self.from_above([1, 5, 0])
        self.assertEqual(extent(picture), (75 - 100 // 5, 75, 125, 125))
        self.assertEqual(shadow(picture).sum(), 20 * 50)
        self.assertEqual(mask(picture, RED).sum(), 50 * 50)

    def test_a_low_light_throws_it_no_farther_than_two_fifths_of_the_height(self):
        for height in (1, 0, -1):
            self.assertEqual(extent(self.from_above([0, height, 1])), (75, 75 - 40, 125, 125))

    def test_it_goes_over_a_background(self):
        picture = self.from_above([1, 5, 0], "--background white --set ground.color=0,0,1,0.4")
        self.assertEqual(mask(picture, (153, 153, 255)).sum(), 20 * 50)

    def test_pixel_art_dithers_it_or_mixes_it_with_the_background(self):
        art = "--set pixel_art.detail=2 --set ground.color=0,0,1,0.4"
        picture = self.from_above([1, 5, 0], art)
        self.assertEqual(mask(picture, (0, 0, 255)).sum(), 20 * 50 / 2)
        self.assertEqual(set(picture[..., 3].flat), {0, 255})
        picture = self.from_above([1, 5, 0], art, "--background white")
        self.assertEqual(mask(picture, (153, 153, 255)).sum(), 20 * 50)

    def test_what_casts_nothing_and_what_is_cut_out_leave_none(self):
        for material in ({"cast_shadows": False}, {"alpha": "mask", "base_color": [1, 0, 0, 0.2]}):
            self.assertFalse(shadow(self.from_above([1, 5, 0], **material)).any())
        kept = self.from_above([1, 5, 0], alpha="mask", base_color=[1, 0, 0, 0.8])
        self.assert_same(kept, self.from_above([1, 5, 0]))

    def test_a_blob_is_round_whatever_the_light(self):
        picture = self.from_above([1, 5, 0], "--blob --set camera.near=6.5")  # Below its top.
        radius = 29  # 0.58 of the pillar's width.
        self.assertEqual(extent(picture), (100 - radius, 100 - radius, 100 + radius, 100 + radius))
        self.assertAlmostEqual(shadow(picture).sum() / (np.pi * radius**2), 1, delta=0.01)

    def test_framing_holds_it_and_keeps_the_model_large(self):
        for options in ("--size 96", "--size 66x96", "--size 96 --pitch 35", "--size 96 --light 1,0,0"):
            picture = self.render("robot.gltf --ground", options)
            self.assert_clear_border(picture)
            self.assertTrue(shadow(picture).any())
            self.assertGreater((picture[..., 3] == 255).any(1).mean(), 0.6)
        for turn in ("--turntable", "--circle-light"):
            self.run_program("animate robot.gltf -o run.png --size 48 --ground --pitch 50 --fps 2", turn)
            for frame in apng_frames("run.png"):
                self.assert_clear_border(frame)

    def test_a_side_view_in_a_sheet_has_it_too(self):
        for option in ("--ground", "--blob"):
            self.run_program("sheet", MASCOT, "-o sheet.png --cell 64 --directions 4 --columns 4", option)
            for cell in np.hsplit(pixels("sheet.png"), 4):
                self.assert_clear_border(cell)
                self.assertGreater(shadow(cell).sum(), 8)

    def test_it_is_saved(self):
        picture = self.render("robot.gltf --size 48 --blob --save-scene saved.json")
        self.assert_same(self.render("saved.json"), picture)


main()
