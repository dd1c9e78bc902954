// What the panels are built from. A scene's names only ever become text nodes.

import { clamp } from "./vector.js";

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {(node: Node, text: string) => void} Leaves an unchanged node, and a selection, alone. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {(...cells: (Node | string)[]) => HTMLElement} */
export const tableRow = (...cells) =>
  element("tr", "", ...cells.map((cell) => element("td", "", cell)));

/** @type {(action: () => void, ...children: (Node | string)[]) => HTMLElement} */
export const actionButton = (action, ...children) =>
  Object.assign(element("button", "", ...children), { onclick: action });

/** @type {(id: string, texts: string[]) => HTMLSelectElement} */
export function fillMenu(id, texts) {
  const menu = /** @type {HTMLSelectElement} */ (document.getElementById(id));
  menu.replaceChildren();
  texts.forEach((text) => menu.append(element("option", "", text)));
  return menu;
}

/** Keeps a list's current item in view, until the viewer scrolls it elsewhere. */
export class Follower {
  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
    this.browsing = false;
    /** Where the list was left. */
    this.top = 0;
    this.jumps = NaN;
    // Scrolling is smooth, and following would cut it short before the list had moved.
    for (const gesture of ["wheel", "touchmove"]) {
      list.addEventListener(gesture, () => (this.browsing = true), { passive: true });
    }
  }

  /**
   * Call it before changing the list. True if the viewer has moved the playhead since the last
   * call, which ends their browsing.
   * @type {(jumps: number) => boolean}
   */
  check(jumps) {
    const jumped = jumps !== this.jumps;
    this.browsing = !jumped && (this.browsing || Math.abs(this.list.scrollTop - this.top) > 1);
    this.jumps = jumps;
    return jumped;
  }

  /** @type {(item?: HTMLElement) => void} Scrolls the list, and not the page. */
  reveal(item) {
    const { list } = this;
    if (item && !this.browsing) {
      const margin = Math.min(2 * item.offsetHeight, list.clientHeight / 3);
      const least = item.offsetTop + item.offsetHeight + margin - list.clientHeight;
      list.scrollTop = clamp(list.scrollTop, least, item.offsetTop - margin);
    }
    this.top = list.scrollTop;
  }
}
