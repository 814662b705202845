// Keeps the page's data-live parts current, and says so when it can't.

import { now, setClock, tick } from "./clock.js";
import { morph, parse } from "./morph.js";

// The server speaks every two seconds.
const PATIENCE = 4400;
const RETRY = 1000;
const FETCH_TIMEOUT = 15000;

export const page = document.getElementById("contact").dataset;
export const inContact = () => !document.body.classList.contains("lost");

let stream;
let openedAt = 0;
let heardAt = Date.now();
let greeted = false;
let trustedAt = Date.now(); // when the page was last known to be current
let behind = false;
let fetching = false;
let leftAt = 0;

function connect() {
  stream?.close();
  stream = null;
  // A browser allows six connections to a host, so a hidden page gives its own up.
  if (document.hidden) return;
  openedAt = Date.now();
  greeted = false;
  stream = new EventSource(page.stream);
  for (const signal of ["pulse", "changed"]) stream.addEventListener(signal, hear);
  stream.onerror = () => {
    stream.close();
    // The stream can't say why it ended. A refetch finds out whether we are still let in.
    refetch();
  };
}

function hear({ type, data }) {
  heardAt = Date.now();
  setClock(data);
  // Nothing is said of what happened while we weren't connected.
  if (type === "changed" || !greeted) refetch();
  else if (!behind && !fetching) trustedAt = heardAt;
  greeted = true;
  showContact();
}

// One at a time, so that replies can't cross.
export async function refetch() {
  behind = true;
  if (fetching) return;
  fetching = true;
  try {
    while (behind) {
      behind = false;
      patch(await fetchPage());
    }
    if (greeted && stream?.readyState === EventSource.OPEN) trustedAt = Math.max(trustedAt, heardAt);
  } catch {
    behind = true;
  } finally {
    fetching = false;
    showContact();
  }
}

async function fetchPage() {
  const url = new URL(page.refetch, location);
  url.searchParams.set("since", page.revision);
  const who = document.querySelector("#panel > [data-who]")?.dataset.who;
  if (who) url.searchParams.set("who", who);
  const response = await request(url, {}, FETCH_TIMEOUT);
  if (response.redirected || [403, 404].includes(response.status)) location.reload();
  if (!response.ok) throw new Error(response.status);
  return parse(response.body);
}

function patch(fresh) {
  const { session, revision, due, csrf, panel } = fresh.getElementById("contact").dataset;
  // Another session, or a player's other characters, need a new page and a new stream.
  if (session !== page.session) {
    // It may be this page's own form that changed the session, and is already on its way elsewhere.
    if (Date.now() - leftAt > FETCH_TIMEOUT) location.assign(location.pathname);
    throw new Error("This page is of another session.");
  }
  Object.assign(page, { revision, due, csrf, panel: panel ?? "" });
  for (const part of fresh.querySelectorAll("[data-live]:not([data-live] *)")) {
    const shown = document.getElementById(part.id);
    // A tap's reply may have put something newer in the panel while this was on its way.
    const newer = Number(shown?.closest("[data-revision]")?.dataset.revision) > Number(revision);
    if (!shown || newer) continue;
    morph(shown, part);
    htmx.process(shown);
  }
  tick();
  document.dispatchEvent(new Event("patched"));
}

export async function request(url, options, timeout) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  try {
    const headers = { "HX-Request": "true", "X-CSRFToken": page.csrf };
    const response = await fetch(url, { ...options, headers, cache: "no-store", signal: abort.signal });
    const { ok, status, redirected } = response;
    return { ok, status, redirected, headers: response.headers, body: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

function showContact() {
  const lost = Date.now() - trustedAt > PATIENCE;
  if (lost && inContact()) {
    const since = new Date(trustedAt + now() - Date.now());
    document.getElementById("lost-since").textContent = since.toLocaleTimeString("en-GB", { timeZone: page.zone });
  }
  document.body.classList.toggle("lost", lost);
}

let retriedAt = 0;
setInterval(() => {
  tick();
  showContact();
  if (document.hidden || Date.now() - retriedAt < RETRY) return;
  retriedAt = Date.now();
  const silent = Date.now() - Math.max(heardAt, openedAt) > PATIENCE;
  if (silent || stream?.readyState === EventSource.CLOSED) connect();
  else if (greeted && ((behind && !fetching) || (page.due && now() >= page.due))) refetch();
}, 250);

document.addEventListener("visibilitychange", () => {
  showContact();
  connect();
});
// Leaving a page of play now would swap all that it still shows for the browser's error page.
for (const type of ["click", "submit"]) {
  document.addEventListener(type, (event) => {
    const leaving = type === "submit" || event.target.closest("a[href]:not([href^='#'])");
    if (leaving && page.session && !inContact()) event.preventDefault();
  });
}
addEventListener("beforeunload", () => (leftAt = Date.now()));
addEventListener("pagehide", () => stream?.close());
setClock(page.now);
connect();
