// An update can put another button where the user is about to press. For a moment, that press does nothing.

import { closest, findAll } from "../common/dom.js";

/** A finger that was already on its way to a button lands within this time. */
const REACTION_TIME = 500;
const LONGEST_PRESS = 2000;
const OWN_TAP_SHOWS_WITHIN = 3000;
const TIME_TO_READ = 4000;
const PRESSABLE = "button, a[href], summary, label.check";
const IN_CLOSED_DETAILS = "details:not([open]) > :not(summary), details:not([open]) > :not(summary) *";
const ACTION_ATTRIBUTES = ["data-tap", "hx-get", "hx-post", "href", "action", "formaction", "name"];

/**
 * Protects a button that has taken another's place or shortcut key.
 * @typedef {object} Guard
 * @property {DOMRect[]} ownBoxes Where the same button was before the update.
 * @property {DOMRect[]} takenBoxes Where the buttons that it now covers were.
 * @property {string} [key] The shortcut key that it took over.
 * @property {number} until
 */

/** @type {Map<Element, Guard[]>} */
const guards = new Map();
let pressedAt = 0;
let ownTapAt = -Infinity;
/** @type {number | undefined} */
let noticeTimer;

/**
 * What pressing it would send or open.
 * @param {Node} node
 */
export function actionOf(node) {
  if (!(node instanceof Element && ["BUTTON", "A", "FORM"].includes(node.nodeName))) return "";
  const attributes = ACTION_ATTRIBUTES.map((name) => node.getAttribute(name));
  // The picker's value is set by roster.js, not by the server.
  return [...attributes, node.hasAttribute("data-pick") || node.getAttribute("value")].join(" ");
}

/**
 * Text that is equal for two buttons if they do the same thing.
 * @param {Element & { form?: HTMLFormElement | null, control?: HTMLInputElement | null }} button
 */
function purposeOf(button) {
  const { form, control } = button;
  const formAction = form ? actionOf(form) : "";
  return [button.closest("[id]")?.id, formAction, actionOf(button), control?.name, control?.value].join(" ");
}

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const isSamePlace = (a, b) =>
  [a.x - b.x, a.y - b.y, a.width - b.width, a.height - b.height].every((change) => Math.abs(change) < 1);

function buttonsOnScreen() {
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  return findAll(document, PRESSABLE, Element)
    .filter((button) => !button.matches(IN_CLOSED_DETAILS))
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .filter(({ box }) => box.width && overlap(box, screen))
    .map(({ button, box }) => ({ button, box, purpose: purposeOf(button) }));
}

/** The button that each shortcut key would press, of those that enter something at once. */
function buttonsByKey() {
  const buttons = findAll(document, "button[data-tap][data-key]").reverse();
  return new Map(buttons.map((button) => [button.dataset.key, { button, purpose: purposeOf(button) }]));
}

/** @param {() => void} update Changes the page without the user's having asked. */
export function guardingPresses(update) {
  if (document.hidden) return update();
  const buttonsBefore = buttonsOnScreen();
  const keysBefore = buttonsByKey();
  for (const button of guards.keys()) button.removeAttribute("aria-disabled");
  update();
  const until = performance.now() + REACTION_TIME;
  for (const { button, box, purpose } of buttonsOnScreen()) {
    const ownBoxes = buttonsBefore.filter((old) => old.purpose === purpose).map((old) => old.box);
    if (ownBoxes.some((old) => isSamePlace(old, box))) continue;
    const covered = buttonsBefore.filter((old) => old.purpose !== purpose && overlap(old.box, box));
    if (covered.length) addGuard(button, { ownBoxes, takenBoxes: covered.map((old) => old.box), until });
  }
  for (const [key, { button, purpose }] of buttonsByKey()) {
    const old = keysBefore.get(key);
    if (old && old.purpose !== purpose) addGuard(button, { ownBoxes: [], takenBoxes: [], key, until });
  }
  refreshGuards();
  if (guards.size) setTimeout(refreshGuards, REACTION_TIME + 10);
}

/**
 * @param {Element} button
 * @param {Guard} guard
 */
function addGuard(button, guard) {
  // Undo is expected to change after the user's own tap, and may be meant for that very tap.
  if (button.hasAttribute("data-undo") && performance.now() - ownTapAt < OWN_TAP_SHOWS_WITHIN) return;
  guards.set(button, [...(guards.get(button) ?? []), guard]);
}

function refreshGuards() {
  for (const [button, itsGuards] of guards) {
    if (itsGuards.some(({ until }) => until > performance.now()))
      button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
    // A guard outlasts its time, for a finger that came down within it and has not yet lifted.
    const remaining = itsGuards.filter(({ until }) => performance.now() < until + LONGEST_PRESS);
    if (remaining.length) guards.set(button, remaining);
    else guards.delete(button);
  }
}

/**
 * @param {Guard} guard
 * @param {MouseEvent} click
 */
function wasMeantForAnother(
  { ownBoxes, takenBoxes, key, until },
  { detail, timeStamp, clientX: x, clientY: y },
) {
  const isFromKeyboard = !detail;
  if (isFromKeyboard) return Boolean(key) && timeStamp < until;
  /** @param {DOMRect} box */
  const isPressed = (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  return pressedAt < until && takenBoxes.some(isPressed) && !ownBoxes.some(isPressed);
}

function showDroppedNotice() {
  const notice = document.getElementById("press-dropped");
  if (!notice) return;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), TIME_TO_READ);
}

/** @param {MouseEvent} event */
function dropIfMeantForAnother(event) {
  const button = closest(event.target, PRESSABLE, Element);
  if (!button || !guards.get(button)?.some((guard) => wasMeantForAnother(guard, event))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  showDroppedNotice();
}

// On the window, so that it comes before every other listener.
addEventListener("click", dropIfMeantForAnother, { capture: true });
addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp), { capture: true });
document.addEventListener("press-dropped", showDroppedNotice);
document.addEventListener("outbox-changed", () => (ownTapAt = performance.now()));
