/** Plays what must be drawn whole first, as one camera is fitted to all of it: a sheet or a turn. */
import type { OutputFile } from "../src/toonrast.js";
import type { Choices } from "./choices.js";
import { jobOf } from "./command.js";
import { find } from "./dom.js";
import { withProgress } from "./notices.js";
import { Painter } from "./painter.js";

interface Sheet {
  frames: { frame: { x: number; y: number; w: number; h: number }; duration: number }[];
  meta: { frameTags: { from: number; to: number }[] };
}

const stage = find("#stage", HTMLElement);
const sprites = find("#sprites", HTMLCanvasElement);
const image = find("#recording", HTMLImageElement);

/** Draws each direction's cell for that time, in a grid. */
function drawSprites({ frames, meta }: Sheet, milliseconds: number): void {
  const columns = Math.min(meta.frameTags.length, 4);
  const context = sprites.getContext("2d");
  const [first] = frames;
  if (!first || !context) return;
  const { w, h } = first.frame;
  sprites.width = columns * w;
  sprites.height = Math.ceil(meta.frameTags.length / columns) * h;
  const step = Math.floor(milliseconds / first.duration);
  meta.frameTags.forEach(({ from, to }, i) => {
    const { x, y } = (frames[from + (step % (to - from + 1))] ?? first).frame;
    context.drawImage(image, x, y, w, h, (i % columns) * w, Math.floor(i / columns) * h, w, h);
  });
}

export class Recording {
  readonly #painter = new Painter();
  #timer = 0;
  #stopped = false;

  async play(choices: Choices): Promise<void> {
    this.#stopped = false;
    const isSheet = choices.product === "sheet";
    const { command, output, settings } = jobOf({ ...choices, size: 512, format: "png" });
    const quick = isSheet ? settings : { ...settings, supersample: 1, "animate.fps": 20 };
    const work = this.#painter.run(choices, quick, "encode", command, output);
    const label = isSheet ? "Drawing the sheet" : "Drawing the turn";
    const [picture, layout] = await withProgress(label, this.#painter, work);
    clearInterval(this.#timer);
    if (!(await this.#load(picture))) return;
    const sheet = layout && (JSON.parse(new TextDecoder().decode(layout.data)) as Sheet);
    if (sheet) this.#animate(sheet);
    image.hidden = sheet?.meta.frameTags.every(({ from, to }) => from === to) ?? false;
    stage.dataset.shows = isSheet ? "sheet" : "turn";
    sprites.classList.toggle("pixels", choices.style === "pixel");
  }

  /** A sheet that is about to be replaced may play on, so that the stage does not flicker. */
  stop(keepSheet: boolean): void {
    this.#stopped = true;
    this.#painter.cancel();
    if (keepSheet && stage.dataset.shows === "sheet") return;
    clearInterval(this.#timer);
    stage.dataset.shows = "picture";
  }

  /** Says whether the file is still wanted. */
  async #load(file: OutputFile | undefined): Promise<boolean> {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob(file ? [file.data] : [], { type: "image/png" }));
    await image.decode();
    return !this.#stopped;
  }

  #animate(sheet: Sheet): void {
    const draw = (): void => {
      drawSprites(sheet, performance.now());
    };
    draw();
    this.#timer = setInterval(draw, (sheet.frames[0]?.duration ?? 80) / 2);
  }
}
