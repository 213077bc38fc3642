/** The content of a file. Node's Buffer is one. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** A list of numbers is a vector. A list of strings repeats the key, as `hide` allows. */
export type Value = string | number | boolean | readonly number[] | readonly string[];

/** Keys as in `--set`, such as `"camera.yaw"`, and the context's own, such as `"sheet.directions"`.
 *  They apply in order, and one that is undefined is left out. */
export type Settings = Readonly<Record<string, Value | undefined>>;

/** What the program's command of that name writes; "scene" is `--save-scene`. */
export type Command = "render" | "animate" | "sheet" | "scene";

/** Hears of each frame or cell. To cancel, throw: the call then throws the same. */
export type OnProgress = (done: number, total: number) => void;

/** Rows of RGBA with straight alpha, the top one first: what `new ImageData()` takes. */
export interface Picture {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

export interface OutputFile {
  name: string;
  data: Uint8Array<ArrayBuffer>;
}

export interface Clip {
  name: string;
  seconds: number;
}

/** What `toonrast info --json` prints. A name is "" where the file has none. */
export interface Model {
  format: string;
  size: [number, number, number];
  min: [number, number, number];
  max: [number, number, number];
  vertices: number;
  triangles: number;
  draws: number;
  textures: number;
  joints: number;
  morph_targets: number;
  nodes: { name: string; triangles: number; parent: number | null }[];
  bones: { name: string; node: number }[];
  materials: { name: string; mtoon: boolean }[];
  cameras: { name: string }[];
  clips: Clip[];
  expressions: { name: string; empty?: true }[];
  terms: Record<string, string>;
}

export interface Description {
  width: number;
  height: number;
  /** The length of the longest clip being played, or 0. */
  seconds: number;
  backend: string;
  /** A bare model is the first. `motions` are the files that `animation.file` named. */
  objects: { model: Model; motions: { file: string; clips: Clip[] }[] }[];
}
