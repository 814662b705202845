// Decides when a tap is sent, sent again, asked about or finished with. Taps go one at a time, in order.
// It is pure: outbox.js gives it events, and carries out its effects.

/** A tap that has waited longer than this is not entered without the user's say. */
export const OLD_AFTER = 2 * 60 * 1000;

const OK = 200;
const NOT_SEEN = 204;
const REFUSALS = [409, 422];
const SIGNED_OUT = [403, 404];
const LOCKED = 423;
const TOO_MANY_REQUESTS = 429;
const UNAVAILABLE = 503;

/**
 * It is stored as JSON, and may be read by a later version of this code. Times are by the browser's clock.
 * @typedef {object} Tap
 * @property {string} key Random. The server applies a key only once.
 * @property {string} url
 * @property {string} body
 * @property {string} label
 * @property {number} made When it was pressed.
 * @property {number} at When it was pressed, or last confirmed by the user.
 * @property {boolean} [undoes] It is an Undo.
 * @property {string} [marks] The character whose own player is marking their Health.
 * @property {string} [typing] The key under which its form's typing is stored.
 * @property {string[]} [says] Its form's values, in words.
 * @property {boolean} [discarded] The user has discarded it, and it is not yet first in the queue.
 */

/**
 * @typedef {object} Reply
 * @property {number} status
 * @property {boolean} redirected
 * @property {Headers} headers
 * @property {string} body
 */

/**
 * @typedef {object} OutboxState
 * @property {readonly Tap[]} queue
 * @property {"idle" | "posting" | "pausing" | "asking-question" | "asking-to-send"} phase What is happening to
 *   the first tap. The user is asked either the server's question, or whether to send it after a problem.
 * @property {readonly string[]} undoableKeys This page's taps, except those known to have failed. Undo names the last.
 */

/**
 * A null reply means that none came. A null answer means "discard it"; any other holds values to add to the tap.
 * @typedef {{ type: "tapped" | "restored", tap: Tap }
 *   | { type: "replied", reply: Reply | null, hasQuestion: boolean }
 *   | { type: "pause-ended" }
 *   | { type: "user-answered", answer: URLSearchParams | null }
 *   | { type: "undo-pressed" }} OutboxEvent
 * @typedef {"retrying" | "question" | "old" | "signed-out" | "broken" | "failed"} Problem
 * @typedef {{ type: "store" | "add-notice", tap: Tap }
 *   | { type: "post", body: string, url: string }
 *   | { type: "show-problem", tap: Tap, problem: Problem, reply: Reply | null }
 *   | { type: "pause" }
 *   | { type: "ask-user", tap: Tap, question: Reply | null }
 *   | { type: "finish", tap: Tap, reply: Reply | null, forgetsTyping: boolean }} OutboxEffect
 */

/** @type {OutboxState} */
export const INITIAL_STATE = { queue: [], phase: "idle", undoableKeys: [] };

/**
 * Why a reply doesn't finish its tap, or null if it does.
 * @param {Reply} reply
 * @param {boolean} hasQuestion
 * @returns {Problem | null}
 */
function problemWith({ status, redirected, headers }, hasQuestion) {
  if (status === OK && !redirected) return null;
  if (REFUSALS.includes(status) && !redirected) return hasQuestion ? "question" : null;
  if (status === NOT_SEEN) return "old";
  if (status === LOCKED) return "failed";
  if (status === TOO_MANY_REQUESTS) return "retrying";
  if (redirected || SIGNED_OUT.includes(status)) return "signed-out";
  if (status <= 500) return "broken";
  // Our own failures explain themselves in plain text. Any other may be a proxy's, and the tap may have got in.
  return status === UNAVAILABLE && headers.get("Content-Type")?.startsWith("text/plain")
    ? "failed"
    : "retrying";
}

/**
 * @param {Readonly<OutboxState>} previous
 * @param {OutboxEvent} event
 * @param {number} time
 * @returns {{ state: OutboxState, effects: OutboxEffect[] }}
 */
export function nextOutboxState(previous, event, time) {
  const state = { ...previous };
  /** @type {OutboxEffect[]} */
  const effects = [];

  function sendFirst() {
    const [tap] = state.queue;
    if (!tap) {
      state.phase = "idle";
    } else if (tap.discarded) {
      finishFirst(null);
    } else {
      state.phase = "posting";
      // With if_seen, the server enters nothing new. It only says whether the tap has arrived before.
      const ifSeen = time - tap.at > OLD_AFTER ? "&if_seen=1" : "";
      effects.push({ type: "post", url: tap.url, body: `${tap.body}&key=${tap.key}${ifSeen}` });
    }
  }

  /** @param {Reply | null} reply Null if the tap was discarded. */
  function finishFirst(reply) {
    const [tap, ...rest] = state.queue;
    const isEntered = reply?.status === OK;
    state.queue = rest;
    if (!isEntered) state.undoableKeys = state.undoableKeys.filter((key) => key !== tap.key);
    // A refused form comes back with its typing, which is still unsent.
    effects.push({ type: "finish", tap, reply, forgetsTyping: isEntered || !reply });
    sendFirst();
  }

  /**
   * @param {Reply | null} reply
   * @param {boolean} hasQuestion
   */
  function handleReply(reply, hasQuestion) {
    const [tap] = state.queue;
    const problem = reply ? problemWith(reply, hasQuestion) : "retrying";
    if (!problem) return finishFirst(reply);
    effects.push({ type: "show-problem", tap, problem, reply });
    if (problem !== "retrying") {
      state.phase = problem === "question" ? "asking-question" : "asking-to-send";
      effects.push({ type: "ask-user", tap, question: problem === "question" ? reply : null });
    } else {
      state.phase = "pausing";
      effects.push({ type: "pause" });
    }
  }

  /** @param {URLSearchParams | null} answer */
  function handleAnswer(answer) {
    const [first] = state.queue;
    // One answer does for all of a player's Health marks that have waited.
    if (first.marks && state.phase === "asking-to-send") {
      for (const tap of state.queue.slice(1)) {
        if (tap.marks === first.marks) change(tap, answer ? { at: time } : { discarded: true });
      }
    }
    if (!answer) return finishFirst(null);
    const values = new URLSearchParams(first.body);
    for (const [name, value] of answer) values.set(name, value);
    change(first, { body: String(values), at: time });
    sendFirst();
  }

  /**
   * @param {Tap} tap
   * @param {Partial<Tap>} changes
   */
  function change(tap, changes) {
    const changed = { ...tap, ...changes };
    state.queue = state.queue.map((each) => (each === tap ? changed : each));
    effects.push({ type: "store", tap: changed });
  }

  switch (event.type) {
    case "tapped":
    case "restored": {
      const { tap } = event;
      if (event.type === "tapped") effects.push({ type: "store", tap });
      if (!tap.undoes) state.undoableKeys = [...state.undoableKeys, tap.key];
      state.queue = [...state.queue, tap];
      effects.push({ type: "add-notice", tap });
      if (state.phase === "idle") sendFirst();
      break;
    }

    case "replied":
      if (state.phase === "posting") handleReply(event.reply, event.hasQuestion);
      break;

    case "pause-ended":
      if (state.phase === "pausing") sendFirst();
      break;

    case "user-answered":
      if (isAsking(state)) handleAnswer(event.answer);
      break;

    case "undo-pressed":
      state.undoableKeys = state.undoableKeys.slice(0, -1);
      break;
  }
  return { state, effects };
}

/** @param {OutboxState} state */
export const isAsking = ({ phase }) => phase === "asking-question" || phase === "asking-to-send";
