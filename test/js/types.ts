// tsc checks this against the packed file. It is never run.
import RAPIER from "@dimforge/rapier3d-compat";
import { type Progress, type WaygateEvent, WaygateError, createWorld } from "waygate";
import { attach } from "waygate/rapier";

const world = await createWorld();
const physics = new RAPIER.World({ x: 0, y: -10, z: 0 });
const host = attach(world, RAPIER, physics);
const hero = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic());
const controller = physics.createCharacterController(0.01);

export const progress: Progress = world.progress("Player");
export const ground: RAPIER.Collider | null = host.standingOn(hero);
export const moved: RAPIER.Vector = host.moveCharacter(controller, hero.collider(0), hero.linvel());
export const events: WaygateEvent[] = host.step(new RAPIER.EventQueue(true));
export const missedBy = events.map((told) =>
  (told.event === "wingman.waypoint.missed" ? told.missedBy : 0));
export const isMissing = (error: unknown) =>
  error instanceof WaygateError && error.code === "errorNotFound";

// @ts-expect-error Only a miss has this key.
export const unchecked = events[0].missedBy;
// @ts-expect-error A position has three axes.
world.move("Player", { x: 0, y: 0 });
// @ts-expect-error A body is no collider.
host.oneWay(hero);
