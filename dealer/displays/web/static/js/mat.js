// The mat as the players see it: the banker across the table, and the fields numbered from the left.

import { $, draw, el, refit, signed, trend } from "./dom.js";
import { drawFan } from "./fan.js";
import { counter, markOf, named } from "./people.js";
import { say } from "./words.js";

const BANKER = 0;
const ONE_ROW = 9;
const emptyHand = (place) => ({ place, cards: [], bets: [], drew: null });

function newHand() {
  const pile = el("div.pile", el("div.fan"), el("div.value"));
  return el("section.hand", el("header"), pile, el("div.outcome.fit", { "data-least": 0.5 }));
}

function heading(hand, table) {
  if (typeof hand.place === "string") return [counter(hand.place), named(hand.place)];
  const did = hand.challenged ? "challenged" : hand.drew === null ? null : hand.drew ? "drew" : "stood";
  const status = hand.winner ? el("span.stamp", say(`winner.${hand.winner}`)) : did && el("span.did", say(did));
  if (hand.place !== BANKER) {
    return [el("span.number", { role: "img", "aria-label": say("field", { field: hand.place }) }, hand.place), status];
  }
  const name = table.round?.banker ?? table.banker;
  const title = document.documentElement.lang !== "ja" && el("span.title", say("banker"));
  return [el("span.seal", { lang: "ja" }, "親"), title, name && named(name), status];
}

function plate({ kana, romaji, total, special }) {
  return el(
    special ? "div.plate.special" : "div.plate",
    { "--letters": Math.max(4, [...kana].length), "--romaji": Math.max(10, romaji.length + 2) },
    el("span.kana", { lang: "ja" }, kana),
    el("span.romaji", !special && el("b", total), romaji),
  );
}

function stake({ name, points, paid }) {
  const was = paid !== null && Math.abs(paid) !== points && el("span.was", `${points} →`);
  const amount = paid === null ? el("b.points", points) : el(`b.points.${trend(paid)}`, signed(paid));
  return el("li", counter(name), named(name), was, amount);
}

function drawOutcome(outcome, { verdict, bets }, value) {
  // The hand's name may take some of this room.
  draw(outcome, [verdict, Boolean(value), bets, bets.map((bet) => markOf(bet.name))], () => [
    verdict && el("p.verdict", verdict),
    el("ul.bets", bets.map(stake)),
  ]);
}

// Dealt by hand, a face-up card is asked for by its rank.
const awaitsCard = ({ kind, place }, hand) =>
  place === hand.place && (kind === "deal" || (kind === "rank" && hand.cards.every(({ face }) => face !== "?")));

function drawHand(node, hand, { table, prompt, peek, pointed, moving }) {
  const asked = prompt.place === hand.place;
  node.dataset.place = hand.place;
  node.dataset.winner = hand.winner ?? "";
  node.classList.toggle("asked", asked || pointed.includes(hand.place));
  node.classList.toggle("idle", Boolean(table.round?.settled && hand.place !== BANKER && !hand.bets.length));
  const { cards, ...facts } = hand;
  const marks = table.seats.map((seat) => seat.name);
  draw($("header", node), [facts, table.round?.banker ?? table.banker, marks], () => heading(hand, table));
  drawFan($(".fan", node), cards, { peeks: peek?.cards, awaited: awaitsCard(prompt, hand), moving });
  const value = hand.value ?? peek?.values[hand.place];
  draw($(".value", node), value, () => value && plate(value));
  drawOutcome($(".outcome", node), hand, value);
}

function drawRow(row, hands, context) {
  while (row.children.length > hands.length) row.lastChild.remove();
  while (row.children.length < hands.length) row.append(newHand());
  row.style.setProperty("--hands", hands.length);
  const longest = Math.max(1, ...hands.map((hand) => hand.cards.length + awaitsCard(context.prompt, hand)));
  if (row.style.getPropertyValue("--longest") !== String(longest)) refit(row); // the cards change size
  row.style.setProperty("--longest", longest);
  row.dataset.hands = hands.length;
  row.classList.toggle("many", hands.length > ONE_ROW);
  hands.forEach((hand, at) => drawHand(row.children[at], hand, context));
}

function handsOf(table) {
  if (table.draw) {
    // Only the last cards of a long run of ties have room.
    return table.draw.map(([name, cards]) => ({ ...emptyHand(name), cards: cards.slice(-3) }));
  }
  return table.round?.hands ?? Array.from({ length: table.fields + 1 }, (_, place) => emptyHand(place));
}

let moving = false; // cards that lie there when the page opens do not slide

/** `pointed` are the places to mark besides the prompt's own. */
export function drawMat({ table, prompt, peek, pointed = [] }) {
  const context = { table, prompt, peek, pointed, moving };
  const hands = handsOf(table);
  $("#mat").classList.toggle("drawing", Boolean(table.draw));
  drawRow($("#banker"), hands.filter((hand) => hand.place === BANKER), context);
  drawRow($("#fields"), hands.filter((hand) => hand.place !== BANKER), context);
  moving = true;
}

export function onFieldTouched(touched) {
  $("#fields").addEventListener("click", ({ target }) => {
    const hand = target.closest(".hand");
    if (hand) touched(Number(hand.dataset.place));
  });
}
