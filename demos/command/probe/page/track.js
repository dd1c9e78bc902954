// Zooms the track's map to the chosen row's fault. A row's button holds the viewBox that shows it.

/** @type {(map: SVGSVGElement) => void} */
export function zoomToFaults(map) {
  const whole = map.getAttribute("viewBox") || "";
  const rows = [...document.querySelectorAll("button")].filter((button) => button.dataset.view);

  // Numbers and arrows keep their size on the screen.
  const sizePins = () => {
    const toScreen = map.getScreenCTM();
    if (toScreen && toScreen.a) map.style.setProperty("--pixel", `${1 / toScreen.a}`);
  };

  /** @type {(row: HTMLButtonElement) => void} */
  function toggle(row) {
    const chosen = row.getAttribute("aria-pressed") === "true" ? undefined : row;
    rows.forEach((each) => each.setAttribute("aria-pressed", `${each === chosen}`));
    map.setAttribute("viewBox", (chosen && chosen.dataset.view) || whole);
    sizePins();
  }

  rows.forEach((row) => (row.onclick = () => toggle(row)));
  addEventListener("resize", sizePins);
  sizePins();
}
