"""Help, wrong usage, and the manual's lists of options."""

import re
from pathlib import Path

from harness import ROOT, Case, main

COMMANDS = ["render", "animate", "sheet", "info", "bench"]


class Usage(Case):
    def help(self, *arguments):
        return self.run_program(*arguments).stdout.decode()

    def test_version_is_the_headers(self):
        version = re.search(r'TOON_VERSION "(.*)"', (ROOT / "include/toonrast/base.h").read_text())[1]
        self.assertEqual(self.help("--version"), f"toonrast {version}\n")

    def test_help_is_found_in_every_usual_way(self):
        for way in ("--help", "-h", "help"):
            for name in COMMANDS:
                self.assertIn(name, self.help(way))
        for way in ("sheet --help", "sheet robot.gltf -h", "help sheet"):
            self.assertIn("--directions", self.help(way))

    def test_help_fits_a_terminal(self):
        for name in ["", *COMMANDS]:
            self.assertLessEqual(max(map(len, self.help(name, "--help").splitlines())), 80, name)

    def test_the_manual_and_the_man_page_list_exactly_the_options(self):
        options = set()
        for name in COMMANDS:
            options |= set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", self.help(name, "--help"), re.M))
        manual = (ROOT / "docs/command-line.md").read_text()
        self.assertEqual(set(re.findall(r"^\| `(?:-\w, )?(--[\w-]+)", manual, re.M)), options)
        man = (ROOT / "docs/toonrast.1").read_text().replace("\\-", "-")
        self.assertEqual(set(re.findall(r"^\.TP\n\\fB(?:-\w, )?(--[\w-]+)", man, re.M)), options)

    def test_wrong_usage_names_the_cause(self):
        render = "render robot.gltf -o out.png "
        for arguments, words in [
            ("", "a command is missing"),
            ("rendr robot.gltf", "did you mean render?"),
            ("robot.gltf", "not a command"),
            ("render -o out.png", "the input file is missing"),
            ("render robot.gltf", "-o is missing"),
            ("render robot.gltf -o --size 64", "-o needs a value"),
            ("render robot.gltf -o out.tiff", "writes PNG"),
            (render + "other.obj", "one input"),
            (render + "--sise 64", "did you mean --size?"),
            (render + "--ortho", "did you mean --orthographic?"),
            (render + "--directions 4", "option of sheet"),
            (render + "--strict=yes", "takes no value"),
            (render + "--size 0x5", "1 to 16384"),
            (render + "--size 64x", "WIDTHxHEIGHT"),
            (render + "--size 99999999999999999999", "1 to 16384"),
            (render + "--threads 1.5", "whole number"),
            (render + "--yaw nan", "takes a number"),
            (render + "--time 0,5", "with a point"),
            (render + "--style oil", "cel|soft|comic|pixel"),
            (render + "--backend mmx", "scalar"),
            (render + "--banding stpe:0.7", "--banding: "),
            (render + "--banding step:high", "--banding: "),
            (render + "--light 1,2", "--light: "),
            (render + "--background reddish", "--background: "),
            (render + "--background red", "or 1,0.5,0, but"),
            (render + "--banding step=0.7", "did you mean step:0.7?"),
            (render + "--banding ramp", "--banding: banding.ramp is missing"),
            (render + "--set material.banding.ramp.stops=0:000000,0.7", "such as 0.75:ffffff"),
            (render + "--light 0,0,0", "--light: "),
            (render + "--size 16384 --supersample 4", "supersample"),
            (render + "--set samples=3", "--set samples: "),
            (render + "--set material.rim.power=-1", "--set material.rim.power: "),
            (render + "--set camera=3", "such as camera."),
            ("render robot.gltf out.png", "-o out.png"),
            (render + "--set size", "KEY=VALUE"),
            (render + "--set material.rimm.power=2", '"rim"'),
            (render + "--clip reach --clip run", "one --clip"),
            ("animate robot.gltf -o out.png --frames 5", "A:B"),
            ("animate robot.gltf -o out.png --frames 5:5", "A:B"),
            ("animate robot.gltf -o out.png --fps 0", "takes a number"),
            ("sheet robot.gltf -o -", "needs a file"),
            ("sheet robot.gltf -o out.png --aux albedo", "normal|depth"),
            ("sheet robot.gltf -o out.png --directions 0", "1 to 360"),
            ("bench robot.gltf --frames 0", "whole number"),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.fails(2, arguments, saying=[words, "--help"]).stdout, b"")

    def test_a_scenes_own_fault_is_not_blamed_on_an_option(self):
        for keys in ('"samples": 3', '"objects": [{"model": "robot.gltf", "material": {"banding": "ramp"}}]'):
            Path("bad.json").write_text("{" + keys + "}")
            self.fails(1, "render bad.json -o out.png --light 1,1,1", saying="bad.json: ")

    def test_an_option_that_does_nothing_says_so(self):
        render = "render robot.gltf -o out.png --size 16 "
        for option, words in [("--time 0.3", "--clip"), ("--in-place", "--clip"), ("--pose relaxed", "avatar")]:
            self.fails(1, render, option, "--strict", saying=words)
            self.assertRegex(self.run_program(render, option).stderr, f"warning: {option.split()[0]} .*{words}")
            self.assertEqual(self.run_program(render, option, "--quiet").stderr, "")
        self.run_program(render, "--strict --time 0.3 --in-place --clip run --pose rest")
        self.run_program("animate robot.gltf -o out.png --size 16 --fps 2 --strict --time 0.3")

    def test_options_may_be_spelled_in_several_ways(self):
        plain = self.render("robot.gltf --size 32x32 --style soft")
        self.assert_same(self.render("--size=32X32 --style=Soft robot.gltf"), plain)
        Path("robot.gltf").rename("-robot.gltf")
        self.assert_same(self.render("--size 32 --style soft -- -robot.gltf"), plain)

    def test_arguments_reach_the_terminal_as_text(self):
        for status, arguments in [(2, ["\x1b[2J"]), (1, ["info", "\x1b[2J.obj"]), (2, ["info", "--\x1b[2J"])]:
            self.assertNotIn("\x1b", self.fails(status, arguments).stderr)


main()
