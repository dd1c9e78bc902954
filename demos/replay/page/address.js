// The address holds what the viewer has chosen, so that it can be shared. In
// "#t=12.5&racer=Ace&rival=Wide&lap=2", `t` is a paused playhead, on the world's clock.

import { moments, momentsBy, run } from "./run.js";
import { clockText } from "./words.js";

// Times are printed to the millisecond, so a printed one may be just short of what it names.
const ROUNDING = 0.000501;

// Browsers refuse an address that changes with every step of a drag.
const SETTLE_MILLISECONDS = 120;

let addressTimer = 0;
let addressWanted = location.hash;

/** @type {() => URLSearchParams} */
export function readAddress() {
  clearTimeout(addressTimer);
  addressWanted = location.hash;
  return new URLSearchParams(location.hash.slice(1));
}

/** @type {(link: URLSearchParams) => {time: number, event: number} | undefined} -1 for no event. */
export function pauseOf(link) {
  const time = parseFloat(link.get("t") || "") - run.start;
  if (Number.isNaN(time)) return undefined;
  const latest = momentsBy(time + ROUNDING) - 1;
  const event = latest >= 0 && moments[latest].time >= time - ROUNDING ? latest : -1;
  return { time: time + ROUNDING >= run.duration ? run.duration : time, event };
}

/**
 * It adds nothing to the browser's history.
 * @type {(pausedAt: number | undefined, choices: Record<string, string>) => void}
 */
export function writeAddress(pausedAt, choices) {
  const link = `${new URLSearchParams(
    pausedAt === undefined ? choices : { t: clockText(pausedAt), ...choices })}`;
  const hash = link && `#${link}`;
  if (hash === addressWanted) return;
  addressWanted = hash;
  clearTimeout(addressTimer);
  const before = location.href;
  addressTimer = setTimeout(() => {
    // The viewer may have just changed it, and the page not yet been told.
    if (location.href === before) history.replaceState(null, "", before.split("#")[0] + hash);
  }, SETTLE_MILLISECONDS);
}
