// Saves a downtime as it is typed. The form's data-state says whether all of it has reached the desk.

import { find, findAll, get } from "../common/dom.js";
import { forgetTyping, storeTyping, typingKey } from "./store.js";

const SAVE_DELAY = 1500;
const RETRY_DELAY = 5000;
const REFUSED = 422;

/** @param {HTMLFormElement} form */
function saveWhileTyping(form) {
  const status = get(form, "#saved");
  const boxes = findAll(form, "textarea", HTMLTextAreaElement);
  /** @type {number | undefined} */
  let timer;
  /**
   * What the request that is on its way holds.
   * @type {string[] | null}
   */
  let sent = null;

  /** @param {number} delay */
  function saveAfter(delay) {
    timer ??= setTimeout(save, delay);
  }

  function save() {
    clearTimeout(timer);
    timer = undefined;
    if (!sent) htmx.trigger(status, "save");
  }

  /** @param {string[]} values */
  function markSaved(values) {
    boxes.forEach((box, index) => (box.defaultValue = values[index]));
    // The browser now needs to keep only what has been typed since.
    forgetTyping(typingKey(form));
    storeTyping(form);
  }

  form.addEventListener("input", () => {
    if (form.dataset.state !== "unsaved") form.dataset.state = "saving";
    saveAfter(SAVE_DELAY);
  });
  status.addEventListener("htmx:beforeSend", () => (sent = boxes.map(({ value }) => value)));
  status.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    const values = sent ?? [];
    sent = null;
    if (xhr.status === 200) markSaved(values);
    if (![200, REFUSED].includes(xhr.status)) {
      form.dataset.state = "unsaved";
      saveAfter(RETRY_DELAY);
    } else if (boxes.some(({ value }, index) => value !== values[index])) {
      form.dataset.state = "saving";
      saveAfter(SAVE_DELAY);
    } else {
      delete form.dataset.state;
    }
  });
  // A phone may never wake the page again.
  document.addEventListener("visibilitychange", () => document.hidden && timer && save());
  // A link would leave before the last few words were sent.
  document.addEventListener("pointerdown", () => timer && save());
}

const form = find(document, "#writing", HTMLFormElement);
if (form) saveWhileTyping(form);
