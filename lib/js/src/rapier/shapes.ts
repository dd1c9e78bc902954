// Rapier's shapes as the core takes them: the corners of a convex shape, rounded by a radius.

import type { Quat, Vec3 } from "../generated/types.js";
import { type Axes, NO_TURN, ZERO, plus, turned } from "./axes.js";
import type { Collider, Rapier, Shape, Vector } from "./rapier.js";

export interface Hull { corners: Vec3[]; radius: number }

export interface Pose { position: Vec3; rotation: Quat }

/** A cylinder's or a cone's round edge is taken as a polygon with this many corners. */
const RIM_CORNERS = 16;

/** Rapier caches a collider's shape, and does not update that when it is resized. */
export function liveShape(collider: Collider): Shape {
  const { shape } = collider;
  if (shape.shapes) return shape;
  return {
    type: shape.type, a: shape.a, b: shape.b, c: shape.c, vertices: shape.vertices,
    halfExtents: shape.halfExtents && (collider.halfExtents() ?? undefined),
    radius: shape.radius === undefined ? undefined : collider.radius(),
    halfHeight: shape.halfHeight === undefined ? undefined : collider.halfHeight(),
    borderRadius: shape.borderRadius === undefined ? undefined : collider.roundRadius(),
  };
}

/** In order round each face. */
function boxCorners({ x, y, z }: Vector): Vector[] {
  const face = (depth: number) => [{ x: -x, y: -y, z: depth }, { x, y: -y, z: depth },
    { x, y, z: depth }, { x: -x, y, z: depth }];
  return z === undefined ? face(0) : face(-z).concat(face(z));
}

const rim = (radius: number, y: number): Vector[] => Array.from({ length: RIM_CORNERS }, (_, i) => {
  const angle = 2 * Math.PI * i / RIM_CORNERS;
  return { x: radius * Math.cos(angle), y, z: radius * Math.sin(angle) };
});

function listed(vertices: Float32Array, axes: Axes): Vector[] {
  const width = axes.planar ? 2 : 3;
  return Array.from({ length: vertices.length / width }, (_, i) =>
    ({ x: vertices[width * i], y: vertices[width * i + 1], z: vertices[width * i + 2] }));
}

/** A mesh gives all its vertices. A shape that has no corners, such as a half space, gives none. */
function cornersOf(kind: string, shape: Shape, axes: Axes): Vector[] {
  const { radius = 0, halfHeight = 0, halfExtents, vertices } = shape;
  const ends = [-halfHeight, halfHeight].map((y) => ({ x: 0, y, z: 0 }));
  if (kind === "Ball") return [ZERO];
  if (kind === "Capsule") return ends;
  if (kind.endsWith("Cylinder")) return [...rim(radius, -halfHeight), ...rim(radius, halfHeight)];
  if (kind.endsWith("Cone")) return [...rim(radius, -halfHeight), ends[1]];
  if (halfExtents) return boxCorners(halfExtents);
  return vertices ? listed(vertices, axes) : [shape.a, shape.b, shape.c].filter((end) => !!end);
}

const placed = ({ corners, radius }: Hull, { position, rotation }: Pose): Hull =>
  ({ corners: corners.map((corner) => plus(position, turned(rotation, corner))), radius });

function hullsOfShape(rapier: Rapier, shape: Shape, axes: Axes): Hull[] {
  const { shapes, positions = [], rotations = [] } = shape;
  if (shapes) {
    return shapes.flatMap((part, i) => hullsOfShape(rapier, part, axes).map((hull) => placed(hull,
      { position: axes.vector(positions[i]), rotation: axes.rotation(rotations[i]) })));
  }
  const kind = rapier.ShapeType[shape.type];
  const radius = kind === "Ball" || kind === "Capsule" ? shape.radius : shape.borderRadius;
  return [{ corners: cornersOf(kind, shape, axes).map(axes.vector), radius: radius ?? 0 }];
}

/** In its body's frame. A collider that has no body is its own frame. */
export function localPose(collider: Collider, axes: Axes): Pose {
  const [position, rotation] = [collider.translationWrtParent(), collider.rotationWrtParent()];
  return { position: position ? axes.vector(position) : ZERO,
    rotation: rotation === null ? NO_TURN : axes.rotation(rotation) };
}

/** In its body's frame, with the gap that Rapier keeps round it. */
export function hullsOf(rapier: Rapier, collider: Collider, axes: Axes): Hull[] {
  const [pose, skin] = [localPose(collider, axes), collider.contactSkin()];
  return hullsOfShape(rapier, liveShape(collider), axes).map((hull) =>
    placed({ corners: hull.corners, radius: hull.radius + skin }, pose));
}
