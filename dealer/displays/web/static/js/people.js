// Each person's counter (a colour, and letters so that the colour is never needed), and the list of seats.

import { draw, el, refit, signed, trend } from "./dom.js";
import { say } from "./texts.js";

const COLOURS = ["#ffd166", "#7cc8ff", "#ff9d8a", "#b9f18c", "#d9b3ff", "#ffffff", "#6fe8d8", "#ffadd9", "#d8b48a"];

const LONGEST_ON_MAT = 14;

let marks = new Map();

const letters = (name) =>
  Intl.Segmenter ? [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment) : [...name];
const narrow = (letter) => /^[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]$/u.test(letter);

/** The initial; where two share it, with another letter: Ben and Bea are Be and Ba, Guest 2 is G2. */
function candidates(name, names) {
  const [initial, ...rest] = letters(name);
  if (names.every((other) => other === name || letters(other)[0] !== initial)) return [initial];
  const surname = name.includes(" ") ? [letters(name.split(" ").at(-1))[0]] : [];
  const others = [...surname, ...rest].filter((letter) => letter !== " ");
  return [...others.map((letter) => (narrow(initial) && narrow(letter) ? initial + letter : letter)), initial];
}

export function meet({ seats, newcomers, standings }) {
  const names = [...new Set([...seats, ...(standings?.ranking ?? [])].map((seat) => seat.name).concat(newcomers))];
  if (JSON.stringify(names) === JSON.stringify([...marks.keys()])) return;
  marks = new Map();
  for (const [at, name] of names.entries()) {
    const used = [...marks.values()].map((mark) => mark.text);
    const text = candidates(name, names).find((one) => !used.includes(one)) ?? String(at + 1);
    marks.set(name, { text, colour: COLOURS[at % COLOURS.length] });
  }
}

/** Someone who has left may still have bets on the mat. */
export const markOf = (name) => marks.get(name) ?? { text: letters(name)[0], colour: "#ccc" };

export function counter(name) {
  const { text, colour } = markOf(name);
  return el("span.counter", { "--colour": colour, "aria-hidden": true }, el("span", text));
}

/** Isolated, so that a name written right to left does not reorder the numbers beside it. */
export const named = (name) => el("bdi.name", { title: name }, name);

/** About how wide a name is, in ems. */
const widthOf = (name) => letters(name).reduce((sum, letter) => sum + (narrow(letter) ? 0.55 : 1), 0);

/** For a box of fixed height. It shrinks alone, and only a very long name breaks. */
export const fitted = (name) => el(widthOf(name) > 8 ? "span.name-box.fit" : "span.name-box.whole.fit", { "data-least": 0.25 }, named(name));

/** Beside a bet, a very long name is shortened. The seats' list has all of it. */
export function shortened(name) {
  const all = letters(name);
  const text = all.length > LONGEST_ON_MAT ? `${all.slice(0, LONGEST_ON_MAT - 1).join("")}…` : name;
  return el("bdi.name", { title: name, "--ems": widthOf(text) }, text);
}

const icon = (picture, word) => el(`span.icon.${picture}`, { role: "img", title: say(word), "aria-label": say(word) });
const phoneIcon = (awake) => (awake ? icon("phone", "phone.awake") : icon("phone-asleep", "phone.asleep"));

export function drawSeats(list, { table, phones }, who) {
  const changes = new Map(table.round?.changes);
  const awake = new Map(phones);
  const row = ({ name, points, bot }) =>
    el(
      "li.seat",
      counter(name),
      fitted(name),
      name === table.banker && el("span.seal", { role: "img", "aria-label": say("banker"), lang: "ja" }, "親"),
      bot && icon("bot", "bot"),
      awake.has(name) && phoneIcon(awake.get(name)),
      el(
        "span.score",
        changes.get(name) ? el(`span.change.${trend(changes.get(name))}`, signed(changes.get(name))) : null,
        points !== null && el("b.points", points),
      ),
    );
  list.style.setProperty("--seats", table.seats.length);
  list.style.setProperty("--digits", Math.max(1, ...table.seats.map((seat) => String(seat.points).length)));
  draw(list, [table.seats, table.banker, [...changes], phones, [...marks]], () => table.seats.map(row));
  // Only the mark moves with the turn. It makes a name bold, and so wider.
  for (const [at, { name }] of table.seats.entries()) {
    const [seat, current] = [list.children[at], String(name === who)];
    if (seat.ariaCurrent !== current) refit(seat);
    seat.ariaCurrent = current;
  }
}
