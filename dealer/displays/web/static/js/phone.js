// The phone page: one seat at the table.

import { $, draw, el, whileHeld } from "./dom.js";
import { helpSections } from "./help.js";
import { keep, kept } from "./kept.js";
import { drawMat, onFieldTouched } from "./mat.js";
import { celebrate } from "./moment.js";
import { counter, meet, named } from "./people.js";
import { drawTurn, pickField, pickedFields, question } from "./phone_turn.js";
import { drawRemarks } from "./remarks.js";
import { drawSeats } from "./seats.js";
import { connect, scene, send } from "./socket.js";
import { standingsPage } from "./standings.js";
import { say } from "./words.js";

const BUZZ_MS = 60;
const STARTS_AT_TOP = ["shuffle", "result", "standings"];

let peeking = false;
let hadTurn = false;
let phase = null;

function takeSecret() {
  if (!location.hash) return;
  keep("secret", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

function drawSeating({ table, phones }) {
  const taken = new Set(phones.map(([name]) => name));
  const people = table.seats.filter((seat) => !seat.bot);
  const button = ({ name }) =>
    el(
      "button.choice",
      { onclick: () => send({ do: "sit", name }) },
      counter(name),
      named(name),
      taken.has(name) && el("span.tag", say("phone.awake")),
    );
  draw($("#free-seats"), [people.map(({ name }) => name), [...taken]], () => people.map(button));
}

function drawOwner({ table, seat }) {
  const own = table.seats.find(({ name }) => name === seat?.name);
  const banks = Boolean(own) && table.banker === own.name;
  draw($("#owner"), [seat?.name, own, banks, table.seats.length], () =>
    seat
      ? [counter(seat.name), named(seat.name), banks && el("span.seal", "親"), own && el("b.points", own.points)]
      : el("b", say("title")),
  );
  return own;
}

function drawSeated({ table, headline, seat }, own) {
  const standings = headline.kind === "standings" && table.standings;
  const waiting = !own && table.seats.length > 0 && headline.kind !== "setup";
  const prompt = seat.turn ? { ...headline, place: seat.turn.place } : headline;
  drawTurn(seat, table, shown);
  if (headline.kind !== phase && STARTS_AT_TOP.includes(headline.kind)) $("#felt").scrollTop = 0;
  phase = headline.kind;
  $("#mat").hidden = Boolean(standings) || !table.seats.length;
  draw($("#page"), standings, () => standings && standingsPage(standings));
  drawMat({ table, prompt, peek: peeking ? seat.peek : null, pointed: pickedFields() });
  drawSeats($("#seats"), scene, headline.who);
  drawRemarks(table);
  celebrate(table);
  const instruction = seat.turn ? question(seat.turn) : headline.text;
  const note = waiting ? say("phone.waiting") : seat.late ? say("phone.late") : seat.turn?.limits;
  draw($("#instruction"), instruction, () => instruction);
  draw($("#note"), note, () => note);
  draw($("#hint"), seat.hint, () => seat.hint.map((line) => el("p", line)));
  $("#get-up").hidden = Boolean(seat.turn || seat.peek); // a stray tap would cost the sight of one's cards
  $("#peek").hidden = !seat.peek;
  $("#ask-hint").hidden = !(seat.coach && seat.turn && seat.turn.kind !== "showdown" && !seat.hint.length);
  $("#band").classList.toggle("mine", Boolean(seat.turn));
  if (seat.turn && !hadTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  hadTurn = Boolean(seat.turn);
}

function shown(news = {}) {
  if (news.token) keep("token", news.token);
  const { seat, table, help } = scene;
  meet(table);
  const own = drawOwner(scene);
  draw($("#help .help"), help, () => helpSections(help));
  $("#seating").hidden = Boolean(seat);
  $("#seated").hidden = $("#band").hidden = !seat;
  if (seat) drawSeated(scene, own);
  else drawSeating(scene);
}

function peek(held) {
  peeking = held;
  shown();
  if (held) ($(".asked .peeked") ?? $(".peeked"))?.closest(".pile").scrollIntoView({ block: "nearest" });
}

whileHeld($("#peek"), peek);
onFieldTouched((field) => {
  pickField(field);
  shown();
});
$("#ask-hint").addEventListener("click", () => send({ do: "hint" }));
$("#get-up").addEventListener("click", () => send({ do: "get_up" }));
$("#open-help").addEventListener("click", () => $("#help").showModal());
$("#help .close").addEventListener("click", () => $("#help").close());
$("#newcomer").addEventListener("submit", (event) => {
  event.preventDefault();
  send({ do: "join", name: $("input", event.target).value });
});

takeSecret();
const reconnect = connect("/phone/socket", shown, () => ({ secret: kept("secret") ?? "", token: kept("token") ?? "" }));
// After a lock the old socket may look open for a while, and show a turn that is long past.
document.addEventListener("visibilitychange", () => document.hidden || reconnect());
addEventListener("hashchange", () => {
  takeSecret();
  reconnect();
});
