// The "From paper" grid. It is edited like a spreadsheet, and all its cells are sent as one field.

import { session } from "./storage.js";

const form = document.getElementById("grid");
const OWN_FIELDS = ["csrfmiddlewaretoken", "key", "confirmed"];

const cells = () => [...(form?.querySelectorAll("td input:not([type=hidden])") ?? [])];
const valueOf = (input) => (input.type === "checkbox" ? (input.checked ? input.value : "") : input.value);
const isChanged = (input) => valueOf(input) !== input.closest("td").querySelector("[type=hidden]").value;
const mark = (input) => input.closest("td").classList.toggle("changed", isChanged(input));
const typed = () => Object.fromEntries(cells().filter(isChanged).map((input) => [input.name, valueOf(input)]));

// The rows follow play by their attributes, which don't change a value that was typed, or set like this.
function fill(values) {
  for (const input of cells().filter(({ name }) => name in values)) {
    if (input.type === "checkbox") input.checked = Boolean(values[input.name]);
    else input.value = values[input.name];
  }
  cells().forEach(mark);
}

// Kept for the next page, in case the grid never arrives or the session ends meanwhile.
const draft = `grid:${form?.getAttribute("action")}`;
const keep = () => session.set(draft, JSON.stringify(typed()));

form?.addEventListener("formdata", ({ formData }) => {
  const cells = new URLSearchParams([...formData].filter(([name]) => !OWN_FIELDS.includes(name)));
  for (const name of cells.keys()) formData.delete(name);
  formData.set("cells", cells);
});

// Enter moves down the column. By default it would press the first button, which may confirm a death.
form?.addEventListener("keydown", (event) => {
  const cell = event.target.closest("td");
  if (event.key !== "Enter" || !cell) return;
  event.preventDefault();
  const column = [...form.querySelectorAll(`td:nth-child(${cell.cellIndex + 1}) input:not([type=hidden])`)];
  const next = column[column.indexOf(event.target) + (event.shiftKey ? -1 : 1)];
  (next ?? form.querySelector(".enter button")).focus();
});

form?.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
form?.addEventListener("input", ({ target }) => mark(target));
form?.addEventListener("submit", keep);
document.addEventListener("before-morph", (event) => event.defaultPrevented && keep());
document.addEventListener("patched", () => cells().forEach(mark));

const kept = JSON.parse(session.get(draft) ?? "{}");
session.remove(draft);
const differs = ([name, value]) => form.elements[name] && valueOf(form.elements[name]) !== value;
fill({ ...Object.fromEntries(Object.entries(kept).filter(differs)), ...typed() });
