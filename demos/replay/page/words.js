// Numbers, names and events as the page words them.

import { Type, run } from "./run.js";

/** @typedef {import("./run.js").Model} Model */

const LONGEST_LABEL = 24;

/** @type {(time: number) => string} The world's clock, at a time of the run. */
export const clockText = (time) => (run.start + time).toFixed(3);

/** @type {(value: number) => string} To three digits. */
export const roughly = (value) => `${Number(value.toPrecision(3))}`;

/** @type {(seconds: number, digits?: number) => string} */
export const signed = (seconds, digits = 3) => {
  const size = Math.abs(seconds).toFixed(digits);
  return `${seconds < 0 && Number(size) ? "−" : "+"}${size}`;
};

/** @type {(name: string) => string} */
function shortened(name) {
  const letters = [...name];
  return letters.length <= LONGEST_LABEL ? name
    : `${letters.slice(0, 12).join("")}…${letters.slice(13 - LONGEST_LABEL).join("")}`;
}

/** @type {Map<string, number>} */
const shortUses = new Map();
for (const name of new Set(run.models.map((model) => model.name))) {
  shortUses.set(shortened(name), (shortUses.get(shortened(name)) || 0) + 1);
}

/** @type {(model: Model) => string} Cut in the middle, unless two would then read alike. */
export const shortName = ({ name }) =>
  (shortUses.get(shortened(name)) === 1 ? shortened(name) : name);

/** @type {(moment: import("./run.js").Moment) => string} */
export function describe({ type, actor, gate, lap, value, penalty, spoiled }) {
  const [who, where] = [actor, gate].map((model) => (model ? model.name : "?"));
  switch (type) {
  case Type.PASSED: return `${who} passed ${where}`;
  case Type.GOT_PAST: return `${who} got past ${where}`;
  case Type.BLOCKED: return `${who} blocked by ${where}`;
  case Type.REACHED: return `${who} reached ${where}`;
  case Type.MISSED: return `${who} missed ${where} by ${roughly(value)}`;
  case Type.LAP: return `${who} lap ${lap} in ${value.toFixed(3)}${spoiled ? ", not clean" : ""}`;
  case Type.FALSE_START: return `${who} jumped the start` +
    (penalty ? `, for ${roughly(penalty)} s of penalty` : "");
  case Type.WRONG_WAY: return `${who} is going the wrong way`;
  case Type.RIGHT_WAY: return `${who} is going the right way`;
  default: return `${who} finished in ${value.toFixed(3)}` +
    (penalty ? `, with ${roughly(penalty)} s of penalty` : "");
  }
}
