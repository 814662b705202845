// Keyboard shortcuts. A key clicks the button with that data-key. Buttons in the panel take priority.

import { find, findAll, getById, matches } from "../../common/dom.js";
import { panel, whenNotBusy } from "../../common/panel.js";
import { localStore } from "../../common/storage.js";
import { isField } from "../../typing/fields.js";
import { closeMenus } from "./menus.js";
import { searchBox, shownTiles } from "./roster.js";

/** @type {Record<string, [right: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1] };

const shortcutsSwitch = getById("keys-on", HTMLInputElement);
/** A total such as 11 takes two keys. */
let firstDigit = "";

/** @param {string} key */
function pressButtonFor(key) {
  const buttons = [...findAll(panel, "[data-key]"), ...findAll(document, "[data-key]:not([hidden] *)")];
  const keys = /\d/.test(key) ? firstDigit + key : key;
  const button = buttons.find(({ dataset }) => dataset.key === keys);
  const beginsTotal = /^\d$/.test(keys) && buttons.some(({ dataset }) => dataset.key?.startsWith(keys));
  firstDigit = !button && beginsTotal ? keys : "";
  button?.click();
}

/**
 * The nearest tile in the arrow's direction. One that is straight ahead counts as much nearer.
 * @param {Element} start
 * @param {string} arrow
 * @returns {HTMLElement | undefined}
 */
function neighbouringTile(start, arrow) {
  const [right, down] = ARROWS[arrow];
  const from = start.getBoundingClientRect();
  const candidates = shownTiles().map((tile) => {
    const { x, y } = tile.getBoundingClientRect();
    const [dx, dy] = [x - from.x, y - from.y];
    const ahead = dx * right + dy * down;
    const aside = Math.abs(dx * down + dy * right);
    return { tile, ahead, distance: ahead + 3 * aside };
  });
  return candidates.filter(({ ahead }) => ahead > 1).sort((a, b) => a.distance - b.distance)[0]?.tile;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (key === "Escape") return closeMenus() || pressButtonFor(key);
  if (isField(target) && target.type !== "checkbox") {
    // In a form with a die pad, Enter moves focus out of the field, so that the next digit is the die roll.
    if (key === "Enter" && target.form?.querySelector(".pad")) panel.focus();
    return;
  }
  if (key in ARROWS && target instanceof Element && target.matches(".tile")) {
    neighbouringTile(target, key)?.focus();
  } else if (!shortcutsSwitch.checked) {
    return;
  } else if (key === "/") {
    searchBox.select();
  } else if (/^\S$/.test(key)) {
    // Undo doesn't wait for the last tap's reply, because that tap may be what it is for.
    const busySelector = key === "u" ? "#panel[aria-busy]" : "#panel[aria-busy], #panel [aria-busy]";
    whenNotBusy(busySelector, () => pressButtonFor(key === "=" ? "+" : key));
  } else {
    return;
  }
  event.preventDefault();
});

shortcutsSwitch.checked = localStore.get("keys") !== "off";
shortcutsSwitch.addEventListener("change", () =>
  localStore.set("keys", shortcutsSwitch.checked ? "on" : "off"),
);

document.addEventListener("panel-shown", () => {
  firstDigit = "";
  // On a phone, focusing a field would open the on-screen keyboard over the roster.
  const hasMouse = matchMedia("(pointer: fine)").matches;
  const picksOrRolls = panel.querySelector("[data-picked], #outlook[hx-get]");
  const textField = hasMouse && !picksOrRolls && find(panel, "form > .field :is(textarea, [type=text])");
  // Someone who is already typing the next name must not have those letters taken as shortcuts.
  if (!matches(document.activeElement, "#find")) (textField || panel).focus({ preventScroll: true });
  getById("announcer").textContent = panel.querySelector("[data-result]")?.textContent ?? "";
});

document.addEventListener("panel-closed", ({ detail: character }) => {
  document.getElementById(`tile-${character}`)?.focus({ preventScroll: true });
});
