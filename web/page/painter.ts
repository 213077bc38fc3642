/** The page's end of a worker. */
import type { Settings } from "../src/toonrast.js";
import type { Choices, Files } from "./choices.js";
import type { Reply, Request, Tasks } from "./worker.js";

export class Cancelled extends Error {}

export class Painter {
  onProgress: (share: number) => void = () => undefined;
  #worker: Worker | undefined;
  #files: Files | undefined;
  #fail: ((error: Error) => void) | undefined;

  /** Cancels the task before it, if that is still running. */
  async run<Task extends keyof Tasks>(
    { files, model }: Choices,
    settings: Settings,
    task: Task,
    ...parameters: Parameters<Tasks[Task]>
  ): Promise<ReturnType<Tasks[Task]>> {
    this.cancel();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    const request: Request = { model, settings, task, parameters };
    worker.postMessage(files === this.#files ? request : { ...request, files });
    this.#files = files;
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onerror = () => {
        this.#stop(new Error("The renderer did not start. It needs a browser from 2023 or later."));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) {
          this.onProgress(data.progress);
          return;
        }
        this.#fail = undefined;
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.result as ReturnType<Tasks[Task]>);
      };
    });
  }

  /** A worker that is drawing hears no messages, so it is ended, and the next task starts another. */
  cancel(): void {
    if (this.#fail) this.#stop(new Cancelled());
  }

  /** Cancels, and gives back the worker's memory. */
  close(): void {
    this.#stop(new Cancelled());
  }

  #stop(reason: Error): void {
    this.#worker?.terminate();
    this.#fail?.(reason);
    this.#worker = this.#files = this.#fail = undefined;
  }
}
