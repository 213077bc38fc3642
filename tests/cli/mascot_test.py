"""The mascot is as assets/README.md says."""

import json
from pathlib import Path

import numpy as np

from harness import BLUE, GREEN, MASCOT, RED, Case, main, mask

CAMERA = {"eye": [0, 0.7, 4], "target": [0, 0.7, 0], "ortho_height": 1.6}
SIZE = 256
PURE = {"base_map": None, "unlit": True}


class Mascot(Case):
    def draw(self, view="shaded", **keys):
        scene = {"size": SIZE, "samples": 1, "color_space": "gamma", "view": view, "camera": CAMERA}
        Path("s.json").write_text(json.dumps(scene | {"objects": [{"model": str(MASCOT), **keys}]}))
        return self.render("s.json")

    def parts(self, **keys):
        colours = {"hair": "#ff0000", "face": "#00ff00", "eyes": "#0000ff"}
        materials = {name: {"base_color": colour} for name, colour in colours.items()}
        return self.draw(material=PURE, materials=materials, **keys)

    def test_vertex_colours_make_the_band_hard_on_hair_and_soft_on_skin(self):
        ramp = {"stops": [[0, "#000000"], [0.8, "#ffffff"]], "softness": 0.4}
        banding = {"type": "gradient_ramp", "ramp": ramp, "row": {"vertex_color": "a"}}
        tone = self.draw("band", material={"banding": banding})[..., 0]
        between, parts = (tone > 0) & (tone < 255), self.parts()
        self.assertLess(between[mask(parts, RED)].mean(), 0.05)
        self.assertGreater(between[mask(parts, GREEN)].mean(), 0.8)

    def test_a_blink_shuts_the_eyes_and_moves_nothing_else(self):
        opened, shut = self.parts(), self.parts(animation={"clip": "blink", "time": 0.12})
        self.assertLess(mask(shut, BLUE).sum(), mask(opened, BLUE).sum() / 4)
        elsewhere = ~mask(opened, BLUE) & ~mask(shut, BLUE)
        self.assert_same(opened[elsewhere], shut[elsewhere])

    def test_the_walk_loops_with_a_foot_on_the_ground(self):
        frames = [self.parts(animation={"clip": "walk", "time": i / 10}) for i in range(9)]
        self.assert_same(frames[0], frames[8])
        self.assert_differ(frames[0], frames[4])
        ground = SIZE * (0.5 + 0.7 / 1.6)
        for frame in frames:
            self.assertAlmostEqual(np.nonzero(mask(frame))[0].max() + 1, ground, delta=1.5)


main()
