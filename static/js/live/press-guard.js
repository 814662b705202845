// An update can put another button where the user is about to press. For a moment, that press does nothing.

// A finger that was already on its way to a button lands within this time.
const REACTION = 500;
const LONGEST_PRESS = 2000;
const OWN_TAP_SHOWS_WITHIN = 3000;
const TIME_TO_READ = 4000;
const PRESSABLE = "button, a[href], summary, label.check";
const FOLDED_AWAY = "details:not([open]) > :not(summary), details:not([open]) > :not(summary) *";

// For each button that has come into another's place: where, whether it took over a shortcut key, and until when.
const guards = new Map();
let pressedAt = 0;
let ownTapAt = -Infinity;
let fading;

// What pressing it would send or open.
export function actionOf(node) {
  if (!["BUTTON", "A", "FORM"].includes(node.nodeName)) return "";
  const parts = ["data-tap", "hx-get", "hx-post", "href", "action", "formaction", "name"].map((name) =>
    node.getAttribute(name),
  );
  // The picker's value is set by the page, not by the desk.
  return [...parts, node.hasAttribute("data-pick") || node.getAttribute("value")].join(" ");
}

function purposeOf(button) {
  const form = button.form ? actionOf(button.form) : "";
  return [
    button.closest("[id]")?.id,
    form,
    actionOf(button),
    button.control?.name,
    button.control?.value,
  ].join(" ");
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const contains = (box, x, y) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
const samePlace = (a, b) => ["x", "y", "width", "height"].every((side) => Math.abs(a[side] - b[side]) < 1);

function buttonsOnScreen() {
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  return [...document.querySelectorAll(PRESSABLE)]
    .filter((button) => !button.matches(FOLDED_AWAY))
    .map((button) => ({ button, box: button.getBoundingClientRect() }))
    .filter(({ box }) => box.width && overlap(box, screen))
    .map((each) => ({ ...each, purpose: purposeOf(each.button) }));
}

// The button that each shortcut key would press, of those that enter something at once.
function shortcuts() {
  const buttons = [...document.querySelectorAll("button[data-tap][data-key]")].reverse();
  return new Map(buttons.map((button) => [button.dataset.key, { button, purpose: purposeOf(button) }]));
}

// Runs `update`, which changes the page without the user's having asked.
export function guardingPresses(update) {
  if (document.hidden) return update();
  const [before, keysBefore] = [buttonsOnScreen(), shortcuts()];
  for (const button of guards.keys()) button.removeAttribute("aria-disabled");
  update();
  const until = performance.now() + REACTION;
  function guard(button, what) {
    // Undo is expected to change after the user's own tap, and may be meant for that very tap.
    if ("undo" in button.dataset && performance.now() - ownTapAt < OWN_TAP_SHOWS_WITHIN) return;
    guards.set(button, [...(guards.get(button) ?? []), { ...what, until }]);
  }
  for (const { button, box, purpose } of buttonsOnScreen()) {
    const own = before.filter((old) => old.purpose === purpose).map((old) => old.box);
    if (own.some((old) => samePlace(old, box))) continue;
    const taken = before
      .filter((old) => old.purpose !== purpose && overlap(old.box, box))
      .map((old) => old.box);
    if (taken.length) guard(button, { own, taken });
  }
  for (const [key, { button, purpose }] of shortcuts()) {
    if (keysBefore.has(key) && keysBefore.get(key).purpose !== purpose)
      guard(button, { own: [], taken: [], key });
  }
  showGuards();
  if (guards.size) setTimeout(showGuards, REACTION + 10);
}

function showGuards() {
  for (const [button, held] of guards) {
    if (held.some(({ until }) => until > performance.now())) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
    // A guard outlasts its time, for a finger that came down within it and has not yet lifted.
    const kept = held.filter(({ until }) => performance.now() < until + LONGEST_PRESS);
    if (kept.length) guards.set(button, kept);
    else guards.delete(button);
  }
}

function wasMeantForAnother({ own, taken, key, until }, { detail, timeStamp, clientX: x, clientY: y }) {
  if (!detail) return Boolean(key) && timeStamp < until;
  return (
    pressedAt < until && taken.some((box) => contains(box, x, y)) && !own.some((box) => contains(box, x, y))
  );
}

function sayDropped() {
  const notice = document.getElementById("press-dropped");
  if (!notice) return;
  notice.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (notice.hidden = true), TIME_TO_READ);
}

// On the window, so that it comes before every other listener.
addEventListener(
  "click",
  (event) => {
    if (!guards.get(event.target.closest(PRESSABLE))?.some((guard) => wasMeantForAnother(guard, event)))
      return;
    event.preventDefault();
    event.stopImmediatePropagation();
    sayDropped();
  },
  { capture: true },
);
addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp), { capture: true });
document.addEventListener("outbox-changed", () => (ownTapAt = performance.now()));
