/** The WebAssembly module: loading it, and passing text and bytes through its memory. */
import type { Bytes, OnProgress } from "./types.js";

/** Those of toonrast/context.h. A pointer past 2 GiB comes back negative. */
interface Calls {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (size: number) => number;
  free: (block: number) => void;
  toon_version: () => number;
  toon_web_watch: (context: number) => void;
  toon_context_create: () => number;
  toon_context_error: (context: number) => number;
  toon_context_warnings: (context: number) => number;
  toon_context_set_file: (context: number, name: number, data: number, size: number) => number;
  toon_context_set: (context: number, key: number, value: number) => number;
  toon_context_load: (context: number, path: number) => number;
  toon_context_set_time: (context: number, seconds: number) => number;
  toon_context_draw: (context: number, width: number, height: number) => number;
  toon_context_encode: (context: number, command: number, name: number) => number;
  toon_context_output: (context: number, index: number, size: number, name: number) => number;
  toon_context_describe: (context: number) => number;
  toon_context_cancel: (context: number) => void;
}

interface FileSystem {
  readFile(url: URL): Promise<BufferSource>;
}

async function readModule(): Promise<BufferSource> {
  const url = new URL("toonrast.wasm", import.meta.url);
  if (url.protocol === "file:") {
    const name = "node:fs/promises"; // In a variable, so that bundlers leave it alone.
    const files = (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)) as FileSystem;
    return files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`${url.href}: the server answered ${response.status}`);
  }
  return response.arrayBuffer();
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles the module that lies beside this file, once. A failure is not remembered. */
export function compile(): Promise<WebAssembly.Module> {
  return (compiled ??= readModule()
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error: unknown) => {
      compiled = undefined;
      throw error;
    }));
}

/** The module has no files, clock or console: each call on the system fails with ENOSYS. */
function importsOf(module: WebAssembly.Module, progress: OnProgress): WebAssembly.Imports {
  const ENOSYS = 52;
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = (): number => (from === "env" ? -ENOSYS : ENOSYS);
  }
  imports.toonrast = {
    progress: (_: number, done: number, total: number): void => {
      progress(done, total);
    },
  };
  return imports;
}

function viewOf(value: string | Bytes): Uint8Array {
  if (typeof value === "string") {
    if (value.includes("\0")) {
      throw new TypeError(`${JSON.stringify(value)} holds a NUL character`);
    }
    return new TextEncoder().encode(value + "\0");
  }
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
}

/** An instance, whose memory is its own and goes when it does. */
export class Machine {
  onProgress: OnProgress = () => undefined;
  calls!: Calls;

  static async create(module: WebAssembly.Module): Promise<Machine> {
    const machine = new Machine();
    const imports = importsOf(module, (done, total) => {
      machine.onProgress(done, total);
    });
    machine.calls = (await WebAssembly.instantiate(module, imports)).exports as unknown as Calls;
    machine.calls._initialize();
    return machine;
  }

  /** Calls `use` with the address of a copy of `value`, or with 0 if there is none. */
  lend<T>(value: string | Bytes | undefined, use: (address: number) => T): T {
    if (value === undefined) {
      return use(0);
    }
    const bytes = viewOf(value);
    const block = bytes.length < 2 ** 31 ? this.calls.malloc(bytes.length) : 0;
    if (!block) {
      throw new Error("out of memory");
    }
    try {
      this.bytes(block, bytes.length).set(bytes);
      return use(block);
    } finally {
      this.calls.free(block);
    }
  }

  /** Gives what `call` returns, and what it leaves at two addresses. */
  receive(call: (first: number, second: number) => number): [number, number, number] {
    return this.lend(new ArrayBuffer(8), (block) => {
      const result = call(block, block + 4);
      const words = new DataView(this.calls.memory.buffer, block >>> 0, 8);
      return [result, words.getUint32(0, true), words.getUint32(4, true)];
    });
  }

  /** A view, which lasts until the next call. */
  bytes(address: number, size?: number): Uint8Array {
    return new Uint8Array(this.calls.memory.buffer, address >>> 0, size);
  }

  text(address: number): string {
    const rest = this.bytes(address);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }
}
