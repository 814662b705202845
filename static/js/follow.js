// Draws the open panel again when play has moved on. The request is in the panel's hx- attributes.

import { now } from "./clock.js";
import { inContact, revision } from "./live.js";
import { opened, panel } from "./panel.js";

// A finger that was already on its way to a button lands within this time.
const REACTION = 400;

let pressing = false;
let outdated = false;
let openedWhenAsked;
let moved = { at: -Infinity, places: [] };

const inUse = () => pressing || document.querySelector("#panel[aria-busy], #panel [aria-busy], #outbox [data-state]");

function follow() {
  const content = panel.querySelector("#panel-content[hx-get]:not(.htmx-request)");
  if (!content || inUse() || !inContact() || document.hidden) return;
  const { revision: shown, due } = content.dataset;
  if (!outdated && !("provisional" in content.dataset) && Number(shown) >= revision() && !(due && now() >= due)) return;
  openedWhenAsked = opened;
  content.dispatchEvent(new Event("follow"));
}

// A result is left alone while the rest is drawn again, so it is fetched by itself, after any correction.
function followResult() {
  const told = document.getElementById("told");
  const corrected = (element) => Number(element?.dataset.corrected);
  if (!inContact() || document.hidden || !(corrected(told) < corrected(document.getElementById("undo")))) return;
  told.dispatchEvent(new Event("follow"));
}

panel.addEventListener("before-morph", (event) => {
  if (event.target.id !== "panel-content") return;
  // The reply doesn't know what the user has done since. The next turn asks again.
  if (inUse() || opened !== openedWhenAsked) return event.preventDefault();
  const places = [...panel.querySelectorAll("button")].map((button) => [button, button.getBoundingClientRect()]);
  outdated = false;
  moved = { at: performance.now(), places };
});

// A press is dropped if another button was in that place a moment ago.
panel.addEventListener(
  "click",
  (event) => {
    if (!event.detail || event.timeStamp - moved.at > REACTION) return;
    const { clientX: x, clientY: y } = event;
    const [meant] = moved.places.find(([, box]) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom) ?? [];
    if (!meant || meant === event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("panel-shown", () => {
  moved.places = [];
  outdated = false;
});
document.addEventListener("reconnected", () => (outdated = Boolean(panel.querySelector("[data-open]"))));
panel.addEventListener("pointerdown", () => (pressing = true));
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => (pressing = false));
for (const name of ["patched", "shown-ahead"]) document.addEventListener(name, follow);
for (const name of ["patched", "panel-shown"]) document.addEventListener(name, followResult);
setInterval(follow, 250);
