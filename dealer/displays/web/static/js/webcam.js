// The live picture to aim by. Each is asked for when the last has come, so none queue up.

import { $ } from "./dom.js";

const FRAME_MS = 100;
const DARK_MS = 250; // the camera looks only while a card is wanted

const picture = $("#webcam");
let frames = 0;

function next() {
  picture.src = `/webcam.jpg?${++frames}`;
}

function arrived(whole) {
  picture.classList.toggle("dark", !whole);
  setTimeout(() => requestAnimationFrame(next), whole ? FRAME_MS : DARK_MS);
}

export function showWebcam({ station }) {
  $("#felt").classList.toggle("by-hand", station.webcam);
  if (station.webcam && !frames) next();
}

picture.addEventListener("load", () => arrived(true));
picture.addEventListener("error", () => arrived(false));
