// Each character's sheet as last seen, and the steps that make a draft from it. The server draws them all.

import { add } from "./drafts.js";
import { inContact, revision } from "./live.js";
import { close, panel, show, valuesOf } from "./panel.js";

const contact = document.getElementById("contact");
const kept = new Map();
let keptAt = 0;
let draft;

htmx.on(contact, "htmx:configRequest", ({ detail: { formData } }) => formData.set("kept", formData.has("since") ? keptAt : 0));
htmx.on(contact, "before-morph", ({ detail: { fresh } }) => {
  for (const { dataset, innerHTML } of fresh.querySelectorAll("[data-kept]")) kept.set(dataset.kept, innerHTML);
  keptAt = fresh.querySelector("#since").value;
});

export const showSheet = (who) => kept.has(who) && show(kept.get(who));
export const isPicking = () => Boolean(panel.querySelector("[data-drafting][data-picks-one]"));
export const pick = ({ who, name }) => fill(`${draft.needs[0]}=${who}`, name);

function fill(values, word) {
  draft.needs.shift();
  draft.values += `&${values}`;
  draft.words.push(word);
  next();
}

function next() {
  const { action, values, words, needs, who, seen } = draft;
  const label = words.filter(Boolean).join(" · ");
  if (needs.length) {
    show(kept.get(needs[0]));
  } else {
    add(action, values, label, seen);
    if (!who) return close();
    showSheet(who);
    panel.querySelector(".choices").insertAdjacentHTML("afterend", kept.get("done"));
  }
  panel.querySelector("h2[data-label], b[data-label]").textContent = label;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-draft]");
  // The desk's own Note button makes a draft only out of range.
  if (!button || (button.matches("[hx-get]") && inContact())) return;
  const [action, values] = button.dataset.draft.split("?");
  const { who, name } = button.closest("[data-who]")?.dataset ?? {};
  const { needs, label = button.textContent.replace(/.*…/, "") } = button.dataset;
  draft = { action, values, who, words: [name, label], needs: needs?.split(" ") ?? [], seen: revision() };
  next();
});

panel.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!("drafting" in form.dataset)) return;
  event.preventDefault();
  event.stopPropagation();
  fill(valuesOf(form, button), form.elements.text?.value ?? (button?.name && button.textContent.trim()));
});

// A kept sheet goes once contact is back, unless a draft is half made.
document.addEventListener("patched", () => inContact() && panel.querySelector("[data-draft]") && close());
