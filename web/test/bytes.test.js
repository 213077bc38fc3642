// The module and the native program write the same files.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import test from "node:test";
import { Context } from "../dist/toonrast.js";
import { inProject, program, scratchFolder } from "./support.js";

const files = [
  ...readdirSync(inProject("assets")).filter((name) => name.startsWith("mascot")).map((name) => `assets/${name}`),
  "tests/fuzz/seeds/gltf/meshopt.glb",
  "tests/fuzz/seeds/image/baseline.jpg",
  "tests/fuzz/seeds/image/lossy.webp",
];

const styles = ["cel", "anime", "soft", "comic", "pixel"];
const cases = [
  ...styles.map((style) => [`render mascot.glb out.png --size 200 --style ${style}`, { size: 200, style }]),
  ["render mascot.glb out.png --size 64", { size: 64, backend: "scalar" }],
  ["render mascot.json out.webp --size 96x128", { size: [96, 128] }],
  ["render meshopt.glb out.png --size 64", { size: 64 }],
  [
    "render mascot.glb out.png --size 96 --base-map baseline.jpg --sss-map lossy.webp",
    { size: 96, "material.base_map": "baseline.jpg", "material.sss_map": "lossy.webp" },
  ],
  [
    "render mascot.glb out.png --size 96 --clip walk --time 0.3 --light 1,1,0.5 --ground",
    { size: 96, "animation.clip": "walk", "animation.time": 0.3, "lights.0.to_light": [1, 1, 0.5], ground: true },
  ],
  ["animate mascot.glb out.png --size 64 --fps 5", { size: 64, "animate.fps": 5 }],
  [
    "animate mascot.glb out.gif --size 48 --turntable --fps 1.5",
    { size: 48, "animate.turntable": true, "animate.fps": 1.5 },
  ],
  ["sheet mascot.glb out.png --directions 2", { "sheet.directions": 2 }],
  [
    "sheet mascot.glb out.png --cell 48 --style pixel --clip walk --no-loop blink --fps 2 --pack --aux normal --export godot",
    {
      size: 48, style: "pixel", "sheet.clip": ["walk"], "sheet.no_loop": ["blink"], "sheet.fps": 2,
      "sheet.pack": true, "sheet.normals": true, "sheet.godot": true,
    },
  ],
];

const context = await Context.create();
for (const file of files) {
  context.setFile(basename(file), readFileSync(inProject(file)));
}

for (const [line, settings] of cases) {
  test(line, (t) => {
    const [command, input, output, ...options] = line.split(" ");
    const folder = scratchFolder(t);
    for (const file of files) {
      copyFileSync(inProject(file), join(folder, basename(file)));
    }
    const scene = command === "render" ? ["--save-scene", "out.json"] : [];
    program(folder, [command, input, "-o", output, ...options, ...scene]);

    context.configure(settings);
    context.load(input);
    const made = [...context.encode(command, output), ...(scene.length ? context.encode("scene", "out.json") : [])];
    const written = readdirSync(folder).filter((name) => name.startsWith("out"));
    assert.deepEqual(made.map((file) => file.name).sort(), written.sort());
    for (const { name, data } of made) {
      assert.ok(readFileSync(join(folder, name)).equals(data), `${name} differs`);
    }
  });
}

test("describe holds what info prints", () => {
  context.configure({ size: [30, 20], "animation.clip": "walk" });
  context.load("mascot.glb");
  const model = JSON.parse(program(inProject("assets"), ["info", "mascot.glb", "--json"]));
  const objects = [{ model, motions: [] }];
  assert.deepEqual(context.describe(), { width: 30, height: 20, seconds: 0.8, backend: "wasm", objects });
});
