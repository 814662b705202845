// Keyboard shortcuts. A key clicks the button with that data-key. Buttons in the panel take priority.

import { closeMenus } from "./menus.js";
import { inTurn, panel } from "../../common/panel.js";
import { shownTiles } from "./roster.js";
import { local } from "../../common/storage.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1] };
const switchedOn = document.getElementById("keys-on");
let typed = "";

const buttons = () => [...panel.querySelectorAll("[data-key]"), ...document.querySelectorAll("[data-key]")];

function press(key) {
  // A total such as 11 takes two keys.
  const sequence = /\d/.test(key) ? typed + key : key;
  const button = buttons().find(({ dataset }) => dataset.key === sequence);
  typed =
    !button && /^\d$/.test(sequence) && buttons().some(({ dataset }) => dataset.key.startsWith(sequence))
      ? sequence
      : "";
  button?.click();
}

// The nearest tile in that direction. One that is straight ahead counts as much nearer.
function neighbour(tile, key) {
  const [across, down] = ARROWS[key];
  const from = tile.getBoundingClientRect();
  const ahead = shownTiles().map((each) => {
    const { x, y } = each.getBoundingClientRect();
    const [dx, dy] = [x - from.x, y - from.y];
    return { each, along: dx * across + dy * down, aside: Math.abs(dx * down + dy * across) };
  });
  const distance = ({ along, aside }) => along + 3 * aside;
  return ahead.filter(({ along }) => along > 1).sort((a, b) => distance(a) - distance(b))[0]?.each;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (key === "Escape") return closeMenus() || press(key);
  const typing = target.matches("input:not([type=checkbox]), textarea, select");
  // In a form with a die pad, Enter moves focus out of the field, so that the next digit is the die roll.
  if (typing && key === "Enter" && target.form?.querySelector(".pad")) panel.focus();
  if (typing) return;
  if (key in ARROWS && target.matches(".tile")) {
    neighbour(target, key)?.focus();
  } else if (!switchedOn.checked) {
    return;
  } else if (key === "/") {
    document.getElementById("find").select();
  } else if (/^\S$/.test(key)) {
    // Undo doesn't wait for the last tap's reply, because that tap may be what it is for.
    inTurn(key === "u" ? "#panel[aria-busy]" : "#panel[aria-busy], #panel [aria-busy]", () =>
      press(key === "=" ? "+" : key),
    );
  } else {
    return;
  }
  event.preventDefault();
});

switchedOn.checked = local.get("keys") !== "off";
switchedOn.addEventListener("change", () => local.set("keys", switchedOn.checked ? "on" : "off"));

document.addEventListener("panel-shown", () => {
  typed = "";
  // On a phone, focusing a field would open the on-screen keyboard over the roster.
  const atDesk = matchMedia("(pointer: fine)").matches;
  const words =
    atDesk &&
    !panel.querySelector("[data-picked], #outlook[hx-get]") &&
    panel.querySelector("form > .field :is(textarea, [type=text])");
  // Someone who is already typing the next name must not have those letters taken as shortcuts.
  if (document.activeElement.id !== "find") (words || panel).focus({ preventScroll: true });
  document.getElementById("announcer").textContent = panel.querySelector("[data-result]")?.textContent ?? "";
});
document.addEventListener("panel-closed", ({ detail: who }) =>
  document.getElementById(`tile-${who}`)?.focus({ preventScroll: true }),
);
