// The panel that compares two racers, over the whole run.

import { actionButton, element, fillMenu, tableRow } from "./dom.js";
import { largestLosses, stretchesOf, summedByGate } from "./losses.js";
import { gateName, progressAt, racerOf, racers, standingsAt } from "./race.js";
import { byId, run } from "./run.js";
import { roughly, signed } from "./words.js";

/** @typedef {import("./losses.js").Stretch} Stretch */
/** @typedef {import("./race.js").Racer} Racer */

/** @type {(racer: Racer, index: number, laps: number[]) => string[]} Their names. */
const alternativesTaken = ({ splits }, index, laps) => [...new Set(laps
  .flatMap((lap) => (splits.get(`${lap} ${index}`) || {}).gate || [])
  .filter((gate) => gate.alternative).map((gate) => gate.name))];

/** @type {(racer: Racer, index: number, laps: number[]) => HTMLElement[]} What it did there. */
function notesOn(racer, index, laps) {
  const misses = laps.flatMap((lap) => racer.misses.get(`${lap} ${index}`) || []);
  const missed = misses.length > 1 ? `✕ ${misses.length} times`
    : misses.map(({ value }) => `✕ by ${roughly(value)}`).join();
  return [...(missed ? [element("small", "miss", missed)] : []),
    ...alternativesTaken(racer, index, laps).map((name) => element("small", "", name))];
}

/** @type {(pair: Racer[], stretches: Stretch[], laps: number[], jump: (index: number) => void) =>
 *   HTMLElement[]} */
function comparisonRows(pair, stretches, laps, jump) {
  const worst = largestLosses(stretches);
  const largest = stretches.reduce((most, { loss }) => Math.max(most, Math.abs(loss) || 0), 1e-3);
  return stretches.map((stretch) => {
    const { index, times, loss } = stretch;
    const rank = worst.indexOf(stretch) + 1;
    const name = actionButton(() => jump(index), gateName(index));
    name.title = "Go to the start of this stretch, in the lap where it lost most";
    const row = tableRow(name,
      ...pair.map((racer, i) => element("span", "", Number.isNaN(loss) ? "–" : times[i].toFixed(3),
        ...notesOn(racer, index, laps))),
      Number.isNaN(loss) ? "skipped" : `${rank ? `▲${rank} ` : ""}${signed(loss)}`);
    row.className = rank ? "worst" : loss < 0 ? "gain" : "";
    row.style.setProperty("--share", `${100 * (Math.abs(loss) || 0) / largest}%`);
    return row;
  });
}

/** @type {(name: string, times: number[]) => HTMLElement} */
const sumRow = (name, times) =>
  tableRow(name, ...times.map((time) => time.toFixed(3)), signed(times[0] - times[1]));

/**
 * The pair changes only when the viewer picks a racer or a rival. `link` gives the comparison for
 * the address while it is shown, and `follow` takes it from there.
 * @type {(choose: (ship: import("./run.js").Model) => void, pauseAt: (time: number) => void) =>
 *   {show: (choice: import("./picture.js").Choice) => void, link: () => Record<string, string>,
 *   follow: (link: URLSearchParams) => void}}
 */
export function createComparison(choose, pauseAt) {
  const order = standingsAt(run.duration);
  const names = order.map(({ ship }, place) => `${place + 1}. ${ship.name}`);
  const [ownMenu, rivalMenu] = ["compare-own", "compare-rival"].map((id) => fillMenu(id, names));
  const mostLaps = racers.reduce((most, racer) =>
    Math.max(most, progressAt(racer, run.duration).lap), 1);
  const allLaps = Array.from({ length: mostLaps }, (_, i) => i + 1);
  const lapMenu = fillMenu("compare-lap", ["All laps", ...allLaps.map((lap) => `Lap ${lap}`)]);
  lapMenu.hidden = mostLaps < 2;
  let own = racerOf.get(run.models[run.favourite]) || order[0];
  /** @type {Racer | undefined} Until one is picked it is the winner, or else the runner-up. */
  let rival;
  let stale = true;
  const rivalNow = () => rival || order[Number(own === order[0])];
  const isShown = () => racers.length > 1 && Boolean(byId("compare-panel").offsetParent);

  function rewrite() {
    stale = false;
    const pair = [own, rivalNow()];
    // A menu that is stepped through with the arrow keys passes over the other's racer.
    [ownMenu, rivalMenu].forEach((menu, i) => {
      menu.selectedIndex = order.indexOf(pair[i]);
      order.forEach((racer, place) => (menu.options[place].disabled = racer === [rival, own][i]));
    });
    const lap = lapMenu.selectedIndex;
    const laps = lap ? [lap] : allLaps;
    const each = stretchesOf(pair).filter((stretch) => !lap || stretch.lap === lap);
    const shown = lap || mostLaps < 2 ? each : summedByGate(each);

    /** @type {(index: number) => void} */
    const showWorst = (index) => {
      const [stretch] = each.filter((one) => one.index === index)
        .sort((a, b) => (b.loss || 0) - (a.loss || 0));
      choose(own.ship);
      pauseAt(stretch.start);
    };
    const timed = summedByGate(each);
    const sums = [0, 1].map((i) => timed.reduce((sum, { times }) => sum + times[i], 0));
    const penalties = pair.map((racer) => progressAt(racer, run.duration).penalty);
    const penalised = !lap && penalties.some((penalty) => penalty > 0);
    byId("compare").replaceChildren(
      tableRow("To gate", ...pair.map(({ ship }) => ship.name), "Lost"),
      ...comparisonRows(pair, shown, laps, showWorst),
      ...(penalised ? [sumRow("Penalty", penalties)] : []),
      sumRow("Total", sums.map((sum, i) => sum + (penalised ? penalties[i] : 0))));

    const places = largestLosses(shown).map(({ index, loss }) => {
      const gates = [gateName(index), ...alternativesTaken(pair[0], index, laps)];
      return `${gates.join(" / ")} (${signed(loss)})`;
    }).join(", ");
    byId("verdict").textContent = !shown.length ? "They have no gate-to-gate time in common."
      : places ? `${pair[0].ship.name} lost most on the way to ${places}.`
        : `${pair[0].ship.name} lost no time.`;
  }

  ownMenu.onchange = () => choose(order[ownMenu.selectedIndex].ship);
  rivalMenu.onchange = lapMenu.onchange = ({ target }) => {
    if (target === rivalMenu) rival = order[rivalMenu.selectedIndex];
    stale = true;
    choose(own.ship);
  };
  return {
    show({ picked }) {
      const racer = racerOf.get(picked);
      if (racer && racer !== own) {
        if (racer === rival) rival = own;
        own = racer;
        stale = true;
      }
      if (stale && isShown()) rewrite();
    },
    link: () => (isShown() ? { racer: own.ship.name, rival: rivalNow().ship.name,
      ...(lapMenu.selectedIndex ? { lap: `${lapMenu.selectedIndex}` } : {}) } : {}),
    follow(link) {
      const [named, against] = ["racer", "rival"].map((key) =>
        order.find(({ ship }) => ship.name === link.get(key)));
      own = named || own;
      rival = against === own ? undefined : against;
      const lap = Number(link.get("lap"));
      lapMenu.selectedIndex = allLaps.includes(lap) ? lap : 0;
      stale = true;
    },
  };
}
