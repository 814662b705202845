// Keeps what is typed in any form until the server accepts it, for whoever typed it. restoring.js brings it back.

import {
  drawnIn,
  fieldsOf,
  hintIn,
  identify,
  isWords,
  labelOf,
  readable,
  reopening,
  valueOf,
  versionOf,
} from "./fields.js";
import { local, session } from "../common/storage.js";

const KEPT_FOR = 7 * 24 * 60 * 60 * 1000;
// So that a pasted spreadsheet leaves room for taps and drafts.
const LONGEST = 500_000;

const { typist, role, campaign, method } = document.getElementById("typing").dataset;
// Someone with no account or link has only their tab to tell them from the next person.
const store = typist === "guest" ? session : local;
const prefix = `typing:${typist}:${campaign}:${role}:`;
// Who is using this browser. It holds one account, and one player for each campaign.
const seat = typist.startsWith("player") ? `typist:${campaign}` : "typist";
let isAnothers = false;

// The fields that this page has read or filled, and the forms that it has kept.
export const known = { fields: new WeakSet(), forms: new Set() };
// Whether this page is what a form was answered with. An error page doesn't know its request, and counts as one.
export const isReply = method !== "GET";
export const [arrival] = performance.getEntriesByType("navigation");

export const keyOf = (form) => prefix + identify(form);
export const keys = () => (typist ? store.keys(prefix) : []);
export const read = (key) => JSON.parse(store.get(key));
export const isKept = (form) =>
  Boolean(typist) &&
  !isAnothers &&
  form.matches("[method=post], [data-drafting]") &&
  !form.matches("[data-not-kept]");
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
  local.remove(seat);
  for (const key of store.keys(`typing:${typist}:`)) forget(key);
}

// Each field is kept with what it `was`, and the figure in its `hint`. By these a later page can tell that someone else has changed it.
export function keep(form) {
  if (!isKept(form)) return;
  const key = keyOf(form);
  const { fields = {}, page = location.pathname + location.search } = read(key) ?? {};
  for (const [name, field] of fieldsOf(form)) {
    const [value, drawn, before] = [valueOf(field), drawnIn(field), fields[name]];
    if (value !== drawn) {
      const was = before && !before.offered && before.was !== value ? before.was : drawn;
      const hint = before?.value === value && !before.offered ? before.hint : hintIn(field);
      fields[name] = {
        was,
        hint,
        value,
        label: labelOf(field),
        shown: field.options || !value ? readable(field) : undefined,
        type: field.type,
      };
    } else if (before && value !== before.value && !before.offered) {
      delete fields[name];
    }
    known.fields.add(field);
  }
  // A panel's ticks and numbers are for one roll, and would mislead in the next.
  if (isInPanel(form) && !Object.values(fields).some((field) => isWords(field) && field.value))
    return forget(key);
  const title = (form.closest("#panel") ?? document).querySelector("h1, h2")?.textContent;
  const panel = isInPanel(form) ? reopening(form) : undefined;
  known.forms.add(key);
  write(key, {
    fields,
    page,
    panel,
    title: form.dataset.caption || title,
    version: versionOf(form),
    at: Date.now(),
  });
}

for (const type of ["input", "change"])
  document.addEventListener(type, ({ target }) => target.form && keep(target.form));

// A pick on the roster changes a panel's form with no event.
addEventListener("pagehide", () => {
  for (const form of document.querySelectorAll("#panel form"))
    if (known.forms.has(keyOf(form)) && read(keyOf(form))) keep(form);
});

for (const key of local.keys("typing:"))
  if (Date.now() - JSON.parse(local.get(key)).at > KEPT_FOR) local.remove(key);
if (typist === "guest" && arrival?.type === "navigate" && !isReply) for (const key of keys()) forget(key);

// Back brings a page as it was left, or fills its fields in again, whoever is signed in by then.
function loadAfresh() {
  isAnothers = true;
  document.body.style.display = "none";
  location.replace(location.pathname + location.search);
}

if (typist && typist !== "guest") {
  local.set(seat, typist);
  addEventListener("pageshow", ({ persisted }) => persisted && local.get(seat) !== typist && loadAfresh());
  if (history.state?.prefix && history.state.prefix !== prefix) loadAfresh();
  // Not on a form's reply, which a reload would then fetch with GET.
  if (!isReply) history.replaceState({ prefix }, "");
}
