// Says why htmx's request was refused, if the campaign is read-only. htmx itself would show nothing.

import { copyTemplate, get } from "../common/dom.js";

export const LOCKED = 423;

const notice = copyTemplate("typing", ".refused");
get(notice, "button").onclick = () => notice.remove();

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  if (xhr.status !== LOCKED) return;
  get(notice, "p").textContent = xhr.responseText;
  document.body.append(notice);
});
