// The parts of Rapier that the adapter uses. Its 2D and 3D packages, plain and "compat", all fit.

import type { Quat } from "../generated/types.js";

/** In Rapier's own axes. It has no `z` in 2D. */
export interface Vector { x: number; y: number; z?: number }

/** An angle in 2D. */
export type Rotation = number | Quat;

export interface Shape {
  type: number;
  halfExtents?: Vector;
  radius?: number;
  halfHeight?: number;
  borderRadius?: number;
  a?: Vector;
  b?: Vector;
  c?: Vector;
  vertices?: Float32Array;
  shapes?: Shape[];
  positions?: Vector[];
  rotations?: Rotation[];
}

export interface Placed {
  readonly handle: number;
  translation(): Vector;
  rotation(): Rotation;
  setTranslation(to: Vector, wake?: boolean): void;
  setRotation(to: Rotation, wake?: boolean): void;
}

export interface Collider extends Placed {
  readonly shape: Shape;
  parent(): RigidBody | null;
  translationWrtParent(): Vector | null;
  rotationWrtParent(): Rotation | null;
  halfExtents(): Vector | null;
  radius(): number;
  halfHeight(): number;
  roundRadius(): number;
  contactSkin(): number;
  restitution(): number;
  collisionGroups(): number;
  solverGroups(): number;
  activeHooks(): number;
  setActiveHooks(hooks: number): void;
  isSensor(): boolean;
  isEnabled(): boolean;
  setEnabled(enabled: boolean): void;
  contactCollider(other: Collider, prediction: number):
    { distance: number; normal2: Vector } | null;
}

export interface RigidBody extends Placed {
  linvel(): Vector;
  angvel(): number | Vector;
  setLinvel(to: Vector, wake: boolean): void;
  setAngvel(to: number | Vector, wake: boolean): void;
  applyImpulse(impulse: Vector, wake: boolean): void;
  applyTorqueImpulse(impulse: number | Vector, wake: boolean): void;
  bodyType(): number;
  isEnabled(): boolean;
  isSleeping(): boolean;
  wakeUp(): void;
  numColliders(): number;
  collider(index: number): Collider;
}

export interface PhysicsHooks {
  filterContactPair?(collider1: number, collider2: number, body1: number, body2: number):
    number | null;
  filterIntersectionPair?(collider1: number, collider2: number, body1: number, body2: number):
    boolean;
}

export interface EventQueue { free(): void }

export interface Joint { body1(): RigidBody; body2(): RigidBody; contactsEnabled(): boolean }

export interface Physics {
  readonly timestep: number;
  readonly lengthUnit: number;
  readonly integrationParameters: { readonly normalizedAllowedLinearError: number };
  readonly colliders?: object; // until it is freed
  readonly impulseJoints: {
    get(handle: number): Joint | null;
    forEachJointHandleAttachedToRigidBody(body: number, visit: (joint: number) => void): void;
  };
  step(queue?: EventQueue, hooks?: Required<PhysicsHooks>): void;
  getCollider(handle: number): Collider;
  getRigidBody(handle: number): RigidBody;
  createCollider(description: ColliderDesc, parent?: RigidBody): Collider;
  createRigidBody(description: object): RigidBody;
  removeRigidBody(body: RigidBody): void;
  forEachRigidBody(visit: (body: RigidBody) => void): void;
  forEachActiveRigidBody(visit: (body: RigidBody) => void): void;
  intersectionsWithShape(position: Vector, rotation: Rotation, shape: Shape,
    visit: (other: Collider) => boolean): void;
  propagateModifiedBodyPositionsToColliders(): void;
}

export interface CharacterController {
  offset(): number;
  computeColliderMovement(collider: Collider, movement: Vector, flags?: number, groups?: number,
    predicate?: (collider: Collider) => boolean): void;
  computedMovement(): Vector;
}

export interface ColliderDesc {
  setRotation(to: Rotation): ColliderDesc;
  setFriction(friction: number): ColliderDesc;
  setRestitution(restitution: number): ColliderDesc;
  setFrictionCombineRule(rule: number): ColliderDesc;
  setRestitutionCombineRule(rule: number): ColliderDesc;
  setActiveHooks(hooks: number): ColliderDesc;
  setEnabled(enabled: boolean): ColliderDesc;
}

/** What `import RAPIER from "@dimforge/rapier2d-compat"` gives, or the like. */
export interface Rapier {
  ActiveHooks: { FILTER_CONTACT_PAIRS: number };
  CoefficientCombineRule: { Multiply: number };
  RigidBodyType: { Dynamic: number; Fixed: number };
  ShapeType: Record<number, string>;
  SolverFlags: { COMPUTE_IMPULSE: number };
  EventQueue: new (autoDrain: boolean) => EventQueue;
  RigidBodyDesc: { fixed(): object; kinematicVelocityBased(): object };
  ColliderDesc: {
    capsule(halfHeight: number, radius: number): ColliderDesc;
    cuboid(hx: number, hy: number, hz: number): ColliderDesc;
  };
}
