// The strip under the mat: the one thing to do next, and the five buttons with what each does now.

import { choiceButtons, inARow, stakeSlider } from "./choices.js";
import { $, draw, el, whileHeld } from "./dom.js";
import { counter } from "./people.js";
import { scene, send } from "./socket.js";
import { say } from "./words.js";

const keys = [...document.querySelectorAll("#pad button")];

export function press(button, down) {
  $(`#pad [data-button=${button}]`).classList.toggle("down", down);
  send(down ? { do: "down", button, prompt: scene.prompt?.id ?? -1 } : { do: "up", button });
}

export function drawBand({ prompt, table }) {
  const { who, text, number } = prompt;
  const note = prompt.answered ? say("answered") : prompt.note;
  const seated = table.seats.some((seat) => seat.name === who);
  $("#band").dataset.kind = prompt.kind;
  $("#band").dataset.prompt = prompt.id;
  $("#band").classList.toggle("answered", prompt.answered);
  draw($("#instruction"), [who, text], () => [seated && counter(who), el("span", text)]);
  draw($("#note"), note, () => note);
  const row = inARow(prompt) ? prompt.choices : [];
  draw($("#row"), [prompt.id, row, prompt.cursor, number], () => [
    number && stakeSlider(prompt),
    row.length > 0 && choiceButtons(prompt),
  ]);
  for (const key of keys) {
    const does = prompt.buttons[key.dataset.button];
    key.classList.toggle("live", Boolean(does));
    draw($(".does", key), does, () => does);
  }
}

for (const key of keys) whileHeld(key, (down) => press(key.dataset.button, down));
