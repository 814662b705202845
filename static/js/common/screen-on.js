// Keeps the screen from locking. Browsers offer this only over https or on loopback, and iOS from 16.4.

import { localStore } from "./storage.js";

export function keepScreenOn(isWanted = () => true) {
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  let isRequesting = false;

  async function update() {
    if (isRequesting || !navigator.wakeLock) return;
    if (!lock || lock.released) {
      if (!isWanted() || document.hidden) return;
      isRequesting = true;
      // Refused on a low battery, and by Safari until the page is tapped. The next event tries again.
      lock = await navigator.wakeLock.request("screen").catch(() => null);
      isRequesting = false;
    }
    if (!isWanted()) lock?.release();
  }

  // The browser releases the lock whenever the page is hidden.
  for (const type of ["visibilitychange", "click", "patched"]) document.addEventListener(type, update);
  update();
}

/**
 * Shows the #screen-on button. This browser remembers the choice.
 * @param {string} storageKey
 * @param {"on" | "off"} defaultChoice
 */
export function offerScreenOn(storageKey, defaultChoice, isNeeded = () => true) {
  const button = document.getElementById("screen-on");
  if (!button || !navigator.wakeLock) return;
  let isOn = (localStore.get(storageKey) ?? defaultChoice) === "on";
  button.hidden = false;
  button.setAttribute("aria-pressed", String(isOn));
  button.addEventListener("click", () => {
    isOn = !isOn;
    localStore.set(storageKey, isOn ? "on" : "off");
    button.setAttribute("aria-pressed", String(isOn));
  });
  keepScreenOn(() => isOn && isNeeded());
}
