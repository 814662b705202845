// Shows the next panel of an attack at once, from a copy that came with this one. follow.js then fetches the real one.

import { inContact } from "../../live/live.js";
import { panel, replace } from "../../common/panel.js";

function showAhead(event, values, name) {
  const ahead = panel.querySelector("#panel-content > template");
  if (!ahead || !inContact() || panel.matches("[aria-busy]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  replace(ahead.innerHTML);
  const form = panel.querySelector("#action");
  for (const [field, value] of values) {
    const input =
      form.elements[field] ??
      form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: field }));
    if (input.type === "checkbox") input.checked = true;
    else input.value = value;
  }
  form.querySelector("[data-picked-name]")?.append(name);
  document.dispatchEvent(new Event("shown-ahead"));
}

panel.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (button?.matches("[data-ahead]"))
      showAhead(event, new URL(button.getAttribute("hx-get"), location).searchParams);
    // The desk won't take the attacker as the target, and says so.
    if (!button?.matches("[name=pick][data-rehearse]") || button.value === button.form.elements.by?.value)
      return;
    const name =
      button.querySelector("bdi")?.textContent ??
      document.getElementById(`tile-${button.value}`)?.dataset.name;
    showAhead(event, [...new FormData(button.form), ["target", button.value]], name);
  },
  { capture: true },
);
