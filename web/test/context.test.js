import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { render, Context } from "../dist/toonrast.js";
import { inProject, mascot, program, scratchFolder } from "./support.js";

const triangle = (width) => Buffer.from(`v 0 0 0\nv ${width} 0 0\nv 0 1 0\nf 1 2 3\n`);

test("bad input throws an Error with the library's message, and the next call works", async (t) => {
  const folder = scratchFolder(t);
  const cut = mascot.subarray(0, 1000);
  writeFileSync(join(folder, "model"), cut);
  const thrown = await render(cut).catch((error) => error);
  assert.ok(thrown instanceof Error);
  assert.throws(
    () => program(folder, ["render", "model", "-o", "out.png"]),
    (failure) => failure.stderr.toString() === `toonrast: ${thrown.message}\n`,
  );
  await assert.rejects(render(new Uint8Array()), /^Error: model: /);
  await assert.rejects(render("hero.glb"), /give the file's bytes/);
  await assert.rejects(render(mascot, { "camera.yew": 3 }), /camera.yew.*yaw/);
  await assert.rejects(render(Buffer.from(`{"asset":${"[".repeat(100000)}`)), /^Error: model: /);
  assert.equal((await render(triangle(1), { size: 8 }))[1], "P".charCodeAt(0));
});

test("the module imports nothing but calls on the system, which can fail", () => {
  const module = new WebAssembly.Module(readFileSync(inProject("web/dist/toonrast.wasm")));
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    assert.match(`${from}.${name}`, /^(wasi_|toonrast\.|env\.(__syscall_|__call_sighandler|emscripten_notify_))/);
  }
});

test("pixels are the caller's own, and warnings are lines", async () => {
  const context = await Context.create();
  context.setFile("猫.obj", Buffer.concat([Buffer.from("mtllib 毛.mtl\nusemtl fur\n"), triangle(1)]));
  context.configure({ size: [9, 7], background: "#102030" });
  context.load("猫.obj");
  assert.equal(context.warnings.length, 1);
  assert.match(context.warnings[0], /毛\.mtl/);
  const picture = context.draw();
  context.configure({ size: 1000 });
  context.draw();
  assert.deepEqual([picture.width, picture.height, picture.data.length], [9, 7, 9 * 7 * 4]);
  assert.deepEqual([...picture.data.subarray(0, 4)], [0x10, 0x20, 0x30, 255]);
});

test("progress counts frames, and a throw from it cancels", async () => {
  const context = await Context.create();
  context.setFile("a.obj", triangle(1));
  context.configure({ size: 8, "animate.fps": 1 });
  context.load("a.obj");
  const heard = [];
  context.encode("animate", "a.png", (done, total) => heard.push(`${done}/${total}`));
  assert.deepEqual(heard, ["1/4", "2/4", "3/4", "4/4"]);

  context.configure({ size: 256, "animate.fps": 1000, "animate.seconds": 100 }); // Minutes, if it ran on.
  const stop = AbortSignal.abort();
  assert.throws(() => context.encode("animate", "a.png", () => stop.throwIfAborted()), stop.reason);
  assert.throws(() => context.encode("animate", "a.png", () => context.draw()), /busy/);
  assert.equal(context.draw().width, 256);
});

test("memory stays flat over a thousand models", async () => {
  const context = await Context.create();
  const rigged = readFileSync(inProject("tests/fuzz/seeds/gltf/rigged.glb"));
  const sizes = [];
  for (let i = 0; i < 1000; i++) {
    const model = i % 100 === 0 ? mascot : i % 2 ? rigged : triangle(i);
    context.clearFiles();
    context.setFile(`${i}`, i % 10 === 9 ? model.subarray(0, 200) : model);
    context.configure({ size: 16, "camera.yaw": i % 30 });
    if (i % 10 === 9) {
      assert.throws(() => context.load(`${i}`));
    } else {
      context.load(`${i}`);
      context.encode("render", "a.png");
    }
    sizes.push(context.memoryBytes);
  }
  assert.equal(sizes.at(-1), sizes[200]);
});

test("the packed package runs its README's five lines, outside the checkout", async (t) => {
  const folder = scratchFolder(t);
  const run = (command, ...words) => execFileSync(command, words, { cwd: folder, stdio: "pipe" }).toString().trim();
  const packed = run("npm", "pack", "--ignore-scripts", inProject("web"));
  run("npm", "install", "--offline", "--no-audit", "--prefix", folder, `./${packed}`);

  const readme = readFileSync(join(folder, "node_modules/toonrast/README.md"), "utf8");
  const lines = /```js\n(.*?)\n```/s.exec(readme)[1];
  assert.ok(lines.split("\n").length <= 5);
  writeFileSync(join(folder, "thumbnail.mjs"), lines);
  writeFileSync(join(folder, "hero.glb"), mascot);
  run("node", "thumbnail.mjs");
  const native = program(folder, ["render", "hero.glb", "--size", "256", "-o", "-"]);
  assert.ok(readFileSync(join(folder, "hero.png")).equals(native));

  const { version } = await Context.create();
  assert.equal(packed, `toonrast-${version}.tgz`);
});
