// Each character's sheet as last seen, and the steps that make a draft from it. The server draws them all.

import { labelFaces } from "./die-pad.js";
import { add } from "./drafts.js";
import { inContact, revision } from "../live/live.js";
import { close, panel, show, valuesOf } from "../common/panel.js";
import { forget, keyOf } from "../typing/store.js";

const contact = document.getElementById("contact");
const kept = new Map();
let keptAt = 0;
let draft;

htmx.on(contact, "htmx:configRequest", ({ detail: { formData } }) =>
  formData.set("kept", formData.has("since") ? keptAt : 0),
);
htmx.on(contact, "before-morph", ({ detail: { fresh } }) => {
  for (const { dataset, innerHTML } of fresh.querySelectorAll("[data-kept]"))
    kept.set(dataset.kept, innerHTML);
  keptAt = fresh.querySelector("#since").value;
});

export const showSheet = (who) => kept.has(who) && show(kept.get(who));
export const isPicking = () => Boolean(panel.querySelector("[data-drafting][data-picks-one]"));

export function pick({ who, name }) {
  const objection = who === draft.who && panel.querySelector("[data-own-target]");
  if (objection) objection.hidden = false;
  else fill(`${draft.needs[0]}=${who}`, name);
}

function fill(values, ...words) {
  draft.needs.shift();
  draft.values += `&${values}`;
  draft.words.push(...words);
  next();
}

function next() {
  const { action, values, words, needs, who, seen, again, held, roll = values } = draft;
  const label = words.filter(Boolean).join(" · ");
  if (needs.length) {
    show(kept.get(needs[0]));
    // The sheet has its own buttons for these, whose dice may differ.
    for (const skill of panel.querySelectorAll("button[name=skill]"))
      if (held.includes(skill.value)) skill.remove();
    labelFaces(panel.querySelector("form"), draft, kept);
  } else {
    const key = add(action, values, label, seen);
    if (!who) return close();
    showSheet(who);
    panel
      .querySelector(".choices")
      .insertAdjacentHTML("afterend", kept.get("done") + (again ? kept.get("again") : ""));
    if (again)
      Object.assign(panel.querySelector(".result + [data-again]").dataset, {
        draft: `attempt?follows=${key}`,
        label: words[1],
        roll,
      });
  }
  panel.querySelector("h2[data-label], b[data-label]").textContent = label;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-draft]");
  // The desk's own Note button makes a draft only out of range.
  if (!button || (button.matches("[hx-get]") && inContact())) return;
  const [action, values] = button.dataset.draft.split("?");
  const { who, name, held = "" } = button.closest("[data-who]")?.dataset ?? {};
  const { needs, roll, label = button.textContent.replace(/.*…/, "") } = button.dataset;
  const again = "again" in button.dataset;
  draft = {
    action,
    values,
    roll,
    who,
    again,
    held: held.split(" "),
    words: [name, label],
    needs: needs?.split(" ") ?? [],
    seen: revision(),
  };
  next();
});

panel.addEventListener("input", ({ target }) => labelFaces(target.form, draft ?? {}, kept));

// Escape presses Back, which needs the desk.
panel.addEventListener(
  "click",
  ({ target }) => target.matches("[hx-get][data-key=Escape]") && !inContact() && close(),
);

panel.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!("drafting" in form.dataset)) return;
  event.preventDefault();
  event.stopPropagation();
  const changed = [...form.querySelectorAll("[type=number]")].filter(
    ({ value, defaultValue }) => value !== defaultValue,
  );
  const numbers = changed.map(({ labels, value }) => `${labels[0].textContent.trim()} ${value}`);
  const ticks = [...form.querySelectorAll(":checked")].map(({ labels }) => labels[0].textContent.trim());
  // A face's meaning is only a guess until the draft is judged.
  const pressed = button?.matches(".face") ? button.value : button?.name && button.textContent.trim();
  forget(keyOf(form));
  fill(valuesOf(form, button), ...numbers, ...ticks, form.elements.text?.value ?? pressed);
});

// A kept sheet goes once contact is back, unless a draft is half made.
for (const name of ["patched", "contact-regained"]) {
  document.addEventListener(name, () => inContact() && panel.querySelector("[data-draft]") && close());
}
