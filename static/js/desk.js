// Everything that a GM's page runs.

import "./outbox.js";
import "./keys.js";
