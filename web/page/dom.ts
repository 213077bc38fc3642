/** Finding and making elements, and moving things by pointer or by arrow keys. */
import type { Picture } from "../src/toonrast.js";

export function find<T extends Element>(selector: string, type: new () => T): T {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** Strings among the children stay text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function paint(canvas: HTMLCanvasElement, { data, width, height }: Picture): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(data, width, height), 0, 0);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function round(value: number, digits: number): number {
  return Number(value.toFixed(digits));
}

/** Hears how far a drag has come, in pixels to the right and down. */
export type Move = (x: number, y: number) => void;

const arrows: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Calls `begin` as a drag starts. An arrow key is a drag of `step` pixels. */
export function draggable(
  element: HTMLElement,
  step: number,
  begin: (event: PointerEvent | KeyboardEvent) => Move,
): void {
  element.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary) return;
    const move = begin(down);
    element.setPointerCapture(down.pointerId);
    element.onpointermove = ({ clientX, clientY, isPrimary }) => {
      if (isPrimary) move(clientX - down.clientX, clientY - down.clientY);
    };
  });
  element.addEventListener("lostpointercapture", () => (element.onpointermove = null));
  element.addEventListener("keydown", (event) => {
    const arrow = arrows[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    begin(event)(arrow[0] * step, arrow[1] * step);
  });
}
