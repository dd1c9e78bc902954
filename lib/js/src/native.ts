// One world in the core: its address, its entities' ids, and the ways to call it.

import { c } from "./core.js";
import { WaygateError } from "./error.js";
import { WG_ERROR_NOT_FOUND, WG_OK, enums } from "./generated/tables.js";
import type { Status } from "./generated/types.js";
import {
  type Values, borrow, copyBytes, passText, read, readArray, readPointer, readText, sizeOf,
  withMemory,
} from "./memory.js";

const statuses: Record<number, string> = enums.wg_status;

export class Native {
  /** One of the game's callbacks is running, so the world must not be freed. */
  busy = false;

  #pointer = c.wg_world_create();
  readonly #ids = new Map<string, bigint>();

  constructor() {
    if (!this.#pointer) throw new WaygateError("errorMemory", "out of memory");
  }

  get freed(): boolean {
    return !this.#pointer;
  }

  get pointer(): number {
    if (this.freed) throw new WaygateError("errorState", "the world has been freed");
    return this.#pointer;
  }

  free(): void {
    if (this.busy) {
      throw new WaygateError("errorLocked", "a world cannot be freed from one of Rapier's hooks");
    }
    c.wg_world_destroy(this.#pointer);
    this.#pointer = 0;
  }

  /** 0 if there is no such entity. */
  find(name: string): bigint {
    const known = this.#ids.get(name);
    if (known && c.wg_entity_exists(this.pointer, known)) return known;
    const id = withMemory(() => c.wg_entity_find(this.pointer, passText(name)));
    if (this.#ids.size > c.wg_entity_count(this.pointer)) this.#ids.clear();
    if (id) this.#ids.set(name, id);
    return id;
  }

  id(name: string): bigint {
    const id = this.find(name);
    if (!id) throw new WaygateError("errorNotFound", `there is no entity called "${name}"`);
    return id;
  }

  /** For a call in which no entity may stand for the player, or for the default. */
  optionalId(name?: string): bigint {
    return name === undefined ? 0n : this.id(name);
  }

  #check(status: number): void {
    if (status !== WG_OK) {
      throw new WaygateError(statuses[status] as Status, readText(c.wg_error(this.pointer)));
    }
  }

  /** Makes a call that gives a status, and throws if that is an error. */
  call(work: (world: number) => number): void {
    withMemory(() => this.#check(work(this.pointer)));
  }

  /** The same for a call that writes one value. */
  get<Type extends keyof Values>(
    type: Type, work: (world: number, result: number, size: number) => number): Values[Type] {
    return withMemory(() => {
      const result = borrow(sizeOf(type));
      this.#check(work(this.pointer, result, sizeOf(type)));
      return read(this.pointer, type, result);
    });
  }

  /** The same, but a value that is not there yet is null. */
  getIfThere<Type extends keyof Values>(
    type: Type, work: (world: number, result: number) => number): Values[Type] | null {
    let status = WG_OK;
    const value = this.get(type, (world, result) => {
      status = work(world, result);
      return status === WG_ERROR_NOT_FOUND ? WG_OK : status;
    });
    return status === WG_OK ? value : null;
  }

  /** The same for a call that fills an array. It is first asked for the count. */
  list<Type extends keyof Values>(
    type: Type, work: (world: number, items: number, capacity: number, count: number) => number):
      Values[Type][] {
    const length = this.get("size_t", (world, count) => work(world, 0, 0, count));
    return withMemory(() => {
      const items = borrow(length * sizeOf(type));
      this.#check(work(this.pointer, items, length, borrow(sizeOf("size_t"))));
      return readArray(this.pointer, type, items, length);
    });
  }

  /** The same for a call that allocates its result: text, or else bytes and their size. */
  take(work: (world: number, result: number, size: number) => number): Uint8Array;
  take<T>(work: (world: number, result: number, size: number) => number,
    convert: (at: number, size: number) => T): T;
  take(work: (world: number, result: number, size: number) => number,
    convert: (at: number, size: number) => unknown = copyBytes): unknown {
    return withMemory(() => {
      const size = borrow(sizeOf("size_t"));
      const at = this.get("size_t", (world, result) => work(world, result, size));
      const value = convert(at, readPointer(size));
      c.wg_free(at);
      return value;
    });
  }
}
