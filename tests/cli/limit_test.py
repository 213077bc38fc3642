"""--limit, and the messages that lead to it."""

import os
import unittest
from pathlib import Path

from harness import FLAT, Case, main, mask, robot
from PIL import Image


class Limits(Case):
    def test_a_message_names_the_option_that_lifts_its_limit(self):
        for name in ("file_bytes", "json_bytes", "vertices", "triangles", "nodes", "draws", "nesting"):
            self.fails(1, f"info robot.gltf --limit {name}=2", saying=f"--limit {name}=N")
            self.run_program(f"info robot.gltf --limit {name}=2 --limit {name}=1M")

    def test_a_count_may_have_a_unit(self):
        self.fails(1, "info robot.gltf --limit Memory_Bytes=1.5KiB", saying="1536 bytes")
        for wrong in ("nodes", "nodes=0", "nodes=nan", "nodes=4X", "nodes=1,5G"):
            self.fails(2, "info robot.gltf --limit", wrong, saying="memory_bytes=4G")
        self.fails(2, "info robot.gltf --limit memory=4G", saying="memory_bytes")

    def test_embedded_data_counts_as_memory_and_not_as_json(self):
        model = robot()
        model.data += bytes(1 << 20)
        model.save("large.gltf")
        self.run_program("info large.gltf --limit json_bytes=16K")
        self.fails(1, "info large.gltf --limit memory_bytes=3M", saying="embedded data")

    @unittest.skipUnless(os.environ.get("TOON_HAS_JPEG") == "1", "needs libjpeg")
    def test_a_progressive_jpeg_leaves_room_for_its_coefficients(self):
        """Of 24 MiB, half may go: 9.6 for a texture of 1024 and its pixels, but not 9 more."""
        Path("m.mtl").write_text("newmtl m\nmap_Kd t.jpg\n")
        Path("m.obj").write_text("mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")
        for progressive, side in ((False, 1024), (True, 512)):
            Image.new("RGB", (2048, 2048), "red").save("t.jpg", progressive=progressive)
            result = self.run_program("render m.obj -o out.png --size 8 --limit memory_bytes=24M")
            self.assertIn(f"at most {side} pixels", result.stderr)

    def assert_draws_within(self, limit, names, **saving):
        """Each image has 16 MiB of pixels, red above blue, and covers a square of its own."""
        image = Image.new("RGB", (2048, 2048), "blue")
        image.paste("red", (0, 0, 2048, 1024))
        faces = "mtllib m.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
        for x, name in enumerate(names):
            image.save(name, **saving)
            faces += f"usemtl {name}\nv {x} 0 0\nv {x + 1} 0 0\nv {x + 1} 1 0\nv {x} 1 0\nf -4/1 -3/2 -2/3 -1/4\n"
        Path("m.obj").write_text(faces)
        Path("m.mtl").write_text("".join(f"newmtl {name}\nmap_Kd {name}\n" for name in names))
        picture = self.render(f"m.obj --size 64 --yaw 0 --pitch 0 --limit memory_bytes={limit}", FLAT)
        for half, channel in ((picture[:32], 0), (picture[32:], 2)):
            self.assertGreater((half[mask(half)][:, channel] > 240).mean(), 0.6)

    def test_tga_and_bmp_shrink_as_they_are_decoded(self):
        for orientation in (1, -1):
            self.assert_draws_within("8M", ["t.tga"], compression="tga_rle", orientation=orientation)
        self.assert_draws_within("18M", ["t.bmp"])

    def test_large_files_are_not_all_held_at_once(self):
        self.assert_draws_within("24M", ["a.tga", "b.tga", "c.bmp"])

    @unittest.skipUnless(os.environ.get("TOON_HAS_WEBP") == "1", "built without libwebp")
    def test_webp_shrinks_as_it_is_decoded(self):
        self.assert_draws_within("8M", ["t.webp"], method=0)
        self.assert_draws_within("16M", ["t.webp"], method=0, lossless=True)


main()
