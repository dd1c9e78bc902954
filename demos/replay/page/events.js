// The list of events. It follows the playhead, unless the viewer is browsing it.

import { Follower, actionButton, element } from "./dom.js";
import { EVENT_LOOKS, byId, moments, run } from "./run.js";
import { clockText, describe } from "./words.js";

// A long run is listed a page at a time.
const EVENT_PAGE = 200;

/** @type {(index: number, jump: (index: number) => void) => HTMLElement} */
function eventButton(index, jump) {
  const moment = moments[index];
  const symbol = element("span", "symbol", EVENT_LOOKS[moment.type].symbol);
  symbol.style.color = EVENT_LOOKS[moment.type].color;
  symbol.setAttribute("aria-hidden", "true");
  const button = actionButton(() => jump(index), symbol,
    element("span", "what", describe(moment)), element("span", "when", clockText(moment.time)));
  button.className = "event";
  if (moment.actor) button.style.setProperty("--swatch", moment.actor.accent);
  return button;
}

/**
 * @type {(jump: (index: number) => void) => (current: number, jumps: number) => void}
 *   Returns its updater.
 */
export function createEventList(jump) {
  const list = byId("events");
  const follower = new Follower(list);
  byId("sample").textContent =
    moments.length < run.eventCount ? `A sample: ${moments.length} of ${run.eventCount}` : "";
  /** @type {Map<number, HTMLElement>} */
  const buttons = new Map();
  let shown = NaN;

  const markCurrent = () => buttons.forEach((button, index) => {
    button.setAttribute("aria-current", `${index === shown}`);
    button.classList.toggle("later", index > shown);
  });

  /** @type {(text: string, index: number) => HTMLElement[]} */
  const turner = (text, index) => (moments[index] ? [actionButton(() => {
    follower.browsing = false;
    follower.reveal(turnTo(index));
    follower.browsing = true;
    byId("follow").hidden = false;
  }, text)] : []);

  /** @type {(index: number) => HTMLElement | undefined} Its button, on whichever page that is. */
  function turnTo(index) {
    if (buttons.has(index)) return buttons.get(index);
    const hadFocus = list.contains(document.activeElement);
    const first = index - index % EVENT_PAGE;
    buttons.clear();
    moments.slice(first, first + EVENT_PAGE).forEach((_, i) =>
      buttons.set(first + i, eventButton(first + i, jump)));
    list.replaceChildren(...turner("Earlier events…", first - 1), ...buttons.values(),
      ...turner("Later events…", first + EVENT_PAGE));
    markCurrent();
    const button = buttons.get(index);
    if (button && hadFocus) button.focus({ preventScroll: true });
    return button;
  }

  return (current, jumps) => {
    if (!moments.length || !list.offsetParent) return;
    const jumped = follower.check(jumps);
    byId("follow").hidden = !follower.browsing;
    if (current === shown && !jumped) return;
    shown = current;
    markCurrent();
    if (!follower.browsing) follower.reveal(turnTo(Math.max(current, 0)));
  };
}
