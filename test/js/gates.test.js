// Pinball gates, bound racers, rollback and recordings, on Rapier.
import assert from "node:assert/strict";
import { test } from "node:test";
import { attach } from "waygate/rapier";
import { inBothDimensions, near } from "./game.js";
import { Lane } from "./lane.js";

const names = (events) => events.map(({ event }) => event);

inBothDimensions((start, rapier) => {
  async function startLane(t, gate) {
    return new Lane(await start(t, { gravity: 0 }), gate);
  }

  for (const rule of ["strip", "shape"]) {
    for (const speed of [12, 90, 300]) {
      test(`a ${rule} gate lets a ball through at ${speed}, and never back`, async (t) => {
        const lane = await startLane(t, { rule });
        const ball = lane.shoot("Ball", 4, speed);
        lane.game.run(12, () => assert.ok(!lane.game.events.length || lane.depth(ball) < 0));
        assert.deepEqual(lane.game.events.map(({ event, ballId }) => [event, ballId]),
          [["pinballGate.passed", "Ball"]]);
        assert.ok(lane.game.world.flap("Gate").solid && lane.game.world.isShut("Gate", "Ball"));
        near(lane.depth(ball), -0.5, 0.1);
      });
    }

    test(`a ${rule} gate holds one ball while it is open for another`, async (t) => {
      const lane = await startLane(t, { rule });
      const [first, second] = [lane.shoot("First", 4, 12), lane.shoot("Second", 8, 0)];
      first.collider(0).setCollisionGroups(0x00010005);
      second.collider(0).setCollisionGroups(0x00020006);
      lane.game.run(8);
      lane.launch(second, 16);
      lane.game.run(8, () => assert.ok(lane.depth(first) < 0));
      assert.ok(lane.depth(second) < 0);
    });

    test(`a ${rule} gate lets a resting ball back when told to`, async (t) => {
      const lane = await startLane(t, { rule });
      const ball = lane.shoot("Ball", 4, 12);
      for (const open of [() => lane.game.world.letThrough("Gate", "Ball"),
        () => lane.game.world.holdOpen("Gate")]) {
        lane.launch(ball, 16);
        lane.game.run(14);
        assert.ok(lane.depth(ball) < 0);
        open();
        lane.game.run(5);
        assert.ok(lane.depth(ball) > 4);
      }
    });
  }

  test("a gate on a carrier moves its flap", async (t) => {
    const lane = await startLane(t);
    const { world, host } = lane.game;
    world.add("Lift", { components: { Transform6DOF: {} } });
    world.set("Gate", "PinballGate", { carrier: "Lift" });
    const ball = lane.shoot("Ball", 4, 12);
    lane.game.run(8);
    lane.game.run(2, () => world.move("Lift", { x: 0, y: 0, z: 8 - world.time }));
    near(lane.depth(ball), -2.5, 0.15);
    near(lane.depth(host.flapCollider("Gate")), -2, 0.1);
  });

  test("a freed world takes its flaps out of Rapier, before or after that is freed", async (t) => {
    const { game } = await startLane(t);
    game.run(0.1);
    const withFlap = game.physics.colliders.len();
    assert.throws(() => attach(game.world, rapier, game.physics), /is attached/);
    game.world.free();
    assert.equal(game.physics.colliders.len(), withFlap - 1);

    const later = (await startLane(t)).game;
    later.run(0.1);
    later.physics.free();
    later.physics = { free() {} };
    assert.throws(() => later.host.step(), /Rapier's world has been freed/);
  });

  test("rolling back before a pass opens the gate again", async (t) => {
    const lane = await startLane(t);
    const { game } = lane;
    lane.shoot("Ball", 4, 12);
    game.run(0.1);
    const [ours, theirs] = [game.world.snapshot(), game.physics.takeSnapshot()];
    game.run(3);
    const [hash, events] = [game.world.stateHash(), game.events.splice(0)];
    game.physics.free();
    game.physics = rapier.World.restoreSnapshot(theirs);
    game.host.usePhysics(game.physics);
    game.world.restore(ours);
    assert.equal(game.world.flap("Gate").solid, false);
    game.run(3);
    assert.deepEqual(game.events, events);
    assert.deepEqual(names(events), ["pinballGate.passed"]);
    assert.equal(game.world.stateHash(), hash);
  });

  test("a bound body races, and respawns", async (t) => {
    const game = await start(t, { gravity: 0 });
    const waypoint = (index, x) =>
      ({ components: { Transform6DOF: { x }, Waypoint: { index, radius: 1 } } });
    game.world.load({ A: waypoint(0, 5), B: waypoint(1, 10),
      Hero: { tags: ["player"], components: { Transform6DOF: {}, WaypointTrack: {} } } });
    const hero = game.launch(game.body("ball", 0, -0.5), 8, 0);
    game.host.bind("Hero", hero);
    game.run(1);
    game.world.respawn("Hero");
    assert.ok(hero.translation().x < 6 && hero.linvel().x === 0);
    game.launch(hero, 8, 0);
    game.run(1);
    assert.deepEqual(names(game.events),
      ["wingman.waypoint.reached", "wingman.waypoint.reached", "wingman.track.completed"]);
    game.physics.removeRigidBody(hero);
    assert.throws(() => game.host.step(), /Hero: its body has been destroyed/);
    game.host.unbind("Hero");
    assert.deepEqual(game.host.step(), []);
  });

  test("a recording has the game's platforms and bodies", async (t) => {
    const game = await start(t);
    game.floor(0);
    game.body("box", 3, 2);
    game.world.record(10);
    game.run(2);
    const { models } = game.world.openRecording(game.world.saveRecording());
    assert.deepEqual(models.map(({ name }) => name), ["platform 1", "body 1"]);
    near(models[1].poses.at(-1).position[game.flat ? "z" : "y"], 0.5);
  });
});
