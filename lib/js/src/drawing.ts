// The world as lines, circles and boxes, for a game's own renderer.

import { c, callbacksByOwner } from "./core.js";
import type { DrawStyle, Quat, Vec3 } from "./generated/types.js";
import { read } from "./memory.js";
import type { Native } from "./native.js";

/** A circle whose `normal` is zero is a sphere. A box's `extent` is its full size. */
export type Shape = DrawStyle & (
  { shape: "line"; from: Vec3; to: Vec3 } |
  { shape: "circle"; center: Vec3; normal: Vec3; radius: number } |
  { shape: "box"; center: Vec3; rotation: Quat; extent: Vec3 });

export function draw(native: Native, racer?: string): Shape[] {
  const shapes: Shape[] = [];
  const vector = (at: number) => read(native.pointer, "wg_vec3", at);
  const style = (at: number) => read(native.pointer, "wg_draw_style", at);
  callbacksByOwner.set(native.pointer, {
    drawLine: (from: number, to: number, look: number) =>
      shapes.push({ shape: "line", from: vector(from), to: vector(to), ...style(look) }),
    drawCircle: (center: number, normal: number, radius: number, look: number) =>
      shapes.push({ shape: "circle", center: vector(center), normal: vector(normal), radius,
        ...style(look) }),
    drawBox: (center: number, rotation: number, extent: number, look: number) =>
      shapes.push({ shape: "box", center: vector(center), extent: vector(extent),
        rotation: read(native.pointer, "wg_quat", rotation), ...style(look) }),
  });
  try {
    native.call((world) => c.wg_js_draw(world, native.optionalId(racer)));
  } finally {
    callbacksByOwner.delete(native.pointer);
  }
  return shapes;
}
