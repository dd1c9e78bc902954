// One step of Rapier's: asks the core about each pair that has a one-way collider, and afterwards
// tells it what moved and what touched.

import { c, memory } from "../core.js";
import { WG_PASSES, WG_TOUCH_PAIR, layouts } from "../generated/tables.js";
import { allocate, sizeOf, writeQuat, writeVec3 } from "../memory.js";
import type { Native } from "../native.js";
import type { Body, Filter, Mirror } from "./mirror.js";
import type { EventQueue, PhysicsHooks } from "./rapier.js";
import type { Surface, Surfaces } from "./surfaces.js";

const { shapes, bodies, kind } = layouts.wg_touch.members;
const SECOND = sizeOf("uint64_t");

export class Stepper {
  /** Colliders with no body that a character controller moves. Rapier does not list them. */
  readonly characters = new Set<Body>();

  readonly #native: Native;
  readonly #mirror: Mirror;
  readonly #surfaces: Surfaces;
  readonly #queue: EventQueue; // without one, Rapier ignores hooks
  #gameHooks: PhysicsHooks = {};
  #failures: unknown[] = [];
  readonly #touching: { body: Body; surface: Surface }[] = [];

  // These are used for every pair and every body, so they are allocated once.
  readonly #touch = allocate(sizeOf("wg_touch"));
  readonly #position = allocate(sizeOf("wg_vec3"));
  readonly #rotation = allocate(sizeOf("wg_quat"));

  constructor(native: Native, mirror: Mirror, surfaces: Surfaces) {
    this.#native = native;
    this.#mirror = mirror;
    this.#surfaces = surfaces;
    this.#queue = new mirror.rapier.EventQueue(true);
    new Uint8Array(memory.buffer, this.#touch, sizeOf("wg_touch")).fill(0);
    memory.setInt32(this.#touch + kind.offset, WG_TOUCH_PAIR, true);
  }

  free(): void {
    this.#queue.free();
    [this.#touch, this.#position, this.#rotation].forEach((pointer) => c.free(pointer));
  }

  /** Runs `work`, in which Rapier calls back. Rapier would swallow what those callbacks throw. */
  whileLocked(work: () => void): void {
    this.#mirror.locked = this.#native.busy = true;
    try {
      work();
    } finally {
      this.#mirror.locked = this.#native.busy = false;
    }
  }

  /** Gives `otherwise` if the game's callback throws, and keeps the error for `rethrow`. */
  guarded<T>(callback: () => T, otherwise: T): T {
    try {
      return callback();
    } catch (error) {
      this.#failures.push(error);
      return otherwise;
    }
  }

  rethrow(): void {
    const failures = this.#failures;
    if (!failures.length) return;
    this.#failures = [];
    throw failures[0];
  }

  #askGame(collider1: number, collider2: number, body1: number, body2: number): number | null {
    const hooks = this.#gameHooks;
    const collides = this.#mirror.rapier.SolverFlags.COMPUTE_IMPULSE;
    return hooks.filterContactPair
      ? this.guarded(() => hooks.filterContactPair?.(collider1, collider2, body1, body2) ?? null,
        collides)
      : collides;
  }

  /** Whether the game's own hook lets a part of a body rest on a surface. */
  gameAllows(part: Filter, surface: Surface): boolean {
    return !(part.hooked || surface.hooked) || Boolean(
      this.#askGame(surface.collider, part.collider, surface.body as number, part.body as number));
  }

  #passes(first?: Surface, second?: Surface, one?: Body, other?: Body): boolean {
    const touch = this.#touch;
    memory.setBigUint64(touch + shapes.offset, first?.key ?? 0n, true);
    memory.setBigUint64(touch + shapes.offset + SECOND, second?.key ?? 0n, true);
    memory.setBigUint64(touch + bodies.offset, one?.key ?? 0n, true);
    memory.setBigUint64(touch + bodies.offset + SECOND, other?.key ?? 0n, true);
    return c.wg_judge_touch(this.#native.pointer, touch) === WG_PASSES;
  }

  #isHooked(collider: number, surface?: Surface, body?: Body): boolean {
    return surface?.hooked ??
      body?.parts.some((part) => part.hooked && part.collider === collider) ?? false;
  }

  readonly #hooks: Required<PhysicsHooks> = {
    filterContactPair: (collider1, collider2, body1, body2) => {
      const [first, second] = [this.#surfaces.of(collider1), this.#surfaces.of(collider2)];
      if (!first && !second) return this.#askGame(collider1, collider2, body1, body2);
      const [one, other] = [this.#mirror.known(body1), this.#mirror.known(body2)];
      if (this.#passes(first, second, one, other)) return null;
      const flags = this.#isHooked(collider1, first, one) || this.#isHooked(collider2, second, other)
        ? this.#askGame(collider1, collider2, body1, body2)
        : this.#mirror.rapier.SolverFlags.COMPUTE_IMPULSE;
      if (flags && first && other) this.#touching.push({ body: other, surface: first });
      if (flags && second && one) this.#touching.push({ body: one, surface: second });
      return flags;
    },
    filterIntersectionPair: (...pair) =>
      this.guarded(() => this.#gameHooks.filterIntersectionPair?.(...pair) ?? true, true),
  };

  step(queue?: EventQueue, gameHooks: PhysicsHooks = {}): void {
    this.#gameHooks = gameHooks;
    this.#touching.length = 0;
    if (!this.#surfaces.isEmpty) this.#mirror.readBeforeStep();
    this.whileLocked(() => this.#mirror.physics.step(queue ?? this.#queue, this.#hooks));
  }

  #see(body: Body): void {
    this.#mirror.readPose(body);
    c.wg_see_body(this.#native.pointer, body.key, writeVec3(this.#position, body.motion.position),
      writeQuat(this.#rotation, body.motion.rotation));
  }

  report(): void {
    this.#mirror.physics.forEachActiveRigidBody((rigid) => this.#see(this.#mirror.of(rigid)));
    for (const character of this.characters) {
      if (this.#mirror.exists(character)) this.#see(character);
      else this.characters.delete(character);
    }
    for (const { body, surface } of this.#touching) {
      c.wg_see_contact(this.#native.pointer, body.key, surface.key);
    }
  }
}
