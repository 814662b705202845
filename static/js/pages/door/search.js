// Filters the door's list as the GM types. Enter chooses a guest if there is one clear match.

import { find, findAll, getById } from "../../common/dom.js";
import { searchText } from "../../common/search-text.js";

/** @type {Record<string, number>} */
const ARROW_STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const searchBox = getById("arrival", HTMLInputElement);
const list = getById("guests");

/** @param {HTMLElement} guest */
const namesOf = ({ dataset }) => `${dataset.name}\n${dataset.player}`.split("\n").map(searchText);
const shownGuests = () => findAll(list, ".guest:not([hidden])");

function filterGuests() {
  const guests = findAll(list, ".guest");
  const query = searchText(searchBox.value);
  const words = query.split(/\s+/);
  const byBadge =
    /^\d+$/.test(query) && guests.find((guest) => Number(guest.dataset.badge) === Number(query));
  for (const guest of guests) {
    const text = namesOf(guest).join(" ");
    guest.hidden = byBadge ? guest !== byBadge : !words.every((word) => text.includes(word));
  }
  // Never just pick the first match: a wrong guess would show a player someone else's code.
  const found = query ? shownGuests() : [];
  const best = found.length > 1 ? found.filter((guest) => namesOf(guest).includes(query)) : found;
  for (const guest of guests) guest.classList.toggle("meant", best.length === 1 && guest === best[0]);
  const foundNobody = query !== "" && found.length === 0;
  getById("nobody").hidden = !foundNobody;
  if (foundNobody) getById("elsewhere").dispatchEvent(new Event("searched"));
}

searchBox.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const clearMatch = find(list, ".meant");
  if (clearMatch) clearMatch.click();
  else if (searchBox.value.trim()) shownGuests()[0]?.focus();
});

searchBox.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown") return;
  event.preventDefault();
  shownGuests()[0]?.focus();
});

list.addEventListener("keydown", (event) => {
  if (event.key in ARROW_STEPS) {
    event.preventDefault();
    const guests = shownGuests();
    const index = guests.findIndex((guest) => guest === event.target);
    (guests[index + ARROW_STEPS[event.key]] ?? searchBox).focus();
  } else if (/^([\p{L}\p{N}]|Backspace)$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
    // The GM is typing a name, so a U must not trigger the Undo shortcut.
    event.stopPropagation();
    searchBox.focus();
  }
});

searchBox.addEventListener("input", filterGuests);
document.addEventListener("patched", filterGuests);
filterGuests();
