// The functions of the core's wg_adapter. include/waygate/adapter.h specifies each.

import { c, callbacksByOwner, memory } from "../core.js";
import { WG_OK } from "../generated/tables.js";
import type { Vec3 } from "../generated/types.js";
import { allocate, read, sizeOf, writeVec3 } from "../memory.js";
import type { Native } from "../native.js";
import { ZERO, dot, plus } from "./axes.js";
import { type Body, type Mirror, filtersMeet } from "./mirror.js";
import type { Joint, RigidBody } from "./rapier.js";
import type { Stepper } from "./stepper.js";
import type { Surface, Surfaces } from "./surfaces.js";

function jointsOf({ physics }: Mirror, { isRigid, handle }: Body): [Joint, RigidBody][] {
  const found: [Joint, RigidBody][] = [];
  if (!isRigid) return found;
  physics.impulseJoints.forEachJointHandleAttachedToRigidBody(handle, (each) => {
    const joint = physics.impulseJoints.get(each);
    if (joint) found.push([joint, joint.body1().handle === handle ? joint.body2() : joint.body1()]);
  });
  return found;
}

const isJointedApart = (mirror: Mirror, body: Body, surface: Surface): boolean =>
  jointsOf(mirror, body)
    .some(([joint, other]) => other.handle === surface.filter.body && !joint.contactsEnabled());

/** The shift that frees a body from every collider that is neither dynamic nor one-way. */
function pushOut(mirror: Mirror, surfaces: Surfaces, body: Body): Vec3 {
  let shift = ZERO;
  for (const own of mirror.solidColliders(body)) {
    const filter = mirror.filterOf(own);
    mirror.physics.intersectionsWithShape(own.translation(), own.rotation(), own.shape, (other) => {
      const isWall = !other.isSensor() && !surfaces.of(other.handle) &&
        other.parent()?.bodyType() !== mirror.rapier.RigidBodyType.Dynamic &&
        other.parent()?.handle !== body.handle && filtersMeet(filter, mirror.filterOf(other));
      const contact = isWall && own.contactCollider(other, 0);
      if (contact) {
        const out = mirror.axes.vector(contact.normal2);
        shift = plus(shift, out, Math.max(-contact.distance - dot(shift, out), 0));
      }
      return true;
    });
  }
  return shift;
}

export function connectAdapter(native: Native, mirror: Mirror, surfaces: Surfaces,
  stepper: Stepper): void {
  const world = native.pointer;
  const corner = allocate(sizeOf("wg_vec3"));

  /** Undefined if the game has removed it. */
  function bodyFor(key: bigint): Body | undefined {
    const body = mirror.byKey(key);
    return body && (mirror.locked || mirror.exists(body)) ? body : undefined;
  }

  function rigidFor(key: bigint): RigidBody | undefined {
    const body = bodyFor(key);
    return body?.isRigid ? body.object as RigidBody : undefined;
  }

  /** The core's record of a flap is the key of its surface. */
  const flapFor = (record: number) => surfaces.byKey(record) as Surface;

  callbacksByOwner.set(mirror.engine, {
    destroy() {
      stepper.free();
      c.free(corner);
      callbacksByOwner.delete(mirror.engine);
      mirror.free();
    },

    slop: () => mirror.physics.integrationParameters.normalizedAllowedLinearError *
      mirror.physics.lengthUnit,

    exists: (shape: bigint) => surfaces.audit(shape),

    reportStep(wantsBodies: number) {
      if (wantsBodies) stepper.report();
      return WG_OK;
    },

    readBody(key: bigint) {
      const body = bodyFor(key);
      if (body) mirror.readMotion(body);
      return body !== undefined;
    },

    // Inside a step, Rapier applies joints and the game's hook itself.
    getShapes(key: bigint, against: bigint, outline: number) {
      const body = bodyFor(key);
      const surface = against ? surfaces.byKey(against) : undefined;
      if (!body || (surface && !mirror.locked && isJointedApart(mirror, body, surface))) return;
      if (!mirror.locked) mirror.readParts(body);
      if (!mirror.locked && surface) surfaces.readFilter(surface);
      for (const { filter, hulls } of body.parts) {
        if (surface && !(filtersMeet(filter, surface.filter) &&
          (mirror.locked || stepper.gameAllows(filter, surface.filter)))) continue;
        for (const { corners, radius } of hulls) {
          for (const point of corners) {
            c.wg_outline_add(outline, writeVec3(corner, point), radius + body.offset);
          }
          c.wg_outline_next(outline);
        }
      }
    },

    setMotion(key: bigint, motion: number) {
      const body = bodyFor(key);
      if (!body) return;
      surfaces.setMotion(body.object, read(world, "wg_motion", motion));
      mirror.physics.propagateModifiedBodyPositionsToColliders();
      mirror.readMotion(body);
    },

    // A force of Rapier's would last until it was reset.
    applyForce(key: bigint, force: number, torque: number) {
      const impulse = (at: number) =>
        plus(ZERO, read(world, "wg_vec3", at), mirror.physics.timestep);
      rigidFor(key)?.applyImpulse(mirror.axes.toVector(impulse(force)), true);
      rigidFor(key)?.applyTorqueImpulse(mirror.axes.toSpin(impulse(torque)), true);
    },

    wake: (key: bigint) => rigidFor(key)?.wakeUp(),

    getJoined(key: bigint, others: number, most: number) {
      const body = bodyFor(key);
      const joined = body ? jointsOf(mirror, body).map(([, other]) => mirror.of(other).key) : [];
      joined.slice(0, most).forEach((other, i) =>
        memory.setBigUint64(others + i * sizeOf("uint64_t"), other, true));
      return joined.length;
    },

    pushOut(key: bigint, result: number) {
      const body = bodyFor(key);
      writeVec3(result, body ? pushOut(mirror, surfaces, body) : ZERO);
    },

    addFlap(definition: number, shape: number, body: number) {
      const { key, frame } = surfaces.addFlap(definition);
      memory.setBigUint64(shape, key, true);
      if (frame) memory.setBigUint64(body, frame.key, true);
      return Number(key);
    },

    removeFlap: (record: number) => surfaces.removeFlap(flapFor(record)),

    setSolid: (record: number, solid: number) => surfaces.setSolid(flapFor(record), solid > 0),

    moveFlap(record: number, motion: number) {
      const { frame } = flapFor(record);
      if (frame && mirror.exists(frame)) {
        surfaces.setMotion(frame.object, read(world, "wg_motion", motion));
      }
    },
  });
}
