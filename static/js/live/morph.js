// Makes an element match a fresh copy while keeping its nodes, so that focus, typed text, an opened
// <details> and a press that has begun all survive an update. An element marked data-keep is left alone.

import { actionOf, guardingPresses } from "./press-guard.js";

function morph(old, fresh) {
  if (old.isEqualNode(fresh) || old.hasAttribute?.("data-keep")) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes])
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);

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

// A button, link or form whose action has changed is replaced, so that a finger already on it presses nothing.
const alike = (a, b) => a.nodeName === b.nodeName && actionOf(a) === actionOf(b);

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

// hx-swap="morph" morphs the target. hx-swap="morph-live" morphs each part of the page marked data-live.
htmx.defineExtension("morph", {
  handleSwap(style, target, reply) {
    if (!style.startsWith("morph")) return false;
    const fresh = reply.querySelector(`#${target.id}`);
    if (!fresh || !target.isConnected || !htmx.trigger(target, "before-morph", { fresh })) return [];
    const parts = style === "morph" ? [fresh] : reply.querySelectorAll("[data-live]:not([data-live] *)");
    guardingPresses(() => {
      for (const part of parts) {
        const shown = document.getElementById(part.id);
        if (!shown) continue;
        morph(shown, part);
        htmx.process(shown);
      }
      // Its listeners may filter the page, or scroll it.
      htmx.trigger(target, "morphed");
    });
    return [];
  },
});
