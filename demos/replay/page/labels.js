// Sets labels round their subjects, each with a line to its own.

import { clamp } from "./vector.js";

/**
 * `radius` is how far its subject reaches, in the world.
 * @typedef {{text: string, color: string, point: import("./vector.js").Vec, radius: number}} Label
 */

/** @typedef {{x: number, y: number, half: number, rise: number}} Box Centre, half sizes. */

const MAX_LABELS = 80;
const HALF_HEIGHT = 7.5;
const WAYS = [[0, -1], [0, 1], [1, 0], [-1, 0], [0.7, -0.7], [-0.7, -0.7], [0.7, 0.7], [-0.7, 0.7]];
const REACHES = [4, 20, 38, 60];

/** @type {(box: Box, x: number, y: number) => number[]} */
const nearestOn = (box, x, y) => [clamp(x, box.x - box.half, box.x + box.half),
  clamp(y, box.y - box.rise, box.y + box.rise)];

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < a.half + b.half && Math.abs(a.y - b.y) < a.rise + b.rise;

/** @type {(canvas: HTMLElement) => Box[]} The buttons and captions that lie over it. */
const overlaysOn = (canvas) => [...(canvas.parentElement || canvas).children]
  .map((child) => /** @type {HTMLElement} */ (child))
  .filter((child) => child !== canvas && child.offsetHeight)
  .map(({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) => ({
    x: offsetLeft + offsetWidth / 2, y: offsetTop + offsetHeight / 2,
    half: offsetWidth / 2, rise: offsetHeight / 2 }));

/**
 * Earlier labels have first pick, and one with no room is left out. If they can, they stay off
 * the things in `avoided`, and their lines off other labels.
 * @type {(brush: import("./brush.js").Brush, labels: Label[], avoided: Label[]) => void}
 */
export function placeLabels(brush, labels, avoided) {
  const { camera, context } = brush;
  /** @type {(all: Label[]) => (Label & {x: number, y: number, reach: number})[]} */
  const inView = (all) => all.filter(({ point }) => camera.faces(point)).map((label) => {
    const [x, y, scale] = camera.project(label.point);
    return { ...label, x, y, reach: clamp(label.radius * scale, 7, camera.height / 4) };
  }).filter(({ x, y }) => x >= 0 && y >= 0 && x <= camera.width && y <= camera.height)
    .slice(0, MAX_LABELS);

  const taken = overlaysOn(brush.canvas);
  const discs = inView(avoided);
  /** @type {(box: Box) => boolean} */
  const isFree = (box) => box.y >= box.rise && box.y <= camera.height - box.rise &&
    !taken.some((other) => overlap(box, other));
  /** @type {(box: Box) => boolean} */
  const isClear = (box) => discs.every((disc) => {
    const [x, y] = nearestOn(box, disc.x, disc.y);
    return Math.hypot(x - disc.x, y - disc.y) >= disc.reach;
  });

  const placed = inView(labels).flatMap((label) => {
    const half = context.measureText(label.text).width / 2 + 3;
    const boxes = REACHES.flatMap((extra) => WAYS.map(([right, down]) => ({
      x: clamp(label.x + right * (label.reach + extra + half), half, camera.width - half),
      y: label.y + down * (label.reach + extra + HALF_HEIGHT),
      half,
      rise: HALF_HEIGHT,
    }))).filter(isFree);
    /** @type {(box: Box) => boolean} */
    const hasClearLine = (box) => [0.4, 0.6, 0.8].every((share) => {
      const [x, y] = nearestOn(box, label.x, label.y);
      return isFree({ x: label.x + share * (x - label.x), y: label.y + share * (y - label.y),
        half: 0, rise: 0 });
    });
    const box = boxes.find((one) => isClear(one) && hasClearLine(one)) || boxes.find(isClear) ||
      boxes[0];
    if (!box) return [];
    taken.push(box);
    return [{ ...label, box }];
  });

  for (const { x, y, box, color } of placed) {
    const [endX, endY] = nearestOn(box, x, y);
    context.beginPath();
    context.arc(x, y, 1, 0, 2 * Math.PI);
    context.moveTo(x, y);
    context.lineTo(endX, endY);
    brush.finish({ color, alpha: 0.7 });
  }
  for (const { text, box, color } of placed) brush.text(text, box.x, box.y + 4, color);
}
