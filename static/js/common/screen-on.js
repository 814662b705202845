// Keeps the screen from locking. Browsers offer this only over https or on loopback, and iOS from 16.4.

import { local } from "./storage.js";

export function keepScreenOn(wanted = () => true) {
  let lock;
  let asking = false;

  async function update() {
    if (asking || !navigator.wakeLock) return;
    if (!lock || lock.released) {
      if (!wanted() || document.hidden) return;
      asking = true;
      // Refused on a low battery, and by Safari until the page is tapped. The next event tries again.
      lock = await navigator.wakeLock.request("screen").catch(() => null);
      asking = false;
    }
    if (!wanted()) lock?.release();
  }

  // The browser releases the lock whenever the page is hidden.
  for (const type of ["visibilitychange", "click", "patched"]) document.addEventListener(type, update);
  update();
}

// The #screen-on button switches it, and this browser remembers the choice.
export function offerScreenOn(key, usual, needed = () => true) {
  const button = document.getElementById("screen-on");
  if (!button || !navigator.wakeLock) return;
  let on = (local.get(key) ?? usual) === "on";
  button.hidden = false;
  button.setAttribute("aria-pressed", on);
  button.addEventListener("click", () => {
    on = !on;
    local.set(key, on ? "on" : "off");
    button.setAttribute("aria-pressed", on);
  });
  keepScreenOn(() => on && needed());
}
