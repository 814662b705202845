// Drafts made out of range. They are kept on this device, and sent in order when contact is back.

import { guardingPresses } from "../live/press-guard.js";
import { now } from "../live/clock.js";
import { inContact, page, revision, timeOfDay } from "../live/live.js";
import { isSending, newKey, post } from "../outbox/outbox.js";
import { close, panel } from "../common/panel.js";
import { local } from "../common/storage.js";
import { prefixFor, report } from "../outbox/unsent.js";

const list = document.getElementById("drafts");
const prefix = prefixFor("draft");
const drafts = new Map();
const inOrder = () => [...drafts.values()].sort((a, b) => a.place - b.place);
const copy = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
let sending = false;

function keep(draft) {
  drafts.set(draft.key, draft);
  local.set(prefix + draft.key, JSON.stringify(draft));
  draw();
}

function forget({ key }) {
  drafts.delete(key);
  local.remove(prefix + key);
  draw();
}

export function add(action, values, label, seen = revision()) {
  const made = Math.round(now());
  // Not by time alone, because the desk's clock may be corrected between two drafts.
  const place = Math.max(made, ...inOrder().map((each) => each.place + 1));
  const url = page.panel.replace(/(fights\/\d+\/)?panel\/$/, `drafts/${action}/`);
  const key = newKey();
  keep({ key, url, body: `${values}&seen=${seen}&made=${made}`, label, made, place, state: "waiting" });
  return key;
}

// One that needs the GM doesn't hold up those after it.
async function sendNext() {
  const draft =
    inOrder().find(({ state }) => state === "waiting") ?? inOrder().find(({ outdated }) => outdated);
  if (!draft || sending || !inContact() || isSending()) return;
  sending = true;
  keep(Object.assign(draft, { tried: true }));
  const response = await post(draft.url, new URLSearchParams(`${draft.body}&key=${draft.key}`)).catch(
    () => null,
  );
  sending = false;
  if (!response || response.status > 500) return;
  const answered = [200, 409].includes(response.status) && !response.redirected;
  const reply = answered ? response.body : copy("draft-trouble").outerHTML;
  const entered = answered && response.ok;
  guardingPresses(() => {
    keep({ ...draft, reply, state: entered ? "entered" : "asking", outdated: false });
    if (entered) outdatePreviews();
    else if (!draft.outdated) showQuestions();
  });
  sendNext();
}

// On a phone the panel lies over them. It stays if it holds a form or a refusal.
function showQuestions() {
  const covers = panel.getBoundingClientRect().left < list.getBoundingClientRect().right;
  if (covers && !panel.querySelector("form, [data-drafting], [role=alert], textarea")) close();
  list.scrollIntoView();
}

// What a late draft would change depends on those that have gone in, so its question is asked again.
function outdatePreviews() {
  for (const draft of inOrder())
    if (draft.state === "asking" && draft.reply.includes("previewed=")) keep({ ...draft, outdated: true });
}

function settle(draft, { dataset }) {
  if ("discard" in dataset) return forget(draft);
  const [values, answer] = [draft.body, dataset.with].map((each) => new URLSearchParams(each));
  for (const name of answer.keys()) values.delete(name);
  keep({ ...draft, body: `${values}&${answer}`, reply: "", state: "waiting" });
  sendNext();
}

function row(draft) {
  const shown = copy("draft");
  shown.classList.toggle("hurt", draft.state === "asking");
  shown.querySelector("[data-time]").textContent = timeOfDay(draft.made).slice(0, 5);
  shown.querySelector("[data-label]").textContent = draft.label;
  shown.querySelector("[data-reply]").innerHTML = draft.reply ?? "";
  // One that was sent may have gone in, though no answer came.
  if (draft.tried) shown.querySelector("[data-unsent]").remove();
  if (draft.outdated) shown.setAttribute("aria-busy", "true");
  shown.onclick = ({ target }) => target.matches("button") && !draft.outdated && settle(draft, target);
  return shown;
}

function draw() {
  const among = (wanted) => inOrder().filter(({ state }) => wanted.includes(state));
  list.hidden = !drafts.size;
  report(
    prefix,
    among("waiting asking").map(({ label, made }) => ({ words: label, made })),
  );
  for (const part of list.querySelectorAll("[data-count]")) {
    const { length } = among(part.dataset.count);
    part.hidden = !length;
    part.querySelector("b")?.replaceChildren(length);
  }
  fill(document.getElementById("asking"), among("asking"));
  fill(document.getElementById("other-drafts"), among("waiting entered"));
}

// A row that hasn't changed stays, so that a press on it survives another draft's going in.
function fill(part, wanted) {
  const versions = wanted.map((draft) => JSON.stringify(draft));
  for (const shown of [...part.children]) if (!versions.includes(shown.version)) shown.remove();
  versions.forEach((version, place) => {
    const there = part.children[place] ?? null;
    if (there?.version !== version) part.insertBefore(Object.assign(row(wanted[place]), { version }), there);
  });
}

function load() {
  drafts.clear();
  for (const name of local.keys(prefix)) drafts.set(name.slice(prefix.length), JSON.parse(local.get(name)));
  draw();
}

if (list) {
  list.querySelector("[data-clear]").onclick = () =>
    inOrder().forEach((draft) => draft.state === "entered" && forget(draft));
  // Another tab may send or settle them too.
  addEventListener("storage", ({ key }) => key?.startsWith(prefix) && load());
  setInterval(sendNext, 500);
  load();
}
