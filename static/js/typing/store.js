// Stores what is typed in any form until the server accepts it, for whoever typed it. restore.js brings it back.

import { findAll, getById } from "../common/dom.js";
import { localStore, sessionStore } from "../common/storage.js";
import {
  currentValue,
  identifyForm,
  isField,
  isText,
  labelText,
  numberPlaceholder,
  readableValue,
  recordVersion,
  reopeningUrl,
  serverValue,
  storableFields,
} from "./fields.js";

/**
 * By `was` and `hint`, a later page can tell that someone else has changed the field.
 * @typedef {object} TypedField
 * @property {string} value
 * @property {string} was What the server had drawn in it.
 * @property {string} [hint] Its placeholder, if it is a number.
 * @property {string} type
 * @property {string} label
 * @property {string} [shown] The value in words, if they differ.
 * @property {boolean} [offered] It has been offered to the user, and not put back in the form.
 */

/**
 * It is stored as JSON, and may be read by a later version of this code.
 * @typedef {object} TypedForm
 * @property {Record<string, TypedField>} fields
 * @property {string} page The address where it was typed.
 * @property {string} [panel] The address that opens it again, if it was in the panel.
 * @property {string} [title]
 * @property {string} version That of the record which it showed.
 * @property {number} at When it was last changed.
 * @property {boolean} [unanswered] It was sent, and no reply has come.
 */

const STORED_FOR = 7 * 24 * 60 * 60 * 1000;
/** So that a pasted spreadsheet leaves room for taps and drafts. */
const MAX_LENGTH = 500_000;

const { typist = "", role, campaign, method } = getById("typing").dataset;
/** Someone with no account or link has only their tab to tell them from the next person. */
const store = typist === "guest" ? sessionStore : localStore;
const prefix = `typing:${typist}:${campaign}:${role}:`;
/** Who is using this browser is stored here. It holds one account, and one player for each campaign. */
const currentTypistKey = typist.startsWith("player") ? `typist:${campaign}` : "typist";
let isAnotherUsersPage = false;

/**
 * The fields that this page has stored or restored.
 * @type {WeakSet<import("./fields.js").Field>}
 */
export const handledFields = new WeakSet();
/**
 * The keys of the forms that this page has stored.
 * @type {Set<string>}
 */
export const keysTypedHere = new Set();
/** Whether this page is the reply to a form. An error page doesn't know its request, and counts as one. */
export const isFormReply = method !== "GET";
const navigation = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** Whether it was reached by a link or a form, and not by Back or a reload. */
export const isNewNavigation = navigation[0]?.type === "navigate";

/** @param {HTMLFormElement} form */
export const typingKey = (form) => prefix + identifyForm(form);
export const typingKeys = () => (typist ? store.keys(prefix) : []);

/** @param {HTMLFormElement} form */
export const isInPanel = (form) => Boolean(form.closest("#panel"));

/** @param {HTMLFormElement} form */
export const isStorable = (form) =>
  Boolean(typist) &&
  !isAnotherUsersPage &&
  form.matches(":is([method=post], [data-drafting]):not([data-not-kept])");

/**
 * @param {string} key
 * @returns {TypedForm | null}
 */
export const readTyping = (key) => store.getJson(key);

/**
 * @param {string} key
 * @param {TypedForm} typed
 */
export function writeTyping(key, typed) {
  const json = JSON.stringify(typed);
  if (json.length > MAX_LENGTH || !Object.keys(typed.fields).length) forgetTyping(key);
  else store.set(key, json);
}

/**
 * @param {string} key
 * @param {number} until If the form has been typed in since this time, nothing is forgotten.
 */
export function forgetTyping(key, until = Infinity) {
  const typed = readTyping(key);
  if (typed && typed.at > until) return;
  // From both, because a guest's form may be accepted on a page that doesn't know them.
  localStore.remove(key);
  sessionStore.remove(key);
  document.dispatchEvent(new CustomEvent("typing-forgotten", { detail: key }));
}

export function forgetTypist() {
  localStore.remove(currentTypistKey);
  for (const key of store.keys(`typing:${typist}:`)) forgetTyping(key);
}

/**
 * @param {import("./fields.js").Field} field
 * @param {TypedField | undefined} earlier
 * @returns {TypedField}
 */
function describeField(field, earlier) {
  const value = currentValue(field);
  return {
    was: earlier && earlier.was !== value ? earlier.was : serverValue(field),
    hint: earlier?.value === value ? earlier.hint : numberPlaceholder(field),
    value,
    label: labelText(field),
    shown: field instanceof HTMLSelectElement || !value ? readableValue(field) : undefined,
    type: field.type,
  };
}

/** @param {HTMLFormElement} form */
export function storeTyping(form) {
  if (!isStorable(form)) return;
  const key = typingKey(form);
  const stored = readTyping(key);
  const fields = stored?.fields ?? {};
  for (const [name, field] of storableFields(form)) {
    const value = currentValue(field);
    // What was only offered is not in the form, so the field's value says nothing about it.
    const earlier = fields[name]?.offered ? undefined : fields[name];
    if (value !== serverValue(field)) fields[name] = describeField(field, earlier);
    else if (earlier && value !== earlier.value) delete fields[name];
    handledFields.add(field);
  }
  // A panel's ticks and numbers are for one roll, and would mislead in the next.
  const hasText = Object.values(fields).some((field) => isText(field) && field.value);
  if (isInPanel(form) && !hasText) return forgetTyping(key);
  keysTypedHere.add(key);
  writeTyping(key, {
    fields,
    page: stored?.page ?? location.pathname + location.search,
    panel: isInPanel(form) ? reopeningUrl(form) : undefined,
    title: form.dataset.caption || (form.closest("#panel") ?? document).querySelector("h1, h2")?.textContent,
    version: recordVersion(form),
    at: Date.now(),
  });
}

for (const type of ["input", "change"]) {
  document.addEventListener(type, ({ target }) => {
    if (isField(target) && target.form) storeTyping(target.form);
  });
}

// A pick on the roster changes a panel's form with no event.
addEventListener("pagehide", () => {
  for (const form of findAll(document, "#panel form", HTMLFormElement)) {
    const key = typingKey(form);
    if (keysTypedHere.has(key) && readTyping(key)) storeTyping(form);
  }
});

for (const key of localStore.keys("typing:")) {
  if (Date.now() - localStore.getJson(key).at > STORED_FOR) localStore.remove(key);
}
if (typist === "guest" && isNewNavigation && !isFormReply) for (const key of typingKeys()) forgetTyping(key);

/** Back brings a page as it was left, or fills its fields in again, whoever is signed in by then. */
function reloadForAnotherUser() {
  isAnotherUsersPage = true;
  document.body.style.display = "none";
  location.replace(location.pathname + location.search);
}

if (typist && typist !== "guest") {
  localStore.set(currentTypistKey, typist);
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && localStore.get(currentTypistKey) !== typist) reloadForAnotherUser();
  });
  if (history.state?.prefix && history.state.prefix !== prefix) reloadForAnotherUser();
  // Not on a form's reply, which a reload would then fetch with GET.
  if (!isFormReply) history.replaceState({ prefix }, "");
}
