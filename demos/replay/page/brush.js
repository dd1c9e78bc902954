// Strokes, shapes and text, from the world onto a canvas.

import { Camera } from "./camera.js";
import { Form } from "./run.js";
import { add, clamp, cross, dot, norm, rotate, unit } from "./vector.js";

/** @typedef {import("./vector.js").Vec} Vec */

/**
 * `fill` is an opacity, and `glow` a blur in pixels.
 * @typedef {{color: string, width?: number, alpha?: number, fill?: number, dash?: number[],
 *   glow?: number}} Paint
 */

const LIGHT = unit([0.35, 0.85, 0.4]);
const CIRCLE_SIDES = 48;
const BOX_FACE = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

/** @type {(color: string, amount: number) => string} Towards white, or if negative, black. */
export function tint(color, amount) {
  const parts = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  const mixed = parts.map((part) => part + amount * (amount > 0 ? 255 - part : part));
  return `#${mixed.map((part) => Math.round(part).toString(16).padStart(2, "0")).join("")}`;
}

export class Brush {
  /** @param {HTMLElement} element A canvas. */
  constructor(element) {
    this.canvas = /** @type {HTMLCanvasElement} */ (element);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.camera = new Camera();
  }

  /** Clears the canvas, at the size that the page now gives it. */
  begin() {
    const { canvas, camera, context } = this;
    camera.width = canvas.clientWidth || 1;
    camera.height = canvas.clientHeight || 1;
    const width = Math.round(camera.width * devicePixelRatio);
    const height = Math.round(camera.height * devicePixelRatio);
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
    context.lineJoin = context.lineCap = "round";
    context.font = `600 ${camera.width < 500 ? 10 : 12}px system-ui, sans-serif`;
    context.textAlign = "center";
  }

  /** @type {(center: Vec, radius: number) => boolean} */
  sees(center, radius) {
    const { camera } = this;
    if (!camera.faces(add(center, camera.back, -radius))) return false;
    if (!camera.faces(add(center, camera.back, radius))) return true;
    const [x, y, scale] = camera.project(center);
    const reach = 2 * radius * scale + 20;
    return x > -reach && y > -reach && x < camera.width + reach && y < camera.height + reach;
  }

  /** @type {(paint: Paint) => void} Fills and strokes the context's path. */
  finish({ color, width = 1, alpha = 1, fill = 0, dash = [], glow = 0 }) {
    const { context } = this;
    context.fillStyle = context.strokeStyle = context.shadowColor = color;
    context.globalAlpha = alpha * fill;
    if (fill) context.fill();
    context.globalAlpha = alpha;
    context.lineWidth = width;
    context.shadowBlur = glow * devicePixelRatio;
    context.setLineDash(dash);
    context.stroke();
    context.shadowBlur = 0;
    context.globalAlpha = 1;
    context.setLineDash([]);
  }

  /** @type {(points: Vec[], paint: Paint) => void} Leaves out what is behind the eye. */
  polyline(points, paint) {
    const { camera, context } = this;
    /** @type {(point: Vec, joined: boolean) => void} */
    const visit = (point, joined) => {
      const [x, y] = camera.project(point);
      if (joined) context.lineTo(x, y);
      else context.moveTo(x, y);
    };
    context.beginPath();
    let wasInFront = false;
    points.forEach((point, i) => {
      const inFront = camera.faces(point);
      if (i && inFront !== wasInFront) {
        visit(camera.cut(points[i - 1], point), wasInFront || Boolean(paint.fill));
      }
      if (inFront) visit(point, true);
      wasInFront = inFront;
    });
    this.finish(paint);
  }

  /** @type {(center: Vec, normal: Vec, radius: number, paint: Paint) => void} */
  ring(center, normal, radius, paint) {
    const first = unit(cross(normal, Math.abs(normal[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]));
    const second = cross(normal, first);
    this.polyline(Array.from({ length: CIRCLE_SIDES + 1 }, (_, i) => {
      const angle = 2 * Math.PI * i / CIRCLE_SIDES;
      return add(add(center, first, radius * Math.cos(angle)), second, radius * Math.sin(angle));
    }), paint);
  }

  /** @type {(center: Vec, radius: number, paint: Paint) => void} Shaded, if it is opaque. */
  sphere(center, radius, paint) {
    const { camera, context } = this;
    if (!camera.faces(center)) return;
    const [x, y, scale] = camera.project(center);
    const size = Math.max(radius * scale, 2.5);
    context.beginPath();
    context.arc(x, y, size, 0, 2 * Math.PI);
    this.finish(paint);
    if (paint.fill !== 1) return;
    const shine = context.createRadialGradient(x - size / 3, y - size / 2.5, 0, x, y, size);
    shine.addColorStop(0, "#ffffffe0");
    shine.addColorStop(0.45, "#ffffff10");
    shine.addColorStop(1, "#00000070");
    context.fillStyle = shine;
    context.fill();
  }

  /** @type {(center: Vec, axes: Vec[], paint: Paint) => void} `axes` reach to the faces. */
  box(center, axes, paint) {
    const { camera } = this;
    axes.forEach((axis, i) => {
      const outward = add([0, 0, 0], axis, Math.sign(dot(axis, camera.back)));
      if (dot(unit(outward), camera.back) < 1e-6 && norm(axis) > 0) return;
      const middle = add(center, outward);
      const corners = BOX_FACE.map(([a, b]) =>
        add(add(middle, axes[(i + 1) % 3], a), axes[(i + 2) % 3], b));
      const color = tint(paint.color, clamp(dot(unit(outward), LIGHT), 0, 1) * 0.45 - 0.38);
      this.polyline([...corners, corners[0]], { ...paint, color });
    });
  }

  /**
   * A model's shapes in a pose, magnified by `scale`. Lines that join up are filled as one.
   * @type {(shapes: import("./run.js").Shape[], origin: Vec, turn: Vec, paint: Paint,
   *   scale?: number) => void}
   */
  shapes(shapes, origin, turn, paint, scale = 1) {
    /** @type {(point: Vec) => Vec} */
    const place = (point) => add(origin, rotate(turn, point), scale);
    /** @type {Vec[]} */
    let chain = [];
    shapes.forEach(([form, , at, vector, radius, ownTurn], i) => {
      if (form === Form.BOX) {
        const axes = [0, 1, 2].map((axis) => rotate(turn, rotate(ownTurn,
          vector.map((length, part) => (part === axis ? scale * length / 2 : 0)))));
        this.box(place(at), axes, paint);
      } else if (form === Form.CIRCLE && norm(vector) === 0) {
        this.sphere(place(at), radius * scale, paint);
      } else if (form === Form.CIRCLE) {
        this.ring(place(at), rotate(turn, vector), radius * scale, paint);
      } else {
        if (!chain.length) chain = [at];
        chain.push(vector);
        const next = shapes[i + 1];
        const closed = `${vector}` === `${chain[0]}`;
        if (!closed && next && next[0] === Form.LINE && `${next[2]}` === `${vector}`) return;
        this.polyline(chain.map(place), paint);
        chain = [];
      }
    });
  }

  /** @type {(text: string, x: number, y: number, color: string) => void} */
  text(text, x, y, color) {
    const { context } = this;
    context.strokeStyle = "#0a0e1c";
    context.lineWidth = 3;
    context.strokeText(text, x, y);
    context.fillStyle = color;
    context.fillText(text, x, y);
  }
}
