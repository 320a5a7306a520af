// A seat's own turn. Every move takes two different taps, so that a doubled one does nothing.

import { colourOf, rankOf, suitIcon, suitOf } from "./cards.js";
import { $, draw, el } from "./dom.js";
import { send } from "./socket.js";
import { say } from "./words.js";

let turn = null;
let picked = []; // fields, or one word
let stake = 0;
let redraw;

export const pickedFields = () => picked.filter(Number.isInteger);
const canBet = ({ least, most }) => most >= least;

export function question({ kind, place, blind, ...limits }) {
  if (kind === "bet") return say(canBet(limits) ? "phone.bet" : "phone.cannot_bet");
  if (kind === "decide") {
    return say(place === 0 ? "phone.decide_banker" : blind ? "phone.decide_blind" : "phone.decide", { field: place });
  }
  return say(kind === "challenge" ? "phone.challenge" : "phone.turn_up");
}

export function pickField(field) {
  if (turn?.kind === "bet" && canBet(turn)) picked = [field];
  if (turn?.kind === "challenge" && turn.fields.includes(field)) {
    picked = picked.includes(field) ? picked.filter((other) => other !== field) : [...pickedFields(), field].sort();
  }
}

const act = (change) => () => {
  change();
  redraw();
};

function option(value, label, name) {
  const onclick = act(() => (Number.isInteger(value) ? pickField(value) : (picked = [value])));
  return el("button.choice", { "aria-pressed": picked.includes(value), "aria-label": name, onclick }, label);
}

/** With its first card, since on a small phone the mat may be out of sight. */
function fieldOption({ place, cards: [{ face }] }) {
  const card = el(`span.up-card.${colourOf(face)}`, rankOf(face), suitIcon(suitOf(face)));
  return option(place, [el("span.number", place), card], say("field", { field: place }));
}

function confirmation(label, move) {
  const onclick = act(() => {
    send({ ...move, turn: turn.id });
    picked = [];
  });
  return el("button.confirm", { disabled: move ? null : "", onclick }, label);
}

function stepper() {
  const { least, most } = turn;
  const set = (points) => (stake = Math.max(least, Math.min(most, points)));
  const step = (by, label) =>
    el("button.step", { "aria-label": say(label), onclick: act(() => set(stake + by)) }, by < 0 ? "−" : "+");
  const slider = el("input", {
    type: "range",
    min: least,
    max: most,
    value: stake,
    "aria-label": say("phone.bet"),
    oninput: ({ target }) => ($("#turn output").value = target.value),
    onchange: ({ target }) => act(() => set(Number(target.value)))(),
  });
  return el("div.stake", step(-1, "phone.less"), el("output", stake), step(1, "phone.more"), slider);
}

function betting(hands, hasBet) {
  const [choice] = picked;
  const finish = say(hasBet ? "phone.done" : "phone.pass");
  const fields = canBet(turn) ? hands.slice(1).map(fieldOption) : [];
  return [
    el("div.options", fields, option("done", finish)),
    canBet(turn) && stepper(),
    Number.isInteger(choice)
      ? confirmation(say("phone.bet_on", { points: stake, field: choice }), { do: "bet", field: choice, points: stake })
      : confirmation(say("phone.confirm"), choice && { do: "done" }),
  ];
}

function deciding() {
  const move = picked.length > 0 && { do: "decide", place: turn.place, draw: picked[0] === "draw" };
  const options = ["draw", "stand"].map((answer) => option(answer, say(`phone.${answer}`)));
  return [el("div.options", options), confirmation(say("phone.confirm"), move)];
}

function challenging(hands) {
  const fields = pickedFields();
  const label = fields.length ? say("phone.challenge_some", { fields: fields.join(", ") }) : say("phone.confirm");
  return [
    el("div.options", turn.fields.map((field) => fieldOption(hands[field])), option("none", say("phone.challenge_none"))),
    confirmation(label, picked.length > 0 && { do: "challenge", fields }),
  ];
}

// Above where Confirm lay, so that a doubled tap on the banker's stand does not call the showdown.
const showdown = () => [confirmation(say("phone.showdown"), { do: "showdown" }), el("div.gap")];

export function drawTurn(seat, { round }, changed) {
  redraw = changed;
  if (seat.turn?.id !== turn?.id || seat.turn?.kind !== turn?.kind) [picked, stake] = [[], seat.turn?.stake];
  turn = seat.turn;
  if (turn?.kind === "bet") stake = Math.min(stake, turn.most); // others' bets use up the bank
  const hasBet = round?.hands.some((hand) => hand.bets.some((bet) => bet.name === seat.name));
  const controls = { bet: betting, decide: deciding, challenge: challenging, showdown };
  const faces = round?.hands.map((hand) => hand.cards[0]?.face);
  draw($("#turn"), [turn, picked, stake, hasBet, faces], () => turn && controls[turn.kind](round.hands, hasBet));
}
