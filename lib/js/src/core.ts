// The C core, as one WebAssembly instance that every world shares.

import type { Functions } from "./generated/tables.js";
import { compressed } from "./generated/wasm.js";

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(pointer: number): void;
  _initialize(): void;
}

/** What the core calls back. The core gives each function the address of their owner first. */
export type Callbacks = Record<string, (...values: never[]) => unknown>;

/** The core's functions, once `start` has resolved. */
export let c: Exports;

/** The core's memory. It is replaced whenever the memory grows, so keep no copy. */
export let memory: DataView;

export const callbacksByOwner = new Map<number, Callbacks>();

function dispatcher(name: string) {
  return (owner: number, a: never, b: never, d: never, e: never) =>
    callbacksByOwner.get(owner)?.[name](a, b, d, e);
}

// The module is part of the script, so that no bundler has to be told how to serve it.
async function instantiate(): Promise<void> {
  const packed = Uint8Array.from(atob(compressed), (character) => character.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  const viewMemory = () => {
    memory = new DataView(c.memory.buffer);
  };
  const instance = await WebAssembly.instantiate(module, {
    env: { emscripten_notify_memory_growth: viewMemory },
    waygate: Object.fromEntries(
      WebAssembly.Module.imports(module).map(({ name }) => [name, dispatcher(name)])),
  });
  c = instance.exports as unknown as Exports;
  viewMemory();
  c._initialize();
}

let starting: Promise<void> | undefined;

export const start = (): Promise<void> => (starting ??= instantiate());
