// Each person's counter: a colour, and letters so that the colour is never needed.

import { el } from "./dom.js";

const COLOURS = ["#ffd166", "#7cc8ff", "#ff9d8a", "#b9f18c", "#d9b3ff", "#ffffff", "#6fe8d8", "#ffadd9", "#d8b48a"];

let marks = new Map();

function letters(name, count) {
  const parts = Intl.Segmenter ? [...new Intl.Segmenter().segment(name)].map((part) => part.segment) : [...name];
  return parts.slice(0, count).join("");
}

function shortest(name, names) {
  const unique = (mark, count) => names.every((other) => other === name || letters(other, count) !== mark);
  const first = letters(name, 1);
  if (unique(first, 1)) return first;
  const two = letters(name, 2);
  return /^[\p{Script=Latin}]+$/u.test(two) && unique(two, 2) ? two : String(names.indexOf(name) + 1);
}

export function meet({ seats, standings }) {
  const names = [...new Set([...seats, ...(standings?.ranking ?? [])].map((seat) => seat.name))];
  marks = new Map(names.map((name, at) => [name, { text: shortest(name, names), colour: COLOURS[at % 9] }]));
}

export const markOf = (name) => marks.get(name) ?? { text: letters(name, 1), colour: "#ccc" };

export function counter(name) {
  const { text, colour } = markOf(name);
  return el("span.counter", { "--colour": colour, "aria-hidden": true }, el("span", text));
}

/** Isolated, so that a name written right to left does not reorder the numbers beside it. */
export const named = (name) => el("bdi.name", { title: name }, name);
