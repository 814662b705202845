// What newly needs this GM or player goes in the tab's title, and can sound and buzz.

import { local } from "../common/storage.js";

const button = document.getElementById("sound");
const title = document.title;
const tab = String(Math.random());
const needs = () => [...document.querySelectorAll("[data-needs-player], [data-needs-gm]")];
let known = new Set(needs().map(({ id }) => id));
let on = local.get("sound") === "on";
let audio;

// Only the tab that was last in view, because a browser allows six connections to a host.
export const listensUnseen = () => on && (local.get("listener") ?? tab) === tab;

function sound() {
  navigator.vibrate?.([200, 100, 200]);
  if (audio?.state !== "running") return;
  for (const [delay, frequency] of [
    [0, 660],
    [0.2, 880],
  ]) {
    const note = new OscillatorNode(audio, { frequency });
    note.connect(new GainNode(audio, { gain: 0.3 })).connect(audio.destination);
    note.start(audio.currentTime + delay);
    note.stop(audio.currentTime + delay + 0.15);
  }
}

function notice() {
  const all = needs();
  const words = all[0]?.querySelector("h2, .label > span, .label")?.firstChild.textContent;
  document.title = words ? `(${all.length}) ${words} · ${title}` : title;
  if (on && all.some(({ id }) => !known.has(id))) sound();
  known = new Set(all.map(({ id }) => id));
}

const claim = () => document.hidden || local.set("listener", tab);
// A browser lets a page make sound only from a tap.
const allowSound = () => on && (audio ??= new AudioContext()).resume();

button?.setAttribute("aria-pressed", on);
button?.addEventListener("click", async () => {
  on = !on;
  local.set("sound", on ? "on" : "off");
  button.setAttribute("aria-pressed", on);
  await allowSound();
  if (on) sound();
});
for (const type of ["click", "keydown"]) addEventListener(type, allowSound);
document.addEventListener("visibilitychange", claim);
document.addEventListener("patched", notice);
claim();
notice();
