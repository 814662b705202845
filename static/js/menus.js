// A button with aria-controls and aria-expanded opens a pop-up. The popover attribute needs iOS 17.
const OPENER = "[aria-controls][aria-expanded]";

function set(opener, open) {
  opener.setAttribute("aria-expanded", open);
  document.getElementById(opener.getAttribute("aria-controls")).classList.toggle("open", open);
}

// Returns whether any was open.
export function closeMenus() {
  const open = document.querySelectorAll(`${OPENER}[aria-expanded=true]`);
  for (const opener of open) set(opener, false);
  return open.length > 0;
}

// On the body, because iOS sends the document no click from a part of the page that has no listener.
document.body.addEventListener("click", ({ target }) => {
  const opener = target.closest(OPENER);
  if (!opener && target.closest(".pop-up")) return;
  const opens = opener?.getAttribute("aria-expanded") === "false";
  closeMenus();
  if (opens) set(opener, true);
});
