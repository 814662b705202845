// Every tap gets a key, is kept until the server answers it, and is sent in order.

import { inContact, page, refetch } from "./live.js";
import { open, opened, panel, pause, show, valuesOf } from "./panel.js";

const TIMEOUT = 5000;
const RETRY = 1000;
const TOO_OLD = 2 * 60 * 1000;
const ANSWERED = [200, 409, 422];
const NOT_SEEN = 204;

const outbox = document.getElementById("outbox");
const prefix = `tap:${page.stream}:${page.owner}:`;
const queue = [];

// crypto.randomUUID needs https, which a hall doesn't have.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
const copy = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

function enter(source, button, url, values) {
  if (!inContact() || source.closest("[aria-busy]") || button?.closest("[aria-busy]")) return;
  const repeats = "repeats" in source.dataset;
  const about = source.closest("#panel, .alert, form")?.querySelector("h2, b:not(.label)")?.textContent ?? "";
  const label = `${about} · ${button?.textContent ?? ""}`.replace(/\s+/g, " ").replace(/^[ ·]+|[ ·]+$/g, "");
  const tap = { key: newKey(), url, body: String(values), label, at: Date.now() };
  localStorage.setItem(prefix + tap.key, JSON.stringify(tap));
  if (!repeats) source.setAttribute("aria-busy", "true");
  enqueue(tap, source);
}

function enqueue(tap, source) {
  const notice = outbox.appendChild(copy("tap-notice"));
  notice.querySelector("[data-label]").textContent = tap.label;
  const waiting = { tap, source, notice, opened };
  say(waiting, "sending");
  if (queue.push(waiting) === 1) drain();
}

async function drain() {
  while (queue.length) {
    const { tap, source, notice } = queue[0];
    const response = await deliver(queue[0]);
    localStorage.removeItem(prefix + tap.key);
    source?.removeAttribute("aria-busy");
    notice.remove();
    const delivered = queue.shift();
    if (response) present(response, delivered);
  }
}

// Resolves with the server's answer, or with nothing if the user discards the tap.
async function deliver(waiting) {
  const { tap } = waiting;
  for (;;) {
    const old = Date.now() - tap.at > TOO_OLD;
    const body = new URLSearchParams(`${tap.body}&key=${tap.key}${old ? "&if_seen=1" : ""}`);
    const response = await post(tap.url, body).catch(() => null);
    if (response && ANSWERED.includes(response.status) && !response.redirected) return response;
    const trouble = response && troubleWith(response);
    say(waiting, trouble || "retrying", response?.body);
    if (!trouble) await pause(RETRY);
    else if (await wantsItSent(waiting)) tap.at = Date.now();
    else return null;
  }
}

// Not through htmx, which can't keep a request over a reload. The header asks for the same replies as it gets.
async function post(url, body) {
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

function troubleWith({ status, redirected, headers }) {
  if (status === NOT_SEEN) return "old";
  if (redirected || status === 403 || status === 404) return "signed-out";
  if (status <= 500) return "broken";
  // Our own failures explain themselves in plain text. Any other may be a proxy's, and the tap may have got in.
  return status === 503 && headers.get("Content-Type")?.startsWith("text/plain") ? "failed" : null;
}

function say({ notice }, state, reason) {
  notice.dataset.state = state;
  notice.querySelector("[data-reason]").textContent = state === "failed" ? reason : "";
  for (const part of notice.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
}

function wantsItSent(waiting) {
  return new Promise((decide) => {
    waiting.notice.querySelector("[data-send]").onclick = () => {
      say(waiting, "sending");
      decide(true);
    };
    waiting.notice.querySelector("[data-discard]").onclick = () => decide(false);
  });
}

function present(response, delivered) {
  const redirect = response.headers.get("HX-Redirect");
  const movedOn = delivered.opened !== opened && panel.querySelector("[data-open]");
  if (redirect && !movedOn) return location.assign(redirect);
  refetch();
  if (!movedOn) return show(response.body);
  // The panel is in use for something else, so the answer goes beside it.
  const result = new DOMParser().parseFromString(response.body, "text/html").querySelector("[data-result], .errorlist");
  if (!result) return;
  const notice = outbox.appendChild(copy("late-notice"));
  const words = [...result.querySelectorAll("p, li")].map((part) => part.textContent).join(" ") || result.textContent;
  notice.querySelector("[data-words]").textContent = `${delivered.tap.label}: ${words}`;
  notice.querySelector("[data-discard]").onclick = () => notice.remove();
  if (response.ok) setTimeout(() => notice.remove(), 6000);
  else notice.classList.add("danger");
}

// The second tap of a double tap is ignored, because it would press whatever the first one brought up.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-tap], form[data-tap] button:not([type=button])");
  if (!button) return;
  if (event.detail > 1 && !("repeats" in button.dataset)) return event.preventDefault();
  if (!button.dataset.tap) return;
  const [url, query = ""] = button.dataset.tap.split("?");
  enter(button, button, url, query);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!("tap" in form.dataset)) return;
  event.preventDefault();
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  if (button && "rehearse" in button.dataset) open(`${url}?${valuesOf(form, button)}`);
  else enter(form, button, url, valuesOf(form, button));
});

Object.keys(localStorage)
  .filter((name) => name.startsWith(prefix))
  .map((name) => JSON.parse(localStorage.getItem(name)))
  .sort((a, b) => a.at - b.at)
  .forEach((tap) => enqueue(tap));

document.documentElement.dataset.ready = "";
