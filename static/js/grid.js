// The "From paper" grid. It is edited like a spreadsheet, and all its cells are sent as one field.

const form = document.getElementById("grid");
const OWN_FIELDS = ["csrfmiddlewaretoken", "key", "confirmed"];

function mark(input) {
  const now = input.type === "checkbox" ? (input.checked ? input.value : "") : input.value;
  const cell = input.closest("td");
  cell.classList.toggle("changed", now !== cell.querySelector("[type=hidden]").value);
}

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
form?.querySelectorAll("td input:not([type=hidden])").forEach(mark);
