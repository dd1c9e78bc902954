// The page: keys and touches, the clock's text, and the loop.

import { STEP, createGame } from "./game.js";
import { draw } from "./view.js";

/** @type {Record<string, string>} */
const ACTIONS = { ArrowLeft: "left", KeyA: "left", ArrowRight: "right", KeyD: "right",
  ArrowDown: "down", KeyS: "down", ArrowUp: "jump", KeyW: "jump", Space: "jump", KeyR: "restart" };
const LONGEST_FRAME = 0.1; // seconds; a tab in the background gets no frames

/** @type {(selector: string) => HTMLElement} */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Map<string | number, string>} The action that each key or finger holds. */
const held = new Map();
/** @type {Set<string>} So that a tap between two steps is not lost. */
const tapped = new Set();

/** @type {(holder: string | number, action: string | undefined, event: Event) => void} */
function press(holder, action, event) {
  if (!action) return;
  event.preventDefault();
  if (!held.has(holder)) tapped.add(action);
  held.set(holder, action);
}

addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) press(event.code, ACTIONS[event.code], event);
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("pointerdown", (event) =>
  press(event.pointerId, /** @type {HTMLElement} */ (event.target).dataset.action, event));
addEventListener("pointerup", (event) => held.delete(event.pointerId));
addEventListener("pointercancel", (event) => held.delete(event.pointerId));
addEventListener("blur", () => held.clear());

/** @type {(game: import("./game.js").Game) => void} */
function showClock({ world, ghost }) {
  const { runningTime, currentIndex, totalCount, finished } = world.progress("Hero");
  find("#time").textContent = runningTime.toFixed(2);
  find("#status").textContent = finished
    ? "Finished! Restart to race your ghost." : `Checkpoint ${currentIndex + 1} of ${totalCount}`;
  if (!ghost) return;
  const gap = world.ghostGap(ghost, "Hero");
  find("#best").textContent =
    `Best ${ghost.lapTime.toFixed(2)} (${gap < 0 ? "−" : "+"}${Math.abs(gap).toFixed(2)})`;
}

/** @type {(game: import("./game.js").Game) => void} The clock waits for the first move. */
function play(game) {
  const pen = /** @type {CanvasRenderingContext2D} */ (
    /** @type {HTMLCanvasElement} */ (find("canvas")).getContext("2d"));
  let [waiting, owed, last] = [true, 0, 0];

  function step() {
    const actions = new Set([...tapped, ...held.values()]);
    if (tapped.has("restart")) game.restart();
    waiting = actions.has("restart") || (waiting && !actions.size);
    tapped.clear();
    if (waiting) return;
    game.step({ left: actions.has("left"), right: actions.has("right"), down: actions.has("down"),
      jump: actions.has("jump") });
  }

  /** @type {(now: number) => void} */
  function frame(now) {
    owed += Math.min((now - last) / 1000, LONGEST_FRAME);
    last = now;
    for (; owed >= STEP / 2; owed -= STEP) step();
    draw(pen, game);
    showClock(game);
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
}

play(await createGame());
