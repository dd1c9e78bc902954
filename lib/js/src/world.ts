// The public calls. Each is one call of the C library's, by a name that suits JavaScript.

import { c, memory, start } from "./core.js";
import { type Shape, draw } from "./drawing.js";
import { type EventName, type WaygateEvent, eventType, readEvent } from "./events.js";
import { layouts } from "./generated/tables.js";
import type {
  Flap, Look, Motion, Progress, Quat, Recording, Vec3, Warning,
} from "./generated/types.js";
import { type Ghost, Ghosts } from "./ghost.js";
import {
  borrow, copyBytes, encode, passBytes, passQuat, passText, passVec3, read, readPointer, readText,
  sizeOf, toJson, withMemory,
} from "./memory.js";
import { Native } from "./native.js";

/** A component's properties, as a scene spells them. */
export type Properties = Record<string, unknown>;

/** One entity of a scene. */
export interface Entity {
  tags?: string[];
  components?: Record<string, Properties>;
}

/** For the Rapier adapter. It is not part of the package's exports. */
export const natives = new WeakMap<World, Native>();

/** Makes an empty world. Call its `free` when you have done with it. */
export async function createWorld(): Promise<World> {
  await start();
  return new World();
}

/** Gates, tracks and racers. An entity is known by its name, and every failure throws. */
export class World {
  readonly #native = new Native();
  readonly #ghosts = new Ghosts(this.#native);

  /** Use `createWorld`. */
  constructor() {
    natives.set(this, this.#native);
  }

  /** Frees the world, and takes its flaps out of Rapier. Any other call then throws. */
  free(): void {
    this.#native.free();
  }

  #id(name: string): bigint {
    return this.#native.id(name);
  }

  // Frames

  /** Runs a frame, and gives its events. With Rapier, `host.step` calls it. */
  update(seconds: number): WaygateEvent[] {
    this.#native.call((world) => c.wg_update(world, seconds));
    return withMemory(() => {
      const [world, size] = [this.#native.pointer, sizeOf("wg_event")];
      const events = [];
      for (const at = borrow(size); c.wg_poll_event(world, at, size);) {
        events.push(readEvent(world, at));
      }
      return events;
    });
  }

  /** Turns a type of event on or off. */
  enableEvent(name: EventName, enabled = true): void {
    this.#native.call((world) => c.wg_enable_event(world, eventType(name), Number(enabled)));
  }

  /** Seconds since the world began. */
  get time(): number {
    return c.wg_time(this.#native.pointer);
  }

  /** How many frames have run. */
  get frame(): number {
    return Number(c.wg_frame(this.#native.pointer));
  }

  // Scenes and saves

  /** Replaces the world with a scene or a save. If it throws, nothing has changed. */
  load(scene: string | Uint8Array | object): void {
    const bytes = scene instanceof Uint8Array
      ? scene : encode(typeof scene === "string" ? scene : toJson(scene));
    this.#native.call((world) => {
      const { size, members } = layouts.wg_load_options;
      const [options, source] = [borrow(size), passText("scene")];
      c.wg_load_options_init(options, size);
      memory.setUint32(options + members.source.offset, source, true);
      return c.wg_load_memory(world, passBytes(bytes), bytes.length, options);
    });
  }

  /** The whole world as JSON text, for `load`. */
  save(): string {
    return this.#native.take(c.wg_save_memory, readText);
  }

  /** Checks the world, and gives what is probably a mistake in it. */
  warnings(): Warning[] {
    this.#native.call(c.wg_check);
    return Array.from({ length: c.wg_warning_count(this.#native.pointer) }, (_, i) =>
      this.#native.get("wg_warning", (world, at, size) => c.wg_get_warning(world, i, at, size)));
  }

  // Entities

  /** Adds an entity, written as in a scene. */
  add(name: string, entity: Entity = {}): void {
    const json = toJson({ [name]: entity });
    this.#native.call((world) => c.wg_js_add_entity(world, passText(json)));
  }

  remove(name: string): void {
    this.#native.call((world) => c.wg_entity_remove(world, this.#id(name)));
  }

  has(name: string): boolean {
    return this.#native.find(name) > 0n;
  }

  /** Every entity's name in scene order, or only those that have a tag. */
  names(tag?: string): string[] {
    const world = this.#native.pointer;
    return withMemory(() => {
      const text = tag === undefined ? 0 : passText(tag);
      return Array.from({ length: c.wg_entity_count(world) }, (_, i) => c.wg_entity_at(world, i))
        .filter((id) => !text || c.wg_has_tag(world, id, text))
        .map((id) => readText(c.wg_entity_name(world, id)));
    });
  }

  addTag(name: string, tag: string): void {
    this.#native.call((world) => c.wg_add_tag(world, this.#id(name), passText(tag)));
  }

  removeTag(name: string, tag: string): void {
    this.#native.call((world) => c.wg_remove_tag(world, this.#id(name), passText(tag)));
  }

  /** Every property of a component, such as "Waypoint", as it is now. */
  get(name: string, component: string): Properties {
    return JSON.parse(this.#native.take((world, json) =>
      c.wg_js_get_component(world, this.#id(name), passText(component), json), readText));
  }

  /** Changes these properties of a component, which is added if the entity lacks it. */
  set(name: string, component: string, properties: Properties = {}): void {
    this.#native.call((world) => c.wg_js_set_component(
      world, this.#id(name), passText(component), passText(toJson(properties))));
  }

  removeComponent(name: string, component: string): void {
    this.#native.call(
      (world) => c.wg_js_remove_component(world, this.#id(name), passText(component)));
  }

  // Motion

  motion(name: string): Motion {
    return this.#native.get("wg_motion", (world, at) => c.wg_get_motion(world, this.#id(name), at));
  }

  /** Says where an entity has travelled to. The next frame tests the whole way there. */
  move(name: string, position: Vec3, rotation?: Quat): void {
    this.#native.call(
      (world) => c.wg_move(world, this.#id(name), passVec3(position), passQuat(rotation)));
  }

  /** Puts an entity somewhere. Nothing on the way counts. */
  teleport(name: string, position: Vec3, rotation?: Quat): void {
    this.#native.call(
      (world) => c.wg_teleport(world, this.#id(name), passVec3(position), passQuat(rotation)));
  }

  /** Adds an offset to every position, for a floating origin. Shift your own bodies too. */
  shiftOrigin(offset: Vec3): void {
    this.#native.call((world) => c.wg_shift_origin(world, passVec3(offset)));
  }

  // One-way gates

  /** Where to draw a gate's flap, and whether it is solid. */
  flap(gate: string): Flap {
    return this.#native.get("wg_flap",
      (world, at, size) => c.wg_get_flap(world, this.#id(gate), at, size));
  }

  /** Whether a gate is shut for this ball. */
  isShut(gate: string, ball: string): boolean {
    return this.#native.get("bool",
      (world, at) => c.wg_get_latch(world, this.#id(gate), this.#id(ball), at));
  }

  /** Lets everything through a gate, until you say otherwise. */
  holdOpen(gate: string, heldOpen = true): void {
    this.#native.call((world) => c.wg_gate_hold_open(world, this.#id(gate), Number(heldOpen)));
  }

  /** Lets one ball back through a gate, once. */
  letThrough(gate: string, ball: string): void {
    this.#native.call((world) => c.wg_gate_let_through(world, this.#id(gate), this.#id(ball)));
  }

  // Tracks and races

  progress(racer: string): Progress {
    return this.#native.get("wg_progress",
      (world, at, size) => c.wg_get_progress(world, this.#id(racer), at, size));
  }

  /** The racers' names, leader first. */
  standings(): string[] {
    return this.#native.list("wg_entity", c.wg_get_standings) as string[];
  }

  /** A racer's place, from 1. */
  place(racer: string): number {
    return this.#native.get("int32_t", (world, at) => c.wg_get_place(world, this.#id(racer), at));
  }

  /** The running time at which a racer took a waypoint, or null until it has. Laps count from 1. */
  split(racer: string, lap: number, index: number): number | null {
    return this.#native.getIfThere("double",
      (world, at) => c.wg_get_split(world, this.#id(racer), lap, index, at));
  }

  /** How long a lap took, or null until it has ended. */
  lapTime(racer: string, lap: number): number | null {
    return this.#native.getIfThere("double",
      (world, at) => c.wg_get_lap_time(world, this.#id(racer), lap, at));
  }

  /** A waypoint's state and colour for a racer, who is the player unless you name one. */
  look(waypoint: string, racer?: string): Look {
    return this.#native.get("wg_look", (world, at, size) =>
      c.wg_get_look(world, this.#id(waypoint), this.#native.optionalId(racer), at, size));
  }

  /** The points of the route that leads to a waypoint. Name `from` to choose among branches. */
  route(waypoint: string, from?: string): Vec3[] {
    return this.#native.list("wg_vec3", (world, points, capacity, count) => c.wg_get_route(
      world, this.#id(waypoint), this.#native.optionalId(from), points, capacity, count));
  }

  /** For steering: the point of the route that is so far ahead of a racer, and its direction. */
  routeAhead(racer: string, distance: number): { point: Vec3; direction: Vec3 } {
    return withMemory(() => {
      const direction = borrow(sizeOf("wg_vec3"));
      const point = this.#native.get("wg_vec3",
        (world, at) => c.wg_get_route_ahead(world, this.#id(racer), distance, at, direction));
      return { point, direction: read(this.#native.pointer, "wg_vec3", direction) };
    });
  }

  /** Puts a racer at rest at its last waypoint, or at its start. A bound body goes with it. */
  respawn(racer: string): void {
    this.#native.call((world) => c.wg_respawn(world, this.#id(racer)));
  }

  /** Where `respawn` would put it. */
  respawnPose(racer: string): Motion {
    return this.#native.get("wg_motion",
      (world, at) => c.wg_get_respawn(world, this.#id(racer), at));
  }

  /** Passes over a racer's active waypoint, with the race's penalty. */
  skipWaypoint(racer: string): void {
    this.#native.call((world) => c.wg_skip_gate(world, this.#id(racer)));
  }

  /** Stops a racer's clock, and ranks it last. */
  retire(racer: string): void {
    this.#native.call((world) => c.wg_retire(world, this.#id(racer)));
  }

  /** Clears one racer's clock and progress. It starts again from where it is. */
  restartRacer(racer: string): void {
    this.#native.call((world) => c.wg_restart_racer(world, this.#id(racer)));
  }

  /** Puts every racer at its start, and clears all progress. */
  resetRace(): void {
    this.#native.call(c.wg_reset_race);
  }

  /** The world as shapes to render. Waypoints are coloured for the player, or for `racer`. */
  draw(racer?: string): Shape[] {
    return draw(this.#native, racer);
  }

  // Snapshots

  /** The running state, for rollback or to send to a client. Rapier has a snapshot of its own. */
  snapshot(): Uint8Array {
    const size = this.#native.get("size_t", c.wg_snapshot_size);
    return withMemory(() => {
      const buffer = borrow(size);
      this.#native.call((world) => c.wg_snapshot(world, buffer, size, 0));
      return copyBytes(buffer, size);
    });
  }

  /** Puts the world back as a snapshot has it. If it throws, nothing has changed. */
  restore(snapshot: Uint8Array): void {
    this.#native.call((world) => c.wg_restore(world, passBytes(snapshot), snapshot.length));
  }

  /** Sixteen hexadecimal digits, which are the same for two worlds that are in step. */
  stateHash(): string {
    return withMemory(() => {
      const hash = borrow(sizeOf("uint64_t"));
      this.#native.call((world) => c.wg_state_hash(world, hash));
      return memory.getBigUint64(hash, true).toString(16).padStart(16, "0");
    });
  }

  // Recordings

  /** Keeps the last so many seconds from now on; 0 stops. */
  record(seconds: number): void {
    this.#native.call((world) => c.wg_record(world, seconds));
  }

  /** What has been recorded, as the bytes of a file for `waygate replay`. */
  saveRecording(): Uint8Array {
    return this.#native.take(c.wg_save_recording_memory);
  }

  /** Reads such bytes, to show a replay in your game. This world is not changed. */
  openRecording(bytes: Uint8Array): Recording {
    const at = this.#native.get("size_t", (world, result) =>
      c.wg_open_recording_memory(world, passBytes(bytes), bytes.length, result));
    const scene = readPointer(at + layouts.wg_recording.members.world.offset);
    const recording = read(scene, "wg_recording", at);
    c.wg_recording_free(at);
    return recording;
  }

  // Ghosts

  /** Starts or stops keeping a racer's best and last laps. */
  keepLaps(racer: string, keep = true): void {
    this.#native.call((world) => c.wg_keep_laps(world, this.#id(racer), Number(keep)));
  }

  /** A ghost of a kept lap, or null until there is one. */
  ghost(racer: string, lap: "best" | "last" = "best"): Ghost | null {
    return this.#ghosts.ofLap(racer, lap);
  }

  /** Reads a ghost's `bytes`. It throws, with the reason, if the track has changed. */
  loadGhost(bytes: Uint8Array): Ghost {
    return this.#ghosts.load(bytes);
  }

  /** Where a ghost is so far into its lap. To race it, pass the racer's `lapTime`. */
  ghostMotion(ghost: Ghost, seconds: number): Motion {
    return this.#native.get("wg_motion",
      (world, at) => c.wg_get_ghost_motion(world, this.#ghosts.pointerOf(ghost), seconds, at));
  }

  /** By how many seconds a racer is behind a ghost. It is negative when the racer is ahead. */
  ghostGap(ghost: Ghost, racer: string): number {
    return this.#native.get("double", (world, at) =>
      c.wg_get_ghost_gap(world, this.#ghosts.pointerOf(ghost), this.#id(racer), at));
  }
}
