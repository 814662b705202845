// Says how many taps and drafts are waiting on this device, and shows them in words, to be copied out.

import { page, timeOfDay } from "../live/live.js";
import { panel, replace } from "../common/panel.js";
import { local } from "../common/storage.js";

const lists = new Map();
const all = () => [...lists.values()].flat().sort((a, b) => a.made - b.made);
const lasts = () => [...lists.keys()].every(local.lasts);

export const prefixFor = (kind) => `${kind}:${page.stream}:${page.owner}:`;

// Each has its `words`, and the time when it was `made` by the desk's clock.
export function report(prefix, waiting) {
  lists.set(prefix, waiting);
  const { length } = all();
  document.getElementById("waiting-count").textContent = length;
  document.body.classList.toggle("waiting", length > 0);
  document.body.classList.toggle("unkept", !lasts());
}

function copy() {
  const text = panel.querySelector("textarea");
  text.select();
  // navigator.clipboard needs https.
  panel.querySelector("[data-copied]").hidden = !document.execCommand("copy");
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) copy();
  if (!target.closest("[data-copy-out]")) return;
  replace(document.getElementById("copy-out").innerHTML);
  panel.querySelector("textarea").value = all()
    .map(({ made, words }) => `${timeOfDay(made).slice(0, 5)} ${words}`)
    .join("\n");
});

// The page would load itself again, and lose what the browser refused to store.
document.addEventListener("leaving", (event) => all().length && !lasts() && event.preventDefault());
