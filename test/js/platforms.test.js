// The promise of docs/platforms.md, on Rapier.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inBothDimensions, near } from "./game.js";

const KINDS = ["box", "ball", "capsule"];

inBothDimensions((start, rapier) => {
  for (const kind of KINDS) {
    for (const unit of [1, 50]) {
      test(`a ${kind} jumps up through, lands, and drops, at ${unit} to a metre`, async (t) => {
        const game = await start(t, { unit });
        const [low, high] = [game.floor(0), game.floor(2)];
        const hero = game.body(kind, 0, 0);
        game.run(0.5);
        assert.equal(game.host.standingOn(hero), low);
        game.launch(hero, 0, 8);
        game.run(0.5);
        near(hero.linvel().y / unit, 3, 0.01);
        assert.equal(game.host.standingOn(hero), null);
        game.run(4);
        assert.ok(hero.isSleeping());
        assert.equal(game.host.standingOn(hero), high);
        game.host.drop(hero);
        game.run(2);
        assert.equal(game.host.standingOn(hero), low);
        near(game.feet(hero).y, 0);
      });
    }

    test(`a ${kind} lands at any speed`, async (t) => {
      const game = await start(t);
      game.floor(0);
      game.floor(0.3, game.body(null, 0, -0.5, "kinematicVelocityBased"));
      const bodies = [1, 9, 20, 60, 300].map((speed, i) =>
        game.launch(game.body(kind, 2 * i, 3.1), 0, -speed));
      game.run(2);
      bodies.forEach((body) => near(game.feet(body).y, 0.3));
    });

    test(`a platform's end is no wall to a ${kind}`, async (t) => {
      const game = await start(t, { gravity: 0 });
      game.platform([0, 0], [2, 0]);
      for (const height of [-0.05, -0.5, -0.95]) {
        const body = game.launch(game.body(kind, -1, height), 5, 0);
        game.run(1);
        near(game.feet(body).x, 4);
        near(game.feet(body).y, height);
        game.physics.removeRigidBody(body);
      }
    });

    test(`a ${kind} slides over tiles as over one floor`, async (t) => {
      const game = await start(t);
      for (let x = -1; x < 20; x++) game.platform([x, 0], [x + 1, 0]);
      const body = game.launch(game.body(kind, 0, 0), 6, 0);
      body.collider(0).setFriction(0);
      body.collider(0).setFrictionCombineRule(rapier.CoefficientCombineRule.Min);
      game.run(3, () => near(game.feet(body).y, 0));
      near(body.linvel().x, 6, 0.1);
    });

    test(`a running ${kind} drops through one surface, however close the next`, async (t) => {
      const game = await start(t);
      for (let x = -1; x < 20; x++) game.platform([x, 0], [x + 1, 0]);
      game.floor(-0.2);
      const body = game.body(kind, 0, 0);
      game.run(0.4, () => game.launch(body, 6, body.linvel().y));
      game.host.drop(body);
      game.run(1, () => game.launch(body, 6, body.linvel().y));
      near(game.feet(body).y, -0.2);
    });
  }

  test("bodies of every other shape stand, and drop", async (t) => {
    const game = await start(t);
    const [low, high] = [game.floor(0), game.floor(3)];
    const { ColliderDesc, Ball } = rapier;
    const points = game.flat
      ? [-1, -0.5, 1, -0.5, 0, 1] : [-1, -0.5, -1, 1, -0.5, -1, 0, -0.5, 1, 0, 1, 0];
    const bodies = [
      game.cuboid(0.3, 0.3).setContactSkin(0.2),
      game.cuboid(0.3, 0.2).setTranslation(0, -0.3, 0),
      ColliderDesc.convexHull(new Float32Array(points)),
      ColliderDesc.compound([new Ball(0.2), new Ball(0.2)],
        [game.vector(0, -0.3), game.vector(0, 0.3)], [game.turn(0), game.turn(0)]),
      ...(game.flat ? [ColliderDesc.roundCuboid(0.3, 0.3, 0.2)]
        : [ColliderDesc.cylinder(0.5, 0.3), ColliderDesc.cone(0.5, 0.3)]),
    ].map((shape, i) => game.physics.createCollider(shape, game.body(null, 3 * i, 3.2)).parent());
    for (const floor of [high, low]) {
      game.run(1.5);
      bodies.forEach((body, i) => assert.ok(game.host.standingOn(body) === floor, `shape ${i}`));
      bodies.forEach((body) => game.host.drop(body));
    }
  });

  test("up is in the world's axes for a collider that has no body", async (t) => {
    const game = await start(t);
    game.platform([5, 0], [-5, 0]); // upside down
    const body = game.body("box", 0, 2);
    game.run(1.5);
    near(game.feet(body).y, 0.1);
  });

  test("a fast body is not put back on a platform that Rapier keeps from it", async (t) => {
    const game = await start(t);
    const [hoist, lift] = [0, 1].map(() => game.body(null, 0, -0.5, "kinematicVelocityBased"));
    game.platform([-1, 0], [1, 0], hoist);
    game.platform([4, 0], [6, 0], lift).setCollisionGroups(0);
    const bodies = [0, 5].map((x) => game.launch(game.body("box", x, 9), 0, -90));
    const rope = rapier.JointData.rope(100, game.vector(0, 0), game.vector(0, 0));
    game.physics.createImpulseJoint(rope, hoist, bodies[0], true).setContactsEnabled(false);
    game.run(0.5);
    bodies.forEach((body) => assert.ok(game.feet(body).y < -9));
  });

  test("a jump that falls short drops back", async (t) => {
    const game = await start(t);
    game.floor(0);
    game.floor(2);
    const hero = game.launch(game.body("box", 0, 0), 0, 6.1);
    game.run(2);
    near(game.feet(hero).y, 0);
  });

  test("a slope is climbed, and jumped through from below", async (t) => {
    const game = await start(t);
    game.floor(0);
    const slope = game.platform([1, 0], [7, 3]);
    const [walker, jumper] = [game.body("capsule", 0, 0), game.body("box", 6, 0)];
    game.launch(jumper, 0, 8.5);
    game.run(1.5, () => game.launch(walker, 3, Math.min(walker.linvel().y, 1.5)));
    assert.ok(game.feet(walker).y > 1);
    assert.deepEqual([walker, jumper].map((body) => game.host.standingOn(body)), [slope, slope]);
  });

  for (const type of ["kinematicVelocityBased", "kinematicPositionBased"]) {
    test(`a ${type} lift picks a body up, and passes one on its way down`, async (t) => {
      const game = await start(t);
      game.slab([-5, 0], [5, 0]);
      const lift = game.body(null, 0, -1.5, type);
      const deck = game.platform([-1, 0], [1, 0], lift);
      const rider = game.body("box", 0, 0);
      const move = (speed) => () => (type.includes("Velocity") ? game.launch(lift, 0, speed)
        : lift.setNextKinematicTranslation(game.vector(0, lift.translation().y + speed / 60)));
      game.run(2, move(2));
      near(game.feet(rider).y, 3, 0.05);
      assert.equal(game.host.standingOn(rider), deck);
      game.host.drop(rider);
      game.run(1.5, move(0));
      game.run(2, move(-2));
      near(game.feet(rider).y, 0);
    });
  }

  test("a body that the game places is not caught on the way", async (t) => {
    const game = await start(t);
    game.floor(0);
    game.floor(5);
    const hero = game.body("box", 0, 5);
    game.run(0.5);
    hero.setTranslation(game.vector(0, 2), true);
    game.run(2);
    near(game.feet(hero).y, 0);
  });

  test("a body that grows or crouches stays on top", async (t) => {
    const game = await start(t);
    const floor = game.floor(0);
    const hero = game.body("box", 0, 0);
    for (const half of [0.5, 0.9, 0.25]) {
      hero.collider(0).setHalfExtents({ x: 0.3, y: half, z: 0.3 });
      // Rapier itself keeps the old contacts of a body that has not moved.
      game.run(1, () => game.launch(hero, 4, hero.linvel().y));
      near(hero.translation().y, half);
      assert.equal(game.host.standingOn(hero), floor);
    }
  });

  test("a drop takes jointed parts along, and leaves other bodies", async (t) => {
    const game = await start(t);
    game.floor(0);
    game.floor(3);
    const [front, back, crate] = [0, 1.5, 4].map((x) => game.body("ball", x, 3));
    game.physics.createImpulseJoint(rapier.JointData.fixed(
      game.vector(1.5, 0), game.turn(0), game.vector(0, 0), game.turn(0)), front, back, true);
    game.run(0.5);
    game.host.drop(front);
    game.run(2);
    [[front, 0], [back, 0], [crate, 3]].forEach(([body, y]) => near(game.feet(body).y, y));
  });

  test("platforms and bodies may be removed with no word", async (t) => {
    const game = await start(t);
    game.floor(0);
    for (let round = 0; round < 300; round++) {
      const [ledge, body] = [game.floor(2), game.body("box", 0, 2)];
      game.run(0.05);
      assert.equal(game.host.standingOn(body), ledge);
      game.physics.removeCollider(ledge, true);
      assert.equal(game.host.standingOn(body), null);
      game.physics.removeRigidBody(body);
    }
    const faller = game.launch(game.body("box", 0, 4), 0, -100);
    game.run(1);
    near(game.feet(faller).y, 0);
  });

  test("a two-way platform is a ceiling again", async (t) => {
    const game = await start(t);
    const ledge = game.floor(2);
    game.host.twoWay(ledge);
    const hero = game.launch(game.body("box", 0, 0), 0, 9);
    game.run(1, () => assert.ok(game.feet(hero).y < 1.1));
    assert.equal(ledge.activeHooks(), 0);
  });

  test("collision groups and the game's hook still count, even at speed", async (t) => {
    const game = await start(t);
    const floor = game.floor(0, game.body(null, 0, -0.5, "kinematicVelocityBased"));
    const [grouped, hooked, plain] = [0, 2, 4].map((x) =>
      game.launch(game.body("box", x, 9), 0, -90));
    grouped.collider(0).setCollisionGroups(0x00010000);
    hooked.collider(0).setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
    const asked = new Set();
    game.hooks = { filterContactPair: (a, b) => asked.add(a).add(b) && null };
    game.run(0.5);
    assert.ok(game.feet(grouped).y < -9 && game.feet(hooked).y < -9);
    near(game.feet(plain).y, 0, 0.05);
    assert.deepEqual(asked, new Set([floor.handle, hooked.collider(0).handle]));
  });

  test("the game's event queue hears only of contacts that stand", async (t) => {
    const game = await start(t);
    game.floor(2).setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS);
    const hero = game.launch(game.body("box", 0, 0), 0, 8);
    game.queue = new rapier.EventQueue(false);
    const heights = [];
    game.run(2, () => game.queue.drainCollisionEvents(() => heights.push(game.feet(hero).y)));
    assert.equal(heights.length, 1);
    near(heights[0], 2, 0.1);
  });

  test("what the game's hook throws reaches the game", async (t) => {
    const game = await start(t);
    game.floor(0);
    game.body("box", 0, 0).collider(0).setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
    assert.throws(() => game.host.step(undefined, { filterContactPair: () => game.world.free() }),
      /cannot be freed from one of Rapier's hooks/);
    assert.deepEqual(game.host.step(), []);
  });

  test("a hook cannot free the world while waygate itself is asking it", async (t) => {
    const game = await start(t);
    game.floor(0, game.body(null, 0, -0.5, "kinematicVelocityBased"));
    game.launch(game.body("box", 0, 2), 0, -300).collider(0)
      .setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
    assert.throws(() => game.host.step(undefined, { filterContactPair: () => game.world.free() }),
      /cannot be freed/);
    assert.equal(game.world.frame, 1);
  });

  // The core has a shortcut for a body that only slides. These bodies begin so, and then do not.

  test("a resting body that is placed half way down falls through", async (t) => {
    const game = await start(t);
    game.floor(0);
    const hero = game.body("box", 0, 0);
    game.run(0.5, () => hero.wakeUp());
    hero.setTranslation(game.vector(0, -0.1), true);
    game.launch(hero, 0, -1);
    game.run(0.5, () => assert.ok(game.feet(hero).y < -0.59));
    near(hero.linvel().y, -6);
  });

  test("a body that has slid off the end can come back in under the top", async (t) => {
    const game = await start(t, { gravity: 0 });
    game.platform([-5, 0], [0, 0]);
    const body = game.body("box", -0.2, 0.005);
    for (const [x, y] of [[1.01, 0], [0, -1], [-2, 0]]) {
      game.run(0.5, () => game.launch(body, x, y));
    }
    near(game.feet(body).x, -0.695);
  });

  test("a lift that rises beside a body is no wall to it", async (t) => {
    const game = await start(t, { gravity: 0 });
    const lift = game.body(null, 0, -0.5, "kinematicVelocityBased");
    game.platform([-5, 0], [0, 0], lift);
    const body = game.body("box", -0.2, 0.005);
    game.run(0.5, () => game.launch(body, 1.01, 0));
    game.launch(lift, 0, 1);
    game.run(0.1, () => game.launch(body, 0, 0).wakeUp());
    game.run(0.5, () => game.launch(body, -2, 0));
    near(game.feet(body).x, -0.695);
  });

  test("a plank that turns its end down beside a platform comes in under the top", async (t) => {
    const game = await start(t, { gravity: 0 });
    game.platform([-5, 0], [0, 0]);
    const plank = game.physics.createRigidBody(
      rapier.RigidBodyDesc.dynamic().setTranslation(0.5, 0.11, 0));
    game.physics.createCollider(game.cuboid(0.49, 0.1), plank);
    const spin = (speed) => plank.setAngvel(game.flat ? speed : { x: 0, y: 0, z: speed }, true);
    game.run(0.1, () => game.launch(plank, -0.3, 0));
    game.run(0.1, () => game.launch(plank, 0.35, 0));
    game.launch(plank, 0, 0);
    game.run(0.2, () => spin(2));
    const { x } = plank.translation();
    game.run(0.5, () => { spin(0.01); game.launch(plank, -2, 0); });
    near(plank.translation().x, x - 1);
  });

  test("a ray stops only on a platform's top", async (t) => {
    const game = await start(t);
    const ledge = game.floor(2);
    const roof = game.slab([-5, 5], [5, 5]);
    game.run(0.1);
    const cast = (y, dy) => {
      const ray = new rapier.Ray(game.vector(0, y), game.vector(0, dy));
      return game.physics.castRay(ray, 9, true, undefined, undefined, undefined, undefined,
        game.host.rayFilter(ray))?.collider;
    };
    assert.deepEqual([cast(4, -1), cast(0, 1), cast(1.95, -1)], [ledge, roof, undefined]);
  });

  test("a cast body meets a platform only from above", async (t) => {
    const game = await start(t, { gravity: 0 });
    const ledge = game.floor(2);
    const [above, below] = [game.body("box", 0, 3), game.body("box", 5, 0)];
    game.run(0.1);
    assert.deepEqual([above, below].map((body) => game.host.bodyFilter(body)(ledge)),
      [true, false]);
  });

  for (const [offset, onBody] of [[0.01, true], [0.1, true], [0.02, false]]) {
    const which = `${onBody ? "on a body" : "with no body"}, ${offset} off the ground`;
    test(`a character ${which} jumps through, walks and drops`, async (t) => {
      const game = await start(t);
      const low = game.floor(0);
      const tiles = Array.from({ length: 12 }, (_, i) => game.platform([i - 2, 2], [i - 1, 2]));
      const body = onBody ? game.body(null, 0, 0.3, "kinematicPositionBased") : undefined;
      const collider = game.physics.createCollider(
        game.shape("capsule").setTranslation(0, onBody ? 0 : 0.8, 0), body);
      const controller = game.physics.createCharacterController(offset);
      let rise = 0;
      const walk = (speed) => () => {
        rise -= 10 / 60;
        const move = game.host.moveCharacter(controller, collider,
          game.vector(speed / 60, rise / 60));
        if (controller.computedGrounded() && rise < 0) rise = 0;
        const { x, y } = collider.translation();
        const to = game.vector(x + move.x, y + move.y);
        if (body) body.setNextKinematicTranslation(to);
        else collider.setTranslation(to);
      };
      game.run(0.5, walk(0));
      assert.equal(game.host.standingOn(collider), low);
      rise = 8;
      game.run(2, walk(0));
      game.run(1, walk(4.5));
      assert.ok(game.feet(collider).x > 3); // Rapier's controller loses a step here and there
      near(game.feet(collider).y, 2 + offset, offset + 0.001);
      assert.equal(game.host.standingOn(collider), tiles[Math.floor(game.feet(collider).x) + 2]);
      game.host.drop(collider);
      game.run(1.5, walk(1));
      assert.equal(game.host.standingOn(collider), low);
    });
  }

  test("wrong calls name their cause", async (t) => {
    const game = await start(t);
    const ball = game.physics.createCollider(game.shape("ball"));
    assert.throws(() => game.host.oneWay(ball), /a Ball cannot be one-way: use cuboids/);
    const ledge = game.slab([0, 0], [1, 0]);
    assert.throws(() => game.host.oneWay(ledge, { x: 0, y: 0 }), /up is zero/);
    game.physics.removeCollider(ledge, true);
    assert.throws(() => game.host.oneWay(ledge), /has been removed/);
    game.world.free();
    assert.throws(() => game.host.step(), /the world has been freed/);
  });
});
