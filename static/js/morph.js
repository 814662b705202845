// Makes an element match a fresh copy while keeping its nodes, so that focus, typed text, an opened
// <details> and a tap that is half-way down all survive an update.

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);

  const wanted = [...fresh.childNodes];
  const wantedIds = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) if (child.id && !wantedIds.has(child.id)) child.remove();
  const byId = new Map([...old.children].map((child) => [child.id, child]));

  let next = old.firstChild;
  for (const node of wanted) {
    const twin = node.id ? byId.get(node.id) : next && !next.id && next;
    if (twin && alike(twin, node)) {
      while (next !== twin && !next.id) next = drop(next);
      if (next === twin) next = next.nextSibling;
      else old.insertBefore(twin, next);
      morph(twin, node);
    } else {
      old.insertBefore(node, next);
    }
  }
  while (next) next = drop(next);
}

// A button that would now do something else is a new button: a finger already on the old one must not press it.
const purpose = (node) => node.getAttribute?.("data-tap") ?? node.getAttribute?.("hx-get");
const alike = (a, b) => a.nodeName === b.nodeName && purpose(a) === purpose(b);

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
