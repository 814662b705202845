// Shows the next panel of an attack at once, from a copy that came with this one.
// panel-refresh.js then fetches the real one, which has the odds.

import { closest, find, get } from "../../common/dom.js";
import { openPanelWith, panel } from "../../common/panel.js";
import { inContact } from "../../live/live.js";
import { isField, submittedValues } from "../../typing/fields.js";

/**
 * @param {MouseEvent} event
 * @param {URLSearchParams} values For the next panel's form.
 */
function showNextPanel(event, values, targetName = "") {
  const template = panel.querySelector("#panel-content > template");
  if (!template || !inContact() || panel.matches("[aria-busy]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  openPanelWith(template.innerHTML);
  const form = get(panel, "#action", HTMLFormElement);
  for (const [name, value] of values) {
    const field =
      form.elements.namedItem(name) ??
      form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name }));
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = true;
    else if ("value" in field) field.value = value;
  }
  form.querySelector("[data-picked-name]")?.append(targetName);
  document.dispatchEvent(new Event("next-panel-shown"));
}

/** @param {MouseEvent} event */
function handleClick(event) {
  const button = closest(event.target, "button", HTMLButtonElement);
  if (button?.matches("[data-ahead]")) {
    showNextPanel(event, new URL(button.getAttribute("hx-get") ?? "", location.href).searchParams);
  } else if (button?.form && button.matches("[name=pick][data-rehearse]")) {
    const attacker = button.form.elements.namedItem("by");
    // The server won't take the attacker as the target, and says so.
    if (isField(attacker) && attacker.value === button.value) return;
    const values = submittedValues(button.form);
    values.append("target", button.value);
    const tile = document.getElementById(`tile-${button.value}`);
    showNextPanel(event, values, find(button, "bdi")?.textContent ?? tile?.dataset.name);
  }
}

panel.addEventListener("click", handleClick, { capture: true });
