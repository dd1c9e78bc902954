// A Map is slow for Rapier's handles, which are the bits of an index and a generation read as a
// number. This looks them up by the index, which a newer object takes over from a removed one.

const asNumber = new Float64Array(1);
const asWords = new Uint32Array(asNumber.buffer);

function indexOf(handle: number): number {
  asNumber[0] = handle;
  return asWords[0];
}

export class ByHandle<Value> {
  readonly #entries: ({ handle: number; value: Value } | undefined)[] = [];

  get(handle: number): Value | undefined {
    const entry = this.#entries[indexOf(handle)];
    return entry?.handle === handle ? entry.value : undefined;
  }

  set(handle: number, value: Value): void {
    this.#entries[indexOf(handle)] = { handle, value };
  }

  delete(handle: number): void {
    if (this.get(handle)) this.#entries[indexOf(handle)] = undefined;
  }
}
