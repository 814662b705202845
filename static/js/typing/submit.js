// Every page runs this. It sends an ordinary form only if the desk can be reached, and learns whether it was accepted.

import { fieldsOf, valueOf } from "./fields.js";
import { restore, sending, start } from "./restore.js";
import { session } from "../common/storage.js";
import { arrival, forget, forgetTypist, isReply, keyOf, read, write } from "./store.js";

const TIMEOUT = 5000;
const SENT = "sent-form";

const notSent = document.getElementById("typing").content.querySelector(".not-sent").cloneNode(true);
const isRefused = () => Boolean(document.querySelector(".notice.error"));
let cleared = null;

async function deskAnswers() {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  const response = await fetch(import.meta.url, {
    method: "HEAD",
    cache: "no-store",
    signal: abort.signal,
  }).catch(() => null);
  clearTimeout(timer);
  return Boolean(response) && response.status < 500;
}

// A form that can't arrive would replace the page with the browser's error page.
async function sendIfReachable(form, button) {
  notSent.remove();
  form.setAttribute("aria-busy", "true");
  const reachable = await deskAnswers();
  form.removeAttribute("aria-busy");
  if (!reachable) return document.body.append(notSent);
  // requestSubmit needs iOS 16.
  const presses =
    button ?? form.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  cleared = form;
  presses.click();
  cleared = null;
  if (!button) presses.remove();
}

function noteSent(form) {
  if ("signsOut" in form.dataset) return forgetTypist();
  const key = keyOf(form);
  const typed = read(key);
  if (!typed) return session.remove(SENT);
  write(key, { ...typed, unanswered: true });
  session.set(SENT, JSON.stringify({ key, from: location.href.split("#")[0] }));
}

// On the window, so that a form which a script sends has been taken already.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  if (form === cleared) return noteSent(form);
  event.preventDefault();
  if (!form.matches("[aria-busy]")) sendIfReachable(form, submitter);
});
notSent.querySelector("button").onclick = () => notSent.remove();

// Whether a form still holds what was typed in it. The server draws an accepted one afresh.
function stillShown(key) {
  const form = [...document.forms].find((each) => keyOf(each) === key);
  const fields = form && fieldsOf(form);
  return (
    form &&
    Object.entries(read(key)?.fields ?? {}).some(
      ([name, { value }]) => fields.has(name) && valueOf(fields.get(name)) === value,
    )
  );
}

// The page after a form is its answer. An accepted form redirects, or comes back empty.
function settleSent() {
  const { key, from } = JSON.parse(session.get(SENT)) ?? {};
  session.remove(SENT);
  if (!key || !(isReply || (arrival?.type === "navigate" && document.referrer === from))) return;
  const signedOut = new URLSearchParams(location.search).has("next");
  if (!isRefused() && (isReply ? stillShown(key) === false : !signedOut)) forget(key);
  else if (read(key)) write(key, { ...read(key), unanswered: false });
}

// After these, the next page is not the form's answer.
addEventListener("click", ({ target }) => target.closest("a[href]") && session.remove(SENT));
addEventListener("pageshow", ({ persisted }) => persisted && session.remove(SENT));
document.addEventListener("leaving", () => session.remove(SENT));

document.addEventListener("htmx:beforeSend", ({ detail: { elt: form, xhr, requestConfig } }) => {
  if (!form.matches("form") || requestConfig.verb !== "post") return;
  const key = keyOf(form);
  sending.add(key);
  xhr.addEventListener("loadend", () => {
    sending.delete(key);
    if (xhr.status === 200 && !isRefused() && !stillShown(key)) forget(key);
    restore();
  });
});

// After htmx, and the page's own scripts, have read the page.
addEventListener("DOMContentLoaded", () => {
  settleSent();
  start();
});
