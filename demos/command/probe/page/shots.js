// Plays the chosen row's shot over the heat map. A row's button holds the shot: its length in
// seconds, and the map's "x,y" after each step of so many seconds.

/** @type {(id: string) => HTMLInputElement} */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const rows = [...document.querySelectorAll("button")].filter((button) => button.dataset.path);
const scrubber = byId("scrubber");

let shot = { seconds: 0, step: 1, points: [[0, 0]] };
let time = 0;
let playing = false;
let lastTick = 0;
let frameRequest = 0;

function paint() {
  const { points, seconds, step } = shot;
  const place = time < seconds ? Math.min(time / step, points.length - 1) : points.length - 1;
  const past = points.slice(0, Math.floor(place) + 1);
  const to = points[Math.ceil(place)];
  const at = past[past.length - 1].map((from, axis) => from + (to[axis] - from) * (place % 1));
  byId("trail").setAttribute("points", [...past, at].join(" "));
  byId("ball").setAttribute("cx", `${at[0]}`);
  byId("ball").setAttribute("cy", `${at[1]}`);
  byId("clock").textContent = `${time.toFixed(2)} s`;
  byId("play").textContent = playing ? "Pause" : "Play";
  scrubber.value = `${time}`;
}

/** @type {(now: number) => void} */
function tick(now) {
  // A tab that was hidden goes on from where it was.
  const elapsed = Math.min(Math.max(now - lastTick, 0) / 1000, 0.25);
  time = Math.min(time + elapsed * Number(byId("speed").value), shot.seconds);
  setPlaying(time < shot.seconds, now);
}

/** @type {(wanted: boolean, now?: number) => void} */
function setPlaying(wanted, now = performance.now()) {
  playing = wanted;
  lastTick = now;
  cancelAnimationFrame(frameRequest);
  if (playing) frameRequest = requestAnimationFrame(tick);
  paint();
}

function togglePlay() {
  if (!playing && time >= shot.seconds) time = 0;
  setPlaying(!playing);
}

/** @type {(row: HTMLButtonElement, play: boolean) => void} */
function choose(row, play) {
  const { seconds, step, path = "" } = row.dataset;
  const points = path.trim().split(" ").map((pair) => pair.split(",").map(Number));
  shot = { seconds: Number(seconds), step: Number(step), points };
  rows.forEach((each) => each.setAttribute("aria-pressed", `${each === row}`));
  scrubber.max = `${shot.seconds}`;
  time = play ? 0 : shot.seconds;
  setPlaying(play);
}

export function playShots() {
  rows.forEach((row) => (row.onclick = () => choose(row, true)));
  byId("play").onclick = togglePlay;
  scrubber.oninput = () => {
    time = Number(scrubber.value);
    setPlaying(false);
  };
  // Space plays, whatever was last clicked; Enter still presses a button.
  document.onkeydown = document.onkeyup = (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    if (event.type === "keydown" && !event.repeat) togglePlay();
  };
  choose(rows[0], !matchMedia("(prefers-reduced-motion: reduce)").matches);
}
