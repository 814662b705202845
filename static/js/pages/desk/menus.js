// A pop-up is a details.menu, or is opened by a button with aria-controls and aria-expanded.
// The popover attribute needs iOS 17.
const OPENER = "[aria-controls][aria-expanded]";

function set(opener, open) {
  opener.setAttribute("aria-expanded", open);
  document.getElementById(opener.getAttribute("aria-controls")).classList.toggle("open", open);
}

// Returns whether any was open.
export function closeMenus(but) {
  const open = document.querySelectorAll(`${OPENER}[aria-expanded=true]`);
  for (const opener of open) set(opener, false);
  const menus = [...document.querySelectorAll(".menu[open]")].filter((menu) => menu !== but);
  for (const menu of menus) menu.open = false;
  return open.length + menus.length > 0;
}

// On the body, because iOS sends the document no click from a part of the page that has no listener.
document.body.addEventListener("click", ({ target }) => {
  const opener = target.closest(OPENER);
  if (target.closest(".pop-up") && !target.closest("button")) return;
  const opens = opener?.getAttribute("aria-expanded") === "false";
  closeMenus(target.closest("summary")?.parentElement);
  if (opens) set(opener, true);
});
