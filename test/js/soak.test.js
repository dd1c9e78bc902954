import assert from "node:assert/strict";
import { test } from "node:test";
import { inBothDimensions } from "./game.js";
import { playLevel, playShot, soak } from "./soak.js";

inBothDimensions((_, rapier) => {
  test("random levels show no fault", async () =>
    assert.deepEqual(await soak(playLevel, rapier, 200), {}));

  test("random shots show no fault", async () =>
    assert.deepEqual(await soak(playShot, rapier, 200), {}));

  test("the judge finds the faults of a game that steps Rapier without hooks", async (t) => {
    const { step } = rapier.World.prototype;
    t.mock.method(rapier.World.prototype, "step", function () { step.call(this); });
    const faults = await soak(playLevel, rapier, 40);
    assert.ok(faults.slowed && faults["a drop failed"]);
  });
});
