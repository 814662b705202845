// Everything that a GM's page runs.

import "./taps.js";
import "./follow.js";
import "./ahead.js";
import "./keys.js";
import "./alert-strip.js";
import { page } from "./live.js";
import { offerScreenOn } from "./screen-on.js";

// A page has a panel's address only while a session runs.
if (matchMedia("(pointer: coarse)").matches) offerScreenOn("gm-screen-on", "on", () => Boolean(page.panel));
