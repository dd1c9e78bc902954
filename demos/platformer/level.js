// The level, in metres. X is to the right and Y is up.

/** @typedef {{x: number, y: number}} Point */

export const WIDTH = 32;
export const HEIGHT = 18;
export const START = { x: 2, y: 0.6 };

/** @type {(from: number, to: number, y: number) => [Point, Point][]} */
const tiles = (from, to, y) =>
  Array.from({ length: to - from }, (_, i) => [{ x: from + i, y }, { x: from + i + 1, y }]);

/** @type {[Point, Point][]} The ends of each one-way piece. */
export const PLATFORMS = [
  [{ x: 4, y: 0 }, { x: 10, y: 3 }],
  ...tiles(10, 19, 3),
  ...tiles(12, 16, 5.5),
  ...tiles(12, 16, 8),
  [{ x: 7, y: 10.5 }, { x: 12, y: 8 }],
  ...tiles(3, 7, 10.5),
  ...tiles(20, 31, 13),
  ...tiles(25, 31, 10),
  ...tiles(25, 31, 7),
  ...tiles(25, 31, 4),
];

export const LIFT = { x: 18, halfWidth: 2, low: 7.5, high: 13, seconds: 6 };

export const CRATES = [{ x: 17.5, y: 3.5 }, { x: 17.6, y: 4.5 }, { x: 4, y: 11 }, { x: 22, y: 0.5 },
  { x: 25.8, y: 7.5 }];

export const CHECKPOINTS = [{ x: 13, y: 3.8 }, { x: 6, y: 11.3 }, { x: 28, y: 13.8 },
  { x: 28, y: 0.8 }];
