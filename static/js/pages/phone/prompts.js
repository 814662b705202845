// Keeps whatever needs the player in view.

import { findAll, get, getById } from "../../common/dom.js";

/** It stays on the screen if they scroll away, and leads back. */
const backButton = getById("needs-you");
const findPrompts = () => findAll(document, "[data-needs-player]");
let knownIds = new Set(findPrompts().map(({ id }) => id));

/** @param {HTMLElement} prompt */
function isInView(prompt) {
  const { top, bottom } = prompt.getBoundingClientRect();
  const barHeight = backButton.parentElement?.offsetHeight ?? 0;
  return top >= barHeight || bottom > innerHeight / 4;
}

function drawBackButton() {
  const first = findPrompts().find((prompt) => prompt.querySelector("h2"));
  backButton.hidden = !first || isInView(first);
  if (first) backButton.textContent = `↑ ${get(first, "h2").textContent}`;
}

document.addEventListener("patched", () => {
  const newPrompt = findPrompts().find(({ id }) => !knownIds.has(id));
  newPrompt?.scrollIntoView({ block: "start" });
  knownIds = new Set(findPrompts().map(({ id }) => id));
  drawBackButton();
});
addEventListener("scroll", drawBackButton, { passive: true });
backButton.addEventListener("click", () => findPrompts()[0].scrollIntoView({ block: "start" }));
