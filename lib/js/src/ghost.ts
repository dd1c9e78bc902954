// A ghost is plain data. Each world that races against one reads it into the core once.

import { c } from "./core.js";
import { WG_BEST_LAP, WG_LAST_LAP } from "./generated/tables.js";
import { passBytes } from "./memory.js";
import type { Native } from "./native.js";

/** One lap. It needs no freeing, and serves in any world that has the same track. */
export interface Ghost {
  /** How long the lap took, in seconds. */
  readonly lapTime: number;
  /** Store these, and give them to `loadGhost`. The C library reads them too. */
  readonly bytes: Uint8Array;
}

const whenCollected = new FinalizationRegistry((pointer: number) => c.wg_ghost_free(pointer));

export class Ghosts {
  readonly #native: Native;
  readonly #pointers = new WeakMap<Ghost, number>();

  constructor(native: Native) {
    this.#native = native;
  }

  #keep(ghost: Ghost, pointer: number): Ghost {
    this.#pointers.set(ghost, pointer);
    whenCollected.register(ghost, pointer);
    return ghost;
  }

  #read(bytes: Uint8Array): number {
    return this.#native.get("size_t",
      (world, ghost) => c.wg_load_ghost_memory(world, passBytes(bytes), bytes.length, ghost));
  }

  ofLap(racer: string, lap: "best" | "last"): Ghost | null {
    const choice = { best: WG_BEST_LAP, last: WG_LAST_LAP }[lap] ?? -1;
    const pointer = this.#native.getIfThere("size_t",
      (world, ghost) => c.wg_get_ghost(world, this.#native.id(racer), choice, ghost));
    if (!pointer) return null;
    const bytes = this.#native.take(
      (world, result, size) => c.wg_save_ghost_memory(world, pointer, result, size));
    return this.#keep({ lapTime: c.wg_ghost_lap_time(pointer), bytes }, pointer);
  }

  load(bytes: Uint8Array): Ghost {
    const pointer = this.#read(bytes);
    return this.#keep({ lapTime: c.wg_ghost_lap_time(pointer), bytes }, pointer);
  }

  pointerOf(ghost: Ghost): number {
    if (!this.#pointers.has(ghost)) this.#keep(ghost, this.#read(ghost.bytes));
    return this.#pointers.get(ghost) as number;
  }
}
