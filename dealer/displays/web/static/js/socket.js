// The line to the table. It sends the parts of the scene that changed; `scene` holds the newest of each.

import { $, el, fit } from "./dom.js";
import { learn, say } from "./words.js";

const REFUSED = 1008;
const FINAL = ["secret", "garbled"];
const RETRY_MS = 1000;
const TOAST_MS = 5000;

export const scene = {};
let socket;

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

export function toast(text) {
  const toasts = $("#toasts");
  if ([...toasts.children].some((shown) => shown.textContent === text)) return;
  const node = el("p.toast", text);
  toasts.append(node);
  setTimeout(() => node.remove(), TOAST_MS);
}

/** `shown(news)` draws the scene. `greeting()`, if given, is the first thing said on each connection. */
export function connect(path, shown, greeting) {
  let retry;

  function heard({ data }) {
    const news = JSON.parse(data);
    Object.assign(scene, news);
    if (news.words) learn(news.words);
    if (news.refusal) toast(news.refusal);
    if (news.table) {
      $("#closed").hidden = true;
      document.body.classList.add("connected");
    }
    if (scene.table) shown(news);
    fit();
  }

  function closed({ code, reason }) {
    const why = code === REFUSED ? reason : scene.table?.parting ? "parted" : "lost";
    $("#closed").textContent = say(`closed.${why}`);
    $("#closed").hidden = false;
    if (!FINAL.includes(why)) retry = setTimeout(open, RETRY_MS);
  }

  function open() {
    clearTimeout(retry);
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onopen = () => greeting && send(greeting());
    socket.onmessage = heard;
    socket.onclose = closed;
  }

  open();
  return open;
}
