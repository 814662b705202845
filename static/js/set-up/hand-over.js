// Starts a campaign's download, and shows how far the desk has got with making or opening its file.

import { find, get, getById } from "../common/dom.js";

const POLL_DELAY = 700;
/** A download tells the page nothing. It is over once this many polls in a row have found no progress. */
const QUIET_POLLS = 2;

/** @param {HTMLElement} after @param {boolean} endsWhenQuiet */
async function showProgress(after, endsWhenQuiet) {
  const progress = getById("progress");
  const bar = get(progress, "progress", HTMLProgressElement);
  after.after(progress);
  if (!progress.hidden) return;
  progress.hidden = false;
  for (let quiet = 0; !endsWhenQuiet || quiet < QUIET_POLLS;) {
    await new Promise((resume) => setTimeout(resume, POLL_DELAY));
    /** @type {{ text?: string, fraction?: number }} */
    const { text, fraction } = await fetch(progress.dataset.from ?? "")
      .then((reply) => reply.json())
      .catch(() => ({}));
    quiet = text ? 0 : quiet + 1;
    if (text) get(progress, "p").textContent = text;
    if (fraction) bar.value = fraction;
    else bar.removeAttribute("value");
  }
  progress.hidden = true;
}

const download = find(document, "#download", HTMLAnchorElement);
if (download) {
  download.addEventListener("click", () => showProgress(download.parentElement ?? download, true));
  if (new URLSearchParams(location.search).has("download")) {
    // So that a reload doesn't download it again.
    history.replaceState(null, "", location.pathname);
    // Following a link any earlier would stop the page from loading.
    addEventListener("load", () => download.click());
  }
}

const form = find(document, "[data-shows-progress]");
form?.addEventListener("submit", () => showProgress(get(form, "button"), false));
