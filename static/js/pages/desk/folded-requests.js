// An element marked data-only-unfolded sends no request while it is folded away. A forecast is costly.

import { matches } from "../../common/dom.js";

document.addEventListener("htmx:beforeRequest", (event) => {
  if (matches(event.target, "details:not([open]) [data-only-unfolded]")) event.preventDefault();
});
