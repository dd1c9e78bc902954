// Draws the game on a canvas. A screen that is too small for the whole level follows the hero.

import { CRATE_SIZE, HERO } from "./game.js";
import { CHECKPOINTS, HEIGHT, LIFT, PLATFORMS, WIDTH } from "./level.js";

/** @typedef {import("./level.js").Point} Point */
/** @typedef {CanvasRenderingContext2D} Pen */

const LEAST_PIXELS_PER_METRE = 20;
const CHECKPOINT_COLORS =
  { future: "#6f86d6", active: "#ffd040", missed: "#ffd040", reached: "#50f08c" };

/** @type {(pen: Pen, focus: Point) => void} From here on, the pen works in metres with Y up. */
function aim(pen, focus) {
  const { canvas } = pen;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const scale = Math.max(Math.min(canvas.width / WIDTH, canvas.height / HEIGHT),
    LEAST_PIXELS_PER_METRE * devicePixelRatio);
  /** @type {(at: number, level: number, pixels: number) => number} */
  const centre = (at, level, pixels) => {
    const half = Math.min(pixels / scale, level) / 2;
    return Math.min(Math.max(at, half), level - half);
  };
  pen.setTransform(scale, 0, 0, -scale,
    canvas.width / 2 - scale * centre(focus.x, WIDTH, canvas.width),
    canvas.height / 2 + scale * (centre(focus.y, HEIGHT, canvas.height) - 1));
}

/** @type {(pen: Pen, from: Point, to: Point, color: string) => void} */
function drawPlatform(pen, from, to, color) {
  pen.fillStyle = color;
  for (const [depth, alpha] of [[0.5, 0.18], [0.14, 1]]) {
    pen.globalAlpha = alpha;
    pen.beginPath();
    [from, to, { x: to.x, y: to.y - depth }, { x: from.x, y: from.y - depth }]
      .forEach(({ x, y }) => pen.lineTo(x, y));
    pen.fill();
  }
}

/** @type {(pen: Pen, at: Point, color: string) => void} */
function drawFigure(pen, { x, y }, color) {
  const { radius, halfHeight } = HERO;
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x - radius, y - halfHeight, 2 * radius, 2 * halfHeight, radius);
  pen.fill();
  pen.fillStyle = "#10142a";
  for (const side of [-0.16, 0.08]) pen.fillRect(x + side, y + 0.14, 0.08, 0.18);
}

/** @type {(pen: Pen, at: Point, number: number, color: string) => void} */
function drawCheckpoint(pen, { x, y }, number, color) {
  pen.save();
  pen.translate(x, y);
  pen.scale(0.05, -0.05); // a font cannot be a metre high in every browser
  Object.assign(pen, { strokeStyle: color, fillStyle: color, lineWidth: 2,
    font: "bold 16px sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.beginPath();
  pen.arc(0, 0, 14, 0, 2 * Math.PI);
  pen.stroke();
  pen.fillText(`${number}`, 0, 1);
  pen.restore();
}

/** @type {(pen: Pen, game: import("./game.js").Game) => void} */
export function draw(pen, { world, hero, lift, crates, ghost }) {
  aim(pen, hero.translation());
  pen.fillStyle = "#191f40";
  pen.fillRect(0, 0, WIDTH, 4 * HEIGHT);
  pen.fillStyle = "#39446f";
  pen.fillRect(0, -HEIGHT, WIDTH, HEIGHT);

  PLATFORMS.forEach(([from, to]) => drawPlatform(pen, from, to, "#3cd6ff"));
  const { x, y } = lift.translation();
  drawPlatform(pen, { x: x - LIFT.halfWidth, y }, { x: x + LIFT.halfWidth, y }, "#ff48a8");
  world.names("checkpoint").forEach((name, i) =>
    drawCheckpoint(pen, CHECKPOINTS[i], i + 1, CHECKPOINT_COLORS[world.look(name).state]));

  for (const crate of crates) {
    pen.save();
    pen.translate(crate.translation().x, crate.translation().y);
    pen.rotate(crate.rotation());
    Object.assign(pen, { fillStyle: "#9c6534", strokeStyle: "#e0a060", lineWidth: 0.1 });
    pen.beginPath();
    pen.rect(0.05 - CRATE_SIZE / 2, 0.05 - CRATE_SIZE / 2, CRATE_SIZE - 0.1, CRATE_SIZE - 0.1);
    pen.fill();
    pen.stroke();
    pen.restore();
  }
  if (ghost) {
    const { position } = world.ghostMotion(ghost, world.progress("Hero").lapTime);
    drawFigure(pen, { x: position.x, y: position.z }, "#f0f5ff55");
  }
  drawFigure(pen, hero.translation(), "#f0f5ff");
}
