/** Keeps the stage up to date: a quick draft while things change, then the real thing. */
import type { Settings } from "../src/toonrast.js";
import { turns, type Choices } from "./choices.js";
import { jobOf } from "./command.js";
import { clamp, find, paint } from "./dom.js";
import { withProgress } from "./notices.js";
import { Painter } from "./painter.js";
import { Recording } from "./recording.js";
import type { Facts } from "./worker.js";

const REST_MS = 180; // With no change for this long, a drag counts as over.
const SLOW_FRAME_MS = 45;
const LEAST_PLAYING_SIZE = 384;

const canvas = find("#picture", HTMLCanvasElement);
const stage = find("#stage", HTMLElement);

interface Listener {
  /** The choices have loaded. */
  learn: (choices: Choices, facts: Facts) => void;
  fail: (choices: Choices, error: unknown) => void;
}

export class Preview {
  readonly #painter = new Painter();
  readonly #recording = new Recording();
  readonly #listener: Listener;
  #wanted: Choices | undefined;
  #loaded: Choices | undefined;
  #running = false;
  #wake = (): void => undefined;
  #playingSize = Infinity;
  #loopSeconds = 0;

  constructor(listener: Listener) {
    this.#listener = listener;
    new ResizeObserver(() => {
      if (this.#wanted?.product === "render") this.show({ ...this.#wanted });
    }).observe(stage);
  }

  show(choices: Choices): void {
    this.#wanted = choices;
    this.#recording.stop(choices.product === "sheet");
    stage.ariaBusy = "true";
    this.#wake();
    if (!this.#running) void this.#catchUp();
  }

  /** Changes that come during a drawing are skipped, but for the last. */
  async #catchUp(): Promise<void> {
    this.#running = true;
    for (let shown; this.#wanted && shown !== this.#wanted; ) {
      const choices = (shown = this.#wanted);
      await this.#present(choices).catch((error: unknown) => {
        if (choices === this.#wanted) this.#recording.stop(false);
        this.#listener.fail(choices, error);
      });
    }
    this.#running = false;
    stage.ariaBusy = "false";
  }

  async #present(choices: Choices): Promise<void> {
    const draft = settingsAt(choices, clamp(fullSize() / 2, 64, 400), true);
    const isNew = choices.files !== this.#loaded?.files;
    if (isNew) {
      this.#playingSize = Infinity;
      await withProgress("Loading", this.#painter, this.#examine(choices, draft));
    }
    const plays = choices.product === "animate" && !turns(choices);
    if (isNew && choices !== this.#wanted) return;
    await this.#draw(choices, draft, plays);
    if (!(await this.#stays(choices, REST_MS))) return;

    await this.#examine(choices, draft);
    if (choices !== this.#wanted) return;
    if (plays && this.#loopSeconds > 0) {
      await this.#play(choices);
      return;
    }
    if (stage.dataset.shows === "picture") {
      await this.#draw(choices, settingsAt(choices, fullSize(), false), false);
    }
    if (choices === this.#wanted && choices.product !== "render") await this.#recording.play(choices);
  }

  async #examine(choices: Choices, settings: Settings): Promise<Facts> {
    const facts = await this.#painter.run(choices, settings, "examine");
    this.#loaded = choices;
    this.#loopSeconds = facts.description.seconds;
    this.#listener.learn(choices, facts);
    return facts;
  }

  async #draw(choices: Choices, settings: Settings, plays: boolean): Promise<void> {
    // Springs are followed from time 0 after each change, so the clock keeps within one loop.
    const loop = this.#loopSeconds;
    const seconds = plays && loop > 0 ? (performance.now() / 1000) % loop : 0;
    paint(canvas, await this.#painter.run(choices, settings, "draw", seconds));
    canvas.classList.toggle("pixels", choices.style === "pixel");
  }

  /** Draws frame after frame, and smaller ones if they come too slowly. */
  async #play(choices: Choices): Promise<void> {
    for (let slowFrames = 0; choices === this.#wanted; ) {
      const size = Math.min(fullSize(), this.#playingSize);
      const start = performance.now();
      const nextFrame = new Promise(requestAnimationFrame);
      await this.#draw(choices, settingsAt(choices, size, true), true);
      slowFrames = performance.now() - start > SLOW_FRAME_MS ? slowFrames + 1 : 0;
      if (slowFrames === 8) {
        this.#playingSize = Math.max(size * 0.8, LEAST_PLAYING_SIZE);
        slowFrames = 0;
      }
      if (choices === this.#wanted) stage.ariaBusy = "false";
      await nextFrame;
    }
  }

  async #stays(choices: Choices, milliseconds: number): Promise<boolean> {
    if (choices !== this.#wanted) return false;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, milliseconds);
    });
    return choices === this.#wanted;
  }
}

function fullSize(): number {
  const side = Math.min(canvas.clientWidth, canvas.clientHeight);
  return clamp(side * devicePixelRatio, 64, 1600);
}

/** Pixel art keeps its size, which is its look. */
function settingsAt(choices: Choices, size: number, quick: boolean): Settings {
  const product = choices.product === "sheet" ? "render" : choices.product;
  const { settings } = jobOf({ ...choices, product, format: "png" });
  if (choices.style === "pixel") return settings;
  return { ...settings, size: Math.round(size), supersample: quick ? 1 : undefined };
}
