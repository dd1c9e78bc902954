// Random levels and pinball shots on Rapier, judged by geometry of their own:
//
//     node soak.js COUNT [FIRST_SEED]
import { fileURLToPath } from "node:url";
import { ENGINES, Game } from "./game.js";
import { Lane } from "./lane.js";

const STEPS = 90;
const HALF_SPAN = 12;

function randomFrom(seed) {
  let state = Math.imul(seed, 0x9E3779B1);
  const next = () => {
    state = Math.imul(state ^ (state >>> 15), 0x85EBCA6B) + 0x6D2B79F5 | 0;
    return (Math.imul(state ^ (state >>> 13), 0xC2B2AE35) >>> 0) / 2 ** 32;
  };
  return { between: (low, high) => low + next() * (high - low),
    pick: (...choices) => choices[Math.floor(next() * choices.length)] };
}

/** Tiles that meet end to end, level or bent, and fixed or on a body that moves. */
function addFloor(game, random, height, drift) {
  const carrier =
    drift && game.launch(game.body(null, 0, -0.5, "kinematicVelocityBased"), ...drift);
  const [width, bend] = [random.pick(1, 3, 24), random.pick(0, 0, 0.15)];
  const joints = Array.from({ length: 2 * HALF_SPAN / width + 1 }, (_, i) =>
    [i * width - HALF_SPAN, height + random.between(-bend, bend)]);
  const thickness = random.pick(0.02, 0.1, 0.4);
  const tiles = joints.slice(1).map((end, i) => game.platform(joints[i], end, carrier, thickness));

  /** How far a point is above the floor, or NaN if it is near an end or beyond. */
  function clearance({ x, y }) {
    const origin = carrier ? game.feet(carrier) : { x: 0, y: -0.5 };
    const along = (x - origin.x + HALF_SPAN) / width;
    if (Math.abs(x - origin.x) > HALF_SPAN - 1) return NaN;
    const [[, left], [, right]] = joints.slice(Math.floor(along));
    return y - origin.y - 0.5 - left - (right - left) * (along % 1);
  }
  return { tiles, clearance };
}

/** Each body has a group of its own, so only floors and gravity act on it. */
function addBody(game, random, index) {
  const body = game.body(random.pick("box", "ball", "capsule"), random.between(-8, 8),
    random.between(-2, 12));
  body.collider(0).setCollisionGroups((2 << 16 + index) | 1);
  return { body, over: new Set(), dropping: undefined };
}

function meddle(game, random, floors, actor) {
  const dice = random.between(0, 60);
  const ground = game.host.standingOn(actor.body);
  if (dice < 1.5) {
    const speed = random.pick(3, 12, 60, 200);
    game.launch(actor.body, random.between(-6, 6), random.between(-speed, Math.min(speed, 25)));
    actor.dropping = undefined;
  } else if (dice < 5 && ground && !actor.dropped) {
    game.host.drop(actor.body);
    actor.dropped = actor.dropping = floors.find(({ tiles }) => tiles.includes(ground));
    actor.droppedAt = game.world.time;
    actor.over.delete(actor.dropping);
  } else if (dice < 5.3) {
    actor.body.setTranslation(game.vector(random.between(-8, 8), random.between(13, 16)), true);
    Object.assign(actor, { over: new Set(), dropping: undefined, dropped: undefined });
  }
  const { x, y } = actor.body.linvel();
  const clearances = floors.map(({ clearance }) => clearance(game.feet(actor.body)));
  actor.before = { x, y, clearances };
}

function judge(game, floors, actor, faults) {
  const { x, y } = actor.body.linvel();
  const clearances = floors.map(({ clearance }) => clearance(game.feet(actor.body)));
  floors.forEach((floor, i) => {
    if (Number.isNaN(clearances[i])) actor.over.delete(floor);
    else if (clearances[i] > 0.15 && floor !== actor.dropped) actor.over.add(floor);
    else if (clearances[i] < -0.9 && actor.over.delete(floor)) faults.add("fell through");
    if (floor !== actor.dropped || clearances[i] > -0.3) return;
    actor.dropping = actor.dropped = undefined;
  });
  if (actor.dropping &&
    game.world.time - actor.droppedAt > 0.6 && game.host.standingOn(actor.body)) {
    faults.add("a drop failed");
  }
  // With its feet well clear of every floor's top, and of every end, it is in free flight.
  const isClear = (before, i) =>
    !actor.over.has(floors[i]) || Math.min(before, clearances[i]) > 0.4;
  const inFlight = actor.before.y > 0 && actor.before.clearances.every((before, i) =>
    Math.abs(before) > 0.3 && Math.abs(clearances[i]) > 0.3 && isClear(before, i));
  const expected = actor.before.y - 10 * game.unit * game.physics.timestep;
  if (inFlight && Math.hypot(x - actor.before.x, y - expected) > 0.01 * game.unit) {
    faults.add("slowed");
  }
}

export async function playLevel(rapier, seed) {
  const random = randomFrom(seed);
  const game = await Game.start(rapier, { hz: random.pick(30, 60, 120), unit: random.pick(1, 50) });
  const drift = random.pick(undefined, undefined, undefined,
    [random.between(-2, 2), random.between(-2, 2)]);
  const floors = Array.from({ length: random.pick(1, 2, 3, 4) }, (_, i) =>
    addFloor(game, random, 3 * i, drift));
  const actors = Array.from({ length: 5 }, (_, i) => addBody(game, random, i));
  const faults = new Set();
  for (let step = 0; step < STEPS; step++) {
    actors.forEach((actor) => meddle(game, random, floors, actor));
    game.host.step();
    actors.forEach((actor) => judge(game, floors, actor, faults));
  }
  game.free();
  return faults;
}

export async function playShot(rapier, seed) {
  const random = randomFrom(seed);
  const game = await Game.start(rapier, { gravity: 0, hz: random.pick(30, 60, 120) });
  const lane = new Lane(game, { rule: random.pick("strip", "shape") },
    seed % 2 ? undefined : game.body(null, 0, -0.5, "kinematicVelocityBased"));
  const speed = random.pick(12, 30, 100, 300) * random.between(1, 1.3);
  const ball = lane.shoot("Ball", random.between(2, 6), speed, random.between(-0.3, 0.3) * speed);
  const faults = new Set();
  for (let step = 0, beyond = false; step < 2 * STEPS; step++) {
    game.events.push(...game.host.step());
    const aside = Math.abs(ball.translation().x);
    if (aside > 6 || lane.depth(ball) < -16) break; // Rapier has let it half way through a wall
    beyond ||= lane.depth(ball) < -1 && aside < 1;
    if (beyond && lane.depth(ball) > 0 && aside < 1) faults.add("leaked");
    if (game.events.length > 1 || (beyond && !game.events.length)) faults.add("wrong events");
    if (beyond && random.between(0, 20) < 1) {
      lane.launch(ball, -speed * random.between(0, 1), random.between(-40, 40));
    }
  }
  game.free();
  return faults;
}

/** The seeds that showed each fault. */
export async function soak(play, rapier, count, first = 1) {
  const seeds = {};
  for (let seed = first; seed < first + count; seed++) {
    for (const fault of await play(rapier, seed)) (seeds[fault] ??= []).push(seed);
  }
  return seeds;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [count, first] = process.argv.slice(2).map(Number);
  for (const [name, rapier] of Object.entries(ENGINES)) {
    for (const [what, play] of Object.entries({ levels: playLevel, shots: playShot })) {
      const faults = Object.entries(await soak(play, rapier, count, first))
        .map(([fault, seeds]) => `${fault} ${seeds.length} (seed ${seeds.slice(0, 4).join(", ")})`);
      console.log(`Rapier ${name}, ${count} ${what}: ${faults.join("; ") || "no faults"}`);
      if (faults.length) process.exitCode = 1;
    }
  }
}
