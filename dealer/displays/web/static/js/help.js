// How to play, on one page: the five buttons cannot scroll.

import { el } from "./dom.js";

export const helpSections = (sections) =>
  sections.map(({ title, lines }) => el("section", el("h3", title), lines.map((line) => el("p", line))));
