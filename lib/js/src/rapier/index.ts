// One-way platforms, gates and bound bodies in a game's own Rapier world.

import { c, callbacksByOwner } from "../core.js";
import { WaygateError } from "../error.js";
import type { WaygateEvent } from "../events.js";
import { passVec3, withMemory } from "../memory.js";
import type { Native } from "../native.js";
import { type World, natives } from "../world.js";
import { connectAdapter } from "./adapter.js";
import { PLANE, SPACE } from "./axes.js";
import { type Body, Mirror } from "./mirror.js";
import type {
  CharacterController, EventQueue, Physics, PhysicsHooks, Rapier, RigidBody, Vector,
} from "./rapier.js";
import { Stepper } from "./stepper.js";
import { Surfaces } from "./surfaces.js";

/** The game's own type of collider. */
type ColliderOf<P extends Physics> = ReturnType<P["getCollider"]>;

type Predicate<P extends Physics> = (collider: ColliderOf<P>) => boolean;

/** The filters of Rapier's `computeColliderMovement`. */
export interface CharacterFilters<P extends Physics> {
  flags?: number;
  groups?: number;
  predicate?: Predicate<P>;
}

/**
 * Joins a world to the game's Rapier world, 2D or 3D. From then on, call `host.step()` in place of
 * `physics.step()`. In 2D, Rapier's (x, y) is the world's (x, z).
 */
export function attach<P extends Physics>(world: World, rapier: Rapier, physics: P): Host<P> {
  return new Host(world, rapier, physics);
}

/** Every vector here is in Rapier's own axes. */
export class Host<P extends Physics> {
  readonly #world: World;
  readonly #native: Native;
  readonly #mirror: Mirror;
  readonly #surfaces: Surfaces;
  readonly #stepper: Stepper;

  /** Use `attach`. */
  constructor(world: World, rapier: Rapier, physics: P) {
    const native = natives.get(world);
    if (!native) throw new TypeError("attach needs a world: did you await createWorld()?");
    const axes = "cylinder" in rapier.ColliderDesc ? SPACE : PLANE;
    this.#world = world;
    this.#native = native;
    this.#mirror = new Mirror(rapier, physics, axes);
    this.#surfaces = new Surfaces(native, this.#mirror);
    this.#stepper = new Stepper(native, this.#mirror, this.#surfaces);
    connectAdapter(native, this.#mirror, this.#surfaces, this.#stepper);
    try {
      native.call((pointer) => c.wg_js_attach(pointer, this.#mirror.engine, Number(axes.planar)));
    } catch (error) {
      callbacksByOwner.get(this.#mirror.engine)?.destroy();
      throw error;
    }
  }

  /** Throws unless Rapier can be used. */
  #require(object?: RigidBody | ColliderOf<P>): void {
    const { physics, locked } = this.#mirror;
    if (this.#native.freed || !physics.colliders) {
      throw new WaygateError("errorState",
        `${this.#native.freed ? "the world" : "Rapier's world"} has been freed`);
    }
    if (locked) throw new WaygateError("errorLocked", "Rapier cannot be used inside its callbacks");
    if (object && object !== ("parent" in object
      ? physics.getCollider(object.handle) : physics.getRigidBody(object.handle))) {
      throw new WaygateError("errorStale",
        "the body or collider has been removed, or belongs to another Rapier world");
    }
  }

  #body(object: RigidBody | ColliderOf<P>): Body {
    this.#require(object);
    return this.#mirror.of(object);
  }

  #collider(key: bigint | number): ColliderOf<P> | null {
    return this.#surfaces.colliderOf(this.#surfaces.byKey(key)) as ColliderOf<P> ?? null;
  }

  /**
   * Steps Rapier and updates the world, and gives the world's events. The arguments are those of
   * Rapier's own `step`. Your hooks hear only of the contacts that stand.
   */
  step(queue?: EventQueue, hooks?: PhysicsHooks): WaygateEvent[] {
    this.#require();
    this.#stepper.step(queue, hooks);
    const events = this.#world.update(this.#mirror.physics.timestep);
    this.#stepper.rethrow();
    return events;
  }

  /**
   * Makes a collider solid only from the side that `up` points to. `up` turns with the collider's
   * body. Call it again after you resize the collider, or move a fixed one.
   */
  oneWay(collider: ColliderOf<P>, up: Vector = { x: 0, y: 1 }): void {
    this.#require(collider);
    this.#surfaces.addPlatform(collider, up);
  }

  /** Makes it an ordinary collider again. One that you are about to remove needs no such call. */
  twoWay(collider: ColliderOf<P>): void {
    this.#require(collider);
    this.#surfaces.removePlatform(collider);
  }

  /** Down-and-jump: lets a body or a character through the one surface that it stands on. */
  drop(body: RigidBody | ColliderOf<P>): void {
    this.#native.call((world) => c.wg_drop(world, this.#body(body).key));
  }

  /** The one-way collider that holds a body or a character, or null. */
  standingOn(body: RigidBody | ColliderOf<P>): ColliderOf<P> | null {
    return this.#collider(c.wg_standing_on(this.#native.pointer, this.#body(body).key));
  }

  /** The predicate for Rapier's `castRay` and its like. A ray stops only on a platform's top. */
  rayFilter({ origin, dir }: { origin: Vector; dir: Vector }): Predicate<P> {
    const { axes } = this.#mirror;
    this.#require();
    return ({ handle }) => {
      const surface = this.#surfaces.of(handle);
      return !surface || withMemory(() => c.wg_stops_ray(this.#native.pointer, surface.key,
        passVec3(axes.vector(origin)), passVec3(axes.vector(dir))) > 0);
    };
  }

  /** The same for Rapier's `castShape`, when a body is cast from where it is now. */
  bodyFilter(body: RigidBody | ColliderOf<P>): Predicate<P> {
    const { key } = this.#body(body);
    return ({ handle }) => {
      const surface = this.#surfaces.of(handle);
      return !surface || c.wg_stops_body(this.#native.pointer, surface.key, key, 0) > 0;
    };
  }

  /** In place of `controller.computeColliderMovement`. It gives `controller.computedMovement()`. */
  moveCharacter<Movement extends Vector>(
    controller: CharacterController, collider: ColliderOf<P>,
    movement: Movement, { flags, groups, predicate }: CharacterFilters<P> = {}): Movement {
    const body = this.#body(collider);
    body.offset = controller.offset();
    if (!body.isRigid) this.#stepper.characters.add(body);
    this.#mirror.readMotion(body);
    this.#mirror.readParts(body);
    const stops = this.bodyFilter(collider);
    this.#stepper.whileLocked(() => controller.computeColliderMovement(collider, movement, flags,
      groups, (other) => stops(other as ColliderOf<P>) &&
        this.#stepper.guarded(() => predicate?.(other as ColliderOf<P>) ?? true, true)));
    this.#stepper.rethrow();
    return controller.computedMovement() as Movement;
  }

  /** Makes a body an entity's own, so that it is a ball at gates, or a racer on the track. */
  bind(name: string, body: RigidBody): void {
    const bound = this.#body(body);
    const restitution = this.#mirror.solidColliders(bound)[0]?.restitution() ?? 0;
    this.#native.call((world) =>
      c.wg_bind(world, this.#native.id(name), bound.key, 0, restitution));
  }

  /** Call it, or remove the entity, before you remove its body. */
  unbind(name: string): void {
    this.#native.call((world) => c.wg_unbind(world, this.#native.id(name)));
  }

  /** The collider of a gate's flap, to give it your collision groups. */
  flapCollider(gate: string): ColliderOf<P> | null {
    this.#require();
    return this.#collider(this.#native.get("size_t",
      (world, record) => c.wg_get_flap_body(world, this.#native.id(gate), record)));
  }

  /** For a rollback: goes on in the world that Rapier's `restoreSnapshot` has made. */
  usePhysics(restored: P): void {
    this.#mirror.moveTo(restored);
    this.#require();
  }
}
