// Playback, and the controls.

import { pauseOf, readAddress, writeAddress } from "./address.js";
import { createComparison } from "./compare.js";
import { setText } from "./dom.js";
import { createEventList } from "./events.js";
import { arrangePanels, connectTabs, paintTicks, showComparison, writeHeadings } from "./frame.js";
import { progressAt, racerOf } from "./race.js";
import { Kind, byId, modelsOf, flapOf, moments, momentsBy, run } from "./run.js";
import { createSplits } from "./splits.js";
import {
  dragView, fitView, listenToPointers, paintStage, resizeView, setView, zoomView,
} from "./stage.js";
import { createGateList, createStandings } from "./standings.js";
import { clamp } from "./vector.js";
import { clockText } from "./words.js";

/** @typedef {import("./run.js").Model} Model */

const [viewMenu, trailsMenu, speedMenu] = ["view", "trails", "speed"].map((id) =>
  /** @type {HTMLSelectElement} */ (byId(id)));
const [scrubber, closeUpBox, keepBox] = ["scrubber", "show-close-up", "keep"].map((id) =>
  /** @type {HTMLInputElement} */ (byId(id)));

/** @type {import("./picture.js").Choice} */
const chosen = {
  time: 0,
  jumps: 0,
  trails: trailsMenu.value,
  focus: run.models[run.favourite] || modelsOf(Kind.FLAP)[0],
};
let playing = false;
/** The latest event, or the one picked of several at one instant; -1 before the first. */
let currentEvent = -1;
let lastTick = 0;
let frameRequested = false;
/** The keyboard's focus was moved by Tab, and not by a click. */
let tabbed = false;
/** Enter has worked the control that has the focus, so Space is not needed for that. */
let entered = false;
/** The last Space played or paused, and so must not also press a control. */
let spacePlayed = false;

const showEvents = createEventList(jumpToEvent);
const comparison = createComparison(chooseModel, pauseAt);
const panels = [createGateList(chooseModel), createStandings(chooseModel),
  createSplits(chooseModel), comparison.show];

/** @type {() => string} What a racer would see on its screen. */
function bannerText() {
  const [from, start] = run.countdown;
  if (chosen.time >= from && chosen.time < start) {
    return `Start in ${Math.ceil(start - chosen.time - 1e-6)}`;
  }
  const racer = racerOf.get(chosen.focus);
  return racer && progressAt(racer, chosen.time).wrongWay ? `◀ ${racer.ship.name}: wrong way` : "";
}

/** @type {(now: number) => void} */
function tick(now) {
  frameRequested = false;
  if (playing) {
    // A tab that was hidden goes on from where it was.
    moveTo(chosen.time + clamp((now - lastTick) / 1000, 0, 0.25) * Number(speedMenu.value));
    playing = chosen.time < run.duration;
  }
  lastTick = now;

  const clock = `${clockText(chosen.time)} s`;
  setText(byId("clock"), clock);
  setText(byId("play"), playing ? "Pause" : "Play");
  setText(byId("banner"), bannerText());
  scrubber.value = `${chosen.time}`;
  scrubber.setAttribute("aria-valuetext", clock);
  const { focus } = chosen;
  byId("close-pane").hidden = !focus || !closeUpBox.checked;
  if (focus) {
    const { name } = focus.kind === Kind.FLAP ? run.models[focus.gate] : focus;
    setText(byId("caption"), racerOf.has(focus) ? `Behind ${name}` : `${name}, from the side`);
    setText(byId("keep-name"), `Keep to ${name}`);
  }
  panels.forEach((show) => show(chosen));
  writeAddress(playing ? undefined : chosen.time,
    { ...(chosen.picked && { racer: chosen.picked.name }), ...comparison.link() });
  showEvents(currentEvent, chosen.jumps);
  paintStage(chosen);
}

function redraw() {
  if (!frameRequested) requestAnimationFrame(tick);
  frameRequested = true;
}

/** @type {(time: number) => void} */
function moveTo(time) {
  chosen.time = clamp(time, 0, run.duration);
  currentEvent = momentsBy(chosen.time) - 1;
  redraw();
}

/** @type {(time: number) => void} At the viewer's wish, which brings the lists along. */
function seek(time) {
  chosen.jumps++;
  moveTo(time);
}

/** @type {(time: number) => void} */
function pauseAt(time) {
  playing = false;
  seek(time);
}

function togglePlay() {
  playing = !playing;
  lastTick = performance.now();
  if (playing) seek(chosen.time < run.duration ? chosen.time : 0);
  redraw();
}

/** @type {(model: Model) => void} */
function chooseModel(model) {
  chosen.focus = chosen.picked = model;
  keepBox.checked = true;
  redraw();
}

/** @type {(moment: import("./run.js").Moment) => Model | undefined} Its flap, or its racer. */
const subjectOf = ({ gate, actor }) => flapOf.get(gate) || (racerOf.has(actor) ? actor : undefined);

/** @type {(index: number) => void} */
function jumpToEvent(index) {
  if (!moments[index]) return;
  pauseAt(moments[index].time);
  currentEvent = index;
  chosen.focus = subjectOf(moments[index]) || chosen.focus;
}

/** @type {(step: number) => void} To the next event for 1, and the previous for -1. */
function stepEvents(step) {
  const moment = moments[currentEvent];
  let index = currentEvent + (step < 0 && moment && moment.time < chosen.time ? 0 : step);
  while (keepBox.checked && moments[index] && subjectOf(moments[index]) !== chosen.focus) {
    index += step;
  }
  jumpToEvent(index);
}

/** @type {() => boolean} False if the address has no time. */
function followAddress() {
  const link = readAddress();
  const pause = pauseOf(link);
  if (pause && pause.event >= 0) jumpToEvent(pause.event);
  if (pause && (pause.event < 0 || pause.time === run.duration)) pauseAt(pause.time);
  const model = [...racerOf.keys(), ...flapOf.values()]
    .find((candidate) => candidate && candidate.name === link.get("racer"));
  if (model) chooseModel(model);
  if (link.has("rival")) {
    comparison.follow(link);
    showComparison();
  }
  return Boolean(pause);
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
  p: () => stepEvents(-1),
  n: () => stepEvents(1),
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
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.key === "Tab") tabbed = true;
  if (event.key === "Tab" || event.key === "Enter") entered = event.key === "Enter";
  // Controls keep the keys that they need, and the browser its shortcuts; AltGr types brackets.
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) &&
    !event.getModifierState("AltGraph");
  const taken = event.key === " "
    ? tabbed && !entered && target.matches("button, summary, select, [type=checkbox]")
    : target.matches("select, option");
  spacePlayed = event.key === " " && !shortcut && !taken;
  if (!action || shortcut || taken) return;
  event.preventDefault();
  action(event.shiftKey);
  redraw();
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
  byId("previous").onclick = () => stepEvents(-1);
  byId("next").onclick = () => stepEvents(1);
  byId("follow").onclick = thenRedraw(() => chosen.jumps++);
  byId("events").onscroll = closeUpBox.onchange = redraw;
  connectTabs(redraw);
  scrubber.max = `${run.duration}`;
  scrubber.oninput = () => pauseAt(Number(scrubber.value));
  document.onkeydown = press;
  // Some browsers press a control when Space comes up.
  document.onkeyup = (event) => {
    if (spacePlayed) event.preventDefault();
  };
  document.onpointerdown = () => {
    tabbed = false;
  };
  window.onhashchange = followAddress;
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
arrangePanels();
byId("keep-label").hidden = !chosen.focus;
if (run.sideOn) setText(viewMenu.querySelector("[value=above]") || viewMenu, "From the side");
viewMenu.value = run.table ? "above" : run.zUp ? "z" : "y";
setView(viewMenu.value);

seek(0);
if (!followAddress() && !matchMedia("(prefers-reduced-motion: reduce)").matches) togglePlay();
