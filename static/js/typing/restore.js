// Puts stored typing back in its form. If that might be wrong, or the form has gone, it shows it in a notice.

import { copyTemplate, findAll, get, getById, hasWord } from "../common/dom.js";
import {
  currentValue,
  isText,
  numberPlaceholder,
  recordVersion,
  serverValue,
  setValue,
  storableFields,
} from "./fields.js";
import {
  forgetTyping,
  handledFields,
  isInPanel,
  isStorable,
  keysTypedHere,
  readTyping,
  storeTyping,
  typingKey,
  typingKeys,
  writeTyping,
} from "./store.js";

/** @import { TypedField, TypedForm } from "./store.js" */
/** @typedef {[name: string, typed: TypedField]} Entry */
/** @typedef {"back" | "unanswered" | "changed" | "earlier" | "no-field" | "closed" | "no-form"} NoticeKind */

/**
 * The keys of forms that are on their way to the server.
 * @type {Set<string>}
 */
export const keysBeingSent = new Set();
/** @type {Map<string, { notice: HTMLElement, parent: HTMLElement }>} */
const notices = new Map();

const storableForms = () => [...document.forms].filter(isStorable);

/**
 * @param {HTMLFormElement} form
 * @param {[name: string, typed: { value: string }][]} entries
 */
function fillIn(form, entries) {
  const fields = storableFields(form);
  let firstChanged;
  for (const [name, { value }] of entries) {
    const field = fields.get(name);
    if (!field) continue;
    if (currentValue(field) !== value) firstChanged ??= field;
    // Even if it is the same: a value that a script has set is safe from a live update.
    setValue(field, value);
    if (value !== serverValue(field)) field.closest("details")?.setAttribute("open", "");
  }
  // For the page's own totals and odds. One field's events are enough, and a grid may have thousands.
  for (const type of ["input", "change"]) firstChanged?.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * @param {string} key
 * @param {HTMLFormElement | null} form
 */
function discardAll(key, form) {
  const entries = Object.entries(readTyping(key)?.fields ?? {});
  if (form)
    fillIn(
      form,
      entries.map(([name, { was }]) => [name, { value: was }]),
    );
  forgetTyping(key);
}

/**
 * Drops what the notice shows, and leaves what is in the form.
 * @param {string} key
 * @param {Entry[]} entries
 */
function discardEntries(key, entries) {
  const typed = readTyping(key);
  for (const [name] of entries) delete typed?.fields[name];
  if (typed) writeTyping(key, typed);
  removeNotice(key);
}

/**
 * @param {string} key
 * @param {NoticeKind} kind
 * @param {HTMLFormElement | null} form Without one, the notice goes at the top of the page.
 * @param {Entry[]} entries Those to show in the notice.
 */
function showNotice(key, kind, form, entries) {
  notices.get(key)?.notice.remove();
  const notice = copyTemplate("typing", ".unsent");
  for (const part of findAll(notice, "[data-when]")) if (!hasWord(part.dataset.when, kind)) part.remove();
  // With an id, a live update removes it whole, and doesn't morph it into something else.
  notice.id = `unsent-${encodeURIComponent(key)}`;
  const lines = entries.map(([, { label, shown, value }]) => `${label}: ${shown ?? value}`);
  notice.querySelector("[data-words]")?.append(lines.join("\n"));
  get(notice, "[data-discard]").onclick = () =>
    form && entries.length ? discardEntries(key, entries) : discardAll(key, form);
  const parent = form ?? getById("main");
  notices.set(key, { notice, parent });
  parent.prepend(notice);
  return notice;
}

/** @param {string} key */
function removeNotice(key) {
  notices.get(key)?.notice.remove();
  notices.delete(key);
}

/**
 * @param {string} key
 * @param {HTMLFormElement} form
 * @param {Entry[]} entries
 */
function offerToFillIn(key, form, entries) {
  const notice = showNotice(key, isInPanel(form) ? "earlier" : "changed", form, entries);
  get(notice, "[data-put-back]").onclick = () => {
    fillIn(form, entries);
    storeTyping(form);
    const fields = storableFields(form);
    const missing = entries.filter(([name]) => !fields.has(name));
    if (missing.length) showNotice(key, "no-field", form, missing);
    else removeNotice(key);
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {string} key
 * @param {TypedForm} typed
 */
function restoreForm(form, key, typed) {
  const fields = storableFields(form);
  // A panel opened afresh may be for something else, and a record that has changed may make the typing wrong.
  const doubtsAll = isInPanel(form) || typed.version !== recordVersion(form);
  /** @type {Record<"safe" | "doubtful" | "missing", Entry[]>} */
  const { safe, doubtful, missing } = { safe: [], doubtful: [], missing: [] };
  let differsFromServer = false;

  for (const [name, entry] of Object.entries(typed.fields)) {
    const field = fields.get(name);
    if (!field) {
      if (entry.value && !isInPanel(form)) missing.push([name, entry]);
    } else if (!handledFields.has(field)) {
      const drawn = serverValue(field);
      const serverHasChanged = entry.was !== drawn || entry.hint !== numberPlaceholder(field);
      differsFromServer ||= entry.value !== drawn;
      entry.offered = entry.value !== drawn && (doubtsAll || entry.offered || serverHasChanged);
      (entry.offered ? doubtful : safe).push([name, entry]);
      // On Back, the browser may have filled it in itself.
      if (entry.offered && currentValue(field) !== drawn) setValue(field, drawn);
    }
  }
  const wasHandledBefore = [...fields.values()].some((field) => handledFields.has(field));
  if (wasHandledBefore && !safe.length && !doubtful.length) return;
  for (const field of fields.values()) handledFields.add(field);

  writeTyping(key, { ...typed, version: recordVersion(form) });
  const wasTypedHere = keysTypedHere.has(key);
  fillIn(form, safe);

  if (doubtful.length) offerToFillIn(key, form, [...doubtful, ...missing]);
  else if (missing.length) showNotice(key, "no-field", form, missing);
  else if (!differsFromServer) removeNotice(key);
  else if (!wasTypedHere) showNotice(key, typed.unanswered ? "unanswered" : "back", form, []);
}

export function restoreForms() {
  const keys = new Set(typingKeys().filter((key) => !keysBeingSent.has(key)));
  for (const form of keys.size ? storableForms() : []) {
    const key = typingKey(form);
    const typed = keys.has(key) && readTyping(key);
    if (typed) restoreForm(form, key, typed);
  }
  for (const { notice, parent } of notices.values()) {
    if (!notice.isConnected && parent.isConnected) parent.prepend(notice);
  }
}

/** What was typed on this page, in a form that it no longer has. The desk also shows what its other pages' panels held. */
export function showTypingWithoutForm() {
  const keysOnPage = new Set(storableForms().map(typingKey));
  const sessionUrl = document
    .getElementById("contact")
    ?.dataset.panel?.replace(/(fights\/\d+\/)?panel\/$/, "");
  for (const key of typingKeys()) {
    const typed = readTyping(key);
    if (!typed || keysOnPage.has(key)) continue;
    const { fields, page, panel = "", title = "" } = typed;
    const belongsHere = panel
      ? page.startsWith(location.pathname) && sessionUrl !== undefined
      : page === location.pathname + location.search;
    const entries = Object.entries(fields).filter(
      ([, field]) => field.value && (isText(field) || field.type === "number"),
    );
    if (!belongsHere || !entries.length) continue;
    const canReopen = sessionUrl && panel.startsWith(sessionUrl);
    const notice = showNotice(key, canReopen ? "closed" : "no-form", null, entries);
    get(notice, "[data-title]").textContent = panel ? title : "";
    notice.querySelector("[data-carry-on]")?.setAttribute("hx-get", panel);
    htmx.process(notice);
  }
}

export function startRestoring() {
  restoreForms();
  showTypingWithoutForm();
  for (const type of ["htmx:afterSwap", "morphed"]) document.addEventListener(type, restoreForms);
}

document.addEventListener("typing-forgotten", ({ detail: key }) => removeNotice(key));
