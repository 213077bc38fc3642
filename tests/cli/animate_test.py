"""animate."""

import json
import os
import resource
from pathlib import Path

import numpy as np
from harness import BLUE, FLAT, GREEN, MASCOT, RED, Case, Gltf, apng_frames, extent, main, mask, pixels
from PIL import Image

# From here 32 pixels make a unit, and x = 0 is column 64.
FRONT = "robot.gltf --size 128x64 --camera front " + FLAT


class Animate(Case):
    def frames(self, *arguments):
        self.run_program("animate -o out.png", *arguments)
        return apng_frames("out.png")

    def test_frame_i_shows_the_time_i_over_fps(self):
        frames = self.frames(FRONT, "--clip reach --fps 4")
        self.assertEqual([extent(frame, BLUE)[0] for frame in frames], [72, 80, 88, 96])
        with Image.open("out.png") as image:
            self.assertEqual((image.info["loop"], image.info["duration"]), (0, 250))

    def test_a_clip_is_stretched_to_whole_frames(self):
        frames = self.frames(FRONT, "--clip reach --fps 4.3")
        self.assertEqual([extent(frame, BLUE)[0] for frame in frames], [72, 80, 88, 96])

    def test_seconds_loops_the_clip_from_its_time(self):
        frames = self.frames(FRONT, "--clip reach --fps 2 --seconds 2 --time 0.25")
        self.assertEqual([extent(frame, BLUE)[0] for frame in frames], [80, 96, 80, 96])

    def test_the_first_clip_starts_from_the_time_too(self):
        frames = self.frames(FRONT, "--fps 2 --time 0.25 --strict --save-scene a.json")
        self.assertEqual([extent(frame, BLUE)[0] for frame in frames], [80, 96])
        self.assert_same(self.frames("a.json --fps 2"), frames)

    def test_the_files_camera_moves_with_its_clip(self):
        frames = self.frames(FRONT, "--clip pan --fps 2")
        self.assertEqual([extent(frame, RED)[0] for frame in frames], [56, 40])

    def test_with_no_options_the_first_clip_plays_or_the_model_turns(self):
        self.assert_same(self.frames(FRONT), self.frames(FRONT, "--clip reach --fps 30"))
        model = Gltf()
        model.part("body", (-1, 0, -0.2), (1, 1, 0.2), RED)
        model.save("still.gltf")
        self.assert_same(self.frames("still.gltf --size 16"), self.frames("still.gltf --size 16 --turntable --seconds 4"))

    def test_the_framing_holds_still_and_crops_no_frame(self):
        frames = self.frames("robot.gltf --size 64 --clip reach --fps 8 --yaw 0 --pitch 0 --orthographic", FLAT)
        for frame in frames:
            self.assert_clear_border(frame)
            self.assert_same(mask(frame, RED), mask(frames[0], RED))
        self.assertGreater(extent(frames[-1])[2], 58)

    def test_a_turntable_turns_the_front_toward_x(self):
        frames = self.frames("robot.gltf --size 64 --turntable --fps 1 --yaw 0 --pitch 0 --orthographic", FLAT)
        self.assertEqual([mask(frame, GREEN).any() for frame in frames], [True, True, False, True])
        self.assertEqual(extent(frames[1], GREEN)[0], extent(frames[1], RED)[2])
        self.assertEqual(len({extent(frame, RED) for frame in frames}), 1)

    def test_a_turntable_crops_no_frame(self):
        for frame in self.frames(MASCOT, "--size 48x64 --turntable --clip walk --fps 5"):
            self.assert_clear_border(frame)

    def cube_scene(self, **light):
        model = Gltf()
        model.part("cube", (-1, -1, -1), (1, 1, 1), RED)
        model.save("cube.gltf")
        scene = {"size": 8, "view": "band", "camera": {"eye": [0, 0, 5], "ortho_height": 4}, "lights": [light]}
        scene["objects"] = [{"model": "cube.gltf", "material": {"banding": "none", "half_lambert": "wrapped"}}]
        Path("cube.json").write_text(json.dumps(scene))

    def test_the_lights_stay_while_the_scene_turns(self):
        self.cube_scene(to_light=[0, 0, 1])
        self.assertEqual([frame[4, 4, 0] for frame in self.frames("cube.json --turntable --fps 1")], [255] * 4)

    def test_the_light_circles(self):
        expected = 255 * (np.cos(np.radians(np.arange(0, 360, 45))) / 2 + 0.5)
        for follows in (False, True):
            self.cube_scene(to_light=[0, 0, 1], follows_camera=follows)
            frames = self.frames("cube.json --circle-light --fps 2")
            np.testing.assert_allclose([frame[4, 4, 0] for frame in frames], expected, atol=1)

    def test_the_three_forms_hold_the_same_pixels(self):
        run = [MASCOT, "--size 40x48 --clip walk --fps 5 --seconds 1"]
        frames = self.frames(*run)
        self.run_program("animate -o frame-%04d.png", *run)
        self.assert_same([pixels(f"frame-{i:04}.png") for i in range(5)], frames)
        self.assertEqual(self.run_program("animate -o -", *run).stdout, np.array(frames).tobytes())

    def test_parts_are_the_whole_byte_for_byte(self):
        run = ["animate", MASCOT, "--size 48 --clip walk --turntable --circle-light --fps 7 --seconds 1"]
        parts = ["--frames :2", "--frames 2:3 --threads 1", "--frames 3:100"]
        self.run_program(*run, "-o whole-%d.png")
        for part in parts:
            self.run_program(*run, "-o part-%d.png", part)
        self.assertEqual(len(list(Path().glob("part-*"))), 7)
        for i in range(7):
            self.assertEqual(Path(f"part-{i}.png").read_bytes(), Path(f"whole-{i}.png").read_bytes())
        raw = b"".join(self.run_program(*run, "-o -", part).stdout for part in parts)
        self.assertEqual(raw, self.run_program(*run, "-o -").stdout)

    def test_a_part_past_the_end_is_an_error(self):
        self.fails(1, "animate", FRONT, "--fps 4 -o out.png --frames 4:", saying="0 to 3")

    def test_too_many_frames_are_refused(self):
        self.fails(1, "animate robot.gltf -o out.png --seconds 1000000", saying="100000 frames")

    def test_a_name_is_not_a_format_string(self):
        Path("100%d").mkdir()
        self.run_program("animate", FRONT, "--fps 1 -o 100%d/%s%n%%d-%03d.png")
        self.run_program("animate", FRONT, "--fps 1 -o 100%d/50%.png")
        self.assertEqual(sorted(os.listdir("100%d")), ["%s%n%d-000.png", "50%.png"])

    def test_one_frame_that_cannot_be_written_spares_the_others(self):
        Path("0.png").write_text("precious")
        Path("7.png").mkdir()
        self.fails(1, "animate", FRONT, "--fps 8 -o %d.png", saying="7.png")

    def test_more_frames_than_files_may_be_open(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))

        self.run_program("animate robot.gltf --size 8 --fps 100 -o %d.png", preexec_fn=limit)
        self.assertEqual(len(list(Path().glob("*.png"))), 100)


main()
