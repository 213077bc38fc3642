/** Errors, warnings and progress. */
import { find, make } from "./dom.js";
import { Cancelled, type Painter } from "./painter.js";

const errorBox = find("#error", HTMLElement);
const warningBox = find("#warnings", HTMLDetailsElement);
const taskList = find("#tasks", HTMLElement);

find("#error button", HTMLElement).onclick = clearError;

export function clearError(): void {
  errorBox.hidden = true;
}

export function showError(error: unknown): void {
  if (error instanceof Cancelled) return;
  const message = error instanceof Error ? error.message : String(error);
  // The user moved a control, and never saw the key behind it.
  find("#error p", HTMLElement).textContent = message.replace(/^setting \S+: /, "");
  errorBox.hidden = false;
}

export function showWarnings(warnings: readonly string[]): void {
  warningBox.hidden = warnings.length === 0;
  find("#warnings summary", HTMLElement).textContent =
    warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`;
  find("#warnings ul", HTMLElement).replaceChildren(...warnings.map((text) => make("li", {}, text)));
}

/** Shows a bar and a button that cancels, for as long as the painter's work takes. */
export async function withProgress<T>(label: string, painter: Painter, work: Promise<T>): Promise<T> {
  const bar = make("progress", { ariaLabel: label });
  const cancel = make("button", { type: "button", onclick: painter.cancel.bind(painter) }, "Cancel");
  const row = make("div", { className: "task" }, make("span", {}, label), bar, cancel);
  painter.onProgress = (share) => (bar.value = share);
  const delay = setTimeout(() => {
    taskList.append(row);
  }, 250);
  try {
    return await work;
  } finally {
    clearTimeout(delay);
    row.remove();
  }
}
