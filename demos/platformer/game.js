// The game: Rapier moves everything, and waygate adds the platforms, the clock and the ghost.

import RAPIER from "@dimforge/rapier2d-compat";
import { createWorld } from "waygate";
import { attach } from "waygate/rapier";
import { CHECKPOINTS, CRATES, HEIGHT, LIFT, PLATFORMS, START, WIDTH } from "./level.js";

/** @typedef {{left: boolean, right: boolean, down: boolean, jump: boolean}} Input */
/** @typedef {Awaited<ReturnType<typeof createGame>>} Game */

export const STEP = 1 / 60;
export const HERO = { radius: 0.35, halfHeight: 0.6 };
export const CRATE_SIZE = 0.9;
const [RUN_SPEED, JUMP_SPEED, GRAVITY] = [7, 13.5, 30];

/** Checkpoints are waypoints. Rapier's y is the world's z. */
const SCENE = {
  Hero: { tags: ["player"], components: { Transform6DOF: {}, WaypointTrack: {} } },
  ...Object.fromEntries(CHECKPOINTS.map(({ x, y }, index) => [`Checkpoint ${index + 1}`, {
    tags: ["checkpoint"],
    components: { Transform6DOF: { x, z: y }, Waypoint: { index, radius: 1 } },
  }])),
};

/** @type {(seconds: number) => number} It rests a moment at either end. */
function liftHeight(seconds) {
  const share = 0.5 - 0.6 * Math.cos(2 * Math.PI * seconds / LIFT.seconds);
  return LIFT.low + (LIFT.high - LIFT.low) * Math.min(Math.max(share, 0), 1);
}

export async function createGame() {
  await RAPIER.init();
  const { ColliderDesc, RigidBodyDesc } = RAPIER;
  const physics = new RAPIER.World({ x: 0, y: -GRAVITY });
  physics.timestep = STEP;
  const world = await createWorld();
  world.load(SCENE);
  const host = attach(world, RAPIER, physics);

  physics.createCollider(ColliderDesc.cuboid(WIDTH, 1).setTranslation(WIDTH / 2, -1));
  for (const x of [-1, WIDTH + 1]) {
    physics.createCollider(ColliderDesc.cuboid(1, 2 * HEIGHT).setTranslation(x, 0));
  }
  for (const [from, to] of PLATFORMS) {
    host.oneWay(physics.createCollider(ColliderDesc.segment(from, to)));
  }
  const lift = physics.createRigidBody(
    RigidBodyDesc.kinematicPositionBased().setTranslation(LIFT.x, LIFT.low));
  host.oneWay(physics.createCollider(
    ColliderDesc.segment({ x: -LIFT.halfWidth, y: 0 }, { x: LIFT.halfWidth, y: 0 }), lift));

  const crates = CRATES.map(({ x, y }) => {
    const crate = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y));
    physics.createCollider(ColliderDesc.cuboid(CRATE_SIZE / 2, CRATE_SIZE / 2), crate);
    return crate;
  });

  const hero = physics.createRigidBody(
    RigidBodyDesc.dynamic().setTranslation(START.x, START.y).lockRotations());
  const soles = physics.createCollider(
    ColliderDesc.capsule(HERO.halfHeight - HERO.radius, HERO.radius).setDensity(3)
      .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Multiply), hero);
  host.bind("Hero", hero);
  world.keepLaps("Hero");

  /** Whether it stands on a platform, or on the ground or a crate. */
  function isGrounded() {
    const ray = new RAPIER.Ray(hero.translation(), { x: 0, y: -1 });
    return Boolean(host.standingOn(hero) ?? physics.castRay(ray, HERO.halfHeight + 0.1, true,
      undefined, undefined, undefined, hero, host.rayFilter(ray)));
  }

  let wasJumping = false;
  let began = 0; // the world's time at the start of this run

  /** @type {(input: Input) => void} */
  function steer({ left, right, down, jump }) {
    const pace = RUN_SPEED * (Number(right) - Number(left));
    let rise = hero.linvel().y;
    if (jump && !wasJumping && down) host.drop(hero);
    else if (jump && !wasJumping && isGrounded()) rise = JUMP_SPEED;
    wasJumping = jump;
    soles.setFriction(pace ? 0 : 3); // so that it runs freely, and stands still on a slope
    hero.setLinvel({ x: pace, y: rise }, true);
  }

  return {
    world, hero, lift, crates,

    /** @type {import("waygate").Ghost | null} Of the best run so far. */
    ghost: null,

    /** @param {Input} input */
    step(input) {
      steer(input);
      lift.setNextKinematicTranslation({ x: LIFT.x, y: liftHeight(world.time + STEP - began) });
      if (host.step().some(({ event }) => event === "wingman.track.completed")) {
        this.ghost = world.ghost("Hero");
      }
    },

    restart() {
      world.resetRace();
      began = world.time;
      lift.setTranslation({ x: LIFT.x, y: LIFT.low }, true);
      crates.forEach((crate, i) => {
        crate.setTranslation(CRATES[i], true);
        crate.setRotation(0, true);
        crate.setLinvel({ x: 0, y: 0 }, true);
        crate.setAngvel(0, true);
      });
    },
  };
}
