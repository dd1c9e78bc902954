// A camera that orbits a target. view.c uses the same angles.

import { ZERO, add, clamp, cross, dot, sub } from "./vector.js";

/** @typedef {import("./vector.js").Vec} Vec */

// In spans: how far the eye is from the target, and how near to the eye things vanish.
const EYE = 1.7;
const NEAR = 0.05;

export class Camera {
  constructor() {
    this.target = ZERO;
    /** The world length that the picture's height covers, at the target. */
    this.span = 1;
    this.perspective = false;
    this.zUp = false;
    this.yaw = 0;
    this.pitch = 0;
    this.width = 1;
    this.height = 1;
    this.right = this.up = this.back = ZERO;
  }

  /** @type {(yaw: number, pitch: number) => void} */
  turn(yaw, pitch) {
    this.yaw = yaw;
    this.pitch = clamp(pitch, -Math.PI / 2, Math.PI / 2);
    /** @type {(x: number, y: number, z: number) => Vec} */
    const fromYUp = (x, y, z) => (this.zUp ? [x, -z, y] : [x, y, z]);
    const level = Math.cos(this.pitch);
    this.right = fromYUp(Math.cos(yaw), 0, -Math.sin(yaw));
    this.back = fromYUp(Math.sin(yaw) * level, Math.sin(this.pitch), Math.cos(yaw) * level);
    this.up = cross(this.back, this.right);
  }

  /** @type {(x: number, y: number) => void} Slides the picture by these pixels. */
  pan(x, y) {
    const size = this.span / this.height;
    this.target = add(add(this.target, this.right, -x * size), this.up, y * size);
  }

  /** @type {(factor: number, x?: number, y?: number) => void} About this pixel. */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.span = clamp(this.span / factor, 1e-6, 1e11);
    this.pan(x - this.width / 2, y - this.height / 2);
  }

  /** @type {(points: Vec[], margin: number) => void} `margin` is a share of the picture. */
  fit(points, margin) {
    this.target = points[0];
    this.span = Math.max(1e-3, ...points.map((point) => 2 * Math.hypot(...sub(point, points[0]))));
    // Perspective changes with the span, so close in by steps.
    for (let step = 0; step < 8; step++) {
      const pixels = points.map((point) => this.project(point));
      const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
        [Math.min, Math.max].map((pick) => pick(...pixels.map((pixel) => pixel[axis]))));
      this.pan((this.width - left - right) / 2, (this.height - top - bottom) / 2);
      const used = Math.max((right - left) / this.width, (bottom - top) / this.height);
      const factor = used > 0 ? (1 - margin) / used : 1;
      this.zoom(this.perspective ? factor ** 0.6 : factor);
    }
  }

  /** @type {(point: Vec) => number} From the eye, in spans. */
  depth(point) {
    return EYE - dot(sub(point, this.target), this.back) / this.span;
  }

  /** @type {(point: Vec) => boolean} */
  faces(point) {
    return !this.perspective || this.depth(point) >= NEAR;
  }

  /** @type {(point: Vec) => Vec} x and y in pixels, and pixels per unit there. */
  project(point) {
    const offset = sub(point, this.target);
    const nearness = this.perspective ? EYE / Math.max(this.depth(point), NEAR) : 1;
    const scale = nearness * this.height / this.span;
    return [this.width / 2 + scale * dot(offset, this.right),
      this.height / 2 - scale * dot(offset, this.up), scale];
  }

  /** @type {(from: Vec, to: Vec) => Vec} Where a line that leaves the view's front does so. */
  cut(from, to) {
    const depth = this.depth(from);
    return add(from, sub(to, from), (depth - NEAR) / (depth - this.depth(to)));
  }
}
