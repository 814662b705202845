// Nobody can scroll the wall display, so it uses the largest font size at which everything fits.

import "../../live/live.js";
import { get, getById } from "../../common/dom.js";
import { keepScreenOn } from "../../common/screen-on.js";

const SMALLEST_FONT_SIZE = 16;
const main = getById("main");

function fitText() {
  let size = Math.min(innerWidth / 16, innerHeight / 9);
  do {
    main.style.fontSize = `${Math.max(size, SMALLEST_FONT_SIZE)}px`;
    size *= 0.94;
  } while (size > SMALLEST_FONT_SIZE && document.documentElement.scrollHeight > innerHeight);
}

document.addEventListener("patched", fitText);
addEventListener("resize", fitText);
new ResizeObserver(fitText).observe(get(document, "header"));
keepScreenOn();
