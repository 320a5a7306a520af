// What is laid over the mat: the opening page, menus, the rules, standings and the pack's grid.

import { cardFace } from "./cards.js";
import { choiceButtons, inARow } from "./choices.js";
import { $, draw, el, fit } from "./dom.js";
import { helpSections } from "./help.js";
import { packPage } from "./pack.js";
import { scene, send } from "./socket.js";
import { standingsPage } from "./standings.js";

const ONE_COLUMN = 7;

// Eight and nine: oicho and kabu.
const emblem = () =>
  el(
    "div.emblem",
    el("div.held", ["8H", "9S"].map((face, at) => el("div.loose", { "--tilt": at * 2 - 1 }, cardFace(face)))),
    el("h1", { lang: "ja" }, "おいちょかぶ"),
    el("p", "Oicho-Kabu"),
  );

function page({ prompt, table, pack, help }, listed) {
  if (prompt.kind === "help") {
    return [help, () => el("div.help.fit", { "data-least": 0.45 }, helpSections(help))];
  }
  if (prompt.kind === "setup") return ["emblem", emblem];
  if (listed) return null;
  if (pack) return [pack, () => packPage(pack)];
  if (prompt.kind === "standings" && table.standings) return [table.standings, () => standingsPage(table.standings)];
  return null;
}

function drawList(prompt, listed) {
  const list = $("#list");
  $("#menu").hidden = !listed;
  $("#menu").classList.toggle("long", prompt.choices.length > ONE_COLUMN);
  $("#new-name").hidden = prompt.typing !== "name";
  if ($("#new-name").hidden) $("#new-name input").blur();
  if (!listed) return;
  const scrolled = list.scrollTop;
  draw(list, [prompt.id, prompt.choices, prompt.cursor], () => choiceButtons(prompt));
  fit();
  list.scrollTop = scrolled;
  $("[aria-current=true]", list)?.scrollIntoView({ block: "nearest" });
}

export function drawSheet() {
  const { prompt } = scene;
  const listed = (prompt.choices.length > 0 && !inARow(prompt)) || prompt.typing === "name";
  const shown = page(scene, listed);
  $("#sheet").hidden = !shown && !listed;
  $("#page").hidden = !shown;
  $("#felt").classList.toggle("covered", Boolean(shown));
  if (shown) draw($("#page"), ...shown);
  drawList(prompt, listed);
}

$("#new-name").addEventListener("submit", (event) => {
  event.preventDefault();
  const input = $("input", event.target);
  if (input.value.trim()) send({ do: "type", prompt: scene.prompt.id, text: input.value });
  else input.blur(); // a second Enter hands the keys back to the five buttons
  input.value = "";
});
