// Turns a press into a tap for the outbox, with the revision that the user was looking at.

import { closest } from "../common/dom.js";
import { openPanelFrom, panel } from "../common/panel.js";
import { inContact, shownRevision } from "../live/live.js";
import { submittedValues } from "../typing/fields.js";
import { showAnswerFirstNotice } from "./notices.js";
import { hasWaitingTaps, isWaitingForUser, sendTap, takeKeyToUndo, waitingTaps } from "./outbox.js";

// A second press this soon and this near is an accident. It would press whatever the first one brought up.
const PAUSE_AFTER_ENTERING = 800;
const PAUSE_AFTER_OPENING = 350;
const NEAR_PIXELS = 24;

const ENTERS_SOMETHING = [
  "[data-tap]",
  "#outbox button",
  "#drafts button",
  "[data-drafting] button",
  "form[data-tap] button:not([type=button], [data-rehearse])",
].join();

let lastPress = { x: 0, y: 0, until: 0 };

/**
 * @param {HTMLElement} source The form, or a button that has none.
 * @param {HTMLElement | null} button
 * @param {string} url
 * @param {URLSearchParams} values
 */
function makeTap(source, button, url, values) {
  if (isWaitingForUser()) return showAnswerFirstNotice();
  const isUndo = "undo" in source.dataset;
  // A player's own Health marks don't depend on what the page shows, so they can wait for contact.
  const marks = closest(source, "#marks")?.dataset.whose;
  const canWait = isUndo ? hasWaitingTaps() : marks;
  // Undo goes by the queue: an update can replace its button, and a newer tap needs an Undo of its own.
  const isBusy = isUndo
    ? waitingTaps().at(-1)?.undoes
    : source.closest("[aria-busy]") || button?.closest("[aria-busy]");
  if (isBusy || !(inContact() || canWait)) return;

  values.set("seen", closest(source, "[data-revision]")?.dataset.revision ?? String(shownRevision()));
  if (isUndo) values.set("last_tap", takeKeyToUndo());
  if (!("repeats" in source.dataset)) source.setAttribute("aria-busy", "true");
  const caption =
    closest(source, "[data-caption]")?.dataset.caption ?? source.querySelector("h2")?.textContent;
  const label = [caption, button?.textContent].filter(Boolean).join(" · ").replace(/\s+/g, " ").trim();
  sendTap({ url, body: String(values), label, undoes: isUndo || values.has("undo"), marks }, source);
}

/**
 * By time and place, because iOS never counts clicks in event.detail.
 * @param {MouseEvent} event
 */
function dropAccidentalPress(event) {
  const button = closest(event.target, "button");
  const isFromKeyboard = !event.detail;
  // Two fighters' dice can be typed, and −1 tapped, in quick succession.
  if (!button || "repeats" in button.dataset || (isFromKeyboard && button.matches("form button"))) return;
  const enters = button.matches(ENTERS_SOMETHING);
  const box = button.getBoundingClientRect();
  const x = isFromKeyboard ? box.x + box.width / 2 : event.clientX;
  const y = isFromKeyboard ? box.y + box.height / 2 : event.clientY;
  const isNear = Math.hypot(x - lastPress.x, y - lastPress.y) < NEAR_PIXELS;
  if (enters && isNear && event.timeStamp < lastPress.until) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    const pauseAfterOpening = isFromKeyboard ? 0 : PAUSE_AFTER_OPENING;
    lastPress = { x, y, until: event.timeStamp + (enters ? PAUSE_AFTER_ENTERING : pauseAfterOpening) };
  }
}

document.addEventListener("click", dropAccidentalPress, { capture: true });

document.addEventListener("click", ({ target }) => {
  const button = closest(target, "button[data-tap]");
  if (!button) return;
  const [url, query] = (button.dataset.tap ?? "").split("?");
  const values = new URLSearchParams(query);
  // The form's Secret tick is for the buttons beside it too.
  const isSecret = panel.contains(button) && panel.querySelector("[name=secret]:checked");
  if (isSecret && !url.includes("/entries/")) values.set("secret", "on");
  makeTap(button, button, url, values);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement && "tap" in form.dataset)) return;
  event.preventDefault();
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const values = submittedValues(form, button);
  if (button && "rehearse" in button.dataset) openPanelFrom(`${url}?${values}`);
  else makeTap(form, button, url, values);
});

// Until now, the styles disable every tap.
document.documentElement.dataset.ready = "";
