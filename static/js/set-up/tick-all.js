// The box in a table's heading ticks, or unticks, every row.

import { closest, findAll } from "../common/dom.js";

document.addEventListener("change", ({ target }) => {
  const heading = closest(target, "[data-ticks-all]", HTMLInputElement);
  if (!heading?.form) return;
  for (const box of findAll(heading.form, "tbody [type=checkbox]", HTMLInputElement))
    box.checked = heading.checked;
});
