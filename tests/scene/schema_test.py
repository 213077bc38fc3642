"""The schema takes the scenes that the program reads and writes, and its defaults and ranges are true."""
import json
import pathlib
import subprocess
import sys
import tempfile
import unittest

import jsonschema

PROGRAM = sys.argv.pop(1)
ROOT = pathlib.Path(__file__).resolve().parents[2]
FILES = ROOT / "tests/scene/version-1"
SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


# Every table of keys is somewhere in this scene, which spells out as little as it can.
SCENE = {"lights": [{"to_light": [0, 0, 1]}], "objects": [{"model": "cube.obj"}]}
# What a key needs beside it, and what its own value needs in it.
PARTNERS = {
    "up": {"eye": [1, 2, 3]},
    "threshold": {"type": "step"},
    "row": {"type": "gradient_ramp", "ramp": "tones.png"},
}
CONTENTS = {"base_map": {"file": "tones.png"}, "bias": {"map": "tones.png"}, "ramp": {"stops": [[0, 0], [0.7, 1]]}}
# It has no second UV set, no head, no clip and no other object.
BEYOND_THE_CUBE = ("bias", "uv_set"), ("camera", "frame"), ("animation", "weight"), ("parent", "object")


def keys_in(schema, path=(), seen=None):
    """Yields the path to each key, and its schema. A definition is entered once."""
    seen = set() if seen is None else seen
    if "$ref" in schema and schema["$ref"] not in seen:
        seen.add(schema["$ref"])
        yield from keys_in(SCHEMA["definitions"][schema["$ref"].split("/")[-1]], path, seen)
    for choice in schema.get("anyOf", []) + schema.get("allOf", []):
        yield from keys_in(choice, path, seen)
    if isinstance(schema.get("items"), dict):
        yield from keys_in(schema["items"], (*path, 0), seen)
    for name, member in schema.get("properties", {}).items():
        if name != "extras":
            yield (*path, name), member
            if name != "row":  # Controls are tried at "bias".
                yield from keys_in(member, (*path, name), seen)


def scene_with(path, *value):
    """Gives a scene in which the key at `path` has the value, or is left out if there is none."""
    owner = scene = json.loads(json.dumps(SCENE))
    for key in path[:-1]:
        owner = owner[key] if key == 0 else owner.setdefault(key, dict(CONTENTS.get(key, {})))
    owner.update({} if "face" in path else PARTNERS.get(path[-1], {}))
    owner.update({path[-1]: value[0]} if value else {})
    return scene


class Schema(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        for file in FILES.iterdir():
            (self.folder / file.name).write_bytes(file.read_bytes())

    def save(self, scene, *options):
        """Returns the scene as the program saves it, or None if it is refused."""
        given, saved = self.folder / "given.json", self.folder / "saved.json"
        if isinstance(scene, dict):
            given.write_text(json.dumps(scene))
            scene = given
        command = [PROGRAM, "render", scene, "-o", self.folder / "out.png", "--save-scene", saved, "--strict"]
        run = subprocess.run([*command, "--size", "8x8", "--threads", "1", *options], capture_output=True, check=False)
        self.assertIn(run.returncode, (0, 1), run.stderr)
        return None if run.returncode else json.loads(saved.read_text())

    def test_scenes_are_valid_before_and_after_saving(self):
        VALIDATOR.check_schema(SCHEMA)
        for scene in [*FILES.glob("*.json"), ROOT / "assets/mascot.json"]:
            VALIDATOR.validate(json.loads(scene.read_text()))
            VALIDATOR.validate(self.save(scene))
        for model in FILES / "cube.obj", FILES / "figure.gltf", ROOT / "assets/mascot.glb":
            for style in SCHEMA["properties"]["style"]["enum"]:
                VALIDATOR.validate(self.save(model, "--style", style))

    def test_both_refuse_a_bad_scene(self):
        material = "objects", 0, "material"
        for scene in (
            {"version": 2},
            {"samples": 2},
            {"size": [0, 8]},
            {"background": "#12345"},
            {"ambient": [255, 128, 0]},
            {"objects": [{}]},
            {"lights": [{"color": "white"}]},
            {"lights": SCENE["lights"] * 17},
            scene_with((*material, "banding"), "stop:0.5"),
            scene_with((*material, "bias", "vertex_color"), "r"),
            scene_with((*material, "banding", "ramp", "stops"), [[2, 0]]),
            scene_with(("objects", 0, "materials"), {"0": {"bandng": "step"}}),
        ):
            with self.subTest(scene):
                self.assertFalse(VALIDATOR.is_valid(scene))
                self.assertIsNone(self.save(scene))

    def test_both_refuse_what_no_key_takes(self):
        for path, _ in keys_in(SCHEMA):
            if path != ("$schema",):
                with self.subTest(path):
                    scene = scene_with(path, {"unknown": []})
                    self.assertFalse(VALIDATOR.is_valid(scene))
                    self.assertIsNone(self.save(scene))

    def test_a_default_changes_nothing(self):
        defaults = [(path, key["default"]) for path, key in keys_in(SCHEMA) if "default" in key]
        self.assertGreater(len(defaults), 80)
        for path, default in defaults:
            with self.subTest(path):
                spelled = self.save(scene_with(path, default))
                VALIDATOR.validate(spelled)
                VALIDATOR.validate(scene_with(path, default))
                self.assertEqual(spelled, self.save(scene_with(path)))

    def test_another_value_is_saved(self):
        for path, key in keys_in(SCHEMA):
            kind, default = key.get("type"), key.get("default")
            others = {"boolean": [not default], "number": [0.25, 0.75], "integer": [1, 2]}.get(str(kind), key.get("enum"))
            if others and default is not None and path[-2:] not in BEYOND_THE_CUBE:
                with self.subTest(path):
                    saved = self.save(scene_with(path, next(other for other in others if other != default)))
                    VALIDATOR.validate(saved)
                    self.assertNotEqual(saved, self.save(scene_with(path)))
                    self.assertEqual(saved, self.save(saved))

    def test_both_take_the_same_numbers(self):
        for path, key in keys_in(SCHEMA):
            if (key.get("type") in ("number", "integer") or "minimum" in key) and path[-2:] not in BEYOND_THE_CUBE:
                low, high = key.get("minimum", key.get("exclusiveMinimum", -200)), key.get("maximum", 200)
                # No picture is left inside the widest margin.
                for number in low - 1, low, high + 1, low if path[-1] == "margin" else high:
                    with self.subTest(path, number=number):
                        scene = scene_with(path, number)
                        self.assertEqual(self.save(scene) is not None, VALIDATOR.is_valid(scene))


unittest.main()
