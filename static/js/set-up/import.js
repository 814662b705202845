// The import page: previews as soon as there is something to preview, and shows a long import's progress.

import { find, get, getById } from "../common/dom.js";
import { forgetTyping, typingKey } from "../typing/store.js";

const POLL_DELAY = 300;

const form = getById("import", HTMLFormElement);
const fileInput = get(form, "[name=file]", HTMLInputElement);
const pasteBox = get(form, "[name=pasted]", HTMLTextAreaElement);
const preview = getById("preview");
const progress = getById("progress");
/** @type {number | undefined} */
let pollTimer;
/** @type {string[]} */
let unfolded = [];

/** By a click, because requestSubmit needs iOS 16. */
const requestPreview = () => get(form, "button").click();

function showError(message = "") {
  const notice = Object.assign(document.createElement("p"), {
    className: "notice danger",
    textContent: message,
  });
  notice.setAttribute("role", "alert");
  preview.replaceChildren(notice);
}

/** @param {{ text?: string, fraction?: number }} report */
function showProgress({ text = form.dataset.reading ?? "", fraction }) {
  const bar = get(progress, "progress", HTMLProgressElement);
  progress.hidden = false;
  get(progress, "p").textContent = text;
  if (fraction) bar.value = fraction;
  else bar.removeAttribute("value");
}

async function pollProgress() {
  const timerAtStart = pollTimer;
  if (progress.hidden) showProgress({});
  // A failed poll is ignored: the import's own request reports whether the import failed.
  const report = await fetch(form.dataset.progress ?? "")
    .then((reply) => reply.json())
    .catch(() => ({}));
  if (pollTimer !== timerAtStart) return;
  showProgress(report);
  pollTimer = setTimeout(pollProgress, POLL_DELAY);
}

// Choosing the same file again, after correcting it, must count as a change.
fileInput.addEventListener("click", () => {
  fileInput.value = "";
  preview.replaceChildren();
});

pasteBox.addEventListener("input", (event) => {
  fileInput.value = "";
  preview.replaceChildren();
  if (event instanceof InputEvent && event.inputType === "insertFromPaste") requestPreview();
});

form.addEventListener("change", ({ target }) => {
  if (target === pasteBox || (target === fileInput && !fileInput.files?.length)) return;
  if (target === fileInput) {
    pasteBox.value = "";
    preview.replaceChildren();
  }
  requestPreview();
});

form.addEventListener("htmx:configRequest", (event) => {
  const { formData } = event.detail;
  // Send pasted text as a file, because the server's size limit for an ordinary field is much lower.
  const file =
    fileInput.files?.[0] ?? (pasteBox.value.trim() && new File(["\ufeff", pasteBox.value], "pasted.txt"));
  if (!file) return;
  formData.set("file", file);
  formData.delete("pasted");
  // In one field, because the server limits their number too.
  formData.set("answer", formData.getAll("answer").join("\n"));
  if (file.size > Number(form.dataset.maxBytes)) {
    event.preventDefault();
    showError(form.dataset.tooLarge);
  }
});

form.addEventListener("htmx:beforeRequest", () => {
  preview.setAttribute("aria-busy", "true");
  pollTimer = setTimeout(pollProgress, POLL_DELAY);
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  clearTimeout(pollTimer);
  pollTimer = undefined;
  progress.hidden = true;
  preview.removeAttribute("aria-busy");
  // The box still holds what was imported, so it would come back as unsent typing.
  if (detail.xhr.getResponseHeader("HX-Redirect")) forgetTyping(typingKey(form));
  if (![200, 409, 422].includes(detail.xhr.status)) showError(form.dataset.failed);
});

// A folded part stays open while its questions are answered.
preview.addEventListener("htmx:beforeSwap", () => {
  unfolded = [...preview.querySelectorAll("details[open]")].map(({ id }) => id);
});

preview.addEventListener("htmx:afterSwap", () => {
  for (const part of preview.querySelectorAll("details")) part.open = unfolded.includes(part.id);
});

preview.addEventListener("htmx:afterSettle", () => {
  if (preview.querySelector("[data-imported]")) {
    forgetTyping(typingKey(form));
    // Its button would undo an earlier import than the one that has just been applied.
    document.getElementById("last-import")?.remove();
  }
  // A ticked box keeps the focus, so that the next can be ticked.
  const keepsFocus = document.activeElement === pasteBox || preview.contains(document.activeElement);
  if (!keepsFocus) find(preview, "#verdict")?.focus();
});
