// Between Rapier's axes and the world's. In 2D, Rapier's (x, y) is the world's (x, z).

import { c } from "../core.js";
import type { Quat, Vec3 } from "../generated/types.js";
import type { Rotation, Vector } from "./rapier.js";

export interface Axes {
  planar: boolean;
  vector(from: Vector): Vec3;
  rotation(from: Rotation): Quat;
  spin(from: number | Vector): Vec3;
  toVector(from: Vec3): Vector;
  toRotation(from: Quat): Rotation;
  toSpin(from: Vec3): number | Vector;
}

export const ZERO: Vec3 = { x: 0, y: 0, z: 0 };
export const NO_TURN: Quat = { x: 0, y: 0, z: 0, w: 1 };

// The core's own sine and cosine are the same in every browser, as Math's are not.
export const PLANE: Axes = {
  planar: true,
  vector: ({ x, y }) => ({ x, y: 0, z: y }),
  rotation: (angle: number) =>
    (angle ? { x: 0, y: -c.wg_sin(angle / 2), z: 0, w: c.wg_cos(angle / 2) } : NO_TURN),
  spin: (speed: number) => ({ x: 0, y: -speed, z: 0 }),
  toVector: ({ x, z }) => ({ x, y: z }),
  toRotation: ({ y, w }) => 2 * c.wg_atan2(-y, w),
  toSpin: ({ y }) => -y,
};

export const SPACE: Axes = {
  planar: false,
  vector: (from) => from as Vec3,
  rotation: (from: Quat) => from,
  spin: (from) => from as Vec3,
  toVector: (from) => from,
  toRotation: (from) => from,
  toSpin: (from) => from,
};

export const plus = (a: Vec3, b: Vec3, times = 1): Vec3 =>
  ({ x: a.x + times * b.x, y: a.y + times * b.y, z: a.z + times * b.z });

export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;

const cross = (a: Vec3, b: Vec3): Vec3 =>
  ({ x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x });

export function turned(rotation: Quat, vector: Vec3): Vec3 {
  const across = cross(rotation, vector);
  return plus(plus(vector, across, 2 * rotation.w), cross(rotation, across), 2);
}
