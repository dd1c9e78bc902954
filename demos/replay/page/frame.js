// What stands round the picture: headings, legend, tabs and the timeline's ticks.

import { tint } from "./brush.js";
import { element } from "./dom.js";
import { ROUTE_COLOR } from "./ground.js";
import { racers } from "./race.js";
import {
  EVENT_LOOKS, Kind, OPEN_LOOK, SOLID_LOOK, STATE_SYMBOLS, Type, byId, jumpsTo, modelsOf, moments,
  run,
} from "./run.js";

const phone = matchMedia("(max-width: 820px), (max-height: 480px)");
const [statusTab, eventsTab, splitsTab, compareTab] = byId("tabs").querySelectorAll("button");

/** Each event as a stroke above the scrubber: short for a gate reached, tall for the rest. */
export function paintTicks() {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("ticks"));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(canvas, { width: canvas.clientWidth, height: 12 });
  for (const { time, type } of moments) {
    context.fillStyle = EVENT_LOOKS[type].color;
    const x = Math.round(time / run.duration * (canvas.width - 2));
    context.fillRect(x, type === Type.REACHED ? 8 : 0, 2, 12);
  }
}

function writeLegend() {
  const states = ["to come", "next", "missed", "reached"].map((word, state) =>
    ({ text: `${STATE_SYMBOLS[state]} ${word}`, color: tint(run.stateColors[state], 0.4) }));
  /** @type {(type: number, word: string) => {text: string, color: string}[]} */
  const ifSeen = (type, word) => (moments.some((moment) => moment.type === type)
    ? [{ text: `${EVENT_LOOKS[type].symbol} ${word}`, color: EVENT_LOOKS[type].color }] : []);
  const legend = [
    ...(modelsOf(Kind.WAYPOINT).length ? states : []),
    ...(run.legs.length ? [{ text: "▬ route", color: ROUTE_COLOR }] : []),
    ...(modelsOf(Kind.FLAP).length ? [OPEN_LOOK, SOLID_LOOK] : []),
    ...ifSeen(Type.PASSED, "passed"),
    ...ifSeen(Type.GOT_PAST, "got past"),
    ...ifSeen(Type.BLOCKED, "blocked"),
    ...ifSeen(Type.FALSE_START, "false start"),
    ...(modelsOf(Kind.BALL, Kind.SHIP).some(({ path }) => path.some((_, i) => jumpsTo(path, i)))
      ? [{ text: "┈ teleport", color: "#e8edf7" }] : []),
    { text: `▦ grid: ${run.cell}`, color: "#97a3bd" },
  ];
  for (const { text, color } of legend) {
    const entry = element("span", "", text);
    entry.style.color = color;
    byId("legend").append(entry);
  }
}

export function writeHeadings() {
  document.title = `${run.title} · waygate replay`;
  byId("title").textContent = run.title;
  byId("summary").textContent =
    `${run.duration.toFixed(1)} s, ${run.eventCount} event${run.eventCount === 1 ? "" : "s"}` +
    (run.trailError ? `. A long run: paths are thinned, and off by up to ${run.trailError}` : "") +
    (run.sheetInterval ? `. Places may be ${run.sheetInterval} s late` : "");
  writeLegend();
}

/** @type {(changed: () => void) => void} */
export function connectTabs(changed) {
  const tabs = [statusTab, eventsTab, splitsTab, compareTab];
  for (const tab of tabs) {
    tab.onclick = () => {
      byId("panels").dataset.tab = tab.dataset.tab;
      tabs.forEach((other) => other.setAttribute("aria-pressed", `${other === tab}`));
      changed();
    };
  }
  if (!racers.length) statusTab.textContent = "Gates";
  statusTab.hidden = !racers.length && !modelsOf(Kind.FLAP).length;
  splitsTab.hidden = !racers.length;
  compareTab.hidden = racers.length < 2;
  (phone.matches && racers.length > 1 ? statusTab : eventsTab).click();
}

export function showComparison() {
  if (!compareTab.hidden) compareTab.click();
}

/** A table leaves room for the close-up beside it. A course needs the whole stage. */
export function arrangePanels() {
  phone.onchange = arrangePanels;
  byId(run.table || phone.matches ? "stage" : "panels").append(byId("close-pane"));
  /** @type {HTMLInputElement} */ (byId("show-close-up")).checked = run.table || !phone.matches;
  if (!phone.matches && byId("panels").dataset.tab === "status") eventsTab.click();
}
