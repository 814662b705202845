// Finding and tapping tiles.

import { isPicking, pick, showSheet } from "../../drafts/offline-sheets.js";
import { inContact, page } from "../../live/live.js";
import { inTurn, open, panel } from "../../common/panel.js";
import { bare } from "../../common/search-text.js";

const find = document.getElementById("find");
const filter = document.getElementById("filter");
const roster = document.getElementById("roster");

const tiles = () => [...document.querySelectorAll(".tile")];
export const shownTiles = () => tiles().filter((tile) => !tile.hidden);
const box = (who) => panel.querySelector(`[data-picked] input[value="${CSS.escape(who)}"]`);

// By the start of a word, and three letters at least, or every short name would match some skill.
const hasTrait = (traits, wanted) =>
  wanted.length > 2 && ` ${bare(traits).replace(/\s/g, " ")}`.includes(` ${wanted}`);

function narrow() {
  if (!roster) return mark();
  const wanted = bare(find.value);
  const byBadge = /^\d+$/.test(wanted) && tiles().some((tile) => tile.dataset.number === wanted);
  for (const tile of tiles()) {
    const { spellings, also, traits, number, marks } = tile.dataset;
    const matches = byBadge
      ? number === wanted
      : bare(`${spellings} ${also}`).includes(wanted) || hasTrait(traits, wanted);
    tile.hidden = !matches || (filter.value !== "" && !marks.split(" ").includes(filter.value));
  }
  for (const group of roster.querySelectorAll(".group, .column"))
    group.hidden = !group.querySelector(".tile:not([hidden])");
  roster.parentElement.classList.toggle("narrowed", shownTiles().length < tiles().length);
  const nobody = shownTiles().length === 0 && (wanted !== "" || tiles().length > 0);
  document.getElementById("no-match").hidden = !nobody;
  if (nobody) document.getElementById("elsewhere").dispatchEvent(new Event("searched"));
  mark();
}

function mark() {
  const chosen = new Set([...panel.querySelectorAll("[data-picked] :checked")].map((input) => input.value));
  chosen.add(panel.firstElementChild?.dataset.who);
  // The roster is one stop for Tab, and the arrow keys move within it.
  const shown = shownTiles();
  const stop = shown.find((tile) => tile === document.activeElement) ?? shown[0];
  for (const tile of tiles()) {
    tile.setAttribute("aria-pressed", chosen.has(tile.dataset.who));
    tile.tabIndex = tile === stop ? 0 : -1;
  }
}

function setPicked(tile, picked) {
  const { who, name } = tile.dataset;
  box(who)?.parentElement.remove();
  if (!picked) return;
  const input = Object.assign(document.createElement("input"), {
    type: "checkbox",
    value: who,
    checked: true,
  });
  input.name = panel.querySelector("[data-picks-many]").dataset.picksMany;
  panel.querySelector("[data-picked]").appendChild(document.createElement("label")).append(input, ` ${name}`);
}

const tap = (tile) => (inContact() ? inTurn("#panel[aria-busy]", () => choose(tile)) : choose(tile));

function choose(tile) {
  const { who } = tile.dataset;
  const picker = roster && panel.querySelector("[data-pick]");
  if (isPicking()) {
    pick(tile.dataset);
  } else if (roster && panel.querySelector("[data-picked]") && inContact()) {
    setPicked(tile, !box(who)?.checked);
    mark();
  } else if (!inContact()) {
    showSheet(who);
  } else if (picker) {
    picker.value = who;
    picker.click();
  } else {
    open(`${page.panel}?who=${encodeURIComponent(who)}`);
  }
}

document.addEventListener("click", ({ target }) => {
  const tile = target.closest(".tile");
  if (tile) tap(tile);
  if (!target.closest("[data-pick-shown]")) return;
  for (const each of shownTiles()) if (!each.matches(".dead, .out")) setPicked(each, true);
  mark();
});

if (roster) {
  find.addEventListener("input", narrow);
  filter.addEventListener("change", narrow);
  find.form.addEventListener("submit", (event) => {
    event.preventDefault();
    const byName = shownTiles().find((tile) => bare(tile.dataset.spellings).includes(bare(find.value)));
    const first = find.value.trim() && (byName ?? shownTiles()[0]);
    if (!find.value) panel.focus();
    if (!first) return;
    // When picking several characters, keep the focus here so that the next name can be typed.
    if (!panel.querySelector("[data-picked]")) find.blur();
    find.value = "";
    narrow();
    tap(first);
  });
}

panel.addEventListener("change", mark);
document.addEventListener("focusin", ({ target }) => target.matches(".tile") && mark());
for (const name of ["panel-shown", "panel-closed"]) document.addEventListener(name, mark);
document.addEventListener("patched", narrow);
narrow();
