// A pop-up is a details.menu, or is opened by a button with aria-controls and aria-expanded.
// The popover attribute needs iOS 17.

import { closest, findAll, getById } from "../../common/dom.js";

const OPENER = "[aria-controls][aria-expanded]";

/**
 * @param {HTMLElement} opener
 * @param {boolean} isOpen
 */
function setOpen(opener, isOpen) {
  opener.setAttribute("aria-expanded", String(isOpen));
  getById(opener.getAttribute("aria-controls") ?? "").classList.toggle("open", isOpen);
}

/**
 * @param {Element | null} [except]
 * @returns {boolean} Whether any was open.
 */
export function closeMenus(except) {
  const openers = findAll(document, `${OPENER}[aria-expanded=true]`);
  for (const opener of openers) setOpen(opener, false);
  const menus = findAll(document, ".menu[open]", HTMLDetailsElement).filter((menu) => menu !== except);
  for (const menu of menus) menu.open = false;
  return openers.length + menus.length > 0;
}

// On the body, because iOS sends the document no click from a part of the page that has no listener.
document.body.addEventListener("click", ({ target }) => {
  if (closest(target, ".pop-up") && !closest(target, "button")) return;
  const opener = closest(target, OPENER);
  const shouldOpen = opener?.getAttribute("aria-expanded") === "false";
  closeMenus(closest(target, "summary")?.parentElement);
  if (shouldOpen) setOpen(opener, true);
});
