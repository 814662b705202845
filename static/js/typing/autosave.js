// Saves a downtime as it is typed. The form's data-state says whether all of it has reached the desk.
// A live update removes the form when the downtime closes, and brings another if it opens again.

import { closest, find, findAll, get, matches } from "../common/dom.js";
import { showTypingWithoutForm } from "./restore.js";
import { forgetTyping, storeTyping, typingKey } from "./store.js";

const SAVE_DELAY = 1500;
const RETRY_DELAY = 5000;
const REFUSED = 422;

/** @type {number | undefined} */
let timer;
/**
 * What the request that is on its way holds.
 * @type {string[] | null}
 */
let sent = null;

const findForm = () => find(document, "#writing", HTMLFormElement);
const unsavedForm = () => find(document, "#writing[data-state]", HTMLFormElement);

/** @param {HTMLFormElement} form */
const boxesOf = (form) => findAll(form, "textarea", HTMLTextAreaElement);

/** @param {number} delay */
function saveAfter(delay) {
  timer ??= setTimeout(save, delay);
}

function save() {
  timer = undefined;
  const form = findForm();
  if (!form || sent) return;
  const values = (sent = boxesOf(form).map(({ value }) => value));
  const status = get(form, "#saved");
  status.addEventListener("htmx:afterRequest", ({ detail }) => finish(form, values, detail.xhr.status), {
    once: true,
  });
  htmx.trigger(status, "save");
}

/**
 * @param {HTMLFormElement} form
 * @param {string[]} values
 * @param {number} status
 */
function finish(form, values, status) {
  sent = null;
  const boxes = boxesOf(form);
  if (status === 200) {
    boxes.forEach((box, index) => (box.defaultValue = values[index]));
    // The browser now needs to keep only what has been typed since, and any words that a notice offers back.
    if (!find(form, ".unsent [data-words]")) forgetTyping(typingKey(form));
    storeTyping(form);
  }
  if (![200, REFUSED].includes(status)) {
    form.dataset.state = "unsaved";
    saveAfter(RETRY_DELAY);
  } else if (boxes.some(({ value }, index) => value !== values[index])) {
    form.dataset.state = "saving";
    saveAfter(SAVE_DELAY);
  } else {
    delete form.dataset.state;
  }
}

/** The page may never run again. */
function sendBeforeLeaving() {
  const form = unsavedForm();
  if (form) navigator.sendBeacon(location.pathname, new FormData(form));
}

document.addEventListener("input", ({ target }) => {
  const form = closest(target, "#writing", HTMLFormElement);
  if (!form) return;
  const keystroke = get(form, "[name=keystroke]", HTMLInputElement);
  keystroke.value = String(Number(keystroke.value) + 1);
  form.dataset.state ??= "saving";
  saveAfter(SAVE_DELAY);
});

// The page's own way out saves first, and says so if it can't.
document.addEventListener(
  "click",
  (event) => {
    const form = matches(event.target, "#back a") && unsavedForm();
    if (!form) return;
    event.preventDefault();
    get(form, "button.primary").click();
  },
  true,
);
document.addEventListener("visibilitychange", () => document.hidden && sendBeforeLeaving());
addEventListener("pagehide", sendBeforeLeaving);
document.addEventListener("patched", () => findForm() || showTypingWithoutForm());

// What was sent on leaving is still stored, because no reply was read.
addEventListener("DOMContentLoaded", () => {
  const form = findForm();
  if (form && !unsavedForm() && !find(form, ".unsent, .error")) forgetTyping(typingKey(form));
});
