// The cards of one hand. They are kept from scene to scene, so that they can slide and turn.

import { cardFace, nameOf } from "./cards.js";
import { $, calm, draw, el } from "./dom.js";

const SLIDE_MS = 380;

function slideIn(card) {
  const [from, to] = [$("#shoe").getBoundingClientRect(), card.getBoundingClientRect()];
  const away = `translate(${from.x + from.width / 2 - to.x}px, ${from.y - to.y}px) rotate(-70deg) scale(.6)`;
  card.animate([{ transform: away, opacity: 0 }, { opacity: 1, offset: 0.25 }, {}], {
    duration: SLIDE_MS,
    easing: "cubic-bezier(.2,.7,.3,1)",
  });
}

function show(card, face, peeked) {
  const shown = face ?? peeked;
  card.ariaLabel = nameOf(shown);
  card.classList.toggle("up", Boolean(shown));
  card.classList.toggle("peeked", Boolean(!face && peeked));
  draw($(".front", card), shown, () => shown && cardFace(shown));
}

function newCard(index, at) {
  const attributes = { role: "img", "data-index": index, "--at": at };
  return el("div.card", attributes, el("div.turner", el("div.back"), el("div.front")));
}

/** `awaited` leaves a marked space for the card that is being dealt. */
export function drawFan(fan, cards, { peeks = {}, awaited = false, moving = false }) {
  const laid = [...fan.querySelectorAll(".card")];
  const stale = laid.findIndex((card, at) => card.dataset.index !== String(cards[at]?.index));
  if (stale >= 0) laid.splice(stale).forEach((card) => card.remove());
  fan.style.setProperty("--cards", Math.max(1, cards.length + awaited));
  fan.style.setProperty("--next", cards.length);
  fan.classList.toggle("awaited", awaited);
  fan.classList.toggle("bare", !cards.length);
  cards.forEach(({ index, face }, at) => {
    const card = laid[at] ?? fan.appendChild(newCard(index, at));
    if (!laid[at] && moving && !calm()) slideIn(card);
    show(card, face, peeks[index]);
  });
}
