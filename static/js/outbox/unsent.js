// Says how many taps and drafts are waiting on this device, and lists them as text that can be copied.

import { closest, get, getById } from "../common/dom.js";
import { openPanelWith, panel } from "../common/panel.js";
import { localStore } from "../common/storage.js";
import { page, timeOfDay } from "../live/live.js";

/** @typedef {{ text: string, made: number }} Unsent `made` is by the server's clock. */

/** @type {Map<string, Unsent[]>} */
const unsentByPrefix = new Map();

const allUnsent = () => [...unsentByPrefix.values()].flat().sort((a, b) => a.made - b.made);
const isAllStored = () => [...unsentByPrefix.keys()].every((prefix) => localStore.isDurable(prefix));
const textBox = () => get(panel, "textarea", HTMLTextAreaElement);

/** @param {"tap" | "draft"} kind */
export const storagePrefix = (kind) => `${kind}:${page.stream}:${page.owner}:`;

/**
 * @param {string} prefix
 * @param {Unsent[]} unsent
 */
export function reportUnsent(prefix, unsent) {
  unsentByPrefix.set(prefix, unsent);
  const count = allUnsent().length;
  getById("waiting-count").textContent = String(count);
  document.body.classList.toggle("waiting", count > 0);
  document.body.classList.toggle("unkept", !isAllStored());
}

function showAsText() {
  openPanelWith(getById("copy-out").innerHTML);
  const lines = allUnsent().map(({ made, text }) => `${timeOfDay(made).slice(0, 5)} ${text}`);
  textBox().value = lines.join("\n");
}

function copyText() {
  textBox().select();
  // navigator.clipboard needs https.
  get(panel, "[data-copied]").hidden = !document.execCommand("copy");
}

document.addEventListener("click", ({ target }) => {
  if (closest(target, "#panel [data-copy]")) copyText();
  if (closest(target, "[data-copy-out]")) showAsText();
});

// A reload would lose what the browser refused to store.
document.addEventListener("before-reload", (event) => {
  if (allUnsent().length && !isAllStored()) event.preventDefault();
});
