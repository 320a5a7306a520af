// What is said beside the cards: notices, remarks on a showdown, and the coach.

import { $, calm, draw, el, overflows } from "./dom.js";
import { say } from "./words.js";

const PAGE_MS = 6000;

export function drawRemarks({ remarks, review, notices }, hint = []) {
  const coached = [...hint, ...review];
  draw($("#notices"), notices, () => notices.map(([, text]) => el("p.toast", text)));
  $("#remarks").hidden = !remarks.length && !coached.length;
  draw($("#remarks"), [remarks, coached], () => [
    remarks.map((line) => el("p", line)),
    coached.map((line, at) => el("p.coached", at === 0 && el("span.tag", say("coach")), line)),
  ]);
}

// Five buttons cannot scroll, so a long review turns its own pages.
setInterval(() => {
  const box = $("#remarks");
  if (!overflows(box)) return;
  const ended = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
  box.scrollTo({ top: ended ? 0 : box.scrollTop + box.clientHeight * 0.75, behavior: calm() ? "instant" : "smooth" });
}, PAGE_MS);
