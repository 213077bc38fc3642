"""toonrast.exe, under Wine."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "cli"))
from harness import FLAT, MASCOT, PROGRAM, Case, command, main, mask, pixels, robot

EXE = Path(PROGRAM)
STAND_IN = EXE.parent / "tests/assimp.exe"
SMALL = "--size 16"
ENDLESS = "animate robot.gltf --turntable --seconds 60 --size 1024 -o out.png"
CONTROL_C_EXIT = 0xC000013A & 0xFF


def on_drive(path):
    return "Z:" + os.path.abspath(path).replace("/", "\\")


def interrupt(test, arguments, has_begun, **options):
    """Wine turns SIGINT into Ctrl-C, for a program that has a terminal."""
    ends = os.openpty()
    for end in ends:
        test.addCleanup(os.close, end)
    with subprocess.Popen(command(*arguments, "--timeout 30"), stdin=ends[1], **options) as program:
        while not has_begun() and program.poll() is None:
            time.sleep(0.01)
        program.send_signal(signal.SIGINT)
    test.assertEqual(program.returncode, CONTROL_C_EXIT)


class Package(Case):
    def test_it_needs_only_the_libraries_of_windows(self):
        table = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", EXE], text=True)
        self.assertEqual(set(re.findall(r"DLL Name: (\S+)", table)), {"KERNEL32.dll", "msvcrt.dll"})


class Paths(Case):
    def test_any_letters_work_in_inputs_outputs_and_messages(self):
        Path("モデル 🐱").mkdir()
        shutil.copy("robot.gltf", "モデル 🐱/é.gltf")
        self.run_program("sheet --cell 16", ["モデル 🐱\\é.gltf", "-o", "モデル 🐱\\絵.png"])
        self.assertEqual(json.loads(Path("モデル 🐱/絵.json").read_text())["meta"]["image"], "絵.png")
        self.fails(1, "info 無.glb", saying="無.glb: cannot open")

    def test_a_scene_saved_with_drive_letters_is_relative(self):
        Path("scenes").mkdir()
        expected = self.render([on_drive("robot.gltf"), "--save-scene", on_drive("scenes/a.json")], SMALL)
        self.assertIn('"../robot.gltf"', Path("scenes/a.json").read_text())
        self.assert_same(self.render("Z:scenes\\a.json"), expected)

    def test_a_path_may_pass_260_characters(self):
        folder = "\\".join(["f" * 100] * 3)
        self.run_program(f"render robot.gltf -o {folder}\\{{name}}.png", SMALL)
        self.assertTrue(Path(folder.replace("\\", "/"), "robot.png").exists())

    def test_names_that_differ_in_case_are_one_file(self):
        self.fails(1, "render robot.gltf -o é.png --save-scene É.PNG", SMALL, saying="this one file")
        self.fails(1, "render robot.gltf -o a.png --save-scene ROBOT.GLTF", SMALL, saying="replace an input")

    def test_reading_is_confined(self):
        Path("in").mkdir()
        shutil.copy("robot.gltf", "in")
        self.run_program("info in\\robot.gltf --confine", [on_drive("in") + "\\"])
        for path in ("in\\..\\robot.gltf", "Z:robot.gltf", "\\\\?\\" + on_drive("robot.gltf"), "NUL"):
            self.fails(1, "info --confine in", [path], saying="missing, or outside in")


class Wildcards(Case):
    def test_inputs_are_matched_as_a_shell_would(self):
        for name in ("a/one.gltf", "a/.hidden.gltf", "a/no.gltfx", "b/二.GLTF", "cc/no.gltf"):
            Path(name).parent.mkdir(exist_ok=True)
            robot().save(name)
        self.run_program("render ?\\*.gltf -o out\\{name}.png", SMALL)
        self.assertEqual(sorted(os.listdir("out")), ["one.png", "二.png"])
        self.fails(2, "info ?/*.gltf", saying='"a/one.gltf" and "b/二.GLTF"')

    def test_options_and_what_matches_nothing_stay_as_typed(self):
        self.fails(1, "info *.vrm", saying="*.vrm: ")
        self.fails(1, "info robot.gltf --confine *.gltf", saying="*.gltf: ")


class Streams(Case):
    def test_standard_output_is_binary(self):
        self.render("robot.gltf", SMALL)
        piped = self.run_program("render robot.gltf -o -", SMALL).stdout
        self.assertEqual(piped, Path("render.png").read_bytes())
        self.assertNotIn(b"\r", self.run_program("info robot.gltf").stdout)

    def test_the_null_device_is_no_terminal(self):
        self.run_program("render robot.gltf -o -", SMALL, stdout=subprocess.DEVNULL)


class Stopping(Case):
    def test_ctrl_c_leaves_the_old_file(self):
        Path("out.png").write_text("old")
        before = self.snapshot()
        interrupt(self, [ENDLESS], lambda: any(os.path.getsize(path) for path in Path().glob("*.tmp")))
        self.assertEqual(self.snapshot(), before)

    def test_the_time_limit_leaves_nothing(self):
        self.fails(1, ENDLESS, "--timeout 0.5", saying="timed out after 0.5 s")


class Converter(Case):
    def setUp(self):
        super().setUp()
        for folder in ("bin", "一時 files"):
            Path(folder).mkdir()
        shutil.copy(STAND_IN, "bin")
        self.env = os.environ | {"WINEPATH": on_drive("bin")}
        # Wine takes this variable from its registry alone.
        setting = ["HKCU\\Environment", "/v", "TMP", "/f"]
        subprocess.run(["wine", "reg", "add", *setting, "/d", on_drive("一時 files")], check=True, capture_output=True)
        self.addCleanup(subprocess.run, ["wine", "reg", "delete", *setting], check=True, capture_output=True)

    def tearDown(self):
        self.assertEqual(os.listdir("一時 files"), [])

    def order(self, words):
        Path("model.ply").write_text("ply\nformat ascii 1.0\nend_header\n" + words)

    def test_its_model_is_drawn(self):
        self.order("copy " + on_drive(MASCOT))
        self.run_program("render model.ply -o out.png", SMALL, FLAT, env=self.env)
        self.assertTrue(mask(pixels("out.png")).any())

    def test_its_complaint_and_its_crash_are_errors(self):
        for words, saying in (("no faces", 'assimp says "no faces"'), ("crash", "assimp crashed")):
            self.order(words)
            self.fails(1, "info model.ply", saying=saying, env=self.env)

    def test_one_in_the_working_folder_is_not_run(self):
        self.order("crash")
        shutil.move("bin/assimp.exe", ".")
        self.fails(1, "info model.ply", saying="does not start", env=self.env)

    def test_ctrl_c_ends_it(self):
        self.order("hang")
        interrupt(self, ["info model.ply"], lambda: any(Path().glob("一時 files/*/log")), env=self.env)


main()
