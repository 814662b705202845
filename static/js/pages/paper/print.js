// The Print and Copy buttons.

import { find, get, getById } from "../../common/dom.js";

get(document, "[data-print]").addEventListener("click", () => print());

const copyButton = find(document, "[data-copy]");
// By selecting the text, because navigator.clipboard needs https.
copyButton?.addEventListener("click", () => {
  getById(copyButton.dataset.copy ?? "", HTMLTextAreaElement).select();
  getById("copied").hidden = !document.execCommand("copy");
});
