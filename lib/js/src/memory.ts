// Passing values to the core and reading them back, by the layouts that the compiler gave.

import { c, memory } from "./core.js";
import { WaygateError } from "./error.js";
import { readEvent } from "./events.js";
import { enums, layouts } from "./generated/tables.js";
import type { Quat, Structs, Vec3 } from "./generated/types.js";

/** Every C type that can be read, and what it becomes. */
export interface Values extends Structs {
  "double": number;
  "int32_t": number;
  "size_t": number;
  "uint64_t": number;
  "bool": boolean;
  "wg_entity": string | null;
  "const char *": string;
}

interface Layout {
  size: number;
  members: Record<string, { offset: number; type?: string; count?: number }>;
}

const layoutsByType: Record<string, Layout | undefined> = layouts;
const choicesByType: Record<string, Record<number, string> | undefined> = enums;
const LARGEST_PLAIN_VALUE = 8;

export const sizeOf = (type: string): number => layoutsByType[type]?.size ?? LARGEST_PLAIN_VALUE;

export function allocate(size: number): number {
  const pointer = c.malloc(size || 1);
  if (!pointer) throw new WaygateError("errorMemory", "out of memory");
  return pointer;
}

export function zeroed(at: number, type: string): number {
  new Uint8Array(memory.buffer, at, sizeOf(type)).fill(0);
  return at;
}

const borrowed: number[] = [];

/** Memory that lasts until the nearest `withMemory` returns. */
export function borrow(size: number): number {
  const pointer = allocate(size);
  borrowed.push(pointer);
  return pointer;
}

export function withMemory<T>(work: () => T): T {
  const held = borrowed.length;
  try {
    return work();
  } finally {
    while (borrowed.length > held) c.free(borrowed.pop() ?? 0);
  }
}

export const readPointer = (at: number): number => memory.getUint32(at, true);

export const copyBytes = (at: number, size: number): Uint8Array =>
  new Uint8Array(memory.buffer, at, size).slice();

const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

export function readText(at: number): string {
  const rest = new Uint8Array(memory.buffer, at);
  return decoder.decode(rest.subarray(0, rest.indexOf(0)));
}

/** `world` gives entities their names. */
export function read<Type extends keyof Values>(world: number, type: Type, at: number):
    Values[Type] {
  return readAny(world, type, at) as Values[Type];
}

export function readArray<Type extends keyof Values>(
  world: number, type: Type, at: number, length: number): Values[Type][] {
  return Array.from({ length }, (_, i) => read(world, type, at + i * sizeOf(type)));
}

function readAny(world: number, type: string, at: number): unknown {
  switch (type) {
  case "double": return memory.getFloat64(at, true);
  case "int32_t": return memory.getInt32(at, true);
  case "size_t": return readPointer(at);
  case "uint64_t": return Number(memory.getBigUint64(at, true));
  case "bool": return memory.getUint8(at) > 0;
  case "const char *": return readText(readPointer(at));
  case "wg_event": return readEvent(world, at);
  case "wg_entity": {
    const name = c.wg_entity_name(world, memory.getBigUint64(at, true));
    return name ? readText(name) : null;
  }
  }
  const layout = layoutsByType[type];
  if (!layout) return choicesByType[type]?.[memory.getInt32(at, true)];
  const struct: Record<string, unknown> = {};
  for (const name in layout.members) {
    const { offset, type: memberType, count } = layout.members[name];
    if (!memberType) continue;
    struct[name] = count
      ? readArray(world, memberType as keyof Values, readPointer(at + offset),
        readPointer(at + count))
      : readAny(world, memberType, at + offset);
  }
  return struct;
}

const { wg_vec3: { members: vec3 }, wg_quat: { members: quat } } = layouts;

export function writeVec3(at: number, { x, y, z }: Vec3): number {
  memory.setFloat64(at + vec3.x.offset, x, true);
  memory.setFloat64(at + vec3.y.offset, y, true);
  memory.setFloat64(at + vec3.z.offset, z, true);
  return at;
}

export const holdsVec3 = (at: number, { x, y, z }: Vec3): boolean =>
  memory.getFloat64(at + vec3.x.offset, true) === x &&
  memory.getFloat64(at + vec3.y.offset, true) === y &&
  memory.getFloat64(at + vec3.z.offset, true) === z;

export function writeQuat(at: number, { x, y, z, w }: Quat): number {
  memory.setFloat64(at + quat.x.offset, x, true);
  memory.setFloat64(at + quat.y.offset, y, true);
  memory.setFloat64(at + quat.z.offset, z, true);
  memory.setFloat64(at + quat.w.offset, w, true);
  return at;
}

// Each of these borrows the memory for one argument.

export const passVec3 = (vector: Vec3): number => writeVec3(borrow(sizeOf("wg_vec3")), vector);

export const passQuat = (rotation?: Quat): number =>
  (rotation ? writeQuat(borrow(sizeOf("wg_quat")), rotation) : 0);

/** A zero follows the bytes. */
export function passBytes(bytes: Uint8Array): number {
  if (!(bytes instanceof Uint8Array)) {
    throw new TypeError("expected a Uint8Array; wrap an ArrayBuffer as new Uint8Array(buffer)");
  }
  const at = borrow(bytes.length + 1);
  new Uint8Array(memory.buffer, at).set(bytes);
  memory.setUint8(at + bytes.length, 0);
  return at;
}

export const encode = (text: string): Uint8Array => encoder.encode(text);

export function passText(text: string): number {
  if (typeof text !== "string" || text.includes("\0")) {
    throw new TypeError(`expected a string with no NUL in it, found ${JSON.stringify(text)}`);
  }
  return passBytes(encode(text));
}

/** JSON would turn a number that is not finite into null, which means "the default". */
export const toJson = (value: object): string => JSON.stringify(value, (key, member: unknown) => {
  if (typeof member === "number" && !Number.isFinite(member)) {
    throw new WaygateError("errorInvalid", `${key}: found ${member}, expected a finite number`);
  }
  return member;
});
