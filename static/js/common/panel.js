// The panel, which shows a character, a form, or the reply to a tap.

import { inContact } from "../live/live.js";
import { closest, find, getById, matches } from "./dom.js";

const TIME_TO_READ = 5000;
const LONGEST_WAIT = 3000;

export const panel = getById("panel");
const notOpenedNotice = getById("not-opened");

let version = 0;
/** @type {number | undefined} */
let noticeTimer;
/** @type {XMLHttpRequest | undefined} */
let latestRequest;
let queuedActions = Promise.resolve();

/** Rises whenever the user opens, closes or types in the panel. By it, a slow reply can tell that they have moved on. */
export const panelVersion = () => version;

export const characterInPanel = () => find(panel, ":scope > *")?.dataset.who;

/** @param {boolean} isShown */
function setNotOpenedNotice(isShown) {
  clearTimeout(noticeTimer);
  noticeTimer = undefined;
  notOpenedNotice.hidden = !isShown;
}

/** @param {string} html */
export function showInPanel(html) {
  htmx.swap(panel, html, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 });
}

/**
 * Shows something that the user has asked for.
 * @param {string} html
 */
export function openPanelWith(html) {
  version++;
  showInPanel(html);
}

/** @param {string} url */
export function openPanelFrom(url) {
  // A request that fails is reported below, like one from a button.
  if (inContact()) htmx.ajax("get", url, { source: panel, target: panel }).catch(() => {});
}

export function closePanel() {
  version++;
  const character = characterInPanel();
  panel.replaceChildren();
  setNotOpenedNotice(false);
  document.dispatchEvent(new CustomEvent("panel-closed", { detail: character }));
}

/**
 * A quick user can act before the next panel has arrived. The action waits a moment for it, or is dropped.
 * @param {string} busySelector
 * @param {() => void} action
 */
export function whenNotBusy(busySelector, action) {
  const deadline = Date.now() + LONGEST_WAIT;
  const isBusy = () => document.querySelector(busySelector);
  async function waitAndAct() {
    while (isBusy() && Date.now() < deadline) await new Promise((resume) => setTimeout(resume, 10));
    if (!isBusy()) action();
  }
  queuedActions = queuedActions.then(waitAndAct).catch(reportError);
}

panel.addEventListener("input", () => version++);

// #outlook asks for new odds through its hx- attributes. Until they come it is busy, and can't be pressed.
panel.addEventListener("htmx:beforeRequest", ({ detail: { elt } }) => {
  if (elt.id === "outlook") elt.setAttribute("aria-busy", "true");
});
panel.addEventListener("morphed", ({ target }) => {
  if (matches(target, "#outlook")) getById("outlook").removeAttribute("aria-busy");
});
panel.addEventListener("htmx:afterRequest", ({ target }) => {
  if (!target || !matches(target, "#outlook[aria-busy]")) return;
  setTimeout(() => matches(target, "[aria-busy]:not(.htmx-request)") && htmx.trigger(target, "retry"), 1000);
});

panel.addEventListener("click", ({ target }) => {
  if (closest(target, "[data-close]")) closePanel();
  const stepButton = closest(target, "[data-step]");
  const input = stepButton?.parentElement?.querySelector("input");
  if (!stepButton || !input) return;
  input.stepUp(Number(stepButton.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { target, xhr: request } = event.detail;
  if (target !== panel) return;
  if (!inContact()) return event.preventDefault();
  version++;
  // Only the latest choice may fill the panel.
  const earlierRequest = latestRequest;
  latestRequest = request;
  earlierRequest?.abort();
  // Until it comes, the buttons on show are still those of the last character.
  panel.setAttribute("aria-busy", "true");
  setNotOpenedNotice(false);
  request.addEventListener("loadend", () => {
    if (request !== latestRequest) return;
    panel.removeAttribute("aria-busy");
    setNotOpenedNotice(request.status === 0 || request.status >= 500);
  });
});

// Once the server answers, the notice is out of date. But anyone's tap brings an answer, so leave time to read it.
for (const type of ["contact-regained", "patched"]) {
  document.addEventListener(type, () => {
    if (!notOpenedNotice.hidden) noticeTimer ??= setTimeout(() => setNotOpenedNotice(false), TIME_TO_READ);
  });
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== panel) return;
  panel.scrollTop = 0;
  document.dispatchEvent(new Event("panel-shown"));
});
