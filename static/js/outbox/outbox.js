// Every tap gets a key, is kept until the server answers it, and is sent in order.

import { guardingPresses } from "../live/press-guard.js";
import { now } from "../live/clock.js";
import { inWords } from "../typing/fields.js";
import { leaveFor, page, refetchUnlessSince } from "../live/live.js";
import { decision, forLateReply, forTap, say, sayHowManyMore } from "./notices.js";
import { opened, panel, pause, show } from "../common/panel.js";
import { local } from "../common/storage.js";
import { forget, keyOf } from "../typing/store.js";
import { prefixFor, report } from "./unsent.js";

const TIMEOUT = 5000;
const RETRY = 1000;
const TOO_OLD = 2 * 60 * 1000;
const ANSWERED = [200, 409, 422];
const NOT_SEEN = 204;
const TOO_MANY = 429;

const prefix = prefixFor("tap");
const queue = [];
// The keys of this page's taps, but for those known to have failed. Undo names the last.
const undoable = new Set();
let heldUp = false;

export const isSending = () => queue.length > 0;
export const waitingTaps = () => queue.map(({ tap }) => tap);
// Whether a tap is waiting for the user's decision.
export const isHeldUp = () => heldUp;

// crypto.randomUUID needs https, which a hall doesn't have.
export const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
const keep = (tap) => local.set(prefix + tap.key, JSON.stringify(tap));

export function send(details, source) {
  const tap = { ...details, key: newKey(), made: Date.now(), at: Date.now() };
  if (source.matches("form")) Object.assign(tap, { typing: keyOf(source), says: inWords(source) });
  keep(tap);
  enqueue(tap, source);
}

export function takeLastKey() {
  const key = [...undoable].pop() ?? "";
  undoable.delete(key);
  return key;
}

function enqueue(tap, source) {
  if (!tap.undoes) undoable.add(tap.key);
  if (queue.push({ tap, source, notice: forTap(tap.label), opened }) === 1) drain();
  announce();
}

function announce() {
  const described = ({ label, says = [], made }) => ({
    words: [label, ...says].join(" · "),
    made: made + now() - Date.now(),
  });
  report(prefix, waitingTaps().map(described));
  sayHowManyMore(queue.length - 1);
  document.dispatchEvent(new Event("outbox-changed"));
}

async function drain() {
  while (queue.length) {
    const { tap, source, notice } = queue[0];
    const response = tap.discarded ? null : await deliver(tap, notice);
    local.remove(prefix + tap.key);
    if (!response?.ok) undoable.delete(tap.key);
    // A refused form comes back with its typing, which is still unsent.
    if (tap.typing && (!response || response.ok)) forget(tap.typing, tap.made);
    source?.removeAttribute("aria-busy");
    notice.remove();
    const delivered = queue.shift();
    announce();
    if (response) present(response, delivered);
  }
}

// Resolves with the server's answer, or with nothing if the user discards the tap.
async function deliver(tap, notice) {
  for (;;) {
    const old = Date.now() - tap.at > TOO_OLD;
    const body = new URLSearchParams(`${tap.body}&key=${tap.key}${old ? "&if_seen=1" : ""}`);
    const response = await post(tap.url, body).catch(() => null);
    const answered = response && ANSWERED.includes(response.status) && !response.redirected;
    const question = answered && !response.ok ? find("[data-question]", response) : null;
    if (answered && !question) return response;
    const trouble = question ? "question" : response && troubleWith(response);
    guardingPresses(() => say(notice, trouble || "retrying", response?.body));
    if (!trouble) await pause(RETRY);
    else if (!(await wantsItSent(tap, notice, question))) return null;
  }
}

async function wantsItSent(tap, notice, question) {
  heldUp = true;
  const answer = await decision(notice, question);
  heldUp = false;
  // One answer does for a run of marks that has waited.
  const others = waitingTaps().filter(
    (each) => each !== tap && each.marks && each.marks === tap.marks && !question,
  );
  for (const each of others) keep(Object.assign(each, answer ? { at: Date.now() } : { discarded: true }));
  if (!answer) return false;
  const values = new URLSearchParams(tap.body);
  for (const [name, value] of answer) values.set(name, value);
  keep(Object.assign(tap, { body: String(values), at: Date.now() }));
  return true;
}

// Not through htmx, which can't keep a request over a reload. The header asks for the same replies as it gets.
export async function post(url, body) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  try {
    const headers = { "HX-Request": "true", "X-CSRFToken": page.csrf };
    const response = await fetch(url, { method: "POST", body, headers, signal: abort.signal });
    const { ok, status, redirected } = response;
    return { ok, status, redirected, headers: response.headers, body: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

const find = (selector, { body }) =>
  new DOMParser().parseFromString(body, "text/html").querySelector(selector);

function troubleWith({ status, redirected, headers }) {
  if (status === NOT_SEEN) return "old";
  if (status === TOO_MANY) return null;
  if (redirected || status === 403 || status === 404) return "signed-out";
  if (status <= 500) return "broken";
  // Our own failures explain themselves in plain text. Any other may be a proxy's, and the tap may have got in.
  return status === 503 && headers.get("Content-Type")?.startsWith("text/plain") ? "failed" : null;
}

function present(response, delivered) {
  const redirect = response.headers.get("HX-Redirect");
  const movedOn = delivered.opened !== opened && panel.querySelector("[data-open]");
  if (redirect && !movedOn) return leaveFor(redirect);
  refetchUnlessSince(delivered.tap.at);
  if (!movedOn) return show(response.body);
  // The panel is in use for something else, so the answer goes beside it.
  const result = find("[data-result], .errorlist", response);
  if (result) forLateReply(delivered.tap.label, result, response.ok);
}

local
  .keys(prefix)
  .map((name) => JSON.parse(local.get(name)))
  .sort((a, b) => (a.made ?? a.at) - (b.made ?? b.at))
  .forEach((tap) => enqueue(tap));
