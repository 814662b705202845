// Draws the open panel again when play has moved on. The request is in the panel's hx- attributes.

import { find, matches } from "../../common/dom.js";
import { panel, panelVersion } from "../../common/panel.js";
import { serverNow } from "../../live/clock.js";
import { inContact, shownRevision } from "../../live/live.js";

const CHECK_INTERVAL = 250;

let isPressing = false;
let hasReconnected = false;
/** @type {number | undefined} */
let versionWhenRequested;

const isInUse = () =>
  isPressing || document.querySelector("#panel[aria-busy], #panel [aria-busy], #outbox [data-state]");

function refreshPanel() {
  const content = find(panel, "#panel-content[hx-get]:not(.htmx-request)");
  if (!content || isInUse() || !inContact() || document.hidden) return;
  const { revision, due } = content.dataset;
  const isDue = due && serverNow() >= Number(due);
  const isCurrent = Number(revision) >= shownRevision() && !("provisional" in content.dataset);
  if (isCurrent && !isDue && !hasReconnected) return;
  versionWhenRequested = panelVersion();
  content.dispatchEvent(new Event("follow"));
}

/** A result is left alone while the rest is drawn again. It is fetched by itself, after any correction. */
function refreshResult() {
  const result = document.getElementById("told");
  const lastCorrection = Number(document.getElementById("undo")?.dataset.corrected);
  if (result && inContact() && !document.hidden && Number(result.dataset.corrected) < lastCorrection) {
    result.dispatchEvent(new Event("follow"));
  }
}

panel.addEventListener("before-morph", (event) => {
  if (!matches(event.target, "#panel-content")) return;
  // The reply doesn't know what the user has done since. The next check asks again.
  if (isInUse() || panelVersion() !== versionWhenRequested) return event.preventDefault();
  hasReconnected = false;
});

document.addEventListener("panel-shown", () => (hasReconnected = false));
document.addEventListener(
  "reconnected",
  () => (hasReconnected = Boolean(panel.querySelector("[data-open]"))),
);
panel.addEventListener("pointerdown", () => (isPressing = true));
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => (isPressing = false));
for (const type of ["patched", "next-panel-shown"]) document.addEventListener(type, refreshPanel);
for (const type of ["patched", "panel-shown"]) document.addEventListener(type, refreshResult);
setInterval(refreshPanel, CHECK_INTERVAL);
