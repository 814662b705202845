// Shows a notice when a request fails. htmx shows nothing, so the user would just tap again.

import { closest, get } from "../common/dom.js";
import { LOCKED } from "../typing/read-only.js";

for (const failure of /** @type {const} */ (["htmx:sendError", "htmx:timeout", "htmx:responseError"])) {
  document.addEventListener(failure, ({ detail, target }) => {
    const region = closest(target, ".in-place");
    if (!region || detail.xhr.status === LOCKED) return;
    const kind = [403, 404].includes(detail.xhr.status) ? "gone" : "unanswered";
    const notice = get(region, `.outcome .${kind}`, HTMLTemplateElement).content.cloneNode(true);
    get(region, ".outcome div").replaceChildren(notice);
  });
}

// Someone who has been signed out is sent to the sign-in page, which can't be shown in place.
document.addEventListener("htmx:beforeSwap", ({ detail, target }) => {
  if (!closest(target, ".in-place") || !new URL(detail.xhr.responseURL).searchParams.has("next")) return;
  detail.shouldSwap = false;
  location.reload();
});
