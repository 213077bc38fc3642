/** A context, off the page's thread. It takes one request at a time. */
import { Context } from "../src/toonrast.js";
import type { Command, Description, OutputFile, Picture, Settings } from "../src/toonrast.js";
import type { Files } from "./choices.js";

/** The part of a saved scene that tells the controls where they stand. */
interface SavedScene {
  camera?: { yaw?: number; pitch?: number; eye?: number[]; target?: number[] };
  lights?: { to_light?: number[] }[];
  objects: {
    material?: { half_lambert?: string; banding?: { type: string; min?: number; max?: number } };
  }[];
}

export interface Facts {
  description: Description;
  scene: SavedScene;
  warnings: string[];
}

export interface Tasks {
  examine: () => Facts;
  draw: (seconds: number) => Picture;
  encode: (command: Command, name: string) => OutputFile[];
}

export interface Request {
  /** Left out while they stay the same. */
  files?: Files;
  model: string;
  settings: Settings;
  task: keyof Tasks;
  parameters: unknown[];
}

export type Reply = { progress: number } | { result: unknown } | { error: string };

const ready = Context.create();
let loaded = "";
let configured = "";

function reply(message: Reply): void {
  postMessage(message);
}

function tasksOf(context: Context): Tasks {
  return {
    examine() {
      const [saved] = context.encode("scene", "saved-by-the-page.json");
      const scene = JSON.parse(new TextDecoder().decode(saved.data)) as SavedScene;
      return { description: context.describe(), scene, warnings: context.warnings };
    },
    draw(seconds) {
      context.setTime(seconds);
      return context.draw();
    },
    encode: (command, name) =>
      context.encode(command, name, (done, total) => {
        reply({ progress: done / total });
      }),
  };
}

async function serve({ files, model, settings, task, parameters }: Request): Promise<unknown> {
  const context = await ready;
  if (files) {
    loaded = "";
    context.clearFiles();
    for (const [name, file] of files) context.setFile(name, await file.arrayBuffer());
  }
  if (configured !== JSON.stringify(settings)) {
    configured = "";
    context.configure(settings);
    configured = JSON.stringify(settings);
  }
  if (loaded !== model) {
    loaded = "";
    context.load(model);
    loaded = model;
  }
  return Reflect.apply(tasksOf(context)[task], undefined, parameters) as unknown;
}

addEventListener("message", (event: MessageEvent<Request>) => {
  serve(event.data).then(
    (result) => {
      reply({ result });
    },
    (error: unknown) => {
      reply({ error: error instanceof Error ? error.message : String(error) });
    },
  );
});
