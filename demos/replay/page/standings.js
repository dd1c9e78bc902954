// The lists that choose the focus: the racers by place, and the one-way gates.

import { element, setText, tableRow } from "./dom.js";
import { gapAt, progressAt, racers, standingsAt } from "./race.js";
import {
  Kind, OPEN_LOOK, SOLID_LOOK, Type, byId, isThere, modelsOf, moments, poseAt, run,
} from "./run.js";
import { countWhile } from "./vector.js";
import { roughly, signed } from "./words.js";

/** @typedef {import("./run.js").Model} Model */
/** @typedef {import("./race.js").Racer} Racer */
/** @typedef {(choose: (model: Model) => void) =>
 *   (choice: import("./picture.js").Choice) => void} Chooser Returns its updater. */

/**
 * Rows of a name, two cells and a line of notes. They are rewritten in place, so that the keyboard
 * keeps its own.
 * @type {(id: string, count: number, choose: (model: Model) => void) =>
 *   (rows: {model: Model, cells: string[], notes: string[]}[], focus?: Model) => void}
 */
function createChooser(id, count, choose) {
  const lines = Array.from({ length: count }, () =>
    tableRow(element("button", ""), "", "", ""));
  lines.forEach((line) => byId(id).append(line));
  byId(`${id}-panel`).hidden = !count;
  return (rows, focus) => lines.forEach((line, i) => {
    line.hidden = !rows[i];
    if (!rows[i]) return;
    const { model, cells, notes } = rows[i];
    const button = /** @type {HTMLElement} */ (line.querySelector("button"));
    [...cells, notes.filter(Boolean).join(" · ")].forEach((text, column) =>
      setText(column ? line.children[column] : button, text));
    line.style.setProperty("--swatch", model.accent);
    line.classList.toggle("chosen", model === focus);
    button.setAttribute("aria-pressed", `${model === focus}`);
    line.onclick = () => choose(model);
  });
}

/** @type {Chooser} */
export function createGateList(choose) {
  const flaps = modelsOf(Kind.FLAP);
  const show = createChooser("gates", flaps.length, choose);
  /** @type {Map<Model | undefined, Record<number, number[]>>} The times of each type of event. */
  const timesAt = new Map(flaps.map((flap) =>
    [run.models[flap.gate], { [Type.PASSED]: [], [Type.GOT_PAST]: [], [Type.BLOCKED]: [] }]));
  for (const { gate, type, time } of moments) {
    const times = timesAt.get(gate);
    if (times) times[type].push(time);
  }
  return ({ time, focus }) => show(flaps.filter((flap) => isThere(flap, time)).map((model) => {
    const gate = run.models[model.gate];
    /** @type {(type: number, word: string) => string} */
    const tally = (type, word) => {
      const times = (timesAt.get(gate) || {})[type];
      const count = countWhile(times.length, (i) => times[i] <= time);
      const shown = moments.length === run.eventCount && (count || type === Type.PASSED);
      return shown ? `${count} ${word}` : "";
    };
    const look = poseAt(model, time).solid ? SOLID_LOOK : OPEN_LOOK;
    const carried = gate.carrierName === undefined ? "" : `on ${gate.carrierName}`;
    return { model, cells: [gate.name, look.text, tally(Type.PASSED, "passed")],
      notes: [carried, tally(Type.GOT_PAST, "got past"), tally(Type.BLOCKED, "blocked")] };
  }), focus);
}

/** @type {(racer: Racer, now: import("./race.js").Progress) => string} */
function whereIs({ laps, total, endless }, { time, lap, index, finish, out, flyingIn, absent }) {
  if (finish >= 0) return `★ ${finish.toFixed(3)}`;
  if (absent) return time > 0 ? "left" : "not joined";
  if (out) return "out";
  if (endless) return `${index}`;
  return flyingIn ? "to the start" : `${laps > 1 ? `L${lap} · ` : ""}${index}/${total}`;
}

/** @type {(racer: Racer, time: number) => string} */
function missesBy(racer, time) {
  const past = [...racer.misses.values()].filter((miss) => miss.time <= time);
  const latest = past.pop();
  if (!latest) return "";
  return `✕ ${latest.gate ? latest.gate.name : "?"} by ${roughly(latest.value)}` +
    (past.length ? `, and ${past.length} more` : "");
}

/** @type {Chooser} */
export function createStandings(choose) {
  const show = createChooser("standings", racers.length, choose);
  return ({ time, focus }) => show(standingsAt(time).map((racer, place, [leader]) => {
    const now = progressAt(racer, time);
    const first = progressAt(leader, time);
    const gap = gapAt(racer, leader, time);
    const lapsDown = now.finish >= 0 && first.finish >= 0 ? first.lap - now.lap : 0;
    // A gap on the road is kept to a few milliseconds.
    const behind = lapsDown > 0 ? `+${lapsDown} lap${lapsDown > 1 ? "s" : ""}`
      : gap > 0 ? signed(gap, run.isRace && now.finish < 0 ? 2 : 3) : "";
    return {
      model: racer.ship,
      cells: [`${place + 1}. ${racer.ship.name}`, whereIs(racer, now), behind],
      notes: [now.wrongWay ? "◀ wrong way" : "", missesBy(racer, time),
        racer.falseStart && racer.falseStart.time <= time ? "⚑ false start" : "",
        now.penalty ? `${roughly(now.penalty)} s penalty` : ""],
    };
  }), focus);
}
