"""Springs in stills, animations and saved scenes."""

import json
from pathlib import Path

import numpy as np

from harness import BLUE, MASCOT, RED, Case, Gltf, apng_frames, main, mask

VIEW = "--size 96 --samples 1 --set material.unlit=true --outline 0 --set camera.eye=0,0,6 --set camera.target=0,0,0"
FLAT_VIEW = VIEW + " --set camera.ortho_height=4"


def pendulum(**joint):
    """A blue bob hangs one unit below a red body, which can sway."""
    model = Gltf()
    model.part("body", (-0.1, 0, -0.1), (0.1, 0.2, 0.1), RED)
    head = model.part("bob", (-0.1, -1.1, -0.1), (0.1, -0.9, 0.1), BLUE)
    tail = model.add("nodes", {"translation": [0, -1, 0]})
    model.doc["nodes"][head]["children"] = [tail]
    model.doc["extensions"] = {"VRMC_springBone": {"springs": [{"joints": [{"node": head, **joint}, {"node": tail}]}]}}
    model.slide("sway", 0, [0, 0.45, 0.9], [(0, 0, 0), (0.5, 0, 0), (0, 0, 0)])
    model.save("pendulum.gltf")


def bob(picture):
    """Returns its place from the body's, in units."""
    middle = [np.mean(np.nonzero(mask(picture, colour)), axis=1) for colour in (BLUE, RED)]
    down, right = (middle[0] - middle[1]) / 24
    return np.array([right, 0.1 - down])


class Life(Case):
    def animate(self, *arguments):
        self.run_program("animate -o run.png", *arguments)
        return apng_frames("run.png")

    def test_a_still_has_settled_unless_springs_are_off(self):
        pendulum(stiffness=4, gravityPower=3, gravityDir=[1, 0, 0], dragForce=0)
        np.testing.assert_allclose(bob(self.render("pendulum.gltf", FLAT_VIEW)), (0.6, -0.8), atol=0.05)
        for off in ("--springs off", "--style none", "--set settle=0"):
            np.testing.assert_allclose(bob(self.render("pendulum.gltf", FLAT_VIEW, off)), (0, -1), atol=0.05)

    def test_a_loop_closes_even_with_no_drag(self):
        pendulum(stiffness=0.3, dragForce=0)
        places = np.array([bob(frame) for frame in self.animate("pendulum.gltf --fps 50", FLAT_VIEW)])
        strides = np.linalg.norm(places - np.roll(places, 1, axis=0), axis=1)
        self.assertGreater(np.ptp(places[:, 0]), 0.3)
        self.assertLess(strides[0], strides[1:].max() + 0.03)

    def test_some_frames_are_those_of_the_whole_run(self):
        size = 4 * 48 * 48
        for run in ("--clip walk --fps 7", "--turntable --fps 3", "--clip walk --set settle=0 --seconds 70 --fps 0.1"):
            whole = self.run_program("animate -o - --size 48", MASCOT, run).stdout
            part = self.run_program("animate -o - --size 48 --frames 5:6", MASCOT, run).stdout
            self.assertEqual(part, whole[5 * size : 6 * size])

    def test_a_turntable_throws_a_bob_outward(self):
        pendulum(stiffness=1, dragForce=0.02)
        self.run_program("render pendulum.gltf -o a.png --save-scene s.json --set translation=1,0,0", FLAT_VIEW)
        first = self.animate("s.json --turntable --seconds 2 --fps 1")[0]
        # A stiffness of 1 pulls by 60 units/s^2, and the turn by pi^2 * radius.
        self.assertAlmostEqual(bob(first)[0], np.pi**2 / (60 - np.pi**2), delta=0.05)

    def test_an_attached_bob_swings_as_if_it_played_its_parents_clip(self):
        pendulum(stiffness=0.5)
        hidden = {"model": "pendulum.gltf", "hide": "root", "animation": {"clip": "sway"}}
        swinging = {"model": "pendulum.gltf", "springs": True, "settle": 1}
        runs = []
        for objects in ([swinging | {"parent": {"object": 1, "node": "root"}}, hidden],
                        [swinging | {"animation": {"clip": "sway"}}]):
            Path("s.json").write_text(json.dumps({"objects": objects}))
            runs.append([bob(frame) for frame in self.animate("s.json --fps 10", FLAT_VIEW)])
        self.assertGreater(np.ptp(np.array(runs[0])[:, 0]), 0.3)
        np.testing.assert_allclose(*runs, atol=0.05)

    def test_a_saved_scene_swings_the_same(self):
        bare = self.animate(MASCOT, "--clip walk --size 48 --fps 5 --save-scene s.json")
        self.assertIn('"springs": true', Path("s.json").read_text())
        self.assert_same(bare, self.animate("s.json --fps 5"))
        self.assert_differ(bare, self.animate("s.json --fps 5 --springs off"))

    def test_a_saved_blend_has_swung_as_far(self):
        bare = self.render(MASCOT, "--blend walk=0.5,blink --time 0.3 --size 48 --save-scene s.json")
        self.assert_same(bare, self.render("s.json"))
        self.assert_same(bare, self.render("s.json --time 0.3"))

    def test_a_late_time_is_no_long_wait(self):
        pendulum()
        self.assertTrue(mask(self.render("pendulum.gltf --clip sway --time 1000000", FLAT_VIEW), BLUE).any())

    def test_idle_neither_turns_nor_plays(self):
        frames = self.run_program("animate robot.gltf -o - --idle --size 16 --fps 1").stdout
        self.assertEqual(frames, frames[:1024] * 4)

    def test_a_bone_without_its_turn_is_told_the_form(self):
        self.fails(2, "render robot.gltf -o a.png --bone hand", saying="NAME=X,Y,Z")

    def test_a_wrong_gaze_names_the_right_ones(self):
        self.fails(2, "render robot.gltf -o a.png --look-at camra", saying="camera")
        self.fails(2, "render robot.gltf -o a.png --look-at 1,2", saying="--look-at")


main()
