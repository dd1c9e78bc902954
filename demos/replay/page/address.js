// "#t=12.5" in the address is a paused playhead, at that time of the world's clock.

import { moments, momentsBy, run } from "./run.js";
import { clockText } from "./words.js";

// Times are printed to the millisecond, so a printed one may be just short of what it names.
const ROUNDING = 0.000501;

// Browsers refuse an address that changes with every step of a drag.
const SETTLE_MILLISECONDS = 120;

let addressTimer = 0;
let addressWanted = location.hash;

/** @type {() => {time: number, event: number} | undefined} `event` is -1 if there is none. */
export function readAddress() {
  clearTimeout(addressTimer);
  addressWanted = location.hash;
  const time = parseFloat(new URLSearchParams(location.hash.slice(1)).get("t") || "") - run.start;
  if (Number.isNaN(time)) return undefined;
  const latest = momentsBy(time + ROUNDING) - 1;
  const event = latest >= 0 && moments[latest].time >= time - ROUNDING ? latest : -1;
  return { time: time + ROUNDING >= run.duration ? run.duration : time, event };
}

/** @type {(pausedAt: number | undefined) => void} It adds nothing to the browser's history. */
export function writeAddress(pausedAt) {
  const hash = pausedAt === undefined ? "" : `#t=${clockText(pausedAt)}`;
  if (hash === addressWanted) return;
  addressWanted = hash;
  clearTimeout(addressTimer);
  const before = location.href;
  addressTimer = setTimeout(() => {
    // The viewer may have just changed it, and the page not yet been told.
    if (location.href === before) history.replaceState(null, "", before.split("#")[0] + hash);
  }, SETTLE_MILLISECONDS);
}
