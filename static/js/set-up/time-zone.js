// Only the browser knows where the organiser is: the server may be in another country.

import { find } from "../common/dom.js";

const select = find(document, "[data-guess-time-zone] [name=time_zone]", HTMLSelectElement);
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (select && [...select.options].some((option) => option.value === timeZone)) select.value = timeZone;
