/** Moving the camera and the light, on the stage and on the light's ball. */
import type { Change, Choices } from "./choices.js";
import { clamp, draggable, find, round, type Move } from "./dom.js";
import type { Facts } from "./worker.js";

const DEGREES = 180 / Math.PI;
const BALL_REACH = 2; // Radians from the viewer at the ball's rim, which is a little behind the model.

const view = find("#view", HTMLElement);
const ball = find("#light", HTMLElement);

type Pair = readonly [number, number];

function anglesOf({ camera = {} }: Facts["scene"]): Pair {
  if (!camera.eye) return [camera.yaw ?? 0, camera.pitch ?? 0];
  const [x = 0, y = 0, z = 0] = camera.eye.map((value, i) => value - (camera.target?.[i] ?? 0));
  return [Math.atan2(x, z) * DEGREES, Math.atan2(y, Math.hypot(x, z)) * DEGREES];
}

/** The light's place on the ball, from -1 to 1, rightward and down. */
function placeOf([x = 0, y = 0, z = 1]: readonly number[]): Pair {
  const side = Math.hypot(x, y);
  const scale = side && Math.min(Math.atan2(side, z) / BALL_REACH, 1) / side;
  return [x * scale, -y * scale];
}

function lightAt(x: number, y: number): number[] {
  const radius = Math.hypot(x, y);
  const angle = Math.min(radius, 1) * BALL_REACH;
  const scale = radius && Math.sin(angle) / radius;
  return [x * scale, -y * scale, Math.cos(angle)].map((value) => round(value, 2));
}

export class Orbit {
  #angles: Pair = [0, 0];
  #place: Pair = [0, 0];
  #zoom = 1;
  #isSheet = false;

  constructor(change: Change) {
    const turn = (): Move => {
      const [yaw, pitch] = this.#angles;
      return (x, y) => {
        const turned = Math.round(yaw - x * 0.4) % 360;
        if (this.#isSheet) return;
        change({ orbit: [turned, Math.round(clamp(pitch + y * 0.3, -89, 89))] });
      };
    };
    const light = ([left, top]: Pair, radius: number): Move => (x, y) => {
      change({ light: lightAt(left + x / radius, top + y / radius) });
    };

    draggable(view, 15, (event) =>
      event.shiftKey || (event instanceof PointerEvent && event.button === 2)
        ? light(this.#place, view.clientHeight / 2)
        : turn(),
    );
    draggable(ball, 4, (event) => {
      const { x, y, width } = ball.getBoundingClientRect();
      const radius = width / 2;
      if (event instanceof KeyboardEvent) return light(this.#place, radius);
      const move = light([(event.x - x) / radius - 1, (event.y - y) / radius - 1], radius);
      move(0, 0);
      return move;
    });
    view.oncontextmenu = () => false;
    view.onwheel = (event) => {
      if (this.#isSheet) return;
      event.preventDefault();
      change({ zoom: round(clamp(this.#zoom * 1.08 ** -Math.sign(event.deltaY), 0.5, 4), 2) });
    };
  }

  show(choices: Choices, facts: Facts): void {
    this.#angles = choices.orbit ?? anglesOf(facts.scene);
    this.#place = placeOf(choices.light ?? facts.scene.lights?.[0]?.to_light ?? []);
    this.#zoom = choices.zoom;
    this.#isSheet = choices.product === "sheet";
    ball.style.setProperty("--x", `${50 + 50 * this.#place[0]}%`);
    ball.style.setProperty("--y", `${50 + 50 * this.#place[1]}%`);
  }
}
