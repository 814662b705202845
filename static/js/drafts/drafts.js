// Drafts made out of range. They are stored on this device, and sent in order when contact is back.

import { copyTemplate, findAll, get, getById, hasWord } from "../common/dom.js";
import { LOCKED } from "../typing/read-only.js";
import { closePanel, panel } from "../common/panel.js";
import { localStore } from "../common/storage.js";
import { serverNow } from "../live/clock.js";
import { inContact, page, timeOfDay } from "../live/live.js";
import { guardingPresses } from "../live/press-guard.js";
import { hasWaitingTaps } from "../outbox/outbox.js";
import { newKey, post } from "../outbox/post.js";
import { reportUnsent, storagePrefix } from "../outbox/unsent.js";

/**
 * It is stored as JSON, and may be read by a later version of this code.
 * @typedef {object} Draft
 * @property {string} key
 * @property {string} url
 * @property {string} body
 * @property {string} label
 * @property {number} made By the server's clock.
 * @property {number} place Drafts are sent in this order.
 * @property {"waiting" | "asking" | "entered"} state
 * @property {string} [reply] The server's question or result, as HTML.
 * @property {boolean} [tried] It has been sent, so it may have been entered even if no reply came.
 * @property {boolean} [outdated] Its question must be fetched again.
 */

const SEND_INTERVAL = 500;

/** Null for a role that can't make drafts. */
const section = document.getElementById("drafts");
const prefix = storagePrefix("draft");
/** @type {Map<string, Draft>} */
const drafts = new Map();
/**
 * The JSON of the draft that each row shows.
 * @type {WeakMap<Element, string>}
 */
const rowContents = new WeakMap();
let isSending = false;

const draftsInOrder = () => [...drafts.values()].sort((a, b) => a.place - b.place);

/** @param {string | undefined} states Separated by spaces. */
const draftsIn = (states) => draftsInOrder().filter(({ state }) => hasWord(states, state));

/** @param {Draft} draft */
function save(draft) {
  drafts.set(draft.key, draft);
  localStore.set(prefix + draft.key, JSON.stringify(draft));
  draw();
}

/** @param {Draft} draft */
function remove({ key }) {
  drafts.delete(key);
  localStore.remove(prefix + key);
  draw();
}

/**
 * @param {string} action
 * @param {string} values As a query string.
 * @param {string} label
 * @param {number} seen The revision that the GM saw.
 * @returns {string} Its key.
 */
export function addDraft(action, values, label, seen) {
  const made = Math.round(serverNow());
  // Not by time alone, because the server's clock may be corrected between two drafts.
  const place = Math.max(made, ...draftsInOrder().map((draft) => draft.place + 1));
  const url = (page.panel ?? "").replace(/(fights\/\d+\/)?panel\/$/, `drafts/${action}/`);
  const key = newKey();
  save({ key, url, body: `${values}&seen=${seen}&made=${made}`, label, made, place, state: "waiting" });
  return key;
}

/** A draft that needs the GM's answer doesn't hold up those after it. */
async function sendNext() {
  const draft = draftsIn("waiting")[0] ?? draftsInOrder().find(({ outdated }) => outdated);
  if (!draft || isSending || !inContact() || hasWaitingTaps()) return;
  isSending = true;
  draft.tried = true;
  save(draft);
  const response = await post(draft.url, `${draft.body}&key=${draft.key}`);
  isSending = false;
  if (!response || response.status > 500) return;
  const isAnswered = [200, 409].includes(response.status) && !response.redirected;
  const isEntered = isAnswered && response.status === 200;
  const trouble = copyTemplate("draft-trouble");
  if (response.status === LOCKED) get(trouble, "p").textContent = response.body;
  const reply = isAnswered ? response.body : trouble.outerHTML;
  guardingPresses(() => {
    save({ ...draft, reply, state: isEntered ? "entered" : "asking", outdated: false });
    if (isEntered) markPreviewsOutdated();
    else if (!draft.outdated) revealQuestions();
  });
  sendNext();
}

/** On a phone the panel covers them. It is closed, unless it holds a form or a refusal. */
function revealQuestions() {
  if (!section) return;
  const isCovered = panel.getBoundingClientRect().left < section.getBoundingClientRect().right;
  if (isCovered && !panel.querySelector("form, [data-drafting], [role=alert], textarea")) closePanel();
  section.scrollIntoView();
}

/** What a late draft would change depends on those that have been entered, so its question is asked again. */
function markPreviewsOutdated() {
  for (const draft of draftsIn("asking")) {
    if (draft.reply?.includes("previewed=")) save({ ...draft, outdated: true });
  }
}

/**
 * @param {Draft} draft
 * @param {HTMLButtonElement} button
 */
function answerQuestion(draft, { dataset }) {
  if ("discard" in dataset) return remove(draft);
  const values = new URLSearchParams(draft.body);
  const answer = new URLSearchParams(dataset.with);
  for (const name of answer.keys()) values.delete(name);
  save({ ...draft, body: `${values}&${answer}`, reply: "", state: "waiting" });
  sendNext();
}

/** @param {Draft} draft */
function makeRow(draft) {
  const row = copyTemplate("draft");
  row.classList.toggle("hurt", draft.state === "asking");
  get(row, "[data-time]").textContent = timeOfDay(draft.made).slice(0, 5);
  get(row, "[data-label]").textContent = draft.label;
  get(row, "[data-reply]").innerHTML = draft.reply ?? "";
  if (draft.tried) get(row, "[data-unsent]").remove();
  if (draft.outdated) row.setAttribute("aria-busy", "true");
  row.onclick = ({ target }) => {
    if (target instanceof HTMLButtonElement && !draft.outdated) answerQuestion(draft, target);
  };
  rowContents.set(row, JSON.stringify(draft));
  return row;
}

/**
 * A row that hasn't changed stays, so that a press on it survives the entry of another draft.
 * @param {HTMLElement} list
 * @param {Draft[]} wanted
 */
function drawRows(list, wanted) {
  const contents = wanted.map((draft) => JSON.stringify(draft));
  for (const row of [...list.children]) if (!contents.includes(rowContents.get(row) ?? "")) row.remove();
  wanted.forEach((draft, index) => {
    const row = list.children.item(index);
    if (!row || rowContents.get(row) !== contents[index]) list.insertBefore(makeRow(draft), row);
  });
}

function draw() {
  if (!section) return;
  section.hidden = !drafts.size;
  const unsent = draftsIn("waiting asking").map(({ label, made }) => ({ text: label, made }));
  reportUnsent(prefix, unsent);
  for (const counter of findAll(section, "[data-count]")) {
    const count = draftsIn(counter.dataset.count).length;
    counter.hidden = !count;
    counter.querySelector("b")?.replaceChildren(String(count));
  }
  drawRows(getById("asking"), draftsIn("asking"));
  drawRows(getById("other-drafts"), draftsIn("waiting entered"));
}

function load() {
  drafts.clear();
  for (const key of localStore.keys(prefix)) drafts.set(key.slice(prefix.length), localStore.getJson(key));
  draw();
}

if (section) {
  get(section, "[data-clear]").onclick = () => draftsIn("entered").forEach(remove);
  // Another tab may send or answer them too.
  addEventListener("storage", ({ key }) => key?.startsWith(prefix) && load());
  setInterval(sendNext, SEND_INTERVAL);
  load();
}
