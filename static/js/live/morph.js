// Makes an element match a fresh copy while keeping its nodes, so that focus, typed text, an opened
// <details> and a press that has begun all survive an update. An element marked data-keep is left alone.

import { actionOf, guardingPresses } from "./press-guard.js";

/** The browser sets these, not the server. Without aria-busy, a tap that still waits could be made again. */
const KEPT_ATTRIBUTES = ["open", "aria-busy"];

/** @param {Node} node */
const idOf = (node) => (node instanceof Element ? node.id : "");

/**
 * A button, link or form whose action has changed is replaced, so that a finger already on it presses nothing.
 * @param {Node} old
 * @param {Node} fresh
 */
const canReuse = (old, fresh) => old.nodeName === fresh.nodeName && actionOf(old) === actionOf(fresh);

/**
 * @param {Node} old
 * @param {Node} fresh
 */
export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
  } else if (!old.hasAttribute("data-keep")) {
    morphAttributes(old, fresh);
    morphChildren(old, fresh);
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!KEPT_ATTRIBUTES.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * Children are matched by id, or else by position.
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  const freshChildren = [...fresh.childNodes];
  const freshIds = new Set(freshChildren.map(idOf));
  for (const child of [...old.children]) if (child.id && !freshIds.has(child.id)) child.remove();
  const oldById = new Map([...old.children].map((child) => [child.id, child]));

  let next = old.firstChild;
  for (const node of freshChildren) {
    const match = idOf(node) ? oldById.get(idOf(node)) : next && !idOf(next) && next;
    if (match && canReuse(match, node)) {
      while (next && next !== match && !idOf(next)) next = removeAndAdvance(next);
      if (next === match) next = match.nextSibling;
      else old.insertBefore(match, next);
      morph(match, node);
    } else {
      old.insertBefore(node, next);
    }
  }
  while (next) next = removeAndAdvance(next);
}

/** @param {ChildNode} node */
function removeAndAdvance(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

// hx-swap="morph" morphs the target. hx-swap="morph-live" morphs each part of the page marked data-live.
htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (!style.startsWith("morph")) return false;
    const reply = /** @type {DocumentFragment} */ (fragment);
    const fresh = reply.querySelector(`#${idOf(target)}`);
    if (!fresh || !target.isConnected || !htmx.trigger(target, "before-morph", { fresh })) return [];
    const parts = style === "morph" ? [fresh] : reply.querySelectorAll("[data-live]:not([data-live] *)");
    guardingPresses(() => {
      for (const part of parts) {
        const shown = document.getElementById(part.id);
        if (!shown) continue;
        morph(shown, part);
        htmx.process(shown);
      }
      // Inside the guard, because its listeners may filter the page, or scroll it.
      htmx.trigger(target, "morphed");
    });
    return [];
  },
});
