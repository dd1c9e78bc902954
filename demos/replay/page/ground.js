// What lies under the run: the grid, and the routes between gates.

import { poseAt, run } from "./run.js";
import { add, sub } from "./vector.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** @typedef {import("./vector.js").Vec} Vec */

export const ROUTE_COLOR = "#7f93d6";

const [lowest, highest] = [Math.min, Math.max].map((pick) =>
  [0, 1, 2].map((axis) => pick(...run.outline.map((point) => point[axis]))));

/** @type {(brush: Brush, point: Vec) => Vec} */
export const onFloor = ({ camera }, [x, y, z]) =>
  (camera.zUp ? [x, y, lowest[2]] : [x, run.table ? 0 : lowest[1], z]);

/** @type {(brush: Brush) => void} */
export function paintGrid(brush) {
  const { cell } = run;
  const low = lowest.map((value) => Math.floor(value / cell) * cell);
  const high = highest.map((value) => Math.ceil(value / cell) * cell);
  for (const axis of [0, brush.camera.zUp ? 1 : 2]) {
    for (let line = 0; line <= Math.round((high[axis] - low[axis]) / cell); line++) {
      const ends = [low, high].map((end) =>
        onFloor(brush, end.map((value, i) => (i === axis ? low[i] + line * cell : value))));
      brush.polyline(ends, { color: "#5a6ea8", alpha: run.table ? 0.16 : 0.24 });
    }
  }
}

/** @type {(brush: Brush, time: number) => void} A broad band, broken for an alternative. */
export function paintRoutes(brush, time) {
  brush.context.lineCap = "butt";
  for (const { from, to, points } of run.legs) {
    const ends = [run.models[from], run.models[to]];
    // A leg is recorded as the run left it, and is bent to stay with a gate that moves.
    const [startShift, endShift] = ends.map((gate) => (gate
      ? sub(poseAt(gate, time).position, poseAt(gate, run.duration).position) : [0, 0, 0]));
    brush.polyline(points.map((point, i) => {
      const share = i / (points.length - 1);
      return add(add(add(ends[1].origin, point), startShift, 1 - share), endShift, share);
    }), { color: ROUTE_COLOR, alpha: 0.26, width: 7,
      dash: ends.some((gate) => gate && gate.alternative) ? [9, 6] : [] });
  }
  brush.context.lineCap = "round";
}
