// Keeps what is typed in any form until the server accepts it, for whoever typed it. restoring.js brings it back.

import { drawnIn, fieldsOf, identify, isWords, labelOf, readable, reopening, valueOf, versionOf } from "./fields.js";
import { local, session } from "./storage.js";

const KEPT_FOR = 7 * 24 * 60 * 60 * 1000;
// So that a pasted spreadsheet leaves room for taps and drafts.
const LONGEST = 500_000;

const { typist, campaign, method } = document.getElementById("typing").dataset;
// Someone with no account or link has only their tab to tell them from the next person.
const store = typist === "guest" ? session : local;
const prefix = `typing:${typist}:${campaign}:`;

// The fields that this page has read or filled, and the forms that it has kept.
export const known = { fields: new WeakSet(), forms: new Set() };
// Whether this page is what a form was answered with. An error page doesn't know its request, and counts as one.
export const isReply = method !== "GET";
export const [arrival] = performance.getEntriesByType("navigation");

export const keyOf = (form) => prefix + identify(form);
export const keys = () => (typist ? store.keys(prefix) : []);
export const read = (key) => JSON.parse(store.get(key));
export const isKept = (form) => Boolean(typist) && form.matches("[method=post], [data-drafting]") && !form.matches("[data-not-kept]");
export const isInPanel = (form) => Boolean(form.closest("#panel"));

export function write(key, typed) {
  const text = JSON.stringify(typed);
  if (text.length > LONGEST || !Object.keys(typed.fields).length) forget(key);
  else store.set(key, text);
}

// With a time, what has been typed since then stays.
export function forget(key, until = Infinity) {
  if (read(key)?.at > until) return;
  // A guest's form may be accepted on a page that doesn't know them.
  for (const each of [local, session]) each.remove(key);
  document.dispatchEvent(new CustomEvent("typing-forgotten", { detail: key }));
}

export function forgetTypist() {
  for (const key of store.keys(`typing:${typist}:`)) forget(key);
}

// Each field is kept with what it `was`, by which a later page can tell that someone else has changed it.
export function keep(form) {
  if (!isKept(form)) return;
  const key = keyOf(form);
  const { fields = {}, page = location.pathname + location.search } = read(key) ?? {};
  for (const [name, field] of fieldsOf(form)) {
    const [value, drawn, before] = [valueOf(field), drawnIn(field), fields[name]];
    if (value !== drawn) {
      const was = before && !before.offered && before.was !== value ? before.was : drawn;
      fields[name] = { was, value, label: labelOf(field), shown: field.options || !value ? readable(field) : undefined, type: field.type };
    } else if (before && value !== before.value && !before.offered) {
      delete fields[name];
    }
    known.fields.add(field);
  }
  // A panel's ticks and numbers are for one roll, and would mislead in the next.
  if (isInPanel(form) && !Object.values(fields).some((field) => isWords(field) && field.value)) return forget(key);
  const title = (form.closest("#panel") ?? document).querySelector("h1, h2")?.textContent;
  const panel = isInPanel(form) ? reopening(form) : undefined;
  known.forms.add(key);
  write(key, { fields, page, panel, title: form.dataset.caption || title, version: versionOf(form), at: Date.now() });
}

for (const type of ["input", "change"]) document.addEventListener(type, ({ target }) => target.form && keep(target.form));

// A pick on the roster changes a panel's form with no event.
addEventListener("pagehide", () => {
  for (const form of document.querySelectorAll("#panel form")) if (known.forms.has(keyOf(form)) && read(keyOf(form))) keep(form);
});

for (const key of local.keys("typing:")) if (Date.now() - JSON.parse(local.get(key)).at > KEPT_FOR) local.remove(key);
if (typist === "guest" && arrival?.type === "navigate" && !isReply) for (const key of keys()) forget(key);
