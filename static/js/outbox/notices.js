// What the page says of a tap that has no answer yet, or whose answer came late.

import { guardingPresses } from "../live/press-guard.js";

const outbox = document.getElementById("outbox");
const reminder = document.getElementById("answer-first");

const add = (id) => outbox.appendChild(document.getElementById(id).content.firstElementChild.cloneNode(true));

export function forTap(label) {
  const notice = add("tap-notice");
  notice.querySelector("[data-label]").textContent = label;
  say(notice, "sending");
  return notice;
}

export function say(notice, state, reason) {
  notice.dataset.state = state;
  notice.querySelector("[data-reason]").textContent = state === "failed" ? reason : "";
  for (const part of notice.querySelectorAll("[data-when]"))
    part.hidden = !part.dataset.when.split(" ").includes(state);
}

// Only the first tap's notice is shown, because the others wait for it.
export function sayHowManyMore(count) {
  for (const more of outbox.querySelectorAll("[data-more]")) {
    more.hidden = count < 1;
    more.querySelector("span").textContent = count;
  }
}

// Resolves with the values to send the tap with, or with null if the user discards it.
export function decision(notice, question) {
  guardingPresses(() => notice.querySelector(".question").replaceChildren(question ?? ""));
  return new Promise((decide) => {
    notice.onclick = ({ target }) => {
      const answer = target.closest("button")?.dataset;
      if (!answer || "copyOut" in answer) return;
      reminder.hidden = true;
      say(notice, "sending");
      decide("discard" in answer ? null : new URLSearchParams(answer.with));
    };
  });
}

export const remind = () => (reminder.hidden = false);

export function forLateReply(label, result, ok) {
  const notice = add("late-notice");
  const words =
    [...result.querySelectorAll("p, li")].map((part) => part.textContent).join(" ") || result.textContent;
  notice.querySelector("[data-words]").textContent = `${label}: ${words}`;
  notice.querySelector("[data-discard]").onclick = () => notice.remove();
  if (ok) setTimeout(() => notice.remove(), 6000);
  else notice.classList.add("danger");
}
