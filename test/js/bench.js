// A frame of 100 bodies on a level of one-way tiles: waygate's, over that with a plain hook.
// The two are run turn about, and the median ratio is printed.
import { ENGINES, Game } from "./game.js";

const [BODIES, FLOORS, TILES, ROUNDS, FRAMES] = [100, 5, 100, 31, 60];

async function level(rapier, mark) {
  const game = await Game.start(rapier);
  for (let floor = 0; floor < FLOORS; floor++) {
    for (let x = 0; x < TILES; x++) mark(game, game.slab([x, 2.5 * floor], [x + 1, 2.5 * floor]));
  }
  game.bodies = Array.from({ length: BODIES }, (_, i) =>
    game.body(i % 2 ? "capsule" : "box", 5 + 4.5 * (i % 20), 2.5 * Math.floor(i / 20)));
  return game;
}

/** Each body walks to and fro, and jumps a little every two seconds. */
function steer(game, frame) {
  game.bodies.forEach((body, i) => {
    const phase = (frame + 7 * i) % 120;
    game.launch(body, phase < 60 ? 2 : -2, phase ? body.linvel().y : 6);
  });
}

/** What a game would write. It reads each body first, since a hook cannot. */
async function withPlainHook(rapier) {
  const [tops, feet] = [new Map(), new Map()];
  const game = await level(rapier, (_, tile) => {
    tile.setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
    tops.set(tile.handle, tile.translation().y + 0.05);
  });
  const queue = new rapier.EventQueue(true);
  const hooks = {
    filterContactPair(collider1, collider2, body1, body2) {
      const [top, { y, speed }] = tops.has(collider1)
        ? [tops.get(collider1), feet.get(body2)] : [tops.get(collider2), feet.get(body1)];
      return speed <= 0.1 && y > top - 0.2 ? rapier.SolverFlags.COMPUTE_IMPULSE : null;
    },
    filterIntersectionPair: () => true,
  };
  game.step = () => {
    for (const body of game.bodies) {
      feet.set(body.handle, { y: body.translation().y - 0.5, speed: body.linvel().y });
    }
    game.physics.step(queue, hooks);
  };
  return game;
}

async function withWaygate(rapier) {
  const game = await level(rapier, ({ host }, tile) => host.oneWay(tile));
  game.step = () => game.host.step();
  return game;
}

function time(game, round) {
  let spent = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    steer(game, round * FRAMES + frame);
    const start = performance.now();
    game.step();
    spent += performance.now() - start;
  }
  return spent / FRAMES;
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

for (const [name, rapier] of Object.entries(ENGINES)) {
  const games = [await withWaygate(rapier), await withPlainHook(rapier)];
  const rounds = Array.from({ length: ROUNDS }, (_, round) =>
    games.map((game) => time(game, round)));
  const ratio = median(rounds.map(([ours, plain]) => ours / plain));
  console.log(`Rapier ${name}: ${median(rounds.map(([ours]) => ours)).toFixed(2)} ms a frame, ${
    ratio.toFixed(2)}x a plain hook's; at most 1.4: ${ratio <= 1.4 ? "met" : "MISSED"}`);
}
