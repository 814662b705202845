// Everything that a GM's page runs.

import "./taps.js";
import "./follow.js";
import "./keys.js";
