// Shows a notice when a request fails. htmx shows nothing, so the user would just tap again.

import { get } from "../common/dom.js";

const region = get(document, ".in-place");
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  region.addEventListener(failure, () => {
    const notice = get(region, ".outcome template", HTMLTemplateElement).content.cloneNode(true);
    get(region, ".outcome div").replaceChildren(notice);
  });
}
