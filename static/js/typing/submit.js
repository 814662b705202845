// Every page runs this. It sends an ordinary form only if the server can be reached, and learns whether it was accepted.

import { closest, copyTemplate, findAll, get } from "../common/dom.js";
import { sessionStore } from "../common/storage.js";
import { currentValue, storableFields } from "./fields.js";
import "./read-only.js";
import { keysBeingSent, restoreForms, startRestoring } from "./restore.js";
import {
  forgetTyping,
  forgetTypist,
  isFormReply,
  isNewNavigation,
  readTyping,
  typingKey,
  writeTyping,
} from "./store.js";

const TIMEOUT = 5000;
/** Stored under this for the next page: the key of the form that was sent, and the address that it was sent from. */
const SENT_FORM = "sent-form";

const notSentNotice = copyTemplate("typing", ".not-sent");
/** @type {HTMLFormElement | null} */
let formAllowedThrough = null;

/** A part of a character's page may still show why it was refused, while another is saved. */
const showsError = () => Boolean(document.querySelector(".notice.error:not(.part *)"));

async function isServerReachable() {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  const request = fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal: abort.signal });
  const response = await request.catch(() => null);
  clearTimeout(timer);
  return response !== null && response.status < 500;
}

/**
 * What a form says was on the page, such as a game's day, where a live update can rewrite that.
 * @param {HTMLFormElement} form
 */
function shownValues(form) {
  const hidden = "[type=hidden]:not([name=key], [name=csrfmiddlewaretoken])";
  const isRedrawn = form.closest("[data-live]") && !form.closest("[data-keep]");
  const inputs = isRedrawn ? findAll(form, hidden, HTMLInputElement) : [];
  return JSON.stringify(inputs.map(({ value }) => value));
}

/**
 * A form that can't arrive would replace the page with the browser's error page.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function sendIfReachable(form, submitter) {
  notSentNotice.remove();
  form.setAttribute("aria-busy", "true");
  const shownAtPress = shownValues(form);
  const isReachable = await isServerReachable();
  form.removeAttribute("aria-busy");
  if (!isReachable) return document.body.append(notSentNotice);
  const wasOvertaken = !(submitter ?? form).isConnected || shownValues(form) !== shownAtPress;
  if (wasOvertaken) return document.dispatchEvent(new Event("press-dropped"));
  // By a click, because requestSubmit needs iOS 16.
  const button =
    submitter ?? form.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  formAllowedThrough = form;
  button.click();
  formAllowedThrough = null;
  if (!submitter) button.remove();
}

/** @param {HTMLFormElement} form */
function recordSentForm(form) {
  if ("signsOut" in form.dataset) return forgetTypist();
  const key = typingKey(form);
  const typed = readTyping(key);
  if (!typed) return sessionStore.remove(SENT_FORM);
  writeTyping(key, { ...typed, unanswered: true });
  sessionStore.set(SENT_FORM, JSON.stringify({ key, from: location.href.split("#")[0] }));
}

/** @param {string} key */
const findForm = (key) => [...document.forms].find((form) => typingKey(form) === key);

/**
 * The server draws a refused form with what was typed, and an accepted one afresh.
 * @param {HTMLFormElement} form
 */
function stillHoldsTyping(form) {
  const typed = readTyping(typingKey(form))?.fields ?? {};
  return [...storableFields(form)].some(([name, field]) => currentValue(field) === typed[name]?.value);
}

/** If this page is the answer to a form, the form was accepted if it redirected here, or has come back empty. */
function checkSentForm() {
  /** @type {{ key?: string, from?: string }} */
  const { key, from } = sessionStore.getJson(SENT_FORM) ?? {};
  sessionStore.remove(SENT_FORM);
  if (!key || !(isFormReply || (isNewNavigation && document.referrer === from))) return;
  const form = findForm(key);
  const wasSignedOut = new URLSearchParams(location.search).has("next");
  const wasAccepted = !showsError() && (isFormReply ? form && !stillHoldsTyping(form) : !wasSignedOut);
  const typed = readTyping(key);
  if (wasAccepted) forgetTyping(key);
  else if (typed) writeTyping(key, { ...typed, unanswered: false });
}

// A browser sends a number that it can't read, such as "3-", as empty, and our forms turn its own checks off.
// In the capture phase, so that it comes before any script that sends the form.
addEventListener(
  "submit",
  (event) => {
    if (!(event.target instanceof HTMLFormElement)) return;
    const unreadable = findAll(event.target, "input", HTMLInputElement).find(
      ({ validity }) => validity.badInput,
    );
    if (!unreadable) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    unreadable.closest("details")?.setAttribute("open", "");
    unreadable.reportValidity();
  },
  true,
);

// On the window, so that it comes after any script that sends the form itself.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  if (form === formAllowedThrough) return recordSentForm(form);
  event.preventDefault();
  if (!form.matches("[aria-busy]")) sendIfReachable(form, submitter);
});
get(notSentNotice, "button").onclick = () => notSentNotice.remove();

// Cancel. In the capture phase, so that it comes before htmx handles the click.
addEventListener(
  "click",
  ({ target }) => {
    const form = closest(target, "[data-discards-typing]")?.closest("form");
    if (form) forgetTyping(typingKey(form));
  },
  true,
);

// After these, the next page is not the form's answer.
addEventListener(
  "click",
  ({ target }) => closest(target, "a[href]", Element) && sessionStore.remove(SENT_FORM),
);
addEventListener("pageshow", ({ persisted }) => persisted && sessionStore.remove(SENT_FORM));
document.addEventListener("before-reload", () => sessionStore.remove(SENT_FORM));

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (!(elt instanceof HTMLFormElement) || requestConfig.verb !== "post") return;
  const key = typingKey(elt);
  keysBeingSent.add(key);
  xhr.addEventListener("loadend", () => {
    keysBeingSent.delete(key);
    const form = findForm(key);
    if (xhr.status === 200 && !showsError() && !(form && stillHoldsTyping(form))) forgetTyping(key);
    restoreForms();
  });
});

// After htmx, and the page's own scripts, have read the page.
addEventListener("DOMContentLoaded", () => {
  checkSentForm();
  startRestoring();
});
