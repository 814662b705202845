// The import page: previews as soon as there is something to preview, and shows a long import's progress.

import { forget, keyOf } from "../typing/store.js";

const form = document.querySelector("#import");
const { file, pasted } = form.elements;
const preview = form.querySelector("#preview");
const progress = form.querySelector("#progress");
let polling;

// requestSubmit needs iOS 16.
const showPreview = () => form.querySelector("button").click();

function refuse(message) {
  const notice = Object.assign(document.createElement("p"), {
    className: "notice danger",
    textContent: message,
  });
  notice.setAttribute("role", "alert");
  preview.replaceChildren(notice);
}

function show({ text = form.dataset.reading, fraction }) {
  const bar = progress.querySelector("progress");
  progress.hidden = false;
  progress.querySelector("p").textContent = text;
  if (fraction) bar.value = fraction;
  else bar.removeAttribute("value");
}

async function poll() {
  const asked = polling;
  if (progress.hidden) show({});
  // A failed poll is ignored: the import's own request reports whether the import failed.
  const report = await fetch(form.dataset.progress)
    .then((reply) => reply.json())
    .catch(() => ({}));
  if (polling !== asked) return;
  show(report);
  polling = setTimeout(poll, 300);
}

// Choosing the same file again, after correcting it, must count as a change.
file.addEventListener("click", () => {
  file.value = "";
  preview.replaceChildren();
});

pasted.addEventListener("input", (event) => {
  file.value = "";
  preview.replaceChildren();
  if (event.inputType === "insertFromPaste") showPreview();
});

form.addEventListener("change", ({ target }) => {
  if (target === pasted || (target === file && !file.files.length)) return;
  if (target === file) {
    pasted.value = "";
    preview.replaceChildren();
  }
  showPreview();
});

form.addEventListener("htmx:configRequest", (event) => {
  const { formData } = event.detail;
  // Send pasted text as a file, because the server's size limit for an ordinary field is much lower.
  const roster = file.files[0] ?? (pasted.value.trim() && new File(["\ufeff", pasted.value], "pasted.txt"));
  if (!roster) return;
  formData.set("file", roster);
  formData.delete("pasted");
  // In one field, because the server limits their number too.
  formData.set("answer", formData.getAll("answer").join("\n"));
  if (roster.size > Number(form.dataset.maxBytes)) {
    event.preventDefault();
    refuse(form.dataset.tooLarge);
  }
});

form.addEventListener("htmx:beforeRequest", () => {
  preview.setAttribute("aria-busy", "true");
  polling = setTimeout(poll, 300);
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  clearTimeout(polling);
  polling = undefined;
  progress.hidden = true;
  preview.removeAttribute("aria-busy");
  if (![200, 409, 422].includes(detail.xhr.status)) refuse(form.dataset.failed);
});

// A ticked box keeps the focus, so that the next can be ticked.
preview.addEventListener("htmx:afterSettle", () => {
  if (preview.querySelector("[data-imported]")) {
    forget(keyOf(form));
    // Its button would undo an earlier import than the one that has just been applied.
    document.getElementById("last-import")?.remove();
  }
  const typing = document.activeElement === pasted;
  if (!typing && !preview.contains(document.activeElement)) preview.querySelector("#verdict")?.focus();
});
