// Adds the reader's own time to a game's start or a deadline, if their device is on another clock then.

import { findAll } from "./dom.js";

const format = new Intl.DateTimeFormat(document.documentElement.lang, {
  weekday: "long",
  hour: "2-digit",
  minute: "2-digit",
});

function addOwnTimes() {
  for (const time of findAll(document, "[data-own-time]:not(:has(small))", HTMLTimeElement)) {
    const at = new Date(time.dateTime);
    if (-at.getTimezoneOffset() === Number(time.dataset.minutesEast)) continue;
    const textContent = time.dataset.ownTime?.replace("{time}", format.format(at));
    time.append(" ", Object.assign(document.createElement("small"), { textContent }));
  }
}

document.addEventListener("patched", addOwnTimes);
addOwnTimes();
