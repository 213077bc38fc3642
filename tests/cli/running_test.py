"""What every command shares: warnings, limits, failing outputs, signals and the progress bar."""

import os
import pty
import resource
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from harness import MASCOT, ROOT, Case, command, main
from PIL import Image

DRAWING = ["render --size 32", "animate --size 32 --fps 2", "sheet --cell 32 --directions 2", "bench --size 32 --frames 1"]
ENDLESS = "animate robot.gltf --seconds 3000 --size 256"


def textured_model(folder, texture):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "a.obj").write_text("mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")
    Path(folder, "a.mtl").write_text(f"newmtl m\nmap_Kd {texture}\n")


class Running(Case):
    def setUp(self):
        super().setUp()
        Path("out.png").write_text("precious")

    def test_a_missing_or_broken_input_is_named(self):
        Path("broken.gltf").write_text('{"asset":')
        for name in ("missing.obj", "broken.gltf"):
            self.fails(1, "info", name, saying=name)
            for each in DRAWING:
                self.fails(1, each, name, "-o out.png", saying=name)

    def test_a_missing_texture_warns_or_fails(self):
        textured_model(".", "gone.png")
        self.fails(1, "render a.obj -o out.png --strict", saying="gone.png")
        self.assertRegex(self.run_program("render a.obj -o out.png --size 8").stderr, "warning: .*gone.png")
        self.assertEqual(self.run_program("render a.obj -o out.png --size 8 -q").stderr, "")

    def test_confine(self):
        Image.new("RGB", (1, 1)).save("secret.png")
        textured_model("upload", "../secret.png")
        self.run_program("info upload/a.obj --strict --confine .")
        self.fails(1, "info upload/a.obj --strict --confine upload", saying="secret.png")
        self.fails(1, "render upload/a.obj -o out.png --strict --confine upload", saying="secret.png")

    def test_success_is_silent(self):
        for each in DRAWING[:3]:
            result = self.run_program(each, "robot.gltf -o out.png")
            self.assertEqual((result.stdout, result.stderr), (b"", ""))

    def test_an_input_is_never_replaced(self):
        Path("hero.json").write_text('{"objects": [{"model": "robot.gltf"}]}')
        Path("link.png").symlink_to("robot.gltf")
        self.fails(1, "sheet hero.json -o hero.png", saying="replace an input")
        self.fails(1, "render robot.gltf -o link.png", saying="replace an input")
        self.fails(1, "render hero.json -o out.png --save-scene ./hero.json", saying="replace an input")
        Image.new("RGB", (1, 1)).save("a-normal.png")
        textured_model(".", "a-normal.png")
        self.fails(1, "render a.obj -o a-normal.png", saying="replace an input")
        self.fails(1, "sheet a.obj -o a.png --aux normal", saying="a-normal.png: writing it would replace")

    def test_a_numbered_file_never_replaces_an_input(self):
        Image.new("RGB", (1, 1)).save("3.png")
        textured_model(".", "3.png")
        run = "animate a.obj --size 8 --fps 1 -o ./%d.png"
        self.fails(1, run, saying="3.png: writing it would replace an input")
        self.run_program(run, "--frames 0:3")

    def test_two_outputs_need_two_files(self):
        Path("here").symlink_to(".")
        Path("link.json").symlink_to("out.png")
        for run in (
            "render -o a.png --save-scene here/a.png",
            "render -o out.png --save-scene link.json",
            "render -o - --save-scene /dev/stdout",
            "sheet -o a.png --save-scene ./a.json",
            "sheet -o a.png --aux depth --save-scene a-depth.png",
            "animate --fps 2 -o %d.png --save-scene 1.png",
        ):
            self.fails(1, run, "robot.gltf --size 16", saying="two of the outputs")
        self.run_program("render robot.gltf --size 8 -o /dev/null --save-scene /dev/null")

    @unittest.skipUnless(Path("/dev/full").exists(), "needs a device that is always full")
    def test_all_outputs_appear_or_none(self):
        for each in DRAWING:
            self.fails(1, each, "robot.gltf -o out.png --save-scene /dev/full", saying="/dev/full")
        self.fails(1, DRAWING[1], "robot.gltf -o %d.png --save-scene /dev/full", saying="/dev/full")
        self.fails(1, DRAWING[0], "robot.gltf -o /dev/full --save-scene a.json", saying="/dev/full")
        with open("/dev/full", "wb") as full:
            self.fails(1, DRAWING[3], "robot.gltf -o out.png", saying="standard output", stdout=full)

    def test_the_extension_is_a_formats_or_there_is_none(self):
        for each in DRAWING:
            for name in ("x.avif", "x.EXR", "x.ppm", "x-%d.jp2"):
                self.fails(2, each, "robot.gltf -o", name, saying=[f"-o {name}: ", "PNG (.png)"])
        Path("v1.x").mkdir()
        for name in ("x.PNG", "x.apng", "v1.x/plain", "tmp.Xk29dPq7aB", "take.001", "my%20dog.png"):
            self.run_program(DRAWING[0], "robot.gltf -o", name)
            self.assertEqual(Path(name).read_bytes()[:4], b"\x89PNG")
        self.assertEqual(self.run_program(DRAWING[1], "robot.gltf -o /dev/stdout").stdout[:4], b"\x89PNG")

    def test_only_an_animation_is_numbered(self):
        for each in (DRAWING[0], *DRAWING[2:]):
            self.fails(2, each, "robot.gltf -o a%04d.png", saying="numbered")

    def test_what_a_command_cannot_use_is_reported(self):
        for run, words in [
            ("sheet -o out.png --once", "--once"),
            ("sheet -o out.png --set background=white", "background"),
            ("sheet -o out.png --set camera.yaw=30", "--yaw"),
            ("sheet -o out.png --set camera.ortho_height=9 --pixels-per-unit 4", "ortho_height"),
            ("render -o out.png --camera front --fov 50", "--camera"),
            ("render -o out.png --orthographic --fov 50", "--fov"),
            ("render -o out.png --set camera.eye=0,0,5 --set camera.margin=3", "camera.margin"),
            ("render -o out.png --clip reach --blend run", "--blend"),
            ("animate -o - --fps 1 --compression 9", "--compression"),
            ("animate -o out.png --fps 1 --turntable --time 1", "--time"),
        ]:
            self.fails(1, run, "robot.gltf --size 16 --strict", saying=[words, "does nothing"])
            self.assertIn("warning: ", self.run_program(run, "robot.gltf --size 16").stderr)

    def test_a_clip_and_a_motion_do_not_both_play(self):
        files = ROOT / "tests/scene/version-1"
        run = ["sheet -o out.png --clip 0 --strict", files / "figure.gltf", "--motion", files / "wave.vrma"]
        self.fails(1, *run, saying="--clip and --motion")

    def test_a_second_motion_and_a_gaze_without_an_avatar_are_reported(self):
        shutil.copy("robot.gltf", "twin.gltf")
        render = "render -o out.png --size 16 --strict"
        self.fails(1, render, "robot.gltf --motion robot.gltf --motion twin.gltf", saying="last --motion")
        self.fails(1, render, MASCOT, "--look-at camera", saying="--look-at does nothing")

    def test_a_near_name_is_suggested(self):
        self.fails(1, "render -o out.png --clip wlak", MASCOT, saying='did you mean "walk"')
        self.fails(1, "render -o out.png --hide leftUperArm", MASCOT, saying='did you mean "left')

    def test_a_missing_folder_is_named(self):
        for each in DRAWING:
            self.fails(1, each, "robot.gltf -o nowhere/out.png", saying="nowhere/out")
        self.fails(1, "render robot.gltf -o out.png --save-scene nowhere/a.json", saying="nowhere/a.json")

    def test_a_file_that_cannot_grow_is_left_as_it_was(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        for each in DRAWING:
            self.fails(1, each, MASCOT, "-o out.png", saying="out.png", preexec_fn=limit)

    def test_a_closed_pipe_is_an_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        for each in ("render -o - --size 8", "animate -o - --size 8", "info", "bench --size 8"):
            self.fails(1, each, "robot.gltf", saying="standard output", stdout=writer)
        os.close(writer)

    def test_timeout(self):
        for each in (ENDLESS + " -o out.png", ENDLESS + " -o %d.png", "bench robot.gltf --size 256 --frames 100000"):
            self.fails(1, each, "--timeout 0.2", saying="--timeout")
        self.run_program("render robot.gltf --size 8 -o out.png --timeout 100")

    def on_terminal(self, *arguments):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = subprocess.Popen(command(*arguments), stdout=theirs, stderr=theirs)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(theirs)
        return process, ours

    def read_terminal(self, *arguments):
        _, terminal = self.on_terminal(*arguments)
        text = b""
        try:
            while more := os.read(terminal, 4096):
                text += more
        except OSError:  # Linux's way to say that the other end has closed.
            pass
        return text.decode()

    def test_a_terminal_shows_progress_and_ends_clean(self):
        for each, total in (("animate --size 16 --fps 5", 5), ("sheet --cell 16", 8)):
            text = self.read_terminal(each, "robot.gltf -o out.png")
            self.assertIn(f"100% {total}/{total}", text)
            self.assertRegex(text, r"\r +\r$")
            self.assertEqual(self.read_terminal(each, "robot.gltf -o out.png --quiet"), "")

    def test_pixels_never_go_to_a_terminal(self):
        self.assertIn("pipe it", self.read_terminal("animate robot.gltf -o -"))

    def test_an_interrupted_run_leaves_nothing_behind(self):
        before = self.snapshot()
        for output in ("out.png", "%d.png"):
            process, terminal = self.on_terminal("animate robot.gltf --seconds 300 --size 512 -o", output)
            self.assertIn(b"1/9000", os.read(terminal, 4096))
            process.send_signal(signal.SIGTERM)
            self.assertEqual(process.wait(), -signal.SIGTERM)
            self.assertEqual(self.snapshot(), before)


main()
