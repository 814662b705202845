// What the page says about a tap that has no reply yet, or whose reply came late.

import { closest, copyTemplate, findAll, get, getById, hasWord } from "../common/dom.js";
import { guardingPresses } from "../live/press-guard.js";

/** @import { Problem, Tap } from "./state.js" */

const TIME_TO_READ = 6000;

const noticeList = getById("outbox");
const answerFirstNotice = getById("answer-first");

/** @param {Tap} tap */
const noticeFor = (tap) => get(noticeList, `[data-tap-key="${CSS.escape(tap.key)}"]`);

/** @param {Tap} tap */
export function addTapNotice(tap) {
  const notice = noticeList.appendChild(copyTemplate("tap-notice"));
  notice.dataset.tapKey = tap.key;
  get(notice, "[data-label]").textContent = tap.label;
  setNoticeState(tap, "sending");
}

/** @param {Tap} tap */
export const removeTapNotice = (tap) => noticeFor(tap).remove();

/**
 * @param {Tap} tap
 * @param {Problem | "sending"} state
 */
export function setNoticeState(tap, state, reason = "") {
  const notice = noticeFor(tap);
  notice.dataset.state = state;
  get(notice, "[data-reason]").textContent = state === "failed" ? reason : "";
  for (const part of findAll(notice, "[data-when]")) part.hidden = !hasWord(part.dataset.when, state);
}

/**
 * Only the first tap's notice is shown. It says how many wait behind it.
 * @param {number} count
 */
export function showCountBehind(count) {
  for (const line of findAll(noticeList, "[data-more]")) {
    line.hidden = count < 1;
    get(line, "span").textContent = String(count);
  }
}

/**
 * @param {Tap} tap
 * @param {Element | null} question The server's. Without one, the notice has its own buttons.
 * @returns {Promise<URLSearchParams | null>} The values to send the tap with, or null to discard it.
 */
export function askUser(tap, question) {
  const notice = noticeFor(tap);
  guardingPresses(() => get(notice, ".question").replaceChildren(question ?? ""));
  return new Promise((resolve) => {
    notice.onclick = ({ target }) => {
      const choice = closest(target, "button")?.dataset;
      if (!choice || "copyOut" in choice) return;
      answerFirstNotice.hidden = true;
      setNoticeState(tap, "sending");
      resolve("discard" in choice ? null : new URLSearchParams(choice.with));
    };
  });
}

export function showAnswerFirstNotice() {
  answerFirstNotice.hidden = false;
}

/**
 * @param {string} label
 * @param {Element} result
 * @param {boolean} wasEntered
 */
export function addLateReplyNotice(label, result, wasEntered) {
  const notice = noticeList.appendChild(copyTemplate("late-notice"));
  const lines = findAll(result, "p, li").map((line) => line.textContent);
  get(notice, "[data-words]").textContent = `${label}: ${lines.join(" ") || result.textContent}`;
  get(notice, "[data-discard]").onclick = () => notice.remove();
  if (wasEntered) setTimeout(() => notice.remove(), TIME_TO_READ);
  else notice.classList.add("danger");
}
