/** All that the user has chosen. Whatever the page shows, saves or copies follows from it. */

export type Files = ReadonlyMap<string, Blob>;

/** A light value, and a tone as "#rrggbb". */
export type Stop = readonly [number, string];

export type Strategy = "none" | "step" | "smoothstep" | "linearstep" | "ramp" | "gradient_ramp";

/** An empty string, or undefined, leaves the matter to the model and its style. A control sets the
 *  field that it is named after. */
export interface Choices {
  readonly files: Files;
  readonly model: string;
  readonly motion: string;
  readonly sssMap: string;

  readonly style: string;
  readonly background: string;
  readonly shadow: "" | "blob" | "ground";
  readonly light: readonly number[] | undefined;

  readonly strategy: Strategy | "";
  readonly threshold: number;
  readonly edges: readonly [number, number];
  readonly stops: readonly Stop[];
  readonly smooth: boolean;
  readonly row: number;
  readonly bandView: boolean;

  readonly clip: string;
  readonly expression: string;
  readonly time: number;
  readonly inPlace: boolean;
  readonly turntable: boolean;

  readonly orbit: readonly [yaw: number, pitch: number] | undefined;
  readonly zoom: number;
  readonly frame: string;
  readonly zUp: boolean;

  readonly product: "render" | "animate" | "sheet";
  readonly format: "png" | "gif" | "webp" | "json";
  readonly size: number;
  readonly pixelSize: number;
  readonly cell: number;
  readonly directions: number;
  readonly sheetPitch: number;
}

/** What makes sense for one model only, as it is when another is opened. */
export const unposed = {
  motion: "",
  sssMap: "",
  clip: "",
  expression: "",
  time: 0,
  inPlace: false,
  turntable: false,
  orbit: undefined,
  zoom: 1,
  frame: "",
  zUp: false,
  shadow: "",
} as const;

export const defaults: Choices = {
  ...unposed,
  files: new Map(),
  model: "",
  style: "",
  background: "",
  light: undefined,
  strategy: "",
  threshold: 0.7,
  edges: [0.64, 0.74],
  stops: [[0, "#000000"], [0.62, "#b0607a"], [0.76, "#ffffff"]],
  smooth: false,
  row: 0.5,
  bandView: false,
  product: "render",
  format: "png",
  size: 512,
  pixelSize: 96,
  cell: 128,
  directions: 8,
  sheetPitch: 20,
};

export type Change = (changes: Partial<Choices>) => void;

export function isScene(name: string): boolean {
  return /\.json$/i.test(name);
}

/** With nothing to play, an animation turns the model. */
export function turns(choices: Choices): boolean {
  return choices.turntable || !(choices.clip || choices.motion || isScene(choices.model));
}
