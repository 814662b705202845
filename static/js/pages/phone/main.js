// Everything that a player's page runs.

import "../../common/own-time.js";
import "../../outbox/taps.js";
import "./health-marks.js";
import "./prompts.js";
import { offerScreenOn } from "../../common/screen-on.js";

offerScreenOn("player-screen-on", "off");
