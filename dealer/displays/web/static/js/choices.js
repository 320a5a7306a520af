// A prompt's choices, and the stake.

import { el } from "./dom.js";
import { send } from "./socket.js";

const DOUBLE_MS = 350;
const SPELLED_OUT = 7; // in a longer row, a field is only its number
const IN_A_ROW = ["bet", "decide", "challenge", "rank", "standings", "result"];

/** Short choices lie under the question. The rest are listed over the mat. */
export const inARow = (prompt) => IN_A_ROW.includes(prompt.kind) || prompt.typing === "rank";

let touched = { prompt: null, at: -Infinity };

/** The second half of a double click would land on whatever the next question has put there. */
function touch(message) {
  const doubled = message.prompt !== touched.prompt && performance.now() - touched.at < DOUBLE_MS;
  if (doubled) return false;
  touched = { prompt: message.prompt, at: performance.now() };
  send(message);
  return true;
}

export const choose = (prompt, value) => touch({ do: "choose", prompt: prompt.id, value });

export const aboutFields = (prompt) => prompt.kind === "bet" || prompt.kind === "challenge";

export function choiceButtons(prompt) {
  const terse = (value) => aboutFields(prompt) && prompt.choices.length > SPELLED_OUT && Number(value) > 0;
  return prompt.choices.map(({ value, label, marked }, at) =>
    el(
      "button.choice",
      { "aria-current": at === prompt.cursor, "aria-pressed": marked, onclick: () => choose(prompt, value) },
      marked !== null && el("span.tick", { "aria-hidden": true }, marked && "✓"),
      el("bdi", terse(value) ? value : label),
    ),
  );
}

export function stakeSlider({ id, number: { least, most, value } }) {
  const set = ({ target }) => {
    if (!touch({ do: "type", prompt: id, text: target.value })) target.value = value;
    target.blur();
  };
  const slider = { type: "range", min: least, max: most, value, tabindex: -1, onchange: set };
  return el("label.stake", el("output", value), el("span", least), el("input", slider), el("span", most));
}
