"""The schema takes the scenes that the program reads and writes, and its ranges are the program's."""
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


def places(value, path=()):
    """Yields the path to every value in a document, and the value."""
    yield path, value
    if isinstance(value, (dict, list)):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            if key != "extras":
                yield from places(member, (*path, key))


class Schema(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        for file in FILES.iterdir():
            (self.folder / file.name).write_bytes(file.read_bytes())

    def render(self, scene, *options):
        command = [PROGRAM, "render", scene, "-o", self.folder / "out.png", "--size", "8x8", "--threads", "1"]
        return subprocess.run([*command, *options], capture_output=True, text=True, check=False)

    def test_scenes_are_valid_before_and_after_saving(self):
        VALIDATOR.check_schema(SCHEMA)
        saved = self.folder / "saved.json"
        for scene in [*FILES.glob("*.json"), ROOT / "assets/mascot.json"]:
            VALIDATOR.validate(json.loads(scene.read_text()))
            self.assertEqual(self.render(scene, "--strict", "--save-scene", saved).returncode, 0)
            VALIDATOR.validate(json.loads(saved.read_text()))

    def test_every_key_is_in_a_scene_that_must_open_for_good(self):
        keys = {path[-1] for path, _ in places(SCHEMA) if path[-2:-1] == ("properties",)}
        scenes = [json.loads(file.read_text()) for file in FILES.glob("*.json")]
        used = {key for path, _ in places(scenes) for key in path}
        self.assertGreater(len(keys), 80)
        self.assertEqual(keys - used, set())

    def test_both_refuse_the_same_numbers(self):
        # The program also weighs these against each other or the model, which a schema cannot.
        weighed = {"near", "far", "hide"}
        changed = self.folder / "changed.json"
        for name in "placed.json", "framed.json", "materials.json":
            text = (FILES / name).read_text()
            for path, value in places(json.loads(text)):
                if type(value) not in (int, float) or weighed & set(path) or path[-1] in (1, 2):
                    continue
                for number in -1, 200:
                    owner = scene = json.loads(text)
                    for key in path[:-1]:
                        owner = owner[key]
                    owner[path[-1]] = number
                    changed.write_text(json.dumps(scene))
                    run = self.render(changed)
                    with self.subTest(path=path, number=number):
                        self.assertEqual(run.returncode, 0 if VALIDATOR.is_valid(scene) else 1, run.stderr)


unittest.main()
