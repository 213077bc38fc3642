/** The plain controls. Each is named after its field of the choices. */
import type { Clip, Model, Settings } from "../src/toonrast.js";
import { isScene, turns, type Change, type Choices } from "./choices.js";
import { jobOf } from "./command.js";
import { find, make, paint } from "./dom.js";
import { Painter } from "./painter.js";
import type { Facts } from "./worker.js";

type Control = HTMLInputElement | HTMLSelectElement;

const SIDE_LIGHT = [-0.75, 0.4, 0.5]; // Styles differ most in their shadows.

const controls = document.querySelectorAll<Control>("input[name], select[name]");
const thumbnailer = new Painter();

export function bindControls(now: () => Choices, change: Change): void {
  for (const control of controls) {
    control.addEventListener("input", () => {
      const kind = typeof now()[control.name as keyof Choices];
      const value = kind === "number" ? Number(control.value) : control.value;
      change({ [control.name]: kind === "boolean" ? (control as HTMLInputElement).checked : value });
    });
  }
}

/** A name if the command line would take it for nothing else, and otherwise its index. */
function refer(items: readonly { name: string }[], index: number): string {
  const name = items[index]?.name ?? "";
  const isPlain = /^\p{L}[\p{L}\p{N}_ .|-]*$/u.test(name) && name.toLowerCase() !== "all";
  return isPlain && items.filter((item) => item.name === name).length === 1 ? name : String(index);
}

function clipsOf({ motion }: Choices, { description }: Facts): Clip[] {
  const [object] = description.objects;
  return (motion ? object?.motions.at(-1)?.clips : object?.model.clips) ?? [];
}

/** The clip to open a model on, or "". */
export function firstClip(choices: Choices, facts: Facts): string {
  const clips = clipsOf(choices, facts);
  const moving = clips.filter(({ seconds }) => seconds > 0.1);
  const clip = moving.find(({ name }) => /walk/i.test(name)) ?? moving[0];
  return clip && !isScene(choices.model) ? refer(clips, clips.indexOf(clip)) : "";
}

function listNames(name: string, none: string, items: readonly { name: string }[]): void {
  const select = find(`select[name=${name}]`, HTMLSelectElement);
  const options = items.map((item, i) => make("option", { value: refer(items, i) }, item.name || `Number ${i}`));
  select.replaceChildren(make("option", { value: "" }, none), ...options);
  select.disabled = items.length === 0;
}

function hasHead({ bones, nodes }: Model): boolean {
  return bones.length > 0 || nodes.some(({ name }) => /(^|:)head$/i.test(name));
}

/** The model or the scene comes with a look, which any style would replace. */
function hasOwnLook(choices: Choices, model: Model | undefined): boolean {
  return isScene(choices.model) || Boolean(model?.materials.some(({ mtoon }) => mtoon));
}

async function drawThumbnails(choices: Choices, view: Settings): Promise<void> {
  for (const tile of document.querySelectorAll("#styles label")) {
    const style = tile.querySelector("input")?.value ?? "";
    const size = style === "pixel" ? "52x38" : "208x152";
    const settings = { ...view, "lights.0.to_light": SIDE_LIGHT, style: style || undefined, size };
    const canvas = tile.querySelector("canvas");
    if (canvas) paint(canvas, await thumbnailer.run(choices, settings, "draw", 0));
  }
  thumbnailer.close();
}

/** Fills in what depends on the files alone. */
export function showModel(choices: Choices, facts: Facts): void {
  const model = facts.description.objects[0]?.model;
  const clips = clipsOf(choices, facts);
  if (choices.motion) listNames("clip", "From the motion", clips.length > 1 ? clips : []);
  else listNames("clip", "None", clips);
  listNames("expression", "None", model?.expressions ?? []);

  const ownLook = hasOwnLook(choices, model);
  find("#cel", HTMLInputElement).value = ownLook ? "cel" : "";
  find("#unstyled", HTMLInputElement).value = ownLook ? "" : "none";
  find("#unstyled ~ span", HTMLElement).textContent = ownLook ? "Its own" : "Plain";

  const close = model !== undefined && hasHead(model);
  find("#frames", HTMLFieldSetElement).disabled = !close;
  find("#model-name", HTMLElement).textContent = choices.model.replace(/^.*\//, "");
  find("#model-facts", HTMLElement).textContent = model
    ? `${model.format} · ${model.triangles.toLocaleString("en")} triangles`
    : "";
  // The stage reports whatever is wrong with a model, and a thumbnail can only repeat it.
  drawThumbnails(choices, close ? { "camera.frame": "head" } : {}).catch(() => undefined);
}

/** An element with data-when="product=render,sheet style=pixel" shows while each of those holds. */
function showWhatApplies(choices: Choices): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-when]")) {
    element.hidden = !element.dataset.when?.split(" ").every((test) => {
      const [, name, not, values = ""] = /(\w+)(!?)=(.*)/.exec(test) ?? [];
      return values.split(",").includes(textOf(choices, name)) !== Boolean(not);
    });
  }
}

function textOf(choices: Choices, name = ""): string {
  const value = choices[name as keyof Choices];
  return typeof value === "object" ? "" : String(value);
}

export function showChoices(choices: Choices, facts: Facts | undefined): void {
  const time = find("[name=time]", HTMLInputElement);
  time.max = String(facts?.description.seconds ?? 0);
  time.disabled = time.max === "0";
  for (const control of controls) {
    const text = textOf(choices, control.name);
    if (control.type === "radio") control.checked = control.value === text;
    else if (control.type === "checkbox") control.checked = text === "true";
    else if (text || control.type !== "color") control.value = text;
  }
  if (choices.style === "cel") find("#cel", HTMLInputElement).checked = true;
  const turntable = find("[name=turntable]", HTMLInputElement);
  turntable.checked = turns(choices);
  turntable.disabled = turns({ ...choices, turntable: false });
  for (const output of document.querySelectorAll<HTMLElement>("[data-text]")) {
    output.textContent = textOf(choices, output.dataset.text);
  }
  showWhatApplies(choices);
  const backdrop = choices.product === "sheet" ? "" : choices.background;
  find("#stage", HTMLElement).style.background = backdrop;
  const options = jobOf(choices).line.split(/(?<= )(?=-)/);
  find("#command", HTMLElement).replaceChildren(...options.map((text) => make("span", {}, text)));
}
