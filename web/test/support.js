import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const mascot = readFileSync(inProject("assets/mascot.glb"));

export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "toonrast-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs the native program. */
export function program(folder, words) {
  return execFileSync(inProject("build/toonrast"), words, { cwd: folder, stdio: "pipe" });
}
