// The strip is one row high. Alerts that would wrap are hidden, and the count that opens them all is shown.

const strip = document.getElementById("alert-strip");
const list = document.getElementById("alerts");

function fit() {
  if (strip.classList.contains("open")) return;
  const alerts = [...list.children];
  const wrapped = () => alerts.filter((alert) => alert.offsetTop > alerts[0].offsetTop);
  for (const alert of alerts) alert.classList.remove("wrapped");
  strip.classList.remove("full");
  // The count takes room, so more may wrap once it shows.
  strip.classList.toggle("full", wrapped().length > 0);
  for (const alert of wrapped()) alert.classList.add("wrapped");
}

if (strip) {
  document.addEventListener("patched", fit);
  // In the next frame, because an observer may not resize what it observes.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(list);
  fit();
}
