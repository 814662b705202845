// Everything that a GM's page runs.

import "../../outbox/taps.js";
import "./panel-refresh.js";
import "./next-panel.js";
import "./shortcuts.js";
import "./alert-strip.js";
import "./folded-requests.js";
import { offerScreenOn } from "../../common/screen-on.js";
import { page } from "../../live/live.js";

// A page has a panel's address only while a session runs.
if (matchMedia("(pointer: coarse)").matches) offerScreenOn("gm-screen-on", "on", () => Boolean(page.panel));
