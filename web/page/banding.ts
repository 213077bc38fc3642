/** The strip that shows the tone at each light value, with a handle on each edge or stop. */
import type { Change, Choices, Stop } from "./choices.js";
import { SOFTNESS } from "./command.js";
import { clamp, draggable, find, make, round } from "./dom.js";
import type { Facts } from "./worker.js";

const MOST_STOPS = 8;

const strip = find("#strip", HTMLElement);
const handles = find("#handles", HTMLElement);
const tone = find("#tone", HTMLInputElement);
const add = find("#add-stop", HTMLButtonElement);
const remove = find("#remove-stop", HTMLButtonElement);

/** What has a handle. */
function marksOf(c: Choices): readonly Stop[] {
  if (c.strategy === "none" || c.strategy === "") return [];
  if (c.strategy === "step") return [[c.threshold, "#ffffff"]];
  return hasStops(c) ? c.stops : [[c.edges[0], "#000000"], [c.edges[1], "#ffffff"]];
}

function hasStops({ strategy }: Choices): boolean {
  return strategy.endsWith("ramp");
}

/** The same as points of a gradient. */
function gradientOf(c: Choices): readonly Stop[] {
  const marks = marksOf(c);
  if (marks.length === 0) return [[0, "#000000"], [1, "#ffffff"]];
  if (c.strategy === "ramp" ? c.smooth : c.strategy !== "step" && !hasStops(c)) return marks;
  const half = c.strategy === "gradient_ramp" ? (SOFTNESS * c.row) / 2 : 0;
  return marks.flatMap(([h, color], i): Stop[] => {
    const before = marks[i - 1]?.[1] ?? (hasStops(c) ? color : "#000000");
    return [[h - half, before], [h + half, color]];
  });
}

/** Until a strategy is chosen, the strip shows the style's, and dragging takes it over. */
function withStyleEdges(choices: Choices, { scene }: Facts): Choices {
  const { type, min = 0, max = 1 } = scene.objects[0]?.material?.banding ?? {};
  const isEdge = type === "smoothstep" || type === "linearstep";
  return choices.strategy === "" && isEdge ? { ...choices, strategy: type, edges: [min, max] } : choices;
}

export class Banding {
  readonly #change: Change;
  #choices: Choices | undefined;
  #selected = 1;
  #low = 0.5; // The least light value that the material can have.

  constructor(change: Change) {
    this.#change = change;
    tone.oninput = () => {
      this.#edit((stops, i) => stops.splice(i, 1, [stops[i]?.[0] ?? 0, tone.value]));
    };
    remove.onclick = () => {
      this.#edit((stops, i) => stops.splice(i, 1));
    };
    add.onclick = () => {
      this.#edit((stops, i) => {
        const middle = (Math.max(stops[i]?.[0] ?? 0, this.#low) + (stops[i + 1]?.[0] ?? 1)) / 2;
        stops.splice(++this.#selected, 0, [round(middle, 3), "#d9a0a8"]);
      });
    };
  }

  show(chosen: Choices, facts: Facts): void {
    const choices = (this.#choices = withStyleEdges(chosen, facts));
    const mtoon = facts.description.objects[0]?.model.materials.some((each) => each.mtoon);
    const lambert = facts.scene.objects[0]?.material?.half_lambert ?? "clamped";
    this.#low = lambert === "clamped" && !(mtoon && chosen.style === "") ? 0.5 : 0;

    const points = gradientOf(choices).map(([h, color]) => `${color} ${this.#percent(h)}%`);
    strip.style.background = `linear-gradient(to right, ${[points[0], ...points].join()})`;
    strip.hidden = choices.strategy === "";

    const marks = marksOf(choices);
    while (handles.children.length > marks.length) handles.lastChild?.remove();
    while (handles.children.length < marks.length) handles.append(this.#makeHandle());
    handles.className = hasStops(choices) ? "" : "edges";
    marks.forEach((mark, i) => {
      this.#place(handles.children[i] as HTMLElement, mark);
    });

    const values = marks.map(([h]) => round(h, 3));
    find("#band-values", HTMLElement).textContent = values.join(hasStops(choices) ? " · " : " to ");
    this.#select(this.#selected);
    add.disabled = choices.stops.length === MOST_STOPS;
    remove.disabled = choices.stops.length === 1;
  }

  #select(index: number): void {
    const stops = this.#choices?.stops ?? [];
    this.#selected = Math.min(index, stops.length - 1);
    tone.value = stops[this.#selected]?.[1] ?? "#ffffff";
    [...handles.children].forEach((handle, i) => handle.classList.toggle("selected", i === this.#selected));
  }

  #percent(h: number): number {
    return (100 * (h - this.#low)) / (1 - this.#low);
  }

  #place(handle: HTMLElement, [h, color]: Stop): void {
    handle.style.left = `${clamp(this.#percent(h), 0, 100)}%`;
    handle.style.setProperty("--tone", color);
    Object.assign(handle, { ariaValueNow: h, ariaValueMin: 0, ariaValueMax: 1 });
  }

  #makeHandle(): HTMLElement {
    const index = handles.children.length;
    const handle = make("div", { role: "slider", tabIndex: 0, ariaLabel: `Edge ${index + 1}` });
    handle.onfocus = () => {
      this.#select(index);
    };
    draggable(handle, 3, (event) => {
      const from = this.#choices;
      const start = Math.max((from && marksOf(from)[index]?.[0]) ?? 0, this.#low);
      return (x, y) => {
        const pixels = event instanceof KeyboardEvent ? x - y : x;
        const h = start + (pixels / strip.clientWidth) * (1 - this.#low);
        if (from) this.#move(from, index, round(clamp(h, this.#low, 1), 3));
      };
    });
    return handle;
  }

  /** A handle pushes along those that it meets, which keeps them in order. */
  #move(from: Choices, index: number, h: number): void {
    const marks = marksOf(from).map(([old, color], i): Stop => {
      const pushed = i < index ? Math.min(old, h) : Math.max(old, h);
      return [i === index ? h : pushed, color];
    });
    const edges = [marks[0]?.[0] ?? h, marks[1]?.[0] ?? h] as const;
    if (hasStops(from)) this.#change({ stops: marks });
    else if (from.strategy === "step") this.#change({ threshold: h });
    else this.#change({ strategy: from.strategy, edges });
  }

  #edit(edit: (stops: Stop[], selected: number) => void): void {
    const stops = [...(this.#choices?.stops ?? [])];
    edit(stops, this.#selected);
    this.#change({ stops });
  }
}
