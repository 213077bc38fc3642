/** toonrast for Node and browsers: bytes and settings in, pixels or an encoded file out. */
import type {
  Bytes, Command, Description, OnProgress, OutputFile, Picture, Settings, Value,
} from "./types.js";
import { compile, Machine } from "./wasm.js";

export type * from "./types.js";

function textsOf(value: Value): readonly string[] {
  if (typeof value !== "object") {
    return [String(value)];
  }
  return value.every((item) => typeof item === "string") ? value : [value.join(",")];
}

/** Files, settings, a scene and a renderer, in a memory of their own that is collected with them.
 *
 *  Calls block until they are done, so a page makes its context in a worker. One that fails throws
 *  an Error with the library's message, and the context can go on being used. */
export class Context {
  readonly #machine: Machine;
  readonly #handle: number;
  #busy = false;

  private constructor(machine: Machine) {
    this.#machine = machine;
    this.#handle = machine.calls.toon_context_create();
    machine.calls.toon_web_watch(this.#handle);
  }

  /** `module` is toonrast.wasm, compiled. By default it is read from beside this script. */
  static async create(module?: WebAssembly.Module): Promise<Context> {
    return new Context(await Machine.create(module ?? (await compile())));
  }

  /** The library's version, such as "1.1.0". */
  get version(): string {
    return this.#machine.text(this.#calls.toon_version());
  }

  /** What the scene's load skipped, guessed or could not find. */
  get warnings(): string[] {
    const lines = this.#machine.text(this.#calls.toon_context_warnings(this.#handle));
    return lines.split("\n").slice(0, -1);
  }

  /** The size of the context's memory, which never shrinks. */
  get memoryBytes(): number {
    return this.#machine.calls.memory.buffer.byteLength;
  }

  /** Copies in a file for models, scenes and settings to name. With no data, takes it away. */
  setFile(name: string, data?: Bytes): void {
    if (data !== undefined && typeof data.byteLength !== "number") {
      throw new TypeError(`${name}: give the file's bytes, as a Uint8Array or an ArrayBuffer`);
    }
    this.#check(this.#calls.toon_context_set_file, name, data, data?.byteLength);
  }

  /** Takes away every file. */
  clearFiles(): void {
    this.#check(this.#calls.toon_context_set_file);
  }

  /** Replaces one setting. With no value, takes it away. A scene key is checked by the next call
   *  that needs the scene. */
  set(key: string, value?: Value): void {
    this.#check(this.#calls.toon_context_set, key);
    for (const text of value === undefined ? [] : textsOf(value)) {
      this.#check(this.#calls.toon_context_set, key, text);
    }
  }

  /** Replaces all the settings. They outlast a load, and may follow it. */
  configure(settings: Settings): void {
    this.#check(this.#calls.toon_context_set);
    for (const [key, value] of Object.entries(settings)) {
      this.set(key, value);
    }
  }

  /** Loads the model or the scene file that `setFile` was given under that name, at time 0. */
  load(name: string): void {
    this.#check(this.#calls.toon_context_load, name);
  }

  /** Sets how far the scene has played, for `draw` and "render". Clips loop, and the camera stays
   *  where it is; the key `animation.time` fits it to a moment instead. */
  setTime(seconds: number): void {
    this.#succeeded(this.#calls.toon_context_set_time(this.#handle, seconds) === 0);
  }

  draw(): Picture {
    const [pixels, width, height] = this.#machine.receive((first, second) =>
      this.#calls.toon_context_draw(this.#handle, first, second),
    );
    this.#succeeded(pixels !== 0);
    const data = new Uint8ClampedArray(this.#machine.bytes(pixels, 4 * width * height));
    return { data, width, height };
  }

  /** Returns the files that `toonrast COMMAND -o NAME` writes, the picture first. The name's
   *  extension chooses the format: .png, .gif or .webp. */
  encode(command: Command, name: string, onProgress?: OnProgress): [OutputFile, ...OutputFile[]] {
    const calls = this.#calls;
    const thrown: unknown[] = [];
    this.#machine.onProgress = (done, total) => {
      this.#busy = true;
      try {
        if (thrown.length === 0) onProgress?.(done, total);
      } catch (error) {
        thrown.push(error); // It must not unwind through the library, which has memory to free.
        calls.toon_context_cancel(this.#handle);
      }
      this.#busy = false;
    };
    const status = this.#call(calls.toon_context_encode, command, name);
    if (thrown.length > 0) throw thrown[0];
    this.#succeeded(status === 0);
    return this.#outputs() as [OutputFile, ...OutputFile[]];
  }

  describe(): Description {
    const text = this.#calls.toon_context_describe(this.#handle);
    this.#succeeded(text !== 0);
    return JSON.parse(this.#machine.text(text)) as Description;
  }

  get #calls(): Machine["calls"] {
    if (this.#busy) throw new Error("the context is busy; do not use it in onProgress");
    return this.#machine.calls;
  }

  #outputs(): OutputFile[] {
    const files: OutputFile[] = [];
    for (;;) {
      const [data, size, name] = this.#machine.receive((first, second) =>
        this.#calls.toon_context_output(this.#handle, files.length, first, second),
      );
      if (!data) return files;
      files.push({ name: this.#machine.text(name), data: this.#machine.bytes(data, size).slice() });
    }
  }

  #call(call: Call, first?: string, second?: string | Bytes, size = 0): number {
    const machine = this.#machine;
    return machine.lend(first, (a) => machine.lend(second, (b) => call(this.#handle, a, b, size)));
  }

  #check(call: Call, first?: string, second?: string | Bytes, size = 0): void {
    this.#succeeded(this.#call(call, first, second, size) === 0);
  }

  #succeeded(ok: boolean): void {
    if (!ok) throw new Error(this.#machine.text(this.#calls.toon_context_error(this.#handle)));
  }
}

type Call = (context: number, first: number, second: number, size: number) => number;

let shared: Promise<Context> | undefined;

/** Draws a model that is one file, such as a GLB or a VRM, and returns the encoded picture. All
 *  calls share one context. */
export async function render(
  model: Bytes,
  settings: Settings = {},
  format: "png" | "gif" | "webp" = "png",
): Promise<Uint8Array<ArrayBuffer>> {
  const module = await compile();
  const context = await (shared ??= Context.create(module));
  context.configure(settings);
  context.setFile("model", model);
  context.load("model");
  return context.encode("render", `picture.${format}`)[0].data;
}
