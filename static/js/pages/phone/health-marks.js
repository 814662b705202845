// Shows a player's own Health as it will be, once the server has the marks that are still in the outbox.

import { findAll } from "../../common/dom.js";
import { refetch } from "../../live/live.js";
import { waitingTaps } from "../../outbox/outbox.js";

/**
 * The marks since the page last agreed with the server, by key.
 * @type {Map<string, import("../../outbox/state.js").Tap>}
 */
const marks = new Map();
let healthBeforeMarks = 0;

/** Undefined unless players mark their own Health. */
const serverData = () => document.getElementById("marks")?.dataset;
const isAnyMarkWaiting = () => waitingTaps().some(({ key }) => marks.has(key));

function expectedHealth() {
  const maximum = Number(serverData()?.most);
  const history = [healthBeforeMarks];
  for (const { undoes, body } of marks.values()) {
    const amount = Number(new URLSearchParams(body).get("amount"));
    if (!undoes) history.unshift(Math.max(0, Math.min(history[0] + amount, maximum)));
    else if (history.length > 1) history.shift();
  }
  return history[0];
}

function draw() {
  const data = serverData();
  if (!data) return;
  if (!marks.size) healthBeforeMarks = Number(data.health);
  for (const tap of waitingTaps()) if (tap.marks === data.whose) marks.set(tap.key, tap);
  const health = expectedHealth();
  for (const number of findAll(document, "#marks b, #vitals .health b")) {
    number.textContent = String(health);
    number.classList.toggle("hurt", health !== Number(data.health));
  }
  findAll(document, "#vitals .health .pips i").forEach((pip, index) =>
    pip.classList.toggle("on", index < health),
  );
  document.querySelector("#vitals .health progress")?.setAttribute("value", String(health));
}

document.addEventListener("outbox-changed", () => {
  if (marks.size && !isAnyMarkWaiting()) {
    const data = serverData();
    if (data && expectedHealth() !== Number(data.health)) refetch();
    else marks.clear();
  }
  draw();
});
document.addEventListener("patched", () => {
  if (!isAnyMarkWaiting()) marks.clear();
  draw();
});
draw();
