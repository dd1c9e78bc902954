// The panel of one racer's running time at each gate, a column to a lap.

import { Follower, element, fillMenu, tableRow } from "./dom.js";
import { gateName, progressAt, racerOf, standingsAt } from "./race.js";
import { byId, run } from "./run.js";
import { clamp } from "./vector.js";
import { roughly } from "./words.js";

// A long run shows a window onto the table, around the present.
const SPLIT_ROWS = 50;
const SPLIT_LAPS = 3;

/** @type {(around: number, size: number, total: number) => number[]} */
const indicesNear = (around, size, total) => Array.from({ length: Math.min(size, total) },
  (_, i) => clamp(around - (size >> 1), 0, Math.max(total - size, 0)) + i);

/** @type {(racer: import("./race.js").Racer, key: string, time: number) => HTMLElement} */
function splitCell({ splits, misses }, key, time) {
  const [split, miss] = [splits, misses].map((all) => all.get(key))
    .map((moment) => (moment && moment.time <= time ? moment : undefined));
  const cell = element("span", "", split ? split.value.toFixed(3) : "–");
  if (miss) cell.append(element("small", "miss", `✕ by ${roughly(miss.value)}`));
  if (split && split.spoiled) cell.append(element("small", "miss", "not clean"));
  if (split && split.gate && split.gate.alternative) {
    cell.append(element("small", "", split.gate.name));
  }
  return cell;
}

/**
 * @type {(choose: (ship: import("./run.js").Model) => void) =>
 *   (choice: import("./picture.js").Choice) => void} Returns its updater.
 */
export function createSplits(choose) {
  const order = standingsAt(run.duration);
  const menu = fillMenu("splits-racer", order.map(({ ship }) => ship.name));
  menu.onchange = () => choose(order[menu.selectedIndex].ship);
  const follower = new Follower(byId("splits-scroll"));
  /** @type {import("./race.js").Progress | undefined} */
  let shown;
  /** @type {import("./race.js").Racer | undefined} */
  let shownRacer;

  return ({ time, focus, jumps }) => {
    const racer = racerOf.get(focus);
    if (!racer || !byId("splits-panel").offsetParent) return;
    const now = progressAt(racer, time);
    const jumped = follower.check(jumps);
    if (now === shown && !jumped) return;
    // Another racer's times appear in the same rows, so that the two can be compared.
    const swapped = !jumped && racer !== shownRacer;
    [shown, shownRacer] = [now, racer];

    const laps = indicesNear(now.lap - 1, SPLIT_LAPS, racer.laps).map((lap) => lap + 1);
    const indices = indicesNear(now.index, SPLIT_ROWS, racer.total);
    const rows = indices.map((index) =>
      tableRow(gateName(index), ...laps.map((lap) => splitCell(racer, `${lap} ${index}`, time))));
    menu.selectedIndex = order.indexOf(racer);
    byId("splits").replaceChildren(tableRow("Gate", ...laps.map((lap) => `Lap ${lap}`)), ...rows,
      tableRow("Lap time", ...laps.map((lap) => splitCell(racer, `${lap}`, time))));
    const latest = rows[clamp(now.index - 1 - indices[0], 0, rows.length - 1)];
    follower.reveal(swapped ? undefined : latest);
  };
}
