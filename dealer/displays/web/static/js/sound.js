// Spoken calls, and the note that says the webcam has taken a card.

import { $ } from "./dom.js";
import { keep, kept } from "./kept.js";
import { toast } from "./socket.js";
import { say } from "./words.js";

let speaking = kept("speech") === "on";
let called = null;
let accepted = null;
let audio;

/** Only a voice on this machine: the others send people's names to a server. */
function voice() {
  const language = document.documentElement.lang;
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const usable = voices.filter((one) => one.localService && one.lang.startsWith(language));
  return usable.find((one) => one.default) ?? usable[0];
}

function speak(lines) {
  const chosen = voice();
  if (!chosen) return;
  speechSynthesis.cancel();
  for (const line of lines) {
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(line), { voice: chosen, lang: chosen.lang }));
  }
}

function showdownCalls(round) {
  return (round?.hands ?? [])
    .filter((hand) => hand.verdict)
    .flatMap((hand) => [say("field", { field: hand.place }), hand.verdict]);
}

function beep() {
  audio ??= new AudioContext();
  audio.resume();
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.value = 1320;
  volume.gain.setValueAtTime(0.25, now);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.18);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.2);
}

export function makeSounds({ prompt, table, station }) {
  if (accepted !== null && station.accepted > accepted) beep();
  accepted = station.accepted;
  if (speaking && prompt.id !== called) {
    speak([...(prompt.kind === "result" ? showdownCalls(table.round) : []), prompt.text]);
  }
  called = prompt.id;
}

voice(); // browsers load their voices at the first asking
$("#speech").ariaPressed = speaking;
$("#speech").addEventListener("click", () => {
  if (!speaking && !voice()) return toast(say("speech.no_voice"));
  speaking = !speaking;
  keep("speech", speaking ? "on" : "off");
  $("#speech").ariaPressed = speaking;
  toast(say(speaking ? "speech.on" : "speech.off"));
  speak(speaking ? [say("speech.on")] : []);
});
