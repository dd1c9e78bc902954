// Vectors are [x, y, z], and rotations [x, y, z, w].

/** @typedef {number[]} Vec */

export const ZERO = [0, 0, 0];
export const NO_TURN = [0, 0, 0, 1];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(a: Vec, b: Vec, factor?: number) => Vec} a + b * factor */
export const add = (a, b, factor = 1) =>
  [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];

/** @type {(a: Vec, b: Vec) => Vec} */
export const sub = (a, b) => add(a, b, -1);

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) =>
  [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec) => number} */
export const norm = (a) => Math.hypot(...a);

/** @type {(a: Vec) => Vec} Zero stays zero. */
export const unit = (a) => {
  const size = norm(a) || 1;
  return a.map((part) => part / size);
};

/** @type {(turn: Vec, a: Vec) => Vec} */
export const rotate = (turn, a) => {
  const half = cross(turn, a);
  return add(add(a, half, 2 * turn[3]), cross(turn, half), 2);
};

/**
 * How many of the first `count` indices pass a test that holds only at the start.
 * @type {(count: number, test: (index: number) => boolean) => number}
 */
export const countWhile = (count, test) => {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
};
