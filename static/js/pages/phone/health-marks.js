// A player's own Health, with the marks that the desk has not answered yet.

import { refetch } from "../../live/live.js";
import { waitingTaps } from "../../outbox/outbox.js";

// The marks since the page last agreed with the desk, and the Health that it showed before them.
const made = new Map();
let before;

const marks = () => document.getElementById("marks");
const isWaiting = () => waitingTaps().some(({ key }) => made.has(key));

function expected() {
  const steps = [before];
  for (const { undoes, body } of made.values()) {
    const amount = Number(new URLSearchParams(body).get("amount"));
    if (!undoes) steps.push(Math.max(0, Math.min(steps.at(-1) + amount, marks().dataset.most)));
    else if (steps.length > 1) steps.pop();
  }
  return steps.at(-1);
}

function draw() {
  if (!marks()) return;
  const { health, whose } = marks().dataset;
  if (!made.size) before = Number(health);
  for (const tap of waitingTaps()) if (tap.marks === whose) made.set(tap.key, tap);
  const shown = expected();
  for (const figure of document.querySelectorAll("#marks b, #vitals .health b")) {
    figure.textContent = shown;
    figure.classList.toggle("hurt", shown !== Number(health));
  }
  document
    .querySelectorAll("#vitals .health .pips i")
    .forEach((pip, place) => pip.classList.toggle("on", place < shown));
  document.querySelector("#vitals .health progress")?.setAttribute("value", shown);
}

document.addEventListener("outbox-changed", () => {
  if (made.size && !isWaiting()) {
    if (marks() && expected() !== Number(marks().dataset.health)) refetch();
    else made.clear();
  }
  draw();
});
document.addEventListener("patched", () => {
  if (!isWaiting()) made.clear();
  draw();
});
draw();
