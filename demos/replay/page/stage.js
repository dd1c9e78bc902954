// The two pictures: the overview, which the viewer steers, and a close-up of the focus.

import { Brush } from "./brush.js";
import { paintPicture } from "./picture.js";
import { waypoints } from "./race.js";
import { Kind, byId, poseAt, positionNear, run } from "./run.js";
import { add, norm, rotate, sub, unit } from "./vector.js";

/** @typedef {import("./picture.js").Choice} Choice */
/** @typedef {import("./run.js").Model} Model */

const RADIANS_PER_PIXEL = 0.007;

const overview = new Brush(byId("overview"));
const closeUp = new Brush(byId("close-up"));

/** Until the viewer zooms or pans, the picture is fitted again whenever its size changes. */
let fitted = true;

export function fitView() {
  overview.begin();
  overview.camera.fit(run.outline, 0.11);
  fitted = true;
}

export function resizeView() {
  if (fitted) fitView();
}

/** @type {(name: string) => void} "above", "y" or "z". */
export function setView(name) {
  const { camera } = overview;
  camera.perspective = name !== "above";
  camera.zUp = camera.perspective ? name === "z" : run.zUp;
  if (camera.perspective) camera.turn(run.table ? 0.5 : run.yaw, run.table ? 0.7 : run.pitch);
  else camera.turn(0, Math.sign(run.pitch) * Math.PI / 2);
  fitView();
}

/** @type {(x: number, y: number, pans: boolean) => void} As a drag of these pixels would. */
export function dragView(x, y, pans) {
  const { camera } = overview;
  if (pans || !camera.perspective) camera.pan(x, y);
  else camera.turn(camera.yaw - x * RADIANS_PER_PIXEL, camera.pitch + y * RADIANS_PER_PIXEL);
  fitted = false;
}

/** @type {(factor: number, x?: number, y?: number) => void} */
export function zoomView(factor, x = undefined, y = undefined) {
  overview.camera.zoom(factor, x, y);
  fitted = false;
}

/** @type {(changed: () => void) => void} A drag, a pinch and the wheel steer the overview. */
export function listenToPointers(changed) {
  const { canvas } = overview;
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY, 0]);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointermove = (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = [event.offsetX, event.offsetY, 0];
    const other = [...pointers.values()].find((point) => point !== before);
    const [x, y] = sub(now, before).map((part) => part / pointers.size);
    dragView(x, y, event.shiftKey || event.buttons > 1 || Boolean(other));
    if (other) {
      const spread = (norm(sub(now, other)) + 1) / (norm(sub(before, other)) + 1);
      zoomView(spread, (now[0] + other[0]) / 2, (now[1] + other[1]) / 2);
    }
    pointers.set(event.pointerId, now);
    changed();
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoomView(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
    changed();
  }, { passive: false });
}

/** @type {(flap: Model, time: number) => void} From the side, where the swing shows. */
function aimAtFlap(flap, time) {
  const { camera } = closeUp;
  const gate = run.models[flap.gate];
  const [, , tail, tip] = gate.shapes.filter((shape) => shape[1])[0];
  const { position, turn } = poseAt(gate, time);
  const [x, , z] = rotate(turn, sub(tip, tail));
  camera.target = add(position, [0, flap.shapes[0][3][1] / 2, 0]);
  camera.span = Math.max(4 * norm(tail), 2 * flap.size) * Math.max(1, camera.height / camera.width);
  camera.turn(Math.atan2(-z, x) - 0.4, 0.55);
}

/** @type {(ship: Model, time: number) => void} From behind. */
function aimAtShip(ship, time) {
  const { camera } = closeUp;
  const [before, after] = [-0.6, 0.4].map((offset) => positionNear(ship, time, offset));
  const back = unit(sub(before, after));
  const gate = waypoints.get(0) || ship;
  camera.perspective = true;
  camera.zUp = overview.camera.zUp;
  camera.target = poseAt(ship, time).position;
  camera.span = Math.max(1.6 * gate.size, 4 * ship.size, 1e-3);
  camera.turn(norm(back) ? Math.atan2(back[0], camera.zUp ? -back[1] : back[2]) : camera.yaw, 0.22);
}

/** @type {(choice: Choice) => void} */
export function paintStage(choice) {
  overview.begin();
  paintPicture(overview, choice);
  if (!choice.focus || byId("close-pane").hidden) return;
  closeUp.begin();
  closeUp.camera.perspective = closeUp.camera.zUp = false;
  if (choice.focus.kind === Kind.FLAP) aimAtFlap(choice.focus, choice.time);
  else aimAtShip(choice.focus, choice.time);
  const trails = choice.trails === "none" ? "none" : "recent";
  paintPicture(closeUp, { ...choice, trails, sparse: choice.focus.kind !== Kind.FLAP });
}
