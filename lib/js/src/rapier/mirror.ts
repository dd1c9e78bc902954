// What is known of the game's bodies. Rapier cannot be read while it steps, or while its character
// controller runs, yet that is when the core must judge. So the last reading of each is kept here.

import { c, memory } from "../core.js";
import { layouts } from "../generated/tables.js";
import {
  allocate, holdsVec3, readPointer, sizeOf, writeQuat, writeVec3, zeroed,
} from "../memory.js";
import type { Axes } from "./axes.js";
import { ByHandle } from "./by-handle.js";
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

export interface Part { filter: Filter; hulls: Hull[] }

/** A rigid body, or a collider that has none. */
export interface Body {
  /** The core's handle for it, which is never used again. */
  readonly key: bigint;
  readonly handle: number;
  readonly isRigid: boolean;
  /** The address of its wg_js_reading. */
  readonly reading: number;
  object: Placed;
  parts: Part[];
  /** The gap that a character controller keeps round it. */
  offset: number;
}

const groupsMeet = (a: number, b: number): boolean =>
  ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;

export const filtersMeet = (a: Filter, b: Filter): boolean =>
  groupsMeet(a.collisionGroups, b.collisionGroups) && groupsMeet(a.solverGroups, b.solverGroups);

const FEW_BODIES = 256;

const { motion, dynamic, corners, cornerCount } = layouts.wg_js_reading.members;
const { position, rotation, velocity, angularVelocity } = layouts.wg_motion.members;

export const positionOf = (body: Body): number => body.reading + motion.offset + position.offset;
export const rotationOf = (body: Body): number => body.reading + motion.offset + rotation.offset;

function freeReading({ reading }: Body): void {
  c.free(readPointer(reading + corners.offset));
  c.free(reading);
}

export class Mirror {
  /** The address of the adapter's wg_js_engine. */
  readonly engine = zeroed(allocate(sizeOf("wg_js_engine")), "wg_js_engine");

  readonly #byKey = new Map<bigint, Body>();
  readonly #rigid = new ByHandle<Body>();
  readonly #loose = new ByHandle<Body>();
  #lastKey = 0;
  #mostBodies = FEW_BODIES;

  constructor(readonly rapier: Rapier, public physics: Physics, readonly axes: Axes) {}

  free(): void {
    this.#byKey.forEach(freeReading);
    c.free(this.engine);
  }

  /** Rapier is calling back, and cannot be read. */
  get locked(): boolean {
    return memory.getUint8(this.engine + layouts.wg_js_engine.members.locked.offset) > 0;
  }

  set locked(locked: boolean) {
    memory.setUint8(this.engine + layouts.wg_js_engine.members.locked.offset, Number(locked));
  }

  newKey(): bigint {
    return BigInt(++this.#lastKey);
  }

  byKey(key: bigint): Body | undefined {
    return this.#byKey.get(key);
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
    const reading = zeroed(allocate(sizeOf("wg_js_reading")), "wg_js_reading");
    const body: Body = { key: this.newKey() << 32n | BigInt(reading), handle: object.handle,
      isRigid, object, reading, parts: [], offset: 0 };
    this.#byKey.set(body.key, body);
    (isRigid ? this.#rigid : this.#loose).set(object.handle, body);
    this.readMotion(body);
    return body;
  }

  #forgetRemoved(): void {
    for (const [key, body] of this.#byKey) {
      if (this.exists(body)) continue;
      freeReading(body);
      this.#byKey.delete(key);
      (body.isRigid ? this.#rigid : this.#loose).delete(body.handle);
    }
    this.#mostBodies = FEW_BODIES + 2 * this.#byKey.size;
  }

  /** Rapier looks a handle up by its index alone, which a later object may have taken. */
  #find({ isRigid, handle }: Body): Placed | undefined {
    if (!isRigid) return this.collider(handle);
    const found = this.physics.colliders && this.physics.getRigidBody(handle);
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

  /** Gives whether its position has changed since it was last read. */
  readPose(body: Body): boolean {
    const at = this.axes.vector(body.object.translation());
    const moved = !holdsVec3(positionOf(body), at);
    writeVec3(positionOf(body), at);
    writeQuat(rotationOf(body), this.axes.rotation(body.object.rotation()));
    return moved;
  }

  readMotion(body: Body): void {
    this.readPose(body);
    if (!body.isRigid) return;
    const [rigid, at] = [body.object as RigidBody, body.reading + motion.offset];
    writeVec3(at + velocity.offset, this.axes.vector(rigid.linvel()));
    writeVec3(at + angularVelocity.offset, this.axes.spin(rigid.angvel()));
    memory.setUint8(body.reading + dynamic.offset,
      Number(rigid.bodyType() === this.rapier.RigidBodyType.Dynamic));
  }

  filterOf(collider: Collider): Filter {
    return { collider: collider.handle, body: collider.parent()?.handle,
      collisionGroups: collider.collisionGroups(), solverGroups: collider.solverGroups(),
      hooked: (collider.activeHooks() & this.rapier.ActiveHooks.FILTER_CONTACT_PAIRS) !== 0 };
  }

  solidColliders({ object, isRigid }: Body): Collider[] {
    const rigid = object as RigidBody;
    const all = isRigid ? [] : [object as Collider];
    for (let i = 0; isRigid && i < rigid.numColliders(); i++) all.push(rigid.collider(i));
    return all.filter((collider) => collider.isEnabled() && !collider.isSensor());
  }

  readParts(body: Body): void {
    body.parts = this.solidColliders(body).map((collider) =>
      ({ filter: this.filterOf(collider), hulls: hullsOf(this.rapier, collider, this.axes) }));
    const hulls = ([] as Hull[]).concat(...body.parts.map((part) => part.hulls));
    const count = hulls.reduce((sum, hull) => sum + hull.corners.length, 0);
    const { size, members } = layouts.wg_js_corner;
    let at = allocate(count * size);
    c.free(readPointer(body.reading + corners.offset));
    memory.setUint32(body.reading + corners.offset, at, true);
    memory.setUint32(body.reading + cornerCount.offset, count, true);
    for (const hull of hulls) {
      hull.corners.forEach((corner, i) => {
        writeVec3(at + members.center.offset, corner);
        memory.setFloat64(at + members.radius.offset, hull.radius + body.offset, true);
        memory.setUint8(at + members.endsHull.offset, Number(i === hull.corners.length - 1));
        at += size;
      });
    }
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
