// Each racer's progress at a given time. The timing sheet has it as of each frame's end, and the
// events bring it forward to their own instants.

import { Kind, State, Type, modelsOf, keyAt, moments, run } from "./run.js";
import { countWhile } from "./vector.js";

/** @typedef {import("./run.js").Model} Model */
/** @typedef {import("./run.js").Moment} Moment */

/**
 * Where a racer stands from `time` on. `finish` is its race time, and negative until it has one.
 * `gateGap` is behind the first to take its latest gate.
 * @typedef {{time: number, place: number, lap: number, index: number, missed: boolean,
 *   wrongWay: boolean, out: boolean, flyingIn: boolean, absent: boolean, penalty: number,
 *   finish: number, gateGap: number}} Progress
 */

/**
 * @typedef {object} Racer
 * @property {Model} ship
 * @property {number} total
 * @property {number} laps
 * @property {boolean} endless
 * @property {number[][]} gaps Rows of time and seconds behind the leader, in a race.
 * @property {Progress[]} history
 * @property {Map<string, Moment>} splits By "lap index"; by "lap" for its time.
 * @property {Map<string, Moment>} misses By "lap index".
 * @property {Moment} [falseStart]
 */

/** @type {Map<number, Model>} Of two gates with one index, the first that stays is named. */
export const waypoints = new Map(modelsOf(Kind.WAYPOINT).filter((gate) => !gate.alternative)
  .reverse().sort((a, b) => Number("until" in b) - Number("until" in a))
  .map((gate) => [gate.index, gate]));

/** @type {(index: number) => string} */
export const gateName = (index) => (waypoints.get(index) || { name: `${index}` }).name;

/** @type {(row: number[], gateGap: number) => Progress} */
const fromSheet = ([time, place, lap, index, flags, penalty = 0, raceTime], gateGap) => ({
  time,
  place,
  lap,
  index,
  missed: (flags & 1) > 0,
  wrongWay: (flags & 2) > 0,
  finish: flags & 4 ? raceTime : -1,
  out: (flags & 8) > 0,
  flyingIn: (flags & 16) > 0,
  absent: (flags & 32) > 0,
  penalty,
  gateGap,
});

/** @type {Racer[]} */
export const racers = run.racers.map(({ model, total, laps, endless, sheet, path }) => ({
  ship: run.models[model],
  total,
  laps,
  endless,
  gaps: path,
  history: [{ ...fromSheet(sheet[0], 0), time: -Infinity }],
  splits: new Map(),
  misses: new Map(),
}));

/** @type {Map<Model | undefined, Racer>} */
export const racerOf = new Map(racers.map((racer) => [racer.ship, racer]));

/** @type {(racer: Racer, at: {lap: number, index: number, flyingIn?: boolean}) => number} */
export const gatesTaken = ({ total }, { lap, index, flyingIn }) =>
  (flyingIn ? 0 : (lap - 1) * total + index);

/** @type {Map<string, number>} */
const firstThrough = new Map();

// Who was first through a gate is unknown if that was before a save, or events were thinned out.
const gapsKnownFrom = moments.length < run.eventCount ? Infinity
  : racers.reduce((most, racer) => Math.max(most, gatesTaken(racer, racer.history[0])), 0);

/** @type {(racer: Racer, moment: Moment) => Partial<Progress>} Files it, and says what changed. */
function takeIn(racer, moment) {
  const { time, type, lap, index, value, penalty } = moment;
  const key = `${lap} ${index}`;
  if (type === Type.REACHED) {
    if (!firstThrough.has(key)) firstThrough.set(key, time);
    const known = gatesTaken(racer, moment) >= gapsKnownFrom;
    const gateGap = known ? time - Number(firstThrough.get(key)) : 0;
    racer.splits.set(key, moment);
    return { lap, index: index + 1, missed: false, flyingIn: false, gateGap };
  }
  if (type === Type.MISSED) {
    racer.misses.set(key, moment);
    return { lap, index, missed: true };
  }
  if (type === Type.LAP) {
    racer.splits.set(`${lap}`, moment);
    return lap < racer.laps ? { index: 0, lap: lap + 1, missed: false } : {};
  }
  if (type === Type.FALSE_START) racer.falseStart = moment;
  if (type !== Type.FINISHED) return {};
  if (racer.laps === 1) racer.splits.set("1", { ...moment, value: value - penalty });
  return { lap, index: racer.total, missed: false, finish: value, penalty };
}

/** @type {{time: number, racer?: Racer, moment?: Moment, row?: number[]}[]} */
const changes = [
  ...moments.map((moment) => ({ time: moment.time, racer: racerOf.get(moment.actor), moment })),
  ...run.racers.flatMap(({ sheet }, i) =>
    sheet.slice(1).map((row) => ({ time: row[0], racer: racers[i], row }))),
];
for (const { time, racer, moment, row = [] } of changes.sort((a, b) => a.time - b.time)) {
  if (!racer) continue;
  const before = racer.history[racer.history.length - 1];
  racer.history.push(
    moment ? { ...before, time, ...takeIn(racer, moment) } : fromSheet(row, before.gateGap));
}

/** @type {(racer: Racer, time: number) => Progress} */
export const progressAt = ({ history }, time) =>
  history[countWhile(history.length, (i) => history[i].time <= time) - 1];

/** @type {(time: number) => Racer[]} */
export const standingsAt = (time) =>
  [...racers].sort((a, b) => progressAt(a, time).place - progressAt(b, time).place);

/** @type {(racer: Racer, leader: Racer, time: number) => number} Seconds; 0 if unknown. */
export function gapAt(racer, leader, time) {
  const [own, first] = [racer, leader].map((either) => progressAt(either, time));
  if (racer === leader || own.out || own.absent) return 0;
  if (own.finish >= 0 && first.finish >= 0 && own.lap === first.lap) {
    return own.finish - first.finish;
  }
  return run.isRace ? keyAt(racer.gaps, time)[1] : own.gateGap;
}

/**
 * How a gate looks to a racer. `wait` counts the gates before it is due, but is a half for the one
 * that has just been left behind. It is `spare` if the racer took another of its index, and
 * `skipped` if it was missed and left behind.
 * @type {(gate: Model, racer: Racer | undefined, time: number) =>
 *   {state: number, wait: number, spare?: boolean, skipped?: boolean}}
 */
export function prospectOf(gate, racer, time) {
  if (!racer) return { state: State.FUTURE, wait: gate.index };
  const { lap, index, missed, finish, flyingIn } = progressAt(racer, time);
  const due = gate.index - index + (gate.index < index ? racer.total : 0);
  const isLatest = gate.index === index - 1 || (due === racer.total - 1 && lap > 1);
  const wait = isLatest && !flyingIn ? 0.5 : due;
  if (gate.index === index && finish < 0) {
    return { state: missed ? State.MISSED : State.ACTIVE, wait };
  }
  if (gate.index >= index || flyingIn) return { state: State.FUTURE, wait };
  const taken = racer.splits.get(`${lap} ${gate.index}`);
  if (!taken && racer.misses.has(`${lap} ${gate.index}`)) {
    return { state: State.MISSED, wait, skipped: true };
  }
  const spare = taken ? taken.gate !== gate : gate.alternative;
  return { state: spare ? State.FUTURE : State.REACHED, wait, spare };
}
