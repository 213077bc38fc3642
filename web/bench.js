// Times the module beside the native SSE back end, both on one thread.
// usage: node web/bench.js [ROUNDS]
import { readdirSync, readFileSync } from "node:fs";
import { Context } from "./dist/toonrast.js";
import { inProject, program } from "./test/support.js";

const rounds = Number(process.argv[2] ?? 10);
const assets = inProject("assets");
const scenes = [
  ["mascot.glb", { size: 256 }],
  ["mascot.glb", { size: 1024 }],
  ["mascot.glb", { size: 1024, style: "none" }],
  ["mascot.glb", { size: 1024, style: "comic" }],
  ["mascot.json", { size: "1920x1080" }],
];

const context = await Context.create();
for (const name of readdirSync(assets).filter((name) => name.startsWith("mascot"))) {
  context.setFile(name, readFileSync(`${assets}/${name}`));
}

function nativeTime(input, settings) {
  const words = Object.entries(settings).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  const options = ["--backend", "sse", "--threads", "1", "--frames", "1"];
  return JSON.parse(program(assets, ["bench", input, ...options, ...words])).min_ms;
}

function wasmTime() {
  context.draw(); // The program warms up too.
  const start = performance.now();
  context.draw();
  return performance.now() - start;
}

let product = 1;
for (const [input, settings] of scenes) {
  context.configure(settings);
  context.load(input);
  for (let i = 0; i < 3; i++) wasmTime(); // The engine optimises what it has seen run.
  let [native, wasm] = [Infinity, Infinity];
  for (let i = 0; i < rounds; i++) {
    native = Math.min(native, nativeTime(input, settings));
    wasm = Math.min(wasm, wasmTime());
  }
  product *= native / wasm;
  const name = [input, ...Object.values(settings)].join(" ").padEnd(24);
  console.log(`${name} SSE ${native.toFixed(2)} ms, wasm ${wasm.toFixed(2)} ms: ${Math.round((100 * native) / wasm)}%`);
}
const mean = product ** (1 / scenes.length);
console.log(`Geometric mean: ${Math.round(100 * mean)}%`);
