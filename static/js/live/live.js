// Keeps the page's data-live parts current, and says so when it can't.

import { listensUnseen } from "./attention.js";
import { now, setClock, tick } from "./clock.js";
import "./morph.js";

// The server sends a pulse every two seconds.
const PATIENCE = 4400;
const RETRY = 1000;
const LEAVING_TAKES = 15000;
const STREAM_TAKES = 300;

const contact = document.getElementById("contact");
export const page = contact.dataset;
export const inContact = () => !document.body.classList.contains("lost");
export const revision = () => Number(document.getElementById("since")?.value ?? 0);
export const timeOfDay = (at) => new Date(at + Number(page.utcOffset)).toISOString().slice(11, 19);
// A browser allows six connections to a host, so a hidden page closes its stream, unless it must sound.
const asleep = () => document.hidden && !listensUnseen();

let stream;
let openedAt = 0;
let heardAt = Date.now();
let greeted = false;
let trustedAt = Date.now(); // when the page was last known to be current
let behind = false;
let fetching = false;
let morphed = false;
let leftAt = 0;
let askedAt = 0;
// After a break the server may be another, restored from a backup, whose revisions mean something else.
let interrupted = false;
let nextCheck;

const isDue = () => Boolean(page.due) && now() >= page.due;

// A hidden tab's repeating timer may run only once a minute. Its events, and a timer that one sets, are on time.
function checkAfter(delay) {
  clearTimeout(nextCheck);
  nextCheck = setTimeout(check, delay);
}

function connect() {
  interrupted ||= Boolean(stream);
  stream?.close();
  stream = null;
  if (asleep()) return;
  openedAt = Date.now();
  greeted = false;
  checkAfter(PATIENCE + RETRY);
  stream = new EventSource(page.stream);
  for (const signal of ["pulse", "changed"]) stream.addEventListener(signal, hear);
  stream.onerror = () => {
    stream.close();
    interrupted = true;
    greeted = false;
    checkAfter(RETRY);
    // The stream can't say why it ended. A refetch finds out whether we are still let in.
    refetch();
  };
}

function hear({ type, data }) {
  heardAt = Date.now();
  setClock(data);
  checkAfter(PATIENCE + RETRY);
  // Events from before this connection are never sent, so its first event causes a refetch too.
  if (type === "changed" || !greeted || (!fetching && (behind || isDue()))) refetch();
  else if (!behind && !fetching) trustedAt = heardAt;
  greeted = true;
  showContact();
}

// The request itself is in #contact's hx- attributes.
export function refetch() {
  askedAt = Date.now();
  behind = true;
  htmx.trigger(contact, "refetch");
}

// For after a tap. The stream usually brings the news first, and one refetch is enough.
export function refetchUnlessSince(sentAt) {
  setTimeout(() => askedAt < sentAt && refetch(), STREAM_TAKES);
}

const mayLeave = () => document.dispatchEvent(new Event("leaving", { cancelable: true }));

export function leaveFor(url) {
  leftAt = Date.now();
  location.assign(url);
}

htmx.on(contact, "htmx:configRequest", ({ detail }) => interrupted && detail.formData.delete("since"));

htmx.on(contact, "htmx:beforeRequest", () => {
  behind = morphed = false;
  fetching = true;
});

htmx.on(contact, "htmx:beforeSwap", ({ detail }) => {
  const { status, responseURL } = detail.xhr;
  const redirected =
    new URL(responseURL).pathname !== new URL(contact.getAttribute("hx-get"), location).pathname;
  if (!redirected && ![403, 404].includes(status)) return;
  detail.shouldSwap = false;
  if (mayLeave()) location.reload();
});

htmx.on(contact, "before-morph", (event) => {
  const { session, owner, due, csrf, utcOffset, panel = "" } = event.detail.fresh.dataset;
  if (session === page.session && owner === page.owner)
    return Object.assign(page, { due, csrf, utcOffset, panel });
  // Another session or user, or a player's other characters, need a new page and a new stream.
  event.preventDefault();
  // This page's own form may have changed the session, and be loading the next page already.
  if (Date.now() - leftAt > LEAVING_TAKES && mayLeave()) location.assign(location.pathname);
});

htmx.on(contact, "morphed", () => {
  morphed = true;
  if (interrupted) document.dispatchEvent(new Event("reconnected"));
  interrupted &&= !greeted;
  tick();
  document.dispatchEvent(new Event("patched"));
});

htmx.on(contact, "htmx:afterRequest", () => {
  fetching = false;
  if (!morphed) behind = true;
  if (!behind && greeted && stream?.readyState === EventSource.OPEN) trustedAt = Math.max(trustedAt, heardAt);
  showContact();
});

function showContact() {
  const lost = Date.now() - trustedAt > PATIENCE;
  if (lost && inContact()) {
    document.getElementById("lost-since").textContent = timeOfDay(trustedAt + now() - Date.now());
  }
  const regained = !lost && !inContact();
  document.body.classList.toggle("lost", lost);
  if (regained) document.dispatchEvent(new Event("contact-regained"));
}

let retriedAt = 0;
function check() {
  tick();
  showContact();
  if (asleep() && stream) connect();
  if (asleep() || Date.now() - retriedAt < RETRY) return;
  retriedAt = Date.now();
  const silent = Date.now() - Math.max(heardAt, openedAt) > PATIENCE;
  if (silent || stream?.readyState === EventSource.CLOSED) connect();
  else if (greeted && ((behind && !fetching) || isDue())) refetch();
}
setInterval(check, 250);

document.addEventListener("visibilitychange", () => {
  showContact();
  connect();
});
const leadsAway = ({ target }) => target.closest("a[href]:not([href^='#'])");

// Out of contact, a link would replace what the page still shows with the browser's error page.
document.addEventListener("click", (event) => {
  if (leadsAway(event) && page.session && !inContact()) event.preventDefault();
});
// Not beforeunload, which iOS never fires.
addEventListener("submit", (event) => {
  if (!event.defaultPrevented) leftAt = Date.now();
});
addEventListener("click", (event) => {
  if (leadsAway(event) && !(event.defaultPrevented || event.ctrlKey || event.metaKey)) leftAt = Date.now();
});
addEventListener("pagehide", () => stream?.close());
setClock(page.now);
// The first event can arrive before htmx has read the page.
htmx.process(contact);
connect();
