// Reads and writes a form's fields, and tells one form from another.

// The hidden fields and query parameters that say what a form is about.
const SUBJECTS = ["as", "by", "entry", "item", "merit", "skill", "target", "tier", "to"];
// The hidden fields that say which version of a record it shows.
const VERSIONS = ["seen", "last_seen", "version"];
const NEVER_KEPT = "[type=hidden], [type=password], [type=file], [type=search], [data-not-kept] *";

const hidden = (form, names) =>
  [...form.querySelectorAll("[type=hidden]")].filter(({ name }) => names.includes(name));
const isTick = ({ type }) => type === "checkbox" || type === "radio";
const chosen = (select, is) => [...select.options].filter((option) => option[is]);
const values = (options) => options.map(({ value }) => value).join("\n");

const addressOf = (form) => new URL(form.getAttribute("action") ?? "", location);
export const versionOf = (form) => values(hidden(form, VERSIONS));
export const isWords = ({ type }) => ["text", "textarea", "email", "tel", "url"].includes(type);

export function identify(form) {
  const { pathname, searchParams } = addressOf(form);
  const asked = [...searchParams].filter(([name]) => SUBJECTS.includes(name));
  const about = hidden(form, SUBJECTS).map(({ name, value }) => [name, value]);
  return `${pathname}?${new URLSearchParams([...asked, ...about].sort())}#${form.getAttribute("id") ?? ""}`;
}

// The address that draws a panel's form again, as it now stands.
export function reopening(form) {
  const sent = [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "key"].includes(name));
  return `${addressOf(form).pathname}?${new URLSearchParams(sent)}`;
}

// The fields that may be kept, by a name that means the same when the form is drawn again.
export function fieldsOf(form) {
  if (form.querySelector("[type=password]")) return new Map();
  // A formset's row has another number once a row before it is deleted.
  const rows = new Map(
    [...form.querySelectorAll("[type=hidden][name$='-id']")].map(({ name, value }) => [
      name.slice(0, -2),
      value,
    ]),
  );
  const byRow = (name) =>
    name.replace(/^(.+-)\d+-/, (row, formset) => (rows.get(row) ? `${formset}#${rows.get(row)}-` : row));
  const fields = [...form.querySelectorAll(":is(input, textarea, select)[name]")].filter(
    (field) => !field.matches(NEVER_KEPT),
  );
  return new Map(
    fields.map((field) => [byRow(field.name) + (isTick(field) ? `=${field.value}` : ""), field]),
  );
}

export function valueOf(field) {
  if (isTick(field)) return field.checked ? "✓" : "";
  return field.options ? values(chosen(field, "selected")) : field.value;
}

// What the server last drew in it.
export function drawnIn(field) {
  if (isTick(field)) return field.defaultChecked ? "✓" : "";
  if (!field.options) return field.defaultValue.replace(/\r\n/g, "\n");
  const drawn = chosen(field, "defaultSelected");
  return values(drawn.length || field.multiple ? drawn : [...field.options].slice(0, 1));
}

// An empty number may show the desk's own figure in grey.
export const hintIn = (field) => (field.type === "number" && field.placeholder) || undefined;

export function fill(field, value) {
  if (isTick(field)) field.checked = Boolean(value);
  else if (field.multiple && field.options)
    for (const option of field.options) option.selected = value.split("\n").includes(option.value);
  else field.value = value;
}

export function labelOf(field) {
  const label = field.labels?.[0]?.cloneNode(true);
  for (const inner of label?.querySelectorAll("select, textarea") ?? []) inner.remove();
  return (field.getAttribute("aria-label") ?? label?.textContent ?? "").replace(/\s+/g, " ").trim();
}

export function readable(field) {
  if (field.options)
    return chosen(field, "selected")
      .map(({ text }) => text)
      .join(", ");
  return isTick(field) ? valueOf(field) || "✗" : field.value;
}

// All that a form says, for someone who must enter it again by hand.
export function inWords(form) {
  const says = (field) => !["", "0"].includes(valueOf(field));
  const fields = [...fieldsOf(form).values()].filter(says);
  const pressed = [...form.querySelectorAll("[aria-pressed=true]")].map(({ textContent }) =>
    textContent.trim(),
  );
  const named = new Set([...pressed, form.dataset.names].filter(Boolean));
  return [
    ...named,
    ...fields.map((field) => (isTick(field) ? labelOf(field) : `${labelOf(field)}: ${readable(field)}`)),
  ];
}
