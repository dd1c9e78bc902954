// The package with no engine. WAYGATE is the C library's command, and CHECKOUT the source.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { WaygateError, createWorld } from "waygate";
import { near } from "./game.js";

const fixture = (name) => `${process.env.CHECKOUT}/test/record/format-1/${name}`;
const command = (...args) => execFileSync(process.env.WAYGATE, [...args, "--json"],
  { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }).trim().split("\n").map(JSON.parse);

const waypoint = (index, z) =>
  ({ components: { Transform6DOF: { z }, Waypoint: { index, shape: "ring", radius: 2 } } });
const racer = (tag) => ({ tags: [tag], components: { Transform6DOF: {}, WaypointTrack: {} } });
const TRACK = { Rules: { components: { WaypointRace: {} } }, Player: racer("player"),
  Rival: racer("racer"), Near: waypoint(0, 10), Far: waypoint(1, 20) };

async function loaded(t, scene = TRACK) {
  const world = await createWorld();
  t.after(() => world.free());
  world.load(scene);
  return world;
}

function drive(world, speed, seconds) {
  return Array.from({ length: seconds * 10 }, () => {
    world.move("Player", { x: 0, y: 0, z: world.motion("Player").position.z + speed / 10 });
    return world.update(0.1);
  }).flat();
}

test("a scored track gives the C library's events, bit for bit", async (t) => {
  const scene = JSON.parse(readFileSync(`${process.env.CHECKOUT}/demos/scenes/race.json`, "utf8"));
  const world = await loaded(t, scene);
  const [name, ...rivals] = world.standings();
  rivals.forEach((rival) => world.remove(rival));
  world.removeComponent(name, "Physics");
  world.addTag(name, "player");
  writeFileSync("scored.json", world.save());
  const optIn = ["wingman.wrongWay.changed", "wingman.race.falseStart"];
  optIn.forEach((event) => world.enableEvent(event));

  // It weaves so widely that it misses some gates, and turns back for them.
  let at = world.motion(name).position;
  const rows = [[0, at.x, at.y, at.z]];
  const events = [];
  for (let frame = 1; frame < 20000 && !world.progress(name).completed; frame++) {
    const { direction } = world.progress(name);
    at = { x: at.x + 2 * direction.x + Math.sin(frame / 31) * 1.9, y: at.y + 2 * direction.y,
      z: at.z + 2 * direction.z + Math.cos(frame / 47) * 1.9 };
    rows.push([frame / 64, at.x, at.y, at.z]);
    world.move(name, at);
    events.push(...world.update(1 / 64));
  }
  writeFileSync("path.csv", ["t,x,y,z", ...rows].join("\n"));
  assert.ok(new Set(events.map(({ event }) => event)).size >= 4 && events.length > 40);
  // The command gives its first row a frame of its own, in which it tells the racer's place.
  const [, ...scored] = command("score", "scored.json", "path.csv", "--all-events");
  assert.deepEqual(events, scored.map((event) => ({ ...event, frame: event.frame - 1 })));
});

test("progress, standings, splits and looks are plain values", async (t) => {
  const world = await loaded(t);
  assert.equal(world.split("Player", 1, 0), null);
  drive(world, 8, 2);
  const progress = world.progress("Player");
  assert.deepEqual([progress.gate, progress.currentIndex, progress.totalCount, progress.finished],
    ["Far", 1, 2, false]);
  assert.deepEqual(JSON.parse(JSON.stringify(progress)), progress);
  assert.deepEqual([world.standings(), world.place("Rival")], [["Player", "Rival"], 2]);
  near(world.split("Player", 1, 0), 1.25, 1e-9);
  assert.deepEqual([world.look("Near").state, world.look("Near", "Rival").state],
    ["reached", "active"]);
  assert.deepEqual(world.route("Far").at(-1), { x: 0, y: 0, z: 20 });
  near(world.routeAhead("Player", 2).point.z, 18, 1e-6);
  const { position } = world.respawnPose("Player");
  world.respawn("Player");
  assert.deepEqual(world.motion("Player").position, position);

  world.skipWaypoint("Player");
  world.retire("Rival");
  assert.ok(world.lapTime("Player", 1) > 0 && world.progress("Rival").retired);
  world.restartRacer("Rival");
  assert.equal(world.progress("Rival").retired, false);
  world.resetRace();
  assert.deepEqual([world.lapTime("Player", 1), world.frame], [null, 20]);
});

test("a teleport takes no waypoint, and a shift moves them all", async (t) => {
  const world = await loaded(t);
  world.teleport("Player", { x: 0, y: 0, z: 15 });
  assert.deepEqual(world.update(0.1), []);
  world.shiftOrigin({ x: 7, y: 0, z: 0 });
  assert.equal(world.motion("Near").position.x, 7);
});

test("entities are added and edited in a scene's words", async (t) => {
  const world = await loaded(t);
  const name = "門 \"__proto__\" 😀";
  world.add(name, { tags: ["last"], ...waypoint(2, 30) });
  world.set(name, "Waypoint", { radius: 5 });
  assert.deepEqual([world.get(name, "Waypoint").radius, world.get(name, "Waypoint").index], [5, 2]);
  world.addTag("Near", "last");
  assert.deepEqual(world.names("last"), ["Near", name]);
  world.removeTag("Near", "last");
  world.remove(name);
  assert.deepEqual([world.has(name), world.names("last")], [false, []]);
  world.add(name, waypoint(2, 40));
  assert.equal(world.motion(name).position.z, 40);
});

test("what get gives, set takes", async (t) => {
  const world = await loaded(t, readFileSync(`${process.env.CHECKOUT}/demos/scenes/pinball.json`));
  const before = world.save();
  for (const [name, { components }] of Object.entries(JSON.parse(before).entities)) {
    for (const component of ["PinballGate", "PinballWall", "MeshPrimitive", "Physics"]) {
      if (!components?.[component] || name.endsWith("_flap")) continue;
      world.set(name, component, world.get(name, component));
    }
  }
  assert.deepEqual(JSON.parse(world.save()).entities, JSON.parse(before).entities);
});

test("a failure throws the library's error, and changes nothing", async (t) => {
  const world = await loaded(t);
  const before = world.save();
  for (const [call, code, cause] of [
    [() => world.load("{\"A\": "), "errorInvalid", /^scene:1:7/],
    [() => world.move("Nobody", { x: 0, y: 0, z: 0 }), "errorNotFound", /"Nobody"/],
    [() => world.move("Player", { x: 0, y: 0 }), "errorInvalid", /Player/],
    [() => world.update(1000 / 60), "errorInvalid", /at most 1 s/],
    [() => world.progress("Near"), "errorState", /Near is not a racer/],
    [() => world.add("Near"), "errorInvalid", /Near/],
    [() => world.add("Odd", { components: { Waypoint: { radius: -1 } } }), "errorInvalid",
      /radius/],
    [() => world.set("Near", "Waypoint", { raduis: 1 }), "errorInvalid", /raduis/],
    [() => world.set("Near", "Waypoint", { radius: NaN }), "errorInvalid", /radius: found NaN/],
    [() => world.get("Near", "Wheel"), "errorInvalid", /"Wheel"/],
    [() => world.enableEvent("reached"), "errorNotFound", /"reached"/],
    [() => world.restore(new Uint8Array(9)), "errorVersion", /not a snapshot/],
    [() => world.saveRecording(), "errorState", /not recording/],
  ]) {
    assert.throws(call, (error) => error instanceof WaygateError && error.code === code &&
      cause.test(error.message), `${call}`);
  }
  assert.throws(() => world.progress("Player\0"), TypeError);
  assert.throws(() => world.restore(world.snapshot().buffer), /expected a Uint8Array/);
  assert.equal(world.save(), before);
});

test("every call on a freed world throws", async (t) => {
  const world = await loaded(t);
  world.free();
  const [bytes, vector] = [new Uint8Array(1), { x: 0, y: 0, z: 0 }];
  const first = { restore: bytes, openRecording: bytes, loadGhost: bytes, shiftOrigin: vector };
  const calls = Object.getOwnPropertyNames(Object.getPrototypeOf(world))
    .filter((name) => name !== "constructor" && name !== "free");
  assert.ok(calls.length > 40);
  for (const name of calls) {
    assert.throws(() => world[name](first[name] ?? "Player", vector), /has been freed/, name);
  }
});

test("a save as people keep it loads, and warnings name a mistake", async (t) => {
  const world = await loaded(t);
  drive(world, 8, 2);
  const other = await loaded(t, `\uFEFF${world.save().replaceAll("\n", "\r\n")}`);
  assert.deepEqual(drive(other, 8, 1), drive(world, 8, 1));
  world.set("Far", "Waypoint", { index: 5 });
  assert.ok(world.warnings().some(({ code }) => code === "indexMissing"));
});

test("a snapshot brings another world into step", async (t) => {
  const [server, client] = [await loaded(t), await loaded(t)];
  drive(server, 8, 2);
  assert.notEqual(client.stateHash(), server.stateHash());
  client.restore(server.snapshot());
  assert.match(client.stateHash(), /^[0-9a-f]{16}$/);
  assert.equal(client.stateHash(), server.stateHash());
});

test("drawing gives shapes with their looks", async (t) => {
  const world = await loaded(t, { ...TRACK, Gate: { components: { PinballGate: {} } } });
  const shapes = world.draw();
  const ring = shapes.find(({ shape, entity }) => shape === "circle" && entity === "Near");
  assert.deepEqual([ring.center.z, ring.radius, ring.kind, ring.state],
    [10, 2, "waypoint", "active"]);
  assert.deepEqual(shapes.find(({ kind }) => kind === "flap").extent, world.flap("Gate").extent);
  assert.ok(shapes.some(({ shape, guide }) => shape === "line" && guide));
});

test("recordings pass between JavaScript and C", async (t) => {
  const world = await loaded(t);
  world.record(10);
  const events = drive(world, 8, 3);
  writeFileSync("drive.wgr", world.saveRecording());
  assert.deepEqual(command("replay", "drive.wgr"), events);

  const race = world.openRecording(readFileSync(fixture("race.wgr")));
  assert.deepEqual(race.events.map(({ event }) => event), command("replay", fixture("race.wgr")));
  const ann = race.models.find(({ name }) => name === "Ann");
  assert.deepEqual([ann.kind, ann.poses.filter(({ jump }) => jump).length], ["ship", 1]);
});

test("a ghost outlives its world, and is refused on another track", async (t) => {
  const first = await loaded(t);
  first.keepLaps("Player");
  assert.equal(first.ghost("Player"), null);
  drive(first, 10, 3);
  const ghost = first.ghost("Player");
  first.free();
  near(ghost.lapTime, 2, 1e-9);

  const world = await loaded(t);
  drive(world, 5, 1);
  near(world.ghostMotion(ghost, world.progress("Player").lapTime).position.z, 10, 1e-3);
  near(world.ghostGap(world.loadGhost(ghost.bytes), "Player"), 0.5, 1e-3);
  world.teleport("Far", { x: 1, y: 0, z: 20 });
  assert.throws(() => world.loadGhost(ghost.bytes), /Far \(index 1\) has moved/);

  const level = await loaded(t, readFileSync(fixture("level.json")));
  near(level.loadGhost(readFileSync(fixture("ann.wgg"))).lapTime, 4.243275, 1e-6);
});

test("a large scene grows the memory under another world", async (t) => {
  const small = await loaded(t);
  const large = await loaded(t, { Player: racer("player"), ...Object.fromEntries(
    Array.from({ length: 50000 }, (_, i) => [`W${i}`, waypoint(i, 10 + 10 * i)])) });
  assert.equal(drive(large, 100, 1).length, 10);
  assert.equal(drive(small, 8, 2).length, 1);
});
