// The table screen.

import { drawBand } from "./band.js";
import { aboutFields, choose } from "./choices.js";
import { $, draw, el, fitAll, whileHeld } from "./dom.js";
import { drawDrawer } from "./drawer.js";
import { drawInvitation } from "./invite.js";
import { listenToKeys } from "./keyboard.js";
import { drawMat, onFieldTouched } from "./mat.js";
import { celebrate } from "./moment.js";
import { meet, named } from "./people.js";
import { drawRemarks } from "./remarks.js";
import { drawSeats } from "./seats.js";
import { drawSheet } from "./sheet.js";
import { connect, scene, send } from "./socket.js";
import { makeSounds } from "./sound.js";
import { showWebcam } from "./webcam.js";
import { say } from "./words.js";

const peek = (held) => send({ do: "peek", held });

function pointedFields(prompt) {
  const pointed = ({ marked }, at) => aboutFields(prompt) && (marked ?? at === prompt.cursor);
  return prompt.choices.filter(pointed).map(({ value }) => Number(value));
}

function drawHeading({ number, rules }) {
  draw($("#heading"), [number, rules], () => [
    el("b", number ? say("round", { number }) : say("title")),
    number > 0 && el("span", rules),
  ]);
}

function drawPeekButton({ peeker }) {
  $("#peek").hidden = !peeker;
  draw($("#peek span"), peeker, () => peeker && [named(peeker.name), say(peeker.cards ? "peek" : "peek_hint")]);
}

function shown(news) {
  drawDrawer(scene);
  if (Object.keys(news).every((part) => part === "machine")) return;
  const { table, prompt } = scene;
  meet(table);
  drawHeading(table);
  drawSeats($("#seats"), scene, prompt.who);
  drawInvitation(scene);
  drawRemarks(table, scene.peek?.hint);
  drawPeekButton(scene.station);
  showWebcam(scene);
  drawMat({ table, prompt, peek: scene.peek, pointed: pointedFields(prompt) });
  drawBand(scene);
  drawSheet();
  celebrate(table);
  makeSounds(scene);
}

onFieldTouched((field) => {
  const { prompt } = scene;
  if (aboutFields(prompt) && prompt.choices.some(({ value }) => value === String(field))) choose(prompt, String(field));
});
whileHeld($("#peek"), peek);
listenToKeys(peek);
$("#open-menu").addEventListener("click", () => send({ do: "menu" }));
$("#full").addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
addEventListener("resize", () => {
  if (scene.table) shown(scene);
  fitAll();
});
connect("/socket", shown);
