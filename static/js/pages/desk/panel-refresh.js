// Draws the open panel again when play has moved on. The request is in the panel's hx- attributes.

import { now } from "../../live/clock.js";
import { inContact, revision } from "../../live/live.js";
import { opened, panel } from "../../common/panel.js";

let pressing = false;
let outdated = false;
let openedWhenAsked;

const inUse = () =>
  pressing || document.querySelector("#panel[aria-busy], #panel [aria-busy], #outbox [data-state]");

function follow() {
  const content = panel.querySelector("#panel-content[hx-get]:not(.htmx-request)");
  if (!content || inUse() || !inContact() || document.hidden) return;
  const { revision: shown, due } = content.dataset;
  if (
    !outdated &&
    !("provisional" in content.dataset) &&
    Number(shown) >= revision() &&
    !(due && now() >= due)
  )
    return;
  openedWhenAsked = opened;
  content.dispatchEvent(new Event("follow"));
}

// A result is left alone while the rest is drawn again, so it is fetched by itself, after any correction.
function followResult() {
  const told = document.getElementById("told");
  const corrected = (element) => Number(element?.dataset.corrected);
  if (!inContact() || document.hidden || !(corrected(told) < corrected(document.getElementById("undo"))))
    return;
  told.dispatchEvent(new Event("follow"));
}

panel.addEventListener("before-morph", (event) => {
  if (event.target.id !== "panel-content") return;
  // The reply doesn't know what the user has done since. The next turn asks again.
  if (inUse() || opened !== openedWhenAsked) return event.preventDefault();
  outdated = false;
});

document.addEventListener("panel-shown", () => (outdated = false));
document.addEventListener("reconnected", () => (outdated = Boolean(panel.querySelector("[data-open]"))));
panel.addEventListener("pointerdown", () => (pressing = true));
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => (pressing = false));
for (const name of ["patched", "shown-ahead"]) document.addEventListener(name, follow);
for (const name of ["patched", "panel-shown"]) document.addEventListener(name, followResult);
setInterval(follow, 250);
