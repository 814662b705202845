// Filters the door's list as the GM types. Enter chooses a guest if there is one clear match.

import { bare } from "../../common/search-text.js";

const find = document.getElementById("arrival");
const list = document.getElementById("guests");
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const names = ({ dataset }) => `${dataset.name}\n${dataset.player}`.split("\n").map(bare);
const shown = () => [...list.querySelectorAll(".guest:not([hidden])")];

function narrow() {
  const guests = [...list.querySelectorAll(".guest")];
  const wanted = bare(find.value);
  const words = wanted.split(/\s+/);
  const badged =
    /^\d+$/.test(wanted) && guests.find((guest) => Number(guest.dataset.badge) === Number(wanted));
  for (const guest of guests) {
    const text = names(guest).join(" ");
    guest.hidden = badged ? guest !== badged : !words.every((word) => text.includes(word));
  }
  // Never just pick the first match: a wrong guess would show a player someone else's code.
  const left = wanted ? shown() : [];
  const meant = left.length > 1 ? left.filter((guest) => names(guest).includes(wanted)) : left;
  for (const guest of guests) guest.classList.toggle("meant", meant.length === 1 && guest === meant[0]);
  const nobody = wanted !== "" && left.length === 0;
  document.getElementById("nobody").hidden = !nobody;
  if (nobody) document.getElementById("elsewhere").dispatchEvent(new Event("searched"));
}

find.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const meant = list.querySelector(".meant");
  if (meant) meant.click();
  else if (find.value.trim()) shown()[0]?.focus();
});

find.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown") return;
  event.preventDefault();
  shown()[0]?.focus();
});

list.addEventListener("keydown", (event) => {
  if (event.key in STEPS) {
    event.preventDefault();
    (shown()[shown().indexOf(event.target) + STEPS[event.key]] ?? find).focus();
  } else if (/^([\p{L}\p{N}]|Backspace)$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
    // The GM is typing a name, so a U must not trigger the Undo shortcut.
    event.stopPropagation();
    find.focus();
  }
});

find.addEventListener("input", narrow);
document.addEventListener("patched", narrow);
narrow();
