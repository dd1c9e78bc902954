// The run as html.c writes it, and where things are at a given time. Times count from its start.

import { NO_TURN, clamp, countWhile, unit } from "./vector.js";

/** @typedef {import("./vector.js").Vec} Vec */

/**
 * Type, is a guide, start or centre, end or normal or extent, radius, rotation.
 * @typedef {[number, number, Vec, Vec, number, Vec]} Shape
 */

/**
 * @typedef {object} Model
 * @property {string} name
 * @property {number} kind
 * @property {number} size
 * @property {string} color
 * @property {string} accent For a trail.
 * @property {Vec} origin
 * @property {Shape[]} shapes About the origin.
 * @property {number} [from] When it came, if that was after the start.
 * @property {number} [until] When it went.
 * @property {number} index Of a waypoint.
 * @property {boolean} [alternative] Of a waypoint.
 * @property {number} [carrier] Of a one-way gate: its place among the models; -1 if undrawn.
 * @property {string} [carrierName]
 * @property {number} gate Of a flap: its gate's place among the models.
 * @property {boolean} [bodiless] A ship that nothing turns.
 * @property {number[]} [steps] The unit of each column of `keys`.
 * @property {number[]} [keys] Rows of time, position, rotation and solid, or their first columns.
 * @property {number[][]} path Those rows, decoded; none for a model that stood still. Two rows at
 *   one time are a jump.
 */

/**
 * `sheet` has a row for its start and for each change: time, place, lap, index, flags, and perhaps
 * penalty and race time. Its path is of the gap to the leader.
 * @typedef {{model: number, total: number, laps: number, endless: boolean, sheet: number[][],
 *   steps: number[],
 *   keys: number[], path: number[][]}} Entrant
 */

/**
 * @typedef {object} Run
 * @property {string} title
 * @property {number} start The world's clock.
 * @property {number} duration
 * @property {number} trailError How far thinning may have moved a path; 0 if too little to matter.
 * @property {boolean} table
 * @property {boolean} sideOn The table is the plane of a 2D game with platforms.
 * @property {boolean} zUp
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} cell The side of a square of the grid.
 * @property {Vec[]} outline What a picture of the whole must hold.
 * @property {string[]} stateColors
 * @property {Model[]} models
 * @property {Entrant[]} racers
 * @property {{from: number, to: number, points: Vec[]}[]} legs Routes, about the origin of `to`.
 * @property {boolean} isRace The scene has a WaypointRace.
 * @property {number[]} countdown When the latest one began and ended.
 * @property {number} sheetInterval How late a change of place may show in a long run; or 0.
 * @property {number} favourite
 * @property {number} eventCount Before any were thinned out.
 * @property {number[][]} events Rows of the values of a Moment.
 */

/**
 * `value` is a split, a lap's or the race's time, a miss's distance or a blocked ball's speed.
 * A lap is `spoiled` if a waypoint was skipped in it.
 * @typedef {{time: number, type: number, actor?: Model, gate?: Model, index: number,
 *   lap: number, value: number, penalty: number, spoiled: boolean}} Moment
 */

// The library's enums, and recording.h's.
export const Kind = { WALL: 0, BODY: 1, BALL: 2, SHIP: 3, FLAP: 4, GATE: 5, WAYPOINT: 6 };
export const State = { FUTURE: 0, ACTIVE: 1, MISSED: 2, REACHED: 3 };
export const Type = { PASSED: 0, REACHED: 1, MISSED: 2, LAP: 3, FINISHED: 4, BLOCKED: 5,
  GOT_PAST: 6, WRONG_WAY: 7, RIGHT_WAY: 8, FALSE_START: 9 };
export const Form = { LINE: 0, CIRCLE: 1, BOX: 2 };

// Nothing is told by colour alone: each state and event has a symbol too.
export const STATE_SYMBOLS = ["◌", "▶", "✕", "✓"];
export const EVENT_LOOKS = [
  { symbol: "◆", color: "#4ade80" },
  { symbol: "✓", color: "#4ade80" },
  { symbol: "✕", color: "#ff6b61" },
  { symbol: "■", color: "#e8edf7" },
  { symbol: "★", color: "#ffd84a" },
  { symbol: "⊤", color: "#ffb347" },
  { symbol: "◇", color: "#97a3bd" },
  { symbol: "◀", color: "#ff9f43" },
  { symbol: "▷", color: "#97a3bd" },
  { symbol: "⚑", color: "#ff9f43" },
];
export const SOLID_LOOK = { text: "■ solid", color: "#ffb347" };
export const OPEN_LOOK = { text: "□ open", color: "#8fe3c0" };

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Run} */
export const run = JSON.parse(byId("run").textContent || "");

for (const mover of [...run.models, ...run.racers]) {
  const { steps = [], keys = [] } = mover;
  const sums = steps.map(() => 0);
  mover.path = [];
  for (let row = 0; row < keys.length; row += steps.length) {
    mover.path.push(steps.map((step, column) => (sums[column] += keys[row + column]) * step));
  }
}

/** @type {Moment[]} */
export const moments = run.events.map(
  ([time, type, actor, gate, index, lap, value, penalty = 0, spoiled = 0]) => ({ time, type,
    actor: run.models[actor], gate: run.models[gate], index, lap, value, penalty,
    spoiled: spoiled > 0 }));

/** @type {(model: Model, time: number) => boolean} */
export const isThere = ({ from = 0, until = Infinity }, time) => from <= time && time < until;

/** @type {(...kinds: number[]) => Model[]} */
export const modelsOf = (...kinds) => run.models.filter(({ kind }) => kinds.includes(kind));

/** @type {Map<Model | undefined, Model>} */
export const flapOf = new Map(modelsOf(Kind.FLAP).map((flap) => [run.models[flap.gate], flap]));

/** @type {(time: number) => number} How many events have happened. */
export const momentsBy = (time) => countWhile(moments.length, (i) => moments[i].time <= time);

/** @type {(path: number[][], time: number) => number} How many of its keys are past. */
export const keysBy = (path, time) => countWhile(path.length, (i) => path[i][0] <= time);

/** @type {(path: number[][], time: number) => number[]} Between its keys, of which it has some. */
export function keyAt(path, time) {
  const next = keysBy(path, time);
  const before = path[Math.max(next - 1, 0)];
  const after = path[Math.min(next, path.length - 1)];
  const share = clamp((time - before[0]) / (after[0] - before[0] || 1), 0, 1);
  return before.map((value, column) => value + share * (after[column] - value));
}

/** @type {(model: Model, time: number) => {position: Vec, turn: Vec, solid: boolean}} */
export function poseAt({ path, origin }, time) {
  if (!path.length) return { position: origin, turn: NO_TURN, solid: false };
  const key = keyAt(path, time);
  return {
    position: key.slice(1, 4),
    turn: key.length > 4 ? unit(key.slice(4, 8)) : NO_TURN,
    // Solid throughout the frame in which it shut, so that it is at the time of the event.
    solid: key[8] > 0,
  };
}

/** @type {(path: number[][], index: number) => boolean} Whether that key was jumped to. */
export const jumpsTo = (path, index) => index > 0 && path[index][0] === path[index - 1][0];

/** @type {(model: Model, time: number, offset: number) => Vec} It stops short of any jump. */
export function positionNear(model, time, offset) {
  const { path } = model;
  const [now, then] = [time, time + offset].map((instant) => keysBy(path, instant));
  for (let key = now; key < then; key++) if (jumpsTo(path, key)) return path[key - 1].slice(1, 4);
  for (let key = now - 1; key >= then; key--) if (jumpsTo(path, key)) return path[key].slice(1, 4);
  return poseAt(model, time + offset).position;
}

/**
 * Where an event happened: an instant earlier, since a game may answer it with a teleport.
 * @type {(actor: Model, moment: Moment) => Vec}
 */
export const placeOf = (actor, { time }) => poseAt(actor, time - run.duration * 1e-7).position;
