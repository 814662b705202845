// Everything that a player's page runs.

import "./taps.js";

const needs = () => [...document.querySelectorAll("[data-needs-player]")];
let known = new Set(needs().map(({ id }) => id));

// What newly needs the player is brought into view, wherever they have scrolled.
document.addEventListener("patched", () => {
  needs().find(({ id }) => !known.has(id))?.scrollIntoView({ block: "start" });
  known = new Set(needs().map(({ id }) => id));
});
