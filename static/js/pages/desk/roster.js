// Searching, filtering and pressing the characters' tiles.

import { closest, find, findAll, get, getById, hasWord, matches } from "../../common/dom.js";
import { characterInPanel, openPanelFrom, panel, whenNotBusy } from "../../common/panel.js";
import { searchText } from "../../common/search-text.js";
import { isPickingForDraft, pickForDraft, showOfflineSheet } from "../../drafts/offline-sheets.js";
import { inContact, page } from "../../live/live.js";
import { guardingPresses } from "../../live/press-guard.js";

const LEFT_OUT = "left-out";

export const searchBox = getById("find", HTMLInputElement);
/** Null on a page that has no roster. A fight has tiles without one. */
const roster = document.getElementById("roster");

const allTiles = () => findAll(document, ".tile");
export const shownTiles = () => allTiles().filter((tile) => !tile.hidden);
const filterBox = () => getById("filter", HTMLSelectElement);
const isPickingMany = () => Boolean(panel.querySelector("[data-picked]"));

/** @param {HTMLElement} tile */
const checkboxFor = ({ dataset: { who = "" } }) =>
  find(panel, `[data-picked] input[value="${CSS.escape(who)}"]`, HTMLInputElement);

/**
 * @param {HTMLElement} tile
 * @param {string} query
 */
function matchesSearch({ dataset: { spellings, also, traits } }, query) {
  if (searchText(`${spellings} ${also}`).includes(query)) return true;
  // By the start of a word, and three letters at least, or every short name would match some skill.
  return query.length > 2 && ` ${searchText(traits).replace(/\s/g, " ")}`.includes(` ${query}`);
}

/**
 * @param {HTMLElement} tile
 * @param {string} filter
 */
function matchesFilter({ dataset: { who = "", marks } }, filter) {
  if (filter !== LEFT_OUT) return filter === "" || hasWord(marks, filter);
  const list = getById("left-out-list");
  return !list.hasChildNodes() || Boolean(find(list, `[data-left-out="${CSS.escape(who)}"]`));
}

/** The server works out who is left out only while that filter is chosen. */
function fetchLeftOut() {
  const list = getById("left-out-list");
  const isChosen = filterBox().value === LEFT_OUT;
  getById("left-out").hidden = !isChosen;
  if (!isChosen) return list.replaceChildren();
  htmx.process(list);
  htmx.trigger(list, "wanted");
}

function filterTiles() {
  if (!roster) return markChosenTiles();
  const query = searchText(searchBox.value);
  const filter = filterBox().value;
  const tiles = allTiles();
  const isBadge = /^\d+$/.test(query) && tiles.some((tile) => tile.dataset.number === query);
  for (const tile of tiles) {
    const isFound = isBadge ? tile.dataset.number === query : matchesSearch(tile, query);
    tile.hidden = !isFound || !matchesFilter(tile, filter);
  }
  for (const group of findAll(roster, ".group, .column"))
    group.hidden = !group.querySelector(".tile:not([hidden])");
  const shownCount = shownTiles().length;
  roster.parentElement?.classList.toggle("narrowed", shownCount < tiles.length);
  const foundNobody = shownCount === 0 && (query !== "" || tiles.length > 0);
  getById("no-match").hidden = !foundNobody;
  if (foundNobody) getById("elsewhere").dispatchEvent(new Event("searched"));
  markChosenTiles();
}

function markChosenTiles() {
  const picked = findAll(panel, "[data-picked] :checked", HTMLInputElement).map((input) => input.value);
  const chosen = new Set([...picked, characterInPanel()]);
  // The roster is one stop for Tab, and the arrow keys move within it.
  const shown = shownTiles();
  const tabStop = shown.find((tile) => tile === document.activeElement) ?? shown[0];
  for (const tile of allTiles()) {
    tile.setAttribute("aria-pressed", String(chosen.has(tile.dataset.who)));
    tile.tabIndex = tile === tabStop ? 0 : -1;
  }
}

/**
 * @param {HTMLElement} tile
 * @param {boolean} isPicked
 */
function setPicked(tile, isPicked) {
  checkboxFor(tile)?.parentElement?.remove();
  if (!isPicked) return;
  const checkbox = Object.assign(document.createElement("input"), {
    type: "checkbox",
    value: tile.dataset.who,
    checked: true,
    name: get(panel, "[data-picks-many]").dataset.picksMany,
  });
  const label = get(panel, "[data-picked]").appendChild(document.createElement("label"));
  label.append(checkbox, ` ${tile.dataset.name}`);
}

/** @param {HTMLElement} tile */
function pressTile(tile) {
  if (inContact()) whenNotBusy("#panel[aria-busy]", () => chooseCharacter(tile));
  else chooseCharacter(tile);
}

/** @param {HTMLElement} tile */
function chooseCharacter(tile) {
  const { who = "", name = "" } = tile.dataset;
  const picker = roster && find(panel, "[data-pick]", HTMLButtonElement);
  if (isPickingForDraft()) {
    pickForDraft(who, name);
  } else if (!inContact()) {
    showOfflineSheet(who);
  } else if (roster && isPickingMany()) {
    setPicked(tile, !checkboxFor(tile)?.checked);
    markChosenTiles();
  } else if (picker) {
    picker.value = who;
    picker.click();
  } else {
    openPanelFrom(`${page.panel}?who=${encodeURIComponent(who)}`);
  }
}

/** @param {SubmitEvent} event */
function pressFirstMatch(event) {
  event.preventDefault();
  const query = searchText(searchBox.value);
  const byName = shownTiles().find((tile) => searchText(tile.dataset.spellings).includes(query));
  const tile = searchBox.value.trim() && (byName ?? shownTiles()[0]);
  if (!searchBox.value) panel.focus();
  if (!tile) return;
  // When picking several characters, keep the focus here so that the next name can be typed.
  if (!isPickingMany()) searchBox.blur();
  searchBox.value = "";
  filterTiles();
  pressTile(tile);
}

document.addEventListener("click", ({ target }) => {
  const tile = closest(target, ".tile");
  if (tile) pressTile(tile);
  if (!closest(target, "[data-pick-shown]")) return;
  for (const shown of shownTiles()) if (!shown.matches(".dead, .out")) setPicked(shown, true);
  markChosenTiles();
});

if (roster) {
  searchBox.addEventListener("input", filterTiles);
  searchBox.form?.addEventListener("submit", pressFirstMatch);
  filterBox().addEventListener("change", filterTiles);
  filterBox().addEventListener("change", fetchLeftOut);
  document.addEventListener("patched", fetchLeftOut);
  getById("left-out").addEventListener("htmx:afterSwap", () => guardingPresses(filterTiles));
}

panel.addEventListener("change", markChosenTiles);
document.addEventListener("focusin", ({ target }) => matches(target, ".tile") && markChosenTiles());
for (const type of ["panel-shown", "panel-closed"]) document.addEventListener(type, markChosenTiles);
document.addEventListener("patched", filterTiles);
filterTiles();
