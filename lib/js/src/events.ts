// Events, with the names and keys that `waygate run --json` prints.

import { c, memory } from "./core.js";
import { WaygateError } from "./error.js";
import { layouts } from "./generated/tables.js";
import { read, readText } from "./memory.js";

interface AtGate { entityId: string; ballId: string }
interface OfRacer { playerId: string }
interface AtWaypoint extends OfRacer {
  entityId: string; index: number; total: number; x: number; y: number; z: number;
}

/** What each event tells. The last four come only after `enableEvent`. */
export interface EventDetails {
  "pinballGate.passed": AtGate & { crossed: boolean };
  "wingman.waypoint.reached": AtWaypoint;
  "wingman.waypoint.missed": AtWaypoint & { missedBy: number };
  "wingman.lap.completed": OfRacer & { lap: number; lapTime: number; clean: boolean };
  "wingman.track.completed": OfRacer & { total: number; raceTime: number; penalty: number };
  "pinballGate.blocked": AtGate & { speed: number };
  "wingman.place.changed": OfRacer & { place: number };
  "wingman.wrongWay.changed": OfRacer & { wrongWay: boolean };
  "wingman.race.falseStart": OfRacer & { penalty: number };
}

export type EventName = keyof EventDetails;

/** `time` is the moment within the frame at which it happened, in seconds. */
export type WaygateEvent = {
  [Name in EventName]: { event: Name; frame: number; time: number } & EventDetails[Name];
}[EventName];

const KEY_TYPES =
  { entity: "wg_entity", bool: "bool", integer: "int32_t", number: "double" } as const;

export function readEvent(world: number, at: number): WaygateEvent {
  const { type, frame, time } = layouts.wg_event.members;
  const kind = memory.getInt32(at + type.offset, true);
  const event: Record<string, unknown> = {
    event: readText(c.wg_event_name(kind)),
    frame: read(world, "uint64_t", at + frame.offset),
    time: read(world, "double", at + time.offset),
  };
  for (let i = 0, pointer; (pointer = c.wg_event_key_at(kind, i)); i++) {
    const key = read(world, "wg_event_key", pointer);
    event[key.name] = read(world, KEY_TYPES[key.type], at + key.offset);
  }
  return event as unknown as WaygateEvent;
}

export function eventType(name: EventName): number {
  for (let type = 0, pointer; (pointer = c.wg_event_name(type)); type++) {
    if (readText(pointer) === name) return type;
  }
  throw new WaygateError("errorNotFound", `waygate has no event called "${name}"`);
}
