// The strip is one row high. Alerts that would wrap are hidden, and the count that opens them all is shown.

import { findAll, getById } from "../../common/dom.js";

/** @param {HTMLElement} strip */
function hideWrappedAlerts(strip) {
  if (strip.classList.contains("open")) return;
  const alerts = findAll(strip, "#alerts > *");
  const wrapped = () => alerts.filter((alert) => alert.offsetTop > alerts[0].offsetTop);
  for (const alert of alerts) alert.classList.remove("wrapped");
  strip.classList.remove("full");
  // The count takes room, so more may wrap once it shows.
  strip.classList.toggle("full", wrapped().length > 0);
  for (const alert of wrapped()) alert.classList.add("wrapped");
}

const strip = document.getElementById("alert-strip");
if (strip) {
  const fit = () => hideWrappedAlerts(strip);
  document.addEventListener("patched", fit);
  // In the next frame, because an observer may not resize what it observes.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(getById("alerts"));
  fit();
}
