// The grid of a pack that is being checked.

import { cardFace, colourOf, nameOf, rankOf, suitIcon, suitOf } from "./cards.js";
import { el } from "./dom.js";
import { say } from "./words.js";

const SIGNS = { read: "✓", missing: "?", doubled: "×2", stranger: "!" };

function cell([face, state, count], last) {
  const label = state === "unseen" ? nameOf(face) : `${nameOf(face)}: ${say(`pack.${state}`)}`;
  return el(
    `div.cell.${state}.${colourOf(face)}`,
    { role: "img", "aria-label": label, "aria-current": face === last },
    el("b", rankOf(face)),
    suitIcon(suitOf(face)) || "?",
    state !== "unseen" && el("span.sign", state === "doubled" ? `×${count}` : SIGNS[state]),
  );
}

export function packPage({ ranks, cells, last, unreadable }) {
  const key = Object.entries(SIGNS).map(([state, sign]) => el(`li.${state}`, el("span.sign", sign), say(`pack.${state}`)));
  return el(
    "div.pack",
    el("div.about", last && el("div.loose", cardFace(last)), el("ul.key", key, el("li", say("pack.unreadable", { count: unreadable })))),
    el("div.grid.fit", { "--ranks": ranks }, cells.map((one) => cell(one, last))),
  );
}
