// Nobody can scroll the wall display, so use the largest font size at which everything fits.

import "../../live/live.js";
import { keepScreenOn } from "../../common/screen-on.js";

const SMALLEST = 16;
const main = document.getElementById("main");

function fit() {
  let size = Math.min(innerWidth / 16, innerHeight / 9);
  do {
    main.style.fontSize = `${Math.max(size, SMALLEST)}px`;
    size *= 0.94;
  } while (size > SMALLEST && document.documentElement.scrollHeight > innerHeight);
}

document.addEventListener("patched", fit);
addEventListener("resize", fit);
new ResizeObserver(fit).observe(document.querySelector("header"));
keepScreenOn();
