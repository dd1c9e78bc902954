// Where one racer lost time to another: their times from gate to gate.

import { gatesTaken } from "./race.js";

/** @typedef {import("./race.js").Racer} Racer */

/**
 * The way to a gate from the last that both racers took. `times` has the first racer's and the
 * second's, and `loss` is their difference. Both are NaN where a racer skipped the gate. The first
 * racer set out on it at the time `start`.
 * @typedef {{lap: number, index: number, start: number, times: number[], loss: number}} Stretch
 */

/** @type {(pair: Racer[]) => Stretch[]} In the order of the race. */
export function stretchesOf(pair) {
  const [first] = pair;
  const reached = pair.map((racer) => gatesTaken(racer, racer.history[racer.history.length - 1]));
  /** @type {Stretch[]} */
  const stretches = [];
  // The splits from before a save are unknown, and so are those that were thinned out.
  const known = Math.max(...pair.map((racer) => gatesTaken(racer, racer.history[0])));
  let before = known ? [NaN, NaN] : [0, 0];
  const [earliest] = first.splits.values();
  let start = earliest ? Math.max(earliest.time - earliest.value, 0) : 0;
  for (let count = known; count < Math.min(...reached); count++) {
    const [lap, index] = [Math.floor(count / first.total) + 1, count % first.total];
    const key = `${lap} ${index}`;
    const splits = pair.map((racer) => (racer.splits.get(key) || { value: NaN }).value);
    const times = splits.map((split, i) => split - before[i]);
    const skips = pair.map((racer) => !racer.splits.has(key) && racer.misses.has(key));
    const loss = times[0] - times[1];
    const skipped = skips.includes(true);
    if (skipped || !Number.isNaN(loss)) stretches.push({ lap, index, start, times, loss });
    if (skipped) continue;
    before = splits;
    start = (first.splits.get(key) || { time: start }).time;
  }
  return stretches;
}

/** @type {(stretches: Stretch[]) => Stretch[]} One for each gate, with no `lap` or `start`. */
export function summedByGate(stretches) {
  /** @type {Map<number, Stretch>} */
  const sums = new Map();
  for (const { index, times, loss } of stretches) {
    if (Number.isNaN(loss)) continue;
    const sum = sums.get(index) || { lap: 0, index, start: 0, times: [0, 0], loss: 0 };
    sums.set(index, { ...sum, times: sum.times.map((time, i) => time + times[i]),
      loss: sum.loss + loss });
  }
  return [...sums.values()].sort((a, b) => a.index - b.index);
}

/** @type {(stretches: Stretch[]) => Stretch[]} Up to three that show in milliseconds. */
export const largestLosses = (stretches) =>
  stretches.filter(({ loss }) => loss >= 0.0005).sort((a, b) => b.loss - a.loss).slice(0, 3);
