// The keyboard: the five buttons, and quicker ways to say the same things.

import { choose, press, type } from "./prompt_bar.js";
import { $ } from "./dom.js";
import { scene, send, toast } from "./socket.js";
import { say } from "./texts.js";

const BUTTONS = {
  enter: "deal", " ": "deal",
  y: "yes",
  n: "no", escape: "no", backspace: "no",
  arrowleft: "minus", "-": "minus",
  arrowright: "plus", "+": "plus", "=": "plus",
};
const TOOLS = { m: "#open-menu", w: "#open-drawer", f: "#full" };
const DOUBLE_MS = 300; // the same rank again this soon is a slip, not the next card
const PAUSE_MS = 1200;

const held = new Map(); // by the key's position, since Shift may change its letter before it comes up
let last = { prompt: null, keys: "", at: 0 };

function buttonFor(key, { kind }) {
  if (key !== "arrowup" && key !== "arrowdown") return BUTTONS[key];
  // Down is the next line of a list, but less of a stake.
  const [up, down] = kind === "bet" ? ["yes", "no"] : ["minus", "plus"];
  return key === "arrowup" ? up : down;
}

function typeRank(key, prompt, now) {
  const before = last;
  const mine = (last = { prompt: prompt.id, keys: key, at: now });
  if (key === "1") {
    // It may be the start of 10, however slowly typed, and a rank is played at once. So it is never an ace.
    setTimeout(() => last === mine && scene.prompt.id === prompt.id && toast(say("ace_or_ten")), PAUSE_MS);
  } else if (key !== before.keys || now - before.at > DOUBLE_MS) {
    type(prompt, key);
  }
}

/** A digit picks the field if none is selected. Further digits are the stake, however slowly they come. */
function typeBet(key, prompt, now) {
  const goesOn = last.prompt === prompt.id;
  if (!goesOn && !Number(prompt.selected)) {
    const option = prompt.options.find(({ hotkey }) => hotkey === key);
    if (!option) return;
    send({ do: "select", prompt: prompt.id, option: option.id });
    last = { prompt: Number(option.id) ? prompt.id : null, keys: "", at: now };
    return;
  }
  const { least, most, step } = prompt.stake;
  const startsAgain = !goesOn || (Number(last.keys) > most && now - last.at > PAUSE_MS);
  const keys = key === "backspace" ? last.keys.slice(0, -1) : (startsAgain ? "" : last.keys) + key;
  last = { prompt: prompt.id, keys, at: now };
  type(prompt, keys, { unfinished: Number(keys) < least || (Number(keys) % step > 0 && Number(keys) * 10 <= most) });
}

/** Says whether the key meant something. */
function typed(key, prompt, now) {
  const option = prompt.options.find(({ hotkey }) => hotkey === key);
  const erases = key === "backspace" && last.prompt === prompt.id && last.keys;
  if (prompt.typing === "rank" && /^[0-9ajqk]$/.test(key)) typeRank(key, prompt, now);
  else if (prompt.kind === "bet" && (/^[0-9]$/.test(key) || erases)) typeBet(key, prompt, now);
  else if (prompt.typing === "name" && key === "t") $("#new-name input").focus();
  else if (option) choose(prompt, option.id);
  else return false;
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
    } else if (typed(key, scene.prompt, event.timeStamp)) {
      event.preventDefault();
    } else if (hold) {
      event.preventDefault();
      if (scene.prompt.kind === "bet") last = { ...last, prompt: null };
      held.set(code, hold);
      hold(true);
    } else if (key in TOOLS) {
      $(`${TOOLS[key]}:not([hidden])`)?.click();
    }
  });
  addEventListener("keyup", ({ code }) => release(code));
  addEventListener("blur", () => [...held.keys()].forEach(release));
  // A click must not take the focus, or Enter would press that again instead of DEAL.
  addEventListener("mousedown", (event) => {
    if (scene.prompt?.kind === "bet") last = { ...last, prompt: null };
    if (event.target.closest("button")) event.preventDefault();
  });
}
