// Paints the run at one instant.

import { tint } from "./brush.js";
import { progressAt, racerOf, stateOf } from "./race.js";
import {
  EVENT_LOOKS, Form, Kind, OPEN_LOOK, SOLID_LOOK, STATE_SYMBOLS, State, Type, figuresOf, keysBy,
  moments, momentsBy, poseAt, run,
} from "./run.js";
import { NO_TURN, add, cross, norm, sub, unit } from "./vector.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** @typedef {import("./run.js").Figure} Figure */
/** @typedef {import("./vector.js").Vec} Vec */

/**
 * What the viewer has chosen. `focus` is a ship, whose progress colours the gates, or a flap.
 * A `sparse` picture labels only the active gate and the focus's rivals.
 * @typedef {{time: number, trails: string, focus: Figure | undefined, sparse?: boolean}} Choice
 */

const TAIL_SECONDS = run.table ? 0.8 : 2.5;
const RIPPLE_SECONDS = 0.5;
const MAX_MARKS = 200;
const MAX_TRAIL_KEYS = 12000;
const LEAST_SHIP_PIXELS = 26;

const trailed = figuresOf(Kind.BALL, Kind.SHIP);
const [lowest, highest] = [Math.min, Math.max].map((pick) =>
  [0, 1, 2].map((axis) => pick(...run.outline.map((point) => point[axis]))));

/** @type {Map<Figure, Figure>} */
const flapOf = new Map(figuresOf(Kind.FLAP).map((flap) => [run.figures[flap.gate], flap]));

/** @type {(figure: Figure) => string} */
const shortName = ({ name }) => (name.length > 22 ? `${name.slice(0, 21)}…` : name);

/** @type {(brush: Brush, point: Vec) => Vec} */
const onFloor = ({ camera }, [x, y, z]) =>
  (camera.zUp ? [x, y, lowest[2]] : [x, run.table ? 0 : lowest[1], z]);

/** @type {(brush: Brush) => void} */
function paintGrid(brush) {
  const axes = [0, brush.camera.zUp ? 1 : 2];
  const longest = Math.max(1e-3, ...axes.map((axis) => highest[axis] - lowest[axis]));
  const cell = 2 ** Math.round(Math.log2(longest / (run.table ? 40 : 16)));
  const low = lowest.map((value) => Math.floor(value / cell) * cell);
  const high = highest.map((value) => Math.ceil(value / cell) * cell);
  for (const axis of axes) {
    for (let line = 0; line <= (high[axis] - low[axis]) / cell; line++) {
      const ends = [low, high].map((end) =>
        onFloor(brush, end.map((value, i) => (i === axis ? low[i] + line * cell : value))));
      brush.polyline(ends, { color: "#5a6ea8", alpha: run.table ? 0.13 : 0.22 });
    }
  }
}

/** @type {(figure: Figure, from: number, to: number) => Vec[]} */
function pathBetween(figure, from, to) {
  const last = keysBy(figure, to);
  const first = Math.max(keysBy(figure, from), last - Math.ceil(MAX_TRAIL_KEYS / trailed.length));
  const keys = figure.path.slice(first, last).map((key) => key.slice(1, 4));
  const start = first > keysBy(figure, from) ? [] : [poseAt(figure, from).position];
  return [...start, ...keys, poseAt(figure, to).position];
}

/** @type {(brush: Brush, choice: Choice) => void} */
function paintTrails(brush, { time, trails }) {
  const pieces = 8;
  for (const figure of trails === "none" ? [] : trailed) {
    const color = figure.accent;
    if (trails === "all") brush.polyline(pathBetween(figure, 0, time), { color, alpha: 0.55 });
    for (let piece = 1; piece <= pieces; piece++) {
      const share = piece / pieces;
      const end = time - TAIL_SECONDS * (1 - share);
      if (end <= 0) continue;
      brush.polyline(pathBetween(figure, end - TAIL_SECONDS / pieces, end),
        { color, alpha: share, width: 1 + 2 * share });
    }
  }
}

/** @type {(figure: Figure, time: number, up: Vec) => Vec} The turn that points +Z along a path. */
function turnAlong(figure, time, up) {
  const [before, after] = [-0.02, 0.02].map((offset) => poseAt(figure, time + offset).position);
  const z = unit(sub(after, before));
  const x = unit(cross(up, z));
  const y = cross(z, x);
  const turn = [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]];
  return norm(x) > 0 && norm(turn) > 1e-9 ? unit(turn) : NO_TURN;
}

/** @type {(gate: Figure, choice: Choice) => {state: number, color: string}} */
function lookOf(gate, { time, focus }) {
  const racer = racerOf.get(focus) || racerOf.get(run.figures[run.favourite]);
  const state = stateOf(gate, racer && progressAt(racer, time));
  return { state, color: tint(run.stateColors[state], state === State.FUTURE ? 0.3 : 0.1) };
}

/** @type {(brush: Brush, figure: Figure, choice: Choice) => void} */
function paintFigure(brush, figure, choice) {
  const { camera } = brush;
  const { kind, color, accent } = figure;
  const { position, turn, solid } = poseAt(flapOf.get(figure) || figure, choice.time);
  const surfaces = figure.shapes.filter((shape) => !shape[1]);
  const guides = figure.shapes.filter((shape) => shape[1]);
  const up = camera.zUp ? [0, 0, 1] : [0, 1, 0];
  const stalk = [position, onFloor(brush, position)];

  if (kind === Kind.WAYPOINT) {
    const look = lookOf(figure, choice);
    const active = look.state === State.ACTIVE || look.state === State.MISSED;
    const pulse = 0.8 + 0.2 * Math.sin(3 * Math.PI * (run.start + choice.time));
    brush.polyline(stalk, { color: look.color, alpha: 0.45, dash: [1, 5] });
    brush.shapes(surfaces, position, turn, active
      ? { color: look.color, width: 4, fill: 0.22 * pulse, glow: 22 * pulse }
      : { color: look.color, width: 2, fill: 0.08, dash: look.state ? [] : [6, 6] });
    // An equator tells a sphere from a ring that is seen face on.
    const [form, , , normal, radius] = surfaces[0];
    if (form === Form.CIRCLE && !norm(normal)) {
      brush.ring(position, up, radius, { color: look.color, alpha: 0.35 });
    }
    brush.shapes(guides, position, turn, { color: look.color, alpha: 0.7, width: 1.5 });
  } else if (kind === Kind.GATE) {
    const paint = { color: (solid ? SOLID_LOOK : OPEN_LOOK).color, width: 1.5 };
    brush.shapes(surfaces, figure.origin, NO_TURN, { ...paint, dash: solid ? [] : [2, 4] });
    brush.shapes(guides, figure.origin, NO_TURN, paint);
  } else if (kind === Kind.FLAP) {
    const glow = { color: SOLID_LOOK.color, width: 6, glow: 16 };
    if (solid) brush.shapes(surfaces, position, turn, glow);
    brush.shapes(surfaces, position, turn, solid
      ? { color, fill: 1 }
      : { color: tint(color, 0.3), fill: 0.2, width: 1.5, dash: [4, 4] });
  } else if (kind === Kind.SHIP) {
    const pixels = figure.size * camera.project(position)[2];
    brush.polyline(stalk, { color: accent, alpha: 0.3 });
    brush.shapes(surfaces, position, turn, { color: accent, alpha: 0.25 });
    brush.shapes(guides, position, figure.bodiless ? turnAlong(figure, choice.time, up) : turn,
      { color: tint(accent, 0.3), fill: 0.7, width: 1.5, glow: 8 },
      Math.max(1, LEAST_SHIP_PIXELS / (pixels || 1)));
  } else if (kind === Kind.BALL) {
    brush.shapes(surfaces, position, turn, { color: accent, fill: 1, glow: 10 });
  } else {
    const fill = kind === Kind.WALL && camera.pitch > 1.5 ? 1 : 0.22;
    brush.shapes(surfaces, position, turn, { color: tint(color, 0.1), fill, width: 1.8 });
  }
}

/** @type {(brush: Brush, choice: Choice) => void} Where the latest events happened. */
function paintMarks(brush, { time, trails }) {
  const { camera, context } = brush;
  const count = momentsBy(time);
  for (const moment of moments.slice(Math.max(count - MAX_MARKS, 0), count)) {
    if (!moment.actor) continue;
    const { position } = poseAt(moment.actor, moment.time);
    if (!camera.faces(position)) continue;
    const [x, y] = camera.project(position);
    const { symbol, color } = EVENT_LOOKS[moment.type];
    const age = (time - moment.time) / RIPPLE_SECONDS;
    if (age < 1) {
      context.beginPath();
      context.arc(x, y, 12 + 26 * age, 0, 2 * Math.PI);
      brush.finish({ color, width: 2, alpha: 1 - age });
    }
    const lasting = moment.type === Type.MISSED || moment.type === Type.PASSED;
    if (lasting && trails === "all") brush.text(symbol, x, y + 4, color);
  }
}

/** @type {(brush: Brush, figures: Figure[], choice: Choice) => void} The weightiest go first. */
function paintLabels(brush, figures, choice) {
  /** @type {{rank: number, figure: Figure, text: string, color: string}[]} */
  const labels = [];
  for (const figure of figures) {
    const name = shortName(figure);
    const flap = flapOf.get(figure);
    if (figure.kind === Kind.WAYPOINT) {
      const { state, color } = lookOf(figure, choice);
      const text = `${STATE_SYMBOLS[state]} ${name}`;
      labels.push({ rank: [4, 0, 0, 3][state], figure, text, color: tint(color, 0.3) });
    } else if (flap) {
      const look = poseAt(flap, choice.time).solid ? SOLID_LOOK : OPEN_LOOK;
      labels.push({ rank: 0, figure: flap, text: `${name} ${look.text}`, color: look.color });
    } else if (figure.kind === Kind.SHIP || figure.kind === Kind.BALL) {
      labels.push({ rank: figure === choice.focus ? 1 : 2, figure, text: name,
        color: figure.accent });
    }
  }
  const labelled = new Set();
  for (const { rank, figure, text, color } of labels.sort((a, b) => a.rank - b.rank)) {
    const { position } = poseAt(figure, choice.time);
    const unwanted = choice.sparse && (rank > 2 || figure === choice.focus);
    if (unwanted || labelled.has(`${position}`)) continue;
    labelled.add(`${position}`);
    brush.label(text, position, figure.size / 2, color);
  }
}

/** @type {(brush: Brush, choice: Choice) => void} */
export function paintPicture(brush, choice) {
  const { camera } = brush;
  const seen = run.figures
    .map((figure) => ({ figure, position: poseAt(figure, choice.time).position }))
    .filter(({ figure, position }) => brush.sees(position, figure.size / 2))
    .map(({ figure, position }) => {
      // A track may use one gate twice a lap: its active look belongs on top.
      const nudge = figure.kind === Kind.WAYPOINT ? [0, 2, 2, 1][lookOf(figure, choice).state] : 0;
      return { figure, depth: camera.depth(add(position, camera.back, nudge * figure.size / 99)) };
    })
    .sort((a, b) => b.depth - a.depth)
    .map(({ figure }) => figure);

  // Walls and the like are too long to sort by depth, so they are see-through and go first.
  const isScenery = (/** @type {Figure} */ { kind }) => kind <= Kind.BODY || kind === Kind.GATE;
  paintGrid(brush);
  for (const figure of seen.filter(isScenery)) paintFigure(brush, figure, choice);
  paintTrails(brush, choice);
  paintMarks(brush, choice);
  for (const figure of seen) if (!isScenery(figure)) paintFigure(brush, figure, choice);
  paintLabels(brush, seen.reverse(), choice);
}
