// The Copy button of parts/copy_text.html.

import { closest, get } from "./dom.js";

document.addEventListener("click", ({ target }) => {
  const box = closest(target, "[data-copies]")?.closest(".copy-text");
  if (!box) return;
  // By selecting the text, because navigator.clipboard needs https.
  get(box, "textarea", HTMLTextAreaElement).select();
  get(box, "[data-copied]").hidden = !document.execCommand("copy");
});
