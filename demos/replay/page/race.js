// Each racer's progress at a given time, worked out from the events.

import { Kind, State, Type, figuresOf, moments, poseAt, run } from "./run.js";
import { countWhile, norm, sub } from "./vector.js";

/** @typedef {import("./run.js").Figure} Figure */

/**
 * Where a racer stands from `time` on. `gap` is behind the first to take the same gate.
 * @typedef {{time: number, lap: number, index: number, missed: boolean, finish: number,
 *   gap: number}} Progress
 */

/**
 * @typedef {object} Racer
 * @property {Figure} ship
 * @property {number} total
 * @property {number} laps
 * @property {number} finalPlace
 * @property {Progress[]} history
 * @property {Map<string, import("./run.js").Moment>} splits By "lap index"; by "lap" for its time.
 */

/** @type {Map<number, Figure>} The first of two gates with one index is the one that counts. */
export const waypoints = new Map(
  figuresOf(Kind.WAYPOINT).reverse().map((gate) => [gate.index, gate]));

/** @type {Racer[]} */
export const racers = run.racers.map(({ figure, total, laps, lap, index, missed, finish }) => ({
  ship: run.figures[figure],
  total,
  laps,
  finalPlace: run.standings.indexOf(figure),
  history: [{ time: -Infinity, lap, index, missed: missed > 0, finish, gap: 0 }],
  splits: new Map(),
}));

/** @type {Map<Figure | undefined, Racer>} */
export const racerOf = new Map(racers.map((racer) => [racer.ship, racer]));

/** @type {Map<string, number>} */
const firstThrough = new Map();

/** @type {(total: number, at: {lap: number, index: number}) => number} */
const gatesTaken = (total, { lap, index }) => (lap - 1) * total + index;

// Who was first through a gate is unknown if that was before a save, or events were thinned out.
const gapsKnownFrom = moments.length < run.eventCount ? Infinity
  : run.racers.reduce((most, entrant) => Math.max(most, gatesTaken(entrant.total, entrant)), 0);

for (const moment of moments) {
  const { time, type, lap, index, value } = moment;
  const racer = racerOf.get(moment.actor);
  if (!racer || type === Type.PASSED) continue;
  const now = { ...racer.history[racer.history.length - 1], time, lap, missed: false };
  const key = `${lap} ${index}`;
  if (type === Type.REACHED) {
    if (!firstThrough.has(key)) firstThrough.set(key, time);
    const known = gatesTaken(racer.total, moment) >= gapsKnownFrom;
    Object.assign(now, { index: index + 1, gap: known ? time - Number(firstThrough.get(key)) : 0 });
    racer.splits.set(key, moment);
  } else if (type === Type.MISSED) {
    Object.assign(now, { index, missed: true });
  } else if (type === Type.LAP) {
    if (lap < racer.laps) Object.assign(now, { index: 0, lap: lap + 1 });
    racer.splits.set(`${lap}`, moment);
  } else {
    Object.assign(now, { index: racer.total, finish: value });
    if (racer.laps === 1) racer.splits.set("1", moment);
  }
  racer.history.push(now);
}

/** @type {(racer: Racer, time: number) => Progress} */
export const progressAt = ({ history }, time) =>
  history[countWhile(history.length, (i) => history[i].time <= time) - 1];

/** @type {(gate: Figure, progress?: Progress) => number} */
export function stateOf({ index }, progress) {
  if (!progress || index > progress.index) return State.FUTURE;
  if (index < progress.index) return State.REACHED;
  if (progress.finish >= 0) return State.FUTURE;
  return progress.missed ? State.MISSED : State.ACTIVE;
}

/** @type {(time: number) => Racer[]} The library's rule; at the end, its own answer. */
export function standingsAt(time) {
  const rows = racers.map((racer) => {
    const { lap, index, finish } = progressAt(racer, time);
    const gate = waypoints.get(index) || racer.ship;
    const distance = norm(sub(poseAt(gate, time).position, poseAt(racer.ship, time).position));
    const taken = gatesTaken(racer.total, { lap, index });
    return { racer, finish: finish < 0 ? Number.MAX_VALUE : finish, taken, distance };
  });
  rows.sort((a, b) => (time >= run.duration
    ? a.racer.finalPlace - b.racer.finalPlace
    : a.finish - b.finish || b.taken - a.taken || a.distance - b.distance));
  return rows.map(({ racer }) => racer);
}
