// The Print button.

import { get } from "../../common/dom.js";

get(document, "[data-print]").addEventListener("click", () => print());
