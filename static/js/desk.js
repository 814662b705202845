// Everything that a GM's page runs.

import "./taps.js";
import "./follow.js";
import "./ahead.js";
import "./keys.js";
