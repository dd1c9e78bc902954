// The first example of the package's README, and those of docs/javascript.md, run as they stand.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

const PAGES = ["node_modules/waygate/README.md", `${process.env.CHECKOUT}/docs/javascript.md`];

for (const page of PAGES) {
  const programs = [...readFileSync(page, "utf8").matchAll(/```js\n(import[^]*?)```/g)];
  test(`${page.split("/").pop()} prints what it says`, () => {
    assert.ok(programs.length);
    for (const [, program] of programs) {
      writeFileSync("example.mjs", program);
      const said = [...program.matchAll(/\/\/ prints (.*)/g)].map(([, line]) => `${line}\n`);
      assert.equal(execFileSync("node", ["example.mjs"], { encoding: "utf8" }), said.join(""));
    }
  });
}
