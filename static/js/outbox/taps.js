// Turns a press into a tap for the outbox, with what the user was looking at.

import { inContact, revision } from "../live/live.js";
import { remind } from "./notices.js";
import { isHeldUp, isSending, send, takeLastKey } from "./outbox.js";
import { open, panel, valuesOf } from "../common/panel.js";

// A second press this soon and this near is a slip. It would press whatever the first one brought up.
const AFTER_ENTERING = 800;
const AFTER_OPENING = 350;
const NEAR = 24;

let last = { until: 0 };

function enter(source, button, url, values) {
  const undoes = "undo" in source.dataset;
  if (isHeldUp()) return remind();
  // A player's own marks don't depend on what the page shows, so they can wait for contact.
  const marks = source.closest("#marks")?.dataset.whose;
  if (
    !(inContact() || (undoes ? isSending() : marks)) ||
    source.closest("[aria-busy]") ||
    button?.closest("[aria-busy]")
  )
    return;
  values.set("seen", source.closest("[data-revision]")?.dataset.revision ?? revision());
  if (undoes) values.set("last_tap", takeLastKey());
  if (!("repeats" in source.dataset)) source.setAttribute("aria-busy", "true");
  const caption =
    source.closest("[data-caption]")?.dataset.caption ?? source.querySelector("h2")?.textContent;
  const label = [caption, button?.textContent].filter(Boolean).join(" · ").replace(/\s+/g, " ").trim();
  send({ url, body: String(values), label, undoes: undoes || values.has("undo"), marks }, source);
}

// By time and place, because iOS never counts clicks in event.detail.
function dropSlip(event) {
  const button = event.target.closest("button");
  // Two fighters' dice can be typed, and −1 tapped, in quick succession.
  if (!button || "repeats" in button.dataset || (!event.detail && button.matches("form button"))) return;
  const enters = button.matches(
    "[data-tap], #outbox button, #drafts button, [data-drafting] button, form[data-tap] button:not([type=button], [data-rehearse])",
  );
  const box = button.getBoundingClientRect();
  const [x, y] = event.detail
    ? [event.clientX, event.clientY]
    : [box.x + box.width / 2, box.y + box.height / 2];
  if (enters && event.timeStamp < last.until && Math.hypot(x - last.x, y - last.y) < NEAR) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { x, y, until: event.timeStamp + (enters ? AFTER_ENTERING : event.detail && AFTER_OPENING) };
  }
}

document.addEventListener("click", dropSlip, { capture: true });

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-tap]");
  if (!button) return;
  const [url, query] = button.dataset.tap.split("?");
  const values = new URLSearchParams(query);
  // The form's Secret tick is for the buttons beside it too.
  if (panel.contains(button) && panel.querySelector("[name=secret]:checked") && !url.includes("/entries/"))
    values.set("secret", "on");
  enter(button, button, url, values);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!("tap" in form.dataset)) return;
  event.preventDefault();
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  if (button && "rehearse" in button.dataset) open(`${url}?${valuesOf(form, button)}`);
  else enter(form, button, url, valuesOf(form, button));
});

document.documentElement.dataset.ready = "";
