// What is known of the game's bodies. Rapier cannot be read while it steps, or while its character
// controller runs, yet that is when the core must judge. So the last reading of each is kept here.

import type { Motion } from "../generated/types.js";
import { type Axes, NO_TURN, ZERO, isSame } from "./axes.js";
import type { Collider, Physics, Placed, Rapier, RigidBody } from "./rapier.js";
import { type Hull, hullsOf } from "./shapes.js";

/** What decides whether Rapier lets two colliders meet. */
export interface Filter {
  collider: number;
  body: number | undefined;
  collisionGroups: number;
  solverGroups: number;
  /** The game's own contact hook is asked about it. */
  hooked: boolean;
}

export interface Part extends Filter { hulls: Hull[] }

/** A rigid body, or a collider that has none. */
export interface Body {
  /** The core's handle for it, which is never used again. */
  readonly key: bigint;
  readonly handle: number;
  readonly isRigid: boolean;
  readonly motion: Motion;
  object: Placed;
  dynamic: boolean;
  parts: Part[];
  /** The gap that a character controller keeps round it. */
  offset: number;
}

const groupsMeet = (a: number, b: number): boolean =>
  ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;

export const filtersMeet = (a: Filter, b: Filter): boolean =>
  groupsMeet(a.collisionGroups, b.collisionGroups) && groupsMeet(a.solverGroups, b.solverGroups);

const FEW_BODIES = 256;

export class Mirror {
  /** Rapier is calling back, and cannot be read. */
  locked = false;

  readonly #byKey = new Map<number, Body>();
  readonly #rigid = new Map<number, Body>();
  readonly #loose = new Map<number, Body>();
  #lastKey = 0;
  #mostBodies = FEW_BODIES;

  constructor(readonly rapier: Rapier, public physics: Physics, readonly axes: Axes) {}

  newKey(): bigint {
    return BigInt(++this.#lastKey);
  }

  byKey(key: bigint): Body | undefined {
    return this.#byKey.get(Number(key));
  }

  /** One that has been read already. */
  known(handle: number | undefined): Body | undefined {
    return handle === undefined ? undefined : this.#rigid.get(handle);
  }

  of(object: RigidBody | Collider): Body {
    const owner = ("parent" in object && object.parent()) || object;
    const isRigid = !("parent" in owner);
    return (isRigid ? this.#rigid : this.#loose).get(owner.handle) ?? this.#admit(owner, isRigid);
  }

  #admit(object: Placed, isRigid: boolean): Body {
    if (this.#byKey.size >= this.#mostBodies) this.#forgetRemoved();
    const body: Body = { key: this.newKey(), handle: object.handle, isRigid, object,
      motion: { position: ZERO, rotation: NO_TURN, velocity: ZERO, angularVelocity: ZERO },
      dynamic: false, parts: [], offset: 0 };
    this.#byKey.set(Number(body.key), body);
    (isRigid ? this.#rigid : this.#loose).set(object.handle, body);
    this.readMotion(body);
    return body;
  }

  #forgetRemoved(): void {
    for (const [key, body] of this.#byKey) {
      if (this.exists(body)) continue;
      this.#byKey.delete(key);
      (body.isRigid ? this.#rigid : this.#loose).delete(body.handle);
    }
    this.#mostBodies = FEW_BODIES + 2 * this.#byKey.size;
  }

  /** Rapier looks a handle up by its index alone, which a later object may have taken. */
  #find({ isRigid, handle }: Body): Placed | undefined {
    if (!this.physics.colliders) return undefined;
    const found = isRigid ? this.physics.getRigidBody(handle) : this.physics.getCollider(handle);
    return found?.handle === handle ? found : undefined;
  }

  exists(body: Body): boolean {
    return this.#find(body) !== undefined;
  }

  collider(handle: number): Collider | undefined {
    const found = this.physics.colliders && this.physics.getCollider(handle);
    return found?.handle === handle ? found : undefined;
  }

  /** For a world that Rapier has restored from a snapshot, whose handles are the same. */
  moveTo(physics: Physics): void {
    this.physics = physics;
    for (const body of this.#byKey.values()) body.object = this.#find(body) ?? body.object;
  }

  /** Gives whether it has moved since it was last read. */
  readPose({ object, motion }: Body): boolean {
    const position = this.axes.vector(object.translation());
    const rotation = this.axes.rotation(object.rotation());
    const moved = !isSame(position, motion.position) || !isSame(rotation, motion.rotation);
    motion.position = position;
    motion.rotation = rotation;
    return moved;
  }

  readMotion(body: Body): void {
    this.readPose(body);
    if (!body.isRigid) return;
    const rigid = body.object as RigidBody;
    body.motion.velocity = this.axes.vector(rigid.linvel());
    body.motion.angularVelocity = this.axes.spin(rigid.angvel());
    body.dynamic = rigid.bodyType() === this.rapier.RigidBodyType.Dynamic;
  }

  filterOf(collider: Collider): Filter {
    return { collider: collider.handle, body: collider.parent()?.handle,
      collisionGroups: collider.collisionGroups(), solverGroups: collider.solverGroups(),
      hooked: (collider.activeHooks() & this.rapier.ActiveHooks.FILTER_CONTACT_PAIRS) !== 0 };
  }

  solidColliders({ object, isRigid }: Body): Collider[] {
    const rigid = object as RigidBody;
    const all = isRigid
      ? Array.from({ length: rigid.numColliders() }, (_, i) => rigid.collider(i))
      : [object as Collider];
    return all.filter((collider) => collider.isEnabled() && !collider.isSensor());
  }

  readParts(body: Body): void {
    body.parts = this.solidColliders(body).map((collider) =>
      ({ ...this.filterOf(collider), hulls: hullsOf(this.rapier, collider, this.axes) }));
  }

  /** Reads what the game may have changed since the last step. */
  readBeforeStep(): void {
    this.physics.forEachRigidBody((rigid) => {
      if (rigid.bodyType() === this.rapier.RigidBodyType.Fixed) return;
      const body = this.of(rigid);
      if (body.parts.length && (rigid.isSleeping() || !this.readPose(body))) return;
      this.readMotion(body);
      this.readParts(body);
    });
  }
}
