// The panel, which shows a character, a form, or the reply to a tap.

import { inContact } from "../live/live.js";

export const panel = document.getElementById("panel");

// Counts what the user has opened, so that a slow reply can tell whether they have moved on.
export let opened = 0;

const TIME_TO_READ = 5000;
const notOpened = document.getElementById("not-opened");
let fading = null;

function sayNotOpened(shown) {
  clearTimeout(fading);
  fading = null;
  notOpened.hidden = !shown;
}

export function show(html) {
  htmx.swap(panel, html, { swapStyle: "innerHTML", settleDelay: 0 });
}

export function replace(html) {
  opened++;
  show(html);
}

export function close() {
  opened++;
  const was = panel.firstElementChild?.dataset.who;
  panel.replaceChildren();
  sayNotOpened(false);
  document.dispatchEvent(new CustomEvent("panel-closed", { detail: was }));
}

export const pause = (time) => new Promise((resume) => setTimeout(resume, time));

// A quick user can act before the next panel has arrived, so the action waits a moment for it.
let turn = Promise.resolve();
export function inTurn(busy, action) {
  const until = Date.now() + 3000;
  const take = async () => {
    while (document.querySelector(busy) && Date.now() < until) await pause(10);
    if (!document.querySelector(busy)) action();
  };
  turn = turn.then(take).catch(reportError);
}

export function valuesOf(form, button) {
  const values = new URLSearchParams(new FormData(form));
  if (button?.name) values.append(button.name, button.value);
  return values;
}

export function open(url) {
  // A request that fails is reported below, like one from a button.
  if (inContact()) htmx.ajax("GET", url, { source: panel, target: panel }).catch(() => {});
}

panel.addEventListener("input", () => opened++);

// #outlook asks for new odds through its hx- attributes. Until they come it is busy, and can't be pressed.
panel.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target.id === "outlook") target.setAttribute("aria-busy", "true");
});
panel.addEventListener("htmx:afterRequest", ({ target }) => {
  if (!target.matches("#outlook[aria-busy]")) return;
  setTimeout(() => target.matches("[aria-busy]:not(.htmx-request)") && htmx.trigger(target, "retry"), 1000);
});

panel.addEventListener("click", ({ target }) => {
  if (target.closest("[data-close]")) close();
  const step = target.closest("[data-step]");
  if (!step) return;
  const input = step.parentElement.querySelector("input");
  input.stepUp(Number(step.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

let asking;
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.detail.target !== panel) return;
  if (!inContact()) return event.preventDefault();
  opened++;
  // Only the latest choice may fill the panel.
  const earlier = asking;
  asking = event.detail.xhr;
  earlier?.abort();
  // Until it comes, the buttons on show are still those of the last character.
  panel.setAttribute("aria-busy", "true");
  sayNotOpened(false);
  asking.addEventListener("loadend", ({ target: request }) => {
    if (request !== asking) return;
    panel.removeAttribute("aria-busy");
    sayNotOpened(request.status === 0 || request.status >= 500);
  });
});

// An answer from the desk makes the notice untrue, but anyone's tap brings one, so it first has time to be read.
for (const name of ["contact-regained", "patched"]) {
  document.addEventListener(name, () => {
    if (!notOpened.hidden) fading ??= setTimeout(() => sayNotOpened(false), TIME_TO_READ);
  });
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== panel) return;
  panel.scrollTop = 0;
  document.dispatchEvent(new Event("panel-shown"));
});
