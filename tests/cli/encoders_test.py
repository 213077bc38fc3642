"""GIF, WebP and JPEG, read back by Pillow and compared with PNG."""

import os
import unittest

import numpy as np
from harness import FLAT, MASCOT, Case, apng_frames, main, pixels
from PIL import Image, ImageSequence

REACH = "animate robot.gltf --clip reach --size 48x32 " + FLAT
WALK = [MASCOT, "--clip", "walk", "--fps", "8", "--size", "96"]


def has(*libraries):
    return all(os.environ.get(f"TOON_HAS_{name}") == "1" for name in libraries)


FORMATS = {"gif": has("GIF"), "webp": has("WEBP", "WEBPMUX"), "jpg": has("JPEG")}
MOVING = [name for name in ("gif", "webp") if FORMATS[name]]


class Encoders(Case):
    def test_flat_tones_come_back_exactly_and_leave_no_trail(self):
        for background in "clear", "#123456":
            self.run_program(REACH, "--fps 5 -o run.png --background", background)
            for extension in MOVING:
                self.run_program(REACH, f"--fps 5 -o run.{extension} --background", background)
                self.run_program(REACH, f"--fps 5 -o %d.{extension.upper()} --background", background)
                self.assert_same(apng_frames(f"run.{extension}"), apng_frames("run.png"))
                self.assert_same(pixels(f"3.{extension.upper()}"), apng_frames("run.png")[3])

    def test_a_run_loops_and_keeps_time(self):
        for extension in MOVING:
            self.run_program(REACH, f"-o run.{extension}")
            with Image.open(f"run.{extension}") as image:
                self.assertEqual((image.format.lower(), image.info["loop"]), (extension, 0))
                ends = np.cumsum([frame.convert("RGBA").info["duration"] for frame in ImageSequence.Iterator(image)])
            tick = 10 if extension == "gif" else 1
            self.assert_same(ends, np.round(np.arange(1, 31) * 1000 / 30 / tick) * tick)

    @unittest.skipUnless(FORMATS["webp"], "needs libwebp")
    def test_webp_loses_nothing(self):
        self.run_program("render -o still.webp --size 97x63", MASCOT)
        self.assert_same(pixels("still.webp"), self.render(MASCOT, "--size 97x63"))

    @unittest.skipUnless(FORMATS["gif"], "needs giflib")
    def test_gif_gives_a_colour_one_entry_in_every_frame(self):
        self.run_program("animate -o run.png", WALK)
        self.run_program("animate -o run.gif", WALK)
        drawn, shown = np.array(apng_frames("run.png")), np.array(apng_frames("run.gif"))
        there = drawn[..., 3] >= 128
        self.assert_same(shown[..., 3], 255 * there)
        pairs = np.hstack([drawn[there][:, :3], shown[there][:, :3]])
        self.assertEqual(len(np.unique(pairs, axis=0)), len(np.unique(pairs[:, :3], axis=0)))
        # Evenly spread, 255 colours would be 40 levels apart, and off by 10.
        self.assertLess(np.abs(pairs[:, :3].astype(int) - pairs[:, 3:]).mean(), 10 / 3)
        self.fails(1, REACH, "--fps 60 -o fast.gif", saying="to 50")

    @unittest.skipUnless(FORMATS["jpg"], "needs libjpeg")
    def test_jpeg_is_the_picture_over_white(self):
        self.run_program("render -o still.jpeg --size 401x300", MASCOT)
        drawn = self.render(MASCOT, "--size 401x300") / 255
        expected = 255 * (drawn[..., :3] * drawn[..., 3:] + 1 - drawn[..., 3:])
        self.assertLess(np.abs(pixels("still.jpeg")[..., :3] - expected).mean(), 1.5)
        self.fails(1, REACH, "-o run.jpg", saying="frame-%04d.jpg")

    def test_a_full_disk_fails_and_a_missing_library_is_named(self):
        for extension, built in FORMATS.items():
            if built and os.path.exists("/dev/full"):
                os.symlink("/dev/full", f"full.{extension}")
                self.fails(1, f"render -o full.{extension} --size 256", MASCOT, saying="space")
            elif not built:
                self.fails(2, f"render robot.gltf -o out.{extension}", saying="-dev")


main()
