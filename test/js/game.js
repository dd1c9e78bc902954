// A small game on Rapier, the same in 2D and in 3D. X is across and Y is up.
import assert from "node:assert/strict";
import { describe } from "node:test";
import RAPIER2 from "@dimforge/rapier2d-compat";
import RAPIER3 from "@dimforge/rapier3d-compat";
import { createWorld } from "waygate";
import { attach } from "waygate/rapier";

await Promise.all([RAPIER2.init(), RAPIER3.init()]);

export const ENGINES = { "2D": RAPIER2, "3D": RAPIER3 };

export class Game {
  /** `unit` is how many of the game's units make a metre. The methods take and give metres. */
  static async start(rapier, { gravity = -10, hz = 60, unit = 1 } = {}) {
    const game = Object.assign(new Game(), { rapier, unit, flat: rapier === RAPIER2, events: [] });
    game.physics = new rapier.World(game.vector(0, gravity));
    game.physics.timestep = 1 / hz;
    game.physics.lengthUnit = unit;
    game.world = await createWorld();
    game.host = attach(game.world, rapier, game.physics);
    return game;
  }

  free() {
    this.world.free();
    this.physics.free();
  }

  vector(x, y) {
    return { x: x * this.unit, y: y * this.unit, ...(!this.flat && { z: 0 }) };
  }

  turn(angle) {
    return this.flat ? angle : { x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) };
  }

  cuboid(halfWidth, halfHeight, halfDepth = halfWidth) {
    return this.rapier.ColliderDesc.cuboid(
      ...[halfWidth, halfHeight, halfDepth].map((half) => half * this.unit));
  }

  /** Each is 1 m high. */
  shape(kind) {
    const { ColliderDesc } = this.rapier;
    if (kind === "ball") return ColliderDesc.ball(0.5 * this.unit);
    if (kind === "capsule") return ColliderDesc.capsule(0.2 * this.unit, 0.3 * this.unit);
    return this.cuboid(0.3, 0.5);
  }

  /** A box whose top runs from one point to the other. */
  slab([x1, y1], [x2, y2], body, thickness = 0.1) {
    const angle = Math.atan2(y2 - y1, x2 - x1);
    const { x, y } = this.vector((x1 + x2 + thickness * Math.sin(angle)) / 2,
      (y1 + y2 - thickness * Math.cos(angle)) / 2);
    return this.physics.createCollider(this.cuboid(Math.hypot(x2 - x1, y2 - y1) / 2,
      thickness / 2, 50).setTranslation(x, y, 0).setRotation(this.turn(angle)), body);
  }

  platform(...slab) {
    const collider = this.slab(...slab);
    this.host.oneWay(collider, { x: 0, y: 1 });
    return collider;
  }

  floor(height, body) {
    return this.platform([-20, height], [20, height], body);
  }

  /** Its feet are at (x, y). */
  body(kind, x, y, type = "dynamic") {
    const at = this.vector(x, y + 0.5);
    const description = this.rapier.RigidBodyDesc[type]().setTranslation(at.x, at.y, 0);
    const body = this.physics.createRigidBody(
      kind === "ball" ? description : description.lockRotations());
    if (kind) this.physics.createCollider(this.shape(kind), body);
    return body;
  }

  launch(body, x, y) {
    body.setLinvel(this.vector(x, y), true);
    return body;
  }

  feet(body) {
    const { x, y } = body.translation();
    return { x: x / this.unit, y: y / this.unit - 0.5 };
  }

  run(seconds, each = () => {}) {
    for (let step = Math.round(seconds / this.physics.timestep); step > 0; step--) {
      each();
      this.events.push(...this.host.step(this.queue, this.hooks));
    }
  }
}

export function near(found, wanted, tolerance = 0.02) {
  assert.ok(Math.abs(found - wanted) <= tolerance, `${found} is not ${wanted}`);
}

/** Runs a suite in 2D and in 3D. Its `start` makes a game, which is freed after the test. */
export function inBothDimensions(suite) {
  for (const [name, rapier] of Object.entries(ENGINES)) {
    describe(name, () => suite(async (test, options) => {
      const game = await Game.start(rapier, options);
      test.after(() => game.free());
      return game;
    }, rapier));
  }
}
