// Puts kept typing back in its form, or shows it where that would be wrong or its form has gone.

import { drawnIn, fieldsOf, fill, hintIn, isWords, valueOf, versionOf } from "./fields.js";
import { forget, isInPanel, isKept, keep, keyOf, keys, known, read, write } from "./store.js";

// The keys of forms that are on their way to the server.
export const sending = new Set();
const notices = new Map();

const forms = () => [...document.forms].filter(isKept);
const isTyped = ([, field]) => field.value && (isWords(field) || field.type === "number");

// For the page's own totals and odds.
function announce(field) {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

function putBack(form, entries) {
  const fields = fieldsOf(form);
  const changed = [];
  for (const [name, { value }] of entries) {
    const field = fields.get(name);
    if (!field) continue;
    if (valueOf(field) !== value) changed.push(field);
    // Even if it is the same: a value that a script has set is safe from a live update.
    fill(field, value);
    if (value !== drawnIn(field)) field.closest("details")?.setAttribute("open", "");
  }
  // One is enough, and a grid may have thousands.
  if (changed.length) announce(changed[0]);
}

function discard(key, form) {
  if (form)
    putBack(
      form,
      Object.entries(read(key)?.fields ?? {}).map(([name, { was }]) => [name, { value: was }]),
    );
  forget(key);
}

// Drops what the notice shows, and leaves what is in the form.
function decline(key, entries) {
  const typed = read(key);
  for (const [name] of entries) delete typed?.fields[name];
  if (typed) write(key, typed);
  unsay(key);
}

function say(key, state, parent, entries = [], form = null) {
  notices.get(key)?.notice.remove();
  const notice = document.getElementById("typing").content.querySelector(".unsent").cloneNode(true);
  for (const part of notice.querySelectorAll("[data-when]"))
    if (!part.dataset.when.split(" ").includes(state)) part.remove();
  // With an id, a live update removes it whole, and doesn't make it into something else.
  notice.id = `unsent-${encodeURIComponent(key)}`;
  const words = entries.map(([, { label, shown, value }]) => `${label}: ${shown ?? value}`).join("\n");
  notice.querySelector("[data-words]")?.append(words);
  notice.querySelector("[data-discard]").onclick = () =>
    form && entries.length ? decline(key, entries) : discard(key, form);
  notices.set(key, { notice, parent });
  parent.prepend(notice);
  return notice;
}

function offer(key, state, form, entries) {
  say(key, state, form, entries, form).querySelector("[data-put-back]").onclick = () => {
    putBack(form, entries);
    keep(form);
    const fields = fieldsOf(form);
    const missing = entries.filter(([name]) => !fields.has(name));
    if (missing.length) say(key, "no-field", form, missing, form);
    else unsay(key);
  };
}

function unsay(key) {
  notices.get(key)?.notice.remove();
  notices.delete(key);
}

function restoreIn(form, key, typed) {
  const fields = fieldsOf(form);
  const entries = Object.entries(typed.fields);
  const isNew = ([name]) => fields.has(name) && !known.fields.has(fields.get(name));
  const fresh = entries.filter(isNew);
  if (!fresh.length && [...fields.values()].some((field) => known.fields.has(field))) return;
  for (const field of fields.values()) known.fields.add(field);

  const drawn = (name) => drawnIn(fields.get(name));
  const unshown = fresh.filter(([name, { value }]) => value !== drawn(name));
  // A panel opened afresh may be for something else, and a record that has changed may make the typing wrong.
  const doubtsAll = isInPanel(form) || typed.version !== versionOf(form);
  const hasChanged = (name, { was, hint }) => was !== drawn(name) || hint !== hintIn(fields.get(name));
  const doubted = unshown.filter(([name, field]) => doubtsAll || field.offered || hasChanged(name, field));
  // On Back, the browser may have filled them in itself.
  for (const [name] of doubted)
    if (valueOf(fields.get(name)) !== drawn(name)) fill(fields.get(name), drawn(name));
  const missing = isInPanel(form) ? [] : entries.filter(([name, { value }]) => value && !fields.has(name));
  for (const entry of fresh) entry[1].offered = doubted.includes(entry);
  write(key, { ...typed, version: versionOf(form) });
  const typedHere = known.forms.has(key);
  putBack(
    form,
    fresh.filter((entry) => !doubted.includes(entry)),
  );

  if (doubted.length) offer(key, isInPanel(form) ? "earlier" : "changed", form, [...doubted, ...missing]);
  else if (missing.length) say(key, "no-field", form, missing, form);
  else if (unshown.length && !typedHere) say(key, typed.unanswered ? "unanswered" : "back", form, [], form);
  else if (!unshown.length) unsay(key);
}

export function restore() {
  const waiting = new Set(keys().filter((key) => !sending.has(key)));
  for (const form of waiting.size ? forms() : []) {
    const key = keyOf(form);
    if (waiting.has(key)) restoreIn(form, key, read(key));
  }
  for (const { notice, parent } of notices.values())
    if (!notice.isConnected && parent.isConnected) parent.prepend(notice);
}

// What was typed on this page, in a form that it no longer has. The desk also shows what its other pages' panels held.
function showHomeless() {
  const present = new Set(forms().map(keyOf));
  const session = document.getElementById("contact")?.dataset.panel?.replace(/(fights\/\d+\/)?panel\/$/, "");
  for (const key of keys().filter((each) => !present.has(each))) {
    const { fields, page, panel, title } = read(key);
    const isHere = panel
      ? page.startsWith(location.pathname) && session !== undefined
      : page === location.pathname + location.search;
    const entries = Object.entries(fields).filter(isTyped);
    if (!isHere || !entries.length) continue;
    const reopens = session && panel?.startsWith(session);
    const notice = say(key, reopens ? "closed" : "no-form", document.getElementById("main"), entries);
    notice.querySelector("[data-title]").textContent = panel ? title : "";
    notice.querySelector("[data-carry-on]")?.setAttribute("hx-get", panel);
    htmx.process(notice);
  }
}

export function start() {
  restore();
  showHomeless();
  for (const name of ["htmx:afterSwap", "morphed"]) document.addEventListener(name, restore);
}

document.addEventListener("typing-forgotten", ({ detail: key }) => unsay(key));
