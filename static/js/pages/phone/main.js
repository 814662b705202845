// Everything that a player's page runs.
import "../../outbox/taps.js";
import "./health-marks.js";
import { offerScreenOn } from "../../common/screen-on.js";

offerScreenOn("player-screen-on", "off");

const reminder = document.getElementById("needs-you");
const needs = () => [...document.querySelectorAll("[data-needs-player]")];
let known = new Set(needs().map(({ id }) => id));

const inView = ({ top, bottom }) => top >= reminder.parentElement.offsetHeight || bottom > innerHeight / 4;

// If they scroll away from what needs them, a button that leads back stays on the screen.
function remind() {
  const [first] = needs().filter((each) => each.querySelector("h2"));
  reminder.hidden = !first || inView(first.getBoundingClientRect());
  if (first) reminder.textContent = `↑ ${first.querySelector("h2").textContent}`;
}

// What newly needs the player is brought into view, wherever they have scrolled.
document.addEventListener("patched", () => {
  needs()
    .find(({ id }) => !known.has(id))
    ?.scrollIntoView({ block: "start" });
  known = new Set(needs().map(({ id }) => id));
  remind();
});
addEventListener("scroll", remind, { passive: true });
reminder.addEventListener("click", () => needs()[0].scrollIntoView({ block: "start" }));
