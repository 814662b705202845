// Reads and writes a form's fields, and tells one form from another.

import { findAll } from "../common/dom.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** The hidden fields and query parameters that say what a form is about. */
const SUBJECT_NAMES = ["as", "by", "entry", "item", "merit", "skill", "target", "tier", "to"];
/** The hidden fields that say which version of a record it shows. */
const VERSION_NAMES = ["seen", "last_seen", "version"];
const NEVER_STORED = "[type=hidden], [type=password], [type=file], [type=search], [data-not-kept] *";

/**
 * @param {unknown} target
 * @returns {target is Field}
 */
export const isField = (target) =>
  [HTMLInputElement, HTMLTextAreaElement, HTMLSelectElement].some((type) => target instanceof type);

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "checkbox" | "radio" }}
 */
const isTickBox = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {{ type: string }} field */
export const isText = ({ type }) => ["text", "textarea", "email", "tel", "url"].includes(type);

/** @param {HTMLFormElement} form */
const hiddenInputs = (form) => findAll(form, "[type=hidden]", HTMLInputElement);

/** @param {{ value: string }[]} items */
const joinValues = (items) => items.map(({ value }) => value).join("\n");

/** @param {HTMLFormElement} form */
const actionUrl = (form) => new URL(form.getAttribute("action") ?? "", location.href);

/** @param {HTMLFormElement} form */
export const recordVersion = (form) =>
  joinValues(hiddenInputs(form).filter(({ name }) => VERSION_NAMES.includes(name)));

/**
 * Its address, subject and id.
 * @param {HTMLFormElement} form
 */
export function identifyForm(form) {
  const { pathname, searchParams } = actionUrl(form);
  const values = [...searchParams, ...hiddenInputs(form).map(({ name, value }) => [name, value])];
  const subject = values.filter(([name]) => SUBJECT_NAMES.includes(name)).sort();
  return `${pathname}?${new URLSearchParams(subject)}#${form.getAttribute("id") ?? ""}`;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button] The one that was pressed.
 */
export function submittedValues(form, button) {
  const values = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (button instanceof HTMLButtonElement && button.name) values.append(button.name, button.value);
  return values;
}

/**
 * The address that draws a panel's form again, with its present values.
 * @param {HTMLFormElement} form
 */
export function reopeningUrl(form) {
  const values = submittedValues(form);
  values.delete("csrfmiddlewaretoken");
  values.delete("key");
  return `${actionUrl(form).pathname}?${values}`;
}

/**
 * The fields that may be stored, each under a name that means the same when the form is drawn again.
 * @param {HTMLFormElement} form
 * @returns {Map<string, Field>}
 */
export function storableFields(form) {
  if (form.querySelector("[type=password]")) return new Map();
  // A formset's row has another number once a row before it is deleted, so its id is used instead.
  const idInputs = hiddenInputs(form).filter(({ name }) => name.endsWith("-id"));
  const idsByRow = new Map(idInputs.map(({ name, value }) => [name.slice(0, -"id".length), value]));

  /** @param {Field} field */
  function stableName(field) {
    const name = field.name.replace(/^(.+-)\d+-/, (row, formset) =>
      idsByRow.get(row) ? `${formset}#${idsByRow.get(row)}-` : row,
    );
    return isTickBox(field) ? `${name}=${field.value}` : name;
  }

  const fields = findAll(form, "[name]")
    .filter(isField)
    .filter((field) => !field.matches(NEVER_STORED));
  return new Map(fields.map((field) => [stableName(field), field]));
}

/** @param {Field} field */
export function currentValue(field) {
  if (isTickBox(field)) return field.checked ? "✓" : "";
  if (field instanceof HTMLSelectElement)
    return joinValues([...field.options].filter(({ selected }) => selected));
  return field.value;
}

/**
 * What the server last drew in it.
 * @param {Field} field
 */
export function serverValue(field) {
  if (isTickBox(field)) return field.defaultChecked ? "✓" : "";
  if (!(field instanceof HTMLSelectElement)) return field.defaultValue.replace(/\r\n/g, "\n");
  const options = [...field.options];
  const selected = options.filter(({ defaultSelected }) => defaultSelected);
  return joinValues(selected.length || field.multiple ? selected : options.slice(0, 1));
}

/**
 * An empty number field may show the server's own figure in grey.
 * @param {Field} field
 */
export const numberPlaceholder = (field) =>
  (field.type === "number" && field.getAttribute("placeholder")) || undefined;

/**
 * @param {Field} field
 * @param {string} value As `currentValue` gives it.
 */
export function setValue(field, value) {
  if (isTickBox(field)) {
    field.checked = Boolean(value);
  } else if (field instanceof HTMLSelectElement && field.multiple) {
    for (const option of field.options) option.selected = value.split("\n").includes(option.value);
  } else {
    field.value = value;
  }
}

/** @param {Field} field */
export function labelText(field) {
  const label = /** @type {HTMLElement | undefined} */ (field.labels?.[0]?.cloneNode(true));
  for (const inner of label?.querySelectorAll("select, textarea") ?? []) inner.remove();
  return (field.getAttribute("aria-label") ?? label?.textContent ?? "").replace(/\s+/g, " ").trim();
}

/** @param {Field} field */
export function readableValue(field) {
  if (field instanceof HTMLSelectElement)
    return [...field.selectedOptions].map(({ text }) => text).join(", ");
  return isTickBox(field) ? currentValue(field) || "✗" : field.value;
}

/**
 * All that a form holds, for someone who must enter it again by hand.
 * @param {HTMLFormElement} form
 */
export function describeForm(form) {
  const pressed = findAll(form, "[aria-pressed=true]").map(({ textContent }) => textContent.trim());
  const choices = new Set([...pressed, form.dataset.names ?? ""].filter(Boolean));
  const fields = [...storableFields(form).values()]
    .filter((field) => !["", "0"].includes(currentValue(field)))
    .map((field) => (isTickBox(field) ? labelText(field) : `${labelText(field)}: ${readableValue(field)}`));
  return [...choices, ...fields];
}
