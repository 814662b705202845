// The "From paper" grid. It is edited like a spreadsheet, and all its cells are sent as one field.

const form = document.getElementById("grid");
const OWN_FIELDS = ["csrfmiddlewaretoken", "key", "confirmed"];

const cells = () => [...(form?.querySelectorAll("td input:not([type=hidden])") ?? [])];
const valueOf = (input) => (input.type === "checkbox" ? (input.checked ? input.value : "") : input.value);
const isChanged = (input) => valueOf(input) !== input.closest("td").querySelector("[type=hidden]").value;
const mark = (input) => input.closest("td").classList.toggle("changed", isChanged(input));
const markAll = () => cells().forEach(mark);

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
// Kept typing comes back in many cells, with one event.
form?.addEventListener("input", markAll);
document.addEventListener("patched", markAll);

// A refused grid is drawn with what was typed. The rows follow play by their attributes, which don't change a value set like this.
for (const input of cells().filter(isChanged))
  Object.assign(input, { value: input.value, checked: input.checked });
markAll();
