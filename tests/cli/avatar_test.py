"""Faces, close crops and expressions, on an avatar made of boxes."""

import json

import numpy as np
from harness import BLUE, FLAT, GREEN, RED, Case, Gltf, extent, main, mask

LIMBS = ["UpperLeg", "LowerLeg", "Foot", "UpperArm", "LowerArm", "Hand"]
BONES = ["spine"] + [side + limb for side in ("left", "right") for limb in LIMBS]


def avatar(visor=False, eye=None, **keys):
    """A green face, 0.2 wide and high, with a nose, between red wings of hair 1.2 across."""
    model = Gltf()
    model.part("body", (-0.1, 0, -0.1), (0.1, 1.2, 0.1), BLUE)
    on_head = [model.part("skin", (-0.1, -0.02, -0.1), (0.1, 0.18, 0.1), GREEN),
               model.part("nose", (0.03, 0.04, 0.1), (0.06, 0.08, 0.112), GREEN),
               model.part("wings", (-0.6, 0.1, -0.14), (0.6, 0.3, -0.11), RED)]
    if visor:
        on_head.append(model.part("visor", (-0.3, 0.25, 0), (0.3, 0.26, 0.5), RED))
    if eye:
        on_head.append(model.node("eye.L", translation=[0.05, eye, 0.08]))
    del model.doc["nodes"][0]["children"][-len(on_head):]
    nodes = {bone: model.node(bone) for bone in BONES}
    nodes["hips"] = model.node("hips", translation=[0, 0.7, 0])
    nodes["head"] = model.node("head", translation=[0, 1.25, 0], children=on_head)
    bones = {bone: {"node": node} for bone, node in nodes.items()}
    model.doc["extensions"] = {"VRMC_vrm": {"specVersion": "1.0", "humanoid": {"humanBones": bones}, **keys}}
    model.save("avatar.vrm")
    return "avatar.vrm"


def in_skirt(half_width, top):
    """Its arms are 0.6 long, from shoulders at (0.2, 1). The left one has a green sleeve."""
    model = Gltf()
    model.part("skirt", (-half_width, 0, -0.5), (half_width, top, 0.5), BLUE)
    nodes = {"hips": model.node("hips", translation=[0, 0.6, 0]), "head": model.node("head", translation=[0, 1.2, 0])}
    for side, x in (("left", 1), ("right", -1)):
        arm = [(0.2 * x, 1, 0), (0.3 * x, 0, 0), (0.3 * x, 0, 0)]
        leg = [(0.1 * x, 0.6, 0), (0, -0.3, 0), (0, -0.3, 0)]
        sleeve = [model.part("sleeve", (0, -0.02, -0.02), (0.7, 0.02, 0.02), GREEN)] if x > 0 else []
        for names, places, below in ((LIMBS[3:], arm, sleeve), (LIMBS[:3], leg, [])):
            end = model.node(names[2], translation=places[2])
            middle = model.node(names[1], translation=places[1], children=[end])
            first = model.node(names[0], translation=places[0], children=[middle, *below])
            del model.doc["nodes"][0]["children"][-3 - len(below):-1]
            nodes |= {side + name: node for name, node in zip(names, (first, middle, end))}
    bones = {bone: {"node": node} for bone, node in nodes.items()}
    model.doc["extensions"] = {"VRMC_vrm": {"specVersion": "1.0", "humanoid": {"humanBones": bones}}}
    model.save("skirt.vrm")
    return "skirt.vrm"


class Avatar(Case):
    def test_relaxed_arms_clear_a_skirt_and_stay_inside_a_tent(self):
        """The skirt's edge is 26.6 degrees out. An arm hangs at 22, and its inner side 6 less."""
        for half_width, top, degrees in ((0.4, 0.6, 12), (0.2, 0.6, 0), (0.9, 1.1, 0)):
            options = (in_skirt(half_width, top), FLAT, "--pose relaxed --orthographic --size 200",
                       "--set materials.skirt.cull=front")
            turned = self.render(*options, f"--bone leftUpperArm=0,0,{degrees}")
            repaired = self.render(*options, "--set repair=true")
            self.assertEqual(extent(repaired, GREEN), extent(turned, GREEN))

    def test_low_eyes_leave_the_top_of_the_skull_out_of_the_face(self):
        def width(eye):
            picture = self.render(avatar(eye=eye), FLAT, "--frame face --orthographic --size 400x200")
            return mask(picture, GREEN).any(0).sum()

        # The chin is at -0.02, so these eyes are half way up all of the skull, and up 0.8 of it.
        self.assertEqual(width(0.08), width(None))
        self.assertAlmostEqual(width(0.06), width(None) / 0.8, delta=2)

    def test_the_face_fills_the_picture_whatever_the_hair_does(self):
        for size in ("100x100", "100x200", "200x100"):
            picture = self.render(avatar(), FLAT, "--frame face --orthographic --size", size)
            left, top, right, bottom = extent(picture, GREEN)
            self.assertTrue(75 < right - left < 100 and 75 < bottom - top < 100, size)
            self.assertAlmostEqual(left + right, picture.shape[1], delta=1)

    def test_a_tall_picture_of_the_head_cuts_the_hair_and_not_the_legs(self):
        def face_share(size):
            picture = self.render(avatar(), FLAT, "--frame head --orthographic --size", size)
            return mask(picture, GREEN).any(1).mean()

        self.assertAlmostEqual(face_share("120x120"), 0.92 * 0.2 / 1.2, delta=0.02)
        self.assertGreater(face_share("120x213"), 0.3)

    def test_a_smooth_face_lit_from_the_side_is_lit_up_to_its_middle(self):
        """The box's front is edge on to the light, and the side of its nose faces it."""
        options = (avatar(), "--frame face --size 64 --orthographic --samples 1 --style none")
        face = mask(self.render(*options, FLAT), GREEN)
        lit_side = ("--view band --light 1,0,0 --banding step:0.501", "--set lights.0.follows_camera=false")
        self.assertFalse(self.render(*options, *lit_side)[face][:, 0].any())
        lit = self.render(*options, *lit_side, "--set material.face.smooth=true")[..., 0] == 255
        self.assert_same(lit[face], (np.indices(face.shape)[1] >= 32)[face])

    def test_no_shadow_falls_on_a_smooth_face(self):
        options = (avatar(visor=True), "--frame face --size 64 --orthographic --samples 1 --style none")
        face = mask(self.render(*options, FLAT), GREEN)
        above = "--view band --light 0,1,1 --banding step:0.6 --set lights.0.shadows=true"
        self.assertFalse(self.render(*options, above)[face][:, 0].any())
        self.assertTrue(self.render(*options, above, "--set material.face.smooth=true")[face][:, 0].all())

    def test_contours_leave_out_the_creases_of_a_smooth_face(self):
        def inner_ink(smooth):
            picture = self.render(avatar(), FLAT, "--frame face --size 64 --yaw 45 --outline 2",
                                  "--set material.outline.method=contours --set material.outline.crease_angle=45",
                                  f"--set material.face.smooth={smooth}")
            return mask(picture[44:52, 24:40], (0, 0, 0)).sum()  # Across the skin's near corner.

        self.assertGreater(inner_ink("false"), 0)
        self.assertEqual(inner_ink("true"), 0)

    def test_styles_smooth_the_face_and_a_saved_scene_says_so(self):
        picture = self.render(avatar(), "--size 48 --frame head --save-scene saved.json")
        self.assert_same(self.render("saved.json"), picture)
        self.assert_differ(self.render("saved.json --set material.face.smooth=false"), picture)

    def test_an_expression_that_moves_nothing_is_marked_and_warned_of(self):
        tint = {"materialColorBinds": [{"material": 1, "type": "color", "targetValue": [1, 0, 0, 1]}]}
        model = avatar(expressions={"preset": {"happy": {}, "angry": tint}})
        listed = json.loads(self.run_program("info --json", model).stdout)["expressions"]
        self.assertCountEqual(listed, [{"name": "happy", "empty": True}, {"name": "angry"}])
        self.assertIn(b"happy  (empty", self.run_program("info", model).stdout)
        job = ("render -o a.png --size 8", model, "--expression")
        self.assertIn("happy: it moves nothing", self.run_program(*job, "happy").stderr)
        self.assertEqual(self.run_program(*job, "angry").stderr, "")
        self.fails(1, *job, "happy --strict", saying="moves nothing")

    def test_an_avatar_without_expressions_is_drawn_with_a_warning(self):
        result = self.run_program("render -o a.png --size 8 --expression happy", avatar())
        self.assertIn("the avatar has none", result.stderr)


main()
