// The mat as the players see it: the banker across the table, and the fields numbered from the left.

import { cardFace, drawFan } from "./cards.js";
import { $, draw, el, fitAll, refit, signed, trend } from "./dom.js";
import { counter, fitted, markOf, sentence, shortened } from "./people.js";
import { plate, romajiOf } from "./plate.js";
import { say } from "./texts.js";

const BANKER = 0;
const ONE_ROW = 9;
const MOMENT_MS = 2600;
const emptyHand = (place) => ({ place, cards: [], bets: [], reasons: [], drew: null });

function newHand() {
  const pile = el("div.pile", el("div.fan"), el("div.value"));
  return el("section.hand", el("header"), pile, el("div.outcome.fit", { "data-least": 0.55 }));
}

const stamp = ({ winner, odds }) => el("b.stamp", say(`winner.${winner}`), odds > 1 && el("span.odds", ` ×${odds}`));

function heading(hand, table) {
  if (typeof hand.place === "string") return [counter(hand.place), fitted(hand.place)];
  const did = hand.challenged ? "challenged" : hand.drew === null ? null : hand.drew ? "drew" : "stood";
  const remark = hand.likely ? `likely.${hand.likely}` : did;
  const status = hand.winner ? stamp(hand) : remark && el("span.did", say(remark));
  if (hand.place !== BANKER) {
    return [el("span.number", { role: "img", "aria-label": say("field", { field: hand.place }) }, hand.place), status];
  }
  const name = table.round?.banker ?? table.banker;
  const title = document.documentElement.lang !== "ja" && el("span.title", say("banker"));
  return [el("span.seal", { lang: "ja" }, "親"), title, name && fitted(name), status];
}

function stake({ name, points, paid }) {
  const was = paid !== null && Math.abs(paid) !== points && el("span.was", `${points} →`);
  const amount = paid === null ? el("b.points", points) : el(`b.points.${trend(paid)}`, signed(paid));
  return el("li", { "--colour": markOf(name).colour }, counter(name), shortened(name), el("span.amount", was, amount));
}

function drawOutcome(outcome, { reasons, bets, counters, holders = [] }, value) {
  // The hand's plate takes some of this room.
  draw(outcome, [reasons, Boolean(value), bets, counters, holders.map(markOf), bets.map((bet) => markOf(bet.name))], () => [
    el("ul.bets", bets.map(stake)),
    holders.length > 0 && el("p.holders", { role: "img", "aria-label": holders.join(", ") }, holders.map(counter)),
    counters && !holders.length && el("p.counters", { role: "img", "aria-label": say("counters") }, [0, 1, 2].map(() => el("span.counter"))),
    reasons.map((reason) => el("p.reason", reason)),
  ]);
}

// Dealt by hand, a face-up card is asked for by its rank.
const awaitsCard = ({ stage, place }, hand) =>
  place === hand.place && (stage === "deal" || (stage === "rank" && hand.cards.every(({ face }) => face !== "?")));

// A field with many bets is wider, so that every name has room.
const weightOf = (hand) => 1 + 0.3 * Math.max(0, hand.bets.length - 1);

function drawHand(node, hand, { table, prompt, peek, pointed, moving }) {
  const asked = prompt.place === hand.place;
  node.style.setProperty("--weight", weightOf(hand));
  node.dataset.place = hand.place;
  node.dataset.winner = hand.winner ?? "";
  node.classList.toggle("asked", asked || pointed.includes(String(hand.place)));
  node.classList.toggle("idle", Boolean(table.round?.settled && hand.place !== BANKER && !hand.winner));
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
  const longest = Math.max(1, ...hands.map((hand) => hand.cards.length + awaitsCard(context.prompt, hand)));
  row.style.setProperty("--longest", longest);
  const sizes = [longest, hands.map(weightOf)].join();
  if (row.dataset.sizes !== sizes) refit(row);
  row.dataset.sizes = sizes;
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

/** `pointed` are the ids of the options to mark besides the prompt's own. */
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
    if (hand) touched(hand.dataset.place);
  });
}

// Remarks and notices take their room from the fields.
new ResizeObserver(fitAll).observe($("#fields"));

/** Remarks on a showdown, and the coach. A hint's first line is the advice, and the rest its figures. */
export function drawRemarks({ remarks, review }, hint = []) {
  const lines = [...remarks, ...review, ...hint];
  $("#remarks").hidden = !lines.length;
  $("#remarks").dataset.length = lines.join("").length > (document.documentElement.lang === "ja" ? 130 : 260) || remarks.length + review.length > 5 ? "long" : "short";
  draw($("#remarks"), lines, () => [
    remarks.map((line) => el("p", sentence(line))),
    [...review, ...hint.slice(0, 1)].map((line, at) => el("p.coached", at === 0 && el("span.tag", say("coach")), sentence(line))),
    hint.length > 1 && el("p.figures", hint.slice(1).map((line) => el("span", line))),
  ]);
}

let celebrated = null; // null until the first scene: what lay there before the page opened is old news

function banner({ place, cards, value }) {
  return el(
    "div.banner",
    el("div.held", cards.map(({ face }, at) => el("div.loose", { "--tilt": at - (cards.length - 1) / 2 }, cardFace(face)))),
    el("p.kana", { lang: "ja", "--letters": Math.max(4, [...value.kana].length) }, value.kana),
    el("p.romaji", [romajiOf(value), place ? say("field", { field: place }) : say("banker")].filter(Boolean).join(" · ")),
  );
}

/** A special hand takes over the mat for a moment. Play goes on underneath. */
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
