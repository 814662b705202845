// The table of characters.

import { closest, findAll } from "../common/dom.js";

// The box in the heading ticks, or unticks, every row.
document.addEventListener("change", ({ target }) => {
  const heading = closest(target, "[data-ticks-all]", HTMLInputElement);
  if (!heading?.form) return;
  for (const box of findAll(heading.form, "tbody [type=checkbox]", HTMLInputElement))
    box.checked = heading.checked;
});

// So that Back and a reload keep the filter. htmx's own history is off, and its state would replace ours.
document.addEventListener("htmx:replacedInHistory", ({ detail }) =>
  history.replaceState(history.state, "", detail.path),
);
