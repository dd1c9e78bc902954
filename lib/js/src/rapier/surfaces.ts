// The one-way colliders: the game's platforms, and the flaps that gates ask for.

import { c, memory } from "../core.js";
import { WaygateError } from "../error.js";
import { WG_KINEMATIC, layouts } from "../generated/tables.js";
import type { Motion, Vec3 } from "../generated/types.js";
import { borrow, read, sizeOf, writeQuat, writeVec3, zeroed } from "../memory.js";
import type { Native } from "../native.js";
import { NO_TURN, ZERO, turned } from "./axes.js";
import { ByHandle } from "./by-handle.js";
import type { Body, Filter, Mirror } from "./mirror.js";
import type { Collider, Placed, RigidBody, Vector } from "./rapier.js";
import { hullsOf, liveShape, localPose } from "./shapes.js";

export interface Surface {
  /** The core's handle for it. */
  readonly key: bigint;
  /** What it moves with. A fixed flap has nothing. */
  readonly frame?: Body;
  filter: Filter;
}

const FLAT_PLATFORMS = /^(Round)?(Cuboid|Triangle|ConvexPolygon)$|^(Segment|Capsule)$/;
const SOLID_PLATFORMS = /^(Round)?Cuboid$/;

export class Surfaces {
  readonly #native: Native;
  readonly #mirror: Mirror;
  readonly #byCollider = new ByHandle<Surface>();
  readonly #byKey = new Map<number, Surface>();

  constructor(native: Native, mirror: Mirror) {
    this.#native = native;
    this.#mirror = mirror;
  }

  get isEmpty(): boolean {
    return !this.#byKey.size;
  }

  of(collider: number): Surface | undefined {
    return this.#byCollider.get(collider);
  }

  byKey(key: bigint | number): Surface | undefined {
    return this.#byKey.get(Number(key));
  }

  /** Undefined if the game has removed it. */
  colliderOf(surface?: Surface): Collider | undefined {
    return surface && this.#mirror.collider(surface.filter.collider);
  }

  #add(surface: Surface): void {
    this.#byCollider.set(surface.filter.collider, surface);
    this.#byKey.set(Number(surface.key), surface);
  }

  #delete(surface: Surface): void {
    this.#byCollider.delete(surface.filter.collider);
    this.#byKey.delete(Number(surface.key));
  }

  /** The core asks about each platform now and then, and forgets one that has gone. */
  audit(key: bigint): boolean {
    const surface = this.byKey(key);
    const collider = this.colliderOf(surface);
    if (surface && !collider) this.#delete(surface);
    return collider !== undefined;
  }

  /** The game may have changed a collider's groups. Its hook flag is now waygate's. */
  readFilter(surface: Surface): void {
    const collider = this.colliderOf(surface);
    if (!collider) return;
    surface.filter = { ...this.#mirror.filterOf(collider), hooked: surface.filter.hooked };
  }

  #setHook(collider: Collider, on: boolean): void {
    const hook = this.#mirror.rapier.ActiveHooks.FILTER_CONTACT_PAIRS;
    collider.setActiveHooks(on ? collider.activeHooks() | hook : collider.activeHooks() & ~hook);
  }

  /** Fills in a wg_platform's geometry. */
  #describe(at: number, collider: Collider): void {
    const { rapier, axes } = this.#mirror;
    const { members } = layouts.wg_platform;
    const shape = liveShape(collider);
    const kind = rapier.ShapeType[shape.type];
    if (!(axes.planar ? FLAT_PLATFORMS : SOLID_PLATFORMS).test(kind)) {
      throw new WaygateError("errorInvalid", `a ${kind} cannot be one-way: use ${
        axes.planar ? "cuboids, segments, capsules or convex polygons" : "cuboids"}`);
    }
    const [{ corners, radius }] = hullsOf(rapier, collider, axes);
    memory.setFloat64(at + members.radius.offset, radius, true);
    if (axes.planar) {
      const list = borrow(corners.length * sizeOf("wg_vec3"));
      corners.forEach((corner, i) => writeVec3(list + i * sizeOf("wg_vec3"), corner));
      memory.setUint32(at + members.corners.offset, list, true);
      memory.setUint32(at + members.cornerCount.offset, corners.length, true);
      return;
    }
    const { position, rotation } = localPose(collider, axes);
    writeVec3(at + members.center.offset, position);
    writeQuat(at + members.rotation.offset, rotation);
    writeVec3(at + members.halfExtent.offset, shape.halfExtents as Vec3);
  }

  addPlatform(collider: Collider, up: Vector): void {
    const old = this.of(collider.handle);
    const frame = this.#mirror.of(collider);
    const surface: Surface = old ??
      { key: this.#mirror.newKey(), frame, filter: this.#mirror.filterOf(collider) };
    // With no body, `up` is in the world's axes, as it is for a collider on an unturned body.
    const { x, y, z, w } =
      frame.isRigid ? NO_TURN : this.#mirror.axes.rotation(collider.rotation());
    const ownUp = turned({ x, y, z, w: -w }, this.#mirror.axes.vector({ z: 0, ...up }));
    this.#native.call((world) => {
      const { size, members } = layouts.wg_platform;
      const at = zeroed(borrow(size), "wg_platform");
      memory.setBigUint64(at + members.shape.offset, surface.key, true);
      memory.setBigUint64(at + members.body.offset, frame.key, true);
      writeVec3(at + members.up.offset, ownUp);
      this.#describe(at, collider);
      return c.wg_add_platform(world, at);
    });
    this.#add(surface);
    this.#setHook(collider, true);
  }

  removePlatform(collider: Collider): void {
    const surface = this.of(collider.handle);
    this.#native.call((world) => c.wg_remove_platform(world, surface?.key ?? 0n));
    if (!surface) return;
    this.#delete(surface);
    this.#setHook(collider, surface.filter.hooked);
  }

  /** A flap lies along its own X. In 2D it is a capsule, which Rapier stands along Y. */
  addFlap(definition: number): Surface {
    const { rapier, physics, axes } = this.#mirror;
    const { halfExtent: half, radius, friction, restitution, position, rotation } =
      read(this.#native.pointer, "wg_body_def", definition);
    const { motionType } = layouts.wg_body_def.members;
    const description = axes.planar
      ? rapier.ColliderDesc.capsule(half.x, radius).setRotation(Math.PI / 2)
      : rapier.ColliderDesc.cuboid(half.x, half.y, radius);
    description.setFriction(friction).setRestitution(restitution).setEnabled(false)
      .setFrictionCombineRule(rapier.CoefficientCombineRule.Multiply)
      .setRestitutionCombineRule(rapier.CoefficientCombineRule.Multiply)
      .setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
    const isCarried = memory.getInt32(definition + motionType.offset, true) === WG_KINEMATIC;
    const body = physics.createRigidBody(
      isCarried ? rapier.RigidBodyDesc.kinematicVelocityBased() : rapier.RigidBodyDesc.fixed());
    this.setMotion(body, { position, rotation, velocity: ZERO, angularVelocity: ZERO });
    const collider = physics.createCollider(description, body);
    const flap = { key: this.#mirror.newKey(), frame: isCarried ? this.#mirror.of(body) : undefined,
      filter: { ...this.#mirror.filterOf(collider), hooked: false } };
    this.#add(flap);
    return flap;
  }

  setMotion(object: Placed, motion: Motion): void {
    const { axes } = this.#mirror;
    object.setTranslation(axes.toVector(motion.position), true);
    object.setRotation(axes.toRotation(motion.rotation), true);
    if (!("linvel" in object)) return;
    (object as RigidBody).setLinvel(axes.toVector(motion.velocity), true);
    (object as RigidBody).setAngvel(axes.toSpin(motion.angularVelocity), true);
  }

  setSolid(flap: Surface, solid: boolean): void {
    this.colliderOf(flap)?.setEnabled(solid);
  }

  removeFlap(flap: Surface): void {
    this.#delete(flap);
    const body = this.colliderOf(flap)?.parent();
    if (body) this.#mirror.physics.removeRigidBody(body);
  }
}
