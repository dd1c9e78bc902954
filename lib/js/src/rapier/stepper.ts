// One step of Rapier's: asks the core about each pair that has a one-way collider, and afterwards
// tells it what moved and what touched.

import { c } from "../core.js";
import type { Native } from "../native.js";
import { type Body, type Filter, type Mirror, positionOf, rotationOf } from "./mirror.js";
import type { EventQueue, PhysicsHooks } from "./rapier.js";
import type { Surface, Surfaces } from "./surfaces.js";

export class Stepper {
  /** Colliders with no body that a character controller moves. Rapier does not list them. */
  readonly characters = new Set<Body>();

  readonly #native: Native;
  readonly #mirror: Mirror;
  readonly #surfaces: Surfaces;
  readonly #queue: EventQueue; // without one, Rapier ignores hooks
  readonly #collides: number;
  #gameHooks: PhysicsHooks = {};
  #failures: unknown[] = [];
  readonly #touching: bigint[] = []; // the key of a body, then that of its surface, and so on

  constructor(native: Native, mirror: Mirror, surfaces: Surfaces) {
    this.#native = native;
    this.#mirror = mirror;
    this.#surfaces = surfaces;
    this.#collides = mirror.rapier.SolverFlags.COMPUTE_IMPULSE;
    this.#queue = new mirror.rapier.EventQueue(true);
  }

  free(): void {
    this.#queue.free();
  }

  /** Runs `work`, in which Rapier calls back. Rapier would swallow what those callbacks throw. */
  whileLocked(work: () => void): void {
    this.#mirror.locked = true;
    try {
      work();
    } finally {
      this.#mirror.locked = false;
    }
  }

  /** Gives `otherwise` if the game's callback throws, and keeps the error for `rethrow`. */
  guarded<T>(callback: () => T, otherwise: T): T {
    this.#native.busy = true;
    try {
      return callback();
    } catch (error) {
      this.#failures.push(error);
      return otherwise;
    } finally {
      this.#native.busy = false;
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
    return this.guarded(() => (hooks.filterContactPair
      ? hooks.filterContactPair(collider1, collider2, body1, body2) : this.#collides),
    this.#collides);
  }

  /** Whether the game's own hook lets a part of a body rest on a surface. */
  gameAllows(part: Filter, surface: Filter): boolean {
    return !(part.hooked || surface.hooked) || Boolean(
      this.#askGame(surface.collider, part.collider, surface.body as number, part.body as number));
  }

  #isHooked(collider: number, surface?: Surface, body?: Body): boolean {
    return surface?.filter.hooked ??
      body?.parts.some(({ filter }) => filter.hooked && filter.collider === collider) ?? false;
  }

  readonly #hooks: Required<PhysicsHooks> = {
    filterContactPair: (collider1, collider2, body1, body2) => {
      const first = this.#surfaces.of(collider1);
      const second = this.#surfaces.of(collider2);
      if (!first && !second) return this.#askGame(collider1, collider2, body1, body2);
      const one = this.#mirror.known(body1);
      const other = this.#mirror.known(body2);
      if (c.wg_js_passes(this.#native.pointer, first?.key ?? 0n, second?.key ?? 0n,
        one?.key ?? 0n, other?.key ?? 0n)) return null;
      const isAsked = this.#gameHooks.filterContactPair &&
        (this.#isHooked(collider1, first, one) || this.#isHooked(collider2, second, other));
      const flags = isAsked ? this.#askGame(collider1, collider2, body1, body2) : this.#collides;
      if (flags && first && other) this.#touching.push(other.key, first.key);
      if (flags && second && one) this.#touching.push(one.key, second.key);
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
    c.wg_see_body(this.#native.pointer, body.key, positionOf(body), rotationOf(body));
  }

  report(): void {
    this.#mirror.physics.forEachActiveRigidBody((rigid) => this.#see(this.#mirror.of(rigid)));
    for (const character of this.characters) {
      if (this.#mirror.exists(character)) this.#see(character);
      else this.characters.delete(character);
    }
    for (let i = 0; i < this.#touching.length; i += 2) {
      c.wg_see_contact(this.#native.pointer, this.#touching[i], this.#touching[i + 1]);
    }
  }
}
