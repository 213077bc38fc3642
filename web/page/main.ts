/** Holds the choices, and joins the page's parts. */
import { Banding } from "./banding.js";
import { defaults, type Choices, type Files } from "./choices.js";
import { jobOf } from "./command.js";
import { bindControls, firstClip, showChoices, showModel } from "./controls.js";
import { find, make } from "./dom.js";
import { adopt, dropped, picked, type Role } from "./files.js";
import { clearError, showError, showWarnings, withProgress } from "./notices.js";
import { Orbit } from "./orbit.js";
import { Cancelled, Painter } from "./painter.js";
import { Preview } from "./preview.js";
import type { Facts } from "./worker.js";

const MASCOT = "assets/mascot.glb";

let choices = defaults;
/** The last choices that loaded, which the page goes back to after an error. */
let sound: { choices: Choices; facts: Facts } | undefined;
let justOpened = false;

const banding = new Banding(change);
const orbit = new Orbit(change);
const preview = new Preview({ learn, fail });

function showControls(): void {
  showChoices(choices, sound?.facts);
  if (!sound) return;
  banding.show(choices, sound.facts);
  orbit.show(choices, sound.facts);
}

function show(next: Choices): void {
  choices = next;
  showControls();
  if (choices.model) preview.show(choices);
}

function change(changes: Partial<Choices>): void {
  clearError();
  const rewound = "clip" in changes || "motion" in changes ? { time: 0 } : {};
  show({ ...choices, ...rewound, ...changes });
}

function learn(loaded: Choices, facts: Facts): void {
  const isNew = loaded.files !== sound?.choices.files || loaded.motion !== sound.choices.motion;
  sound = { choices: loaded, facts };
  if (isNew) showModel(loaded, facts);
  showWarnings(facts.warnings);
  showControls();
  if (justOpened && loaded.files === choices.files) {
    justOpened = false;
    const clip = firstClip(loaded, facts);
    const isCalm = matchMedia("(prefers-reduced-motion)").matches;
    const moves = !isCalm && (clip !== "" || facts.description.seconds > 0);
    const product = choices.product === "sheet" ? "sheet" : moves ? "animate" : "render";
    show({ ...choices, clip, product });
  }
}

function fail(failed: Choices, error: unknown): void {
  if (error instanceof Cancelled && failed.files === sound?.choices.files) return;
  showError(error);
  if (sound && failed !== sound.choices && failed.files === choices.files) {
    justOpened = false;
    show(sound.choices);
  }
}

async function open(files: Files | Promise<Files>, role: Role): Promise<void> {
  const changes = await adopt(await files, role, choices, Boolean(sound?.facts.warnings.length));
  justOpened ||= "model" in changes && !changes.motion;
  change(changes);
}

async function download(): Promise<void> {
  const { command, output, settings } = jobOf(choices);
  const painter = new Painter();
  try {
    const work = painter.run(choices, settings, "encode", command, output);
    for (const { name, data } of await withProgress(`Making ${output}`, painter, work)) {
      const href = URL.createObjectURL(new Blob([data]));
      make("a", { href, download: name }).click();
      setTimeout(URL.revokeObjectURL.bind(URL), 60_000, href);
    }
  } finally {
    painter.close();
  }
}

/** Where the clipboard is not to be had, the command is left selected. */
async function copy(button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(jobOf(choices).line);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  } catch {
    getSelection()?.selectAllChildren(find("#command", HTMLElement));
  }
}

function bindFiles(): void {
  for (const input of document.querySelectorAll<HTMLInputElement>("input[type=file]")) {
    input.onchange = () => {
      open(picked(input.files ?? []), input.dataset.role as Role).catch(showError);
      input.value = "";
    };
  }
  for (const button of document.querySelectorAll<HTMLElement>("[data-clears]")) {
    button.onclick = () => {
      change(button.dataset.clears === "motion" ? { motion: "", clip: "" } : { sssMap: "" });
    };
  }
  const zones = find("#drop", HTMLElement);
  const zoneOf = ({ target }: DragEvent): HTMLElement | null =>
    target instanceof Element ? target.closest("#drop [data-role]") : null;
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zones.hidden = false;
    for (const zone of zones.children) zone.classList.toggle("over", zone === zoneOf(event));
  };
  document.ondragleave = ({ relatedTarget }) => {
    if (relatedTarget === null) zones.hidden = true;
  };
  document.ondrop = (event) => {
    event.preventDefault();
    zones.hidden = true;
    const role = (zoneOf(event)?.dataset.role ?? "model") as Role;
    if (event.dataTransfer) open(dropped(event.dataTransfer), role).catch(showError);
  };
}

async function openMascot(): Promise<void> {
  const response = await fetch(MASCOT);
  if (!response.ok) throw new Error(`${MASCOT} is missing. Open a model of your own.`);
  const files = new Map([[MASCOT, await response.blob()]]);
  if (choices.model) return;
  justOpened = true;
  change({ files, model: MASCOT, shadow: "blob" });
}

bindControls(() => choices, change);
bindFiles();
const copyButton = find("#copy", HTMLElement);
copyButton.onclick = () => copy(copyButton);
find("#download", HTMLElement).onclick = () => download().catch(showError);
find("#reset", HTMLElement).onclick = () => {
  change({ orbit: undefined, light: undefined, zoom: 1 });
};
showControls();
openMascot().catch(showError);
