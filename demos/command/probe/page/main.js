import { playShots } from "./shots.js";
import { zoomToFaults } from "./track.js";

document.title = `${document.querySelectorAll("h1")[0].textContent} · waygate probe`;
if (document.getElementById("table")) playShots();
const trackMap = document.querySelector("#track-map");
if (trackMap instanceof SVGSVGElement) zoomToFaults(trackMap);
