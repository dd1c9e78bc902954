// Paints the run at one instant.

import { tint } from "./brush.js";
import { onFloor, paintGrid, paintRoutes } from "./ground.js";
import { placeLabels } from "./labels.js";
import { prospectOf, racerOf } from "./race.js";
import {
  EVENT_LOOKS, Form, Kind, OPEN_LOOK, SOLID_LOOK, STATE_SYMBOLS, State, Type, modelsOf, flapOf,
  isThere, jumpsTo, keysBy, moments, momentsBy, placeOf, poseAt, positionNear, run,
} from "./run.js";
import { NO_TURN, add, cross, norm, sub, unit } from "./vector.js";
import { roughly, shortName } from "./words.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** @typedef {import("./run.js").Model} Model */
/** @typedef {import("./labels.js").Label} Label */
/** @typedef {import("./vector.js").Vec} Vec */

/**
 * What the viewer has chosen. `focus` is a ship, whose progress colours the gates, or a flap.
 * It follows the events as they are stepped through, and `picked` does not. `jumps` counts the
 * times that they have moved the playhead. A `sparse` picture labels only the active gate and the
 * focus's rivals.
 * @typedef {{time: number, trails: string, focus: Model | undefined, picked?: Model,
 *   jumps: number, sparse?: boolean}} Choice
 */

/**
 * A waypoint's look. It is `covered` by another in the same place that matters more now.
 * @typedef {ReturnType<typeof prospectOf> & {color: string, covered: boolean}} Look
 */

const TAIL_SECONDS = run.table ? 0.8 : 2.5;
const RIPPLE_SECONDS = 0.5;
const MAX_MARKS = 200;
const MAX_MISS_LABELS = 6;
const PIXELS_PER_LABEL = 6000;
const MAX_TRAIL_KEYS = 12000;
const LEAST_SHIP_PIXELS = 26;

const trailed = modelsOf(Kind.BALL, Kind.SHIP);
const waypointModels = modelsOf(Kind.WAYPOINT);
const carriers = new Set(modelsOf(Kind.GATE).map(({ carrier = -1 }) => run.models[carrier]));
const LASTING_TYPES = [Type.MISSED, Type.PASSED, Type.GOT_PAST, Type.BLOCKED, Type.FALSE_START];

/** @type {(model: Model, from: number, to: number) => Vec[][]} A piece between each two jumps. */
function pathBetween(model, from, to) {
  const { path } = model;
  const last = keysBy(path, to);
  const first = Math.max(keysBy(path, from), last - Math.ceil(MAX_TRAIL_KEYS / trailed.length));
  const pieces = [first > keysBy(path, from) ? [] : [poseAt(model, from).position]];
  for (let key = first; key < last; key++) {
    if (jumpsTo(path, key) && key > first) pieces.push([]);
    pieces[pieces.length - 1].push(path[key].slice(1, 4));
  }
  pieces[pieces.length - 1].push(poseAt(model, to).position);
  return pieces;
}

/** @type {(brush: Brush, from: Vec, to: Vec, color: string) => void} Unlike any path travelled. */
function paintJump(brush, from, to, color) {
  const way = sub(to, from);
  const bow = cross(way, brush.camera.back);
  const arc = Array.from({ length: 13 }, (_, step) => step / 12)
    .map((share) => add(add(from, way, share), bow, share * (1 - share) / 2));
  brush.polyline(arc, { color, width: 1.5, dash: [2, 5] });
}

/** @type {(brush: Brush, choice: Choice) => void} */
function paintTrails(brush, { time, trails }) {
  const steps = 8;
  for (const model of trails === "none" ? [] : trailed) {
    const color = model.accent;
    const since = trails === "all" ? 0 : time - TAIL_SECONDS;
    pathBetween(model, since, time).forEach((piece, i, all) => {
      if (trails === "all") brush.polyline(piece, { color, alpha: 0.55 });
      if (i) paintJump(brush, all[i - 1][all[i - 1].length - 1], piece[0], color);
    });
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const end = time - TAIL_SECONDS * (1 - share);
      for (const piece of end > 0 ? pathBetween(model, end - TAIL_SECONDS / steps, end) : []) {
        brush.polyline(piece, { color, alpha: share, width: 1 + 2 * share });
      }
    }
  }
}

/** @type {(model: Model, time: number, up: Vec) => Vec} The turn that points +Z along a path. */
function turnAlong(model, time, up) {
  const [before, after] = [-0.02, 0.02].map((offset) => positionNear(model, time, offset));
  const z = unit(sub(after, before));
  const x = unit(cross(up, z));
  const y = cross(z, x);
  const turn = [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]];
  return norm(x) > 0 && norm(turn) > 1e-9 ? unit(turn) : NO_TURN;
}

/** @type {(choice: Choice) => Map<Model, Look>} */
function looksOf({ time, focus }) {
  const racer = racerOf.get(focus) || racerOf.get(run.models[run.favourite]);
  /** @type {Map<string, Look>} The one that is shown in each place. */
  const due = new Map();
  return new Map(waypointModels.filter((gate) => isThere(gate, time)).map((gate) => {
    const prospect = prospectOf(gate, racer, time);
    const color = tint(run.stateColors[prospect.state], prospect.state ? 0.1 : 0.3);
    const look = { ...prospect, color, covered: false };
    const place = `${poseAt(gate, time).position.map((part) => Math.round(997 * part / run.cell))}`;
    const other = due.get(place);
    if (other) (other.wait <= look.wait ? look : other).covered = true;
    if (!look.covered) due.set(place, look);
    return [gate, look];
  }));
}

/** @type {(brush: Brush, gate: Model, look: Look, time: number) => void} */
function paintWaypoint(brush, gate, { state, color, covered, spare, skipped }, time) {
  const { position, turn } = poseAt(gate, time);
  const surfaces = gate.shapes.filter((shape) => !shape[1]);
  if (covered) {
    brush.shapes(surfaces, position, turn, { color, alpha: 0.25 });
    return;
  }
  const active = !skipped && (state === State.ACTIVE || state === State.MISSED);
  const pulse = 0.8 + 0.2 * Math.sin(3 * Math.PI * (run.start + time));
  brush.polyline([position, onFloor(brush, position)], { color, alpha: 0.45, dash: [1, 5] });
  brush.shapes(surfaces, position, turn, active
    ? { color, width: 4, fill: 0.22 * pulse, glow: 22 * pulse }
    : { color, width: 2, fill: 0.08, alpha: spare ? 0.5 : 1, dash: state ? [] : [6, 6] });
  // An equator tells a sphere from a ring that is seen face on.
  const [form, , , normal, radius] = surfaces[0];
  if (form === Form.CIRCLE && !norm(normal)) {
    brush.ring(position, brush.camera.zUp ? [0, 0, 1] : [0, 1, 0], radius, { color, alpha: 0.35 });
  }
  brush.shapes(gate.shapes.filter((shape) => shape[1]), position, turn,
    { color, alpha: 0.7, width: 1.5 });
}

/** @type {(brush: Brush, model: Model, choice: Choice) => void} Any but a waypoint. */
function paintModel(brush, model, choice) {
  const { camera } = brush;
  const { kind, color, accent } = model;
  const { position, turn, solid } = poseAt(model, choice.time);
  const surfaces = model.shapes.filter((shape) => !shape[1]);
  const guides = model.shapes.filter((shape) => shape[1]);
  const up = camera.zUp ? [0, 0, 1] : [0, 1, 0];
  const stalk = [position, onFloor(brush, position)];

  if (kind === Kind.GATE) {
    const flap = flapOf.get(model);
    const shut = !flap || poseAt(flap, choice.time).solid; // a game's own platform has no flap
    const paint = { color: (shut ? SOLID_LOOK : OPEN_LOOK).color, width: 1.5 };
    brush.shapes(surfaces, position, turn, { ...paint, dash: shut ? [] : [2, 4] });
    brush.shapes(guides, position, turn, paint);
    const carrier = model.carrier !== undefined && run.models[model.carrier];
    if (carrier) {
      brush.polyline([position, poseAt(carrier, choice.time).position], { color, dash: [1, 4] });
    }
  } else if (kind === Kind.FLAP) {
    const glow = { color: SOLID_LOOK.color, width: 6, glow: 16 };
    if (solid) brush.shapes(surfaces, position, turn, glow);
    brush.shapes(surfaces, position, turn, solid
      ? { color, fill: 1 }
      : { color: tint(color, 0.3), fill: 0.2, width: 1.5, dash: [4, 4] });
  } else if (kind === Kind.SHIP) {
    const pixels = model.size * camera.project(position)[2];
    brush.polyline(stalk, { color: accent, alpha: 0.3 });
    brush.shapes(surfaces, position, turn, { color: accent, alpha: 0.25 });
    brush.shapes(guides, position, model.bodiless ? turnAlong(model, choice.time, up) : turn,
      { color: tint(accent, 0.3), fill: 0.7, width: 1.5, glow: 8 },
      Math.max(1, LEAST_SHIP_PIXELS / (pixels || 1)));
  } else if (kind === Kind.BALL) {
    brush.shapes(surfaces, position, turn, { color: accent, fill: 1, glow: 10 });
  } else {
    const fill = kind === Kind.WALL && Math.abs(camera.pitch) > 1.5 ? 1 : 0.22;
    brush.shapes(surfaces, position, turn, { color: tint(color, 0.1), fill, width: 1.8 });
  }
}

/** @type {(brush: Brush, choice: Choice) => void} Where the latest events happened. */
function paintMarks(brush, { time, trails }) {
  const { camera, context } = brush;
  const count = momentsBy(time);
  for (const moment of moments.slice(Math.max(count - MAX_MARKS, 0), count)) {
    if (!moment.actor) continue;
    const position = placeOf(moment.actor, moment);
    if (!camera.faces(position)) continue;
    const [x, y] = camera.project(position);
    const { symbol, color } = EVENT_LOOKS[moment.type];
    const age = (time - moment.time) / RIPPLE_SECONDS;
    if (age < 1) {
      context.beginPath();
      context.arc(x, y, 12 + 26 * age, 0, 2 * Math.PI);
      brush.finish({ color, width: 2, alpha: 1 - age });
    }
    const lasting = LASTING_TYPES.includes(moment.type);
    if (lasting && trails === "all") brush.text(symbol, x, y + 4, color);
  }
}

/** @type {(choice: Choice) => Label[]} The latest, each where its racer was. */
const missLabels = ({ time }) => [...racerOf.values()]
  .flatMap(({ ship, misses }) => [...misses.values()].map((miss) => ({ ship, miss })))
  .filter(({ miss }) => miss.time <= time)
  .sort((a, b) => b.miss.time - a.miss.time)
  .slice(0, MAX_MISS_LABELS)
  .map(({ ship, miss }) => ({
    text: `${shortName(ship)} missed ${miss.gate ? shortName(miss.gate) : "?"} ` +
      `by ${roughly(miss.value)}`,
    color: EVENT_LOOKS[Type.MISSED].color, point: placeOf(ship, miss), radius: 0 }));

/**
 * The lowest rank is the weightiest.
 * @type {(model: Model, look: Look | undefined, choice: Choice) =>
 *   {rank: number, text: string, color: string} | undefined}
 */
function labelOf(model, look, { time, focus }) {
  const name = shortName(model);
  const flap = flapOf.get(model);
  if (look && !look.covered) {
    const symbol = look.spare ? "–" : STATE_SYMBOLS[look.state];
    const text = `${symbol} ${name}${model.alternative ? " (alt)" : ""}`;
    const rank = look.skipped ? 3 : [4, 0, 0, 3][look.state];
    return { rank, text, color: tint(look.color, 0.3) };
  }
  if (flap) {
    const { text, color } = poseAt(flap, time).solid ? SOLID_LOOK : OPEN_LOOK;
    return { rank: 0, text: `${name} ${text}`, color };
  }
  if (model.kind === Kind.SHIP || model.kind === Kind.BALL) {
    return { rank: model === focus ? 1 : 2, text: name, color: model.accent };
  }
  if (carriers.has(model)) return { rank: 3, text: `${name} (carrier)`, color: "#c3cdf0" };
  return undefined;
}

/** @type {(brush: Brush, models: Model[], looks: Map<Model, Look>, choice: Choice) => void} */
function paintLabels(brush, models, looks, choice) {
  const labels = models.flatMap((model) => {
    const label = labelOf(model, looks.get(model), choice);
    const radius = model.size / (model.kind === Kind.GATE || carriers.has(model) ? 4 : 2);
    return label ? [{ ...label, model, point: poseAt(model, choice.time).position, radius }] : [];
  });
  const wanted = labels.filter(({ rank, model }) =>
    !choice.sparse || (rank <= 2 && model !== choice.focus)).sort((a, b) => a.rank - b.rank);
  const misses = choice.sparse || choice.trails !== "all" ? [] : missLabels(choice);
  const isGate = (/** @type {{model: Model}} */ { model }) => model.kind >= Kind.GATE;
  // Where there is room for all, gates go first, so that no passing ship makes their labels jump.
  const roomy = wanted.length < 40 &&
    wanted.length * PIXELS_PER_LABEL < brush.camera.width * brush.camera.height;
  const [first, rest] = [true, false].map((early) =>
    wanted.filter((label) => (roomy ? isGate(label) : label.rank <= 2) === early));
  placeLabels(brush, [...first, ...misses, ...rest], labels.filter(isGate));
}

/** @type {(brush: Brush, choice: Choice) => void} */
export function paintPicture(brush, choice) {
  const looks = looksOf(choice);
  const seen = run.models
    .filter((model) => isThere(model, choice.time))
    .map((model) => ({ model, position: poseAt(model, choice.time).position }))
    .filter(({ model, position }) => brush.sees(position, model.size / 2))
    .map(({ model, position }) => ({ model, depth: brush.camera.depth(position) }))
    .sort((a, b) => b.depth - a.depth)
    .map(({ model }) => model);

  // Walls and the like are too long to sort by depth, so they are see-through and go first.
  const isScenery = (/** @type {Model} */ model) => model.kind <= Kind.BODY ||
    model.kind === Kind.GATE || Boolean((looks.get(model) || {}).covered);
  /** @type {(model: Model) => void} */
  const paint = (model) => {
    const look = looks.get(model);
    if (look) paintWaypoint(brush, model, look, choice.time);
    else paintModel(brush, model, choice);
  };
  paintGrid(brush);
  paintRoutes(brush, choice.time);
  seen.filter(isScenery).forEach(paint);
  paintTrails(brush, choice);
  paintMarks(brush, choice);
  seen.filter((model) => !isScenery(model)).forEach(paint);
  paintLabels(brush, seen.reverse(), looks, choice);
}
