// The QR code, and the list on which a seat is freed for another phone.

import { $, draw, el } from "./dom.js";
import { counter, named } from "./people.js";
import { send, toast } from "./socket.js";
import { say } from "./words.js";

let known = null;

const code = (url) => el("img", { src: `/qr.svg?${new URL(url).hostname}-${Date.now()}`, alt: say("invite") });

function phoneRow([name, awake]) {
  const free = el("button", { onclick: () => send({ do: "free", name }) }, say("invite.free"));
  return el("li", counter(name), named(name), el("span.tag", say(awake ? "phone.awake" : "phone.asleep")), free);
}

export function drawInvitation({ invitation, phones }) {
  $("#invite").hidden = !invitation;
  if (!invitation) return;
  const { url } = invitation;
  draw($("#invite"), url, () => (url ? [code(url), el("span", say("invite"))] : el("span", say("invite.no_network"))));
  draw($("#phones .code"), url, () => url && [code(url), el("p", url)]);
  draw($("#phones ul"), phones, () => (phones.length ? phones.map(phoneRow) : el("li", say("invite.none"))));

  // Said aloud to the room, so that a seat cannot be taken behind its owner's back.
  const names = phones.map(([name]) => name);
  for (const name of names) if (known && !known.includes(name)) toast(say("phone.took", { name }));
  known = names;
}

$("#invite").addEventListener("click", () => $("#phones").showModal());
$("#phones .close").addEventListener("click", () => $("#phones").close());
// The focus would go back to the code, where Enter opens this again instead of dealing.
$("#phones").addEventListener("close", () => $("#invite").blur());
