// The keyboard: the five buttons, and quicker ways to say the same things.

import { press } from "./band.js";
import { choose } from "./choices.js";
import { $ } from "./dom.js";
import { scene, send, toast } from "./socket.js";
import { say } from "./words.js";

const BUTTONS = {
  enter: "deal", " ": "deal",
  y: "yes",
  n: "no", escape: "no", backspace: "no",
  arrowleft: "minus", "-": "minus",
  arrowright: "plus", "+": "plus", "=": "plus",
};
const TOOLS = { m: "#open-menu", s: "#speech", w: "#open-drawer", f: "#full" };
const DOUBLE_MS = 300; // the same rank again this soon is a slip, not the next card
const NUMBER_MS = 1200; // digits this close together are one number

const held = new Map(); // by the key's position, since Shift may change its letter before it comes up
let last = { prompt: null, keys: "", at: 0 };

function buttonFor(key, prompt) {
  // Down is the next line of a list, but less of a stake.
  if (key === "arrowup" || key === "arrowdown") return (key === "arrowup") === Boolean(prompt.number) ? "plus" : "minus";
  return BUTTONS[key];
}

/** Says whether the key meant something. */
function typed(key, prompt, now) {
  const type = (text) => send({ do: "type", prompt: prompt.id, text });
  if (prompt.typing === "rank" && key === "1") {
    // It may be the start of 10, however slowly typed, and a rank is played at once. So it is never an ace.
    const one = (last = { prompt: prompt.id, keys: key, at: now });
    setTimeout(() => last === one && scene.prompt.id === prompt.id && toast(say("ace_or_ten")), NUMBER_MS);
  } else if (prompt.typing === "rank" && /^[0-9ajqk]$/.test(key)) {
    if (key !== last.keys || now - last.at > DOUBLE_MS) type(key);
    last = { prompt: prompt.id, keys: key, at: now };
  } else if (prompt.typing === "number" && /^[0-9]$/.test(key)) {
    const more = last.prompt === prompt.id && now - last.at < NUMBER_MS;
    last = { prompt: prompt.id, keys: (more ? last.keys : "") + key, at: now };
    if (Number(last.keys) >= prompt.number.least) type(last.keys); // else more digits may be coming
  } else if (prompt.typing === "name" && key === "t") {
    $("#new-name input").focus();
  } else if (/^[1-9]$/.test(key) && prompt.choices.some(({ value }) => value === key)) {
    choose(prompt, key);
  } else {
    return false;
  }
  return true;
}

function release(code) {
  held.get(code)?.(false);
  held.delete(code);
}

export function listenToKeys(peek) {
  addEventListener("keydown", (event) => {
    const { target, code } = event;
    const key = event.key.toLowerCase();
    if (!scene.prompt || event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]")) return;
    if (target.matches("input[type=text]")) {
      if (key === "escape" && !event.isComposing) target.blur();
      return;
    }
    if (target.matches("button") && (key === "enter" || key === " ")) return;
    const button = buttonFor(key, scene.prompt);
    const hold = key === "p" ? peek : button && ((down) => press(button, down));
    if (event.repeat) {
      if (hold) event.preventDefault(); // the table repeats a held button itself
    } else if (hold) {
      event.preventDefault();
      held.set(code, hold);
      hold(true);
    } else if (typed(key, scene.prompt, event.timeStamp)) {
      event.preventDefault();
    } else if (key in TOOLS) {
      $(`${TOOLS[key]}:not([hidden])`)?.click();
    }
  });
  addEventListener("keyup", ({ code }) => release(code));
  addEventListener("blur", () => [...held.keys()].forEach(release));
  // A click must not take the focus, or Enter would press that again instead of DEAL.
  addEventListener("mousedown", (event) => {
    if (event.target.closest("button")) event.preventDefault();
  });
}
