"""info, as text and as JSON."""

import json

from harness import MASCOT, RED, Case, main, robot

BONES = ["hips", "spine", "head"] + [
    side + limb
    for side in ("left", "right")
    for limb in ("UpperLeg", "LowerLeg", "Foot", "UpperArm", "LowerArm", "Hand")
]


class Info(Case):
    def info(self, *arguments):
        return self.run_program("info", *arguments).stdout.decode()

    def test_json_has_the_size_counts_and_lists(self):
        info = json.loads(self.info("robot.gltf --json"))
        self.assertEqual((info["format"], info["triangles"], info["draws"]), ("glTF", 36, 3))
        self.assertEqual((info["size"], info["min"]), ([0.75, 1, 0.75], [-0.25, 0, -0.25]))
        self.assertEqual(info["nodes"][0], {"name": "root", "triangles": 0, "parent": None})
        self.assertEqual(info["nodes"][3], {"name": "hand", "triangles": 12, "parent": 0})
        self.assertEqual([each["name"] for each in info["materials"]], ["body", "nose", "hand"])
        self.assertEqual(info["clips"][1], {"name": "run", "seconds": 0.5})
        self.assertEqual(info["cameras"], [{"name": "front"}])

    def test_text_shows_the_tree_and_the_clips_lengths(self):
        text = self.info("robot.gltf")
        self.assertIn("0.75 x 1 x 0.75", text)
        self.assertIn("    0  root\n    1    body  (12 triangles)\n", text)
        self.assertIn("run  (0.5 s)", text)

    def test_the_mascot_walks_and_blinks(self):
        clips = json.loads(self.info(MASCOT, "--json"))["clips"]
        self.assertLessEqual({"walk", "blink"}, {clip["name"] for clip in clips})

    def test_a_scene_is_not_a_model(self):
        self.fails(1, "info", MASCOT.with_suffix(".json"), saying="one of its models")

    def test_an_avatars_bones_expressions_and_terms(self):
        model = robot()
        model.doc["extensions"] = {
            "VRMC_vrm": {
                "specVersion": "1.0",
                "meta": {"name": "Robot", "authors": ["Tests"], "commercialUsage": "personalProfit"},
                "humanoid": {"humanBones": {bone: {"node": model.node(bone)} for bone in BONES}},
                "expressions": {"preset": {"happy": {}}},
            }
        }
        model.save("robot.vrm")
        info = json.loads(self.info("robot.vrm --json"))
        self.assertEqual((info["format"], info["expressions"]), ("VRM 1.0", [{"name": "happy", "empty": True}]))
        self.assertEqual({bone["name"] for bone in info["bones"]}, set(BONES))
        self.assertEqual(info["terms"]["commercialUsage"], "personalProfit")
        self.assertIn("commercialUsage: personalProfit", self.info("robot.vrm"))

    def test_names_stay_text(self):
        name = 'a"\\\x1b[2J\n\u009b\u202e%s \u732b'
        model = robot()
        model.part(name, (0, 0, 0), (1, 1, 1), RED)
        model.save("odd.gltf")
        self.assertEqual(json.loads(self.info("odd.gltf --json"))["nodes"][-1]["name"], name)
        for text in (self.info("odd.gltf"), self.info("odd.gltf --json")):
            self.assertNotRegex(text, "[\x1b\u009b\u202e]")
            self.assertIn("%s \u732b", text)


main()
