// The panel: what a tap's reply goes into, and the forms that rehearse as they are filled.

import { inContact, request } from "./live.js";
import { morph, parse } from "./morph.js";

export const panel = document.getElementById("panel");

// Counts what the user has opened, so that a slow reply can tell whether they have moved on.
export let opened = 0;

export function show(html) {
  htmx.swap(panel, html, { swapStyle: "innerHTML", settleDelay: 0 });
}

export function close() {
  opened++;
  const was = panel.firstElementChild?.dataset.who;
  panel.replaceChildren();
  document.getElementById("not-opened").hidden = true;
  document.dispatchEvent(new CustomEvent("panel-closed", { detail: was }));
}

export const pause = (time) => new Promise((resume) => setTimeout(resume, time));

// Quick fingers outrun the server. What they do next waits a moment for the panel that they expect.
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
  if (inContact()) htmx.ajax("GET", url, { source: panel, target: panel });
}

// Asks the server what the form would do as it now stands, and shows only that part.
let rehearsals = 0;
async function rehearse(form) {
  const mine = ++rehearsals;
  const outlook = form.querySelector(form.dataset.rehearses);
  outlook.setAttribute("aria-busy", "true");
  try {
    const { body } = await request(`${form.getAttribute("action")}?${valuesOf(form)}`, {}, 8000);
    if (mine !== rehearsals) return;
    morph(outlook, parse(body).querySelector(form.dataset.rehearses));
    htmx.process(outlook);
  } catch {
    // It stays busy, and so can't be pressed, until a rehearsal gets through.
    setTimeout(() => mine === rehearsals && form.isConnected && rehearse(form), 1000);
  }
}

panel.addEventListener("input", ({ target }) => {
  opened++;
  if (target.form?.dataset.rehearses) rehearse(target.form);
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
  document.getElementById("not-opened").hidden = true;
  asking.addEventListener("loadend", ({ target: request }) => {
    if (request !== asking) return;
    panel.removeAttribute("aria-busy");
    document.getElementById("not-opened").hidden = request.status > 0 && request.status < 500;
  });
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== panel) return;
  panel.scrollTop = 0;
  document.dispatchEvent(new Event("panel-shown"));
});
