/** One list of options gives both the context's settings and the command line, so the two agree. */
import type { Command, Settings } from "../src/toonrast.js";
import { turns, type Choices } from "./choices.js";

/** A setting's key and value, and the program's words for it. */
type Option = readonly [key: string, value: string, words: readonly string[]];
type Maybe = Option | false;

export interface Job {
  command: Command;
  output: string;
  settings: Settings;
  /** What does the same in a shell. */
  line: string;
}

/** How far a gradient ramp's edges widen in its top row. */
export const SOFTNESS = 0.3;

function option(name: string, key: string, value: string | number): Maybe {
  return value !== "" && [key, String(value), [name, String(value)]];
}

function flag(name: string, key: string, on: boolean): Maybe {
  return on && [key, "true", [name]];
}

function set(key: string, value: string | number): Option {
  return [key, String(value), ["--set", `${key}=${value}`]];
}

function bandingOptions(c: Choices): Maybe[] {
  const key = "material.banding";
  const stops = c.stops.map(([h, tone]) => `${h}:${tone.slice(1)}`).join(",");
  const ramp = [set(`${key}.ramp.stops`, stops)];
  switch (c.strategy) {
    case "":
    case "none":
      return [option("--banding", key, c.strategy)];
    case "step":
      return [option("--banding", key, `step:${c.threshold}`)];
    case "smoothstep":
    case "linearstep":
      return [option("--banding", key, `${c.strategy}:${c.edges.join(",")}`)];
    case "ramp":
      return [...ramp, c.smooth && set(`${key}.ramp.smooth`, "true")];
    case "gradient_ramp":
      return [...ramp, set(`${key}.ramp.softness`, SOFTNESS), set(`${key}.row`, c.row)];
  }
}

function sharedOptions(c: Choices): Maybe[] {
  const expression = `expressions.${c.expression}`;
  return [
    option("--style", "style", c.style),
    ...bandingOptions(c),
    option("--sss-map", "material.sss_map", c.sssMap),
    option("--light", "lights.0.to_light", c.light?.join(",") ?? ""),
    flag("--ground", "ground", c.shadow === "ground"),
    flag("--blob", "ground.blob", c.shadow === "blob"),
    c.bandView && option("--view", "view", "band"),
    c.zUp && option("--up", "up_axis", "z"),
    option("--motion", "animation.file", c.motion),
    flag("--in-place", "animation.in_place", c.inPlace && Boolean(c.clip || c.motion)),
    c.expression !== "" && [expression, "1", ["--expression", c.expression]],
  ];
}

function viewOptions(c: Choices): Maybe[] {
  const scale = Math.floor(c.size / c.pixelSize);
  const isPixelArt = c.style === "pixel";
  const isMoment = c.product !== "animate" && c.time > 0;
  return [
    option("--size", "size", isPixelArt ? c.pixelSize : c.size),
    isPixelArt && scale > 1 && option("--scale", "pixel_art.scale", scale),
    option("--clip", "animation.clip", c.clip),
    isMoment && option("--time", "animation.time", c.time),
    flag("--turntable", "animate.turntable", c.product === "animate" && turns(c)),
    option("--yaw", "camera.yaw", c.orbit?.[0] ?? ""),
    option("--pitch", "camera.pitch", c.orbit?.[1] ?? ""),
    c.zoom !== 1 && option("--zoom", "camera.zoom", c.zoom),
    option("--frame", "camera.frame", c.frame),
    option("--background", "background", c.background.slice(1)),
  ];
}

function sheetOptions(c: Choices): Maybe[] {
  return [
    option("--cell", "size", c.cell),
    option("--directions", "sheet.directions", c.directions),
    option("--pitch", "sheet.pitch", c.sheetPitch),
    option("--clip", "sheet.clip", c.clip),
  ];
}

/** Double quotes, where they are enough, suit Windows' shells too. */
function quote(word: string): string {
  if (/^[\w./:=,+-]+$/.test(word)) return word;
  return /["$`\\!%]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** The model's name, less what an output's name gives a meaning to. */
function stemOf(model: string): string {
  const name = model.replace(/^.*\//, "").replace(/\.[^.]*$/, "");
  return name.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60) || "model";
}

export function jobOf(c: Choices): Job {
  const savesScene = c.format === "json";
  const product = savesScene ? "render" : c.product;
  const own = product === "sheet" ? sheetOptions(c) : viewOptions({ ...c, product });
  const options = [...own, ...sharedOptions(c)].filter((each) => each !== false);

  const stem = stemOf(c.model);
  const noun = { render: "picture", animate: "animation", sheet: "sheet" }[product];
  const picture = `${stem}-${noun}.${savesScene ? "png" : c.format}`;
  const scene = `${stem}-scene.json`;
  const words = [
    ...["toonrast", product, c.model.replace(/^-/, "./-"), "-o", picture],
    ...(savesScene ? ["--save-scene", scene] : []),
    ...options.flatMap(([, , spelled]) => spelled),
  ];
  return {
    command: savesScene ? "scene" : product,
    output: savesScene ? scene : picture,
    settings: Object.fromEntries(options.map(([key, value]) => [key, value])),
    line: words.map(quote).join(" "),
  };
}
