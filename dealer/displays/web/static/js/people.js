// Each person's counter: a colour, and letters so that the colour is never needed.

import { el } from "./dom.js";

const COLOURS = ["#ffd166", "#7cc8ff", "#ff9d8a", "#b9f18c", "#d9b3ff", "#ffffff", "#6fe8d8", "#ffadd9", "#d8b48a"];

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

export function meet({ seats, standings }) {
  const names = [...new Set([...seats, ...(standings?.ranking ?? [])].map((seat) => seat.name))];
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
