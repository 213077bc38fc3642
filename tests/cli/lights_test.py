"""The lights that a model brings with it."""

import json
from pathlib import Path

from harness import Case, main, robot

HALF = 0.735357  # Half the light, in sRGB.


def save_lit(*lamps):
    """Each lamp is a light and its node's keys. The robot's middle is (0.125, 0.5, 0.125)."""
    model = robot()
    model.doc["extensionsRequired"] = ["KHR_lights_punctual"]
    model.doc["extensions"] = {"KHR_lights_punctual": {"lights": [light for light, _ in lamps]}}
    for index, (_, keys) in enumerate(lamps):
        model.node(f"lamp{index}", extensions={"KHR_lights_punctual": {"light": index}}, **keys)
    model.save("lit.gltf")


class Lights(Case):
    def setUp(self):
        super().setUp()
        save_lit(
            ({"type": "point", "intensity": 400, "color": [1, 0, 0]}, {"translation": [0.125, 10.5, 0.125]}),
            ({"type": "directional", "intensity": 8}, {"rotation": [0, 0.5**0.5, 0, 0.5**0.5]}),
        )

    def lights(self, *arguments):
        picture = self.render("lit.gltf --size 32 --set lights=model --save-scene s.json", *arguments)
        self.assert_same(self.render("s.json"), picture)
        return json.loads(Path("s.json").read_text())["lights"]

    def test_they_shine_only_when_asked_for(self):
        plain = self.render("robot.gltf --size 32")
        self.assert_same(self.render("lit.gltf --size 32 --strict"), plain)
        self.assert_differ(self.render("lit.gltf --size 32 --set lights=model"), plain)
        self.fails(1, "render robot.gltf -o x.png --set lights=model", saying="no model has a light")

    def test_the_brightest_at_the_model_is_the_key_light(self):
        sun, lamp = self.lights()
        self.assertAlmostEqual(sun["to_light"][0], 1, 5)
        self.assertNotIn("color", sun)
        self.assertTrue(lamp["fill"])
        self.assertEqual(lamp["position"], [0.125, 10.5, 0.125])
        self.assertAlmostEqual(lamp["color"][0], HALF, 4)  # 400 / 10^2 lux against 8.

    def test_they_go_with_their_object_and_their_node(self):
        (lamp,) = self.lights("--hide lamp1 --set translation=1,0,0")
        self.assertEqual(lamp["position"], [1.125, 10.5, 0.125])

    def test_what_is_lost_is_a_warning(self):
        save_lit(*[({"type": "spot", "intensity": n + 1}, {"translation": [0, 0, 5]}) for n in range(20)])
        said = self.run_program("render lit.gltf -o x.png --size 8 --set lights=model").stderr
        self.assertIn("spot lights", said)
        self.assertIn("16 brightest", said)


main()
