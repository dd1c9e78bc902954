// Playback, and the controls.

import { tint } from "./brush.js";
import {
  createEventList, createGateList, createSplits, createStandings, element, setText,
} from "./panels.js";
import { racerOf } from "./race.js";
import {
  EVENT_LOOKS, Kind, OPEN_LOOK, SOLID_LOOK, STATE_SYMBOLS, Type, byId, figuresOf, moments,
  momentsBy, run,
} from "./run.js";
import {
  dragView, fitView, listenToPointers, paintStage, resizeView, setView, zoomView,
} from "./stage.js";
import { clamp } from "./vector.js";

const [viewMenu, trailsMenu, speedMenu] = ["view", "trails", "speed"].map((id) =>
  /** @type {HTMLSelectElement} */ (byId(id)));
const [scrubber, closeUpBox] = ["scrubber", "show-close-up"].map((id) =>
  /** @type {HTMLInputElement} */ (byId(id)));

/** @type {import("./picture.js").Choice} */
const chosen = {
  time: 0,
  trails: trailsMenu.value,
  focus: run.figures[run.favourite] || figuresOf(Kind.FLAP)[0],
};
let playing = false;
/** The latest event, or the one picked of several at one instant; -1 before the first. */
let currentEvent = -1;
let lastTick = 0;
let frameRequested = false;

const showEvents = createEventList(jumpToEvent);
const panels = [createGateList(setFocus), createStandings(setFocus), createSplits()];

/** @type {(now: number) => void} */
function tick(now) {
  frameRequested = false;
  if (playing) {
    // A tab that was hidden goes on from where it was.
    seek(chosen.time + clamp((now - lastTick) / 1000, 0, 0.25) * Number(speedMenu.value));
    playing = chosen.time < run.duration;
  }
  lastTick = now;

  const clock = `${(run.start + chosen.time).toFixed(3)} s`;
  setText(byId("clock"), clock);
  setText(byId("play"), playing ? "Pause" : "Play");
  scrubber.value = `${chosen.time}`;
  scrubber.setAttribute("aria-valuetext", clock);
  const { focus } = chosen;
  byId("close-pane").hidden = !focus || !closeUpBox.checked;
  if (focus) {
    setText(byId("caption"), focus.kind === Kind.FLAP
      ? `${run.figures[focus.gate].name}, from the side` : `Behind ${focus.name}`);
  }
  panels.forEach((show) => show(chosen));
  showEvents(currentEvent);
  paintStage(chosen);
}

function redraw() {
  if (!frameRequested) requestAnimationFrame(tick);
  frameRequested = true;
}

/** @type {(time: number) => void} */
function seek(time) {
  chosen.time = clamp(time, 0, run.duration);
  currentEvent = momentsBy(chosen.time) - 1;
  redraw();
}

/** @type {(time: number) => void} */
function pauseAt(time) {
  playing = false;
  seek(time);
}

function togglePlay() {
  playing = !playing;
  lastTick = performance.now();
  if (playing && chosen.time >= run.duration) seek(0);
  redraw();
}

/** @type {(figure: import("./run.js").Figure) => void} */
function setFocus(figure) {
  chosen.focus = figure;
  redraw();
}

/** @type {(index: number) => void} */
function jumpToEvent(index) {
  if (!moments[index]) return;
  const { time, actor, gate, type } = moments[index];
  pauseAt(time);
  currentEvent = index;
  const subject = type === Type.PASSED
    ? figuresOf(Kind.FLAP).find((flap) => run.figures[flap.gate] === gate)
    : racerOf.has(actor) && actor;
  if (subject) setFocus(subject);
}

function previousEvent() {
  const moment = moments[currentEvent];
  jumpToEvent(currentEvent - Number(!moment || moment.time === chosen.time));
}

/** @type {(menu: HTMLSelectElement, index: number) => void} */
function select(menu, index) {
  menu.selectedIndex = clamp(index, 0, menu.length - 1);
  menu.dispatchEvent(new Event("change"));
}

/** @type {Record<string, (shift: boolean) => void>} */
const KEYS = {
  " ": togglePlay,
  arrowleft: () => seek(chosen.time - 1),
  arrowright: () => seek(chosen.time + 1),
  ",": () => pauseAt(chosen.time - 1 / 60),
  ".": () => pauseAt(chosen.time + 1 / 60),
  home: () => seek(0),
  end: () => seek(run.duration),
  p: previousEvent,
  n: () => jumpToEvent(currentEvent + 1),
  "[": () => select(speedMenu, speedMenu.selectedIndex - 1),
  "]": () => select(speedMenu, speedMenu.selectedIndex + 1),
  w: (shift) => dragView(0, 24, shift),
  a: (shift) => dragView(24, 0, shift),
  s: (shift) => dragView(0, -24, shift),
  d: (shift) => dragView(-24, 0, shift),
  "+": () => zoomView(1.3),
  "=": () => zoomView(1.3),
  "-": () => zoomView(1 / 1.3),
  f: fitView,
  c: () => closeUpBox.click(),
  v: () => select(viewMenu, (viewMenu.selectedIndex + 1) % viewMenu.length),
  t: () => select(trailsMenu, (trailsMenu.selectedIndex + 1) % trailsMenu.length),
};

/** @type {(event: KeyboardEvent) => void} */
function press(event) {
  const action = KEYS[event.key.toLowerCase()];
  const target = /** @type {Element} */ (event.target);
  // Controls keep the keys that they need, and the browser its shortcuts; AltGr types brackets.
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) &&
    !event.getModifierState("AltGraph");
  const taken = (target.matches("select") && (event.key.length > 1 || event.key === " ")) ||
    (event.key === " " && target.matches("button, summary"));
  if (!action || shortcut || taken) return;
  event.preventDefault();
  action(event.shiftKey);
  redraw();
}

/** Each event as a stroke above the scrubber: short for a gate reached, tall for the rest. */
function paintTicks() {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("ticks"));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(canvas, { width: canvas.clientWidth, height: 12 });
  for (const { time, type } of moments) {
    context.fillStyle = EVENT_LOOKS[type].color;
    const x = Math.round(time / run.duration * (canvas.width - 2));
    context.fillRect(x, type === Type.REACHED ? 8 : 0, 2, 12);
  }
}

function writeHeadings() {
  document.title = `${run.title} · waygate replay`;
  byId("title").textContent = run.title;
  byId("summary").textContent =
    `${run.duration.toFixed(1)} s, ${run.eventCount} event${run.eventCount === 1 ? "" : "s"}` +
    (run.trailError ? `. A long run: paths are thinned, and off by up to ${run.trailError}` : "");
  const states = ["to come", "next", "missed", "reached"].map((word, state) =>
    ({ text: `${STATE_SYMBOLS[state]} ${word}`, color: tint(run.stateColors[state], 0.4) }));
  const passed = { text: `${EVENT_LOOKS[Type.PASSED].symbol} passed`, color: EVENT_LOOKS[0].color };
  const legend = [
    ...(figuresOf(Kind.WAYPOINT).length ? states : []),
    ...(figuresOf(Kind.FLAP).length ? [OPEN_LOOK, SOLID_LOOK, passed] : []),
  ];
  for (const { text, color } of legend) {
    const entry = element("span", "", text);
    entry.style.color = color;
    byId("legend").append(entry);
  }
}

function connectControls() {
  /** @type {(action: () => void) => () => void} */
  const thenRedraw = (action) => () => {
    action();
    redraw();
  };
  byId("play").onclick = togglePlay;
  byId("zoom-in").onclick = thenRedraw(() => zoomView(1.3));
  byId("zoom-out").onclick = thenRedraw(() => zoomView(1 / 1.3));
  byId("fit").onclick = thenRedraw(fitView);
  viewMenu.onchange = thenRedraw(() => setView(viewMenu.value));
  trailsMenu.onchange = thenRedraw(() => (chosen.trails = trailsMenu.value));
  closeUpBox.onchange = redraw;
  scrubber.max = `${run.duration}`;
  scrubber.oninput = () => pauseAt(Number(scrubber.value));
  document.onkeydown = press;
  listenToPointers(redraw);
  const observer = new ResizeObserver(thenRedraw(() => {
    resizeView();
    paintTicks();
  }));
  observer.observe(byId("overview"));
  observer.observe(byId("ticks"));
}

writeHeadings();
connectControls();
// A table leaves room for the close-up beside it; a course needs the whole stage.
if (!run.table) byId("panels").prepend(byId("close-pane"));
viewMenu.value = run.table ? "above" : run.zUp ? "z" : "y";
setView(viewMenu.value);

// "#t=12.5" in the address opens the page paused at that time.
const linkedTime = parseFloat(new URLSearchParams(location.hash.slice(1)).get("t") || "");
seek(linkedTime - run.start || 0);
if (Number.isNaN(linkedTime) && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
  togglePlay();
}
