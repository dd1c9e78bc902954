// The lists beside the picture. A scene's names only ever become text nodes.

import { progressAt, racerOf, racers, standingsAt, waypoints } from "./race.js";
import {
  EVENT_LOOKS, Kind, OPEN_LOOK, SOLID_LOOK, Type, byId, figuresOf, moments, momentsBy, poseAt, run,
} from "./run.js";
import { clamp } from "./vector.js";

/** @typedef {import("./run.js").Figure} Figure */
/** @typedef {import("./run.js").Moment} Moment */
/** @typedef {import("./picture.js").Choice} Choice */

// A long run shows a window onto each list, around the present.
const EVENT_PAGE = 200;
const SPLIT_ROWS = 50;
const SPLIT_LAPS = 3;

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {(node: Node, text: string) => void} Leaves an unchanged node, and a selection, alone. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {(...cells: (Node | string)[]) => HTMLElement} */
const tableRow = (...cells) => element("tr", "", ...cells.map((cell) => element("td", "", cell)));

/** @type {(list: HTMLElement, item: HTMLElement) => void} Scrolls the list, and not the page. */
function reveal(list, item) {
  const margin = Math.min(2 * item.offsetHeight, list.clientHeight / 3);
  const least = item.offsetTop + item.offsetHeight + margin - list.clientHeight;
  list.scrollTop = clamp(list.scrollTop, least, item.offsetTop - margin);
}

/** @type {(moment: Moment) => string} */
export function describe({ type, actor, gate, lap, value }) {
  const [who, where] = [actor, gate].map((figure) => (figure ? figure.name : "?"));
  if (type === Type.PASSED) return `${who} ${value ? "passed" : "got past"} ${where}`;
  if (type === Type.LAP) return `${who} lap ${lap} in ${value.toFixed(3)}`;
  if (type === Type.FINISHED) return `${who} finished in ${value.toFixed(3)}`;
  return `${who} ${type === Type.MISSED ? "missed" : "reached"} ${where}`;
}

/** @type {(jump: (index: number) => void) => (current: number) => void} Returns its updater. */
export function createEventList(jump) {
  const list = byId("events");
  const thinned = moments.length < run.eventCount ? `, a sample of ${run.eventCount}` : "";
  byId("events-heading").textContent = `Events (${moments.length}${thinned})`;
  /** @type {Map<number, HTMLElement>} */
  const buttons = new Map();
  let shown = NaN;

  /** @type {(index: number) => HTMLElement} */
  function buttonFor(index) {
    const moment = moments[index];
    const symbol = element("span", "symbol", EVENT_LOOKS[moment.type].symbol);
    symbol.style.color = EVENT_LOOKS[moment.type].color;
    symbol.setAttribute("aria-hidden", "true");
    const button = element("button", "event", symbol, element("span", "what", describe(moment)),
      element("span", "when", (run.start + moment.time).toFixed(3)));
    button.title = describe(moment);
    button.onclick = () => jump(index);
    buttons.set(index, button);
    return button;
  }

  /** @type {(text: string, index: number) => HTMLElement[]} */
  const turner = (text, index) => (moments[index]
    ? [Object.assign(element("button", "", text), { onclick: () => jump(index) })]
    : []);

  return (current) => {
    if (current === shown || !moments.length) return;
    const hadFocus = list.contains(document.activeElement);
    const anchor = Math.max(current, 0);
    if (!buttons.has(anchor)) {
      const first = anchor - anchor % EVENT_PAGE;
      buttons.clear();
      list.replaceChildren(...turner("Earlier events…", first - 1),
        ...moments.slice(first, first + EVENT_PAGE).map((_, i) => buttonFor(first + i)),
        ...turner("Later events…", first + EVENT_PAGE));
    }
    buttons.forEach((button, index) => button.setAttribute("aria-current", `${index === current}`));
    const button = /** @type {HTMLElement} */ (buttons.get(anchor));
    if (hadFocus && !list.contains(document.activeElement)) button.focus({ preventScroll: true });
    reveal(list, button);
    shown = current;
  };
}

/**
 * Rows that each choose the focus. They are rewritten in place, so that the keyboard keeps its own.
 * @type {(id: string, count: number, columns: number, choose: (figure: Figure) => void) =>
 *   (rows: {figure: Figure, cells: string[]}[], focus?: Figure) => void}
 */
function createChooser(id, count, columns, choose) {
  const buttons = Array.from({ length: count }, () => element("button", ""));
  const lines = buttons.map((button) => tableRow(button, ...Array(columns - 1).fill("")));
  lines.forEach((line) => byId(id).append(line));
  byId(`${id}-panel`).hidden = !count;
  return (rows, focus) => rows.forEach(({ figure, cells }, i) => {
    cells.forEach((text, column) => setText(column ? lines[i].children[column] : buttons[i], text));
    buttons[i].style.setProperty("--swatch", figure.accent);
    buttons[i].setAttribute("aria-pressed", `${figure === focus}`);
    buttons[i].onclick = () => choose(figure);
  });
}

/** @type {(choose: (figure: Figure) => void) => (choice: Choice) => void} */
export function createGateList(choose) {
  const flaps = figuresOf(Kind.FLAP);
  const show = createChooser("gates", flaps.length, 3, choose);
  return ({ time, focus }) => {
    /** @type {Map<Figure | undefined, number>} */
    const passes = new Map();
    for (const { gate } of flaps.length ? moments.slice(0, momentsBy(time)) : []) {
      passes.set(gate, (passes.get(gate) || 0) + 1);
    }
    show(flaps.map((figure) => {
      const gate = run.figures[figure.gate];
      const look = poseAt(figure, time).solid ? SOLID_LOOK : OPEN_LOOK;
      const count = moments.length < run.eventCount ? "" : `${passes.get(gate) || 0} passed`;
      return { figure, cells: [gate.name, look.text, count] };
    }), focus);
  };
}

/** @type {(choose: (figure: Figure) => void) => (choice: Choice) => void} */
export function createStandings(choose) {
  const show = createChooser("standings", racers.length, 3, choose);
  return ({ time, focus }) => show(standingsAt(time).map((racer, place) => {
    const { lap, index, missed, finish, gap } = progressAt(racer, time);
    const where = `${racer.laps > 1 ? `L${lap} · ` : ""}${index}/${racer.total}`;
    const behind = gap > 0 ? `+${gap.toFixed(3)}` : "";
    const rest = finish >= 0 ? ["★ finished", finish.toFixed(3)]
      : [where, missed ? "✕ missed" : behind];
    return { figure: racer.ship, cells: [`${place + 1}. ${racer.ship.name}`, ...rest] };
  }), focus);
}

/** @type {() => (choice: Choice) => void} The running time at each gate, a column to a lap. */
export function createSplits() {
  /** @type {unknown} */
  let shown;
  return ({ time, focus }) => {
    const racer = racerOf.get(focus);
    byId("splits-panel").hidden = !racer;
    if (!racer || progressAt(racer, time) === shown) return;
    const now = progressAt(racer, time);
    shown = now;

    /** @type {(around: number, size: number, total: number) => number[]} */
    const near = (around, size, total) => Array.from({ length: Math.min(size, total) },
      (_, i) => clamp(around - (size >> 1), 0, Math.max(total - size, 0)) + i);
    const laps = near(now.lap - 1, SPLIT_LAPS, racer.laps).map((lap) => lap + 1);
    /** @type {(key: string) => string} */
    const split = (key) => {
      const moment = racer.splits.get(key);
      return moment && moment.time <= time ? moment.value.toFixed(3) : "–";
    };
    const indices = near(now.index, SPLIT_ROWS, racer.total);
    const rows = indices.map((index) =>
      tableRow((waypoints.get(index) || { name: `${index}` }).name,
        ...laps.map((lap) => split(`${lap} ${index}`))));
    byId("splits-heading").textContent = `Splits: ${racer.ship.name}`;
    byId("splits").replaceChildren(tableRow("Gate", ...laps.map((lap) => `Lap ${lap}`)), ...rows,
      tableRow("Lap time", ...laps.map((lap) => split(`${lap}`))));
    const latest = rows[clamp(now.index - 1 - indices[0], 0, rows.length - 1)];
    if (latest) reveal(/** @type {HTMLElement} */ (byId("splits").closest(".scroll")), latest);
  };
}
