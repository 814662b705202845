// Every tap gets a key, is stored until the server answers it, and is sent in order. The decisions are in state.js.

import { parseHtml } from "../common/dom.js";
import { panel, panelVersion, showInPanel } from "../common/panel.js";
import { localStore } from "../common/storage.js";
import { serverNow } from "../live/clock.js";
import { navigateTo, refetchAfterTap } from "../live/live.js";
import { guardingPresses } from "../live/press-guard.js";
import { describeForm } from "../typing/fields.js";
import { forgetTyping, typingKey } from "../typing/store.js";
import {
  addLateReplyNotice,
  addTapNotice,
  askUser,
  removeTapNotice,
  setNoticeState,
  showCountBehind,
} from "./notices.js";
import { newKey, post } from "./post.js";
import { INITIAL_STATE, isAsking, nextOutboxState } from "./state.js";
import { reportUnsent, storagePrefix } from "./unsent.js";

/** @import { OutboxEffect, OutboxEvent, Reply, Tap } from "./state.js" */

const RETRY_DELAY = 1000;

const prefix = storagePrefix("tap");
let state = INITIAL_STATE;

/**
 * By tap's key: the button or form that made it, and the panel's version then. A restored tap has neither.
 * @type {Map<string, { source: HTMLElement, version: number }>}
 */
const origins = new Map();

export const waitingTaps = () => state.queue;
export const hasWaitingTaps = () => state.queue.length > 0;
export const isWaitingForUser = () => isAsking(state);

/**
 * @param {Pick<Tap, "url" | "body" | "label" | "undoes" | "marks">} details
 * @param {HTMLElement} source
 */
export function sendTap(details, source) {
  /** @type {Tap} */
  const tap = { ...details, key: newKey(), made: Date.now(), at: Date.now() };
  if (source instanceof HTMLFormElement) {
    tap.typing = typingKey(source);
    tap.says = describeForm(source);
  }
  origins.set(tap.key, { source, version: panelVersion() });
  dispatch({ type: "tapped", tap });
}

export function takeKeyToUndo() {
  const key = state.undoableKeys.at(-1) ?? "";
  dispatch({ type: "undo-pressed" });
  return key;
}

/** @param {OutboxEvent} event */
function dispatch(event) {
  const result = nextOutboxState(state, event, Date.now());
  state = result.state;
  result.effects.forEach(perform);
  if (result.effects.some(({ type }) => type === "add-notice" || type === "finish")) announceQueue();
}

/** @param {OutboxEffect} effect */
function perform(effect) {
  switch (effect.type) {
    case "store":
      localStore.set(prefix + effect.tap.key, JSON.stringify(effect.tap));
      break;
    case "add-notice":
      addTapNotice(effect.tap);
      break;
    case "post":
      post(effect.url, effect.body).then((reply) => {
        dispatch({
          type: "replied",
          reply,
          hasQuestion: reply?.status !== 200 && Boolean(questionIn(reply)),
        });
      });
      break;
    case "show-problem":
      guardingPresses(() => setNoticeState(effect.tap, effect.problem, effect.reply?.body));
      break;
    case "pause":
      setTimeout(() => dispatch({ type: "pause-ended" }), RETRY_DELAY);
      break;
    case "ask-user":
      askUser(effect.tap, questionIn(effect.question)).then((answer) =>
        dispatch({ type: "user-answered", answer }),
      );
      break;
    case "finish":
      finish(effect.tap, effect.reply, effect.forgetsTyping);
      break;
  }
}

/** @param {Reply | null} reply */
const questionIn = (reply) => reply && parseHtml(reply.body).querySelector("[data-question]");

/**
 * @param {Tap} tap
 * @param {Reply | null} reply
 * @param {boolean} forgetsTyping
 */
function finish(tap, reply, forgetsTyping) {
  const { source, version = 0 } = origins.get(tap.key) ?? {};
  origins.delete(tap.key);
  localStore.remove(prefix + tap.key);
  if (tap.typing && forgetsTyping) forgetTyping(tap.typing, tap.made);
  source?.removeAttribute("aria-busy");
  removeTapNotice(tap);
  if (!reply) return;

  const redirect = reply.headers.get("HX-Redirect");
  const hasMovedOn = version !== panelVersion() && panel.querySelector("[data-open]");
  if (redirect && !hasMovedOn) return navigateTo(redirect);
  refetchAfterTap(tap.at);
  if (!hasMovedOn) return showInPanel(reply.body);
  // The panel is in use for something else, so the reply goes in a notice.
  const result = parseHtml(reply.body).querySelector("[data-result], .errorlist");
  if (result) addLateReplyNotice(tap.label, result, reply.status === 200);
}

function announceQueue() {
  const unsent = state.queue.map(({ label, says = [], made }) => ({
    text: [label, ...says].join(" · "),
    made: made + serverNow() - Date.now(),
  }));
  reportUnsent(prefix, unsent);
  showCountBehind(state.queue.length - 1);
  document.dispatchEvent(new Event("outbox-changed"));
}

/** @type {Tap[]} */
const storedTaps = localStore.keys(prefix).map((key) => localStore.getJson(key));
// Older versions stored no `made`.
storedTaps.sort((a, b) => (a.made ?? a.at) - (b.made ?? b.at));
for (const tap of storedTaps) dispatch({ type: "restored", tap });
