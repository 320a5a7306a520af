// A special hand takes over the mat for a moment. Play goes on underneath.

import { cardFace } from "./cards.js";
import { $, el } from "./dom.js";
import { say } from "./words.js";

const MOMENT_MS = 2600;

let celebrated = null; // null until the first scene: what lay there before the page opened is old news

function banner({ place, cards, value }) {
  return el(
    "div.banner",
    el("div.held", cards.map(({ face }, at) => el("div.loose", { "--tilt": at - (cards.length - 1) / 2 }, cardFace(face)))),
    el("p.kana", { lang: "ja", "--letters": Math.max(4, [...value.kana].length) }, value.kana),
    el("p.romaji", `${value.romaji} · ${place ? say("field", { field: place }) : say("banker")}`),
  );
}

export function celebrate({ round }) {
  const special = (round?.hands ?? []).filter((hand) => hand.value?.special);
  const key = (hand) => `${hand.place} ${hand.value.kana}`;
  const fresh = special.filter((hand) => celebrated && !celebrated.includes(key(hand)));
  celebrated = special.map(key);
  if (!special.length) $("#moment").replaceChildren();
  if (!fresh.length) return;
  const shown = el("div.moment", { "--lasts": `${MOMENT_MS}ms`, "--banners": fresh.length }, fresh.map(banner));
  $("#moment").replaceChildren(shown);
  setTimeout(() => shown.remove(), MOMENT_MS);
}
